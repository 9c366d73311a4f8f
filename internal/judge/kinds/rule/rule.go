// Package rule is the kind of test that looks at the source, and runs nothing.
package rule

import (
	"context"
	"fmt"
	"strings"

	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/rules"
	"grader/problems"
)

// Kind is that of the cases with forbid, require or in.
var Kind jury.Kind = kind{}

type kind struct{ jury.Plain }

var keys = []string{"forbid", "require", "in"}

func (kind) Keys() problems.Keys { return problems.Keys{Marks: keys} }

func (kind) Traits() problems.Traits { return problems.Traits{ReadsSource: true} }

func (kind) Owns(c *problems.Case) bool { return c.Rules != nil }

func (kind) Reader(l *problems.Loader) problems.Reader { return reader{l} }

func (kind) Show(c *problems.Case) (string, []string) { return "source", rules.Set(*c.Rules).Lines() }

func (kind) Write(list []problems.Case) ([]problems.Field, int) {
	r := list[0].Rules
	return []problems.Field{{Key: "forbid", Value: r.Forbid}, {Key: "require", Value: r.Require}, {Key: "in", Value: r.In}}, 1
}

// Build is the first one, as the rules are about the files that it uses.
func (kind) Build(j *jury.Jury, _ *problems.Case) *jury.Build { return j.FirstBuild() }

func (kind) Complete(t *jury.Test, c *problems.Case) {
	t.Call.Rules, t.Compare, t.Interactor = c.Rules, problems.Compare{}, nil
}

func (kind) Subject(t *jury.Test) *jury.Test {
	bare := *t
	bare.Call.Rules = &problems.Rules{In: t.Call.Rules.In}
	return &bare
}

func (kind) Answered(jury.Outcome) bool { return true }

// findings is what reading the source showed.
type findings struct {
	breaches  []rules.Breach
	uncertain bool // each of the breaches may be none
}

func (k kind) Run(_ context.Context, j *jury.Jury, p *jury.Player, t *jury.Test, _ jury.RunOptions) (jury.Outcome, error) {
	return k.Read(j, p.Plan(), t)
}

func (kind) Read(j *jury.Jury, plan *program.Plan, t *jury.Test) (jury.Outcome, error) {
	language, files := plan.Written()
	if language == nil {
		return jury.Outcome{}, fmt.Errorf("forbid and require cannot read the language %s; set allow, or the language's syntax", plan.Language)
	}
	breaches, uncertain := rules.Set(*t.Call.Rules).Check(language, files, entries(j, plan))
	return jury.Outcome{Own: findings{breaches, uncertain}}, nil
}

func (kind) Evaluate(_ context.Context, _ *jury.Jury, _ *jury.Test, o jury.Outcome) (jury.Ruling, error) {
	const shown = 5
	found, _ := o.Own.(findings)
	if len(found.breaches) == 0 {
		return jury.Ruling{Verdict: jury.AC}, nil
	}
	var lines []string
	for _, b := range found.breaches[:min(len(found.breaches), shown)] {
		lines = append(lines, b.String())
	}
	if more := len(found.breaches) - shown; more > 0 {
		lines = append(lines, "and "+text.Count(more, "more place"))
	}
	ruling := jury.Ruling{Verdict: jury.WA, Message: strings.Join(lines, "\n"), Places: found.breaches}
	if found.uncertain {
		ruling.Hold = lines[0] + ", but this may be something else that is written alike"
	}
	return ruling, nil
}
