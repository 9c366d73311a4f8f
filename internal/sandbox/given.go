package sandbox

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// largestCopied is the size above which commands share one copy of a given file.
const largestCopied = 1 << 20

// layout is what a scratch folder holds when a command starts.
type layout struct {
	folders []string // parents first
	files   []placed
	size    folderUse
}

type placed struct {
	Given
	link string // the shared copy, if the file has one
}

// folderUse is an amount of files.
type folderUse struct{ Bytes, Files int64 }

// layOut settles which of a command's given files win, and finds the shared copies of the large ones.
func (s *sharedFiles) layOut(c Command) (l layout, err error) {
	if len(c.Given) == 0 {
		return l, nil
	}
	const folderBytes = 4096
	isFolder := map[string]bool{}
	for _, g := range slices.Backward(c.Given) {
		if g.Name = path.Clean(g.Name); !filepath.IsLocal(g.Name) || g.Name == "." {
			return l, fmt.Errorf("the given file %q is not inside the working folder", g.Name)
		}
		_, taken := isFolder[g.Name]
		var missing []string
		for dir := path.Dir(g.Name); dir != "."; dir = path.Dir(dir) {
			if folder, known := isFolder[dir]; known {
				taken = taken || !folder
				break
			}
			missing = append(missing, dir)
		}
		if taken {
			continue
		}
		for _, dir := range slices.Backward(missing) {
			isFolder[dir], l.folders = true, append(l.folders, dir)
		}
		f, size := placed{Given: g}, g.length()
		if size > largestCopied && !slices.Contains(c.Collect, g.Name) {
			if f.link, err = s.copyOf(g); err != nil {
				return l, fmt.Errorf("copying the given file %s: %w", g.Name, err)
			}
			size = int64(len(f.link))
		}
		isFolder[g.Name], l.files = false, append(l.files, f)
		l.size.Bytes += size + folderBytes*int64(len(missing))
	}
	l.size.Files = int64(len(isFolder))
	return l, nil
}

// links are the shared copies that the command may read.
func (l *layout) links() (paths []string) {
	for _, f := range l.files {
		if f.link != "" {
			paths = append(paths, f.link)
		}
	}
	return paths
}

// room is the space to set aside for the layout. It is coarse, so that most commands agree in it.
func (l *layout) room() int64 {
	room := int64(16 << 20)
	for room < l.size.Bytes+l.size.Files*int64(os.Getpagesize()) {
		room *= 4
	}
	return room
}

// place fills an empty folder. Unless user is 0, it becomes the owner.
func (l *layout) place(dir, user int) error {
	for _, name := range l.folders {
		err := unix.Mkdirat(dir, name, 0o755)
		if err == nil && user != 0 {
			err = unix.Fchownat(dir, name, user, user, unix.AT_SYMLINK_NOFOLLOW)
		}
		if err != nil && !errors.Is(err, unix.EEXIST) {
			return fmt.Errorf("making the given folder %s: %w", name, err)
		}
	}
	for _, f := range l.files {
		// Where the file system ignores case, two names can still be one. The winner came first.
		if err := f.place(dir, user); err != nil && !errors.Is(err, unix.EEXIST) {
			return fmt.Errorf("placing the given file %s: %w", f.Name, err)
		}
	}
	return nil
}

func (p placed) place(dir, user int) error {
	if p.link != "" {
		return unix.Symlinkat(p.link, dir, p.Name)
	}
	fd, err := unix.Openat(dir, p.Name, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o755)
	if err != nil {
		return err
	}
	f := file{fd: fd}
	defer f.close()
	if user != 0 {
		err = unix.Fchown(fd, user, user)
	}
	return errors.Join(err, p.writeTo(f))
}

func (l *layout) has(name string) bool {
	return slices.Contains(l.folders, name) || slices.ContainsFunc(l.files, func(f placed) bool { return f.Name == name })
}

// sharedFiles holds one read-only copy of each large given file. A sandbox is shown only the copies that its command is given.
type sharedFiles struct {
	mu     sync.Mutex
	dir    string
	remove func() error
	copies map[string]fs.FileInfo
}

func (s *sharedFiles) copyOf(g Given) (_ string, err error) {
	if g.Key == "" {
		sum := sha256.New()
		if err := g.writeTo(sum); err != nil {
			return "", err
		}
		g.Key = string(sum.Sum(nil))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.copies == nil {
		if s.dir, s.remove, err = lastingFolder(); err != nil {
			return "", err
		}
		s.copies = map[string]fs.FileInfo{}
	}
	if made := s.copies[g.Key]; made != nil {
		// With no isolation, a program can write to the copy.
		name := filepath.Join(s.dir, made.Name())
		if now, err := os.Stat(name); err == nil && now.Size() == made.Size() && now.ModTime().Equal(made.ModTime()) {
			return name, nil
		}
		_ = os.Remove(name)
	}
	name := filepath.Join(s.dir, rand.Text())
	f, err := os.Create(name)
	if err != nil {
		return "", err
	}
	// An old time, so that the earliest write changes it.
	if err := errors.Join(g.writeTo(f), f.Chmod(0o444), f.Close(), unix.Utimes(name, []unix.Timeval{{Sec: 1e9}, {Sec: 1e9}})); err != nil {
		return "", errors.Join(err, os.Remove(name))
	}
	s.copies[g.Key], err = os.Stat(name)
	return name, err
}

func (s *sharedFiles) close() error {
	if s.copies == nil {
		return nil
	}
	s.copies = nil
	return s.remove()
}
