// Package function is the kind of test in which a driver calls one of the submission's functions.
// The input is the call, and the answer is what that returns, raises or leaves.
package function

import (
	"context"
	"strings"
	"sync"

	"grader/internal/judge/calls"
	"grader/internal/judge/jury"
	"grader/problems"
)

// Kind is that of the cases with call.
var Kind jury.Kind = kind{}

type kind struct{ jury.Plain }

func (kind) Keys() problems.Keys {
	return problems.Keys{Marks: []string{"call"}, Options: []string{"returns", "raises", "leaves"}, Top: []string{"functions"}}
}

func (kind) Traits() problems.Traits { return problems.Traits{Driven: true, Values: true} }

func (kind) Owns(c *problems.Case) bool { return c.Call }

func (kind) Reader(l *problems.Loader) problems.Reader {
	r := &reader{Loader: l}
	r.functions(l.Top.Get("functions"))
	return r
}

func (kind) Comparison(rule problems.Compare) string {
	if rule.Mode != problems.Lines {
		return ""
	}
	return "what a call returns is compared as a value; what it prints does not count"
}

func (kind) Write(list []problems.Case) (fields []problems.Field, count int) {
	c := list[0]
	if c.Generate != nil {
		return nil, 1
	}
	add := func(key string, value any) { fields = append(fields, problems.Field{Key: key, Value: value}) }
	add("call", problems.Text(strings.TrimSpace(c.Input.Text)))
	effect, _ := calls.ParseEffect(c.Answer.Text) // the loader or the jury wrote it
	if len(effect.Exceptions) > 0 {
		add("raises", effect.Exceptions)
	} else if effect.Raises {
		add("raises", true)
	}
	if effect.Returns {
		add("returns", problems.Text(calls.Format(effect.Value)))
	}
	var leaves []problems.Field
	for _, left := range effect.Leaves {
		leaves = append(leaves, problems.Field{Key: left.Name, Value: problems.Text(calls.Format(left.Value))})
	}
	add("leaves", leaves)
	return fields, 1
}

// sharedBuild is the one build for all the calls of a problem.
type sharedBuild struct {
	once  sync.Once
	build jury.Build
}

func (kind) Build(j *jury.Jury, _ *problems.Case) *jury.Build {
	shared := jury.Kept[sharedBuild](&j.State)
	shared.once.Do(func() { shared.build.Calls = Rules(j.Problem()) })
	return &shared.build
}

func (kind) Validate(t *jury.Test) error {
	_, _, err := parseCall(t)
	return err
}

func (kind) Run(ctx context.Context, j *jury.Jury, p *jury.Player, t *jury.Test, options jury.RunOptions) (jury.Outcome, error) {
	o, err := caller{j}.run(ctx, p, t, options)
	o.Own = o.call
	return o.Outcome, err
}

func (kind) Evaluate(ctx context.Context, j *jury.Jury, t *jury.Test, o jury.Outcome) (jury.Ruling, error) {
	return caller{j}.evaluate(ctx, t, outcomeOf(o))
}

func (kind) Reply(t *jury.Test, o jury.Outcome) (jury.Reply, string, error) {
	return jury.Reply{Output: o.Stdout}, wrongAnswer(t, outcomeOf(o)), nil
}

func (kind) Answered(o jury.Outcome) bool {
	return len(o.Stdout) > 0 && outcomeOf(o).call.Refusal == ""
}

func (kind) Printed(o jury.Outcome) []byte { return outcomeOf(o).call.printed }
