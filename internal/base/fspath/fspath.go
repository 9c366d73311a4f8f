// Package fspath answers the small questions about paths that many packages ask.
package fspath

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Stem returns a file's name without its folder and its extension.
func Stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Within reports whether file is folder or lies below it. It goes by the names alone, which must be clean.
func Within(file, folder string) bool {
	return file == folder || strings.HasPrefix(file, strings.TrimSuffix(folder, "/")+"/")
}

// IsFolder reports whether a path on disk leads to a folder.
func IsFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// ReadAtMost returns the start of a file. open is os.Open, or the Open of a file system.
func ReadAtMost[F io.ReadCloser](open func(string) (F, error), name string, size int64) ([]byte, error) {
	f, err := open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(f, size))
}

// Cause takes the operation and the path off an error of the system, for a message that names the file itself.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return failure.Err
	}
	return err
}

// ErrEscapes is a link that leads out of a confined file system.
var ErrEscapes = errors.New("path escapes from parent")

// Escapes reports ErrEscapes, or the error of os.Root, which has the same words and is not exported.
func Escapes(err error) bool { return err != nil && Cause(err).Error() == ErrEscapes.Error() }

// EachFile visits a file, or each file below a folder, in order. Unlike fs.WalkDir it follows links.
// It stops at the first error, which is how a link that loops ends.
func EachFile(fsys fs.FS, name string, skip func(name string) bool, visit func(name string) error) error {
	left := 200_000 // links to folders of links multiply
	var walk func(name string) error
	walk = func(name string) error {
		info, err := fs.Stat(fsys, name)
		left--
		switch {
		case err != nil:
			return &fs.PathError{Op: "stat", Path: name, Err: Cause(err)}
		case left < 0:
			return errors.New("holds too many files")
		case !info.IsDir():
			return visit(name)
		}
		entries, err := fs.ReadDir(fsys, name)
		for _, entry := range entries {
			if err == nil && !skip(entry.Name()) {
				err = walk(path.Join(name, entry.Name()))
			}
		}
		return err
	}
	return walk(name)
}
