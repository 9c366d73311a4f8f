package jury

import (
	"context"
	"fmt"

	"grader/internal/compare"
	"grader/internal/sandbox"
	"grader/internal/text"
	"grader/problems"
)

// batch is the kind of test in which a program gets all its input, and is judged when it has ended.
type batch struct{ *Jury }

func (j batch) run(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	c := *p.command()
	c.Alone, c.Stdin = options.Alone, t.Call.Input.Input
	usage, err := j.host.Pool.Run(ctx, c)
	return Outcome{Usage: usage}, err
}

func (j batch) evaluate(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	switch {
	case o.Stop == sandbox.OutputLimit && t.answer().Len() > o.Limits.Output:
		return Ruling{}, fmt.Errorf("the answer is itself over the output limit of %s; raise limits.output", text.Size(o.Limits.Output))
	case !o.OK():
		return failure(o), nil
	case t.Compare.Mode == problems.Checker:
		return j.checkOutput(ctx, t, o.Stdout)
	}
	answer, err := t.answer().Bytes()
	if err != nil {
		return Ruling{}, err
	}
	if difference := compare.Check(t.Compare, answer, o.Stdout); difference != nil {
		return Ruling{Verdict: WA, Message: difference.Message, Difference: difference}, nil
	}
	return Ruling{Verdict: AC}, nil
}
