package submission

import (
	"slices"

	"grader/internal/archive"
)

// Unpack opens the archives among files as FromFiles does, but keeps every
// folder's name, so that a caller can share the files out among problems. An
// archive beside source files stays packed, as it may be for another problem.
func Unpack(name string, files []File) ([]File, error) {
	packed := func(f File) bool { return archive.Named(f.Path) || archive.Is(f.Data) }
	if HasSource(files) || !slices.ContainsFunc(files, packed) {
		return files, nil
	}
	c := cleaner{name: name, sizeLeft: MaxSize}
	return c.clean(files, 0)
}

// IsLeftover reports whether an editor, a build or an operating system left a file or folder of this name.
func IsLeftover(name string, isFolder bool) bool { return isLeftover(name, isFolder) }

// MarksEnvironment reports whether a file of this name shows its folder to be made by a tool.
func MarksEnvironment(name string) bool { return slices.Contains(environmentMarks, name) }
