package program

import (
	"context"
	"slices"
	"strings"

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
			if len(choice.Ways) > 0 && (fitted.Found < most || fitted.Found == 0) || fitted.Found == most && len(choice.Ways) == maxCandidates {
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
func (w *workspace) studentsFiles() (files []submission.File) {
	own := filter(w.units, func(u *unit) bool { return !u.given && !isBlank(u.Data) })
	if work := filter(own, func(u *unit) bool { return !u.isTestOrTool() }); len(work) > 0 {
		own = work
	}
	for _, u := range own {
		files = append(files, u.File)
	}
	return files
}

func (w *workspace) harness(fitted submission.Harnessed) Way {
	unitAt := func(name string) *unit {
		i := slices.IndexFunc(w.units, func(u *unit) bool { return u.Path == name })
		if i < 0 {
			i, w.units = len(w.units), append(w.units, &unit{File: submission.File{Path: name}, original: name, given: true, driving: true})
		}
		return w.units[i]
	}
	for _, f := range fitted.Files {
		u := unitAt(f.Path)
		u.Data, u.Outline = f.Data, w.traits.Outline(string(f.Data))
	}
	for _, u := range w.units {
		u.needs = nil
	}
	w.traits.link(w)
	entry := unitAt(fitted.Entry)
	entry.Entry, entry.given = true, false
	for _, name := range fitted.Uses {
		entry.needs = append(entry.needs, unitAt(name))
	}
	return Way{File: unitAt(fitted.Work).original, Favoured: true, start: start{workspace: w, unit: entry, prepares: fitted.Prepares}}
}
