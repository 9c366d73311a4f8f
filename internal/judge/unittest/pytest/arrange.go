package pytest

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

func arrange(s *unittest.Suite, h *submission.Harnessed, own []submission.File) []string {
	h.Entry = unittest.DriverFolder + "/run_tests.py"
	// This takes the place of the student's.
	h.Files = append(h.Files, submission.File{Path: unittest.DriverFolder + "/pytest.ini", Data: []byte("[pytest]\n")})
	parts, _ := fs.Glob(embedded, "drivers/grader_*.py") // the pattern is valid
	for _, name := range parts {
		if path.Base(name) == "grader_pytest.py" && s.Framework().Finder != "pytest" { // a warm runtime imports all the parts
			continue
		}
		data, _ := embedded.ReadFile(name) // a test runs each
		h.Files = append(h.Files, submission.File{Path: unittest.DriverFolder + "/" + path.Base(name), Data: data})
	}
	var paths, tests, modules []string
	for _, f := range own {
		paths = append(paths, f.Path)
	}
	for _, f := range s.Files() {
		tests = append(tests, f.Path)
		modules = append(modules, unittest.ImportsOf(syntax.ByExtension(f.Path), string(f.Data))...)
	}
	return []string{"{{framework}}", s.Framework().Finder, "{{files}}", strings.Join(paths, ":"),
		"{{tests}}", strings.Join(tests, ":"), "{{imports}}", strings.Join(modules, ":")}
}

// namesFolder reports whether Python code expects files in the folder that they lost by being handed in as all there is.
func namesFolder(s *unittest.Suite, name string, files []submission.File) bool {
	has := func(file string) bool {
		return slices.ContainsFunc(files, func(f submission.File) bool { return f.Path == file })
	}
	isPackage := has("__init__.py") && !has(name+".py")
	if isPackage && slices.ContainsFunc(files, importsRelatively) {
		return true
	}
	return slices.ContainsFunc(unittest.ImportsOf(syntax.ByID("python"), string(s.File.Data)), func(module string) bool {
		inner, within := strings.CutPrefix(module, name+".")
		importsPackage := module == name && isPackage
		return importsPackage || within && (isPackage || has(inner+".py"))
	}) || slices.ContainsFunc(unittest.Tokenize("python", string(s.File.Data)), func(t syntax.Token) bool {
		inner, within := strings.CutPrefix(t.Unquoted(), name+"/")
		return t.Kind == syntax.Literal && within && has(inner)
	})
}

// importsRelatively reports a module, outside any folder, that imports from the package around it.
func importsRelatively(f submission.File) bool {
	isModule := path.Dir(f.Path) == "." && path.Ext(f.Path) == ".py" && f.Path != "__init__.py"
	return isModule && slices.Contains(syntax.ByID("python").Outline(string(f.Data)).Imports, ".")
}
