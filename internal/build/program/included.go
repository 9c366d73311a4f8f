package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// fitToIncluded lets an entry point that the problem includes call the student's code, when that
// lies in a file with a main of its own, or in one of those that an included file displaced.
func (w *Workspace) fitToIncluded(displaced []submission.File, taken map[string]bool) {
	given := lists.Filter(w.Units, func(u *Unit) bool { return u.Given })
	i := slices.IndexFunc(given, func(u *Unit) bool { return u.Entry && !u.Header })
	if i < 0 || w.Syntax == "" {
		return
	}
	entry, kept := given[i], slices.Clone(w.Units)
	for _, f := range displaced {
		u := w.add(submission.File{Path: f.Path, Data: f.Data}, taken, false)
		for taken[u.Path] {
			u.Path = strings.TrimSuffix(u.Path, path.Ext(u.Path)) + "_" + path.Ext(u.Path)
		}
		taken[u.Path] = true
	}
	moved := lists.Filter(w.Units[len(kept):], func(u *Unit) bool {
		displaces := func(g *Unit) bool { return g.Original == u.Original && g.Entry && string(g.Data) != string(u.Data) }
		return !isBlank(u.Data) && slices.ContainsFunc(given, displaces)
	})
	w.Units = kept
	own := lists.Filter(kept, func(u *Unit) bool { return !u.Given && !u.Header })

	if name := w.missingImport(entry, moved); name != "" {
		u := moved[0]
		u.Notes = append(u.Notes,
			text.List([]string{u.Original})+" was copied as "+name+", which the problem's own "+entry.Original+" uses")
		if u.Path, u.Header = name, isHeader(name); w.traits.hasHeaders() {
			u.Original = name // an #include is found by it
			w.renameClashes(u, given)
		}
		w.Units = append(w.Units, u)
		return
	}
	if w.traits.Definitions == nil { // a module may have a main
		return
	}
	clashes := func(u *Unit) bool { return len(w.clashingNames(u, given)) > 0 && (u.Entry || w.traits.HelpersMayClash) }
	plain := lists.Filter(own, func(u *Unit) bool { return !clashes(u) })
	candidates := slices.Concat(lists.Filter(own, func(u *Unit) bool { return clashes(u) && !u.IsTestOrTool() }), moved)
	for _, u := range w.needed(candidates, given, plain) {
		if slices.Contains(moved, u) {
			w.Units = append(w.Units, u)
			u.Notes = append(u.Notes, text.List([]string{u.Original})+" was built beside the problem's own file of that name")
		}
		w.renameClashes(u, given)
	}
}

// needed returns the candidates that define something which the included files use and no other file defines.
func (w *Workspace) needed(candidates, given, plain []*Unit) (found []*Unit) {
	if len(candidates) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	for _, u := range slices.Concat(given, plain) {
		for _, t := range w.Tokens(u) {
			wanted[t.Text] = true
		}
	}
	supply := func(u *Unit) (useful bool) {
		for name := range w.definitions(u) {
			useful, wanted[name] = useful || wanted[name], false
		}
		return useful
	}
	for _, u := range slices.Concat(given, plain) {
		supply(u)
	}
	found = lists.Filter(candidates, supply)
	if len(found)+len(plain) == 0 { // the compiler will say what it lacks
		return candidates[:1]
	}
	return found
}

// Tokens returns a file's code.
func (w *Workspace) Tokens(u *Unit) syntax.Tokens {
	code, _ := w.grammar().Tokenize(string(u.Data))
	return code
}

func (w *Workspace) definitions(u *Unit) map[string]bool { return w.traits.Definitions(u, w.Tokens(u)) }

func (w *Workspace) clashingNames(u *Unit, given []*Unit) (names []string) {
	own := w.definitions(u)
	for _, g := range lists.Filter(given, func(g *Unit) bool { return !g.Header }) {
		for name, clashes := range w.definitions(g) {
			if clashes && own[name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// renameClashes renames, all through a student's file, what the included files define too.
func (w *Workspace) renameClashes(u *Unit, given []*Unit) {
	names := w.clashingNames(u, given)
	if len(names) == 0 {
		return
	}
	var renamed []byte
	done, code := 0, w.Tokens(u)
	for i, t := range code {
		if t.Kind == syntax.Word && t.Is(names...) && !code.Get(i-1).Is("package", ".", "->") {
			renamed, done = append(append(renamed, u.Data[done:t.Offset]...), "student_"...), t.Offset
		}
	}
	u.Data = append(renamed, u.Data[done:]...)
	u.Outline = w.grammar().Outline(string(u.Data))
	u.Notes = append(u.Notes, "the problem's own "+text.List(names)+" was used in place of that in "+text.List([]string{u.Original}))
}

// missingImport returns the file that the entry point asks for in vain, and that the first of moved must be meant as.
func (w *Workspace) missingImport(entry *Unit, moved []*Unit) string {
	if len(moved) == 0 || w.grammar().Candidates == nil {
		return ""
	}
	for _, module := range entry.Imports {
		names := w.grammar().Candidates(syntax.Outline{Imports: []string{module}}, entry.Path, path.Dir(entry.Path))
		if slices.ContainsFunc(w.Units, func(u *Unit) bool {
			return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(u.Path)) })
		}) || w.traits.TakesFrom != nil && !w.traits.TakesFrom(entry, module, moved[0]) {
			continue
		}
		for _, name := range names {
			if SafePath(name) == name && (slices.Contains(w.Extensions, path.Ext(name)) || isHeader(name)) {
				return name
			}
		}
	}
	return ""
}

func (w *Workspace) loadsByName(u *Unit) bool {
	return w.traits.LoadsByName != nil && w.traits.LoadsByName(w.Tokens(u))
}
