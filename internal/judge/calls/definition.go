package calls

import (
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// file is a source file of the student's.
type file struct {
	submission.File
	tokens      syntax.Tokens
	definitions []definition
}

// definition is a function that a file defines.
type definition struct {
	file  *file
	at    int      // the index of its name
	scope []string // the classes, namespaces or modules around it
}

func (d definition) name() string { return d.file.tokens[d.at].Text }

// find lists the definitions of a name: those outside classes and modules first, and then those spelled exactly so.
func (f *file) find(name string) (found []definition) {
	for _, d := range f.definitions {
		if Plain(d.name()) == Plain(name) {
			found = append(found, d)
		}
	}
	rank := func(d definition) int {
		rank := 3 * len(d.scope)
		if d.name() != name {
			rank++
		}
		if f.tokens.Are(d.start(), "virtual") { // another class may override it
			rank++
		}
		return rank
	}
	slices.SortStableFunc(found, func(a, b definition) int { return rank(a) - rank(b) })
	return found
}

// mayDefine reports whether a name stands outside every known function, as it would in a definition of a form that is not known.
func (f *file) mayDefine(name string) bool {
	ts, bodyEnd := f.tokens, map[int]int{}
	for _, d := range f.definitions {
		if body := d.body(); body >= 0 {
			bodyEnd[d.at] = ts[body].Close
		}
	}
	for i := 0; i < len(ts); i = max(i, bodyEnd[i]) + 1 {
		t := ts[i]
		if t.Kind == syntax.Directive {
			if _, macro, _ := strings.Cut(t.Text, "define "); strings.HasPrefix(Plain(macro), Plain(name)+"(") ||
				strings.HasPrefix(macro, name+" ") {
				return true
			}
		} else if t.Is("test", "tests") && ts.Are(i-1, "mod") && ts.Are(i+1, "{") {
			i = ts[i+1].Close
		}
		if t.Kind != syntax.Word || Plain(t.Text) != Plain(name) {
			continue
		}
		hasBody := ts.Are(i+1, "(") && ts.Get(ts[i+1].Close+1).Is("{", "->")
		isMacrosArgument := ts.Are(i-1, "(") && ts.Get(i+1).Is(",", ")")
		isPointer := ts.Are(i-1, "*") && ts.Are(i+1, ")", "(")
		isVariable := ts.Are(i+1, "=") && (ts.Get(i+2).Kind == syntax.Word || ts.Get(i+2).Is("|", "[", "(", "&"))
		isObject := ts.Get(i+1).Is(";", "{") && isUsersWord(ts.Get(i-1))
		if hasBody || isMacrosArgument || isPointer || isVariable || isObject {
			return true
		}
	}
	return false
}

// isUsersWord is true of a class's name, and of the "as" that renames in Rust.
func isUsersWord(t syntax.Token) bool {
	return t.Kind == syntax.Word && !syntax.ByID("cpp").Keywords()[t.Text] || t.Text == "}"
}

// blank overwrites the tokens from first to last with spaces, so that every line keeps its number.
func (f *file) blank(code []byte, first, last int) {
	end := f.tokens[min(last, len(f.tokens)-1)]
	for i := f.tokens[first].Offset; i < end.Offset+len(end.Text); i++ {
		if code[i] != '\n' {
			code[i] = ' '
		}
	}
}

// insertions are texts to add to a file. Those at one offset keep their order.
type insertions []insertion

type insertion struct {
	offset int
	text   string
}

func (edits *insertions) before(t syntax.Token, text string) {
	*edits = append(*edits, insertion{t.Offset, text})
}

func (edits *insertions) after(t syntax.Token, text string) {
	*edits = append(*edits, insertion{t.Offset + len(t.Text), text})
}

func (edits insertions) applied(code []byte) (out []byte) {
	slices.SortStableFunc(edits, func(a, b insertion) int { return a.offset - b.offset })
	done := 0
	for _, edit := range edits {
		out, done = append(append(out, code[done:edit.offset]...), edit.text...), edit.offset
	}
	return append(out, code[done:]...)
}

// start finds the first token of the declaration that a name is in.
func (d definition) start() int {
	ts, i := d.file.tokens, d.at
	for i > 0 && (ts[i-1].Depth > ts[d.at].Depth || !ts[i-1].Is(";", "{", "}", ":") && ts[i-1].Kind != syntax.Directive) {
		i--
	}
	return i
}

// body returns the index of the brace that opens a definition's body, or -1.
func (d definition) body() int {
	ts := d.file.tokens
	if at := oldStyleBody(ts, d.at); at >= 0 {
		return at
	}
	for i := d.at; i < len(ts) && ts[i].Depth >= ts[d.at].Depth; i++ {
		if ts[i].Depth == ts[d.at].Depth && ts[i].Text == ";" {
			break
		} else if ts[i].Depth == ts[d.at].Depth && ts[i].Text == "{" {
			return i
		}
	}
	return -1
}

// withoutMain returns a file's code with its scratch main taken out.
func (f *file) withoutMain() []byte {
	code := slices.Clone(f.Data)
	for _, d := range f.definitions {
		if d.name() == "main" && len(d.scope) == 0 && d.body() >= 0 && f.tokens[d.body()].Close < len(f.tokens) {
			end := f.tokens[d.body()].Close
			for f.tokens.Are(end+1, "catch") {
				end = nextGroup(f.tokens, end+1, "{")
			}
			f.blank(code, d.start(), end)
		}
	}
	return code
}

// parameters returns the tokens of each parameter. A comma inside <> parts none.
func (d definition) parameters() (parts []syntax.Tokens) {
	ts, open := d.file.tokens, d.at+1
	for open < len(ts) && (ts[open].Text != "(" || ts[open].Depth > ts[d.at].Depth) {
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

// arguments are the parameters without Rust's self.
func (d definition) arguments() []syntax.Tokens {
	return slices.DeleteFunc(d.parameters(), func(p syntax.Tokens) bool { return p[len(p)-1].Text == "self" })
}

func join(ts syntax.Tokens) string {
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = t.Text
	}
	return strings.Join(words, " ")
}

func has(ts syntax.Tokens, texts ...string) bool {
	return slices.ContainsFunc(ts, func(t syntax.Token) bool { return t.Is(texts...) })
}

// scopes follows the named blocks that a walk over tokens is in. A block without a name hides what is inside it.
type scopes struct {
	names   []string // of the open blocks
	pending string   // the name of the block that is about to open
	named   bool     // whether one is
}

// step takes the next token, and reports whether only named blocks are around it.
func (s *scopes) step(t syntax.Token) bool {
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

// expect names the next block.
func (s *scopes) expect(name string) { s.pending, s.named = name, true }

func (s *scopes) list() []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return name == "" })
}
