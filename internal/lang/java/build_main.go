package java

import (
	"slices"

	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
)

// javaType is the head of a top-level class or interface.
type javaType struct {
	unit     *program.Unit
	name     string
	abstract bool
	parents  []string // every name in its head, which includes those that it extends and implements
}

func javaTypes(w *program.Workspace) (types []javaType) {
	for _, u := range w.Units {
		code, abstract := w.Tokens(u), false
		for i, t := range code {
			abstract = abstract || t.Depth == 0 && t.Is("abstract", "interface")
			if t.Depth > 0 || !t.Is("class", "interface", "record") || !slices.Contains(u.Types, code.Get(i+1).Text) {
				continue
			}
			head := javaType{unit: u, name: code[i+1].Text, abstract: abstract}
			for j := i + 2; j < len(code) && !code[j].Is("{", "permits"); j++ {
				head.parents = append(head.parents, code[j].Text)
			}
			types, abstract = append(types, head), false
		}
	}
	return types
}

// inheritMains moves a main that needs an object to the classes that inherit it, as Java 25 starts those:
// to all of them if its own class is abstract, and otherwise to the one that its file is named for.
func inheritMains(w *program.Workspace) {
	if !slices.ContainsFunc(w.Units, func(u *program.Unit) bool { return hasInstanceMain(w, u) }) {
		return
	}
	types := javaTypes(w)
	classOf := func(t javaType) syntax.Class { return syntax.Class{Package: t.unit.Package, Nesting: []string{t.name}} }
	mainOf := func(t javaType) int {
		return slices.IndexFunc(t.unit.Mains, func(c syntax.Class) bool { return slices.Equal(c.Nesting, []string{t.name}) })
	}
	for _, owner := range lists.Filter(types, func(t javaType) bool { return mainOf(t) >= 0 && hasInstanceMain(w, t.unit) }) {
		family, moved := []string{owner.name}, false
		for i := 0; i < len(family); i++ {
			for _, heir := range types {
				if !slices.Contains(heir.parents, family[i]) || slices.Contains(family, heir.name) {
					continue
				}
				family = append(family, heir.name)
				starts := owner.abstract || heir.name == "Main" || heir.unit == owner.unit && heir.name == heir.unit.Public
				if starts && !heir.abstract && mainOf(heir) < 0 {
					heir.unit.Entry, heir.unit.Mains, moved = true, append(heir.unit.Mains, classOf(heir)), true
				}
			}
		}
		if u, at := owner.unit, mainOf(owner); moved && owner.abstract {
			u.Mains = slices.Delete(u.Mains, at, at+1)
			u.Entry = len(u.Mains) > 0
		}
	}
}

func hasInstanceMain(w *program.Workspace, u *program.Unit) bool {
	if !u.Entry {
		return false
	}
	code := w.Tokens(u)
	isStatic := func(t syntax.Token) bool { return t.Is("static") }
	for i := range code {
		if code.Are(i, "void", "main", "(") && !slices.ContainsFunc(code[max(0, i-3):i], isStatic) {
			return true
		}
	}
	return false
}
