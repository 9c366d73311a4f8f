package junit

import (
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
)

func findJUnit(src string, support []string) (tests []unittest.Test, err error) {
	r := &javaReader{}
	for _, other := range append([]string{src}, support...) {
		r.sources = append(r.sources, unittest.Tokenize("java", other))
	}
	own := r.read(r.sources[0])
	known := slices.Clone(own)
	for _, other := range r.sources[1:] {
		known = append(known, r.read(other)...)
	}
	for _, c := range own {
		if !c.Idle {
			tests = append(tests, c.Tests(known)...)
		}
	}
	return tests, r.err
}

func (r *javaReader) read(code syntax.Tokens) []*unittest.Class {
	r.code, r.classes = code, nil
	r.body(unittest.Span{From: 0, To: len(r.code)}, &unittest.Class{}, false)
	return r.classes
}

type javaReader struct {
	code    syntax.Tokens
	classes []*unittest.Class
	sources []syntax.Tokens // the file, and those that it uses
	err     error
}

// body reads the declarations of a file or a class. off says that an annotation has turned them off.
func (r *javaReader) body(s unittest.Span, owner *unittest.Class, off bool) {
	code, start := r.code, s.From
	marks := map[string]int{} // the annotations of the declaration, and where their arguments start
	for i := s.From; i < s.To; i++ {
		switch t := code[i]; {
		case t.Is("@"):
			for i++; code.Are(i+1, "."); {
				i += 2
			}
			marks[code.Get(i).Text] = i + 1
			if code.Are(i+1, "(") {
				i = code[i+1].Close
			}
			continue
		case t.Is("class", "interface") && !code.Get(i-1).Is("."):
			off := off || marks["Ignore"]+marks["Disabled"] > 0
			abstract := slices.ContainsFunc(code[start:i+1], func(t syntax.Token) bool { return t.Is("abstract", "interface") })
			name := code.Get(i + 1).Text
			c := &unittest.Class{Scope: owner.Scope + name + ".", Name: name, Idle: off || abstract}
			for i += 2; i < s.To && !code[i].Is("{"); i++ {
				c.Bases = append(c.Bases, code[i].Text)
			}
			r.classes = append(r.classes, c)
			if i < s.To {
				r.body(unittest.Span{From: i + 1, To: code[i].Close}, c, off)
				i = code[i].Close
			}
		case t.Is("("):
			old := slices.Contains(owner.Bases, "TestCase") && code.Are(i-3, "public", "void") && strings.HasPrefix(code[i-1].Text, "test")
			r.method(owner, code.Get(i-1).Text, marks, old)
			i = t.Close
		case t.Is("{"):
			i = t.Close
		case !t.Is(";"):
			continue
		}
		start, marks = i+1, map[string]int{}
	}
}

// method records a test. old says that it is one by its name, as in JUnit 3.
func (r *javaReader) method(owner *unittest.Class, name string, marks map[string]int, old bool) {
	if !old && marks["Test"]+marks["ParameterizedTest"]+marks["RepeatedTest"]+marks["TestFactory"]+marks["TestTemplate"]+marks["Theory"] == 0 {
		return
	}
	m := unittest.Member{Name: name}
	if marks["Ignore"]+marks["Disabled"] == 0 {
		labels := make([]string, r.rows(marks))
		graded := r.graded(marks["GradedTest"])
		m.Tests = func(heir *unittest.Class) []unittest.Test {
			rows := unittest.NewTest(heir.Scope, name).Rows(labels)
			for i := range rows { // on Gradescope each row is worth all the points
				rows[i].Weight, rows[i].Visibility, rows[i].Failure = graded.Weight, graded.Visibility, graded.Failure
			}
			return rows
		}
	}
	owner.Members = append(owner.Members, m)
}

// rows counts the rows of a parametrised test whose one source spells them out. It is 0 for any other.
func (r *javaReader) rows(marks map[string]int) (count int) {
	for name, open := range marks {
		switch {
		case !strings.HasSuffix(name, "Source"):
			continue
		case count > 0 || name != "ValueSource" && name != "CsvSource" || !r.code.Are(open, "("):
			return 0
		}
		for _, argument := range unittest.Items(r.code, open) {
			at := argument.From
			if r.code.Are(at+1, "=") && (name == "ValueSource" || r.code.Are(at, "value")) {
				at += 2
			}
			if r.code.Are(at, "{") {
				count = len(unittest.Items(r.code, at))
			}
		}
		if count == 0 {
			return 0
		}
	}
	return count
}
