package author

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/text"
	"grader/problems"
)

func (v *verifier) answers(ctx context.Context) {
	stored, running := v.count(statesOutcome), v.count((*cases.Case).TakesInput)
	if running == 0 && v.count(func(c *cases.Case) bool { return c.Traits().SelfChecking }) > 0 {
		return
	}
	checked := v.Problem.Interactor == nil && slices.ContainsFunc(v.usable, func(c *cases.Case) bool {
		return v.Rule(c).Mode == problems.Checker && v.HasAnswer(c) && !v.Rule(c).AnswerIsData
	})
	findings := v.each(ctx, func(c *cases.Case) *Finding {
		f, err := v.answer(ctx, c)
		if err != nil {
			return finding(Broken, c, err.Error())
		}
		return f
	})
	summary := fmt.Sprintf("%d stored and agreeing with the reference, %d given by it", stored, running-stored)
	v.drop(findings, Broken)
	switch {
	case hasReference(v.Problem) || slices.ContainsFunc(findings, func(f *Finding) bool { return f != nil }):
	case checked:
		summary = fmt.Sprintf("%d accepted by the checker; there is no reference", stored)
	default:
		v.report.skip("answers", "there is no reference to compare them with")
		return
	}
	faulty := "some check too little"
	if len(v.usable) < len(findings) {
		faulty = "some cannot be used"
	}
	if slices.ContainsFunc(findings, func(f *Finding) bool { return f != nil && f.Status == Failed }) {
		faulty = "the reference disagrees; if it is right, grader case refresh stores its answers"
	}
	v.report.add("answers", summary, faulty, findings...)
}

func (v *verifier) answer(ctx context.Context, c *cases.Case) (*Finding, error) {
	t, err := v.Test(ctx, c)
	if err != nil || t.Interactor != nil || !c.TakesInput() {
		return nil, err
	}
	if t.Expect.Answer != nil && t.Expect.Answer.Len() > v.Problem.Limits.Output && t.Compare.Mode != problems.Checker {
		return finding(Failed, c, "its answer is over the output limit of "+text.Size(v.Problem.Limits.Output)), nil
	}
	if why, err := objection(ctx, v.Suite, t); err != nil {
		return nil, err
	} else if why != "" {
		return finding(Broken, c, "the checker rejects the case's own answer: "+why), nil
	}
	if statesOutcome(c) && hasReference(v.Problem) {
		if why, err := disagreement(ctx, v.Suite, c); err != nil {
			return nil, err
		} else if why != "" {
			why += v.endingNote(ctx, c)
			return finding(Failed, c, "the reference's output does not match the stored answer: "+why), nil
		}
	}
	isAnswer := func(g problems.Given) bool { return g.Data.File == c.Answer.File && !namesFile(c, g.Name) }
	if file := c.Answer.File; file != "" && slices.ContainsFunc(c.Given, isAnswer) {
		return finding(Warning, c, "the program is given its answer, "+text.OneLine(file)+"; keep answers out of a given folder"), nil
	}
	if what := t.MetByNothing(); what != "" {
		return finding(Warning, c, what+" is met by empty output"), nil
	}
	anyOutput := t.Expect.Match.Kind == problems.Any && t.Expect.Stderr == nil && len(c.Writes) == 0
	anyEnding := (c.Exit == "" || c.Exit == problems.AnyExit) && c.Memcheck == ""
	if anyOutput && anyEnding && c.Command == "" {
		return finding(Warning, c, "a program that does nothing passes it"), nil
	}
	return nil, nil
}

// namesFile reports whether a case tells the program of a file. One that is told to copy it may well have it as its answer.
func namesFile(c *cases.Case, name string) bool {
	return strings.Contains(strings.Join(c.Args, " ")+c.Command+c.Input.Text, name)
}

// statesOutcome reports whether a case expects anything that the reference did not give.
func statesOutcome(c *cases.Case) bool {
	statesFile := slices.ContainsFunc(c.Writes, func(w problems.Written) bool { return !w.ByReference() })
	return !c.Answer.Absent() || c.Match.Kind != "" && c.TakesInput() || statesFile
}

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
