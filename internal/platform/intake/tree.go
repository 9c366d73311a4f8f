package intake

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/submission"
	"grader/internal/submission/archive"
)

// The most that a class may hold. docs/downloads.md states these.
const (
	maxEntries = 500_000   // of an archive
	maxZipSize = 64 << 30  // unpacked; a zip is read a student at a time
	maxTarSize = 128 << 20 // unpacked; a tar has no index, so it is held in memory
	maxDepth   = 64        // folders within folders, in an archive
)

// MaxStudentEntries is how many files and folders one student may have.
const MaxStudentEntries = 50_000

var (
	errLink    = errors.New("is a link, and links are not followed")
	errSpecial = errors.New("is neither a file nor a folder")
)

// Entry is a file or a folder, on disk or in an archive.
type Entry struct {
	Name       string // UTF-8, composed
	disk       string // its path, if it is on disk
	size       int64
	executable bool
	err        error // why the file cannot be read
	read       func() ([]byte, error)
	list       func() ([]*Entry, error) // nil for a file
}

// IsFolder tells a folder from a file.
func (n *Entry) IsFolder() bool { return n.list != nil }

// tree is the folder or archive of a class.
type tree struct {
	root    *Entry
	refused []Stray // entries that have no place in it
	file    *os.File
}

func (t *tree) Close() error {
	if t.file == nil {
		return nil
	}
	return t.file.Close()
}

func openTree(name string) (*tree, error) {
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s does not exist", name)
	case err != nil:
		return nil, errors.New(Unreadable(name, err))
	case info.IsDir():
		return &tree{root: diskNode(name, info)}, nil
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s %w", name, errSpecial)
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, errors.New(Unreadable(name, err))
	}
	t := &tree{file: f}
	limits := archive.Limits{Entries: maxEntries, FileSize: submission.MaxSize, TotalSize: maxTarSize}
	entries, folders, err := archive.ListWithFolders(f, info.Size(), limits)
	if err == nil {
		err = t.addEntries(entries, folders)
	}
	switch {
	case err == nil:
		return t, nil
	case errors.Is(err, archive.ErrFormat):
		err = fmt.Errorf("%w; a class is a folder or an archive of submissions", err)
	case errors.Is(err, archive.ErrTooLarge):
		err = fmt.Errorf("%w; if you trust it, unpack it and grade the folder", err)
	}
	return nil, errors.Join(fmt.Errorf("%s %w", name, err), f.Close())
}

func diskNode(name string, info fs.FileInfo) *Entry {
	n := &Entry{Name: archive.DecodeName(info.Name()), disk: name, size: info.Size(), executable: info.Mode()&0o111 != 0}
	switch {
	case info.IsDir():
		n.list = func() ([]*Entry, error) { return listDisk(name) }
	case info.Mode()&fs.ModeSymlink != 0:
		n.err = errLink
	case !info.Mode().IsRegular():
		n.err = errSpecial
	default:
		n.read = func() ([]byte, error) { return os.ReadFile(name) }
	}
	return n
}

func listDisk(folder string) ([]*Entry, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	nodes := make([]*Entry, len(entries))
	for i, e := range entries {
		if info, err := e.Info(); err != nil {
			nodes[i] = &Entry{Name: archive.DecodeName(e.Name()), err: err}
		} else {
			nodes[i] = diskNode(filepath.Join(folder, e.Name()), info)
		}
	}
	return sorted(nodes), nil
}

func sorted(nodes []*Entry) []*Entry {
	slices.SortStableFunc(nodes, func(a, b *Entry) int { return strings.Compare(a.Name, b.Name) })
	return nodes
}

// addEntries arranges an archive's entries in folders. A listed folder may be empty, and still some student's.
func (t *tree) addEntries(entries []archive.Entry, listed []string) error {
	folders := map[string]*[]*Entry{}
	var folder func(name string) *[]*Entry
	folder = func(name string) *[]*Entry {
		if known := folders[name]; known != nil {
			return known
		}
		inside := new([]*Entry)
		folders[name] = inside
		n := &Entry{Name: path.Base(name), list: func() ([]*Entry, error) { return sorted(slices.Clone(*inside)), nil }}
		if name == "." {
			t.root = n
		} else {
			parent := folder(path.Dir(name))
			*parent = append(*parent, n)
		}
		return inside
	}
	folder(".")
	for _, name := range listed {
		if strings.Count(name, "/") < maxDepth && len(folders) <= maxEntries {
			folder(name)
		}
	}
	var size int64
	for _, e := range entries {
		switch {
		case errors.Is(e.Err, archive.ErrEscapes):
			t.refused = append(t.refused, Stray{e.Path, "its name " + archive.ErrEscapes.Error()})
			continue
		case strings.Count(e.Path, "/") > maxDepth:
			return fmt.Errorf("%w: its folders are more than %d deep", archive.ErrTooLarge, maxDepth)
		case e.Err == nil:
			size += e.Size
		}
		if size > maxZipSize {
			return fmt.Errorf("%w: it unpacks to more than %s", archive.ErrTooLarge, text.Size(maxZipSize))
		}
		inside := folder(path.Dir(e.Path))
		if len(folders) > maxEntries {
			return fmt.Errorf("%w: it holds more than %d entries", archive.ErrTooLarge, maxEntries)
		}
		n := &Entry{Name: path.Base(e.Path), size: e.Size, executable: e.Executable, err: errors.Unwrap(e.Err), read: e.Read}
		if errors.Is(e.Err, archive.ErrLink) {
			n.err = errLink
		}
		*inside = append(*inside, n)
	}
	return nil
}

// Unreadable says why a file cannot be used.
func Unreadable(name string, err error) string {
	var system *fs.PathError
	switch {
	case errors.Is(err, archive.ErrDamaged):
		return err.Error() // it names the entry
	case errors.As(err, &system):
		return fmt.Sprintf("%s cannot be read: %v", name, system.Err)
	}
	return fmt.Sprintf("%s %v", name, err)
}

// ReadSmall reads a file that describes submissions, unless it is larger than most.
func (n *Entry) ReadSmall(most int64) ([]byte, error) {
	switch {
	case n.err != nil:
		return nil, n.err
	case n.IsFolder():
		return nil, errors.New("is a folder")
	case n.size > most:
		return nil, fmt.Errorf("is larger than %s", text.Size(most))
	}
	data, err := n.read()
	data, _ = text.Decode(data)
	return text.LF(data), err
}
