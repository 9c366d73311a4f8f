package rust

import (
	"grader/internal/lang/syntax"
	"path"
	"strings"
)

var grammar = syntax.Language{
	Extensions: []string{".rs"},
	Reserved: "as async await bool break char const continue crate dyn else enum extern f32 f64 false fn for i128 i16 i32 i64 i8 if " +
		"impl in isize let loop match mod move mut pub ref return self Self static str struct super trait true type u128 u16 u32 " +
		"u64 u8 unsafe use usize where while",
	Lexical: syntax.Lexical{
		LineComment: "//", BlockComments: true, NestedComments: true, StringsSpanLines: true, Lifetimes: true, RawString: rawStringOpening,
	},
	Grammar: syntax.Grammar{
		BareConditions: true, TypesFollowNames: true, SemicolonsInBrackets: true,
		OpensValue: opensValue, Function: functionAt, Class: classAt,
	},
	Semantics:  syntax.Semantics{BlocksAreValues: true, ForInTypes: true},
	Outliner:   outlineOf,
	Candidates: rustCandidates,
}

// rawStringOpening recognises r#"..."#.
func rawStringOpening(prefix, rest string) (length int, closer string) {
	if prefix != "r" && prefix != "br" && prefix != "cr" {
		return 0, ""
	}
	n := len(rest) - len(strings.TrimLeft(rest, "#"))
	if !strings.HasPrefix(rest[n:], `"`) {
		return 0, ""
	}
	return n + 1, `"` + rest[:n]
}

// opensValue takes the brace after match s[i] for a block's.
func opensValue(ts syntax.Tokens, i int) bool { return !ts.Are(i-1, "]") && syntax.OpensValue(ts, i) }

func functionAt(tree *syntax.Tree, f *syntax.Function, _ bool) {
	if ts := tree.Tokens; ts.Are(f.At-1, "fn") {
		f.Params, f.Last = ts.Next(f.At, "("), ts.BlockAfter(f.At, ";")
	}
}

// classAt takes an impl or a trait for a class. The name is the type's, where a trait is implemented for one.
func classAt(tree *syntax.Tree, i int) (name string, last int) {
	ts := tree.Tokens
	if !ts[i].Is("impl", "trait") {
		return syntax.BracedClass(tree, i)
	}
	for j, angles := i+1, 0; j < min(len(ts), i+syntax.LongestHeader) && !ts[j].Is("{", "where"); j++ {
		angles += strings.Count(ts[j].Text, "<") - strings.Count(ts[j].Text, ">")
		if angles == 0 && ts[j].Kind == syntax.Word && (name == "" || ts.Are(j-1, "for")) {
			name = ts[j].Text
		}
	}
	return name, ts.BlockAfter(i, ";")
}

func outlineOf(tree *syntax.Tree) syntax.Outline {
	var o syntax.Outline
	ts := tree.Tokens
	for i, t := range ts {
		switch {
		case ts.Are(i, "fn", "main", "(") && t.Depth == 0:
			o.Entry = true
		case ts.Are(i, "fn", "solution"):
			o.Solution = true
		case t.Text == "mod" && ts.Are(i+2, ";"):
			o.AddImport(ts[i+1].Text)
		}
	}
	return o
}

func rustCandidates(o syntax.Outline, file, _ string) []string {
	var names []string
	for _, module := range o.Imports {
		for _, folder := range []string{path.Dir(file), strings.TrimSuffix(file, ".rs")} {
			names = append(names, path.Join(folder, module+".rs"), path.Join(folder, module, "mod.rs"))
		}
	}
	return names
}
