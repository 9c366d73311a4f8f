package rust

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/lang/syntax"
)

// item is a declaration, as indexes of tokens. Its attributes lie before head.
type item struct{ from, head, to int }

// source is a file with its outermost items.
type source struct {
	data  []byte
	code  syntax.Tokens
	items []item
}

func parse(data []byte) source {
	s := source{data: data}
	s.code, _ = grammar.Tokenize(string(data)) // the compiler will say what is wrong
	for i := 0; i < len(s.code); {
		if s.code.Are(i, "#", "!", "[") {
			i = s.code[i+2].Close + 1
			continue
		}
		s.items = append(s.items, s.itemAt(i))
		i = s.items[len(s.items)-1].to
	}
	return s
}

func (s source) itemAt(from int) item {
	it, code := item{from: from, head: from}, s.code
	for code.Are(it.head, "#", "[") {
		it.head = min(code[it.head+1].Close+1, len(code))
	}
	isValue := false // its braces do not end it
	for i := it.head; i < len(code); i++ {
		t := code[i]
		isValue = isValue || t.Is("use") && !code.Are(i+1, "<") || t.Is("static", "const") && code.Are(i+2, ":") && !code.Get(i-1).Is("<", ",")
		if t.Is("(", "[", "{") {
			i = min(t.Close, len(code)-1)
		}
		if t.Is(";") || t.Is("{") && !isValue && !code.Are(i+1, ";") {
			it.to = i + 1
			return it
		}
	}
	it.to = len(code)
	return it
}

// module returns the name of the module that an item declares, and whether that has a file of its own.
func (s source) module(it item) (name string, apart bool) {
	at := it.head
	if s.code.Are(at, "pub", "(") {
		at = s.code[at+1].Close + 1
	} else if s.code.Are(at, "pub") {
		at++
	}
	if !s.code.Are(at, "mod") {
		return "", false
	}
	return s.code.Get(at + 1).Text, s.code.Are(at+2, ";")
}

func (s source) declares(name string) bool {
	return slices.ContainsFunc(s.items, func(it item) bool { own, _ := s.module(it); return own == name })
}

// forTests reports whether an item is compiled only for testing.
func (s source) forTests(it item) bool {
	marks := s.code[it.from:it.head]
	return marks.Holds("[", "test", "]") || marks.Holds("cfg", "(", "test", ")") || marks.Holds("cfg", "(", "all", "(", "test")
}

func (s source) holdsTest(it item) bool { return s.code[it.from:it.to].Holds("#", "[", "test", "]") }

// turnOff has the compiler pass over an item. Lines keep their numbers.
func (s source) turnOff(it item) syntax.Edit { return syntax.Before(s.code[it.from], "#[cfg(any())] ") }

// withoutTests turns off a student's own tests. In a file that the teacher's tests join, all that is for testing goes too.
func withoutTests(data []byte, joined bool) []byte {
	s := parse(data)
	var edits []syntax.Edit
	for _, it := range s.items {
		if _, apart := s.module(it); s.forTests(it) && !apart && (joined || s.holdsTest(it)) {
			edits = append(edits, s.turnOff(it))
		}
	}
	for i, t := range s.code {
		if s.code.Are(i, "#", "[", "test", "]") && t.Depth > 0 {
			edits = append(edits, s.turnOff(item{from: i}))
		}
	}
	return syntax.Edited(data, edits...)
}

// OnlyTests reports whether a file's place, name or first attribute shows that all of it is for testing.
func OnlyTests(file string, data []byte) bool {
	s, folders := parse(data), strings.Split(path.Dir(file), "/")
	folders = folders[slices.Index(folders, "src")+1:]
	if slices.Contains(folders, "tests") || slices.Contains(folders, "test") || s.code.Holds("#", "!", "[", "cfg", "(", "test", ")") {
		return true
	}
	words := strings.Split(fspath.Stem(file), "_")
	isNamed := slices.Contains(words, "test") || slices.Contains(words, "tests")
	// A file such as primality_test.rs is code, if it keeps its tests apart.
	return isNamed && !slices.ContainsFunc(s.items, func(it item) bool {
		name, _ := s.module(it)
		return name != "" && s.forTests(it) && s.holdsTest(it)
	})
}

// TestsIn returns what a file holds for testing, without the code beside it, which may be a solution. Lines keep their numbers.
func TestsIn(data []byte) (tests []byte) {
	s, done := parse(data), 0
	for _, it := range s.items {
		if _, apart := s.module(it); apart || !s.forTests(it) {
			if s.holdsTest(it) { // it must not be dropped in silence
				return []byte(`#[cfg(test)] compile_error!("a test lies inside other code; move it to a #[cfg(test)] module of the file");` + "\n")
			}
			continue
		}
		from, last := s.code[it.from].Offset, s.code[it.to-1]
		tests = append(tests, strings.Repeat("\n", strings.Count(string(data[done:from]), "\n"))...)
		done = last.Offset + len(last.Text)
		tests = append(tests, data[from:done]...)
	}
	return append(tests, '\n')
}
