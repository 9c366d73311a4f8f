package stress

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"grader/internal/author"
	"grader/internal/explain/tweak"
)

// usualFirst is how many tweaks keep to the examples before any goes beyond them with no validator.
const usualFirst = 200

func (in *inputs) learnTweaks(ctx context.Context, options Options) (err error) {
	var examples []tweak.Example
	if len(options.Args) == 0 {
		examples, err = tweak.Examples(ctx, in.suite)
	}
	in.tweaks, in.faults = tweak.NewSource(examples), map[int]error{}
	// Someone in a class fails on almost any illegal input, so there a bold tweak would mostly find those.
	switch {
	case in.validated():
		in.reach = tweak.Checked
	case in.suite.Problem.Generator == nil && !options.Class:
		in.reach = tweak.Bold
	}
	return err
}

func (in *inputs) isTweak(place int) bool {
	return len(in.tweaks.Examples) > 0 && (len(in.calls) == 0 || place%3 == 2)
}

// tweaked returns nil for a tweak that is known, or of no use.
func (in *inputs) tweaked(ctx context.Context, place int, known map[string]bool) *input {
	r := in.random(uint64(place))
	reach := in.reach
	if r.IntN(2) == 0 || reach == tweak.Bold && place < usualFirst {
		reach = tweak.Usual
	}
	made := in.tweaks.Next(r, reach)
	c, data := call{tweaked: true, model: made.Model}, []byte(made.Text)
	if known[c.key(data)] {
		return nil
	}
	return in.checked(ctx, c, data, place)
}

// checked returns nil for an input that is illegal, or has no answer.
func (in *inputs) checked(ctx context.Context, c call, data []byte, place int) *input {
	if author.CheckLegal(ctx, in.suite, c.caseOf(data)) != nil {
		return nil
	}
	brief, cancel := context.WithTimeout(ctx, guessTime)
	defer cancel()
	answered, err := in.answered(brief, c, data)
	if err != nil && brief.Err() == nil && in.validated() {
		in.mu.Lock()
		defer in.mu.Unlock()
		in.faults[place] = fmt.Errorf("the validator accepts %.200q, which has no answer: %w", data, err)
	}
	return answered
}

// tweakFault is the first failure of the reference on a tweak that is legal.
func (in *inputs) tweakFault() error {
	if len(in.faults) == 0 {
		return nil
	}
	return in.faults[slices.Min(slices.Collect(maps.Keys(in.faults)))]
}
