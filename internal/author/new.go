package author

import (
	"embed"
	"io/fs"
	"os"
	"slices"
	"strings"

	"grader/internal/spec"
	"grader/problems"
)

//go:embed starter
var starter embed.FS

// CheckNew refuses a folder that a new problem cannot go in.
func CheckNew(dir string) error {
	if dir == "" {
		return misuse("the folder's name is empty")
	}
	if _, err := os.Lstat(dir); err == nil {
		entries, err := os.ReadDir(dir)
		if err != nil || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") }) {
			return misuse("%s exists already, and is not overwritten; name a new or an empty folder", dir)
		}
	}
	return nil
}

// New makes a problem to edit in dir: the starter, or a copy of from. A problem in another
// format is converted. Nothing is overwritten, and after an error nothing is left.
func New(dir string, from *problems.Problem) error {
	err := CheckNew(dir)
	if err != nil {
		return err
	}
	if from == nil {
		if from, err = problems.Load(starter, "starter/problem.yaml"); err != nil {
			return err
		}
	}
	write := spec.Copy
	if from.Spec == "" {
		write = spec.Write
	}
	if err := write(from, dir); err != nil {
		return misuse("cannot make %s: %w", dir, err)
	}
	return nil
}
