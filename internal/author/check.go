package author

import (
	"cmp"
	"context"
	"errors"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
	"grader/problems"
)

// CheckLegal has the validators pass a case's input.
func CheckLegal(ctx context.Context, suite *cases.Suite, c *cases.Case) error {
	t, err := suite.Unanswered(ctx, c)
	if err != nil || c.Input.Absent() && c.Generate == nil {
		return err
	}
	return suite.Jury.Validate(ctx, t)
}

// question is the same for two cases that repeat each other.
func question(ctx context.Context, suite *cases.Suite, c *cases.Case) (string, error) {
	t, err := suite.Unanswered(ctx, c)
	if err != nil {
		return "", err
	}
	return t.Question()
}

// hasReference is false for an interactive problem, whose reference talks and does not answer.
func hasReference(p *problems.Problem) bool { return p.Reference != nil && p.Interactor == nil }

// printed is the outcome of a program that printed an output and ended well.
func printed(output []byte) jury.Outcome { return jury.Outcome{Usage: sandbox.Usage{Stdout: output}} }

// disagreement says why the reference would fail a case, or returns "".
func disagreement(ctx context.Context, suite *cases.Suite, c *cases.Case) (string, error) {
	t, err := suite.Test(ctx, c)
	if err != nil {
		return "", err
	}
	outcome, err := suite.Jury.RunReference(ctx, t)
	if err != nil {
		return "", err
	}
	ruling, err := suite.Jury.Evaluate(ctx, t, outcome)
	if err != nil || ruling.Verdict == jury.AC {
		return "", err
	}
	return cmp.Or(ruling.StaffMessage, ruling.Message), nil
}

// objection says why the checkers reject a test's own answer, or returns "".
func objection(ctx context.Context, suite *cases.Suite, t *jury.Test) (string, error) {
	err := suite.Jury.ConfirmAnswer(ctx, t)
	if failure, ok := errors.AsType[*jury.Error](err); ok && errors.Is(err, jury.ErrOwnAnswer) {
		return cmp.Or(failure.Log, "the checker rejects it"), nil
	}
	return "", err
}

// questions maps the question of each case to the first case that asks it.
func questions(ctx context.Context, suite *cases.Suite) (map[string]string, error) {
	list := suite.Cases()
	asked := make([]string, len(list))
	parallel.Each(ctx, suite.Jury.Jobs(), len(list), func(i int) {
		// An input that cannot be made is verify's to report. It need not hold up another case.
		asked[i], _ = question(ctx, suite, list[i])
	})
	names := map[string]string{}
	for i, q := range asked {
		names[q] = cmp.Or(names[q], list[i].Name)
	}
	return names, ctx.Err()
}
