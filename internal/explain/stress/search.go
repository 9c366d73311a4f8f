package stress

import (
	"context"
	"fmt"
	"slices"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/parallel"
	"grader/internal/explain/tweak"
	"grader/runner"
)

// A sandbox serves one program, so each submission gets a batch of inputs in turn.
const (
	turnTime      = 250 * time.Millisecond
	largestBatch  = 1024
	heaviestBatch = 32 << 20
)

// search gives each subject the same inputs in the same order, until it fails one or time is up.
func (s *session) search(ctx context.Context, subjects []*subject) error {
	allowed := max(s.Time, s.TimeEach*time.Duration(len(subjects)))
	deadline := time.Now().Add(allowed)
	seen := map[string]bool{}
	live := slices.Clone(subjects)
	// However short the time, everyone gets one input: "nothing found" must mean that something was tried.
	late := func() bool { return s.report.Inputs > 0 && time.Now().After(deadline) }
	for place, size := 0, s.jobs; len(live) > 0 && !late(); {
		start := time.Now()
		batch, fault := s.batch(ctx, place, size, late)
		place += size
		weight := 0
		batch = slices.DeleteFunc(batch, func(in *input) bool {
			if in == nil {
				return true
			}
			key := digest.Bytes(in.data) + tweak.CallKey(in.call.model)
			repeated := seen[key]
			seen[key], weight, s.generated = true, weight+len(in.data), s.generated+1
			return repeated
		})
		// A slow submission leaves once it has had its share of the time, or it would hold up all the others.
		share := allowed / time.Duration(len(live))
		for _, sub := range live {
			turn := time.Now()
			s.tryBatch(ctx, sub, batch, func() bool { return late() || sub.Inputs > 0 && sub.spent+time.Since(turn) > share })
			sub.spent += time.Since(turn)
		}
		for _, sub := range live {
			s.report.Inputs = max(s.report.Inputs, sub.Inputs)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		live = slices.DeleteFunc(live, func(sub *subject) bool { return sub.Status != Passed })
		if fault != nil && len(live) > 0 {
			return fault
		}
		live = slices.DeleteFunc(live, func(sub *subject) bool { return sub.Inputs > 0 && sub.spent > share })
		wanted := min(turnTime*time.Duration(len(live)), time.Until(deadline))
		fitting := min(float64(size)*wanted.Seconds()/time.Since(start).Seconds(), float64(size*heaviestBatch/(weight+1)))
		size = max(s.jobs, min(int(fitting), 2*size, largestBatch))
	}
	return nil
}

// batch makes the inputs from a place on, up to the first fault of the problem's own programs.
func (s *session) batch(ctx context.Context, place, size int, late func() bool) ([]*input, error) {
	batch, faults := make([]*input, size), make([]error, size+1)
	end := parallel.UntilFirst(ctx, s.jobs, size, func(i int) bool {
		if late() {
			return true
		}
		batch[i], faults[i] = s.inputs.at(ctx, place+i)
		return faults[i] != nil
	})
	return batch[:end], faults[end]
}

func (s *session) tryBatch(ctx context.Context, sub *subject, batch []*input, late func() bool) {
	outcomes := make([]*runner.CaseResult, len(batch)+1)
	end := parallel.UntilFirst(ctx, s.jobs, len(batch), func(i int) bool {
		if late() {
			return true
		}
		outcomes[i] = new(sub.program.TryAndBlame(ctx, batch[i].trial))
		return outcomes[i].Verdict != runner.AC
	})
	sub.Inputs += end
	outcome := outcomes[end]
	if outcome == nil {
		return
	}
	sub.Inputs++
	if outcome.Verdict == runner.JE {
		sub.unjudged(fmt.Sprintf("{%s}", batch[end].call), outcome)
		return
	}
	sub.Status, sub.failed = Failed, batch[end]
	sub.outcomes = map[*input]runner.CaseResult{batch[end]: *outcome}
}
