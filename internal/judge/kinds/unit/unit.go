// Package unit is the kind of test in which a driver runs one of the teacher's unit tests.
package unit

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/problems"
)

// Kind is that of the cases with tests.
var Kind jury.Kind = kind{}

type kind struct{ jury.Plain }

func (kind) Keys() problems.Keys {
	return problems.Keys{Marks: []string{"tests"}, Options: []string{"framework", "only", "provided", "listed"}}
}

func (kind) Traits() problems.Traits { return problems.Traits{SelfChecking: true, Driven: true} }

func (kind) Owns(c *problems.Case) bool { return c.Unit != nil }

func (kind) Reader(l *problems.Loader) problems.Reader { return reader{l} }

func (kind) Origin(c *problems.Case) string { return c.Unit.Suite.File.Path }

func (kind) Files(c *problems.Case) []string { return c.Unit.Files }

func (kind) Needs(c *problems.Case) submission.Library { return c.Unit.Suite.Library() }

// Copies are the files from which hidden tests have been cut.
func (kind) Copies(c *problems.Case) []submission.File {
	stored := c.Unit.Uncut().Files()
	if c.Unit.Suite.Framework().Support().Reduce != nil { // not even the uncut file is as the problem has it
		stored = stored[1:]
	}
	return slices.DeleteFunc(c.Unit.Suite.Files(), func(f submission.File) bool {
		return slices.ContainsFunc(stored, func(whole submission.File) bool { return bytes.Equal(whole.Data, f.Data) })
	})
}

func (kind) Secrets(c *problems.Case) problems.Secrets {
	u := c.Unit
	s := problems.Secrets{Files: u.Secrets, VerdictOnly: u.Suite.Secret, Visibility: u.Found.Visibility}
	if s.VerdictOnly && !u.Hidden {
		s.Message = cmp.Or(u.Found.Failure, "the details are not shown, since this test uses a hidden file")
	}
	return s
}

func (k kind) Show(c *problems.Case) (string, []string) { return "a test in " + k.Origin(c), nil }

func (kind) Comparison(problems.Compare) string {
	return "unit tests call the code; what it prints does not count"
}

// Write names each test of a suite, so that a copy keeps its names whatever else is left out of it.
func (kind) Write(list []problems.Case) ([]problems.Field, int) {
	suite := list[0].Unit.Suite
	var only []problems.Field
	var listed []problems.Listed
	for _, c := range list {
		if c.Unit == nil || c.Unit.Suite != suite {
			break
		}
		only = append(only, problems.Field{Key: c.Unit.ID, Value: c.Name})
		t := c.Unit.Found
		listed = append(listed, problems.Listed{ID: t.ID, Name: c.Name, Weight: t.Weight, Visibility: t.Visibility, Failure: t.Failure})
	}
	framework := suite.Builtin
	if suite.Described != nil {
		framework = suite.Described.Path
	}
	fields := []problems.Field{{Key: "tests", Value: suite.File.Path}, {Key: "framework", Value: framework}}
	if provided := list[0].Unit.Provided; len(provided) > 0 {
		fields = append(fields, problems.Field{Key: "provided", Value: provided})
	}
	switch {
	case list[0].Unit.Listed:
		fields = append(fields, problems.ListedField(listed))
	case list[0].Unlisted == "":
		fields = append(fields, problems.Field{Key: "only", Value: only})
	}
	return fields, len(only)
}

// suiteBuilds holds the one build that all the tests of a suite share.
type suiteBuilds struct{ sync.Map }

func (kind) Build(j *jury.Jury, c *problems.Case) *jury.Build {
	build, _ := jury.Kept[suiteBuilds](&j.State).LoadOrStore(c.Unit.Suite, &jury.Build{Suite: c.Unit.Suite})
	return build.(*jury.Build)
}

func (kind) Complete(t *jury.Test, c *problems.Case) { t.Call.Test = c.Unit.ID }

func (kind) Answered(jury.Outcome) bool { return true }

func (kind) Title(t *jury.Test) string { return t.Call.Build.Suite.File.Path + ": " + t.Call.Test }
