package tweak

import (
	"context"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"grader/cases"
	"grader/internal/base/text"
)

// largestExample keeps a tweak cheaper than a run.
const largestExample = 8 << 10

// CanTweak reports whether an input is short text.
func CanTweak(input []byte) bool {
	return len(input) > 0 && len(input) <= largestExample && utf8.Valid(input)
}

// Example is a legal input, and the case whose settings go with it.
type Example struct {
	Text  string
	Model *cases.Case
}

// Source tweaks the inputs of a problem, whose cases may have several formats.
type Source struct {
	Examples []Example
	tweakers map[string]*Tweaker // by format
}

func format(c *cases.Case) string {
	if c.Call {
		return "call"
	}
	return CallKey(c)
}

// Examples lists the problem's inputs that are short text, and whose tweaks the reference can answer.
func Examples(ctx context.Context, suite *cases.Suite) ([]Example, error) {
	models := Models(suite)
	var examples []Example
	seen := set[Example]{}
	for _, c := range suite.Cases() {
		i := slices.IndexFunc(models, func(model *cases.Case) bool { return CallKey(model) == CallKey(c) })
		if i < 0 || !c.TakesInput() || IsLoose(suite, c) {
			continue
		}
		input, err := suite.Input(ctx, c)
		if err != nil {
			return nil, err
		}
		data, err := input.Head(largestExample + 1)
		if err != nil {
			return nil, err
		}
		if ended, err := text.Normalize(data); err == nil && !c.Raw { // a file may lack the final newline that its tweaks gain
			data = ended
		}
		e := Example{string(data), c}
		key := Example{e.Text, models[i]}
		if CanTweak(data) && !seen[key] {
			examples, seen[key] = append(examples, e), true
		}
	}
	return examples, nil
}

// NewSource learns from examples.
func NewSource(examples []Example) *Source {
	s := &Source{Examples: examples, tweakers: map[string]*Tweaker{}}
	texts := map[string][]string{}
	for _, e := range examples {
		texts[format(e.Model)] = append(texts[format(e.Model)], e.Text)
	}
	for name, list := range texts {
		s.tweakers[name] = New(list, name == "call")
	}
	return s
}

// For returns the tweaker of a case's format, or nil.
func (s *Source) For(model *cases.Case) *Tweaker { return s.tweakers[format(model)] }

// Next tweaks one of the examples, of which there must be some. It favours the short ones.
func (s *Source) Next(r *rand.Rand, reach Reach) Example {
	e, other := oneOf(r, s.Examples...), oneOf(r, s.Examples...)
	if 4*len(other.Text) < len(e.Text) {
		e = other
	}
	return Example{s.For(e.Model).Tweak(r, e.Text, reach), e.Model}
}

// Trial makes a visible case of an input, in all else like the model.
func Trial(model *cases.Case, input []byte) *cases.Case {
	made, group := cases.Trial(model.WithInput(input)), *model.Group
	group.Name, group.Hidden = "", false
	made.Group = &group
	return made
}

// Answered returns the case of an input, or nil when a validator refuses it or the reference does not end well on it.
func Answered(ctx context.Context, suite *cases.Suite, e Example) *cases.Case {
	trial := Trial(e.Model, []byte(e.Text))
	t, err := suite.Unanswered(ctx, trial)
	if err == nil {
		err = suite.Jury.Validate(ctx, t)
	}
	if err == nil {
		_, err = suite.Test(ctx, trial)
	}
	if err != nil {
		return nil
	}
	return trial
}
