package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission"
)

// start is a file to start from: by its own entry point, or through a driver that calls its solution.
type start struct {
	*workspace
	*unit
	driver   *submission.File
	prepares bool // as in submission.Harnessed
}

// starts finds the ways to run a submission that its source favours, own entry points first, and the rest.
func starts(s *submission.Source, spaces []*workspace, settings Settings) (favoured, rest []start, err error) {
	var all, mains, functions []start
	for _, w := range spaces {
		for _, u := range w.units {
			if u.header || isBlank(u.Data) || s.Entry != "" && u.original != s.Entry && !u.given {
				continue
			}
			all = append(all, start{workspace: w, unit: u})
			if u.Entry {
				mains = append(mains, start{workspace: w, unit: u})
			}
			if driver, ok := settings.Drivers[w.ID]; ok && (u.Solution || w.Syntax == "") {
				functions = append(functions, start{workspace: w, unit: u, driver: &driver})
			}
		}
	}
	if len(all) == 0 {
		return nil, nil, submission.Unusable("%s is empty", s.Name)
	}
	// The problem's own files may bring the entry point. A script of the problem's counts
	// only if it is called main or imports a file of the student's.
	providesEntry := func(st start) bool {
		return st.given && (!st.traits.script || strings.Trim(fspath.Stem(st.Path), "_") == "main" ||
			slices.ContainsFunc(closure(st.unit), func(u *unit) bool { return !u.given }))
	}
	if handedIn := func(st start) bool { return !st.given }; slices.ContainsFunc(mains, providesEntry) {
		mains, functions = filter(mains, providesEntry), nil
	} else if slices.ContainsFunc(all, handedIn) {
		all, mains, functions = filter(all, handedIn), filter(mains, handedIn), filter(functions, handedIn)
	}
	rest = slices.Concat(mains, functions)
	if isWork := func(st start) bool { return !st.isTestOrTool() }; slices.ContainsFunc(slices.Concat(mains, functions), isWork) {
		mains, functions = filter(mains, isWork), filter(functions, isWork)
	}
	if len(mains) == 0 && len(functions) == 0 {
		// The compiler will say what is missing, or what mistake hid the entry point.
		all = narrow(s, all)
		if len(all) > 1 && (all[0].traits.script || all[0].workspace != all[len(all)-1].workspace) {
			return nil, nil, submission.Unusable("%s has no entry point, in any of %s", s.Name, namesOf(all))
		}
		return all[:1], nil, nil
	}
	mains, functions = narrow(s, mains), narrow(s, functions)
	if len(functions) == 1 && len(mains) > 1 && !slices.ContainsFunc(mains, func(m start) bool { return !m.uses(functions[0]) }) {
		mains = nil // each of them only calls the function, as a student's own test does
	}
	if len(mains) == 1 && len(functions) > 1 {
		if used := filter(functions, func(f start) bool { return mains[0].unit == f.unit || mains[0].uses(f) }); len(used) > 0 {
			functions = used[:1]
		}
	}
	favoured = slices.Concat(mains, functions)
	return favoured, filter(rest, func(st start) bool { return !slices.Contains(favoured, st) }), nil
}

// ambiguity is nil for one way, or for a program and a function in one language.
func ambiguity(s *submission.Source, ways []start) error {
	mixed := slices.ContainsFunc(ways, func(st start) bool { return st.workspace != ways[0].workspace })
	if len(ways) == 1 || len(ways) == 2 && !mixed && ways[0].driver == nil && ways[1].driver != nil {
		return nil
	}
	advice := "keep one of them"
	if mixed {
		advice += ", or name the language"
	}
	return submission.Unusable("%s has more than one possible entry point: %s; %s", s.Name, namesOf(ways), advice)
}

// narrow drops candidates only on evidence: that another one uses them, or by a convention of the language.
func narrow(s *submission.Source, candidates []start) []start {
	if len(candidates) < 2 {
		return candidates
	}
	used := map[*unit]bool{}
	for _, c := range candidates {
		for _, needed := range closure(c.unit)[1:] {
			used[needed] = true
		}
	}
	oneLanguage := func() bool { return candidates[0].workspace == candidates[len(candidates)-1].workspace }
	for _, prefer := range []func(start) bool{
		func(st start) bool { return !st.isTestOrTool() },
		func(st start) bool { return !strings.EqualFold(fspath.Stem(st.original), "test") },
		func(st start) bool { return !used[st.unit] },
		func(st start) bool { return !submission.IsNotebook(st.original) },
		func(st start) bool { return oneLanguage() && fspath.Stem(st.original) == "__main__" },
		func(st start) bool {
			return oneLanguage() && (st.traits.script || s.Own) && strings.EqualFold(fspath.Stem(st.original), "main")
		},
	} {
		if preferred := filter(candidates, prefer); len(preferred) > 0 {
			candidates = preferred
		}
	}
	// Identical copies of one file count as one.
	if !slices.ContainsFunc(candidates, func(st start) bool {
		return string(st.Data) != string(candidates[0].Data) || len(st.needs) > 0 || st.traits.headers && len(st.units) > len(candidates)
	}) {
		return candidates[:1]
	}
	return candidates
}

func (st start) uses(other start) bool { return slices.Contains(closure(st.unit)[1:], other.unit) }

var (
	testFolders = []string{"test", "tests", "__tests__"}
	toolFolders = []string{"_drivers", "drivers", "scripts", "tools", "docs", "examples", "old", "backup"}
)

// isTestOrTool recognises a project's tests and tools by where they lie, what they are called and what they import.
func (u *unit) isTestOrTool() bool {
	name := strings.ToLower(fspath.Stem(u.original))
	if base := path.Base(u.original); strings.HasPrefix(name, "test_") || base == "conftest.py" || base == "setup.py" {
		return true
	}
	for _, suffix := range []string{"_test", "_tests", ".test", ".spec", ".config"} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	return u.usesTestFramework() || u.inFolder(testFolders) || u.inFolder(toolFolders)
}

func (u *unit) usesTestFramework() bool {
	return slices.ContainsFunc(slices.Concat(u.Imports, u.Headers), func(imported string) bool {
		return slices.ContainsFunc([]string{"org.junit", "gtest/", "catch2/", "catch.hpp", "doctest.h", "pytest", "node:test"},
			func(framework string) bool { return strings.HasPrefix(imported, framework) })
	})
}

func (u *unit) inFolder(names []string) bool {
	folders := strings.Split(strings.ToLower(path.Dir(u.original)), "/")
	return slices.ContainsFunc(folders, func(folder string) bool { return slices.Contains(names, folder) })
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// wordsOf returns one word for each item.
func wordsOf[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

func namesOf(starts []start) string {
	names := wordsOf(starts, func(st start) string { return st.original })
	slices.Sort(names)
	return text.List(slices.Compact(names))
}
