package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/lang/diagnostic"
)

// mended returns the plan with a stand-in for the harness's line that the compiler refused, or nil if the fault lies elsewhere.
// So a function whose types the harness cannot serve costs only its own cases. Only the first error counts, as the others may follow from it.
func (p *Plan) mended(log string) *Plan {
	at, found := diagnostic.FirstCause(log)
	names := strings.NewReplacer(p.Renames...)
	for i, f := range p.files {
		if !found || !slices.Contains([]string{path.Base(f.Path), path.Base(names.Replace(f.Path))}, path.Base(at.File)) {
			continue
		}
		lines := strings.Split(string(f.Data), "\n")
		if at.Line < 1 || at.Line > len(lines) || p.instead[lines[at.Line-1]] == "" {
			continue
		}
		lines[at.Line-1] = p.instead[lines[at.Line-1]]
		mended := *p
		mended.files = slices.Clone(p.files)
		mended.files[i].Data = []byte(strings.Join(lines, "\n"))
		mended.builtAs = digest.Of(cmp.Or(p.builtAs, p.Key), f.Path, lines[at.Line-1])
		return &mended
	}
	return nil
}
