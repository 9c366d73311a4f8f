package javascript

import (
	"grader/internal/lang/syntax"
	"path"
	"strings"
)

var grammar = syntax.Language{
	Extensions: []string{".js", ".mjs", ".cjs"},
	Reserved: "async await break case catch class const continue default delete do else export extends false finally for function " +
		"if import in instanceof let new null of return static super switch this throw true try typeof undefined var void while yield",
	Lexical:    syntax.Lexical{LineComment: "//", BlockComments: true, Templates: true, Patterns: true},
	Grammar:    syntax.Grammar{Script: true, EndsLine: endsLine, OpensValue: opensValue, Function: functionAt, Class: syntax.BracedClass},
	Semantics:  syntax.Semantics{MethodsAreValues: true, ImportsByCall: true, NamesModule: namesModule, Interpolation: interpolation},
	Outliner:   outlineOf,
	Candidates: nodeCandidates,
}

// endsLine reports whether JavaScript supplies a semicolon after the token at i.
func endsLine(ts syntax.Tokens, i int) bool {
	isFrom := func(i int) bool { return ts.Are(i, "from") && ts.Get(i+1).Kind == syntax.Literal }
	needsMore := isFrom(i) || ts[i].Is("new", "typeof", "void", "delete", "in", "instanceof", "await", "const", "let", "var",
		"function", "class", "extends", "import", "export", "default", "try", "catch", "finally")
	if !ts.EndsValue(i) || needsMore && !ts.Are(i-1, ".") {
		return false
	}
	switch next := ts[i+1]; {
	case next.Text == "{":
		return !ts.Are(i, ")") && !ts.Get(i-1).Is("class", "extends")
	case next.Is("!", "~"):
		return !ts.Get(i+2).Is("=", "==")
	case next.Kind == syntax.Mark:
		return ts.Are(i+1, "+", "+") || ts.Are(i+1, "-", "-")
	default:
		return next.Text[0] != '`' && !next.Is("in", "instanceof", "extends") && !isFrom(i+1)
	}
}

// opensValue takes an object for a block when a function's body is among its first members.
func opensValue(ts syntax.Tokens, i int) bool {
	const reach = 64 // tokens; it keeps the cost of nested objects linear
	for j := i + 1; j < min(ts[i].Close, i+reach); j++ {
		if ts[j].Text == "{" && ts[j-1].Is(")", "=>") {
			return false
		}
	}
	return syntax.OpensValue(ts, i) || ts[i-1].Is("const", "let", "var", "import", "export")
}

func namesModule(ts syntax.Tokens, i int) bool {
	isArgument := ts.Are(i-1, "(") && ts.Get(i-2).Is("require", "import")
	return ts[i].Kind == syntax.Literal && (isArgument || ts.Get(i-1).Is("from", "import"))
}

func interpolation(_, literal syntax.Token) string {
	if literal.Text[0] != '`' {
		return ""
	}
	return syntax.Interpolated(literal.Text, "${")
}

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	ts := tree.Tokens
	readFunction(ts, f)
	isExpression := ts.Are(f.At-1, "function") && ts.Get(f.At-2).Is("(", ",", "=", "return", "default")
	if f.Owner == "this" || isExpression {
		f.Reach = syntax.InPlace
	}
}

// readFunction gives the owner "this" to a function that is a member of an object, and not of a class.
func readFunction(ts syntax.Tokens, f *syntax.Function) {
	i := f.At
	if ts.Are(i+1, "(") && ts.Are(ts[i+1].Close+1, "{") {
		f.Last = ts[ts[i+1].Close+1].Close
		if f.Owner == "" && !ts.Are(i-1, "function") && !ts.Are(i-2, "function", "*") {
			f.Owner = "this"
		}
		return
	}
	if isProperty := ts.Are(i+1, ":") && ts.Get(i-1).Is("{", ","); !isProperty && !ts.Are(i+1, "=") {
		return
	}
	value := i + 2
	if ts.Are(value, "async") {
		value++
	}
	arrow := max(value, ts.Get(value).Close) + 1
	switch {
	case ts.Are(value, "function"):
		f.Params, f.Last = ts.Next(value, "("), ts.BlockAfter(value, ";")
	case ts.Are(arrow, "=>"):
		f.Params, f.Last = value, ts.ExpressionEnd(arrow, ";", ",")
	}
	if ts.Are(i+1, ":") || ts.Are(i-1, ".") {
		f.Owner = "this"
	}
}

func outlineOf(tree *syntax.Tree) syntax.Outline {
	var o syntax.Outline
	ts := tree.Tokens
	resume := 0 // the end of the function or class being skipped: its body does not run by itself
	for i, t := range ts {
		if namesModule(ts, i) {
			o.AddImport(t.Unquoted())
		}
		if t.Text == "solution" && (ts.Are(i-1, "function") || ts.Are(i+1, "=") && t.Depth == 0) {
			o.Solution = true
		}
		switch {
		case i < resume || ts.Are(i-1, "."):
		case t.Is("import", "export") && t.Depth == 0 && !ts.Get(i+1).Is("(", "="):
			o.Module = true
		case t.Is("function", "class"), ts.Are(i, "=>", "{"):
			resume = ts.BlockAfter(i) + 1
		case t.Text == "=>":
			resume = ts.ExpressionEnd(i, ";", ",") + 1
		case ts.Acts(i):
			o.Entry = true
		}
	}
	return o
}

func nodeCandidates(o syntax.Outline, file, _ string) []string {
	var names []string
	for _, module := range o.Imports {
		if strings.HasPrefix(module, ".") {
			name := path.Join(path.Dir(file), module)
			names = append(names, name, name+".js", name+"/index.js")
		}
	}
	return names
}
