package archive

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
)

const (
	mostLinks   = 8 // followed for one path
	longestLink = 4096
)

// Zip is a zip as a file system, for files too large to hold in memory. It follows
// the symbolic links within it, which problem packages use to share cases among groups.
type Zip struct {
	files *zip.ReadCloser
	root  string
	links map[string]string
}

// EntryError is the entry that made OpenZip refuse a zip.
type EntryError struct {
	Name string
	Err  error // ErrTooLarge, ErrEncrypted, ErrEscapes, or why a link cannot be read
}

func (e *EntryError) Error() string { return fmt.Sprintf("%q %v", e.Name, e.Err) }

// OpenZip opens a zip that unpacks to at most largest bytes. The caller must Close it.
func OpenZip(file string, largest uint64) (*Zip, error) {
	r, err := zip.OpenReader(file)
	if err != nil {
		return nil, err
	}
	z := &Zip{files: r, links: map[string]string{}}
	var size uint64
	for _, entry := range r.File {
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/") // as PowerShell writes them
		if !utf8.ValidString(entry.Name) {
			entry.Name = text.OneLine(entry.Name) // an fs.FS has only UTF-8 names
		}
		name := path.Clean(entry.Name)
		size += min(entry.UncompressedSize64, largest+1)
		switch {
		case size > largest:
			err = ErrTooLarge
		case isEncrypted(entry):
			err = ErrEncrypted
		case fspath.Within(name, "..") || path.IsAbs(name) && name != "/":
			err = ErrEscapes
		case entry.Mode()&fs.ModeSymlink != 0:
			z.links[name], err = readLink(entry)
		}
		if err != nil {
			_ = r.Close()
			return nil, &EntryError{entry.Name, err}
		}
	}
	return z, nil
}

func readLink(entry *zip.File) (string, error) {
	r, err := entry.Open()
	if err != nil {
		return "", err
	}
	defer r.Close() //nolint:errcheck // only read
	target, err := io.ReadAll(io.LimitReader(r, longestLink))
	return string(target), err
}

// Close releases the file.
func (z *Zip) Close() error { return z.files.Close() }

// Enter makes a folder at the top the new top. It refuses a link.
func (z *Zip) Enter(folder string) bool {
	inner := path.Join(z.root, folder)
	_, isLink := z.links[inner]
	if !isLink {
		z.root = inner
	}
	return !isLink
}

// Open implements fs.FS.
func (z *Zip) Open(name string) (fs.File, error) {
	resolved, err := z.resolve(name)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return z.files.Open(resolved)
}

// Lstat implements fs.ReadLinkFS, so that a broken link is not taken for a missing file.
func (z *Zip) Lstat(name string) (fs.FileInfo, error) {
	dir, err := z.resolve(path.Dir(name))
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return fs.Stat(z.files, path.Join(dir, path.Base(name)))
}

// ReadLink implements fs.ReadLinkFS.
func (z *Zip) ReadLink(name string) (string, error) {
	dir, err := z.resolve(path.Dir(name))
	target, isLink := z.links[path.Join(dir, path.Base(name))]
	if err != nil || !isLink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return target, nil
}

// resolve returns the path from the top of the zip. A link may pass above the root, but must end within it.
func (z *Zip) resolve(name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", fs.ErrInvalid
	}
	done, rest := path.Clean(z.root), strings.Split(name, "/")
	for followed := 0; len(rest) > 0; {
		next := path.Join(done, rest[0])
		rest = rest[1:]
		target, isLink := z.links[next]
		switch {
		case next == ".." || path.IsAbs(target):
			return "", fspath.ErrEscapes
		case !isLink:
			done = next
		case followed == mostLinks:
			return "", errors.New("too many levels of symbolic links")
		default:
			followed++
			rest = append(strings.Split(target, "/"), rest...)
		}
	}
	if z.root != "" && !fspath.Within(done, z.root) {
		return "", fspath.ErrEscapes
	}
	return done, nil
}
