package unittest

import (
	"io/fs"
	"path"
	"slices"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Family is one folder: the frameworks that share their finders and the way in which their files are arranged.
// Any field may be left out.
type Family struct {
	Files     fs.FS  // frameworks.yaml, and drivers/ with the reporters that it names
	Common    string // the file of drivers/ that stands for {{common}} in the others
	Finders   []Finder
	Languages map[string]Support // by id. A framework that a problem describes gets the same.
	Own       *Support           // for the frameworks with a driver of this family, in place of their language's

	// StandsIn reports a student's file that could pass for a part of the framework, and so is left out.
	StandsIn  func(f submission.File) bool
	PerFolder string // the name of a file that each folder has for itself
}

// Finder lists the tests in a source. Its classes may inherit from those in support.
type Finder struct {
	Name      string
	Find      func(src string, support []string) ([]Test, error)
	NeedScope bool // a test's name means little without its suite
}

// Support is how the tests in one language are read and built.
type Support struct {
	Fallback string   // the framework of a file whose imports show none
	Headers  []string // further extensions of files that may hold tests

	// Arrange lays out the student's files and the tests, sets h.Entry, and returns pairs of a driver's placeholder and its value.
	Arrange func(s *Suite, h *submission.Harnessed, files []submission.File) []string
	// NeedsFolder reports whether the student's files belong in the folder that they were handed in as.
	NeedsFolder func(s *Suite, folder string, files []submission.File) bool
	// Narrow leaves out the student's files that are for other tests, and would clash with those for these.
	Narrow func(s *Suite, files []submission.File) []submission.File

	// Names reports whether a token names a file that is not imported. An alike file is in the same language.
	Names func(t syntax.Token, file string, alike bool) bool
	// SharesNames reports whether code needs another source, in a language where the files of a folder see each other's names.
	SharesNames func(code syntax.Tokens, other string) bool
	Around      func(file string, layout Layout) (unasked []string, dataFolder string)
	// Provides lists further files of the teacher's project that a file of tests and its helpers use.
	Provides func(p Project, files []submission.File) []string
	// Apart makes a file of the tests alone, from one that also holds the code under test. Alone says that it names no other file of work.
	Apart func(f submission.File, alone bool) (tests []byte, found bool)
	// Lacks lists the modules that a file of tests cannot load without, and that a project does not have.
	Lacks func(p Project, tests submission.File) []string

	Dialect Dialect

	// The rest is for a Family's Own.

	// Claims names the framework that a file of tests is written for, or returns "".
	Claims func(p Project, f submission.File) string
	// Brings lists the teacher's files that go with a file of tests. It stands for Names, SharesNames and Around.
	Brings func(p Project, f submission.File) []string
	// IsSettings reports a file that only configures the project, and so is never secret.
	IsSettings func(file string) bool
	// HandsOut says that students are given all that a file of tests brings.
	HandsOut bool
	// Reduce leaves only the tests of a file that may also hold a solution, and leaves out some of those.
	Reduce func(f submission.File, without []string) submission.File
	// Take returns the student's files that are built, where the tests expect them.
	Take    func(s *Suite, source *submission.Source) []submission.File
	Runtime submission.Runtime
}

// Dialect says how a file divides into declarations, so that hidden tests can be cut. The zero value suits C.
type Dialect struct {
	// Declare names a declaration, and returns the block that it opens. End finds where one ends.
	Declare func(o *Outline, d *Declaration) Span
	End     func(o *Outline, from, limit int) int
	// Macro names what the framework's macro at a token declares, or returns nil.
	Macro func(code syntax.Tokens, i int) []string

	LineEnds      bool   // a statement needs no semicolon
	Members       bool   // a class holds declarations, and no names follow it
	EmptyBlock    string // what an empty block must hold, where blocks are indented
	Interpolation string // what starts code within a string
	TestsInMacros bool   // a test is no function, so no code can call it
	Lister        string // the start of the macros that list tests by name
}

var families []*Family

// Register adds frameworks, in the order in which a file is tried. It is called before any problem is loaded.
func Register(list ...*Family) { families = append(families, list...) }

func supportFor(language string) Support {
	for _, family := range families {
		if s, found := family.Languages[language]; found {
			return s
		}
	}
	return Support{}
}

// Support is how the framework's tests are read and built.
func (f Framework) Support() Support {
	for _, family := range families {
		if family.Own == nil || f.Source != nil || f.Driver == "" {
			continue
		}
		if _, err := fs.Stat(family.Files, path.Join("drivers", f.Driver)); err == nil {
			return *family.Own
		}
	}
	return supportFor(f.Language)
}

// Claimed names the framework of a family that knows a file for its own, or returns "".
func Claimed(p Project, f submission.File) string {
	for _, family := range families {
		if family.Own != nil && family.Own.Claims != nil {
			if name := family.Own.Claims(p, f); name != "" {
				return name
			}
		}
	}
	return ""
}

func finders() (all []Finder) {
	for _, family := range families {
		all = append(all, family.Finders...)
	}
	return all
}

func isPerFolder(name string) bool {
	return slices.ContainsFunc(families, func(f *Family) bool { return f.PerFolder == name })
}

// LanguageOf returns the language of a file of tests, or nil.
func LanguageOf(file string) *syntax.Language {
	for _, family := range families {
		for id, s := range family.Languages {
			if slices.Contains(s.Headers, path.Ext(file)) {
				return syntax.ByID(id)
			}
		}
	}
	return syntax.ByExtension(file)
}
