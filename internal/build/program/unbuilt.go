package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// forCommands serves build: none. Each run's working folder gets all the files, for a case's command to build and start.
func (h *Host) forCommands(ctx context.Context, w *Workspace, s *submission.Source, settings Settings) (*Plan, error) {
	choice, err := h.unbuilt(ctx, s, settings)
	if err != nil {
		return nil, err
	}
	p := choice.Ways[0].Plan
	searched := "PATH=" + filepath.Dir(p.Tool.Path) + ":" + strings.Join(systemPath, ":")
	p.Spec.Env = append(notSetBy(p.Spec.Env, []string{searched}), p.Spec.Env...)
	// A compiled program must not pass for what a command makes.
	own := lists.Filter(slices.Concat(s.Files, s.Aside), func(f submission.File) bool { return binaryKind(f.Data) == "" })
	own = submission.InFolder(folderOfCommands(s, settings.Commands, settings.Includes[w.ID]), own)
	given := lists.Map(append(own, settings.Includes[w.ID]...), func(f submission.File) sandbox.Given {
		if w.hasCode([]submission.File{f}) || isScript(f) || slices.Contains(makefileNames, filepath.Base(f.Path)) {
			f.Data, _ = submission.RepairText(f.Data)
		}
		return sandbox.Given{Name: f.Path, Input: sandbox.Input{Data: f.Data}, Key: digest.Bytes(f.Data)}
	})
	p.setData(dataFiles{given: given, folder: "."})
	return p, nil
}

var entersFolder = text.Pattern(`\bcd +([\w./-]+)`)

// folderOfCommands returns the part of the folder that reading took off a submission, such as src, in which the commands will look.
func folderOfCommands(s *submission.Source, commands []string, included []submission.File) string {
	lines := slices.Clone(commands)
	for _, f := range included {
		if lines = append(lines, f.Path); isScript(f) || slices.Contains(makefileNames, f.Path) {
			lines = append(lines, string(f.Data))
		}
	}
	m := makefile{given: true, direct: &Spec{}, text: entersFolder().ReplaceAllString(strings.Join(lines, "\n"), "cd $1/")}
	return m.expectedFolder(s)
}
