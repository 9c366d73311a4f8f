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

// Test is one test, as a run or its source shows it.
type Test struct {
	// ID names it to the driver: its classes or suite, its name, and for one row of a parametrised test [ROW/ROWS].
	ID     string
	Scope  string // its classes or suite, each with a dot
	Name   string
	Row    int    // from 1, or 0
	Made   bool   // its name is not written in the source, and so may show a row's values
	Label  string // the framework's name for the row, if that is known
	Weight *float64
	// Visibility is one of Visibilities for a test that its source hides, and otherwise empty.
	Visibility string
	// Failure is all that students read when it fails, if its source hides the rest.
	Failure string
}

// Visibilities are Gradescope's ways to hide a test, the strictest first.
var Visibilities = []string{"hidden", "after_published", "after_due_date"}

// PlainFailure is what Gradescope says for a test that hides its errors.
const PlainFailure = "Test failed"

// ReadVisibility reads one of Gradescope's words.
func ReadVisibility(word string, line int) (string, error) {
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
	language := LanguageOf(file.Path)
	if language == nil {
		return best
	}
	imports := ImportsOf(language, string(file.Data))
	for _, f := range support {
		imports = append(imports, ImportsOf(LanguageOf(f.Path), string(f.Data))...)
	}
	candidates := slices.DeleteFunc(slices.Clone(Builtin()), func(f Framework) bool {
		return f.Language != language.ID || !slices.ContainsFunc(imports, f.IsImport)
	})
	if fallback := supportFor(language.ID).Fallback; fallback != "" {
		candidates = append(candidates, Named(fallback))
	}
	most := -1
	for _, f := range candidates {
		if tests, _ := f.Find(file, support); len(tests) > most {
			best, most = f, len(tests)
		}
	}
	return best
}

// IsImport reports whether an import gives the framework away.
func (f Framework) IsImport(name string) bool {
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
	if find := f.finder().Find; find != nil {
		tests, err = find(src, sources)
	} else if f.Pattern != "" {
		for _, match := range regexp.MustCompile("(?m)"+f.Pattern).FindAllStringSubmatch(src, -1) {
			tests = append(tests, NewTest("", match[1]))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(tests, func(t Test) bool {
		again := seen[t.ID]
		seen[t.ID] = true
		return again
	}), err
}

// NewTest names a test within its classes or its suite.
func NewTest(scope, name string) Test { return Test{ID: scope + name, Scope: scope, Name: name} }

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

// Rows makes a test of each row of a parametrised one. With no labels it stays whole.
func (t Test) Rows(labels []string) []Test {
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

// Tokenize reads a source in a language, as far as it can.
func Tokenize(language, src string) syntax.Tokens {
	code, _ := syntax.ByID(language).Tokenize(src)
	return code
}

// Span is the tokens from one index up to another.
type Span struct{ From, To int }

// Items splits what the bracket at open holds at its commas.
func Items(code syntax.Tokens, open int) (list []Span) {
	end, from := code.Get(open).Close, open+1
	for i := from; i <= end; i++ {
		if i == end || code[i].Is(",") && code[i].Depth == code[open].Depth+1 {
			if i > from {
				list = append(list, Span{from, i})
			}
			from = i + 1
		}
	}
	return list
}
