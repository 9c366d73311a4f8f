package pytest

import (
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// provides lists the course's own modules and packages that some tests import, from beside them or a folder above.
// One may be starter code, so it is listed only if the solutions show that it is not: none has it, and the tests name what they have.
func provides(p unittest.Project, files []submission.File) (provided []string) {
	tests := files[0].Path
	solved := lists.Map(lists.Filter(p.Solved(), isWork), fspath.Stem)
	isSolved := func(name string) bool { return slices.Contains(solved, name) }
	if !slices.ContainsFunc(files, func(f submission.File) bool { return slices.ContainsFunc(modulesNamed(f), isSolved) }) {
		return nil
	}
	users := slices.Clone(files)
	for i := 0; i < len(users); i++ {
		for _, module := range unittest.ImportsOf(syntax.ByExtension(users[i].Path), string(users[i].Data)) {
			top, _, _ := strings.Cut(module, ".")
			sources := sourcesOf(p, top, tests)
			if isSolved(top) || slices.ContainsFunc(lists.Map(sources, fspath.Stem), isSolved) {
				continue
			}
			for _, name := range sources {
				if !slices.ContainsFunc(users, func(f submission.File) bool { return f.Path == name }) {
					provided, users = append(provided, name), append(users, p.Read(name))
				}
			}
		}
	}
	return provided
}

func isWork(file string) bool {
	isSource := path.Ext(file) == ".py" || submission.IsNotebook(file)
	return isSource && path.Base(file) != "__init__.py" && !unittest.Layout{}.ForTesting(path.Base(file))
}

// modulesNamed lists the parts of a file's imports and of its strings, such as "src.work" or "work.py".
func modulesNamed(f submission.File) (names []string) {
	whole := unittest.ImportsOf(syntax.ByExtension(f.Path), string(f.Data))
	for _, t := range unittest.Tokenize("python", string(f.Data)) {
		if t.Kind == syntax.Literal && strings.Contains(t.Text, ".") && !strings.Contains(t.Text, " ") {
			whole = append(whole, t.Unquoted())
		}
	}
	return strings.FieldsFunc(strings.Join(whole, "."), func(r rune) bool { return r == '.' || r == '/' })
}

// sourcesOf finds a module, or all of a package, beside some tests or at the top. Other tests may be hidden, and stay behind.
func sourcesOf(p unittest.Project, module, tests string) []string {
	for _, folder := range []string{path.Dir(tests), "."} {
		start := path.Join(folder, module)
		if module != "" && p.Offers(start+".py", tests) {
			return []string{start + ".py"}
		}
		if module != "" && p.Offers(start+"/__init__.py", tests) && !fspath.Within(tests, start) {
			return lists.Filter(p.Below(start), func(name string) bool {
				return path.Ext(name) == ".py" && !unittest.Layout{}.ForTesting(strings.TrimPrefix(name, start+"/")) && p.Offers(name, tests)
			})
		}
	}
	return nil
}
