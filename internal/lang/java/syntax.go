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
	Lexical:  syntax.Lexical{LineComment: "//", BlockComments: true, TripleQuotes: true},
	Grammar:  syntax.Grammar{Function: functionAt, Class: classAt},
	Outliner: outlineOf,
}

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	ts, i := tree.Tokens, f.At
	if ts.DefinesFunction(i) && ts.Get(ts[i+1].Close+1).Is("{", "throws") && !ts.Are(i-1, "record") {
		f.Last = ts.BlockAfter(i, ";")
	}
}

func classAt(tree *syntax.Tree, i int) (name string, last int) {
	if ts := tree.Tokens; ts[i].Text == "record" && ts.Are(i+2, "(") {
		return ts[i+1].Text, ts.BlockAfter(i, ";")
	}
	return syntax.BracedClass(tree, i)
}

const maxNesting = 32

func outlineOf(tree *syntax.Tree) syntax.Outline {
	o := syntax.Outline{Mentions: map[string]bool{}}
	ts := tree.Tokens
	var around []string // the class whose body is open at each depth; it stops short inside any other bracket
	var declared []string
	pending, pendingDepth := "", 0
	for i, t := range ts {
		around = around[:min(len(around), t.Depth)]
		member := len(around) == t.Depth && t.Depth < maxNesting
		if t.Kind == syntax.Word {
			o.Mentions[t.Text] = true
		}
		switch {
		case t.Text == "package" && t.Depth == 0:
			o.Package = ts.Dotted(i + 1)
		case t.Text == "import" && t.Depth == 0:
			o.AddImport(ts.Dotted(i + 1))
		case declaresType(ts, i):
			name := ts[i+1].Text
			declared = append(declared, name)
			if member {
				pending, pendingDepth = name, t.Depth
			}
			if t.Depth == 0 {
				o.Types = append(o.Types, name)
				if o.Public == "" && hasModifier(ts, i, "public") {
					o.Public = name
				}
			}
		case t.Text == "{" && pending != "" && t.Depth == pendingDepth:
			around, pending = append(around, pending), ""
		case member && t.Text == "main" && ts.DefinesFunction(i) && isJavaMain(ts, i):
			o.Entry, o.Mains = true, addClass(o.Mains, syntax.Class{Package: o.Package, Nesting: around})
		case member && t.Text == "solution" && ts.DefinesFunction(i) && len(around) > 0:
			o.Solution, o.Solutions = true, addClass(o.Solutions, syntax.Class{Package: o.Package, Nesting: around})
		}
	}
	for _, name := range declared {
		delete(o.Mentions, name)
	}
	return o
}

func addClass(classes []syntax.Class, c syntax.Class) []syntax.Class {
	if n := len(classes); n > 0 && slices.Equal(classes[n-1].Nesting, c.Nesting) {
		return classes
	}
	c.Nesting = slices.Clone(c.Nesting)
	return append(classes, c)
}

func declaresType(ts syntax.Tokens, i int) bool {
	if ts.Get(i+1).Kind != syntax.Word || ts.Are(i-1, ".") {
		return false
	}
	return ts[i].Is("class", "interface", "enum") || ts[i].Text == "record" && ts.Get(i+2).Is("(", "<")
}

func hasModifier(ts syntax.Tokens, i int, modifier string) bool {
	for j := i - 1; j >= max(0, i-100); j-- {
		switch t := ts[j]; {
		case t.Depth > ts[i].Depth:
		case t.Is(";", "{", "}"):
			return false
		case t.Text == modifier:
			return true
		}
	}
	return false
}

// isJavaMain accepts void main(String[]) in any spelling, and the void main() of Java 25.
func isJavaMain(ts syntax.Tokens, i int) bool {
	parameters := ts[i+2 : ts[i+1].Close]
	has := func(texts ...string) bool {
		return slices.ContainsFunc(parameters, func(t syntax.Token) bool { return t.Is(texts...) })
	}
	return ts.Are(i-1, "void") && (len(parameters) == 0 || has("String") && has("[", ".") && !has(","))
}
