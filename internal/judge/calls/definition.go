package calls

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// File is a source file of the student's.
type File struct {
	submission.File
	Tokens      syntax.Tokens
	Definitions []Definition

	language *Language
	grammar  *syntax.Language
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

// Start finds the first token of the declaration that a name is in.
func (d Definition) Start() int {
	ts, i := d.File.Tokens, d.At
	for i > 0 && (ts[i-1].Depth > ts[d.At].Depth || !ts[i-1].Is(";", "{", "}", ":") && ts[i-1].Kind != syntax.Directive) {
		i--
	}
	return i
}

// Body returns the index of the brace that opens a definition's body, or -1.
func (d Definition) Body() int {
	ts := d.File.Tokens
	if d.Brace > 0 {
		return d.Brace
	}
	for i := d.At; i < len(ts) && ts[i].Depth >= ts[d.At].Depth; i++ {
		if ts[i].Depth == ts[d.At].Depth && ts[i].Text == ";" {
			break
		} else if ts[i].Depth == ts[d.At].Depth && ts[i].Text == "{" {
			return i
		}
	}
	return -1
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
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = t.Text
	}
	return strings.Join(words, " ")
}

// Has reports whether any token has one of the texts.
func Has(ts syntax.Tokens, texts ...string) bool {
	return slices.ContainsFunc(ts, func(t syntax.Token) bool { return t.Is(texts...) })
}

// Scopes follows the named blocks that a walk over tokens is in. A block without a name hides what is inside it.
type Scopes struct {
	names   []string // of the open blocks
	pending string   // the name of the block that is about to open
	named   bool     // whether one is
}

// Step takes the next token, and reports whether only named blocks are around it.
func (s *Scopes) Step(t syntax.Token) bool {
	s.names = s.names[:min(len(s.names), t.Depth)]
	open := len(s.names) == t.Depth
	if open && t.Is("{", ";", "(", "=") {
		if t.Text == "{" && s.named {
			s.names = append(s.names, s.pending)
		}
		s.named = false
	}
	return open
}

// Expect names the next block.
func (s *Scopes) Expect(name string) { s.pending, s.named = name, true }

func (s *Scopes) List() []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return name == "" })
}

// NextGroup returns the index that closes the next bracket of a sort, and passes over other sorts.
func NextGroup(ts syntax.Tokens, i int, open string) int {
	for i < len(ts) && ts[i].Text != open {
		i = max(i, ts[i].Close) + 1
	}
	return max(i, ts.Get(i).Close)
}

// mayDefine reports whether a name stands outside every known function, as it would in a definition of a form that is not known.
func (f *File) mayDefine(name string) bool {
	bodyEnd := map[int]int{}
	for _, d := range f.Definitions {
		if body := d.Body(); body >= 0 {
			bodyEnd[d.At] = f.Tokens[body].Close
		}
	}
	for i := 0; i < len(f.Tokens); i = max(i, bodyEnd[i]) + 1 {
		if f.language.MayDefine(f, i, name) {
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
	return t.Kind == syntax.Word && !f.grammar.Keywords()[t.Text]
}
