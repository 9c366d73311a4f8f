// Package linkfs reads a problem's folder, whose links may lead to files that a repository shares among problems.
//
// A downloaded problem must not get at the host's files, and lying below a .git folder proves nothing: a home
// folder may have one, and an archive can bring one. So a link leaves the folder only if Git's index lists the
// link, and lists its target with the very content that it has. Nobody can forge that without knowing the content.
package linkfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"grader/internal/base/fspath"
)

// FS is a folder on disk. It is safe for concurrent use.
type FS struct {
	fs.ReadLinkFS
	root       *os.Root
	dir        string // absolute, without links
	repository func() *repository

	mu     sync.Mutex
	shared map[string]bool // the targets outside the folder that were allowed
}

// Open opens a folder. The caller must Close it.
func Open(dir string) (*FS, error) {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &FS{ReadLinkFS: root.FS().(fs.ReadLinkFS), root: root, dir: dir, shared: map[string]bool{},
		repository: sync.OnceValue(func() *repository { return findRepository(dir) })}, nil
}

// Close releases the folder.
func (f *FS) Close() error { return f.root.Close() }

// Shared lists the files and folders outside the folder that have been reached so far.
func (f *FS) Shared() (paths []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for path := range f.shared {
		if !f.shared[filepath.Dir(path)] {
			paths = append(paths, path)
		}
	}
	return paths
}

// Open implements fs.FS.
func (f *FS) Open(name string) (fs.File, error) { return follow(f, name, fs.FS.Open) }

// Stat implements fs.StatFS.
func (f *FS) Stat(name string) (fs.FileInfo, error) { return follow(f, name, fs.Stat) }

// ReadDir implements fs.ReadDirFS.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) { return follow(f, name, fs.ReadDir) }

// follow does an operation within the folder, and looks at where the links lead only if that is refused.
func follow[T any](f *FS, name string, operation func(fs.FS, string) (T, error)) (T, error) {
	result, refusal := operation(f.ReadLinkFS, name)
	if !fspath.Escapes(refusal) {
		return result, refusal
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.dir, name))
	if err != nil {
		// A name that is missing from a shared folder is simply missing.
		if _, lost := f.Lstat(name); errors.Is(lost, fs.ErrNotExist) {
			return result, lost
		}
		return result, refusal
	}
	if fspath.Within(target, f.dir) {
		return operation(f.ReadLinkFS, below(f.dir, target))
	}
	if !f.allows(name, target) {
		return result, refusal
	}
	top, err := os.OpenRoot(f.repository().dir)
	if err != nil {
		return result, err
	}
	defer top.Close() //nolint:errcheck // only read
	return operation(top.FS(), below(top.Name(), target))
}

// Lstat implements fs.ReadLinkFS.
func (f *FS) Lstat(name string) (fs.FileInfo, error) {
	info, err := f.ReadLinkFS.Lstat(name)
	if !fspath.Escapes(err) {
		return info, err
	}
	if _, err := f.Stat(filepath.Dir(name)); err != nil {
		return nil, err
	}
	return os.Lstat(filepath.Join(f.dir, name))
}

func (f *FS) allows(name, target string) bool {
	r := f.repository()
	if r == nil || !r.tracksLink(f.firstLink(name)) {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.shared[target] && r.holds(target) {
		f.shared[target] = true
	}
	return f.shared[target]
}

// firstLink returns the first link on the way to name, as a path on disk.
func (f *FS) firstLink(name string) string {
	file := f.dir
	for part := range strings.SplitSeq(name, "/") {
		file = filepath.Join(file, part)
		if _, err := os.Readlink(file); err == nil {
			break
		}
	}
	return file
}

// below returns the path from a folder to a file within it.
func below(dir, file string) string {
	relative, _ := filepath.Rel(dir, file) // both are absolute
	return relative
}
