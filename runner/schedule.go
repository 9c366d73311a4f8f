package runner

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/internal/judge/giveup"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
)

// Try runs the submission on one case. A close call on time is run again alone.
func (s *Submission) Try(ctx context.Context, c *cases.Case) CaseResult {
	return s.judgeAll(ctx, []*cases.Case{c}, nil)[0]
}

// round is one call of judgeAll.
type round struct {
	*Submission
	list      []*cases.Case
	results   []CaseResult // with no verdict until the case has run
	closeCall []bool
	timeouts  giveup.Timeouts // confirmed or not

	mu       sync.Mutex
	counted  []bool
	done     int
	progress func(done, total int)
}

// judgeAll runs the cases side by side, and then settles the close calls one by one, in order.
func (s *Submission) judgeAll(ctx context.Context, list []*cases.Case, progress func(done, total int)) []CaseResult {
	n := len(list)
	r := &round{Submission: s, list: list, results: make([]CaseResult, n), closeCall: make([]bool, n),
		counted: make([]bool, n), progress: progress}
	// All that is known comes first, so that no case starts that stored timeouts have given up.
	parallel.Each(ctx, s.options.Jobs, n, func(i int) {
		if outcome, known := s.recall(ctx, list[i]); known && outcome.Verdict != Skip { // a SKIP depends on other cases
			r.set(ctx, i, outcome, false)
		}
	})
	r.runFrom(ctx, 0)

	reruns := reruns{borderline: r.cameClose()}
	for i, c := range list {
		if ctx.Err() != nil {
			break
		}
		if r.timeouts.GivenUp(c.Group, i) { // every timeout ahead of it is confirmed by now
			r.giveUp(ctx, i)
			continue
		}
		if r.results[i].Verdict == "" { // it was held back for a timeout that has been overturned
			r.runFrom(ctx, i)
		}
		outcome := r.results[i]
		switch {
		case r.mustConfirm(i), r.closeCall[i] && reruns.open():
			first := outcome.Timing
			outcome, _ = s.attempt(ctx, c, jury.RunOptions{Alone: true})
			outcome.FirstRun = &first
			reruns.note(outcome.Verdict)
		case !r.closeCall[i]:
			continue
		}
		s.record(ctx, c, outcome)
		r.set(ctx, i, outcome, false)
	}
	s.addTranscripts(ctx, list, r.results)
	return r.results
}

// runFrom runs the cases that have no outcome yet, but holds back those that the timeouts so far would give up.
func (r *round) runFrom(ctx context.Context, start int) {
	runs := ctx
	if r.warmth.differs.Load() {
		runs = sandbox.Cold(ctx)
	}
	parallel.Each(ctx, r.options.Jobs, len(r.list)-start, func(k int) {
		i, c := start+k, r.list[start+k]
		switch {
		case r.results[i].Verdict != "", r.timeouts.GivenUp(c.Group, i):
		case c.Traits().ReadsSource:
			r.set(ctx, i, r.readRules(ctx, c), false)
		default:
			outcome, closeCall := r.attempt(runs, c, jury.RunOptions{})
			r.keep(ctx, i, outcome, closeCall)
		}
	})
	r.compareWarm(ctx, start)
}

// keep sets an outcome, and stores it unless it is a close call.
func (r *round) keep(ctx context.Context, i int, outcome CaseResult, closeCall bool) {
	if !closeCall {
		r.record(ctx, r.list[i], outcome)
	}
	r.set(ctx, i, outcome, closeCall)
}

func (r *round) set(ctx context.Context, i int, outcome CaseResult, closeCall bool) {
	c := r.list[i]
	r.results[i], r.closeCall[i] = outcome.of(c), closeCall
	r.timeouts.Set(c.Group, i, outcome.Verdict == TLE)
	if !closeCall || outcome.Verdict == TLE {
		r.options.Interim.note(ctx, c, outcome)
	}
	if closeCall || r.progress == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.counted[i] {
		r.counted[i] = true
		r.done++
		r.progress(r.done, len(r.list))
	}
}

// giveUp also stores the SKIP of a case that has no outcome, so that the store can tell it from one that must be tried again.
func (r *round) giveUp(ctx context.Context, i int) {
	c := r.list[i]
	if !c.Traits().ReadsSource && (r.results[i].Verdict == "" || r.closeCall[i]) {
		if _, known := r.recall(ctx, c); !known { // an equal case may just have run
			r.record(ctx, c, CaseResult{Verdict: Skip})
		}
	}
	r.set(ctx, i, CaseResult{Verdict: Skip, Message: "not run after " + text.Count(c.Group.GiveUpAfter, "timeout") + " in its group"}, false)
}

// mustConfirm reports a timeout, stored or new, that has not been run alone and could help to give up a later case.
func (r *round) mustConfirm(i int) bool {
	g := r.list[i].Group
	if g.GiveUpAfter == 0 || r.results[i].Verdict != TLE || r.results[i].FirstRun != nil {
		return false
	}
	firstLost := i + g.GiveUpAfter - r.timeouts.Before(g, i)
	return firstLost < len(r.list) && r.list[firstLost].Group == g
}

// cameClose reports whether a run that ended by itself took over half the time limit, or one was starved.
// Cases that are given up do not count, as it depends on --jobs which of them have run.
func (r *round) cameClose() bool {
	limit := millis(r.jury.Limits(r.language).Time)
	for i, c := range r.results {
		if (c.Verdict == JE || c.Verdict != TLE && 2*c.CPUMillis > limit) && !r.timeouts.GivenUp(r.list[i].Group, i) {
			return true
		}
	}
	return false
}

// noteGivenUp says why cases were not run, once for each group.
func (r *Result) noteGivenUp(selected []*cases.Case) {
	skipped := 0
	for i, c := range selected {
		if r.Cases[i].Verdict == Skip {
			skipped++
		}
		if skipped > 0 && (i+1 == len(selected) || selected[i+1].Group != c.Group) {
			r.Notes = append(slices.Clip(r.Notes), fmt.Sprintf("gave up on the group %s after %s: no points for the %s left",
				text.OneLine(c.Group.Name), text.Count(c.Group.GiveUpAfter, "timeout"), text.Count(skipped, "case")))
			skipped = 0
		}
	}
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

// addTranscripts runs a few interactive cases again through a relay, which is too slow to judge by.
func (s *Submission) addTranscripts(ctx context.Context, list []*cases.Case, results []CaseResult) {
	if s.suite.Problem.Interactor == nil {
		return
	}
	wanted := 3
	for i, c := range list {
		r := &results[i]
		asked := len(s.options.Cases) > 0
		worthShowing := r.failed() || r.Verdict == AC && asked
		if wanted == 0 || c.Group.Hidden || c.Traits().ReadsSource || !worthShowing {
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
