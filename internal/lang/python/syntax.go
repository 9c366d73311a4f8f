package python

import (
	"grader/internal/lang/syntax"
	"path"
	"strings"
)

var grammar = syntax.Language{
	Extensions: []string{".py", ".py3", ".pyw"},
	Reserved: "and as assert async await break class continue def del elif else except False finally for from global if import in is " +
		"lambda None nonlocal not or pass raise return True try while with yield",
	Lexical:    syntax.Lexical{LineComment: "#", TripleQuotes: true},
	Grammar:    syntax.Grammar{Indented: true, Script: true, TypesFollowNames: true, Function: functionAt, Class: classAt},
	Outliner:   outlineOf,
	Candidates: pythonCandidates,
}

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	if ts, i := tree.Tokens, f.At; ts.Are(i-1, "def") {
		f.Last = tree.At(i).End - 1
	} else if ts[i].First && ts.Are(i+1, "=", "lambda") {
		f.Params, f.Last = -1, ts.ExpressionEnd(i+2, ";")
	}
}

func classAt(tree *syntax.Tree, i int) (name string, last int) {
	if tree.Tokens[i].Text != "class" {
		return "", 0
	}
	return tree.Tokens.Get(i + 1).Text, tree.At(i).End - 1
}

func outlineOf(tree *syntax.Tree) (o syntax.Outline) {
	ts := tree.Tokens
	for _, s := range tree.Statements {
		isDefinition := ts[s.First].Is("def", "class", "async", "@") // whose body does not run by itself
		o.Solution = o.Solution || ts.Are(s.First, "solution", "=")
		for i := s.First; i < s.End; i++ {
			switch {
			case ts.Are(i, "def", "solution"):
				o.Solution = true
			case ts[i].Text == "import":
				for _, module := range pythonImports(ts, i) {
					o.AddImport(module)
				}
			case !isDefinition && (ts.Acts(i) || ts[i].Text == "print"):
				o.Entry = true
			}
		}
	}
	return o
}

// pythonImports returns the modules that the statement with the keyword at i may load.
// Those of a relative import keep their leading dots.
func pythonImports(ts syntax.Tokens, i int) []string {
	var modules []string
	from, start := "", i
	for start > max(0, i-50) && !ts[start].Is("from") && (ts[start-1].Kind == syntax.Word || ts[start-1].Is(".")) && !ts[start].First {
		start--
	}
	if ts[start].Is("from") {
		for _, t := range ts[start+1 : i] {
			from += t.Text
		}
		modules = append(modules, from)
		if !strings.HasSuffix(from, ".") {
			from += "."
		}
	}
	for j := i + 1; j < len(ts) && !ts[j].Is(";", "import") && (!ts[j].First || ts[j].Depth > 0); j++ {
		if ts[j].Kind == syntax.Word && ts[j-1].Is("import", ",", "(") {
			modules = append(modules, from+ts.Dotted(j))
		}
	}
	return modules
}

func pythonCandidates(o syntax.Outline, file, root string) []string {
	var names []string
	for _, module := range o.Imports {
		name, folder := strings.TrimLeft(module, "."), root
		if dots := len(module) - len(name); dots > 0 {
			folder = path.Join(path.Dir(file), strings.Repeat("../", dots-1))
		}
		for part := range strings.SplitSeq(name, ".") {
			folder = path.Join(folder, part)
			names = append(names, folder+".py", path.Join(folder, "__init__.py"))
		}
	}
	return names
}
