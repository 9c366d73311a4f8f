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

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	ts, i := tree.Tokens, f.At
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
		if t.Kind == syntax.Literal && (ts.Are(i-2, "require", "(") || ts.Are(i-2, "import", "(") || ts.Get(i-1).Is("from", "import")) {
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
			resume = afterBody(ts, i)
		case t.Text == "=>":
			resume = i + 2
			for resume < len(ts) && (ts[resume].Depth > t.Depth ||
				ts[resume].Depth == t.Depth && !ts[resume].Is(";", ",") && (!ts[resume].First || ts[resume].Kind != syntax.Word)) {
				resume++
			}
		case ts.Acts(i):
			o.Entry = true
		}
	}
	return o
}

// afterBody returns the index that follows the next {...} beside the token at i.
func afterBody(ts syntax.Tokens, i int) int {
	for j := i; j < len(ts); j++ {
		if ts[j].Depth < ts[i].Depth {
			return j
		}
		if ts[j].Text == "{" && ts[j].Depth == ts[i].Depth {
			return ts[j].Close + 1
		}
	}
	return len(ts)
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
