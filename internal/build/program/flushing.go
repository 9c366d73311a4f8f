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
		var edits []syntax.Edit
		for open, t := range code {
			if t.Is("(") && t.Close < len(code) {
				edits = append(edits, flusher(code, open, t.Close)...)
			}
		}
		plan.Files[n].Data, changed = syntax.Edited(f.Data, edits...), changed || len(edits) > 0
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
