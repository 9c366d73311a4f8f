package fspath

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestWithinGoesByWholeNames(t *testing.T) {
	for folder, want := range map[string]bool{"/usr/lib64/x": true, "/usr/lib64": true, "/usr/": true, "/": true, "/usr/lib": false, "/usr/lib64/x/y": false} {
		if got := Within("/usr/lib64/x", folder); got != want {
			t.Errorf("within %s: got %v", folder, got)
		}
	}
}

func TestCauseNamesNoPath(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	for _, err := range []error{os.Remove(missing), os.Rename(missing, missing+"2")} {
		if got := Cause(err).Error(); got != "no such file or directory" {
			t.Errorf("%v: got %q", err, got)
		}
	}
	if got := Cause(fs.ErrClosed).Error(); got != fs.ErrClosed.Error() {
		t.Errorf("another error became %q", got)
	}
}
