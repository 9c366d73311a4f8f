package runner

import (
	"context"
	"sync"

	"grader/cases"
	"grader/internal/judge/giveup"
)

// Interim follows one call of Judge, for a caller that may not be able to wait for
// its end. The zero value is ready, and it is safe for concurrent use.
type Interim struct {
	mu       sync.Mutex
	judged   *Submission
	start    Result
	selected []*cases.Case
	outcomes map[*cases.Case]CaseResult
}

// Result scores the cases that have run, or is nil while the submission is being built. The
// other cases are SKIP and earn nothing, as does a timeout that may yet be overturned, and a case that may yet be given up.
func (i *Interim) Result() *Result {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.outcomes == nil {
		return nil
	}
	result := i.start
	result.Cases = make([]CaseResult, len(i.selected))
	var possible giveup.Timeouts
	for n, c := range i.selected {
		outcome, ran := i.outcomes[c]
		possible.Set(c.Group, n, !ran || outcome.Verdict == TLE)
		if !ran || possible.GivenUp(c.Group, n) {
			outcome = CaseResult{Verdict: Skip}
		}
		result.Cases[n] = outcome.of(c)
	}
	result.score(i.selected)
	result.holdCases()
	return &result
}

func (i *Interim) begin(judged *Submission, start *Result, selected []*cases.Case) {
	if i == nil {
		return
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	i.judged, i.start, i.selected, i.outcomes = judged, *start, selected, map[*cases.Case]CaseResult{}
}

// note passes over a run that was cut short, and those that chose how to run the submission.
func (i *Interim) note(ctx context.Context, c *cases.Case, outcome CaseResult) {
	if i == nil || ctx.Err() != nil {
		return
	}
	if judged := i.set(c, outcome); judged != nil && outcome.failed() { // time may run out before Judge gets to this
		if outcome = judged.blameCase(ctx, c, outcome, false, outcome.Verdict == WA); ctx.Err() == nil {
			i.set(c, outcome)
		}
	}
}

// set returns the submission, or nil before it has been chosen.
func (i *Interim) set(c *cases.Case, outcome CaseResult) *Submission {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.outcomes != nil {
		i.outcomes[c] = outcome
	}
	return i.judged
}
