package golang

import (
	"grader/internal/lang/syntax"
	"unicode"
)

var grammar = syntax.Language{
	Extensions: []string{".go"},
	Reserved: "bool break byte case chan const continue default defer else error fallthrough false float32 float64 for func go goto " +
		"if import int int16 int32 int64 int8 interface map nil package range return rune select string struct switch true type " +
		"uint uint16 uint32 uint64 uint8 var",
	Lexical: syntax.Lexical{LineComment: "//", BlockComments: true, RawBackquotes: true},
	Grammar: syntax.Grammar{
		BareConditions: true, TypesFollowNames: true, EndsLine: endsLine, OpensValue: opensValue, Function: functionAt,
	},
	Semantics: syntax.Semantics{NamesModule: namesModule},
	Outliner:  outlineOf,
}

func endsLine(ts syntax.Tokens, i int) bool { return ts.EndsValue(i) && !ts.Are(i+1, "{") }

// opensValue takes interface{} for a part of its statement, and the brace after switch s[i] for a block's.
func opensValue(ts syntax.Tokens, i int) bool {
	isEmptyType := ts[i-1].Is("interface", "struct") && ts.Are(i+1, "}")
	return isEmptyType || !ts.Are(i-1, "]") && syntax.OpensValue(ts, i)
}

func namesModule(ts syntax.Tokens, i int) bool {
	if ts[i].Kind != syntax.Literal {
		return false
	}
	for i > 0 && !ts[i].Is("import", "func", "var", "const") && (ts[i].Kind != syntax.Mark || ts[i].Is("(", ".", ";")) {
		i--
	}
	return ts[i].Text == "import"
}

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	ts, i := tree.Tokens, f.At
	switch {
	case ts.Are(i-1, "func"), ts.Are(i+1, "=", "func"), ts.Are(i+1, ":", "=", "func"):
	case ts.Are(i-1, ")") && ts[i].Depth == 0 && ts.Are(i+1, "(") && f.Name != "func":
		open := i - 2
		for open > max(0, i-syntax.LongestHeader) && ts[open].Depth > 0 {
			open--
		}
		if !ts.Are(open-1, "func") || !ts[open-1].First {
			return
		}
		for _, t := range ts[open+1 : i-1] {
			if t.Kind == syntax.Word && t.Depth == 1 {
				f.Receiver, f.Owner = f.Owner, t.Text
			}
		}
	default:
		return
	}
	f.Params, f.Last = ts.Next(i, "("), ts.BlockAfter(i, ";")
	f.Reach = syntax.OnlyByName
	if f.Name == "init" || f.Owner != "" && unicode.IsUpper([]rune(f.Name)[0]) { // an exported method may serve an interface
		f.Reach = syntax.WithOwner
	}
}

func outlineOf(tree *syntax.Tree) syntax.Outline {
	var o syntax.Outline
	ts := tree.Tokens
	for i, t := range ts {
		switch {
		case t.Depth > 0:
		case t.Text == "package" && ts.Get(i+1).Kind == syntax.Word:
			o.Package, o.PackageAt = ts[i+1].Text, ts[i+1].Offset
		case ts.Are(i, "func", "main", "("):
			o.Entry, o.MainAt = true, ts[i+1].Offset
		case ts.Are(i, "func", "solution"):
			o.Solution = true
		case t.Text == "import":
			last := i + 2
			if ts.Are(i+1, "(") {
				last = ts[i+1].Close
			}
			for j := i + 1; j <= last; j++ {
				if ts.Get(j).Kind == syntax.Literal {
					o.AddImport(ts[j].Unquoted())
				}
			}
		}
	}
	return o
}
