package program

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/build/needs"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// OutFolder holds what a build makes. No submitted path starts with a dot, so none can collide.
const OutFolder = ".grader"

// recipeVersion changes whenever the same recipe would be built differently.
const recipeVersion = 4

// Settings are what a problem and the command line say about languages.
type Settings struct {
	Language string                       // overrides detection
	Allow    []string                     // empty allows all
	Drivers  map[string]submission.File   // by language
	Includes map[string][]submission.File // by language; laid over the submission
	Jars     map[string][]submission.File // by language; on the class path

	Functions map[string]string // by language: what its driver calls, when that is not solution
	Harness   Harness           // in place of the submission's own entry point
	Whole     Whole

	OwnCommands bool     // the problem says how to build or run, so a file's name may matter
	Commands    []string // of the cases
}

// Allows reports whether submissions may be in a language.
func (s Settings) Allows(id string) bool { return len(s.Allow) == 0 || slices.Contains(s.Allow, id) }

// Plan is one way to build and run a Source.
type Plan struct {
	Key      string // covers sources, driver, flags, the toolchain's version and a quick look at its libraries
	Language string
	Driver   bool
	Notes    []string // repairs and choices, beyond the submission.Source's own notes

	Spec  *Spec
	Tool  *Toolchain // empty for an Executable
	Needs needs.Met  // the problem's packages
	recipe
	fallback  *Plan             // built when this one does not compile
	instead   map[string]string // a harness's lines that may not compile, each with its stand-in
	unedited  map[string]string // lines that a harness changed, each as the student wrote it
	Undecided string            // why one file has no single entry point
	data      dataFiles
	leftOut   []string // the student's data files that are over the bounds
	Resources bool     // Java: it looks for files on its class path
	suite     Suite
	written   []submission.File // see Written
	writtenIn string            // their syntax, where Spec has none
	handedIn  []submission.File // see HandedIn
	folder    string            // see HandedInFolder
	made      *makefile         // nil unless make builds it
	Sanitized bool              // it is built with the sanitizers
	builtAs   string            // the key of the build, when Key covers data files too
	unwatched *Plan             // what it was made from, if a tool watches it

	// Complete changes a copy of the plan to make up for what a failed build's log says is lacking, if it can.
	Complete func(p *Plan, log string) (changed bool)
}

// recipe is all that a build depends on besides its language and toolchain. Paths are those of the working copy.
type recipe struct {
	Files []submission.File `json:"-"`

	Main     string    // the file to start from
	Class    string    // Java: the class to start
	Packages []Package // in the order of compiling; more than one only in Go
	Include  []string  // C and C++: flags that find the submission's headers
	Header   string    // C++: standard headers that every source file starts with, with spaces between
	Imports  []string  // Go: standard packages
	Renames  []string  // pairs: a name in the working copy, and the student's name for it
	BaseOnly bool      // Java: nothing outside the module java.base is used
	Missing  string    // the compile error to give when the compiler gives none

	Jars  []string `json:",omitzero"` // on the class path
	Parts []Part   `json:",omitzero"` // compiled before Packages

	Env       []string   // Rust: the variables that Cargo gives the compiler
	Obstacles []obstacle // what would explain a compile error, and is not the student's fault
}

// Package is the files that one run of the compiler takes.
type Package struct {
	Package string
	Files   []string
	Flags   []string // what its go.mod or Cargo.toml asks of the compiler
}

// Plan returns the ways to run a Source, own entry point first. It builds nothing.
func (h *Host) Plan(ctx context.Context, s *submission.Source, settings Settings) ([]*Plan, error) {
	choice, err := h.ways(ctx, s, settings, false)
	if err != nil {
		return nil, err
	}
	return lists.Map(choice.Ways, func(way Way) *Plan { return way.Plan }), nil
}

// ways plans the favoured candidates, and the others too if they will be tried.
func (h *Host) ways(ctx context.Context, s *submission.Source, settings Settings, willTry bool) (*Choice, error) {
	t := h.languages
	if id := settings.Language; id != "" && id != Executable && t.byID(id) == nil {
		e := submission.Unusable("there is no language %q (only %s)%s", id, strings.Join(t.ids(), ", "), suggest.Suffix(id, t.ids()))
		e.UnknownLanguage = true
		return nil, e
	}
	if _, err := h.Needs(ctx); err != nil {
		return nil, err
	}
	if l := t.lastResort(s, settings); l != nil && settings.Harness == nil {
		if _, err := h.toolchain(ctx, l); err != nil && ctx.Err() == nil { // nobody asked for it, so the machine need not have it
			return nil, &submission.UnusableError{Reason: err.Error(), UnknownLanguage: true, OfMachine: true}
		}
		settings.Language = l.ID
	}
	h = h.within(settings)
	t = h.languages
	s, ignored, err := s.InCourse(t.courseExtensions())
	if err != nil {
		return nil, err
	}
	if settings.Whole != "" {
		return h.wholeWays(ctx, s, settings, willTry)
	}
	if suite, ok := settings.Harness.(Suite); ok {
		return h.tested(ctx, s, settings, suite)
	}
	var spaces []*Workspace
	if settings.Language != Executable && (!s.Own || !hasScripts(s)) {
		if spaces, err = t.workspaces(s, settings); err != nil {
			return nil, err
		}
	}
	choice := &Choice{source: s, spaces: spaces, settings: settings, languages: t}
	if settings.Harness != nil {
		return h.harnessed(ctx, choice)
	}
	if w, m := makefileFor(s, spaces, settings); m != nil {
		p, err := h.makePlan(ctx, w, m, s, settings)
		if err != nil {
			return nil, err
		}
		if len(ignored) > 0 {
			p.Notes = append(p.Notes, "ignored "+text.List(ignored))
		}
		return &Choice{Ways: []Way{{Plan: p, File: s.Name, Favoured: true}}}, nil
	}
	if len(spaces) == 0 {
		p, err := h.executablePlan(s, settings)
		choice.Ways = []Way{{Plan: p, File: s.Name, Favoured: true}}
		return choice, err
	}
	favoured, rest, err := starts(s, spaces, settings)
	if err != nil {
		return nil, err
	}
	refusal := ambiguity(s, favoured)
	choice.Ambiguous = refusal != nil
	if choice.Ambiguous && (!willTry || len(favoured) > maxCandidates) {
		return nil, refusal
	}
	ways := []Way{}
	if willTry {
		ways = rank(favoured, rest)
	} else {
		for _, st := range favoured {
			ways = append(ways, Way{Favoured: true, start: st})
		}
	}
	for i, way := range ways {
		if i < maxCandidates {
			way.Plan, err = h.planOf(ctx, way.start, s, settings)
		}
		_, undecided := errors.AsType[*submission.UnusableError](err)
		switch {
		case way.Plan != nil:
			if len(ignored) > 0 {
				way.Notes = append(way.Notes, "ignored "+text.List(ignored))
			}
			choice.Ways = append(choice.Ways, way)
		case i == 0:
			return nil, err
		case undecided && way.start.Driver != nil: // the program has its own main, so it needs no driver
		case !way.Unlikely:
			choice.untried = append(choice.untried, way.File)
		}
	}
	return choice, ctx.Err()
}

func (h *Host) planOf(ctx context.Context, st Start, s *submission.Source, settings Settings) (*Plan, error) {
	tool, err := h.toolchain(ctx, st.Spec)
	if err != nil {
		return nil, err
	}
	p := st.plan(tool)
	_, hasDriver := settings.Drivers[st.ID]
	nothingStarts := settings.Harness == nil && st.Driver == nil && !st.Entry
	if hasDriver && nothingStarts && st.Syntax != "" {
		p.Notes = append(p.Notes,
			"the problem's driver was not used, as no function is named "+cmp.Or(settings.Functions[st.ID], "solution"))
	}
	if p.Undecided != "" {
		return nil, submission.Unusable("%s has more than one possible entry point: %s; keep one of them", s.Name, p.Undecided)
	}
	if s.Own {
		p.Obstacles = nil // staff read the compiler's own words
	}
	own, tooMany := h.languages.ownData(s, st.Units, syntax.ByID(st.Syntax))
	if p.leftOut = tooMany; len(tooMany) > 0 {
		p.Notes = append(p.Notes, "too large or too many for the working folder, and not named in the code: "+text.List(tooMany))
	}
	for _, f := range own { // a script may also look beside itself
		if st.traits.Script && !p.Clashes(f.Path) {
			p.Put(f.Path, f.Data)
		}
	}
	own = append(own, st.openedScripts()...)
	p.addJars(settings)
	h.addOtherLanguage(ctx, p, st, s, settings)
	h.languages.addData(h.keyedByHost(p.withKey()), st.Original, own, settings)
	return p, nil
}

// addOtherLanguage lets a program that does not compile be built in the other language that it may be in.
func (h *Host) addOtherLanguage(ctx context.Context, p *Plan, st Start, s *submission.Source, settings Settings) {
	if st.traits.OrElse == nil || settings.Language != "" {
		return
	}
	if settings.Language = st.traits.OrElse(st); settings.Language == "" || !settings.Allows(settings.Language) {
		return
	}
	if others, err := h.Plan(ctx, s, settings); err == nil && others[0].Driver == p.Driver {
		p.fallback = others[0]
	}
}

func (h *Host) executablePlan(s *submission.Source, settings Settings) (*Plan, error) {
	p, err := planExecutable(s, settings, h.languages)
	if err != nil {
		for _, f := range s.Files {
			if submission.IsNotebook(f.Path) {
				_, unreadable := h.languages.notebookLanguage(f)
				return nil, cmp.Or(unreadable, err)
			}
		}
		return nil, err
	}
	var programs []*Unit
	for _, f := range lists.Filter(s.Files, func(f submission.File) bool { return isScript(f) || binaryKind(f.Data) != "" }) {
		programs = append(programs, &Unit{File: f, Original: f.Path})
	}
	own, _ := h.languages.ownData(s, programs, nil)
	h.languages.addData(h.keyedByHost(p.withKey()), p.Main, own, settings)
	return p, nil
}

// keyedByHost adds to a plan's keys the libraries that are installed, and a lack of isolation. Without
// isolation its compiler and its runs could read the answers, so their results must not be reused under it.
func (h *Host) keyedByHost(p *Plan) *Plan {
	for each := p; each != nil; each = each.fallback {
		h.addNeeds(each)
		jars := lists.Map(lists.Filter(each.Jars, path.IsAbs), StampOf)
		each.Key = digest.Of(each.Key, h.libraries(each, quickLook), jars, h.Pool.Level() == sandbox.None)
	}
	return p
}

// withKey sets the key of a finished plan.
func (p *Plan) withKey() *Plan {
	var fallback string
	if p.fallback != nil {
		fallback = p.fallback.Key
	}
	p.Key = digest.Of(recipeVersion, p.Spec, p.Tool.Stamp+p.Tool.Banner, p.recipe, submission.Digest(p.Files), fallback)
	return p
}

func (st Start) plan(tool *Toolchain) *Plan {
	p := &Plan{Language: st.ID, Driver: st.Driver != nil, Spec: st.Spec, Tool: tool}
	p.Main = st.Path
	arrange := st.traits.Arrange
	if arrange == nil {
		arrange = arrangeAll
	}
	used := arrange(st, p)
	p.Record(used)
	if p.fallback != nil && p.fallback.written == nil {
		p.fallback.written = writtenOf(Closure(st.Unit))
	}
	if st.Solution && !st.Entry && st.Driver == nil {
		p.Notes = append(p.Notes, "nothing calls solution, and this problem has no driver for "+st.Name+": a whole program is needed")
	}
	unused := lists.Filter(st.Units, func(u *Unit) bool { return !u.Header && !u.Given && !isBlank(u.Data) && !slices.Contains(used, u) })
	if len(unused) > 0 && !slices.ContainsFunc(used, st.loadsByName) {
		names := lists.Map(unused, func(u *Unit) string { return u.Original })
		p.Notes = append(p.Notes, "started from "+text.List([]string{st.Original})+", which does not use "+text.List(names))
	}
	return p
}
