package program

import (
	"cmp"
	"context"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/submission"
)

// Whole asks for a plan that keeps all the submission's files, for a command that takes them itself.
type Whole string

// Whether the submission is built as well.
const (
	Built   Whole = "built"
	Unbuilt Whole = "unbuilt" // the command compiles what it needs, so the files need not make a program
)

// HandedIn returns the files of a plan that was asked for as a Whole.
func (p *Plan) HandedIn() []submission.File { return p.handedIn }

// HandedInFolder is the folder that held all those files, and was taken off their paths.
func (p *Plan) HandedInFolder() string { return p.folder }

func (h *Host) wholeWays(ctx context.Context, s *submission.Source, settings Settings, willTry bool) (choice *Choice, err error) {
	whole := settings.Whole
	if settings.Whole = ""; whole == Built {
		choice, err = h.ways(ctx, s, settings, willTry)
	} else {
		choice, err = h.unbuilt(ctx, s, settings)
	}
	if err != nil {
		return nil, err
	}
	files := slices.Concat(s.Files, s.Aside)
	for _, way := range choice.Ways {
		for p := way.Plan; p != nil; p = p.fallback {
			p.builtAs, p.data, p.handedIn = cmp.Or(p.builtAs, p.Key), dataFiles{}, files
			p.folder, p.Key = s.Folder, digest.Of(p.builtAs, submission.Digest(files), s.Folder)
		}
	}
	return choice, nil
}

// unbuilt plans nothing to compile or start, with the toolchain of the language in which the submission has most files.
func (h *Host) unbuilt(ctx context.Context, s *submission.Source, settings Settings) (*Choice, error) {
	spaces, err := h.languages.workspaces(s, settings)
	if err != nil {
		return nil, err
	}
	p := &Plan{Language: Executable, Spec: &Spec{ID: Executable, Name: Executable, Run: []string{"/usr/bin/false"}}, Tool: &Toolchain{}}
	if len(spaces) > 0 {
		w := slices.MaxFunc(spaces, func(a, b *Workspace) int { return cmp.Compare(len(a.Units), len(b.Units)) })
		if p.Tool, err = h.toolchain(ctx, w.Spec); err != nil {
			return nil, err
		}
		p.Language, p.writtenIn, p.Spec.Env = w.ID, w.Syntax, w.Env
		p.written = writtenOf(lists.Filter(w.Units, func(u *Unit) bool { return !u.IsTestOrTool() }))
	}
	p.Main = OutFolder + "/unbuilt"
	p.Put(p.Main, nil)
	return &Choice{Ways: []Way{{Plan: h.keyedByHost(p.withKey()), File: s.Name, Favoured: true}}}, nil
}
