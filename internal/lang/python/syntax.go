package python

import (
	"grader/internal/lang/syntax"
	"path"
	"slices"
	"strings"
)

var grammar = syntax.Language{
	Extensions: []string{".py", ".py3", ".pyw"},
	Headers:    []string{".ipynb"}, // whoever reads one takes its code cells
	Reserved: "and as assert async await break class continue def del elif else except False finally for from global if import in is " +
		"lambda None nonlocal not or pass raise return True try while with yield",
	Lexical: syntax.Lexical{LineComment: "#", TripleQuotes: true},
	Grammar: syntax.Grammar{Indented: true, Script: true, TypesFollowNames: true, Function: functionAt, Class: classAt},
	Semantics: syntax.Semantics{
		MethodsAreValues: true, OperatorMethods: true, KeywordArguments: true, NamesModule: namesModule, Interpolation: interpolation,
	},
	Outliner:   outlineOf,
	Candidates: pythonCandidates,
}

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	if ts, i := tree.Tokens, f.At; ts.Are(i-1, "def") {
		s := tree.At(i)
		if f.Last = s.End - 1; mayRegister(ts, tree.At(s.First-1)) {
			f.Reach = syntax.WithOwner
		}
	} else if ts[i].First && ts.Are(i+1, "=", "lambda") {
		f.Params, f.Last = -1, ts.ExpressionEnd(i+2, ";")
	}
}

// mayRegister recognises a decorator such as @app.route. One with a plain name only wraps its function.
func mayRegister(ts syntax.Tokens, s *syntax.Statement) bool {
	return s != nil && ts.Are(s.First, "@") && ts.Are(s.First+2, ".") && !ts[s.First+1].Is("functools", "pytest")
}

func interpolation(before, literal syntax.Token) string {
	isPrefix := before.Offset+len(before.Text) == literal.Offset
	if !isPrefix || !slices.Contains([]string{"f", "fr", "rf"}, strings.ToLower(before.Text)) {
		return ""
	}
	return syntax.Interpolated(strings.ReplaceAll(literal.Text, "{{", "  "), "{")
}

// namesModule knows "from NAME import x" and "import x, NAME".
func namesModule(ts syntax.Tokens, i int) bool {
	if !ts.Are(i-1, ",") {
		return ts.Are(i-1, "from") && !ts.Are(i-2, "yield")
	}
	start := i - 1
	for start > max(0, i-syntax.LongestHeader) && !ts[start].First {
		start--
	}
	return ts.Are(start, "import")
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
				for _, module := range modulesOf(tree.Before(i), ts[i:max(i, tree.At(i).HeadEnd)]) {
					o.AddImport(module)
				}
			case !isDefinition && (ts.Acts(i) || ts[i].Text == "print"):
				o.Entry = true
			}
		}
	}
	return o
}

// modulesOf returns the modules that a statement may load, given its tokens before the keyword import and from there on.
// Those of a relative import keep their leading dots.
func modulesOf(before, rest syntax.Tokens) (modules []string) {
	from := ""
	if before.Are(0, "from") {
		for _, t := range before[1:] {
			from += t.Text
		}
		modules = append(modules, from)
		if !strings.HasSuffix(from, ".") {
			from += "."
		}
	}
	for i := 1; i < len(rest) && rest[i].Text != "import"; i++ {
		if rest[i].Kind == syntax.Word && rest[i-1].Is("import", ",", "(") {
			modules = append(modules, from+rest.Dotted(i))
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
