package jury

import (
	"cmp"
	"context"

	"grader/internal/sandbox"
)

// allowForSandbox takes a failure, and holds it when the program asked for something that works in a shell, and was refused.
func (j *Jury) allowForSandbox(ctx context.Context, p *Player, t *Test, o Outcome, ruling Ruling) (Outcome, Ruling) {
	const lent = sandbox.LackAccounts | sandbox.LackStdout
	lack := o.Lack &^ lent
	if lack == 0 && !o.Traced && j.mayLackFiles(t, o, ruling.Verdict) {
		traced, again := j.tryTraced(ctx, p, t)
		lack = traced.Lack &^ lent
		switch {
		case again.Verdict != AC:
		case traced.Lack&sandbox.LackStdout != 0:
			return traced, again
		default: // most runtimes look for the list of users and do without, so it counts only if it helped
			lack |= traced.Lack & sandbox.LackAccounts
		}
	}
	ruling.Hold = cmp.Or(ruling.Hold, lack.Explain(j.Isolation()))
	return o, ruling
}

// mayLackFiles says whether a failure is worth a second run, since the first does not show which files were refused.
func (j *Jury) mayLackFiles(t *Test, o Outcome, verdict Verdict) bool {
	inWarmJVM := o.MemoryAtMost // such a program reaches no file
	if t.Traits().ReadsSource || inWarmJVM || verdict != RE && verdict != WA {
		return false
	}
	// So little is closed at the level namespaces that a quiet wrong answer is taken as it is.
	suspect := verdict == RE || len(o.Stderr.Head) > 0 || o.Lack&sandbox.LackStdout != 0
	return j.Isolation() == sandbox.Landlock || j.Isolation() == sandbox.Namespaces && suspect
}

// tryTraced puts the test again, and sees which files the program asks for. The ruling is empty if that cannot be done.
func (j *Jury) tryTraced(ctx context.Context, p *Player, t *Test) (Outcome, Ruling) {
	c := *p.command()
	c.Traced = true
	// One player serves all of a program's tests, so that a suite is run again only once.
	traced, err := p.traced.Get(ctx, c.Read[0], func() (*Player, error) {
		traced := &Player{Program: p.Program, Limits: p.Limits, args: p.args}
		traced.prepared.Store(&c)
		return traced, nil
	})
	if err != nil {
		return Outcome{}, Ruling{}
	}
	o, err := j.run(ctx, traced, t, RunOptions{})
	if err != nil || o.Lack == 0 {
		return Outcome{}, Ruling{}
	}
	o.Limits = p.Limits
	ruling, err := j.Evaluate(ctx, t, o)
	if err != nil {
		return o, Ruling{}
	}
	return o, ruling
}
