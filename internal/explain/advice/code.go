package advice

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"sort"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Bounds on the source that is read, and on the tokens that one search returns.
const (
	mostCode  = 256 << 10
	mostFound = 500
)

// Code is the student's source in one language.
type Code struct {
	Syntax   *syntax.Language // neither is nil
	Language *Language
	Files    []*File
}

// File is one of the student's.
type File struct {
	Path string
	*syntax.Tree
}

// ReadCode parses the files that are in a language.
func ReadCode(id string, files []submission.File) Code {
	grammar, room := syntax.ByID(id), mostCode
	c := Code{Syntax: cmp.Or(grammar, &syntax.Language{}), Language: cmp.Or(languages[id], &Language{})}
	for _, f := range files {
		belongs := len(files) == 1 || syntax.ByExtension(strings.TrimSuffix(f.Path, ".txt")) == grammar ||
			c.Language.AlsoReads != nil && c.Language.AlsoReads(f.Path)
		if grammar != nil && belongs && len(f.Data) <= room && !submission.IsNotebook(f.Path) {
			room -= len(f.Data)
			data, _ := submission.RepairText(f.Data)
			c.Files = append(c.Files, &File{f.Path, grammar.Parse(string(data))})
		}
	}
	return c
}

// Line returns the tokens that start on a line.
func (f *File) Line(n int) syntax.Tokens {
	from := sort.Search(len(f.Tokens), func(i int) bool { return f.Tokens[i].Line >= n })
	return f.Tokens[from:sort.Search(len(f.Tokens), func(i int) bool { return f.Tokens[i].Line > n })]
}

// OnLine is the place of one of the file's lines.
func (f *File) OnLine(n int) Place { return Place{f.Path, n} }

// Assigns reports whether the tokens may change a variable. It errs towards true.
func Assigns(ts syntax.Tokens, name string) bool {
	for i, t := range ts {
		before, after := ts.Get(i-1), ts.Get(i+1)
		isShift := ts.Are(i+1, "<", "<", "=") || ts.Are(i+1, ">", ">", "=")
		updates := after.Is("+", "-", "*", "/", "%", "&", "|", "^", ":") && ts.Get(i+2).Is(after.Text, "=") || isShift
		setBySuffix := updates || after.Is("=", ".", "->") || after.Is(",") && t.Depth == 0
		setByPrefix := before.Is("&", "for", "as", "del", "mut") || before.Is("+", "-", ">") && ts.Are(i-2, before.Text)
		if t.Text == name && (setBySuffix || setByPrefix) {
			return true
		}
	}
	return false
}

// Cursor points at one token of a file.
type Cursor struct {
	*File
	Index int
}

// Token is the one pointed at.
func (s Cursor) Token() syntax.Token { return s.Tokens[s.Index] }

// Near is the token so many places further on.
func (s Cursor) Near(by int) syntax.Token { return s.Tokens.Get(s.Index + by) }

// Place is the token's line.
func (s Cursor) Place() Place { return s.OnLine(s.Token().Line) }

// Calls reports whether the token is one of the names, with a bracket after it.
func (s Cursor) Calls(names ...string) bool { return s.Token().Is(names...) && s.Near(1).Is("(") }

// Statement is the innermost that holds the token.
func (s Cursor) Statement() *syntax.Statement { return s.At(s.Index) }

// Arguments are the tokens between the brackets that follow.
func (s Cursor) Arguments() syntax.Tokens {
	return s.Tokens[s.Index+2 : max(s.Index+2, s.Near(1).Close)]
}

// Cursors gives every token of every file.
func (c Code) Cursors() iter.Seq[Cursor] {
	return func(yield func(Cursor) bool) {
		for _, s := range c.Files {
			for i := range s.Tokens {
				if !yield(Cursor{s, i}) {
					return
				}
			}
		}
	}
}

// Find returns the tokens that match. It stops at mostFound, which bounds the work of every rule.
func (c Code) Find(matches func(Cursor) bool) (found []Cursor) {
	for s := range c.Cursors() {
		if len(found) == mostFound {
			break
		}
		if matches(s) {
			found = append(found, s)
		}
	}
	return found
}

// OnlyPlace is the place of a token if no other line has one, since a guess among several may be wrong.
func OnlyPlace(found []Cursor) Place {
	if len(found) == 0 || slices.ContainsFunc(found, func(s Cursor) bool { return s.Place() != found[0].Place() }) {
		return Nowhere
	}
	return found[0].Place()
}

// literals finds the strings whose text matches.
func (c Code) literals(matches func(string) bool) []Cursor {
	return c.Find(func(s Cursor) bool { return s.Token().Kind == syntax.Literal && matches(s.Token().Text) })
}

// Locate returns the student's line that a tool names, or Nowhere.
func (c Code) Locate(file string, line int) Place {
	file = path.Clean(file)
	named := slices.DeleteFunc(slices.Clone(c.Files), func(f *File) bool {
		return f.Path != file && (!c.Language.BareFileNames || path.Base(f.Path) != file)
	})
	if len(named) != 1 || line < 1 || line > strings.Count(named[0].Source, "\n")+1 {
		return Nowhere
	}
	return Place{named[0].Path, line}
}

// File returns the file of a Place.
func (c Code) File(path string) *File {
	return c.Files[slices.IndexFunc(c.Files, func(f *File) bool { return f.Path == path })]
}

// QuoteLine gives the text of a line, in backticks.
func (c Code) QuoteLine(at Place) string {
	return "`" + text.Clip(strings.TrimSpace(strings.Split(c.File(at.File).Source, "\n")[at.Line-1]), 70) + "`"
}

// Block is a loop from its keyword, or a function from its name.
type Block struct {
	Cursor
	End int // one past its last token
}

// Contents are all its tokens.
func (b Block) Contents() syntax.Tokens { return b.Tokens[b.Index:b.End] }
