// Package submission reads what a student handed in, or one of a problem's programs:
// it unpacks archives, drops leftovers and gives the files that remain as a Source.
package submission

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission/archive"
	"grader/internal/submission/junk"
)

// The most that one program may hold, after unpacking and without leftovers.
const (
	MaxFiles   = 2000
	MaxSize    = 128 << 20
	maxNesting = 3     // archives within archives
	maxPath    = 500   // bytes
	maxEntries = 50000 // of a folder or archive, leftovers included
)

// File is one file of a program. Path is relative, with forward slashes.
type File struct {
	Path       string `digest:"File.Path"`
	Data       []byte `digest:"File.Data"`
	Executable bool   `digest:"File.Executable"`
}

// Source is a program's files, cleaned up and in order of path.
type Source struct {
	Name  string
	Files []File
	Notes []string // what the clean-up did
	// Folder is the one that held all the files, and was taken off their paths.
	Folder string
	Aside  []File // archives that lie beside source files, and so were not opened

	Own   bool   // it belongs to a problem, so the Kattis conventions apply
	Entry string // the file that was asked for, when others came along

	unopened error // why an archive could not be opened; InCourse returns it unless the archive is not needed
}

// UnusableError says that there is nothing to grade.
type UnusableError struct {
	Reason          string
	UnknownLanguage bool // it may be a fine program, in a language that is not in the table
	OfMachine       bool // it needs something that cannot be had here, so it must not get a zero
}

func (e *UnusableError) Error() string { return e.Reason }

// Unusable formats the reason why there is nothing to grade.
func Unusable(format string, args ...any) *UnusableError {
	return &UnusableError{Reason: fmt.Sprintf(format, args...)}
}

// Digest identifies the files by name and content. That of a problem's own program
// is the same whichever line ends or byte-order mark a checkout gave its text.
func (s *Source) Digest() string {
	files := slices.Clone(s.Files)
	for i, f := range files {
		if s.Own && IsText(f.Data) {
			data, _ := text.Decode(f.Data)
			files[i].Data = text.LF(data)
		}
	}
	return Digest(files)
}

// Digest identifies files by name and content, in the order given.
func Digest(files []File) string {
	hash := sha256.New()
	for _, f := range files {
		fmt.Fprintf(hash, "%q %d\n", f.Path, len(f.Data))
		hash.Write(f.Data)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Read reads a submission: a file, a folder or an archive. Links inside a folder are not followed.
func Read(name string) (*Source, error) {
	r, title, err := onDisk(name)
	if err != nil {
		return nil, err
	}
	return r.read(".", title)
}

func onDisk(name string) (r *reader, title string, err error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, "", err
	}
	r = &reader{shown: name, fsys: osFS(absolute)}
	if _, err := os.Stat(name); err != nil {
		return nil, "", r.failed(err)
	}
	return r, filepath.Base(absolute), nil
}

// osFS is a file or folder on disk. Unlike os.DirFS it allows names that are not UTF-8.
type osFS string

func (root osFS) Open(name string) (fs.File, error) {
	return os.Open(filepath.Join(string(root), name))
}

func (root osFS) Stat(name string) (fs.FileInfo, error) {
	return os.Stat(filepath.Join(string(root), name))
}

// ReadFS is Read for a submission that a problem lists. Links are followed, as far as fsys lets them.
func ReadFS(fsys fs.FS, name string) (*Source, error) {
	r := reader{fsys: fsys, shown: name, followLinks: true}
	return r.read(path.Clean(name), path.Base(name))
}

// ReadProgram reads one of a problem's own programs. Links are followed, a
// folder's build and run scripts are obeyed, and a single file brings along
// the headers and modules that it uses.
func ReadProgram(fsys fs.FS, name string) (*Source, error) {
	name = path.Clean(name)
	r := reader{fsys: fsys, shown: name, followLinks: true}
	s, err := r.read(name, path.Base(name))
	if err != nil {
		return nil, err
	}
	s.Own = true
	if !r.isFolder && !archive.Is(r.files[0].Data) {
		return s, r.bringNeeded(s, name)
	}
	return s, nil
}

type reader struct {
	fsys        fs.FS
	shown       string // the path, for messages
	followLinks bool

	isFolder bool
	files    []File
	links    []string
	ignored  []string
	size     int64
	entries  int
}

func (r *reader) failed(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return Unusable("%s does not exist", r.shown)
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrInvalid) || errors.Is(err, syscall.ELOOP) ||
		errors.Is(err, syscall.ENAMETOOLONG) {
		return Unusable("%s cannot be read: %v", r.shown, err)
	}
	return fmt.Errorf("reading %s: %w", r.shown, err)
}

func (r *reader) read(name, title string) (*Source, error) {
	if err := r.gather(name, title); err != nil {
		return nil, err
	}
	s, err := fromFiles(title, r.files, r.ignored)
	if err == nil {
		s.Notes = append(s.Notes, r.linkNotes()...)
	}
	return s, err
}

func (r *reader) linkNotes() []string {
	if len(r.links) == 0 {
		return nil
	}
	return []string{"did not follow links: " + text.List(r.links)}
}

// gather reads a file, or all that a folder holds.
func (r *reader) gather(name, title string) error {
	info, err := fs.Stat(r.fsys, name)
	switch {
	case err != nil:
		return r.failed(err)
	case info.IsDir():
		r.isFolder = true
		err = r.addFolder(name, "")
	case info.Mode().IsRegular():
		err = r.addFile(name, title, info)
	default:
		return Unusable("%s is neither a file nor a folder", r.shown)
	}
	if err == nil && len(r.files) == 0 && len(r.links) > 0 {
		return Unusable("%s holds only links, which are not followed: %s", r.shown, text.List(r.links))
	}
	return err
}

func (r *reader) addFolder(folder, prefix string) error {
	entries, err := fs.ReadDir(r.fsys, folder)
	if err != nil {
		return r.failed(err)
	}
	r.entries += len(entries)
	if r.entries > maxEntries {
		return Unusable("%s holds more than %d files and folders", r.shown, maxEntries)
	}
	for _, e := range entries {
		name, relative := path.Join(folder, e.Name()), prefix+e.Name()
		if junk.Leftover(relative, e.IsDir()) {
			r.ignored = append(r.ignored, relative)
			continue
		}
		if e.Type()&fs.ModeSymlink != 0 && !r.followLinks {
			r.links = append(r.links, relative)
			continue
		}
		info, err := fs.Stat(r.fsys, name)
		switch {
		case err != nil:
			err = Unusable("%s cannot be read: %v", r.shown, err)
		case info.IsDir() && r.isEnvironment(name):
			r.ignored = append(r.ignored, relative)
		case info.IsDir():
			err = r.addFolder(name, relative+"/")
		case info.Mode().IsRegular():
			err = r.addFile(name, relative, info)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isEnvironment recognises a Python environment or a tool's cache, under any name.
func (r *reader) isEnvironment(folder string) bool {
	return slices.ContainsFunc(junk.EnvironmentMarks, func(mark string) bool {
		_, err := fs.Stat(r.fsys, path.Join(folder, mark))
		return err == nil
	})
}

func (r *reader) addFile(name, relative string, info fs.FileInfo) error {
	r.size += info.Size()
	if r.size > MaxSize {
		return tooLarge(r.shown)
	}
	f, err := r.fsys.Open(name)
	if err != nil {
		return r.failed(err)
	}
	defer f.Close() //nolint:errcheck // only read
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(f, data); err != nil {
		return r.failed(err)
	}
	r.files = append(r.files, File{Path: relative, Data: data, Executable: info.Mode()&0o111 != 0})
	return nil
}

func tooLarge(name string) error {
	return Unusable("%s is too large: a submission may hold %s", name, text.Size(MaxSize))
}

// bringNeeded adds the files that a single file includes or imports, and those that they do.
func (r *reader) bringNeeded(s *Source, name string) error {
	l := syntax.ByExtension(name)
	if l == nil || l.Candidates == nil {
		return nil
	}
	r.files = []File{{Path: name, Data: s.Files[0].Data}}
	seen := map[string]bool{name: true}
	for i := 0; i < len(r.files) && len(r.files) <= MaxFiles; i++ {
		data, _ := RepairText(r.files[i].Data)
		for _, needed := range l.Candidates(l.Outline(string(data)), r.files[i].Path, path.Dir(name)) {
			if seen[needed] {
				continue
			}
			seen[needed] = true
			if info, err := fs.Stat(r.fsys, needed); err == nil && info.Mode().IsRegular() {
				if err := r.addFile(needed, needed, info); err != nil {
					return err
				}
			}
		}
	}
	if len(r.files) > 1 {
		s.Files, _ = withoutCommonFolder(r.files)
		s.Entry = s.Files[0].Path
		sortFiles(s.Files)
	}
	return nil
}

func sortFiles(files []File) {
	slices.SortStableFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}

// ReadWhole is Read for work that is yet to be shared out among problems. Its files keep their folders, and are not cleaned.
func ReadWhole(name string) (*Source, error) {
	r, title, err := onDisk(name)
	if err == nil {
		err = r.gather(".", title)
	}
	if err != nil {
		return nil, err
	}
	files, err := Unpack(title, r.files)
	return &Source{Name: title, Files: files, Notes: r.linkNotes()}, err
}
