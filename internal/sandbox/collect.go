package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// collect reads the command's files from its scratch folder. None can be larger than what is read.
func (u *Usage) collect(dir int, c Command, given *layout) error {
	if len(c.Collect) == 0 {
		return nil
	}
	u.Collected = map[string][]byte{}
	missing := false
	for _, name := range c.Collect {
		f, found, err := openRegular(dir, name)
		if err != nil {
			return fmt.Errorf("opening %s: %w", name, err)
		}
		if !found {
			missing = true
			continue
		}
		u.Collected[name], err = f.read(c.Limits.largestFile())
		f.close()
		if err != nil {
			return err
		}
	}
	if missing {
		u.Left = listLeft(dir, func(name string) bool { return !given.has(name) || slices.Contains(c.Collect, name) })
	}
	return nil
}

// openBeneath opens a slash path, and follows no link in any part of it.
func openBeneath(dir int, name string) (int, error) {
	const flags = unix.O_RDONLY | unix.O_NOFOLLOW | unix.O_NONBLOCK | unix.O_CLOEXEC
	first, rest, deeper := strings.Cut(name, "/")
	if !deeper {
		return unix.Openat(dir, name, flags, 0)
	}
	fd, err := unix.Openat(dir, first, flags|unix.O_DIRECTORY, 0)
	if err != nil {
		return -1, err
	}
	defer file{fd: fd}.close()
	return openBeneath(fd, rest)
}

// openRegular finds nothing where a program left something else, or something that cannot be read.
func openRegular(dir int, name string) (f file, found bool, err error) {
	if !filepath.IsLocal(name) {
		return f, false, errors.New("it is not inside the working folder")
	}
	f.fd, err = openBeneath(dir, path.Clean(name))
	for _, programsDoing := range []error{unix.ENOENT, unix.ENOTDIR, unix.ELOOP, unix.EMLINK, unix.EACCES, unix.ENXIO, unix.EOPNOTSUPP} {
		if errors.Is(err, programsDoing) {
			return f, false, nil
		}
	}
	if err != nil {
		return f, false, err
	}
	var stat unix.Stat_t
	if err = unix.Fstat(f.fd, &stat); err != nil || stat.Mode&unix.S_IFMT != unix.S_IFREG {
		f.close()
		return f, false, err
	}
	return f, true, nil
}

// maxLeft bounds Usage.Left.
const maxLeft = 50

// listLeft lists the wanted entries beneath a folder, the shallowest first. It serves a message, so it passes over what it cannot read.
func listLeft(dir int, wanted func(name string) bool) (left []Entry) {
	for folders := []string{"."}; len(folders) > 0; folders = folders[1:] {
		fd, err := openBeneath(dir, folders[0])
		if err != nil {
			continue
		}
		folder := os.NewFile(uintptr(fd), "")
		names, _ := folder.Readdirnames(maxScratchFiles)
		_ = folder.Close()
		slices.Sort(names)
		for _, name := range names {
			entry := Entry{Name: path.Join(folders[0], name)}
			if entry.Kind = kindOf(dir, entry.Name); entry.Kind == Folder {
				folders = append(folders, entry.Name)
			}
			if wanted(entry.Name) {
				left = append(left, entry)
			}
			if len(left) == maxLeft {
				return left
			}
		}
	}
	return left
}

func kindOf(dir int, name string) EntryKind {
	var stat unix.Stat_t
	_ = unix.Fstatat(dir, name, &stat, unix.AT_SYMLINK_NOFOLLOW)
	switch stat.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return File
	case unix.S_IFDIR:
		return Folder
	case unix.S_IFLNK:
		return Link
	}
	return Special
}
