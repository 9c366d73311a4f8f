package experiment

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"

	"grader/cases"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/explain/tweak"
	"grader/internal/judge/jury"
	"grader/problems"
)

// FurtherInputs is how many the reference and an edit must agree on.
const FurtherInputs = 40

// Further returns that many tests, or none. Students see whether a line is named, so they derive from visible cases alone.
// At least half come from the generator if a case shows how to call it for a short input, and the rest are tweaks.
func Further(ctx context.Context, suite *cases.Suite, visible []*cases.Case) (tests []*jury.Test, err error) {
	examples, err := tweak.Examples(ctx, suite)
	if examples = lists.Filter(examples, func(e tweak.Example) bool { return slices.Contains(visible, e.Model) }); len(examples) == 0 {
		return nil, err
	}
	generated := lists.Filter(examples, func(e tweak.Example) bool { return e.Model.Generate != nil && len(e.Text) <= advice.MostText })
	source, r := tweak.NewSource(examples), rand.New(rand.NewPCG(Version, 0))
	seen := lists.Map(examples, func(e tweak.Example) string { return e.Text })
	const mostTweaks = 6 * FurtherInputs
	for n := 0; n < mostTweaks+2*FurtherInputs && len(tests) < FurtherInputs; n++ {
		e := source.Next(r, tweak.Usual)
		if (n < FurtherInputs/2 || n >= mostTweaks) && len(generated) > 0 {
			e = generated[n%len(generated)]
			input, err := suite.Jury.Generate(ctx, problems.Generate{Args: e.Model.Generate.Args, Seed: r.Int64N(1e9)})
			if e.Text = string(input); err != nil {
				return nil, err
			}
		} else if n >= mostTweaks && len(digits().FindAllString(e.Text, 2)) == 1 { // one small number has too few tweaks
			e.Text = digits().ReplaceAllString(e.Text, strconv.Itoa(n-mostTweaks+2))
		}
		if slices.Contains(seen, e.Text) {
			continue
		}
		seen = append(seen, e.Text)
		if c := tweak.Answered(ctx, suite, e); c != nil {
			t, _ := suite.Test(ctx, c) // it has been answered
			tests = append(tests, t)
		}
	}
	if len(tests) < FurtherInputs {
		return nil, ctx.Err()
	}
	return tests, nil
}

var digits = text.Pattern(`\b\d+\b`)
