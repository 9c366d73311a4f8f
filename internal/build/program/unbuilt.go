package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// unbuiltPlan serves build: none. Each run's working folder gets all the files, for a case's command to build and start.
func (h *Host) unbuiltPlan(ctx context.Context, w *Workspace, s *submission.Source, settings Settings) (*Plan, error) {
	tool, err := h.toolchain(ctx, w.Spec)
	if err != nil {
		return nil, err
	}
	l := *w.Spec
	l.Build, l.Sample, l.Run = nil, "", []string{"/bin/sh", "-c", "echo 'with build: none, a case needs a command' >&2; exit 1"}
	l.Env = append(notSetBy(l.Env, []string{"PATH=" + filepath.Dir(tool.Path) + ":" + strings.Join(systemPath, ":")}), l.Env...)
	p := &Plan{Language: l.ID, Spec: &l, Tool: tool}
	// A compiled program must not pass for what a command makes.
	own := lists.Filter(slices.Concat(s.Files, s.Aside), func(f submission.File) bool { return binaryKind(f.Data) == "" })
	given := lists.Map(append(own, settings.Includes[l.ID]...), func(f submission.File) sandbox.Given {
		if w.hasCode([]submission.File{f}) || isScript(f) || slices.Contains(makefileNames, filepath.Base(f.Path)) {
			f.Data, _ = submission.RepairText(f.Data)
		}
		return sandbox.Given{Name: f.Path, Input: sandbox.Input{Data: f.Data}, Key: digest.Bytes(f.Data)}
	})
	h.keyedByHost(p.withKey()).setData(dataFiles{given: given, folder: "."})
	return p, nil
}
