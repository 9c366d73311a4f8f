package program

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"grader/internal/submission"
)

func zipWith(t *testing.T, header zip.FileHeader, mode fs.FileMode) string {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	header.SetMode(mode)
	_, err := z.CreateRaw(&header)
	must(t, err)
	must(t, z.Close())
	return out.String()
}

func TestBadArchivesAreRefusedWithTheReason(t *testing.T) {
	nested := tree{"a.py": "print()"}.zip(t)
	for range 3 {
		nested = tree{"a.zip": nested}.zip(t)
	}
	many := tree{}
	for i := range submission.MaxFiles + 1 {
		many[fmt.Sprint(i, ".txt")] = ""
	}
	for want, data := range map[string]string{
		`"../a.py" leads outside`: tree{"../a.py": ""}.zip(t),
		`"a.py" is a link`:        zipWith(t, zip.FileHeader{Name: "a.py"}, fs.ModeSymlink),
		"the limit is 128 MiB":    zipWith(t, zip.FileHeader{Name: "a.py", UncompressedSize64: submission.MaxSize + 1}, 0),
		"more than 3 deep":        nested,
		"may hold 2000":           many.zip(t),
		"cut short":               nested[:len(nested)/2],
		"not a zip":               "print()",
		`holds "a" twice`:         tree{"a": "", "a/b.py": ""}.zip(t),
		"only __MACOSX":           tree{"__MACOSX/._a.py": ""}.zip(t),
		"hw.zip is empty":         tree{}.zip(t),
		"more than 500 bytes":     tree{strings.Repeat("a/", 300) + "a.py": ""}.zip(t),
	} {
		_, err := submission.FromFiles("hw.zip", tree{"hw.zip": data}.list())
		if wantError[*submission.UnusableError](t, err, want).UnknownLanguage {
			t.Errorf("%s: taken for an unknown language", want)
		}
	}
}

func TestFolderAndZipGiveTheSameSource(t *testing.T) {
	files := tree{"hw/a.py": "print()", "hw/lib/b.py": "", "hw/a.py~": "old", "hw/.git/HEAD": "", "hw/old.zip": "PK",
		"hw/myenv/pyvenv.cfg": "", "hw/myenv/bin/activate_this.py": "", "hw/__pycache__/a.pyc": ""}
	dir := t.TempDir()
	for _, f := range files.list() {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, f.Path)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, f.Path), f.Data, 0o600))
	}
	must(t, os.Symlink("/etc/passwd", dir+"/hw/link.py"))
	must(t, syscall.Mkfifo(dir+"/hw/pipe.py", 0o600))
	folder, err := submission.Read(dir)
	must(t, err)
	zipped, want := tree{"hw.zip": files.zip(t)}.source(t), tree{"a.py": "print()", "lib/b.py": ""}.source(t)
	if folder.Digest() != want.Digest() || zipped.Digest() != want.Digest() {
		t.Errorf("got %+v and %+v", folder, zipped)
	}
	wantContains(t, strings.Join(folder.Notes, "\n"), "inside the folder hw", "ignored hw/__pycache__, hw/a.py~, hw/myenv, hw/old.zip", "did not follow links: hw/link.py")

	for name, want := range map[string]string{"/hw/pipe.py": "neither a file nor a folder", "/nothing": "does not exist", "/hw/a.py/b": "does not exist"} {
		_, err := submission.Read(dir + name)
		wantContains(t, wantError[*submission.UnusableError](t, err).Reason, want)
	}
}

// FuzzPlan checks that no two files, by name or content, make planning panic or write outside the working copy.
func FuzzPlan(f *testing.F) {
	f.Add("a.c", "#include \"../B.h\"\nint main() {}", "x/b.h", "int solution() {}")
	f.Add("a.java", "package p; class A { void main() {} B b; }", "-b.java", "public class B { int solution() {} }")
	f.Add("a.go", "package p\nimport \"m/../x\"\nfunc main() {}", "go.mod", "module m")
	f.Add("a.py", "from .. import b\nprint()", "b.py", "def solution(): pass")
	f.Add("a.js", "import './b'; f()", "b.js", "function solution() {}")
	f.Add("run", "#!/bin/sh", "build", "#!/bin/sh")
	settings := Settings{Drivers: map[string]submission.File{}}
	for _, id := range shared.LanguageIDs() {
		settings.Drivers[id] = submission.File{Path: "driver", Data: []byte("{{file}}")}
	}
	f.Fuzz(func(t *testing.T, name1, data1, name2, data2 string) {
		s, err := submission.FromFiles("x", tree{name1: data1, name2: data2}.list())
		if err != nil {
			return
		}
		plans, _ := shared.Plan(t.Context(), s, settings)
		for _, p := range plans {
			for _, file := range p.Files {
				if !fs.ValidPath(file.Path) {
					t.Errorf("the working copy has %q", file.Path)
				}
			}
		}
	})
}
