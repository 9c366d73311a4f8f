package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/judge/compare"
	"grader/internal/judge/jury"
	"grader/problems"
)

const givenPrinted = 4

// caseView prints the parts of one case.
type caseView struct {
	*app
	name string
	err  error // the first
}

// showCase prints how a case calls the program, and all that it expects. seen holds the given files that earlier cases have shown.
func (a *app) showCase(ctx context.Context, s *session, c *cases.Case, seen map[problems.Given]bool) error {
	v := caseView{app: a, name: c.Name}
	t, err := s.Unanswered(ctx, c)
	if err != nil {
		return fmt.Errorf("case %s: %w", c.Name, err)
	}
	if label, lines := c.Kind().Show(c.Case); label != "" {
		v.part(label, lines...)
		v.given(c, t, seen)
		return v.err
	}
	reads := !c.Input.Absent() || c.Generate != nil
	if line := t.Call.Line(); line != "" || !reads {
		v.part("command", strings.Split(cmp.Or(line, "$PROGRAM"), "\n")...)
	}
	v.given(c, t, seen)
	if c.Traits().Values {
		v.data("call", t.Call.Input, "input")
	} else if reads {
		v.data("input", t.Call.Input, "input")
	}
	if t, err = s.Test(ctx, c); err != nil {
		return fmt.Errorf("case %s: %w", c.Name, err)
	}
	if t.Expect.Answer != nil {
		answer := jury.Expectation{Data: *t.Expect.Answer, Match: t.Expect.Match}
		if answer.Match.Kind == "" && t.Compare.Mode == problems.Contains {
			answer.Match.Kind = problems.Contained
		}
		v.expectation("answer", "output", answer, "answer")
	}
	if c.Exit != "" {
		v.part("exit status: " + string(c.Exit))
	}
	if t.Expect.Stderr != nil {
		v.expectation(jury.StandardError, jury.StandardError, *t.Expect.Stderr, "")
	}
	if t.Call.Memcheck != "" {
		v.part("in C and C++, no memory errors or leaks (" + string(t.Call.Memcheck) + ")")
	}
	for i, name := range t.Call.Collect {
		v.expectation("writes "+name, "writes "+name+", which", t.Expect.Writes[i], "")
	}
	return v.err
}

func (v *caseView) part(label string, lines ...string) {
	v.tell("  %s, %s", v.name, label)
	for _, line := range lines {
		v.tell("    %s", line)
	}
}

// given starts with the last files, which are the case's own.
func (v *caseView) given(c *cases.Case, t *jury.Test, seen map[problems.Given]bool) {
	var named []string
	for i, printed := len(c.Given)-1, 0; i >= 0; i-- {
		g := c.Given[i]
		if seen[g] || printed == givenPrinted {
			named = append(named, g.Name)
			continue
		}
		seen[g], printed = true, printed+1
		v.data("given "+g.Name, t.Call.Given[i].Data, "")
	}
	if len(named) > 0 {
		v.part("given " + text.List(named))
	}
}

// expectation has one label for the whole of a text, and the start of another for a part of it.
func (v *caseView) expectation(whole, subject string, e jury.Expectation, flag string) {
	switch {
	case e.Match.Kind == problems.Any:
		v.part(whole + ": any content")
	case e.Match.Shown != "":
		v.part(subject+" has", strings.Split(e.Match.Shown, "\n")...)
	case e.Match.Kind == problems.Regex:
		v.data(subject+" matches the pattern", e.Data, flag)
	case e.Match.Kind == problems.Contained:
		v.data(subject+" contains", e.Data, flag)
	default:
		v.data(whole, e.Data, flag)
	}
}

// data prints the start of some data. flag is the one that prints all of it, if any does.
func (v *caseView) data(label string, d jury.Data, flag string) {
	const enough = 64 << 10
	start, err := d.Head(enough)
	v.err = cmp.Or(v.err, err)
	size := text.Size(d.Len())
	if flag == "" && bytes.IndexByte(start, 0) >= 0 {
		v.part(label + ": binary, " + size)
		return
	}
	if d.Len() == 0 && flag == "" {
		label += ": empty"
	}
	head := compare.Head(start)
	if head.More || d.Len() > enough {
		rest := size + " in all"
		if flag != "" {
			rest += "; see --" + flag
		}
		head.Lines = append(head.Lines[:min(len(head.Lines), cutLines)], "… ("+rest+")")
	}
	v.part(label, head.Lines...)
}
