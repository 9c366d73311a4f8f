package program

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Working returns a source file as it is compiled, by the name that the student gave it.
func (p *Plan) Working(name string) []byte {
	names := strings.NewReplacer(p.Renames...)
	if i := slices.IndexFunc(p.Files, func(f submission.File) bool { return names.Replace(f.Path) == name }); i >= 0 {
		return p.Files[i].Data
	}
	return nil
}

// Edited builds the program again with other text in its source files, which edit gets under the student's names.
// A C compiler's warnings are off, so that a course's -Werror does not refuse what was added.
func (p *Program) Edited(ctx context.Context, edit func(name string, source []byte) []byte) (*Program, error) {
	plan, names := *p.plan, strings.NewReplacer(p.plan.Renames...)
	plan.Files, plan.Include = slices.Clone(plan.Files), append(slices.Clip(plan.Include), "-w")
	for i, f := range plan.Files {
		if syntax.ForReading(f.Path) != nil {
			plan.Files[i].Data = edit(names.Replace(f.Path), f.Data)
		}
	}
	plan.builtAs = digest.Of("edited", cmp.Or(plan.builtAs, plan.Key), submission.Digest(plan.Files))
	return p.host.build(ctx, &plan)
}
