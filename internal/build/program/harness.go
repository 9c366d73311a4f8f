package program

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

// Harness makes a whole program of a submission that is only functions or classes.
type Harness interface {
	// Harness gets the student's repaired files of one syntax. It returns a program for
	// each file that could be the work, or none for a language that it does not serve.
	Harness(syntaxID string, files []submission.File) []submission.Harnessed
}

// harnessed plans a submission in the languages in which the harness finds most.
func (h *Host) harnessed(ctx context.Context, choice *Choice) (*Choice, error) {
	s, settings, most := choice.source, choice.settings, 0
	for i, w := range choice.spaces {
		for _, fitted := range settings.Harness.Harness(w.Syntax, w.studentsFiles()) {
			worse := len(choice.Ways) > 0 && (fitted.Found < most || fitted.Found == 0)
			if worse || fitted.Found == most && len(choice.Ways) == maxCandidates {
				continue
			} else if fitted.Found > most {
				choice.Ways, most = nil, fitted.Found
			}
			fresh, err := h.languages.workspaces(s, settings) // each way changes its files
			if err != nil {
				return nil, err
			}
			way := fresh[i].harness(fitted)
			if way.Plan, err = h.planOf(ctx, way.start, s, settings); err != nil {
				return nil, err
			}
			for p := way.Plan; p != nil; p = p.fallback {
				p.instead, p.unedited = fitted.Instead, fitted.Unedited
			}
			// The student never chose the entry point, and has no use for a note on it.
			way.Notes = slices.DeleteFunc(way.Notes, func(note string) bool { return strings.HasPrefix(note, "started from ") })
			choice.Ways = append(choice.Ways, way)
		}
	}
	if len(choice.Ways) == 0 {
		return nil, submission.Unusable("%s holds no source code in a language in which this problem's cases can call it", s.Name)
	}
	choice.Ambiguous = len(choice.Ways) > 1
	return choice, nil
}

// withOwnLines puts back the student's lines in a message. The marks under such a line go, as they point at other columns.
func (p *Plan) withOwnLines(message string) string {
	if p.unedited == nil {
		return message
	}
	var out strings.Builder
	wasEdited := false
	for line := range strings.Lines(message) {
		own, isEdited := p.unedited[strings.TrimRight(line, "\r\n")]
		if isEdited {
			out.WriteString(own + "\n")
		} else if !wasEdited || strings.Trim(line, " \t^\n") != "" {
			out.WriteString(line)
		}
		wasEdited = isEdited
	}
	return out.String()
}

// studentsFiles leaves out their own tests and tools, unless that is all there is.
func (w *Workspace) studentsFiles() (files []submission.File) {
	own := lists.Filter(w.Units, func(u *Unit) bool { return !u.Given && !isBlank(u.Data) })
	if work := lists.Filter(own, func(u *Unit) bool { return !u.IsTestOrTool() }); len(work) > 0 {
		own = work
	}
	for _, u := range own {
		files = append(files, u.File)
	}
	return files
}

func (w *Workspace) harness(fitted submission.Harnessed) Way {
	unitAt := func(name string) *Unit {
		i := slices.IndexFunc(w.Units, func(u *Unit) bool { return u.Path == name })
		if i < 0 {
			i, w.Units = len(w.Units), append(w.Units, &Unit{File: submission.File{Path: name}, Original: name, Given: true, Driving: true})
		}
		return w.Units[i]
	}
	for _, f := range fitted.Files {
		u := unitAt(f.Path)
		u.Data, u.Outline = f.Data, w.grammar().Outliner(w.grammar().ParseShared(string(f.Data)))
	}
	for _, u := range w.Units {
		u.Needs = nil
	}
	w.link()
	entry := unitAt(fitted.Entry)
	entry.Entry, entry.Given = true, false
	for _, name := range fitted.Uses {
		entry.Needs = append(entry.Needs, unitAt(name))
	}
	start := Start{Workspace: w, Unit: entry, Prepares: fitted.Prepares, AsIs: fitted.AsIs, Runner: fitted.Runner}
	return Way{File: unitAt(fitted.Work).Original, Favoured: true, start: start}
}

// mended returns the plan with a stand-in for the harness's line that the compiler refused, or nil if the fault lies elsewhere.
// So a function whose types the harness cannot serve costs only its own cases.
// Only the first error counts, as the others may follow from it.
func (p *Plan) mended(log string) *Plan {
	at, found := diagnostic.FirstCause(log)
	names := strings.NewReplacer(p.Renames...)
	for i, f := range p.Files {
		if !found || !slices.Contains([]string{path.Base(f.Path), path.Base(names.Replace(f.Path))}, path.Base(at.File)) {
			continue
		}
		lines := strings.Split(string(f.Data), "\n")
		if at.Line < 1 || at.Line > len(lines) || p.instead[lines[at.Line-1]] == "" {
			continue
		}
		lines[at.Line-1] = p.instead[lines[at.Line-1]]
		mended := *p
		mended.Files = slices.Clone(p.Files)
		mended.Files[i].Data = []byte(strings.Join(lines, "\n"))
		mended.builtAs = digest.Of(cmp.Or(p.builtAs, p.Key), f.Path, lines[at.Line-1])
		return &mended
	}
	return nil
}
