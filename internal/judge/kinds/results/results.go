// Package results is the kind of test in which a command of the teacher's tests the submission, and writes a report.
package results

import (
	"slices"

	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/problems"
)

// Kind is that of the cases with results.
var Kind jury.Kind = kind{}

const name = "results"

type kind struct{ jury.Plain }

// suite is a command with its files. All the entries that state the same share one, and so one run.
type suite struct {
	Command string   `digest:"Results.Command"`
	Format  string   `digest:"Results.Format"`
	Report  string   `digest:"Results.Report"` // a file, or empty for standard output
	Folder  string   `digest:"Results.Folder"`
	Submit  []string `digest:"Results.Submit"`  // the paths at which the command expects the student's files
	Content string   `digest:"Results.Content"` // the digest of files and of ids

	files       []submission.File // by their paths in Folder
	paths       []string          // the same in the problem
	ids         []string          // of all its tests, in order of text
	secrets     []string          // those of paths that a hidden entry brings along
	usesProgram bool
	hidesTests  bool
}

// test is a case's own data. With no ID it stands for the whole suite.
type test struct {
	Suite  *suite   `digest:"Results.Suite"`
	ID     string   `digest:"Results.ID"`
	Points *float64 `digest:"Results.Points"` // what the report's score is out of

	visibility, prefix string
	inHiddenGroup      bool
}

func testOf(own problems.Own) test { return own.Data.(test) }

func (kind) Keys() problems.Keys {
	return problems.Keys{Marks: []string{name}, Options: []string{"folder", "submit", "listed"}}
}

func (kind) Traits() problems.Traits { return problems.Traits{SelfChecking: true, Driven: true} }

func (kind) Owns(c *problems.Case) bool { return c.Own.Kind == name }

func (kind) Reader(l *problems.Loader) problems.Reader { return &reader{Loader: l} }

func (kind) Origin(c *problems.Case) string { return testOf(c.Own).Suite.Command }

func (kind) Files(c *problems.Case) []string { return testOf(c.Own).Suite.paths }

// Secrets keeps a suite that hides some of its tests out of a students' copy, as nothing tells which files hold those.
func (kind) Secrets(c *problems.Case) problems.Secrets {
	t := testOf(c.Own)
	s := problems.Secrets{Files: t.Suite.secrets, VerdictOnly: t.Suite.hidesTests || len(t.Suite.secrets) > 0, Visibility: t.visibility}
	if t.visibility != "" {
		s.Files = t.Suite.paths
	} else if len(s.Files) > 0 && !t.inHiddenGroup {
		s.Message = "the details are not shown, since this test uses a hidden file"
	}
	return s
}

func (k kind) Show(c *problems.Case) (string, []string) { return "a test of " + k.Origin(c), nil }

func (kind) Comparison(problems.Compare) string {
	return "a command tests the code, and its report counts"
}

func (k kind) Write(list []problems.Case) ([]problems.Field, int) {
	s := testOf(list[0].Own).Suite
	fields := []problems.Field{{Key: "command", Value: problems.Text(s.Command)}, {Key: name, Value: s.Format}}
	if s.Report != "" {
		fields[1].Value = []problems.Field{{Key: s.Format, Value: s.Report}}
	}
	fields = append(fields, problems.Field{Key: "folder", Value: s.Folder}, problems.Field{Key: "submit", Value: s.Submit})
	if list[0].Unlisted != "" {
		return fields, 1
	}
	if end := slices.IndexFunc(list, func(c problems.Case) bool { return !k.Owns(&c) || testOf(c.Own).Suite != s }); end >= 0 {
		list = list[:end]
	}
	return append(fields, problems.ListedField(lists.Map(list, func(c problems.Case) problems.Listed {
		t := testOf(c.Own)
		return problems.Listed{ID: t.ID, Name: c.Name, Weight: t.Points, Visibility: t.visibility}
	}))), len(list)
}

var built, unbuilt = jury.Build{Whole: program.Built}, jury.Build{Whole: program.Unbuilt}

func (kind) Build(_ *jury.Jury, c *problems.Case) *jury.Build {
	if testOf(c.Own).Suite.usesProgram {
		return &built
	}
	return &unbuilt
}

func (kind) Answered(jury.Outcome) bool { return true }

func (kind) Title(t *jury.Test) string { return testOf(t.Call.Own).ID }
