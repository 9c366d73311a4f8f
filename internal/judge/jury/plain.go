package jury

import (
	"cmp"
	"context"

	"grader/problems"
)

// Plain is the kind of test that runs the whole program on an input.
type Plain struct{ problems.Plain }

func (Plain) Build(*Jury, *problems.Case) *Build { return nil }
func (Plain) Complete(*Test, *problems.Case)     {}
func (Plain) Validate(*Test) error               { return nil }
func (Plain) Answered(o Outcome) bool            { return len(o.Stdout) > 0 }
func (Plain) Printed(o Outcome) []byte           { return o.Stdout }
func (Plain) Title(*Test) string                 { return "" }

func (Plain) Run(ctx context.Context, j *Jury, p *Player, t *Test, options RunOptions) (Outcome, error) {
	switch {
	case t.Call.IgnorePrompts:
		return prompted{batch{j}}.run(ctx, p, t, options)
	case t.Call.Transcript:
		return prompted{batch{j}}.runFindingWaits(ctx, p, t, options)
	}
	return batch{j}.run(ctx, p, t, options)
}

func (Plain) Evaluate(ctx context.Context, j *Jury, t *Test, o Outcome) (Ruling, error) {
	if t.Call.IgnorePrompts {
		return prompted{batch{j}}.evaluate(ctx, t, o)
	}
	var err error
	if o.Stdout, err = t.shown(o); err != nil {
		return Ruling{}, err
	}
	return batch{j}.evaluate(ctx, t, o)
}

// Reply holds the reference to the test's exit status and standard error.
func (Plain) Reply(t *Test, o Outcome) (reply Reply, wrong string, err error) {
	if o.Stdout, err = t.shown(o); err != nil {
		return Reply{}, "", err
	}
	stderr, err := t.meetsStderr(o)
	wrong, reply = cmp.Or(t.Expect.wrongExit(o.ExitCode), stderr.Message), Reply{Output: o.Stdout}
	for _, name := range t.Call.Collect {
		data, written := o.Collected[name]
		if !written {
			wrong = cmp.Or(wrong, notWritten(name, o.Left))
		}
		reply.Files = append(reply.Files, data)
	}
	return reply, wrong, err
}
