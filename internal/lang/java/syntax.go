package java

import (
	"grader/internal/lang/syntax"
	"slices"
)

var grammar = syntax.Language{
	Extensions: []string{".java"},
	Reserved: "abstract assert boolean break byte case catch char class continue default do double else enum extends false final " +
		"finally float for if implements import instanceof int interface long native new null package private protected public " +
		"return short static super switch synchronized this throw throws transient true try var void volatile while",
	Lexical:   syntax.Lexical{LineComment: "//", BlockComments: true, TripleQuotes: true},
	Grammar:   syntax.Grammar{Function: functionAt, Class: classAt},
	Semantics: syntax.Semantics{TypesFirst: true, Overloads: true, ImplicitThis: true, OnlyMethods: true, NamesModule: namesModule},
	Outliner:  outlineOf,
}

func namesModule(ts syntax.Tokens, i int) bool { return ts.Are(i-2, "import", "static") }

func functionAt(tree *syntax.Tree, f *syntax.Function, inFunction bool) {
	ts, i := tree.Tokens, f.At
	if ts.DefinesFunction(i) && ts.Get(ts[i+1].Close+1).Is("{", "throws") && !ts.Are(i-1, "record") {
		f.Last = ts.BlockAfter(i, ";")
	}
	if inFunction { // it is a method of an anonymous class
		f.Reach = syntax.WithOwner
	}
}

func classAt(tree *syntax.Tree, i int) (name string, last int) {
	if ts := tree.Tokens; ts[i].Text == "record" && declaresType(ts, i) {
		return ts[i+1].Text, ts.BlockAfter(i, ";")
	}
	return syntax.BracedClass(tree, i)
}

func outlineOf(tree *syntax.Tree) syntax.Outline {
	o, ts := syntax.Outline{Mentions: map[string]bool{}}, tree.Tokens
	var declared []string
	for i, t := range ts {
		if t.Kind == syntax.Word {
			o.Mentions[t.Text] = true
		}
		isType := declaresType(ts, i)
		if isType {
			declared = append(declared, ts[i+1].Text)
		}
		switch {
		case t.Depth > 0:
		case t.Text == "package":
			o.Package = ts.Dotted(i + 1)
		case t.Text == "import":
			o.AddImport(ts.Dotted(i + 1))
		case isType:
			o.Types = append(o.Types, ts[i+1].Text)
			if o.Public == "" && tree.Before(i).Has("public") {
				o.Public = ts[i+1].Text
			}
		}
	}
	for _, name := range declared {
		delete(o.Mentions, name)
	}
	for _, f := range tree.Functions {
		if f.Name != "main" && f.Name != "solution" {
			continue
		}
		switch nesting, isMember := tree.At(f.At).Classes(); {
		case isMember && f.Name == "main" && isJavaMain(ts, f.At):
			o.Entry, o.Mains = true, addClass(o.Mains, syntax.Class{Package: o.Package, Nesting: nesting})
		case f.Name == "solution" && len(nesting) > 0:
			o.Solution, o.Solutions = true, addClass(o.Solutions, syntax.Class{Package: o.Package, Nesting: nesting})
		}
	}
	return o
}

func addClass(classes []syntax.Class, c syntax.Class) []syntax.Class {
	if n := len(classes); n > 0 && slices.Equal(classes[n-1].Nesting, c.Nesting) {
		return classes
	}
	return append(classes, c)
}

func declaresType(ts syntax.Tokens, i int) bool {
	if ts.Get(i+1).Kind != syntax.Word || ts.Are(i-1, ".") {
		return false
	}
	return ts[i].Is("class", "interface", "enum") || ts[i].Text == "record" && ts.Get(i+2).Is("(", "<")
}

// isJavaMain accepts void main(String[]) in any spelling, and the void main() of Java 25.
func isJavaMain(ts syntax.Tokens, i int) bool {
	parameters := ts[i+2 : ts[i+1].Close]
	takesStrings := parameters.Has("String") && parameters.Has("[", ".") && !parameters.Has(",")
	return ts.Are(i-1, "void") && (len(parameters) == 0 || takesStrings)
}
