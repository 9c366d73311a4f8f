package runner

import (
	"context"
	"slices"
	"sync"

	"grader/cases"
	"grader/internal/jury"
	"grader/internal/parallel"
)

// Try runs the submission on one case. A close call on time is run again alone.
func (s *Submission) Try(ctx context.Context, c *cases.Case) CaseResult {
	return s.judgeAll(ctx, []*cases.Case{c}, nil)[0]
}

// judgeAll runs the cases side by side, and then the close calls one by one.
func (s *Submission) judgeAll(ctx context.Context, list []*cases.Case, progress func(done, total int)) []CaseResult {
	results := make([]CaseResult, len(list))
	doubtful := make([]bool, len(list))
	var mu sync.Mutex
	done := 0
	finish := func(i int, outcome CaseResult) {
		results[i] = outcome.of(list[i])
		s.options.Interim.note(ctx, list[i], outcome)
		if progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(list))
		}
	}
	parallel.Each(ctx, s.options.Jobs, len(list), func(i int) {
		if list[i].Rules != nil {
			finish(i, s.readRules(ctx, list[i]))
			return
		}
		outcome, known := s.recall(ctx, list[i])
		if !known {
			outcome, doubtful[i] = s.attempt(ctx, list[i], jury.RunOptions{})
			if doubtful[i] {
				results[i] = outcome
				if outcome.Verdict == TLE {
					s.options.Interim.note(ctx, list[i], outcome)
				}
				return
			}
			s.record(ctx, list[i], outcome)
		}
		finish(i, outcome)
	})

	reruns := reruns{borderline: s.cameClose(results)}
	for i, c := range list {
		if !doubtful[i] || ctx.Err() != nil {
			continue
		}
		outcome := results[i]
		if reruns.open() {
			first := outcome.Timing
			outcome, _ = s.attempt(ctx, c, jury.RunOptions{Alone: true})
			outcome.FirstRun = &first
			reruns.note(outcome.Verdict)
		}
		s.record(ctx, c, outcome)
		finish(i, outcome)
	}
	s.addTranscripts(ctx, list, results)
	return results
}

// reruns decides which timeouts are run again alone. A program is stopped at its limit,
// so one that needed a little more looks like one that never ends. All of a submission's
// timeouts are run again if it shows any sign of being near the limit. Otherwise two that
// are confirmed settle the rest, or one endless loop would hold up a whole class.
type reruns struct {
	borderline bool
	confirmed  int
}

func (r *reruns) open() bool { return r.borderline || r.confirmed < 2 }

func (r *reruns) note(verdict Verdict) {
	if verdict == TLE {
		r.confirmed++
	} else {
		r.borderline = true
	}
}

// cameClose reports whether a run that ended by itself took over half the time limit, or one was starved.
func (s *Submission) cameClose(results []CaseResult) bool {
	limit := millis(s.jury.Limits(s.language).Time)
	return slices.ContainsFunc(results, func(r CaseResult) bool { return r.Verdict == JE || r.Verdict != TLE && 2*r.CPUMillis > limit })
}

// addTranscripts runs a few interactive cases again through a relay, which is too slow to judge by.
func (s *Submission) addTranscripts(ctx context.Context, list []*cases.Case, results []CaseResult) {
	if s.suite.Problem.Interactor == nil {
		return
	}
	wanted := 3
	for i, c := range list {
		r := &results[i]
		asked := len(s.options.Cases) > 0
		if wanted == 0 || c.Group.Hidden || c.Rules != nil || r.Verdict == JE || r.Verdict == AC && !asked {
			continue
		}
		wanted--
		if r.Detail != nil && r.Detail.Transcript != "" {
			continue
		}
		if again, _ := s.attempt(ctx, c, jury.RunOptions{Record: true}); again.Verdict == r.Verdict {
			r.Detail = again.Detail
			s.record(ctx, c, *r)
		}
	}
}
