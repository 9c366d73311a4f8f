package program

import (
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// fitToIncluded lets an entry point that the problem includes call the student's code, when that
// lies in a file with a main of its own, or in one of those that an included file displaced.
func (w *workspace) fitToIncluded(displaced []submission.File, taken map[string]bool) {
	given := filter(w.units, func(u *unit) bool { return u.given })
	i := slices.IndexFunc(given, func(u *unit) bool { return u.Entry && !u.header })
	if i < 0 || w.Syntax == "" {
		return
	}
	entry, kept := given[i], slices.Clone(w.units)
	for _, f := range displaced {
		u := w.add(submission.File{Path: f.Path, Data: f.Data}, taken, false)
		for taken[u.Path] {
			u.Path = strings.TrimSuffix(u.Path, path.Ext(u.Path)) + "_" + path.Ext(u.Path)
		}
		taken[u.Path] = true
	}
	moved := filter(w.units[len(kept):], func(u *unit) bool {
		return !isBlank(u.Data) && slices.ContainsFunc(given, func(g *unit) bool { return g.original == u.original && g.Entry && string(g.Data) != string(u.Data) })
	})
	w.units = kept
	own := filter(kept, func(u *unit) bool { return !u.given && !u.header })

	if name := w.missingImport(entry, moved); name != "" {
		u := moved[0]
		u.notes = append(u.notes, text.List([]string{u.original})+" was copied as "+name+", which the problem's own "+entry.original+" uses")
		if u.Path, u.header = name, isHeader(name); w.traits.headers {
			u.original = name // an #include is found by it
			w.renameClashes(u, given)
		}
		w.units = append(w.units, u)
		return
	}
	if w.traits.script || w.Syntax == "rust" { // a module may have a main
		return
	}
	clashes := func(u *unit) bool { return len(w.clashingNames(u, given)) > 0 && (u.Entry || w.Syntax == "java") }
	plain := filter(own, func(u *unit) bool { return !clashes(u) })
	candidates := slices.Concat(filter(own, func(u *unit) bool { return clashes(u) && !u.isTestOrTool() }), moved)
	for _, u := range w.needed(candidates, given, plain) {
		if slices.Contains(moved, u) {
			w.units = append(w.units, u)
			u.notes = append(u.notes, text.List([]string{u.original})+" was built beside the problem's own file of that name")
		}
		w.renameClashes(u, given)
	}
}

// needed returns the candidates that define something which the included files use and no other file defines.
func (w *workspace) needed(candidates, given, plain []*unit) (found []*unit) {
	if len(candidates) == 0 {
		return nil
	}
	wanted := map[string]bool{}
	for _, u := range slices.Concat(given, plain) {
		for _, t := range w.tokens(u) {
			wanted[t.Text] = true
		}
	}
	supply := func(u *unit) (useful bool) {
		for name := range w.definitions(u) {
			useful, wanted[name] = useful || wanted[name], false
		}
		return useful
	}
	for _, u := range slices.Concat(given, plain) {
		supply(u)
	}
	found = filter(candidates, supply)
	if len(found)+len(plain) == 0 { // the compiler will say what it lacks
		return candidates[:1]
	}
	return found
}

func (w *workspace) tokens(u *unit) syntax.Tokens {
	code, _ := w.traits.Tokenize(string(u.Data))
	return code
}

// definitions maps the functions and types that a file defines to whether a second definition would clash.
func (w *workspace) definitions(u *unit) map[string]bool {
	names := map[string]bool{}
	if w.Syntax == "java" {
		for _, name := range u.Types {
			names[name] = true
		}
		return names
	}
	code := w.tokens(u)
	for i, t := range code {
		before := code.Get(i - 1)
		switch {
		case t.Kind != syntax.Word || t.Is("if", "for", "while", "switch", "catch", "init"):
		case w.traits.headers:
			if code.Are(i+1, "(") && code.Get(code[i+1].Close+1).Is("{", "const", "noexcept", "->") && !before.Is(".", "->") {
				names[t.Text] = names[t.Text] || t.Depth == 0 && !before.Is("::")
			}
		case t.Depth == 0 && before.Is("def", "class", "func", "type", "var", "const"):
			names[t.Text] = true
		case t.Depth == 0 && before.Is(")") && !t.First && code.Are(i+1, "(") && !names[t.Text]: // a method in Go
			names[t.Text] = false
		}
	}
	return names
}

func (w *workspace) clashingNames(u *unit, given []*unit) (names []string) {
	own := w.definitions(u)
	for _, g := range filter(given, func(g *unit) bool { return !g.header }) {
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
func (w *workspace) renameClashes(u *unit, given []*unit) {
	names := w.clashingNames(u, given)
	if len(names) == 0 {
		return
	}
	var renamed []byte
	done, code := 0, w.tokens(u)
	for i, t := range code {
		if t.Kind == syntax.Word && t.Is(names...) && !code.Get(i-1).Is("package", ".", "->") {
			renamed, done = append(append(renamed, u.Data[done:t.Offset]...), "student_"...), t.Offset
		}
	}
	u.Data = append(renamed, u.Data[done:]...)
	u.Outline = w.traits.Outline(string(u.Data))
	u.notes = append(u.notes, "the problem's own "+text.List(names)+" was used in place of that in "+text.List([]string{u.original}))
}

// missingImport returns the file that the entry point asks for in vain, and that the first of moved must be meant as.
func (w *workspace) missingImport(entry *unit, moved []*unit) string {
	if len(moved) == 0 || w.traits.Candidates == nil {
		return ""
	}
	for _, module := range entry.Imports {
		names := w.traits.Candidates(syntax.Outline{Imports: []string{module}}, entry.Path, path.Dir(entry.Path))
		if slices.ContainsFunc(w.units, func(u *unit) bool {
			return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(path.Base(name), path.Base(u.Path)) })
		}) || w.traits.python3 && !w.takesFrom(entry, module, moved[0]) {
			continue
		}
		for _, name := range names {
			if safePath(name) == name && (slices.Contains(w.Extensions, path.Ext(name)) || isHeader(name)) {
				return name
			}
		}
	}
	return ""
}

// takesFrom reports whether Python code expects of a module something that u defines. Otherwise the module may be a standard one.
func (w *workspace) takesFrom(entry *unit, module string, u *unit) bool {
	code, defined := w.tokens(entry), w.definitions(u)
	for i := range code {
		alias := module
		if code.Are(i, "import", module, "as") {
			alias = code.Get(i + 3).Text
		} else if !code.Are(i, "import", module) && !code.Are(i, ",", module) && !code.Are(i, "from", module) {
			continue
		}
		for j, t := range code {
			if defined[t.Text] && (code.Are(j-2, alias, ".") || code.Are(i+2, "import", "*") || slices.Contains(entry.Imports, module+"."+t.Text)) {
				return true
			}
		}
	}
	return false
}

// loadsByName reports whether a file may load code by a name that it computes, which no outline shows.
func (w *workspace) loadsByName(u *unit) bool {
	if !w.traits.script && w.Syntax != "java" || w.Syntax == "" {
		return false
	}
	code := w.tokens(u)
	for i, t := range code {
		computed := t.Is("require", "import") && w.Syntax == "javascript" && code.Are(i+1, "(") && (code.Get(i+2).Kind != syntax.Literal ||
			!code.Are(i+3, ")") || strings.Contains(code.Get(i+2).Text, "${"))
		if computed || code.Are(i, "sys", ".", "path") || t.Is("importlib", "__import__", "runpy", "exec", "subprocess", "runInThisContext", "runInNewContext", "forName", "loadClass") {
			return true
		}
	}
	return false
}

// linkByName has Java compile the classes that an included file loads by name: those that it spells out, or else all.
func (w *workspace) linkByName() {
	for _, u := range filter(w.units, func(u *unit) bool { return w.Syntax == "java" && u.given && w.loadsByName(u) }) {
		byType := map[string]*unit{}
		for _, other := range w.units {
			if !other.given && !other.isTestOrTool() && len(other.Types) > 0 && (byType[other.Types[0]] == nil || fspath.Stem(other.Path) == other.Types[0]) {
				byType[other.Types[0]] = other
			}
		}
		names := slices.Sorted(maps.Keys(byType))
		if spelled := filter(names, func(name string) bool { return strings.Contains(string(u.Data), name+`"`) }); len(spelled) > 0 {
			names = spelled
		}
		for _, name := range names {
			u.needs = append(u.needs, byType[name])
		}
	}
}
