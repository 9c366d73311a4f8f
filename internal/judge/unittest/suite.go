package unittest

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/submission"
)

// Suite is those tests of one file that are built together and may share a process.
type Suite struct {
	Builtin   string     `digest:"Suite.Builtin"`   // the framework's name; or else
	Described *Framework `digest:"Suite.Described"` // the problem's own

	File    submission.File   `digest:"Suite.File"`
	Support []submission.File `digest:"Suite.Support"` // the teacher's files that it uses
	Tests   []string          `digest:"Suite.Tests"`   // by ID
	Secret  bool              `digest:"Suite.Secret"`  // one of the files is hidden, so students must not read them, nor a compiler quote them

	sum  string
	read map[string]bool // the tests that its source shows, if no run has listed them
}

// mostSpelledOut is the size up to which each test's key holds its whole suite, as stored keys always have.
const mostSpelledOut = 200

// Seal is called when the suite is complete. It sums a large one up once, so that its keys cost no more than its size.
func (s *Suite) Seal() {
	if s.sum == "" && len(s.Tests) > mostSpelledOut {
		set, _ := digest.Fields{}.Set(s) // only a Replace can fail
		s.sum = digest.Of(set)
	}
}

// Sum stands for the suite in keys, unless it is empty.
func (s *Suite) Sum() string { return s.sum }

// Framework is the one that runs the tests.
func (s *Suite) Framework() Framework {
	if s.Described != nil {
		return *s.Described
	}
	return Named(s.Builtin)
}

// Library is what the build needs of the machine.
func (s *Suite) Library() submission.Library {
	f := s.Framework()
	if slices.ContainsFunc(s.Support, func(own submission.File) bool { return slices.Contains(f.Imports, path.Base(own.Path)) }) {
		f.Needs, f.Package = nil, "" // the course has its own copy
	}
	return f.Library()
}

// Files lists the test file, and then those that it uses.
func (s *Suite) Files() []submission.File { return append([]submission.File{s.File}, s.Support...) }

// DriverFolder keeps a driver apart from the student's files.
const DriverFolder = "_grader"

// Harness adds the tests and their driver to a student's files.
func (s *Suite) Harness(_ string, files []submission.File) []submission.Harnessed {
	if len(files) == 0 {
		return nil
	}
	h, f := submission.Harnessed{Work: files[0].Path, Files: s.Files(), Uses: []string{s.File.Path}}, s.Framework()
	values := []string{"{{file}}", s.File.Path}
	if arrange := f.Support().Arrange; arrange != nil {
		values = append(values, arrange(s, &h, files)...)
	} else {
		h.Entry = "grader_tests" + path.Ext(f.Driver)
	}
	driver := strings.NewReplacer(values...).Replace(f.driver())
	if h.Runner != nil {
		h.Runner.Driver.Data = []byte(driver)
	} else {
		h.Files = append(h.Files, submission.File{Path: h.Entry, Data: []byte(driver)})
	}
	if s.Secret { // another key for the build, whose stored log says less
		last := &h.Files[len(h.Files)-1]
		last.Data = append(slices.Clip(last.Data), '\n')
	}
	return []submission.Harnessed{h}
}
