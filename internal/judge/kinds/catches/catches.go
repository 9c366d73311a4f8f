// Package catches is the kind of test that grades the student's own tests: they must pass on a right solution, and fail on a wrong one.
package catches

import (
	"slices"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
	"grader/problems"
)

// Kind is that of the cases with catches.
var Kind jury.Kind = kind{}

const name = "catches"

type kind struct{ jury.Plain }

// entry is a right solution and some wrong ones, which are tried together.
type entry struct {
	Framework string   `digest:"Catches.Framework"` // empty when the student's files tell
	Content   []string `digest:"Catches.Content"`   // the digests of the settings and of each solution

	right    solution
	wrong    []solution
	settings []submission.File // of the problem as a project, such as its package.json
	prefix   string            // of the cases' names
	public   []string          // the problem's
}

// solution has its files at the paths of the right one's, so that no name tells them apart.
type solution struct {
	path   string
	source *submission.Source
	stored []string // the problem's files that it was read from
}

// test is a case's own data.
type test struct {
	Entry *entry `digest:"Catches.Entry"`
	Index int    `digest:"Catches.Index"` // among the wrong solutions
}

func testOf(own problems.Own) test { return own.Data.(test) }

func (t test) wrong() solution { return t.Entry.wrong[t.Index] }

func (t test) solutionFiles() []string { return slices.Concat(t.Entry.right.stored, t.wrong().stored) }

func (kind) Keys() problems.Keys {
	return problems.Keys{Marks: []string{name}, Options: []string{"against", "framework"}}
}

func (kind) Traits() problems.Traits {
	return problems.Traits{SelfChecking: true, Driven: true, GradesTests: true}
}

func (kind) Owns(c *problems.Case) bool { return c.Own.Kind == name }

func (kind) Reader(l *problems.Loader) problems.Reader { return reader{l} }

func (kind) Origin(*problems.Case) string { return "the wrong solutions" }

func (kind) Files(c *problems.Case) []string {
	t := testOf(c.Own)
	return append(t.solutionFiles(), lists.Map(t.Entry.settings, func(f submission.File) string { return f.Path })...)
}

// Secrets holds for a visible case too, as a wrong solution is nearly a right one.
func (kind) Secrets(c *problems.Case) problems.Secrets {
	isSecret := func(file string) bool {
		return !slices.ContainsFunc(testOf(c.Own).Entry.public, func(place string) bool { return fspath.Within(file, place) })
	}
	files := lists.Filter(testOf(c.Own).solutionFiles(), isSecret)
	return problems.Secrets{Files: files, VerdictOnly: len(files) > 0}
}

func (kind) Needs(c *problems.Case) submission.Library {
	e := testOf(c.Own).Entry
	if e.Framework != "" {
		return unittest.Named(e.Framework).Library()
	}
	return submission.Library{}
}

func (kind) Show(*problems.Case) (string, []string) {
	return "a wrong solution for your tests to catch", nil
}

func (kind) Comparison(problems.Compare) string {
	return "your tests must all pass on a right solution, and one must fail on the wrong one"
}

// Write names the right solution, as a copy of the problem may have no reference.
func (k kind) Write(list []problems.Case) ([]problems.Field, int) {
	e := testOf(list[0].Own).Entry
	if end := slices.IndexFunc(list, func(c problems.Case) bool { return !k.Owns(&c) || testOf(c.Own).Entry != e }); end >= 0 {
		list = list[:end]
	}
	wrong := lists.Map(list, func(c problems.Case) problems.Field {
		return problems.Field{Key: testOf(c.Own).wrong().path, Value: c.Name}
	})
	return []problems.Field{{Key: name, Value: wrong}, {Key: "against", Value: e.right.path}, {Key: "framework", Value: e.Framework}}, len(list)
}

var unbuilt = jury.Build{Whole: program.Unbuilt}

// Build leaves the submission as it is, since its tests are built only with the problem's solutions.
func (kind) Build(*jury.Jury, *problems.Case) *jury.Build { return &unbuilt }

func (kind) Answered(jury.Outcome) bool { return true }

func (kind) Title(*jury.Test) string { return "your tests, on a wrong solution" }
