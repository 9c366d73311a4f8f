package unittest

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Test is one test, as its source shows it.
type Test struct {
	// ID names it to the driver: its classes or suite, its name, and for one row of a parametrised test [ROW/ROWS].
	ID     string
	Scope  string // its classes or suite, each with a dot
	Name   string
	Row    int    // from 1, or 0
	Label  string // the framework's name for the row, if that is known
	Weight *float64
	// Visibility is one of Visibilities for a test that its source hides, and otherwise empty.
	Visibility string
	// Failure is all that students read when it fails, if its source hides the rest.
	Failure string
}

// Visibilities are Gradescope's ways to hide a test, the strictest first.
var Visibilities = []string{"hidden", "after_published", "after_due_date"}

// plainFailure is what Gradescope says for a test that hides its errors.
const plainFailure = "Test failed"

// visibility reads one of Gradescope's words.
func visibility(word string, line int) (string, error) {
	if word == "visible" {
		return "", nil
	} else if !slices.Contains(Visibilities, word) {
		return "", &Fault{line, "visibility needs visible, hidden, after_due_date or after_published, in quotes"}
	}
	return word, nil
}

// Fault is something in a test file that cannot be read without running it.
type Fault struct {
	Line  int
	Cause string
}

func (f *Fault) Error() string { return fmt.Sprintf("%d: %s", f.Line, f.Cause) }

// Detect returns the built-in framework that a file is written for, or the zero value.
func Detect(file submission.File, support []submission.File) (best Framework) {
	language := languageOf(file.Path)
	if language == nil {
		return best
	}
	imports := importsOf(language, string(file.Data))
	for _, f := range support {
		imports = append(imports, importsOf(languageOf(f.Path), string(f.Data))...)
	}
	candidates := slices.DeleteFunc(slices.Clone(Builtin()), func(f Framework) bool {
		return f.Language != language.ID || !slices.ContainsFunc(imports, f.isImport)
	})
	if language.ID == "python" { // its tests need no import, and may use unittest.mock
		candidates = append(candidates, Named("pytest"))
	}
	most := -1
	for _, f := range candidates {
		if tests, _ := f.Find(file, support); len(tests) > most {
			best, most = f, len(tests)
		}
	}
	return best
}

func (f Framework) isImport(name string) bool {
	return slices.ContainsFunc(f.Imports, func(start string) bool { return strings.HasPrefix(name, start) || path.Base(name) == start })
}

// Find lists a file's tests in the order of its source, but for those that it turns off. Its classes may inherit from those in support.
func (f Framework) Find(file submission.File, support []submission.File) (tests []Test, err error) {
	src := string(file.Data)
	var sources []string
	for _, other := range support {
		if syntax.ByExtension(other.Path) == syntax.ByExtension(file.Path) {
			sources = append(sources, string(other.Data))
		}
	}
	switch f.Finder {
	case "unittest", "pytest":
		tests, err = findPython(src, sources, f.Finder == "pytest")
	case "junit":
		tests, err = findJUnit(src, sources)
	case "go":
		tests = findGo(src)
	case "googletest":
		tests = findGoogleTest(src)
	default:
		if f.Pattern == "" {
			return nil, nil
		}
		for _, match := range regexp.MustCompile("(?m)"+f.Pattern).FindAllStringSubmatch(src, -1) {
			tests = append(tests, newTest("", match[1]))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(tests, func(t Test) bool {
		again := seen[t.ID]
		seen[t.ID] = true
		return again
	}), err
}

func newTest(scope, name string) Test { return Test{ID: scope + name, Scope: scope, Name: name} }

// ByClass divides tests by the class or suite in their IDs.
func ByClass(ids []string) (classes [][]string) {
	places := map[string]int{}
	for _, id := range ids {
		class := id[:strings.LastIndexByte(id, '.')+1]
		if _, known := places[class]; !known {
			places[class], classes = len(classes), append(classes, nil)
		}
		classes[places[class]] = append(classes[places[class]], id)
	}
	return classes
}

// rows makes a test of each row of a parametrised one. With no labels it stays whole.
func (t Test) rows(labels []string) []Test {
	if len(labels) == 0 {
		return []Test{t}
	}
	rows := make([]Test, len(labels))
	for i, label := range labels {
		rows[i] = t
		rows[i].ID, rows[i].Row, rows[i].Label = fmt.Sprintf("%s[%d/%d]", t.ID, i+1, len(labels)), i+1, label
		if t.Weight != nil {
			rows[i].Weight = new(*t.Weight / float64(len(labels)))
		}
	}
	return rows
}

func tokens(language, src string) syntax.Tokens {
	code, _ := syntax.ByID(language).Tokenize(src)
	return code
}

// span is the tokens from one index up to another.
type span struct{ from, to int }

// items splits what the bracket at open holds at its commas.
func items(code syntax.Tokens, open int) (list []span) {
	end, from := code.Get(open).Close, open+1
	for i := from; i <= end; i++ {
		if i == end || code[i].Is(",") && code[i].Depth == code[open].Depth+1 {
			if i > from {
				list = append(list, span{from, i})
			}
			from = i + 1
		}
	}
	return list
}

func findGo(src string) (tests []Test) {
	code := tokens("go", src)
	for i, t := range code {
		name := code.Get(i + 1).Text
		rest, named := strings.CutPrefix(name, "Test")
		if t.Is("func") && t.Depth == 0 && named && (rest == "" || rest[0] < 'a' || rest[0] > 'z') &&
			code.Are(i+2, "(") && code.Get(code[i+2].Close-1).Is("T") {
			tests = append(tests, newTest("", name))
		}
	}
	return tests
}

func findGoogleTest(src string) (tests []Test) {
	code := tokens("cpp", src)
	for i := range code {
		suite, name := code.Get(i+2).Text, code.Get(i+4).Text
		if isGoogleTest(code, i) && !strings.HasPrefix(suite, "DISABLED_") && !strings.HasPrefix(name, "DISABLED_") {
			tests = append(tests, newTest(suite+".", name))
		}
	}
	return tests
}

func isGoogleTest(code syntax.Tokens, i int) bool {
	return code.Get(i).Is("TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TYPED_TEST_P", "GTEST_TEST") &&
		code.Are(i+1, "(") && code.Are(i+3, ",") && code.Are(i+5, ")")
}

// class is a class of tests, in Python or Java.
type class struct {
	scope, name string
	bases       []string
	members     []member
	idle        bool // it is abstract or turned off, so that only its heirs run its tests
}

// member is a method, and the tests that it stands for. One with none may still hide an inherited one.
type member struct {
	name  string
	tests func(heir *class) []Test
}

// lineage returns a class and those of known that it inherits from, the nearest first.
func (c *class) lineage(known []*class) []*class {
	all := []*class{c}
	for i := 0; i < len(all); i++ {
		for _, other := range known {
			if slices.Contains(all[i].bases, other.name) && !slices.Contains(all, other) {
				all = append(all, other)
			}
		}
	}
	return all
}

// tests lists the class's own tests, and then those that it inherits.
func (c *class) tests(known []*class) (tests []Test) {
	hidden := map[string]bool{}
	for _, each := range c.lineage(known) {
		for _, m := range each.members {
			if !hidden[m.name] && m.tests != nil {
				tests = append(tests, m.tests(c)...)
			}
		}
		for _, m := range each.members {
			hidden[m.name] = true
		}
	}
	return tests
}
