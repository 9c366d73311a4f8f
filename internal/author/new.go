package author

import (
	"embed"
	"io/fs"
	"os"
	"slices"
	"strings"

	"grader/internal/author/spec"
	"grader/problems"
)

// Each folder of starters is a kind of problem that `new --kind` makes.
//
//go:embed starters
var starters embed.FS

// DefaultKind is the starter for a program that reads input and prints an answer.
const DefaultKind = "program"

// Kinds lists the starters.
func Kinds() (names []string) {
	entries, _ := starters.ReadDir("starters") // the folder is built in
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Starter loads the problem of one of Kinds.
func Starter(kind string) (*problems.Problem, error) {
	return problems.Load(starters, "starters/"+kind+"/problem.yaml")
}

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

// New makes a problem to edit in dir, as a copy of from. A problem in another
// format is converted. Nothing is overwritten, and after an error nothing is left.
func New(dir string, from *problems.Problem) error {
	if err := CheckNew(dir); err != nil {
		return err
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
