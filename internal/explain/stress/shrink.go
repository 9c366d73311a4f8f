package stress

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"grader/internal/author"
	"grader/internal/base/digest"
	"grader/internal/explain/shrink"
	"grader/internal/explain/tweak"
	"grader/internal/judge/kinds/function"
	"grader/problems"
	"grader/runner"
)

// witness is an input and how each target fails on it.
type witness struct {
	in       *input
	outcomes []runner.CaseResult
}

// tiny is the size of an input that a generator is unlikely to beat.
const tiny = 40

// shrink returns a small input on which every target fails as it did.
func (s *session) shrink(ctx context.Context, in *input, targets []*subject) (small *input, cutShort bool) {
	if s.ShrinkTime <= 0 {
		return in, false
	}
	original := witness{in: in}
	for _, sub := range targets {
		original.outcomes = append(original.outcomes, sub.outcomes[in])
	}
	var witnesses sync.Map
	shrinker := shrink.New(in.data, s.keeping(targets, original, &witnesses))

	ctx, cancel := context.WithTimeout(ctx, s.ShrinkTime)
	defer cancel()
	switch {
	case in.call.tweaked && !s.inputs.validated():
		s.shrinkByTweaks(ctx, shrinker, in)
	case in.call.model.Call:
		s.shrinkArguments(ctx, shrinker)
		s.shrinkByTweaks(ctx, shrinker, in) // a call that is code has no arguments
	case !s.inputs.validated():
		for round := 0; s.regenerate(ctx, shrinker, in.call, round, 48); round++ {
			continue
		}
	default:
		cutShort = s.regenerateAndEdit(ctx, shrinker, in.call)
	}
	cutShort = cutShort || ctx.Err() != nil

	found, ok := witnesses.Load(digest.Bytes(shrinker.Best()))
	if !ok {
		return in, cutShort
	}
	w := found.(witness)
	for i, sub := range targets {
		sub.outcomes[w.in] = w.outcomes[i]
	}
	return w.in, cutShort
}

// shrinkArguments makes a call's arguments smaller as values, so that it stays a call.
func (s *session) shrinkArguments(ctx context.Context, shrinker *shrink.Shrinker) {
	for rules, shrank := function.Rules(s.suite.Problem), true; shrank; {
		call, err := rules.Parse(string(shrinker.Best()))
		if err != nil {
			return
		}
		_, shrank = shrinker.Offer(ctx, func(yield func(shrink.Candidate) bool) {
			for smaller := range call.Smaller() {
				if !yield(func() ([]byte, bool) { return []byte(smaller.String() + "\n"), true }) {
					return
				}
			}
		})
	}
}

// shrinkByTweaks keeps an input's form, and a usual one usual, where no validator would.
func (s *session) shrinkByTweaks(ctx context.Context, shrinker *shrink.Shrinker, in *input) {
	const tries = 150
	tweaker, reach := s.inputs.tweaks.For(in.call.model), s.inputs.reach
	if tweaker == nil {
		return
	}
	if !s.inputs.validated() && tweaker.IsUsual(string(in.data)) {
		reach = tweak.Usual
	}
	for round, shrank := uint64(0), true; shrank; round++ {
		r, best := s.inputs.random(1<<62+round), string(shrinker.Best())
		_, shrank = shrinker.Offer(ctx, func(yield func(shrink.Candidate) bool) {
			// The shortest first, as each that is taken costs a vote.
			tweaked := make([]string, tries)
			for i := range tweaked {
				tweaked[i] = tweaker.Tweak(r, best, reach)
			}
			slices.SortFunc(tweaked, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
			for _, text := range tweaked {
				if !yield(func() ([]byte, bool) { return []byte(text), true }) {
					return
				}
			}
		})
	}
}

// keeping says which inputs may replace the original. It stores the witness of each under its digest.
func (s *session) keeping(targets []*subject, original witness, witnesses *sync.Map) shrink.Options {
	return shrink.Options{Jobs: s.jobs,
		Leaps: slices.ContainsFunc(original.outcomes, func(c runner.CaseResult) bool {
			return c.Verdict != runner.WA && c.Verdict != runner.RE
		}),
		Legal: func(ctx context.Context, data []byte) bool {
			return author.CheckLegal(ctx, s.suite, original.in.call.caseOf(data)) == nil
		},
		Fails: func(ctx context.Context, data []byte) bool {
			w, same := s.failsAlike(ctx, data, targets, original)
			if same {
				witnesses.Store(digest.Bytes(data), w)
			}
			return same
		}}
}

// regenerateAndEdit goes back to the generator when edits get stuck, since a smaller input may be of another shape altogether.
func (s *session) regenerateAndEdit(ctx context.Context, shrinker *shrink.Shrinker, from call) (cutShort bool) {
	if len(shrinker.Best()) > tiny {
		half, cancel := context.WithTimeout(ctx, s.ShrinkTime/2)
		s.regenerate(half, shrinker, from, 0, 32)
		cutShort = half.Err() != nil
		cancel()
	}
	shrinker.Edit(ctx)
	for round := 1; len(shrinker.Best()) > tiny && s.regenerate(ctx, shrinker, from, round, 256); round++ {
		shrinker.Edit(ctx)
	}
	return cutShort
}

// regenerate offers inputs from fresh seeds and lower arguments, the lowest first. It reports whether one was taken.
func (s *session) regenerate(ctx context.Context, shrinker *shrink.Shrinker, from call, round, tries int) bool {
	if len(s.inputs.calls) == 0 {
		return false
	}
	r := s.inputs.random(1<<63 + uint64(round))
	size := int64(len(shrinker.Best()))
	_, taken := shrinker.Offer(ctx, func(yield func(shrink.Candidate) bool) {
		for ceiling := int64(2); ceiling <= max(size/4, 2); ceiling += max(1, ceiling*ceiling/8) {
			for range tries {
				args := from.Args
				if len(args) == 0 && r.IntN(2) == 0 {
					args = s.inputs.calls[r.IntN(len(s.inputs.calls))].Args
				}
				c := call{Generate: problems.Generate{Args: scale(args, ceiling, r), Seed: 1 + r.Int64N(largestSeed)}, guess: true, model: from.model}
				if !yield(func() ([]byte, bool) {
					data, err := s.inputs.print(ctx, c)
					return data, err == nil
				}) {
					return
				}
			}
		}
	})
	return taken
}

// failsAlike reports whether each target fails in its old way, and a majority against the reference still stands.
func (s *session) failsAlike(ctx context.Context, data []byte, targets []*subject, original witness) (w witness, same bool) {
	var err error
	if w.in, err = s.inputs.answered(ctx, original.in.call, data); err != nil {
		return w, false
	}
	for i, sub := range targets {
		was, now := original.outcomes[i], sub.program.Try(ctx, w.in.trial)
		if now.Verdict != was.Verdict || now.Verdict == runner.RE && (now.Signal != was.Signal || now.ExitCode != was.ExitCode) {
			return w, false
		}
		w.outcomes = append(w.outcomes, now)
	}
	doubtStands := s.dissenters(original.outcomes) == 0 || s.dissenters(w.outcomes) > 0
	return w, doubtStands && s.counts(ctx, w.in)
}
