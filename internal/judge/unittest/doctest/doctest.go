// Package doctest holds Python's doctest. The examples are the teacher's, and run against the student's module.
package doctest

import (
	"bytes"
	"embed"
	"fmt"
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

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is doctest.
var Family = &unittest.Family{Files: embedded, Own: &unittest.Support{
	Claims:   claims,
	Brings:   brings,
	Provides: provides,
	Reduce:   docstringsOf,
	Take:     func(s *unittest.Suite, source *submission.Source) []submission.File { return importer(s).Take(source) },
	Arrange:  arrange,
}}

var (
	example    = text.Pattern(`(?m)^[ \t]*(?:[rR]?"""|[rR]?''')?>>> (.*)`)
	otherTests = text.Pattern(`(?m)^\s*((async )?def test|(import|from) (unittest|pytest)\b|class .*TestCase)`)
	identifier = text.Pattern(`^[A-Za-z_]\w*$`)
)

func isModule(f submission.File) bool { return path.Ext(f.Path) == ".py" }

func claims(_ unittest.Project, f submission.File) string {
	isText := syntax.ByExtension(f.Path) == nil && !submission.IsNotebook(f.Path)
	if example().Match(f.Data) && (isText || isModule(f) && !otherTests().Match(f.Data)) {
		return "doctest"
	}
	return ""
}

func importsOf(src string) []string { return unittest.ImportsOf(syntax.ByID("python"), src) }

// importedByExamples lists modules.
func importedByExamples(f submission.File) (modules []string) {
	for _, match := range example().FindAllStringSubmatch(string(f.Data), -1) {
		modules = append(modules, importsOf(match[1])...)
	}
	return lists.Filter(modules, func(name string) bool { return !strings.HasPrefix(name, ".") })
}

// brings lists the helpers that are named or placed like tests.
func brings(p unittest.Project, tests submission.File) []string {
	return lists.Filter(helpersOf(p, tests), unittest.Layout{}.ForTesting)
}

// provides lists the others. With no solution, any of them may be starter code.
func provides(p unittest.Project, files []submission.File) []string {
	if len(p.Solved()) == 0 {
		return nil
	}
	return helpersOf(p, files[0])
}

// helpersOf lists the modules that examples import, and that no solution has.
func helpersOf(p unittest.Project, tests submission.File) (helpers []string) {
	solved, modules := lists.Map(p.Solved(), fspath.Stem), importedByExamples(tests)
	isSolved := func(module string) bool { return slices.Contains(solved, module) }
	if !isModule(tests) && len(solved) > 0 && !slices.ContainsFunc(modules, isSolved) { // any of them may be the one to write
		return nil
	}
	for i := 0; i < len(modules); i++ {
		if isSolved(modules[i]) || isModule(tests) && modules[i] == fspath.Stem(tests.Path) {
			continue
		}
		names := []string{path.Join(path.Dir(tests.Path), modules[i]+".py"), modules[i] + ".py"}
		at := slices.IndexFunc(names, func(name string) bool { return p.Offers(name, tests.Path) })
		if at >= 0 && !slices.Contains(helpers, names[at]) {
			helpers, modules = append(helpers, names[at]), append(modules, importsOf(string(p.Read(names[at]).Data))...)
		}
	}
	return helpers
}

// importer is a file of unit tests that only imports the student's module, which is then found and loaded as for any such file.
func importer(s *unittest.Suite) *unittest.Suite {
	src, name := "", fspath.Stem(s.File.Path)
	if isModule(s.File) && identifier().MatchString(name) {
		src = "import " + name + " as module\n"
	} else if isModule(s.File) {
		src = fmt.Sprintf("import importlib\nmodule = importlib.import_module(%q)\n", name)
	}
	for _, module := range importedByExamples(s.File) {
		if !slices.ContainsFunc(strings.Split(module, "."), func(part string) bool { return !identifier().MatchString(part) }) {
			src += "if False:\n    import " + module + "\n"
		}
	}
	helpers := lists.Map(s.Support, func(f submission.File) submission.File { return submission.File{Path: path.Base(f.Path), Data: f.Data} })
	return &unittest.Suite{Builtin: "unittest", File: submission.File{Path: "grader_module.py", Data: []byte(src)}, Support: helpers}
}

// arrange has the driver of unittest beside ours, which imports it.
func arrange(s *unittest.Suite, h *submission.Harnessed, own []submission.File) []string {
	*h = importer(s).Harness("", own)[0]
	driver := &h.Files[len(h.Files)-1]
	driver.Path, driver.Data = path.Join(unittest.DriverFolder, "python.py"), bytes.TrimSuffix(driver.Data, []byte("main()\n"))
	h.Entry = path.Join(unittest.DriverFolder, s.Framework().Driver)
	h.Files = append(h.Files, submission.File{Path: path.Join(unittest.DriverFolder, "examples.txt"), Data: s.File.Data})
	return nil
}
