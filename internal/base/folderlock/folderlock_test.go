package folderlock

import (
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// refusing is a lock on a file system that has none.
type refusing struct {
	Lock
	cause syscall.Errno
}

func (r refusing) TryLock() (bool, error) { return false, &fs.PathError{Op: "flock", Err: r.cause} }

func TestWithoutLocksOneRunHasTheFolder(t *testing.T) {
	for _, cause := range []syscall.Errno{syscall.ENOLCK, syscall.ENOSYS, syscall.ENOTSUP} {
		marker := filepath.Join(t.TempDir(), "in-use")
		take := func() (func() error, error) { return Take(t.Context(), refusing{cause: cause}, marker, nil) }
		for range 2 {
			release, err := take()
			if err != nil {
				t.Fatalf("%v: %v", cause, err)
			}
			if _, err := take(); err == nil || !strings.Contains(err.Error(), "delete "+marker) {
				t.Errorf("%v: a second run got %v", cause, err)
			}
			if err := release(); err != nil {
				t.Fatal(err)
			}
		}
	}
}
