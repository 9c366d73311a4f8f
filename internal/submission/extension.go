package submission

import (
	"path"
	"strings"

	"grader/internal/lang/syntax"
)

// Extension is path.Ext, but takes the .java.txt that Notepad gives to Main.java as one.
func Extension(name string) string {
	last := path.Ext(name)
	rest := strings.TrimSuffix(name, last)
	if strings.EqualFold(last, ".txt") && (syntax.ByExtension(rest) != nil || path.Ext(rest) == ".sh") {
		return path.Ext(rest) + last
	}
	return last
}

// IsNotebook reports whether a file is named as a Jupyter notebook.
func IsNotebook(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }
