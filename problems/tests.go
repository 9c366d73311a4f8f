package problems

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
	"grader/internal/submission/junk"
)

// UnitTest is one test of a framework's.
type UnitTest struct {
	Suite *unittest.Suite `digest:"UnitTest.Suite"` // shared by the tests that may share a process
	ID    string          `digest:"UnitTest.ID"`

	found  unittest.Test
	hidden bool
	prefix string // of its name
	files  []Data // all that the suite was read from
	secret []string
	whole  *unittest.Suite // before anything was cut
}

// AsWritten returns the test with its files as the problem has them.
func (u *UnitTest) AsWritten() UnitTest { return UnitTest{Suite: cmp.Or(u.whole, u.Suite), ID: u.ID} }

// Secrets lists the files of the test's suite that students must not read.
func (u *UnitTest) Secrets() []string { return u.secret }

// StudentMessage is all that students read of a visible test's failure, or "" if they may read everything.
func (u *UnitTest) StudentMessage() string {
	if u == nil || u.hidden || !u.Suite.Secret {
		return ""
	}
	return cmp.Or(u.found.Failure, "the details are not shown, since this test uses a hidden file")
}

// audience says how much students may know of a test. Tests that differ in it never share a process.
type audience int

const (
	inFull audience = iota
	verdictOnly
	staffOnly
)

func (u *UnitTest) audience() audience {
	switch {
	case u.hidden:
		return staffOnly
	case u.found.Failure != "":
		return verdictOnly
	}
	return inFull
}

const largestTestFile = 4 << 20

// appendTests appends a case for each test in the files that an entry names.
func (l *loader) appendTests(cases []Case, m yamlfile.Map, c Case) []Case {
	v, only, before := m.Get("tests"), m.Get("only"), len(cases)
	refuseKeys(m, "%s cannot go with tests, which make their own calls and checks", "answer", "answer_file", "validator_args", "checker_args", "args", "command", "writes", "exit", "stderr", "compare", "prompts")
	if l.p.Interactor != nil {
		v.Fail("remove one", "a problem with an interactor cannot have tests")
	}
	names := map[string]string{}
	if only.IsMap() {
		for _, entry := range only.Entries() {
			names[entry.Name] = name(entry)
		}
	} else {
		for _, item := range only.OneOrMore() {
			names[item.String()] = ""
		}
	}
	prefix := strings.TrimPrefix(c.Name+"-", "-")
	c.Match, c.IgnorePrompts, c.Compare = Match{Kind: Any}, false, nil
	var all []string
	for _, file := range l.testFiles(v) {
		suite, found, files := l.suite(m, file)
		suites := map[audience]*unittest.Suite{}
		for _, t := range found {
			all = append(all, t.ID)
			stated, chosen := names[t.ID]
			if only.Present() && !chosen {
				continue
			}
			u := &UnitTest{ID: t.ID, found: t, hidden: t.Visibility != "" || l.inHiddenGroup, prefix: prefix, files: files}
			if suites[u.audience()] == nil {
				suites[u.audience()] = new(suite)
			}
			u.Suite = suites[u.audience()]
			u.Suite.Tests = append(u.Suite.Tests, t.ID)
			c.Name, c.Weight, c.Unit = stated, t.Weight, u
			cases = append(cases, c)
		}
	}
	for id := range names {
		if !slices.Contains(all, id) && !l.errs.Any() {
			only.Fail(yamlfile.Choices(id, all), "there is no test %s", yamlfile.Quote(id))
		}
	}
	if len(cases) == before && !l.errs.Any() {
		v.Fail("tests are found in the source, by the framework's imports, names and marks; those marked skip, @Ignore, @Disabled or DISABLED_ are left out", "no test was found in %s", yamlfile.Quote(v.String()))
	}
	return cases
}

func (l *loader) testFiles(v yamlfile.Value) []string {
	pattern := localPath(v)
	if pattern == "" {
		return nil
	} else if l.has(pattern) || !strings.ContainsAny(pattern, "*?[{") {
		l.check(v, pattern, aFile)
		return []string{pattern}
	}
	files, err := doublestar.Glob(l.fsys, pattern, doublestar.WithNoFollow(), doublestar.WithFilesOnly())
	files = slices.DeleteFunc(files, func(file string) bool { return junk.Hidden(file) || strings.Contains(file, "__pycache__/") })
	if err != nil {
		v.Fail("close every [ and {", "tests is not a valid pattern: %s", yamlfile.Quote(pattern))
	} else if len(files) == 0 {
		v.Fail("the pattern starts from the folder of this file", "tests matches nothing: %s", yamlfile.Quote(pattern))
	}
	slices.SortFunc(files, compareNumerically)
	return slices.Compact(files)
}

// suite reads one file of tests. It also returns every file that it took.
func (l *loader) suite(m yamlfile.Map, file string) (s unittest.Suite, found []unittest.Test, files []Data) {
	v, stated := m.Get("tests"), m.Get("framework")
	read := func(name string) submission.File {
		files = append(files, Data{File: name})
		return l.readSource(v, name)
	}
	s.File = read(file)
	s.Support = l.support(s.File, read)
	switch ext := path.Ext(stated.String()); {
	case ext == ".yaml" || ext == ".yml":
		description := l.path(stated, aFile)
		if root, ok := yamlfile.Read(l.fsys, description, l.show(description), &l.errs); ok {
			files = append(files, Data{File: description})
			s.Described = new(unittest.Describe(description, root, func(v yamlfile.Value) []byte { return read(l.path(v, aFile)).Data }))
		}
	case stated.Present():
		s.Builtin = stated.Choice(unittest.Names()...)
	default:
		s.Builtin = unittest.Detect(s.File, s.Support).Name
	}
	f := s.Framework()
	if f.Name == "" && file == path.Clean(v.String()) && !l.errs.Any() {
		v.Fail("add framework: with one of "+strings.Join(unittest.Names(), ", "), "the imports of %s show no test framework", yamlfile.Quote(file))
	}
	found, err := f.Find(s.File, s.Support)
	if fault, ok := errors.AsType[*unittest.Fault](err); ok {
		l.fail(file+":"+strconv.Itoa(fault.Line), "it is read from the source, which is not run", "%s", fault.Cause)
	}
	if len(found) > 0 && len(l.p.Allow) > 0 && !slices.Contains(l.p.Allow, f.Language) {
		v.Fail("add it to allow", "the tests in %s are in %s, which the problem does not allow", yamlfile.Quote(file), f.Language)
	}
	return s, found, files
}

// support reads the files that a file of tests uses, and those that they use.
func (l *loader) support(f submission.File, read func(name string) submission.File) []submission.File {
	all, layout := []submission.File{f}, unittest.LayoutOf(f)
	for i := 0; i < len(all); i++ {
		for _, name := range l.usedBy(all[i], layout) {
			if !slices.ContainsFunc(all, func(known submission.File) bool { return known.Path == name }) {
				all = append(all, read(name))
			}
		}
	}
	return all[1:]
}

// readSource gives a text file plain line ends, so that no checkout changes a digest.
func (l *loader) readSource(at yamlfile.Value, name string) submission.File {
	data, err := fspath.ReadAtMost(l.fsys.Open, name, largestTestFile+1)
	switch {
	case err != nil && !l.errs.Any():
		at.Fail("", "%s %s", yamlfile.Quote(name), yamlfile.Cause(err))
	case len(data) > largestTestFile:
		at.Fail("pass large data as a given file", "%s is larger than %s", yamlfile.Quote(name), text.Size(largestTestFile))
	case submission.IsText(data):
		data, _ = submission.RepairText(data)
	}
	return submission.File{Path: name, Data: data}
}

func loadedUnasked(file string) bool {
	return path.Base(file) == "conftest.py" || path.Base(file) == "__init__.py"
}

// usedBy lists the teacher's files that go with a file of tests: what Python loads unasked,
// and those beside it that it uses. A solution is never among them.
func (l *loader) usedBy(f submission.File, layout unittest.Layout) (used []string) {
	folder, python := path.Dir(f.Path), path.Ext(f.Path) == ".py"
	for above := folder; python; above = path.Dir(above) {
		used = append(used, path.Join(above, "conftest.py"))
		if above == "." {
			break
		}
		if layout.InTestFolder(path.Join(above, "__init__.py")) {
			used = append(used, path.Join(above, "__init__.py"))
		}
	}
	uses := unittest.Uses(f, func(name string) []byte {
		data, _ := fspath.ReadAtMost(l.fsys.Open, name, largestTestFile) // one that is used is read again, and reported
		return data
	})
	entries, _ := fs.ReadDir(l.fsys, folder)
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); !entry.IsDir() && !junk.Hidden(entry.Name()) && layout.ForTesting(name) && uses(name) {
			used = append(used, name)
		}
	}
	if python && layout.InTestFolder(f.Path) {
		used = append(used, l.dataBelow(folder, uses)...)
	} else if project, _, maven := strings.Cut(f.Path, "test/java/"); maven {
		used = append(used, l.dataBelow(project+"test/resources", uses)...)
	}
	solutions := []string{cmp.Or(l.p.Reference, &Program{}).Path}
	for _, listed := range l.top.Get("submissions").List() {
		solutions = append(solutions, path.Clean(listed.Entries().Get("path").String()))
	}
	return slices.DeleteFunc(used, func(name string) bool {
		return !l.has(name) || slices.ContainsFunc(solutions, func(solution string) bool {
			// A stub or a copy of the solution beside the tests would be tested in place of the student's file.
			namesake := path.Base(name) == path.Base(solution) || l.has(path.Join(solution, path.Base(name)))
			standsIn := namesake && !layout.ForTesting(path.Base(name)) && !loadedUnasked(name)
			return solution != "" && (fspath.Within(name, solution) || standsIn)
		})
	})
}

// dataBelow lists the data that a test names, and finds through __file__ or the class path.
func (l *loader) dataBelow(folder string, uses func(string) bool) (data []string) {
	_ = fs.WalkDir(l.fsys, folder, func(name string, entry fs.DirEntry, err error) error { // a test that lacks a file says so
		if err == nil && !entry.IsDir() && path.Ext(name) != ".py" && !junk.Hidden(name) && uses(name) {
			data = append(data, name)
		}
		return nil
	})
	return data
}
