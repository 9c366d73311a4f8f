package calls

import (
	"iter"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// File is a source file of the student's.
type File struct {
	submission.File
	*syntax.Tree
	Outline     syntax.Outline
	Definitions []Definition

	calling *Language
}

func readFile(syntaxID string, source submission.File) *File {
	tree := syntax.ByID(syntaxID).Parse(string(source.Data))
	f := &File{File: source, Tree: tree, Outline: tree.Language.Outliner(tree), calling: languages[syntaxID]}
	f.Definitions = f.calling.Define(f)
	return f
}

// Definition is a function that a file defines.
type Definition struct {
	File  *File
	At    int      // the index of its name
	Scope []string // the classes, namespaces or modules around it

	Brace       int  // that opens its body, where that is not the first after its name
	Overridable bool // another class may have the version that is meant
}

// Name is as the student spelled it.
func (d Definition) Name() string { return d.File.Tokens[d.At].Text }

// Members gives each token that only classes, namespaces and the like are around, with their names.
// opens tells such a block from any other, whose inside is passed over. Its name may be empty.
func (f *File) Members(opens func(f *File, s *syntax.Statement) (name string, ok bool)) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		var walk func(list []*syntax.Statement, depth int, scope []string) bool
		walk = func(list []*syntax.Statement, depth int, scope []string) bool {
			for _, s := range list {
				for i := s.First; i < s.HeadEnd; i++ {
					if f.Tokens[i].Depth == depth && !yield(i, slices.Clip(scope)) {
						return false
					}
				}
				name, ok := opens(f, s)
				if ok && !walk(s.Body, depth+1, slices.Concat(scope, strings.Fields(name))) {
					return false
				}
			}
			return true
		}
		walk(f.Statements, 0, nil)
	}
}

// Find lists the definitions of a name: those outside classes and modules first, and then those spelled exactly so.
func (f *File) Find(name string) (found []Definition) {
	for _, d := range f.Definitions {
		if Plain(d.Name()) == Plain(name) {
			found = append(found, d)
		}
	}
	rank := func(d Definition) int {
		rank := 3 * len(d.Scope)
		if d.Name() != name {
			rank++
		}
		if d.Overridable {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(found, func(a, b Definition) int { return rank(a) - rank(b) })
	return found
}

// Start is the first token of the declaration that a name is in.
func (d Definition) Start() int { return d.File.At(d.At).First }

// BodyEnd is the index of the brace that closes a definition's body, or 0.
func (d Definition) BodyEnd() int {
	if d.Brace > 0 {
		return d.File.Tokens[d.Brace].Close
	}
	return d.File.Tokens.BlockAfter(d.At, ";")
}

// Parameters returns the tokens of each parameter. A comma inside <> parts none.
func (d Definition) Parameters() (parts []syntax.Tokens) {
	ts, open := d.File.Tokens, d.At+1
	for open < len(ts) && (ts[open].Text != "(" || ts[open].Depth > ts[d.At].Depth) {
		open++
	}
	if open >= len(ts) {
		return nil
	}
	from, angles := open+1, 0
	for i := from; i <= ts[open].Close && i < len(ts); i++ {
		switch ts[i].Text {
		case "<":
			angles++
		case ">":
			angles--
		}
		if i == ts[open].Close || ts[i].Text == "," && ts[i].Depth == ts[open].Depth+1 && angles <= 0 {
			if i > from {
				parts = append(parts, ts[from:i])
			}
			from = i + 1
		}
	}
	return parts
}

// Join writes tokens with spaces between.
func Join(ts syntax.Tokens) string {
	return strings.Join(lists.Map(ts, func(t syntax.Token) string { return t.Text }), " ")
}

// Has reports whether any token has one of the texts.
func Has(ts syntax.Tokens, texts ...string) bool {
	return slices.ContainsFunc(ts, func(t syntax.Token) bool { return t.Is(texts...) })
}

// mayDefine reports whether a name stands outside every known function, as it would in a definition of a form that is not known.
func (f *File) mayDefine(name string) bool {
	bodyEnd := map[int]int{}
	for _, d := range f.Definitions {
		bodyEnd[d.At] = d.BodyEnd()
	}
	for i := 0; i < len(f.Tokens); i = max(i, bodyEnd[i]) + 1 {
		if f.calling.MayDefine(f, i, name) {
			return true
		}
	}
	return false
}

// MayDefine is the Language.MayDefine that the languages with braces have in common.
func MayDefine(f *File, i int, name string) bool {
	ts := f.Tokens
	if !f.Names(i, name) {
		return false
	}
	hasBody := ts.Are(i+1, "(") && ts.Get(ts[i+1].Close+1).Is("{", "->")
	isMacrosArgument := ts.Are(i-1, "(") && ts.Get(i+1).Is(",", ")")
	isPointer := ts.Are(i-1, "*") && ts.Are(i+1, ")", "(")
	isVariable := ts.Are(i+1, "=") && (ts.Get(i+2).Kind == syntax.Word || ts.Get(i+2).Is("|", "[", "(", "&"))
	isObject := ts.Get(i+1).Is(";", "{") && (f.IsName(ts.Get(i-1)) || ts.Are(i-1, "}"))
	return hasBody || isMacrosArgument || isPointer || isVariable || isObject
}

// Names reports whether token i is the name, in any spelling.
func (f *File) Names(i int, name string) bool {
	t := f.Tokens.Get(i)
	return t.Kind == syntax.Word && Plain(t.Text) == Plain(name)
}

// IsName reports whether a token is a word that the language does not reserve.
func (f *File) IsName(t syntax.Token) bool {
	return t.Kind == syntax.Word && !f.Language.Keywords()[t.Text]
}
