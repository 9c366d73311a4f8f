//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// tempPaths are the folders that programs expect to write in, whatever TMPDIR says.
var tempPaths = []string{"/tmp", "/dev/shm"}

// tempFolder is a sandbox's own /tmp or /dev/shm.
type tempFolder struct {
	fd int
	// fixtures are the inodes of the entries that lead to what is exposed beneath it, such as a cache.
	fixtures []uint64
}

// mountScratch makes the scratch folder and the temporary folders in one file system. It
// leaves room above the limit, so that passing it is seen and reported.
func mountScratch(scratch string, limit, room int64, user int) (temps []tempFolder, err error) {
	if err := mountNew("tmpfs", scratch, fmt.Sprintf("size=%d,nr_inodes=%d", limit+room+1<<20, 2*maxScratchFiles+room>>12)); err != nil {
		return nil, err
	}
	unix.Umask(0)
	defer unix.Umask(0o022)
	for i, path := range append(slices.Clone(tempPaths), scratch) { // the last covers the others' source
		part := fmt.Sprintf("%s%s/%d", newRoot, scratch, i)
		err := errors.Join(os.Mkdir(part, 0o777), os.MkdirAll(newRoot+path, 0o755), unix.Mount(part, newRoot+path, "", unix.MS_BIND, ""))
		if err == nil && path != scratch {
			var fd int
			fd, err = unix.Open(newRoot+path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
			temps = append(temps, tempFolder{fd: fd})
		}
		if err != nil {
			return nil, fmt.Errorf("making %s: %w", path, err)
		}
	}
	// Ruby refuses a temporary folder that is open to all, so this one is the program's own, as at the other levels.
	if err = os.Chmod(newRoot+scratch, 0o755); err == nil && user != 0 {
		err = os.Chown(newRoot+scratch, user, user)
	}
	return temps, err
}

// tempBranch returns the entry of a temporary folder that a path lies beneath, or "".
func tempBranch(path string) string {
	for _, temp := range tempPaths {
		rest, inside := strings.CutPrefix(path, temp+"/")
		if first, _, deeper := strings.Cut(rest, "/"); inside && deeper {
			return temp + "/" + first
		}
	}
	return ""
}

// freeInodes is how many more files a file system can hold, or 0.
func freeInodes(fd int) uint64 { return statFS(fd).Ffree }

func statFS(fd int) (stat unix.Statfs_t) {
	_, _, _ = unix.RawSyscall(unix.SYS_FSTATFS, uintptr(fd), uintptr(unsafe.Pointer(&stat)), 0)
	return stat
}

// isFarFromFull answers in one call, where the scratch and temporary folders are a file system of their own.
// It misses a file with holes, whose full size the walk at the end of the run still counts.
func (h *helper) isFarFromFull() bool {
	stat := statFS(h.scratch)
	bytes, files := int64(stat.Blocks-stat.Bfree)*stat.Bsize, stat.Files-stat.Ffree
	return h.Level == Namespaces && stat.Blocks > 0 && bytes < h.limits.Scratch/2 && files < maxScratchFiles/2
}

// replaceable reports whether a program could put its own file in an exposure's place. It cannot where there is a mount.
func (e exposure) replaceable() bool {
	return e.access == linked && slices.Contains(tempPaths, filepath.Dir(e.path))
}

// madeNoFile answers in one call for the scratch and temporary folders, where they are a file system of their own.
func (h *helper) madeNoFile() bool {
	return h.inodesWhenNew != 0 && freeInodes(h.scratch) == h.inodesWhenNew
}

func (t *tempFolder) noteFixtures() {
	t.fixtures = nil
	eachEntry(t.fd, func(_ []byte, inode uint64) bool {
		t.fixtures = append(t.fixtures, inode)
		return true
	})
}

// unchanged reports whether the folder holds its fixtures and nothing else.
func (t *tempFolder) unchanged() bool {
	seen := 0
	return eachEntry(t.fd, func(_ []byte, inode uint64) bool {
		seen++
		return slices.Contains(t.fixtures, inode)
	}) && seen == len(t.fixtures)
}

// empty reports whether the folder is as new again.
func (t *tempFolder) empty() bool {
	budget := int64(mostRemoved)
	return t.unchanged() || emptyFolder(t.fd, t.fixtures, &budget) && t.unchanged()
}
