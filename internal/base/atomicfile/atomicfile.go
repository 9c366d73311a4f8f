// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"
)

const maxLinks = 40

// Write replaces the file at path with data. A file that exists keeps its
// permissions, and a new one gets perm less the umask. A symbolic link is
// followed and stays. A device, a pipe or a name such as /dev/stdout cannot be
// replaced, and is written to instead.
func Write(path string, data []byte, perm fs.FileMode) error {
	to, err := resolve(path)
	switch {
	case err != nil:
	case to.stream:
		err = to.send(data)
	default:
		err = renameio.WriteFile(to.path, data, perm, renameio.WithTempDir(filepath.Dir(to.path)))
	}
	return CannotWrite(path, err)
}

// Check reports why Write would fail, and leaves nothing behind.
func Check(path string) error {
	to, err := resolve(path)
	if err == nil && !to.stream {
		var probe *renameio.PendingFile
		if probe, err = renameio.NewPendingFile(to.path, renameio.WithTempDir(filepath.Dir(to.path))); err == nil {
			err = probe.Cleanup()
		}
	}
	return CannotWrite(path, err)
}

// Target returns the absolute path, free of links, that Write would replace.
// It is empty for a stream, and for a path that cannot be written.
func Target(path string) string {
	if to, err := resolve(path); err == nil && !to.stream {
		return to.path
	}
	return ""
}

type destination struct {
	path   string
	stream bool
	fd     int // one of our own descriptors, or 0
}

func resolve(path string) (destination, error) {
	if path == "" {
		return destination{}, errors.New("the name is empty")
	}
	for range maxLinks {
		if fd := descriptor(path); fd > 0 {
			_, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
			return destination{path: path, stream: true, fd: fd}, err
		}
		dir, name := filepath.Split(path)
		dir, err := realFolder(dir)
		if err != nil {
			return destination{}, err
		}
		path = filepath.Join(dir, name)
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return destination{path: path}, nil
		case err != nil:
			return destination{}, err
		case info.IsDir():
			return destination{}, errors.New("it is a folder")
		case info.Mode()&fs.ModeSymlink == 0:
			return destination{path: path, stream: !info.Mode().IsRegular()}, unix.Access(path, unix.W_OK)
		}
		if path, err = os.Readlink(path); err != nil {
			return destination{}, err
		}
		if !filepath.IsAbs(path) {
			path = dir + "/" + path // not Join, which would resolve ".." before the links
		}
	}
	return destination{}, syscall.ELOOP
}

func realFolder(dir string) (string, error) {
	full := dir
	if !filepath.IsAbs(dir) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		full = here + "/" + dir
	}
	resolved, err := filepath.EvalSymlinks(full)
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("there is no folder %s", filepath.Clean(dir))
	}
	return resolved, err
}

// descriptor recognises the names of open files. Following their links would
// replace the file that the shell redirected the stream to.
func descriptor(path string) int {
	switch path = filepath.Clean(path); path {
	case "/dev/stdout":
		return 1
	case "/dev/stderr":
		return 2
	}
	for _, prefix := range []string{"/dev/fd/", "/proc/self/fd/"} {
		if number, ok := strings.CutPrefix(path, prefix); ok {
			fd, _ := strconv.Atoi(number)
			return fd
		}
	}
	return 0
}

func (d destination) send(data []byte) error {
	file, err := d.open()
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (d destination) open() (*os.File, error) {
	if d.fd == 0 {
		return os.OpenFile(d.path, os.O_WRONLY, 0)
	}
	fd, err := unix.FcntlInt(uintptr(d.fd), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), d.path), nil
}

// CannotWrite words an error, if there is one, with the user's path, never that of a temporary file.
func CannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		err = errno
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
