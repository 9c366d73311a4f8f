package class

import (
	"fmt"
	"sync"
	"time"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/judge/giveup"
	"grader/runner"
)

// timeoutCost adds up what give_up_after would have saved on the programs that were run for one problem.
type timeoutCost struct {
	mu     sync.Mutex
	saving giveup.Saving
}

func (t *timeoutCost) add(suite *cases.Suite, result *runner.Result) {
	// Time spent waiting for a core is not the program's, but a program that sleeps costs its whole wall limit.
	limits := suite.Jury.Limits(result.Language)
	took := func(timing runner.Timing, timedOut bool) time.Duration {
		cpu := time.Duration(timing.CPUMillis * float64(time.Millisecond))
		if timedOut && cpu < limits.Time {
			return limits.Wall
		}
		return cpu
	}
	runs := make([]giveup.Run, len(result.Cases))
	for i, c := range result.Cases {
		timedOut := c.Verdict == runner.TLE
		runs[i] = giveup.Run{Group: suite.Cases()[i].Group, Took: took(c.Timing, timedOut), TimedOut: timedOut,
			Earned: c.Verdict == runner.AC || c.Credit != nil && *c.Credit > 0, Repeated: c.FirstRun != nil}
		if c.FirstRun != nil {
			runs[i].Took += took(*c.FirstRun, true)
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.saving.Add(runs)
}

// tips suggests give_up_after for each problem where it would have paid, and says what it would cost students.
func (r *run) tips() (lines []string) {
	for _, j := range r.judges {
		s := j.timeouts.saving
		if !s.Pays() {
			continue
		}
		cost := "and take no case's points from anyone"
		if s.Losers > 0 {
			cost = "but may take points from " + text.Count(s.Losers, "program") + " that passed later cases"
		}
		lines = append(lines, fmt.Sprintf("Timeouts are slow to grade: give_up_after: %d in %s would save %s of the %s that programs ran, %s.",
			giveup.Suggested, j.problem.Name, s.Saved.Round(time.Second), s.Total.Round(time.Second), cost))
	}
	return lines
}
