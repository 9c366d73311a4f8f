package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/submission"
)

// Start is a file to start from: by its own entry point, or through a driver that calls its solution.
type Start struct {
	*Workspace
	*Unit
	Driver   *submission.File
	Prepares bool // as in submission.Harnessed
	AsIs     bool // likewise
	Runner   *submission.Runner
}

// starts finds the ways to run a submission that its source favours, own entry points first, and the rest.
func starts(s *submission.Source, spaces []*Workspace, settings Settings) (favoured, rest []Start, err error) {
	var all, mains, functions []Start
	for _, w := range spaces {
		for _, u := range w.Units {
			cameAlong := s.Entry != "" && u.Original != s.Entry && !u.Given
			if u.Header || isBlank(u.Data) || cameAlong {
				continue
			}
			all = append(all, Start{Workspace: w, Unit: u})
			if u.Entry {
				mains = append(mains, Start{Workspace: w, Unit: u})
			}
			if driver, ok := settings.Drivers[w.ID]; ok && (u.Solution || w.Syntax == "") {
				functions = append(functions, Start{Workspace: w, Unit: u, Driver: &driver})
			}
		}
	}
	if len(all) == 0 {
		return nil, nil, submission.Unusable("%s is empty", s.Name)
	}
	// The problem's own files may bring the entry point. A script of the problem's counts
	// only if it is called main or imports a file of the student's.
	providesEntry := func(st Start) bool {
		return st.Given && (!st.traits.Script || strings.Trim(fspath.Stem(st.Path), "_") == "main" ||
			slices.ContainsFunc(Closure(st.Unit), func(u *Unit) bool { return !u.Given }))
	}
	if handedIn := func(st Start) bool { return !st.Given }; slices.ContainsFunc(mains, providesEntry) {
		mains, functions = lists.Filter(mains, providesEntry), nil
	} else if slices.ContainsFunc(all, handedIn) {
		all, mains, functions = lists.Filter(all, handedIn), lists.Filter(mains, handedIn), lists.Filter(functions, handedIn)
	}
	rest = slices.Concat(mains, functions)
	if isWork := func(st Start) bool { return !st.IsTestOrTool() }; slices.ContainsFunc(slices.Concat(mains, functions), isWork) {
		mains, functions = lists.Filter(mains, isWork), lists.Filter(functions, isWork)
	}
	if len(mains) == 0 && len(functions) == 0 {
		// The compiler will say what is missing, or what mistake hid the entry point.
		all = narrow(s, all)
		if len(all) > 1 && (all[0].traits.Script || all[0].Workspace != all[len(all)-1].Workspace) {
			return nil, nil, submission.Unusable("%s has no entry point, in any of %s", s.Name, namesOf(all))
		}
		return all[:1], nil, nil
	}
	mains, functions = narrow(s, mains), narrow(s, functions)
	if len(functions) == 1 && len(mains) > 1 && !slices.ContainsFunc(mains, func(m Start) bool { return !m.uses(functions[0]) }) {
		mains = nil // each of them only calls the function, as a student's own test does
	}
	if len(mains) == 1 && len(functions) > 1 {
		if used := lists.Filter(functions, func(f Start) bool { return mains[0].Unit == f.Unit || mains[0].uses(f) }); len(used) > 0 {
			functions = used[:1]
		}
	}
	favoured = slices.Concat(mains, functions)
	return favoured, lists.Filter(rest, func(st Start) bool { return !slices.Contains(favoured, st) }), nil
}

// ambiguity is nil for one way, or for a program and a function in one language.
func ambiguity(s *submission.Source, ways []Start) error {
	mixed := slices.ContainsFunc(ways, func(st Start) bool { return st.Workspace != ways[0].Workspace })
	programAndFunction := len(ways) == 2 && ways[0].Driver == nil && ways[1].Driver != nil
	if len(ways) == 1 || programAndFunction && !mixed {
		return nil
	}
	advice := "keep one of them"
	if mixed {
		advice += ", or name the language"
	}
	return submission.Unusable("%s has more than one possible entry point: %s; %s", s.Name, namesOf(ways), advice)
}

// narrow drops candidates only on evidence: that another one uses them, or by a convention of the language.
func narrow(s *submission.Source, candidates []Start) []Start {
	if len(candidates) < 2 {
		return candidates
	}
	used := map[*Unit]bool{}
	for _, c := range candidates {
		for _, needed := range Closure(c.Unit)[1:] {
			used[needed] = true
		}
	}
	oneLanguage := func() bool { return candidates[0].Workspace == candidates[len(candidates)-1].Workspace }
	for _, prefer := range []func(Start) bool{
		func(st Start) bool { return !st.IsTestOrTool() },
		func(st Start) bool { return !strings.EqualFold(fspath.Stem(st.Original), "test") },
		func(st Start) bool { return !used[st.Unit] },
		func(st Start) bool { return !submission.IsNotebook(st.Original) },
		func(st Start) bool { return oneLanguage() && fspath.Stem(st.Original) == "__main__" },
		func(st Start) bool {
			return oneLanguage() && (st.traits.Script || s.Own) && strings.EqualFold(fspath.Stem(st.Original), "main")
		},
	} {
		if preferred := lists.Filter(candidates, prefer); len(preferred) > 0 {
			candidates = preferred
		}
	}
	// Identical copies of one file count as one.
	if !slices.ContainsFunc(candidates, func(st Start) bool {
		usesOthers := len(st.Needs) > 0 || st.traits.hasHeaders() && len(st.Units) > len(candidates)
		return usesOthers || string(st.Data) != string(candidates[0].Data)
	}) {
		return candidates[:1]
	}
	return candidates
}

func (st Start) uses(other Start) bool { return slices.Contains(Closure(st.Unit)[1:], other.Unit) }

var (
	testFolders = []string{"test", "tests", "__tests__"}
	toolFolders = []string{"_drivers", "drivers", "scripts", "tools", "docs", "examples", "old", "backup"}
)

// IsTestOrTool recognises a project's tests and tools by where they lie, what they are called and what they import.
func (u *Unit) IsTestOrTool() bool {
	name := strings.ToLower(fspath.Stem(u.Original))
	isTool := func(b *Builtin) bool { return slices.Contains(b.ToolFiles, path.Base(u.Original)) }
	if strings.HasPrefix(name, "test_") || anyBuiltin(isTool) {
		return true
	}
	for _, suffix := range []string{"_test", "_tests", ".test", ".spec", ".config"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return u.UsesTestFramework() || u.InTestFolder() || u.inFolder(toolFolders)
}

// UsesTestFramework reports whether the file imports one.
func (u *Unit) UsesTestFramework() bool {
	return slices.ContainsFunc(slices.Concat(u.Imports, u.Headers), func(imported string) bool {
		isFramework := func(start string) bool { return strings.HasPrefix(imported, start) || path.Base(imported) == start }
		return anyBuiltin(func(b *Builtin) bool { return slices.ContainsFunc(b.TestImports, isFramework) })
	})
}

// InTestFolder reports whether the file lies in a folder of tests.
func (u *Unit) InTestFolder() bool { return u.inFolder(testFolders) }

func (u *Unit) inFolder(names []string) bool {
	folders := strings.Split(strings.ToLower(path.Dir(u.Original)), "/")
	return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(names, folder) })
}

func namesOf(starts []Start) string {
	names := lists.Map(starts, func(st Start) string { return st.Original })
	slices.Sort(names)
	return text.List(slices.Compact(names))
}
