package stress

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"grader/internal/base/lists"
	"grader/internal/base/parallel"
	"grader/runner"
)

// A sandbox serves one program, so each submission gets a batch of inputs in turn.
const (
	turnTime      = 250 * time.Millisecond
	largestBatch  = 1024
	heaviestBatch = 32 << 20
	longestLull   = 500 // tweaks in a row that give nothing new: then there are no more to be had
)

// search gives each subject the same inputs in the same order, until it fails one or time is up.
func (s *session) search(ctx context.Context, subjects []*subject) error {
	allowed := max(s.Time, s.TimeEach*time.Duration(len(subjects)))
	deadline := time.Now().Add(allowed)
	seen := map[string]bool{}
	live := slices.Clone(subjects)
	// However short the time, everyone gets one input: "nothing found" must mean that something was tried.
	late := func() bool { return s.report.Inputs > 0 && time.Now().After(deadline) }
	lull := 0
	for place, size := 0, s.jobs; len(live) > 0 && !late() && lull < longestLull; {
		start := time.Now()
		batch, fault := s.batch(ctx, place, size, seen, late)
		place += size
		weight := 0
		batch = slices.DeleteFunc(batch, func(in *input) bool {
			if in == nil {
				return true
			}
			key := in.call.key(in.data)
			repeated := seen[key]
			seen[key], weight = true, weight+len(in.data)
			if !in.call.tweaked {
				s.generated++
				s.different[key] = true
			}
			return repeated
		})
		if lull += size; len(batch) > 0 || len(s.inputs.calls) > 0 {
			lull = 0
		}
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
	if lull >= longestLull && s.report.Inputs == 0 {
		return errors.Join(s.inputs.tweakFault(), fmt.Errorf("no tweak of the inputs of %s is legal and has an answer; "+
			"name a program that prints an input with generator: in problem.yaml", s.suite.Problem.Name))
	}
	return nil
}

// batch makes the inputs from a place on, up to the first fault of the problem's own programs.
func (s *session) batch(ctx context.Context, place, size int, seen map[string]bool, late func() bool) ([]*input, error) {
	batch, faults := make([]*input, size), make([]error, size+1)
	end := parallel.UntilFirst(ctx, s.jobs, size, func(i int) bool {
		if late() {
			return true
		}
		batch[i], faults[i] = s.inputs.at(ctx, place+i, seen)
		return faults[i] != nil
	})
	return batch[:end], faults[end]
}

// tryBatch goes on to the first failure that counts.
func (s *session) tryBatch(ctx context.Context, sub *subject, batch []*input, late func() bool) {
	batch = lists.Filter(batch, func(in *input) bool { return in.vote == nil || in.vote.carries() })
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
	if !s.counts(ctx, batch[end]) {
		s.outvoted = append(s.outvoted, batch[end])
		s.tryBatch(ctx, sub, batch[end+1:], late)
		return
	}
	sub.Status, sub.failed = Failed, batch[end]
	sub.outcomes = map[*input]runner.CaseResult{batch[end]: *outcome}
}
