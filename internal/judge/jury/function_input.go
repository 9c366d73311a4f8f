package jury

import (
	"bytes"
	"context"

	"grader/internal/judge/calls"
	"grader/internal/sandbox"
)

// passesWithInput reports whether a call that failed passes once the top-level code can read numbers,
// as when it sizes a table by one. Larger numbers are tried only for as long as the input changes the run.
func (j function) passesWithInput(ctx context.Context, p *Player, t *Test, call calls.Call, want calls.Effect, o Outcome) (bool, error) {
	const lines = 200
	if ruling, err := j.evaluateCall(ctx, t, o); err != nil || ruling.Verdict == AC || ruling.Hold != "" {
		return false, nil // an error comes up again when the outcome is evaluated
	}
	c, err := p.commandFor(t.Call)
	if err != nil {
		return false, err
	}
	var retry calls.Retry
	for _, s := range o.call.skipped {
		retry.Skip = append(retry.Skip, s.name)
	}
	c.Reply, c.Files = true, []sandbox.Input{{Data: t.Call.Build.Calls.Request(call, retry)}}
	for _, number := range []string{"5", "100", "10000"} {
		c.Stdin = sandbox.Input{Data: bytes.Repeat([]byte(number+"\n"), lines)}
		typed, _, err := j.callOnce(ctx, c, call)
		if err != nil || typed.call.unfinished {
			return false, err
		}
		typed.takeEffect(p, call, want)
		if ruling, err := j.evaluateCall(ctx, t, typed); err == nil && ruling.Verdict == AC {
			return true, nil
		}
		if bytes.Equal(typed.Stdout, o.Stdout) && bytes.Equal(typed.call.printed, o.call.printed) {
			break
		}
	}
	return false, nil
}
