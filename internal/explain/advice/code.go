package advice

import (
	"iter"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Bounds on the source that is read, and on the tokens that one search returns.
const (
	mostCode  = 256 << 10
	mostFound = 500
)

// code is the student's source in one language.
type code struct {
	language string
	sources  []*source
}

type source struct {
	path, text       string
	tokens, comments syntax.Tokens
}

func readCode(id string, files []submission.File) code {
	c, language, room := code{language: id}, syntax.ByID(id), mostCode
	for _, f := range files {
		own := syntax.ByExtension(strings.TrimSuffix(f.Path, ".txt"))
		inC := c.isC() && (own != nil && code{language: own.ID}.isC() || slices.Contains([]string{".h", ".hpp"}, path.Ext(f.Path)))
		if language == nil || len(f.Data) > room || own != language && !inC && len(files) > 1 || submission.IsNotebook(f.Path) {
			continue
		}
		room -= len(f.Data)
		data, _ := submission.RepairText(f.Data)
		s := &source{path: f.Path, text: string(data)}
		s.tokens, s.comments = language.Tokenize(s.text)
		c.sources = append(c.sources, s)
	}
	return c
}

func (c code) isC() bool { return c.language == "c" || c.language == "cpp" }

// line returns the tokens that start on a line.
func (s *source) line(n int) syntax.Tokens {
	from := sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].Line >= n })
	return s.tokens[from:sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].Line > n })]
}

func holds(ts syntax.Tokens, texts ...string) bool {
	return slices.ContainsFunc(ts, func(t syntax.Token) bool { return t.Is(texts...) })
}

// assigns reports whether the tokens may change a variable. In doubt it says that they may.
func assigns(ts syntax.Tokens, name string) bool {
	for i, t := range ts {
		before, after := ts.Get(i-1), ts.Get(i+1)
		steps := after.Is("+", "-", "*", "/", "%", "<", ">", "&", "|", "^", ":") && ts.Get(i+2).Is(after.Text, "=") && (!after.Is("<", ">") || ts.Are(i+2, after.Text, "="))
		if t.Text == name && (after.Is("=", ".", "->") || steps || after.Is(",") && t.Depth == 0 || before.Is("&", "for", "as", "del", "mut") ||
			before.Is("+", "-", ">") && ts.Are(i-2, before.Text)) {
			return true
		}
	}
	return false
}

// spot is one token of a source.
type spot struct {
	*source
	i int
}

func (s spot) token() syntax.Token      { return s.tokens[s.i] }
func (s spot) near(by int) syntax.Token { return s.tokens.Get(s.i + by) }
func (s spot) place() place             { return place{s.path, s.token().Line} }
func (s spot) calls(names ...string) bool {
	return s.token().Is(names...) && s.near(1).Is("(")
}

// arguments are the tokens between the brackets that follow.
func (s spot) arguments() syntax.Tokens { return s.tokens[s.i+2 : max(s.i+2, s.near(1).Close)] }

func (c code) spots() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for _, s := range c.sources {
			for i := range s.tokens {
				if !yield(spot{s, i}) {
					return
				}
			}
		}
	}
}

// find stops at mostFound, which bounds the work of every rule.
func (c code) find(matches func(spot) bool) (found []spot) {
	for s := range c.spots() {
		if len(found) == mostFound {
			break
		}
		if matches(s) {
			found = append(found, s)
		}
	}
	return found
}

// only is the place of a token if no other line has one, since a guess among several may be wrong.
func only(spots []spot) place {
	if len(spots) == 0 || slices.ContainsFunc(spots, func(s spot) bool { return s.place() != spots[0].place() }) {
		return nowhere
	}
	return spots[0].place()
}

// literals finds the strings whose text matches.
func (c code) literals(matches func(string) bool) []spot {
	return c.find(func(s spot) bool { return s.token().Kind == syntax.Literal && matches(s.token().Text) })
}

// locate returns the student's line that a tool names, or nowhere. Java leaves out the folders.
func (c code) locate(file, line string) place {
	file = path.Clean(file)
	named := slices.DeleteFunc(slices.Clone(c.sources), func(s *source) bool {
		return s.path != file && (c.language != "java" || path.Base(s.path) != file)
	})
	n, _ := strconv.Atoi(line)
	if len(named) != 1 || n < 1 || n > strings.Count(named[0].text, "\n")+1 {
		return nowhere
	}
	return place{named[0].path, n}
}

func (c code) source(file string) *source {
	return c.sources[slices.IndexFunc(c.sources, func(s *source) bool { return s.path == file })]
}

// statement quotes a line.
func (c code) statement(at place) string {
	return "`" + clip(strings.TrimSpace(strings.Split(c.source(at.file).text, "\n")[at.line-1]), 70) + "`"
}

// block is a loop or a function: tokens from its keyword or name, up to end.
type block struct {
	spot
	end int
}

func (b block) all() syntax.Tokens { return b.tokens[b.i:b.end] }

// indented is the Python statement that starts at a token, with all that is indented under it.
func (s spot) indented() block {
	indent := func(t syntax.Token) int { return t.Offset - strings.LastIndexByte(s.text[:t.Offset], '\n') }
	end, own := s.i+1, indent(s.token())
	for end < len(s.tokens) && (!s.tokens[end].First || s.tokens[end].Depth > 0 || s.tokens[end].Is(")", "]", "}") || indent(s.tokens[end]) > own) {
		end++
	}
	return block{s, end}
}

// loop is the loop that starts at a token, if one does.
func (c code) loop(s spot) (block, bool) {
	t, ts := s.token(), s.tokens
	if !t.Is("for", "while", "do") {
		return block{}, false
	}
	if c.language == "python" {
		if !t.First || t.Depth > 0 || t.Is("do") {
			return block{}, false
		}
		return s.indented(), true
	}
	if t.Is("while") && s.near(-1).Is("}") && ts.Get(s.near(1).Close+1).Is(";") { // the end of a do
		return block{}, false
	}
	end := s.i + 1
	for end < len(ts) && (ts[end].Depth > t.Depth || !ts[end].Is("}", ";") || c.language == "go" && ts[end].Is(";")) {
		end++
	}
	if t.Is("do") && ts.Are(end+1, "while", "(") {
		end = ts[end+2].Close
	}
	return block{s, min(end+1, len(ts))}, true
}

// loopAround is the innermost loop that holds a line.
func (c code) loopAround(at place) (block, bool) {
	s := c.source(at.file)
	for i, t := range slices.Backward(s.tokens) {
		if t.Line > at.line {
			continue
		}
		if b, ok := c.loop(spot{s, i}); ok && s.tokens[b.end-1].Line >= at.line {
			return b, true
		}
	}
	return block{}, false
}
