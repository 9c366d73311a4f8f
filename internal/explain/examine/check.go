package examine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/internal/explain/advice"
	"grader/internal/judge/jury"
	"grader/internal/judge/memcheck"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
)

// unshared leaves out the findings that a passing case has too. With compare, it also says whether the tools change such a case's result.
func (s Subject) unshared(ctx context.Context, w *jury.Watched, found []memcheck.Finding, compare bool) (_ []memcheck.Finding, changes bool) {
	for _, t := range s.Passed {
		if !compare && !slices.ContainsFunc(found, func(f memcheck.Finding) bool { return f.Kind != memcheck.Stopped }) {
			break
		}
		also, o, err := s.Jury.Inspect(ctx, w, t, memcheck.Options{Stack: s.stack()})
		found = slices.DeleteFunc(found, func(f memcheck.Finding) bool {
			isSame := func(other memcheck.Finding) bool {
				return f.Kind == other.Kind && f.File == other.File && f.Line == other.Line
			}
			return err != nil || slices.ContainsFunc(also, isSame)
		})
		changes = changes || compare && s.differsFromPlain(ctx, t, o)
	}
	return found, changes
}

// onFailingPath keeps the warnings whose line runs in a failing case, and in none that passes. It builds only if there are any.
func (s Subject) onFailingPath(ctx context.Context, c advice.Code, warnings []advice.Advice) []advice.Advice {
	if len(warnings) == 0 {
		return nil
	}
	mark := func(a advice.Advice) string { return fmt.Sprintf("\n==ran== %d\n", slices.Index(warnings, a)) }
	built, err := s.Player.Edited(ctx, func(name string, source []byte) []byte {
		edits := []syntax.Edit{{With: c.Language.ProbeHeader}}
		for _, a := range warnings {
			if a.File == name {
				edits = append(edits, probeAt(c.Syntax.Parse(string(source)), a, c.Language.Probe(mark(a)))...)
			}
		}
		if len(edits) == 1 {
			return source
		}
		return syntax.Edited(source, edits...)
	})
	if err != nil {
		return nil
	}
	defer built.Rest()
	ran := func(tests []*jury.Test, cpu time.Duration) (marks string) {
		p := &jury.Player{Program: built, Limits: s.Player.Limits}
		for _, t := range tests {
			o, _ := s.Jury.Observe(ctx, p, t, func(c sandbox.Command) (sandbox.Command, error) {
				c.Limits.CPU = cpu
				return c, nil
			})
			marks += string(o.Stderr.Text())
		}
		return marks
	}
	failing, passing := ran(s.Failed, s.rerunTime()/4), ran(s.Passed, s.Player.Limits.CPU)
	return slices.DeleteFunc(slices.Clone(warnings), func(a advice.Advice) bool {
		return !strings.Contains(failing, mark(a)) || strings.Contains(passing, mark(a))
	})
}

// probeAt puts a probe before the statement that a warning points into, or at the end of a function that lacks a return.
func probeAt(t *syntax.Tree, warning advice.Advice, probe string) []syntax.Edit {
	var at *syntax.Statement
	for s := range t.All() {
		fits := s.Parent != nil && !s.Continues
		if warning.Kind == "missing-return" {
			fits = s.Function != nil
		}
		first := t.Tokens[s.First]
		margin := t.Source[strings.LastIndexByte(t.Source[:first.Offset], '\n')+1 : first.Offset]
		isFirstOnLine := at == nil || t.Tokens[at.First].Line < first.Line
		starts := first.Line < warning.Line || first.Line == warning.Line && (isFirstOnLine || len(margin) < warning.Column)
		if fits && starts && warning.Line <= t.Tokens[s.End-1].Line {
			at = s
		}
	}
	switch {
	case at == nil:
		return nil
	case at.Function != nil:
		return []syntax.Edit{syntax.Before(t.Tokens[at.End-1], probe+";")}
	case t.Tokens.Are(at.Parent.HeadEnd, "{"):
		return []syntax.Edit{syntax.Before(t.Tokens[at.First], probe+";")}
	}
	return []syntax.Edit{syntax.Before(t.Tokens[at.First], "if ("+probe+") {} else ")}
}
