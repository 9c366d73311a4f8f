package program

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Edit replaces the bytes of a source from start up to end.
type Edit struct {
	start, end int
	with       string
}

// Before inserts a text before a token.
func Before(t syntax.Token, text string) Edit { return Edit{t.Offset, t.Offset, text} }

// After inserts a text after a token.
func After(t syntax.Token, text string) Edit {
	return Edit{t.Offset + len(t.Text), t.Offset + len(t.Text), text}
}

// Flushing builds the program again so that the buffers that it sets up hold nothing back. That shows when each
// text was printed. It returns p if there are none, or if the changed code does not compile.
func (p *Program) Flushing(ctx context.Context) (*Program, error) {
	flusher := p.plan.Spec.traits().Flush
	if flusher == nil {
		return p, nil
	}
	plan, l, changed := *p.plan, syntax.ByID(p.plan.Spec.Syntax), false
	plan.Files = slices.Clone(plan.Files)
	for n, f := range plan.Files {
		if syntax.ByExtension(f.Path) != l {
			continue
		}
		code, _ := l.Tokenize(string(f.Data))
		var edits []Edit
		for open, t := range code {
			if t.Is("(") && t.Close < len(code) {
				edits = append(edits, flusher(code, open, t.Close)...)
			}
		}
		plan.Files[n].Data, changed = edited(f.Data, edits), changed || len(edits) > 0
	}
	if !changed {
		return p, nil
	}
	plan.builtAs = digest.Of(cmp.Or(plan.builtAs, plan.Key), submission.Digest(plan.Files))
	built, err := p.host.build(ctx, &plan)
	if _, refused := errors.AsType[*CompileError](err); refused {
		return p, nil
	}
	return built, err
}

// Replace puts a text in place of the tokens from first to last.
func Replace(first, last syntax.Token, text string) Edit {
	return Edit{first.Offset, last.Offset + len(last.Text), text}
}

func edited(source []byte, edits []Edit) (result []byte) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.start, b.start) })
	done := 0
	for _, e := range edits {
		result, done = append(append(result, source[done:e.start]...), e.with...), e.end
	}
	return append(result, source[done:]...)
}
