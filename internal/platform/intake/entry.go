package intake

import (
	"os"
	"path/filepath"
	"slices"

	"grader/internal/submission"
)

// NewFolder returns a folder that is neither on disk nor in an archive, such as one of a commit.
func NewFolder(name string, list func() ([]*Entry, error)) *Entry {
	return &Entry{Name: name, list: list}
}

// NewFile returns a file for NewFolder. Its read must bound the size itself.
func NewFile(name string, executable bool, read func() ([]byte, error)) *Entry {
	return &Entry{Name: name, executable: executable, read: read}
}

// NewLink returns a link for NewFolder.
func NewLink(name string) *Entry { return &Entry{Name: name, err: errLink} }

// Children lists a folder. Anything else has none, nil included.
func (n *Entry) Children() []*Entry {
	if n == nil || !n.IsFolder() {
		return nil
	}
	entries, _ := n.list() // one that cannot be listed is reported when it is read
	return entries
}

// Find returns the entry that the names lead to, or nil.
func (n *Entry) Find(names ...string) *Entry {
	for _, name := range names {
		entries := n.Children()
		at := slices.IndexFunc(entries, func(e *Entry) bool { return e.Name == name })
		if at < 0 {
			return nil
		}
		n = entries[at]
	}
	return n
}

// IsFile reports whether there is an entry, and it is an ordinary file that may be read.
func (n *Entry) IsFile() bool { return n != nil && !n.IsFolder() && n.err == nil }

// Size is that of a file.
func (n *Entry) Size() int64 { return n.size }

// Lend lets another program read a file at a path: through a link if it is on disk, and otherwise as a copy.
func (n *Entry) Lend(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if n.disk != "" {
		target, err := filepath.Abs(n.disk)
		if err != nil {
			return err
		}
		return os.Symlink(target, path)
	}
	data, err := n.read()
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// ErrNoFiles is the error of Files for a folder with no work in it.
var ErrNoFiles error = &submission.UnusableError{Reason: "it holds no files"}

// Files reads a folder as one student's work, with the errors of Submission.Files. It unpacks no archive.
func (n *Entry) Files() ([]submission.File, error) {
	s := &Submission{Origin: n.Name}
	s.Add(n, n.Name)
	if len(s.Listed) == 0 && s.Problem == "" {
		return nil, ErrNoFiles
	}
	if s.check(); s.Problem != "" {
		return s.Files()
	}
	return s.readListed()
}

// Without returns a folder that lacks the entries of these names. A file stays as it is.
func (n *Entry) Without(names ...string) *Entry {
	if !n.IsFolder() {
		return n
	}
	trimmed := *n
	trimmed.list = func() ([]*Entry, error) {
		entries, err := n.list()
		return slices.DeleteFunc(entries, func(e *Entry) bool { return slices.Contains(names, e.Name) }), err
	}
	return &trimmed
}
