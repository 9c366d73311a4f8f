package experiment

import (
	"context"
	"slices"

	"grader/cases"
	"grader/internal/base/lists"
	"grader/internal/explain/advice"
	"grader/internal/explain/tweak"
	"grader/internal/judge/jury"
	"grader/problems"
)

// FurtherInputs is how many the reference and an edit must agree on.
const FurtherInputs = 40

// Further returns that many tests, or none. Students see whether a line is named, so they derive from visible cases alone.
// Half come from the generator if a case shows how to call it for a short input, and the rest are tweaks.
func Further(ctx context.Context, suite *cases.Suite, visible []*cases.Case) (tests []*jury.Test, err error) {
	examples, err := tweak.Examples(ctx, suite)
	if err != nil {
		return nil, err
	}
	examples = lists.Filter(examples, func(e tweak.Example) bool { return slices.Contains(visible, e.Model) })
	var made []*cases.Case
	generated := lists.Filter(examples, func(e tweak.Example) bool { return e.Model.Generate != nil && len(e.Text) <= advice.MostText })
	for n := 0; n < FurtherInputs/2 && len(generated) > 0; n++ {
		model := generated[n%len(generated)].Model
		input, err := suite.Jury.Generate(ctx, problems.Generate{Args: model.Generate.Args, Seed: int64(1000 + n)})
		if err != nil {
			return nil, err
		}
		if c := tweak.Answered(ctx, suite, tweak.Example{Text: string(input), Model: model}); c != nil {
			made = append(made, c)
		}
	}
	tweaked, err := tweak.Cases(ctx, suite, examples, FurtherInputs-len(made))
	if made = append(made, tweaked...); err != nil || len(made) < FurtherInputs {
		return nil, err
	}
	for _, c := range made {
		t, _ := suite.Test(ctx, c) // it has been answered
		tests = append(tests, t)
	}
	return tests, nil
}
