package unit

import (
	"maps"
	"slices"

	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/judge/unittest"
	"grader/internal/submission"
	"grader/problems"
)

// unitTests lists the unit tests of every group.
func unitTests(p *problems.Problem) (all []*unittest.Case) {
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if c.Unit != nil {
				all = append(all, c.Unit)
			}
		}
	}
	return all
}

// testFile is a file of tests, with how much students may know of each.
type testFile struct {
	suite unittest.Suite
	tests map[string]audience
	users []submission.File // the files of visible tests that bring it along
}

// beyond lists the tests that an audience must not read.
func (f *testFile) beyond(a audience) (ids []string) {
	for id, own := range f.tests {
		if own > a {
			ids = append(ids, id)
		}
	}
	return ids
}

// splitsRows reports whether an audience may read some rows of a test, and not others.
func (f *testFile) splitsRows(a audience) bool {
	open := map[string]bool{}
	for id, own := range f.tests {
		open[unittest.WithoutRow(id)] = open[unittest.WithoutRow(id)] || own <= a
	}
	return slices.ContainsFunc(f.beyond(a), func(id string) bool { return open[unittest.WithoutRow(id)] })
}

func testFilesOf(all []*unittest.Case) map[string]*testFile {
	files := map[string]*testFile{}
	for _, u := range all {
		name := u.Suite.File.Path
		if files[name] == nil {
			files[name] = &testFile{suite: *u.Suite, tests: map[string]audience{}}
		}
		if known, listed := files[name].tests[u.ID]; !listed || audienceOf(u) < known {
			files[name].tests[u.ID] = audienceOf(u)
		}
	}
	for _, u := range all {
		if u.ID == "" || u.ID != u.Suite.Tests[0] { // once for each suite
			continue
		}
		for _, id := range u.Unrun {
			if _, known := files[u.Suite.File.Path].tests[id]; !known {
				files[u.Suite.File.Path].tests[id] = staffOnly
			}
		}
		for _, used := range u.Suite.Support {
			if f := files[used.Path]; f != nil && !u.Hidden {
				f.users = append(f.users, u.Suite.File)
			}
		}
	}
	return files
}

// keepSecrets cuts hidden tests from the files of visible ones, and marks the suites that still load something secret.
func (l reader) keepSecrets(at yamlfile.Value) {
	all := unitTests(l.Problem)
	if len(all) == 0 || l.Errors.Any() {
		return
	}
	files, brought := testFilesOf(all), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if len(files[name].beyond(verdictOnly)) == 0 {
			continue
		}
		l.refuseHandingOver(at, name)
		support := files[name].suite.Framework().Support()
		for _, used := range files[name].suite.Support {
			isOpen := isPublic(l.Problem, used.Path) || support.HandsOut || support.IsSettings != nil && support.IsSettings(used.Path)
			brought[used.Path] = len(used.Data) > 0 && files[used.Path] == nil && !isOpen
		}
	}
	done := map[*unittest.Suite]*unittest.Case{}
	for _, u := range all {
		if first := done[u.Suite]; first != nil {
			u.Files, u.Secrets, u.Whole = first.Files, first.Secrets, first.Whole
			continue
		}
		done[u.Suite], u.Whole = u, new(*u.Suite)
		u.Whole.Secret = slices.ContainsFunc(u.Whole.Files(), func(f submission.File) bool {
			return files[f.Path] != nil && len(files[f.Path].beyond(verdictOnly)) > 0
		})
		if !u.Hidden {
			l.cutFor(u, files)
		}
		for _, f := range u.Suite.Files() {
			holdsHidden := u.Hidden && files[f.Path] != nil && len(files[f.Path].beyond(inFull)) > 0
			if (brought[f.Path] || holdsHidden) && !slices.Contains(u.Secrets, f.Path) {
				u.Secrets = append(u.Secrets, f.Path)
			}
		}
		u.Suite.Secret = len(u.Secrets) > 0 || audienceOf(u) != inFull
	}
}

// cutFor gives a visible test's suite the copies of its files that it may see. If they cannot be cut, they are its secrets.
func (l reader) cutFor(u *unittest.Case, files map[string]*testFile) {
	whole, copies := u.Suite.Files(), map[string]submission.File{}
	var uncut []string
	for _, file := range whole {
		copies[file.Path] = file
		f := files[file.Path]
		if f == nil || len(f.beyond(audienceOf(u))) == 0 {
			continue
		}
		u.Secrets = append(u.Secrets, file.Path)
		hidden, ok := f.beyond(audienceOf(u)), false
		if len(hidden) < len(f.tests) && !f.splitsRows(audienceOf(u)) {
			copies[file.Path], ok = f.suite.Without(hidden, f.users)
		}
		if !ok {
			uncut = append(uncut, file.Path)
		}
	}
	if len(uncut) == len(u.Secrets) {
		return
	}
	s := *u.Suite
	s.File = copies[s.File.Path]
	s.Support = l.support(&s, func(name string) submission.File { return submission.File{Path: name, Data: copies[name].Data} })
	s.Support = slices.DeleteFunc(s.Support, func(f submission.File) bool { return copies[f.Path].Path == "" })
	for _, name := range u.Provided {
		if !hasFile(&s, name) {
			s.Support = append(s.Support, copies[name])
		}
	}
	found, _ := s.Framework().Find(s.File, s.Support)
	left := unittest.WholeIDs(found)
	isGone := func(id string) bool { return !left[unittest.WithoutRow(id)] } // it may come from a hidden test
	if s.Framework().ReadsSource() && slices.ContainsFunc(s.Tests, isGone) {
		return
	}
	dropped := func(name string) bool { return copies[name].Path != "" && !hasFile(&s, name) }
	*u.Suite, u.Secrets = s, slices.DeleteFunc(uncut, dropped)
	u.Files = slices.DeleteFunc(slices.Clone(u.Files), dropped)
}

// isPublic reports whether students may read a file, though hidden tests bring it along.
func isPublic(p *problems.Problem, file string) bool {
	return includes(p, file) || givesVisibly(p, file) ||
		slices.ContainsFunc(p.Public, func(listed string) bool { return fspath.Within(file, listed) })
}

func includes(p *problems.Problem, file string) bool {
	for _, language := range p.Languages {
		if language.Include != "" && (language.Include == "." || fspath.Within(file, language.Include)) {
			return true
		}
	}
	return false
}

func givesVisibly(p *problems.Problem, file string) bool {
	gets := func(c problems.Case) bool {
		return slices.ContainsFunc(c.Given, func(g problems.Given) bool { return g.Data.File == file })
	}
	return slices.ContainsFunc(p.Groups, func(g problems.Group) bool { return !g.Hidden && slices.ContainsFunc(g.Cases, gets) })
}

// refuseHandingOver reports a file of hidden tests that a visible case could read.
func (l reader) refuseHandingOver(at yamlfile.Value, file string) {
	switch {
	case l.Errors.Any():
	case includes(l.Problem, file):
		at.Fail("move it out of that folder", "%s holds hidden tests, but include hands it to every submission", yamlfile.Quote(file))
	case givesVisibly(l.Problem, file):
		at.Fail("give only the data files", "%s holds hidden tests, but given hands it to a visible case", yamlfile.Quote(file))
	case slices.Contains(l.Problem.Public, file):
		l.Top.Get("public").Fail("move what is shared to a file of its own",
			"%s holds hidden tests, so it cannot be public", yamlfile.Quote(file))
	}
}

// audience says how much students may know of a test. Tests that differ in it never share a process.
type audience int

const (
	inFull audience = iota
	verdictOnly
	staffOnly
)

func audienceOf(u *unittest.Case) audience {
	switch {
	case u.Hidden:
		return staffOnly
	case u.Found.Failure != "":
		return verdictOnly
	}
	return inFull
}
