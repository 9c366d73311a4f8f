package author

import (
	"context"

	"grader/cases"
	"grader/problems"
)

// endingNote explains a stored answer that the reference gives only with the other ending of the input, or returns "".
func (v *verifier) endingNote(ctx context.Context, c *cases.Case) string {
	input := v.OtherEnding(ctx, c)
	if input == nil {
		return ""
	}
	other := *c.Case
	other.Input, other.Raw = problems.Data{Inline: true, Text: string(input)}, c.GainsNewline()
	switch why, err := disagreement(ctx, v.Suite, cases.Trial(other)); {
	case why != "" || err != nil:
		return ""
	case c.GainsNewline():
		return "; " + cases.NewlineNote + "; " + cases.NewlineCure
	}
	return "; " + cases.NoNewlineNote + "; " + cases.NoNewlineCure
}
