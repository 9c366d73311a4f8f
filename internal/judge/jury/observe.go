package jury

import (
	"context"

	"grader/internal/sandbox"
	"grader/problems"
)

// Observe runs a test once with a changed command, to learn why it failed. The outcome is not one to judge by.
func (j *Jury) Observe(ctx context.Context, p *Player, t *Test, change func(sandbox.Command) (sandbox.Command, error)) (Outcome, error) {
	c, err := change(*p.command())
	if err != nil {
		return Outcome{}, err
	}
	c.Server = nil // a runtime that is already up would not see the change
	changed, once := &Player{Program: p.Program, Limits: c.Limits}, *t
	changed.prepared.Store(&c)
	once.Call.IgnorePrompts, once.Call.Transcript = false, false
	return j.run(ctx, changed, &once, RunOptions{})
}

// PrintedRight reports whether a program that did not end well had printed all of a right answer.
func (j *Jury) PrintedRight(ctx context.Context, t *Test, o Outcome) bool {
	wantsOutput := t.Expect.Answer != nil && t.Expect.Exit == "" && t.Expect.Match.Kind != problems.Any
	hasWholeOutput := len(o.Stdout) > 0 && o.Stop != sandbox.OutputLimit
	if t.Interactor != nil || t.Call.Build != nil || !wantsOutput || !hasWholeOutput {
		return false
	}
	o.Stop, o.Signal, o.ExitCode, o.OutOfMemory = sandbox.NotStopped, 0, 0, false
	ruling, err := j.Evaluate(ctx, t, o)
	return err == nil && ruling.Verdict == AC
}
