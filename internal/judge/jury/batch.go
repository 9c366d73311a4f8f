package jury

import (
	"context"
	"fmt"
	"strconv"

	"grader/internal/base/text"
	"grader/internal/sandbox"
	"grader/problems"
)

// batch is the kind of test in which a program gets all its input, and is judged when it has ended.
type batch struct{ *Jury }

func (j batch) run(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	c, err := p.CommandFor(t.Call)
	if err != nil {
		return Outcome{}, err
	}
	return j.runCommand(ctx, c, t, options)
}

func (j batch) runCommand(ctx context.Context, c sandbox.Command, t *Test, options RunOptions) (Outcome, error) {
	c.Alone, c.Stdin = options.Alone, t.Call.Input.Input
	usage, err := j.host.Pool.Run(ctx, c)
	if err != nil {
		return Outcome{Usage: usage}, err
	}
	o, err := outcomeOf(t, Outcome{Usage: usage})
	if err == nil && j.caughtItself(ctx, c, t, o) {
		return outcomeOf(t, Outcome{Usage: usage, caught: true})
	}
	return o, err
}

// CommandOutcome is the outcome of a call that has a command. The error says that the shell could not run that.
func CommandOutcome(usage sandbox.Usage) (Outcome, error) {
	o := Outcome{Usage: usage}
	err := o.readCommandEnds()
	return o, err
}

// outcomeOf completes an outcome with what happened inside a test's command.
func outcomeOf(t *Test, o Outcome) (_ Outcome, err error) {
	if t.Call.Command != "" {
		err = o.readCommandEnds()
	}
	return o, err
}

func (j batch) evaluate(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	switch {
	case o.Stop == sandbox.OutputLimit && t.Answer().Len() > o.Limits.Output:
		return Ruling{}, fmt.Errorf("the answer is itself over the output limit of %s; raise limits.output", text.Size(o.Limits.Output))
	case o.crashed() || t.Expect.Exit == "" && o.ExitCode != 0:
		return o.Failed(), nil
	}
	if wrong := t.Expect.wrongExit(o.ExitCode); wrong != "" {
		return Ruling{Verdict: WA, Message: wrong, Got: o.Stdout}, nil
	}
	ruling, err := j.evaluateOutput(ctx, t, o.Stdout)
	if err != nil || ruling.Verdict != AC && ruling.Credit == nil {
		return ruling, err
	}
	if rest, err := evaluateRest(t, o); err != nil || rest.Verdict != AC {
		return rest, err
	}
	return ruling, nil
}

func (j batch) evaluateOutput(ctx context.Context, t *Test, output []byte) (Ruling, error) {
	if t.UsesChecker() {
		ruling, err := j.CheckOutput(ctx, t, output)
		ruling.Got = output
		return ruling, err
	}
	return t.answerExpectation().meets("", output, t.Compare)
}

// wrongExit says what is wrong with an exit status, or returns "".
func (e Expect) wrongExit(status int) string {
	switch {
	case e.Exit == problems.AnyExit, e.Exit == problems.Nonzero && status != 0,
		e.Exit == "" && status == 0, string(e.Exit) == strconv.Itoa(status):
		return ""
	case e.Exit == problems.Nonzero:
		return "exited with status 0, expected any other status"
	case e.Exit == "":
		return fmt.Sprintf("exited with status %d", status)
	}
	return fmt.Sprintf("exited with status %d, expected %s", status, e.Exit)
}
