package unit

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
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
	"grader/internal/submission/junk"
	"grader/problems"
)

type reader struct{ *problems.Loader }

func (l reader) Finish() {
	if len(l.Problem.Probes()) > 0 { // it will be loaded again
		return
	}
	l.keepSecrets(l.Top.Get("groups"))
	l.nameTests()
	for _, u := range unitTests(l.Problem) {
		u.Suite.Seal()
		u.Uncut().Seal()
	}
}

// Read returns a case for each test in the files that an entry names.
func (l reader) Read(e problems.Entry) (cases []problems.Case) {
	m, c := e.Keys, e.Case
	v, only := m.Get("tests"), m.Get("only")
	e.Refuse("%s cannot go with tests, which make their own calls and checks",
		"answer", "answer_file", "validator_args", "checker_args", "args", "command", "writes", "exit", "stderr", "compare", "prompts")
	if l.Problem.Interactor != nil {
		v.Fail("remove one", "a problem with an interactor cannot have tests")
	}
	prefix, chosen := strings.TrimPrefix(c.Name+"-", "-"), l.choice(only)
	c.Name, c.Match, c.IgnorePrompts, c.Compare = "", problems.Match{Kind: problems.Any}, false, nil
	paths, allKnown := l.testFiles(v), true
	if listed := m.Get("listed"); listed.Present() && len(paths) > 1 {
		listed.Fail("remove it", "listed is for one file of tests")
	}
	for _, file := range paths {
		suite, files := l.suite(m, file)
		provided := l.provide(&suite, m)
		loaded := unittest.Loaded{Hidden: e.Hidden, Prefix: prefix, Files: append(files, provided...), Provided: provided}
		c.Weight, c.Unit = nil, &unittest.Case{Suite: new(suite), Loaded: loaded}
		found, unrun, listing := l.tests(e, c, &suite)
		if len(found) == 0 && listing.StandIn.Unlisted != "" {
			listing.StandIn.Unit.Found.Name = fspath.Stem(file)
			cases, allKnown = append(cases, listing.StandIn), false
		}
		for _, t := range chosen.from(unrun) {
			if t.Visibility != "" || e.Hidden {
				loaded.Unrun = append(loaded.Unrun, t.ID)
			}
		}
		stated := map[string]string{}
		for _, t := range listing.Tests {
			stated[t.ID] = t.Name
		}
		suites := map[audience]*unittest.Suite{}
		for _, t := range chosen.from(found) {
			u := &unittest.Case{ID: t.ID, Loaded: loaded}
			u.Found, u.Listed, u.Hidden = t, listing.Known, t.Visibility != "" || e.Hidden
			if suites[audienceOf(u)] == nil {
				suites[audienceOf(u)] = new(suite)
			}
			u.Suite = suites[audienceOf(u)]
			u.Suite.Tests = append(u.Suite.Tests, t.ID)
			own := c
			own.Name, own.Weight, own.Unit = cmp.Or(chosen.names[t.ID], stated[t.ID]), t.Weight, u
			cases = append(cases, own)
		}
	}
	if allKnown && !l.Errors.Any() {
		chosen.reportUnknown(only)
	}
	if len(cases) == 0 && !l.Errors.Any() {
		v.Fail("those that the framework skips are left out; with no solution, they are read from the source by its names and marks",
			"no test was found in %s", yamlfile.Quote(v.String()))
	}
	return cases
}

// tests lists a file's tests: those that a solution has run, or else those in its source. With none, the listing may have a stand-in.
// Unrun are those in the source that the solution did not run.
func (l reader) tests(e problems.Entry, probe problems.Case, s *unittest.Suite) (found, unrun []unittest.Test, _ problems.Listing) {
	f := s.Framework()
	if f.Name == "" {
		return nil, nil, problems.Listing{}
	}
	listing := l.List(e, s.File.Path, probe)
	if listing.Pending || listing.Refused {
		return nil, nil, listing
	} else if listing.Empty {
		return nil, nil, problems.Listing{}
	}
	found, err := f.Find(s.File, s.Support)
	fault, unreadable := errors.AsType[*unittest.Fault](err)
	switch {
	case listing.Known && (!unreadable || slices.ContainsFunc(listing.Tests, isMarked)):
		listed := lists.Map(listing.Tests, func(t problems.Listed) unittest.Test {
			return unittest.Test{ID: t.ID, Weight: t.Weight, Visibility: t.Visibility, Failure: t.Failure}
		})
		if !e.Keys.Get("listed").Present() {
			listed = unittest.WithWrittenRows(listed, found)
		}
		unrun, found = found, s.Merge(listed, found)
		ran := unittest.WholeIDs(found)
		unrun = slices.DeleteFunc(unrun, func(t unittest.Test) bool { return ran[unittest.WithoutRow(t.ID)] })
	case unreadable:
		hint := cmp.Or(strings.Join(strings.Fields(text.Clip(listing.StandIn.Unlisted, 400)), " "), "the run does not show it")
		at := l.Shown(s.File.Path + ":" + strconv.Itoa(fault.Line))
		l.Errors.Add(yamlfile.Error{File: at, Msg: fault.Cause, Hint: "it is read from the source, as " + hint})
	case len(found) == 0 && f.ReadsSource() && !l.MayHaveSolution():
		return nil, nil, problems.Listing{}
	default:
		s.Expect(found)
	}
	if len(found) > 0 && len(l.Problem.Allow) > 0 && !slices.Contains(l.Problem.Allow, f.Language) {
		e.Keys.Get("tests").Fail("add it to allow",
			"the tests in %s are in %s, which the problem does not allow", yamlfile.Quote(s.File.Path), f.Language)
	}
	return found, unrun, listing
}

func isMarked(t problems.Listed) bool { return t.Weight != nil || t.Visibility+t.Failure != "" }

func (l reader) testFiles(v yamlfile.Value) []string {
	pattern := l.Path(v)
	if pattern == "" {
		return nil
	} else if l.Has(pattern) || !strings.ContainsAny(pattern, "*?[{") {
		return []string{l.File(v)}
	}
	files, err := doublestar.Glob(l.Problem.FS, pattern, doublestar.WithNoFollow(), doublestar.WithFilesOnly())
	files = slices.DeleteFunc(files, func(file string) bool { return junk.Hidden(file) || unittest.HasPart(file, "node_modules") })
	if err != nil {
		v.Fail("close every [ and {", "%s is not a valid pattern: %s", v.Name, yamlfile.Quote(pattern))
	} else if len(files) == 0 {
		v.Fail("the pattern starts from the folder of this file", "%s matches nothing: %s", v.Name, yamlfile.Quote(pattern))
	}
	l.SortPaths(files)
	return slices.Compact(files)
}

// suite reads one file of tests. It also returns every file that it took.
func (l reader) suite(m yamlfile.Map, file string) (s unittest.Suite, files []string) {
	v, stated := m.Get("tests"), m.Get("framework")
	read := func(name string) submission.File {
		files = append(files, name)
		return l.readSource(v, name)
	}
	s.File = read(file)
	switch ext := path.Ext(stated.String()); {
	case ext == ".yaml" || ext == ".yml":
		description := l.File(stated)
		if root, ok := yamlfile.Read(l.Problem.FS, description, l.Shown(description), l.Errors); ok {
			files = append(files, description)
			s.Described = new(unittest.Describe(description, root, func(v yamlfile.Value) []byte { return read(l.File(v)).Data }))
		}
	case stated.Present():
		s.Builtin = stated.Choice(unittest.Names()...)
	default:
		s.Builtin = unittest.Claimed(l.project(), s.File)
	}
	if reduce := s.Framework().Support().Reduce; reduce != nil {
		s.File = reduce(s.File, nil)
	}
	if s.Support = l.support(&s, read); s.Builtin == "" && !stated.Present() {
		s.Builtin = unittest.Detect(s.File, s.Support).Name
	}
	if s.Framework().Name == "" && file == path.Clean(v.String()) && !l.Errors.Any() {
		v.Fail("add framework: with one of "+strings.Join(unittest.Names(), ", "),
			"the imports of %s show no test framework", yamlfile.Quote(file))
	}
	return s, files
}

// support reads the files that a file of tests uses, and those that they use.
func (l reader) support(s *unittest.Suite, read func(name string) submission.File) []submission.File {
	if brings := s.Framework().Support().Brings; brings != nil {
		return lists.Map(brings(l.project(), s.File), read)
	}
	all, layout := []submission.File{s.File}, unittest.LayoutOf(s.File)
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
func (l reader) readSource(at yamlfile.Value, name string) submission.File {
	data, err := fspath.ReadAtMost(l.Problem.FS.Open, name, unittest.LargestFile+1)
	switch {
	case err != nil && !l.Errors.Any():
		at.Fail("", "%s %s", yamlfile.Quote(name), yamlfile.Cause(err))
	case len(data) > unittest.LargestFile:
		at.Fail("pass large data as a given file", "%s is larger than %s", yamlfile.Quote(name), text.Size(unittest.LargestFile))
	case submission.IsText(data):
		data, _ = submission.RepairText(data)
	}
	return submission.File{Path: name, Data: data}
}

// usedBy lists the teacher's files that go with a file of tests: what its framework loads unasked,
// and those beside it that it uses. A solution is never among them.
func (l reader) usedBy(f submission.File, layout unittest.Layout) (used []string) {
	folder := path.Dir(f.Path)
	unasked, dataFolder := layout.Around(f.Path)
	used = slices.Clone(unasked)
	uses := unittest.Uses(f, func(name string) []byte {
		data, _ := fspath.ReadAtMost(l.Problem.FS.Open, name, unittest.LargestFile) // one that is used is read again, and reported
		return data
	})
	entries, _ := fs.ReadDir(l.Problem.FS, folder)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		isHelper := layout.ForTesting(name) && !submission.IsNotebook(name) || layout.InTestFolder(name) // a notebook is work, whatever its name
		if !entry.IsDir() && !junk.Hidden(entry.Name()) && isHelper && uses(name) {
			used = append(used, name)
		}
	}
	if dataFolder != "" {
		used = append(used, l.dataBelow(dataFolder, uses)...)
	}
	solutions := l.project().Solutions
	return slices.DeleteFunc(used, func(name string) bool {
		return !l.Has(name) || slices.ContainsFunc(solutions, func(solution string) bool {
			// A stub or a copy of the solution beside the tests would be tested in place of the student's file.
			namesake := path.Base(name) == path.Base(solution) || l.Has(path.Join(solution, path.Base(name)))
			standsIn := namesake && !layout.ForTesting(path.Base(name)) && !slices.Contains(unasked, name)
			return fspath.Within(name, solution) || standsIn
		})
	})
}

func (l reader) project() unittest.Project {
	p := unittest.Project{FS: l.Problem.FS}
	if reference := l.Problem.Reference; reference != nil && reference.Path != "" {
		p.Solutions = []string{reference.Path}
	}
	for _, listed := range l.Top.Get("submissions").List() {
		p.Solutions = append(p.Solutions, path.Clean(listed.Entries().Get("path").String()))
	}
	return p
}

// dataBelow lists the data that a test names, and finds through __file__ or the class path.
func (l reader) dataBelow(folder string, uses func(string) bool) (data []string) {
	_ = fs.WalkDir(l.Problem.FS, folder, func(name string, entry fs.DirEntry, err error) error { // a test that lacks a file says so
		isData := err == nil && !entry.IsDir() && path.Ext(name) != ".py" && !junk.Hidden(name)
		if isData && uses(name) {
			data = append(data, name)
		}
		return nil
	})
	return data
}
