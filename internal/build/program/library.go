package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"grader/internal/submission"
)

// HasModule reports whether one of the files, or a folder of them, is the module or header, in any letter case.
func HasModule(files []submission.File, module string) bool {
	return slices.ContainsFunc(files, func(f submission.File) bool { return editsBetween(f.Path, module) == 0 })
}

// IsOwnModule reports whether a program's files show that what it lacks is a part of it, and no library:
// it is there under a path or a spelling that is slightly off, or it is included as C includes a program's own headers.
func IsOwnModule(files []submission.File, module string) bool {
	mostEdits := 1
	if len(module) > 5 {
		mostEdits = 2
	}
	return slices.ContainsFunc(files, func(f submission.File) bool {
		if isHeader(module) && !strings.Contains(module, "/") && bytes.Contains(f.Data, []byte(`"`+module+`"`)) {
			return true
		}
		// A file that uses a library is often named after it.
		edits := editsBetween(f.Path, module)
		return len(files) > 1 && (edits == 0 || edits <= mostEdits && !bytes.Contains(f.Data, []byte(module)))
	})
}

// editsBetween is the fewest edits that make a module's name of some consecutive parts of a file's path.
func editsBetween(file, module string) int {
	file, module = strings.ToLower(file), strings.ToLower(module)
	if isHeader(module) != isHeader(file) {
		return len(module)
	}
	if !isHeader(module) {
		file, module = strings.TrimSuffix(file, path.Ext(file)), strings.ReplaceAll(module, ".", "/")
	}
	parts, length, fewest := strings.Split(file, "/"), strings.Count(module, "/")+1, len(module)
	for i := 0; i+length <= len(parts); i++ {
		fewest = min(fewest, levenshtein.ComputeDistance(strings.Join(parts[i:i+length], "/"), module))
	}
	return fewest
}
