// Package pytest holds Python's frameworks: pytest, and unittest of the standard library.
package pytest

import (
	"embed"
	"path"
	"strings"

	"grader/internal/judge/unittest"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

//go:embed frameworks.yaml drivers
var embedded embed.FS

// Family is pytest and unittest.
var Family = &unittest.Family{
	Files: embedded,
	Finders: []unittest.Finder{
		{Name: "unittest", Find: func(src string, support []string) ([]unittest.Test, error) { return findPython(src, support, false) }},
		{Name: "pytest", Find: func(src string, support []string) ([]unittest.Test, error) { return findPython(src, support, true) }},
	},
	Languages: map[string]unittest.Support{"python": {
		Fallback:    "pytest", // its tests need no import, and may use unittest.mock
		Arrange:     arrange,
		NeedsFolder: namesFolder,
		Names:       func(t syntax.Token, file string, _ bool) bool { return unittest.NamesFile(t, file) },
		Around:      around,
		Provides:    provides,
		Apart:       apart,
		Dialect:     unittest.Dialect{Declare: declare, End: end, EmptyBlock: "pass", Interpolation: "{"},
	}},
	StandsIn:  standsIn,
	PerFolder: "__init__.py",
}

func standsIn(f submission.File) bool {
	return path.Base(f.Path) == "conftest.py" || f.Path == "__init__.py" ||
		unittest.HasPart(strings.TrimSuffix(f.Path, ".py"), "pytest", "_pytest", "pluggy", "unittest", "gradescope_utils", unittest.DriverFolder)
}

// around gives a file in a folder of tests the data below it, which it finds through __file__.
func around(file string, layout unittest.Layout) (unasked []string, dataFolder string) {
	if layout.InTestFolder(file) {
		dataFolder = path.Dir(file)
	}
	for above := path.Dir(file); ; above = path.Dir(above) {
		unasked = append(unasked, path.Join(above, "conftest.py"))
		if above == "." {
			return unasked, dataFolder
		}
		if marker := path.Join(above, "__init__.py"); layout.InTestFolder(marker) {
			unasked = append(unasked, marker)
		}
	}
}
