package unittest

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Without returns the suite's file without some of its tests, and without what only they use. Lines keep their numbers.
// The users are other files that need this one. It fails where the other tests cannot do without them, as with rows of one test.
func (s *Suite) Without(ids []string, users []submission.File) (file submission.File, ok bool) {
	f, language := s.Framework(), LanguageOf(s.File.Path)
	if reduce := f.Support().Reduce; reduce != nil {
		file = reduce(s.File, ids)
		return file, !slices.Equal(file.Data, s.File.Data)
	} else if language == nil {
		return s.File, false
	}
	before, _ := f.Find(s.File, s.Support)
	c := cutter{Outline: Outline{Dialect: supportFor(language.ID).Dialect, src: string(s.File.Data), starts: f.starts(s.File.Data)}}
	c.Code = Tokenize(language.ID, c.src)
	c.gone = make([]bool, len(c.Code))
	c.read(Span{0, len(c.Code)}, nil, "")
	found, unwanted := map[string]bool{}, map[string]bool{}
	for _, t := range before {
		found[t.ID] = true
	}
	allFound := true
	for _, id := range ids {
		if !found[id] { // a row that only a run shows goes with its whole test
			id = WithoutRow(id)
		}
		unwanted[id], allFound = true, allFound && found[id]
	}
	for _, t := range before {
		if unwanted[t.ID] {
			c.hidden = append(c.hidden, t)
		} else {
			c.kept = append(c.kept, t)
		}
	}
	c.users, c.helpers = wordSet(users), wordSet(s.Support)
	if !allFound || !c.cutTests() {
		return s.File, false
	}
	for c.cutUnused() {
	}
	file = submission.File{Path: s.File.Path, Data: c.text()}
	after, _ := f.Find(file, s.Support)
	if !slices.EqualFunc(after, c.kept, func(a, b Test) bool { return a.ID == b.ID }) {
		return s.File, false
	}
	return file, true
}

// starts gives the offset of each test that a framework's pattern finds.
func (f Framework) starts(src []byte) map[int]string {
	if f.Pattern == "" {
		return nil
	}
	starts := map[int]string{}
	for _, match := range regexp.MustCompile("(?m)"+f.Pattern).FindAllSubmatchIndex(src, -1) {
		if match[2] >= 0 {
			starts[match[2]] = string(src[match[2]:match[3]])
		}
	}
	return starts
}

type cutter struct {
	Outline
	hidden, kept   []Test
	users, helpers map[string]bool // the words of the files that need this one, and of those that it needs
	gone           []bool          // of each token
}

// defines reports whether a declaration is one of the tests, in its own class or, with inherited, in any.
func (d *Declaration) defines(tests []Test, inherited bool) bool {
	return !d.IsClass && slices.ContainsFunc(tests, func(t Test) bool {
		byID := d.Scope == "" && slices.Contains(d.Names, t.ID)
		return slices.Contains(d.Names, t.Name) && (inherited || t.Scope == d.Scope) || byID
	})
}

// holds reports whether a declaration is a class with one of the tests.
func (d *Declaration) holds(tests []Test) bool {
	return d.IsClass && slices.ContainsFunc(tests, func(t Test) bool { return strings.HasPrefix(t.Scope, d.Scope+d.Names[0]+".") })
}

func (c *cutter) cut(d *Declaration) {
	for i := d.From; i < d.To; i++ {
		c.gone[i] = true
	}
}

// cutTests fails if code that stays calls a hidden test, or lists it.
func (c *cutter) cutTests() bool {
	for _, d := range c.all {
		isHidden := d.defines(c.hidden, false) && !d.defines(c.kept, false) || d.defines(c.hidden, true) && !d.defines(c.kept, true)
		if isHidden && (!c.TestsInMacros || d.defines(c.hidden, false)) {
			c.cut(d)
		}
	}
	for i, t := range c.Code {
		if c.gone[i] {
			continue
		}
		before := c.Code.Get(i - 1)
		called := c.Code.Are(i+1, "(") && !before.Is("def", "void") && (!before.Is(".") || c.Code.Get(i-2).Is("self", "this"))
		isTest := func(test Test) bool { return test.Name == t.Text }
		lists := c.Lister != "" && strings.HasPrefix(t.Text, c.Lister)
		if lists || called && !c.TestsInMacros && slices.ContainsFunc(c.hidden, isTest) {
			return false
		}
	}
	return true
}

// cutUnused cuts the classes of hidden tests, and the data, helpers and imports that only code that is gone has named.
func (c *cutter) cutUnused() (changed bool) {
	own := map[string][]Span{}
	for _, d := range c.all {
		for _, name := range d.Names {
			own[name] = append(own[name], d.Span)
		}
	}
	named, needed := map[string]bool{}, map[string]bool{}
	for i := range c.Code {
		for _, name := range c.mentions(i) {
			if c.gone[i] {
				named[name] = true
			} else if !slices.ContainsFunc(own[name], func(s Span) bool { return s.From <= i && i < s.To }) {
				needed[name] = true
			}
		}
	}
	tests := slices.Concat(c.hidden, c.kept)
	for _, d := range c.all {
		// The members of any other class may be called in ways that name none of them.
		inOtherClass := d.Parent != nil && d.Parent.IsClass && !d.Parent.holds(tests)
		if c.gone[d.From] || d.defines(c.kept, true) || d.holds(c.kept) || inOtherClass {
			continue
		}
		wasUsed := d.holds(c.hidden) || !d.Unasked && slices.ContainsFunc(d.Names, func(name string) bool { return named[name] })
		// Where blocks are indented, helpers can reach only the members of a class, and fixtures.
		reachable := !c.indented() || d.Parent != nil || c.Code[d.From].Is("@")
		isNeeded := func(name string) bool { return needed[name] || c.users[name] || reachable && c.helpers[name] }
		if wasUsed && !slices.ContainsFunc(d.Names, isNeeded) {
			c.cut(d)
			changed = true
		}
	}
	return changed
}

// mentions lists the names that a token may refer to. A Go package's ends in a dot.
func (c *cutter) mentions(i int) []string {
	t := c.Code[i]
	interpolates := c.Interpolation != "" && strings.Contains(t.Text, c.Interpolation)
	switch {
	case t.Kind == syntax.Word && c.Code.Are(i+1, ".") && !c.Code.Are(i-1, "."):
		return []string{t.Text, t.Text + "."}
	case t.Kind == syntax.Word:
		return []string{t.Text}
	case t.Kind == syntax.Directive, t.Kind == syntax.Literal && (interpolates || !strings.Contains(t.Text, " ")):
		return WordsOf(t.Text)
	}
	return nil
}

func wordSet(files []submission.File) map[string]bool {
	words := map[string]bool{}
	for _, f := range files {
		for _, word := range WordsOf(string(f.Data)) {
			words[word] = true
		}
	}
	return words
}

// WordsOf lists the names and numbers in a text.
func WordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// text leaves only the line ends of what is gone, and of the comments above and within it.
func (c *cutter) text() []byte {
	var out []byte
	copied := 0
	for _, d := range c.all {
		if !c.gone[d.From] || d.Parent != nil && c.gone[d.Parent.From] {
			continue
		}
		from, to := c.extent(d)
		from = max(from, copied)
		out = append(out, c.src[copied:from]...)
		start := max(from, c.Code[d.From].Offset)
		out = append(out, strings.Repeat("\n", strings.Count(c.src[from:start], "\n"))...)
		staying := func(other *Declaration) bool { return other.Parent == d.Parent && !c.gone[other.From] }
		if c.indented() && d.Parent != nil && !slices.ContainsFunc(c.all, staying) {
			out = append(out, c.src[start-c.Column(d.From):start]+c.EmptyBlock...)
		}
		out, copied = append(out, strings.Repeat("\n", strings.Count(c.src[start:to], "\n"))...), to
	}
	return append(out, c.src[copied:]...)
}

// extent gives the bytes of a declaration, from the end of the line before its comments to the end of its last line.
func (c *cutter) extent(d *Declaration) (from, to int) {
	end := func(t syntax.Token) int { return t.Offset + len(t.Text) }
	from, to = end(c.Code.Get(d.From-1)), end(c.Code[d.To-1])
	above := c.src[from:c.Code[d.From].Offset]
	if line, _, broken := strings.Cut(above, "\n"); broken && d.From > 0 && !strings.Contains(line, "/*") {
		from += len(line)
	}
	below := c.src[to:]
	if d.To < len(c.Code) {
		below = c.src[to:c.Code[d.To].Offset]
	}
	if d.To == len(c.Code) || c.Code[d.To].Depth < c.Code[d.From].Depth {
		return from, to + len(strings.TrimRight(below, " \t\n"))
	}
	for n, line := range strings.Split(below, "\n") {
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		opensComment := strings.Contains(line, "/*") && !strings.Contains(line, "*/")
		leavesBlock := !c.indented() || line != "" && indent <= c.Column(d.From)
		if opensComment || n > 0 && leavesBlock {
			break
		}
		to += len(line) + min(n, 1)
	}
	return from, to
}
