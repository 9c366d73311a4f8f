package c

import (
	"grader/internal/lang/syntax"
	"path"
	"slices"
	"strings"
)

const cKeywords = "auto bool break case char const continue default do double else enum extern false float for goto if inline " +
	"int long NULL register restrict return short signed sizeof static struct switch true typedef union unsigned void volatile while"

const cppKeywords = cKeywords + " and catch class constexpr decltype delete explicit friend mutable namespace new noexcept not nullptr " +
	"operator or override private protected public static_cast template this throw try typename using virtual"

var cLexical = syntax.Lexical{
	LineComment: "//", BlockComments: true, Preprocessor: true, QuotesInNumbers: true, RawString: rawStringOpening,
}

var cGrammar = syntax.Language{
	Extensions: []string{".c"},
	Reserved:   cKeywords,
	Lexical:    cLexical,
	Grammar:    syntax.Grammar{Function: functionAt, Class: syntax.BracedClass},
	Semantics:  syntax.Semantics{TypesFirst: true, Prototypes: true, Pointers: true},
	Outliner:   outlineOf,
	Candidates: includeCandidates,
}

var cppGrammar = syntax.Language{
	Extensions: []string{".cpp", ".cc", ".cxx", ".c++"},
	Headers:    []string{".h", ".hh", ".hpp", ".hxx"}, // the tokens of C++ include those of C
	Reserved:   cppKeywords,
	Lexical:    cLexical,
	Grammar:    syntax.Grammar{OpensValue: opensMemberValue, Function: functionAt, Class: syntax.BracedClass},
	Semantics: syntax.Semantics{
		TypesFirst: true, Prototypes: true, Pointers: true,
		Overloads: true, ImplicitThis: true, TypeArguments: true, LambdasTakeThemselves: true,
	},
	Outliner:   outlineOf,
	Candidates: includeCandidates,
}

// rawStringOpening recognises R"x(...)x".
func rawStringOpening(prefix, rest string) (length int, closer string) {
	if !(syntax.Token{Text: prefix}).Is("R", "LR", "uR", "UR", "u8R") || !strings.HasPrefix(rest, `"`) {
		return 0, ""
	}
	n := strings.IndexByte(rest[:min(len(rest), 18)], '(')
	if n < 0 {
		return 0, ""
	}
	return n + 1, ")" + rest[1:n] + `"`
}

// opensMemberValue also knows the member{1} before a constructor's body.
func opensMemberValue(ts syntax.Tokens, i int) bool {
	setsMember := ts.Get(i-2).Is(",", ":") && ts.Get(ts[i].Close+1).Is("{", ",")
	return setsMember || syntax.OpensValue(ts, i)
}

func functionAt(tree *syntax.Tree, f *syntax.Function, inFunction bool) {
	ts, i := tree.Tokens, f.At
	before := ts.Get(i - 1)
	typed := before.Is("*", "&", ">") || before.Kind == syntax.Word && !before.Is("else", "do", "return", "case")
	constructor := !inFunction && ts.Are(i+1, "(") && ts.Are(ts[i+1].Close+1, ":")
	hasBody := constructor || ts.DefinesFunction(i)
	if ts.Are(i+1, "=", "[") && ts.Are(ts[i+2].Close+1, "(") {
		f.Params, f.Last = ts[i+2].Close+1, ts.BlockAfter(i, ";")
	} else if hasBody && (typed || !inFunction) && f.Name != "__attribute__" {
		f.Last = ts.BlockAfter(i, ";")
	}
	if before.Text == "::" {
		f.Owner = ts.Get(i - 2).Text
	}
}

func outlineOf(tree *syntax.Tree) syntax.Outline {
	var o syntax.Outline
	ts := tree.Tokens
	for i, t := range ts {
		switch {
		case t.Kind == syntax.Directive:
			noteInclude(&o, strings.TrimSpace(t.Text[1:]), len(o.Leading) == i)
		case t.Is("main", "solution") && ts.DefinesFunction(i):
			o.Entry = o.Entry || t.Text == "main" && t.Depth == 0 && !ts.Get(i-1).Is("::")
			o.Solution = o.Solution || t.Text == "solution"
		case ts.Are(i, "using", "namespace"), ts.Are(i, "std", "::"), ts.Are(i, "template", "<") && t.Depth == 0:
			o.CPlusPlus = true
		}
	}
	return o
}

func noteInclude(o *syntax.Outline, directive string, leading bool) {
	rest, ok := strings.CutPrefix(directive, "include")
	rest = strings.TrimSpace(rest)
	if !ok || rest == "" {
		return
	}
	if name, _, closed := strings.Cut(rest[1:], `"`); rest[0] == '"' && closed {
		o.AddImport(name)
	} else if name, _, closed := strings.Cut(rest[1:], ">"); rest[0] == '<' && closed {
		o.AddHeader(name)
		o.CPlusPlus = o.CPlusPlus || !strings.Contains(name, ".") || strings.Contains(name, "++")
		if leading {
			o.Leading = append(o.Leading, name)
		}
	}
}

func includeCandidates(o syntax.Outline, file, root string) []string {
	var names []string
	for _, name := range slices.Concat(o.Imports, o.Headers) {
		names = append(names, path.Join(path.Dir(file), name), path.Join(root, name))
	}
	return names
}
