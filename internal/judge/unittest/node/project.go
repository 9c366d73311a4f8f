package node

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// This file finds the teacher's part of an npm project.

const manifestFile = "package.json"

// compiled are the sources that Node cannot read without the framework's help.
var compiled = []string{".ts", ".tsx", ".jsx", ".mts", ".cts"}

var (
	settingsName = text.Pattern(`(?i)^(package\.json|[jt]sconfig.*\.json|\.(babel|swc|mocha|postcss)rc(\.\w+)?|mocha\.opts|` +
		`(jest|babel|vite|vitest|postcss)([.-][\w.]+)?\.config(\.\w+)+|vitest\.(workspace|projects)\.\w+)$`)
	testName   = text.Pattern(`(?i)[._-](test|spec)s?\.[cm]?[jt]sx?$|\.snap$`)
	testFolder = text.Pattern(`(?i)(^|/)(__\w+__|([\w-]+[_-])?(tests?|specs?)([_-]\w+)?|fixtures|hidden)/`)
	helperName = text.Pattern(`(?i:(^|[._-])(setup|teardown|jest|vitest|mocha|mock|test))|Set[uU]p|Teardown|Mock|Test`)
	setUpCode  = text.Pattern(`\bglobal(This)?\.\w+ *=[^=]|(?m)^(before|after)(Each)?\(`)
	testCode   = text.Pattern(`\b(describe|it|test|suite|specify)(\.\w+)*\(`)
)

func javascript() *syntax.Language { return syntax.ByID("javascript") }

func extensions() []string { return slices.Concat(javascript().Extensions, compiled) }

func isCode(name string) bool { return slices.Contains(extensions(), path.Ext(name)) }

func isSettings(name string) bool { return settingsName().MatchString(path.Base(name)) }

func tokens(f submission.File) syntax.Tokens { return unittest.Tokenize("javascript", string(f.Data)) }

func importsOf(f submission.File) []string {
	if !isCode(f.Path) {
		return nil
	}
	return unittest.ImportsOf(javascript(), string(f.Data))
}

// manifest is a package.json.
type manifest struct {
	Scripts                       map[string]string
	Dependencies, DevDependencies map[string]string
	Jest, Mocha, Babel            json.RawMessage
}

func manifestOf(f submission.File) (m manifest) {
	_ = json.Unmarshal(f.Data, &m) // Node says what is wrong with it
	return m
}

// among reads a file of a list.
func among(files []submission.File) func(name string) submission.File {
	return func(name string) submission.File {
		if i := slices.IndexFunc(files, func(f submission.File) bool { return f.Path == name }); i >= 0 {
			return files[i]
		}
		return submission.File{}
	}
}

// foldersAbove starts with a file's own, and ends with the top.
func foldersAbove(file string) (folders []string) {
	for file != "." {
		file = path.Dir(file)
		folders = append(folders, file)
	}
	return folders
}

// rootOf finds the package that a file belongs to. A package.json that only says type: module makes none.
func rootOf(file string, read func(name string) submission.File) (string, manifest) {
	for _, folder := range foldersAbove(file) {
		if m := manifestOf(read(path.Join(folder, manifestFile))); len(m.Scripts)+len(m.Dependencies)+len(m.DevDependencies)+len(m.Jest) > 0 {
			return folder, m
		}
	}
	return ".", manifest{}
}

// frameworkOf goes by a file's imports, then by the project's test script, and then by its packages.
func frameworkOf(p unittest.Project, f submission.File) string {
	if !isCode(f.Path) {
		return ""
	}
	byImport := map[string]string{"vitest": "vitest", "node:test": "node", "@jest/globals": "jest", "mocha": "mocha"}
	for _, name := range importsOf(f) {
		if byImport[name] != "" {
			return byImport[name]
		}
	}
	_, m := rootOf(f.Path, p.Read)
	if strings.Contains(m.Scripts["test"], "react-scripts test") {
		return "jest"
	}
	packages := []string{"vitest", "jest", "mocha"}
	for _, name := range packages {
		if slices.Contains(unittest.WordsOf(m.Scripts["test"]), name) {
			return name
		}
	}
	for _, name := range packages {
		if m.Dependencies[name]+m.DevDependencies[name] != "" {
			return name
		}
	}
	return ""
}

// candidates lists the files that an import of a path may mean.
func candidates(name string) []string {
	all, stem := []string{name}, name
	if isCode(name) { // TypeScript names a.ts as a.js
		stem = strings.TrimSuffix(name, path.Ext(name))
	}
	for _, start := range []string{stem, name + "/index"} {
		for _, extension := range append(extensions(), ".json") {
			all = append(all, start+extension)
		}
	}
	return all
}

// wordsIn lists what may be a path in a file: its strings, or else all of its words.
func wordsIn(f submission.File) (words []string) {
	split := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t\n\"',=[]{}", r) })
	}
	switch {
	case path.Base(f.Path) == manifestFile: // its other keys name the student's files
		m := manifestOf(f)
		return split(strings.Join([]string{m.Scripts["test"], string(m.Jest), string(m.Mocha), string(m.Babel)}, " "))
	case isCode(f.Path):
		for _, t := range tokens(f) {
			if t.Kind == syntax.Literal {
				words = append(words, t.Unquoted())
			}
		}
	case isSettings(f.Path):
		return split(string(f.Data))
	}
	return words
}

// setsUp reports a file that Mocha would load with all that the folder holds, for its globals or its hooks.
func setsUp(f submission.File, tests string) bool {
	isBeside := f.Path != tests && path.Dir(f.Path) == path.Dir(tests) && testFolder().MatchString(tests) && isCode(f.Path)
	return isBeside && setUpCode().Match(f.Data) && !testCode().Match(f.Data)
}

// gathering collects the teacher's files for one file of tests.
type gathering struct {
	unittest.Project
	tests, root string
	all, solved []string
	// laidOut says that a solution has the names that the tests import, so that a source which it lacks is no student's work.
	laidOut bool
	brought []string
	unsure  []string // those of them that may be starter code, unless a solution lacks them
}

// brings lists the files whose place or name shows them to be the teacher's.
func brings(p unittest.Project, tests submission.File) []string {
	g := gather(p, tests)
	return lists.Filter(g.brought[1:], func(name string) bool { return !slices.Contains(g.unsure, name) })
}

// provides lists the other files that the tests use, and that no solution has.
func provides(p unittest.Project, files []submission.File) []string {
	if len(p.Solved()) == 0 {
		return nil
	}
	return gather(p, files[0]).unsure
}

func gather(p unittest.Project, tests submission.File) gathering {
	g := gathering{Project: p, tests: tests.Path, solved: lists.Map(p.Solved(), shortName), brought: []string{tests.Path}}
	g.root, _ = rootOf(tests.Path, p.Read)
	g.all = lists.Filter(p.Below(g.root), func(name string) bool { return p.Offers(name, tests.Path) })
	g.laidOut = len(g.solved) == 0 || slices.ContainsFunc(importsOf(tests), func(name string) bool {
		return strings.HasPrefix(name, ".") && g.isSolved(name)
	})
	for _, folder := range foldersAbove(tests.Path) {
		g.takeSettings(folder)
	}
	g.take(path.Join(path.Dir(tests.Path), "__snapshots__", path.Base(tests.Path)+".snap"))
	g.take(tests.Path + ".snapshot")
	for _, name := range g.all {
		isDeclaration := strings.HasSuffix(name, ".d.ts") && !g.isSolved(name)
		isFoundByName := unittest.HasPart(name, "__mocks__") || shortName(name) == "setupTests"
		if isFoundByName || isDeclaration || path.Dir(name) == path.Dir(tests.Path) && setsUp(p.Read(name), tests.Path) {
			g.take(name)
		}
	}
	for i := 0; i < len(g.brought); i++ {
		g.follow(p.Read(g.brought[i]))
	}
	return g
}

func (g *gathering) take(name string) {
	if !slices.Contains(g.brought, name) && g.Offers(name, g.tests) {
		g.brought = append(g.brought, name)
	}
}

func (g *gathering) takeSettings(folder string) {
	for _, name := range g.In(folder) {
		if isSettings(name) {
			g.take(name)
		}
	}
}

func (g *gathering) isSolved(name string) bool { return slices.Contains(g.solved, shortName(name)) }

// shortName is a file's name without its folder, and a source's without its extension too.
func shortName(name string) string {
	if isCode(name) {
		return fspath.Stem(name)
	}
	return path.Base(name)
}

// follow takes the teacher's files among those that a file names.
func (g *gathering) follow(f submission.File) {
	imports := importsOf(f)
	for _, word := range wordsIn(f) {
		isPackage := slices.Contains(imports, word) && !strings.HasPrefix(word, ".")
		if word == "" || isPackage {
			continue
		}
		isModule := isSettings(f.Path) || strings.HasPrefix(word, ".")
		for _, name := range g.named(f.Path, strings.TrimPrefix(word, "<rootDir>/"), isModule) {
			may, sure := g.isTeachers(name, isSettings(f.Path))
			if may && !sure && !slices.Contains(g.brought, name) {
				g.unsure = append(g.unsure, name)
			}
			if may {
				g.take(name)
			}
		}
	}
}

// named lists the files that a word may stand for. Data may also be named by its folder, or in parts, as path.join has it.
func (g *gathering) named(from, word string, isModule bool) []string {
	for _, folder := range []string{path.Dir(from), g.root} {
		names := []string{path.Join(folder, word)}
		if isModule {
			names = candidates(names[0])
		}
		if i := slices.IndexFunc(names, func(name string) bool { return g.Offers(name, g.tests) }); i >= 0 {
			return names[i : i+1]
		}
	}
	return lists.Filter(g.all, func(name string) bool {
		isData := !isCode(name) && !testName().MatchString(name) && testFolder().MatchString(name) && !isSettings(from)
		inFolder := path.Dir(name) != path.Dir(from) && path.Base(path.Dir(name)) == path.Base(word)
		return isData && (path.Base(name) == path.Base(word) || inFolder)
	})
}

// isTeachers tells a helper from starter code, which would be tested in place of the student's.
func (g *gathering) isTeachers(name string, bySettings bool) (may, sure bool) {
	below := func(folder string) string { return strings.TrimPrefix(name, folder+"/") }
	isHelper := helperName().MatchString(path.Base(name))
	switch {
	case bySettings && (testName().MatchString(name) || isCode(name) && testCode().Match(g.Read(name).Data)): // other tests, which may be hidden
		return false, false
	case testFolder().MatchString(below(g.root)), bySettings && isHelper:
		return true, true
	}
	return !g.isSolved(name) && (g.laidOut || isHelper || !isCode(name)), isHelper || isSettings(name)
}
