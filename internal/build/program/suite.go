package program

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

// Suite is a Harness of the teacher's unit tests. They decide the language, so a lone header can be the work.
type Suite interface {
	Harness
	Library() submission.Library
	// Take returns the student's files that are built, where the tests expect them.
	Take(s *submission.Source) []submission.File
}

// Suite returns the tests that a plan builds, or nil.
func (p *Plan) Suite() Suite { return p.suite }

// tested plans the one way to build a submission with a suite.
func (h *Host) tested(ctx context.Context, given *submission.Source, settings Settings, suite Suite) (*Choice, error) {
	library, s := suite.Library(), *given
	s.Files = suite.Take(given)
	own := slices.ContainsFunc(settings.Jars[library.Language], holdsClass(library.Class)) ||
		slices.ContainsFunc(settings.Includes[library.Language], holdsClass(library.Class))
	if own || h.needsHoldClass(ctx, library.Class) {
		library.Needs, library.Classpath = nil, nil
	}
	if err := h.CheckLibrary(ctx, library); err != nil {
		return nil, err
	}
	l := h.languages.byID(library.Language).with(library.Runtime)
	languages := make([]*Spec, len(s.Files))
	for i, f := range s.Files {
		languages[i] = h.languages.languageOf(f, &s, len(s.Files) > 1, settings)
		if languages[i] != nil && languages[i].ID == l.ID || slices.Contains(library.Extensions, path.Ext(f.Path)) {
			languages[i] = l
		}
	}
	w := newWorkspace(l, &s, languages, settings)
	w.Spec = l.linking(library.Link)
	fitted := suite.Harness(w.Syntax, w.studentsFiles())
	if len(fitted) == 0 {
		return nil, submission.Unusable("%s holds no %s code for the tests to call", given.Name, l.Name)
	}
	if r := fitted[0].Runner; r != nil {
		w.Spec = w.linking(r.Link).withProjectFlags(r.Flags)
	}
	w.keepNotebooks(fitted[0].Files)
	// The files that are not code must not be compiled.
	fitted[0].Files = slices.DeleteFunc(fitted[0].Files, func(f submission.File) bool {
		isData := !l.hasCode([]submission.File{f}) && f.Path != fitted[0].Entry && !slices.Contains(PathsOf(w.Units), f.Path)
		if isData {
			w.Others = append(slices.DeleteFunc(w.Others, func(old submission.File) bool { return old.Path == f.Path }), f)
		}
		return isData
	})
	programs := lists.Filter(w.Units, func(u *Unit) bool { return w.traits.hasHeaders() && u.Entry && !u.Header && !u.Given })
	way := w.harness(fitted[0])
	for _, u := range w.Units {
		u.Header = u.Header || w.traits.hasHeaders() && isHeader(u.Path)
	}
	settings.Jars, settings.Includes = maps.Clone(settings.Jars), maps.Clone(settings.Includes)
	if given := fitted[0].Given; len(given) > 0 {
		settings.Includes[l.ID] = slices.Concat(given, settings.Includes[l.ID])
	}
	for _, jar := range library.Classpath {
		settings.Jars[l.ID] = append(slices.Clip(settings.Jars[l.ID]), submission.File{Path: jar})
	}
	var err error
	if way.Plan, err = h.planOf(ctx, way.start, &s, settings); err != nil {
		return nil, err
	}
	if w.setAside(programs) {
		lean, err := h.planOf(ctx, way.start, &s, settings)
		if err != nil {
			return nil, err
		}
		lean.fallback, way.Plan = way.Plan, lean
	}
	for p := way.Plan; p != nil; p = p.fallback {
		p.suite = suite
		if len(p.written) == 0 { // the driver finds a script that no import names
			p.written = writtenOf(lists.Filter(w.Units, func(u *Unit) bool { return !u.IsTestOrTool() }))
		}
		p.Notes = slices.DeleteFunc(p.Notes, func(note string) bool {
			return strings.HasPrefix(note, "started from ") || strings.HasSuffix(note, " was compiled as main")
		})
	}
	return &Choice{Ways: []Way{way}}, nil
}

// keepNotebooks adds a notebook as it was handed in, beside the program of its cells, if tests open it by its name.
func (w *Workspace) keepNotebooks(tests []submission.File) {
	for _, u := range w.Units {
		names := func(f submission.File) bool { return bytes.Contains(f.Data, []byte(path.Base(u.Original))) }
		if submission.IsNotebook(u.Original) && slices.ContainsFunc(tests, names) {
			w.Others = append(w.Others, submission.File{Path: u.Original, Data: u.handedIn})
		}
	}
}

// setAside keeps the files that had a main out of the build, unless they define a function that is lacking.
// Two demonstrations may well define the same names.
func (w *Workspace) setAside(programs []*Unit) (changed bool) {
	rest := lists.Filter(w.Units, func(u *Unit) bool {
		return !slices.Contains(programs, u) && !u.Header && (u.Driving || !u.IsTestOrTool())
	})
	needed := w.needed(programs, lists.Filter(rest, func(u *Unit) bool { return u.Driving }), lists.Filter(rest, func(u *Unit) bool {
		return !u.Driving
	}))
	for _, u := range programs {
		u.Entry = !slices.Contains(needed, u)
	}
	return len(needed) < len(programs)
}

// holdsClass looks in a jar's list of names, which is never compressed.
func holdsClass(class string) func(submission.File) bool {
	return func(f submission.File) bool {
		return class != "" && path.Ext(f.Path) == ".jar" && bytes.Contains(f.Data, []byte(strings.ReplaceAll(class, ".", "/")+".class"))
	}
}

func (l *Spec) with(r submission.Runtime) *Spec {
	changed := *l
	changed.Extensions, changed.RunFlags = append(slices.Clip(l.Extensions), r.Extensions...), append(slices.Clip(l.RunFlags), r.RunFlags...)
	changed.suiteFlags = r.RunFlags
	return &changed
}

// withProjectFlags adds what the teacher's build files ask of the compiler. The problem's own flags win, by coming last.
func (l *Spec) withProjectFlags(flags []string) *Spec {
	changed := *l
	if changed.Flags = slices.Concat(l.Flags, flags); l.ProblemFlags {
		changed.Flags = slices.Concat(flags, l.Flags)
	}
	return &changed
}

// linking returns the language with more words for its last build step. No Makefile knows of the tests, so none is used.
func (l *Spec) linking(words []string) *Spec {
	if len(words) == 0 {
		return l
	}
	changed := *l
	if builtin := l.builtin; l.Make && builtin != nil {
		changed.Make, changed.Build, changed.Run = false, builtin.Build, builtin.Run
	}
	if !l.ProblemFlags { // optimising a framework's macros would take most of the time
		changed.Flags = slices.DeleteFunc(slices.Clone(l.Flags), func(flag string) bool { return flag == "-O2" || flag == "-O" })
	}
	if last := len(changed.Build) - 1; last >= 0 {
		changed.Build = append(slices.Clone(changed.Build[:last]), slices.Concat(changed.Build[last], words))
	}
	return &changed
}

// CheckLibrary says what to install, if this machine lacks a test framework or its language.
func (h *Host) CheckLibrary(ctx context.Context, library submission.Library) error {
	l := h.languages.byID(library.Language)
	if l == nil {
		return fmt.Errorf("the framework %s is for %s, which is not a language here", text.OneLine(library.Name),
			text.OneLine(library.Language))
	}
	tool, err := h.toolchain(ctx, l)
	if err != nil || len(library.Needs) == 0 || h.needsHoldClass(ctx, library.Class) {
		return err
	}
	met, err := h.Needs(ctx)
	if err != nil {
		return err
	}
	for _, pattern := range library.Needs {
		for _, home := range slices.Concat([]string{tool.Home, "/usr/local"}, tool.Read, met.Read) {
			if found, _ := filepath.Glob(strings.ReplaceAll(pattern, "{home}", home)); len(found) > 0 {
				return nil
			}
		}
	}
	return MissingFramework(library)
}

// MissingFramework is the error that says what to install.
func MissingFramework(library submission.Library) error {
	if library.Install != "" {
		return fmt.Errorf("the test framework %s is not installed; %s", text.OneLine(library.Name), library.Install)
	}
	if library.Package == "" {
		return fmt.Errorf("the test framework %s is not installed", text.OneLine(library.Name))
	}
	return fmt.Errorf("the test framework %s is not installed (Debian and Ubuntu: apt install %s)",
		text.OneLine(library.Name), text.OneLine(library.Package))
}

// WithoutQuotes keeps only what a compiler said about the student's own files, so that a log tells nothing of hidden tests.
func (p *Plan) WithoutQuotes(log string, secret []submission.File) string {
	names := strings.NewReplacer(p.Renames...)
	return diagnostic.Only(p.Spec.Syntax, log, func(file, line string) bool {
		file = path.Clean(file)
		return slices.ContainsFunc(p.Files, func(f submission.File) bool { return names.Replace(f.Path) == file }) &&
			!strings.Contains(strings.ToLower(file), "grader") &&
			!slices.ContainsFunc(secret, func(f submission.File) bool { return strings.Contains(line, path.Base(f.Path)) })
	})
}
