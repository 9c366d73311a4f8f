package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestReplacingKeepsTheModeAndLeavesNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "report")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	must(t, Check(path))
	must(t, Check(path+".new"))
	wantContent(t, path, "old")
	must(t, Write(path, []byte("new"), 0o644))
	wantContent(t, path, "new")
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestLinksAreFollowedEvenWhenTheyDangle(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("target", "link"))
	for _, content := range []string{"first", "second"} {
		must(t, Write("link", []byte(content), 0o644))
		wantContent(t, "target", content)
	}
	if Target("link") == "" || Target("link") != Target("./target") {
		t.Errorf("targets differ: %q and %q", Target("link"), Target("./target"))
	}
}

func TestStreamsAreWrittenToAndNotReplaced(t *testing.T) {
	must(t, Write(os.DevNull, []byte("x"), 0o644))
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	fmt.Fprint(log, "before ")
	must(t, Write(fmt.Sprintf("/dev/fd/%d", log.Fd()), []byte("report"), 0o644))
	fmt.Fprint(log, " after")
	must(t, log.Close())
	wantContent(t, log.Name(), "before report after")
}

func TestErrorsNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"))
	must(t, os.WriteFile("file", nil, 0o444))
	causes := map[string]string{"": "empty", ".": "a folder", "no/x": "no folder no", "loop": "links", "file/x": "not a directory"}
	if os.Geteuid() != 0 {
		causes["file"] = "permission denied"
	}
	for path, cause := range causes {
		for _, err := range []error{Check(path), Write(path, nil, 0o644)} {
			if err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q: got %v, want %q", path, err, cause)
			}
		}
	}
}
