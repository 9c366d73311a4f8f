package intake

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"grader/internal/submission"
)

// files maps paths to contents. A content that starts with "-> " makes a link, and a final slash a folder.
type files map[string]string

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t testing.TB, content files) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(content)) {
		header := &zip.FileHeader{Name: name}
		data, isLink := strings.CutPrefix(content[name], "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		f, err := w.CreateHeader(header)
		check(t, err)
		_, err = f.Write([]byte(data))
		check(t, err)
	}
	check(t, w.Close())
	return out.String()
}

func asFolder(t testing.TB, content files) string {
	dir := t.TempDir()
	for name, data := range content {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		if target, isLink := strings.CutPrefix(data, "-> "); isLink {
			check(t, os.Symlink(target, path))
		} else if strings.HasSuffix(name, "/") {
			check(t, os.MkdirAll(path, 0o700))
		} else {
			check(t, os.WriteFile(path, []byte(data), 0o600))
		}
	}
	return dir
}

func asZip(t testing.TB, content files) string {
	return filepath.Join(asFolder(t, files{"class.zip": zipped(t, content)}), "class.zip")
}

func open(t testing.TB, path string, patterns ...string) *Class {
	t.Helper()
	c, err := Open(path, patterns...)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

// describe gives a line to the layout, each student and each stray.
func describe(c *Class) string {
	lines := []string{c.Layout.ID}
	for _, s := range c.Submissions {
		line := s.ID
		if s.Name != "" {
			line += " (" + s.Name + ")"
		}
		for _, alias := range s.Aliases {
			line += " =" + alias
		}
		if s.Late {
			line += " late"
		}
		line += ":"
		if count := len(s.Attempts); count > 0 {
			if s = s.At(count - 1); count > 1 {
				s.Note("attempt %s of %d", s.Attempts[count-1].Name, count)
			}
		}
		read, err := s.Files()
		for _, f := range read {
			line += " " + f.Path
		}
		if unusable := new(submission.UnusableError); errors.As(err, &unusable) {
			line += " LOOK " + unusable.Reason
		} else if err != nil {
			line += " OUR ERROR " + err.Error()
		}
		lines = append(lines, strings.Join(append([]string{line}, s.Notes...), "; "))
	}
	for _, s := range c.Strays {
		lines = append(lines, "stray "+s.Name+": "+s.Reason)
	}
	return strings.Join(lines, "\n")
}

func expect(t *testing.T, c *Class, want ...string) {
	t.Helper()
	if got := describe(c); got != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

// expectInEveryForm opens a class in each way that a teacher may hold it.
func expectInEveryForm(t *testing.T, content files, want ...string) {
	t.Helper()
	wrapped := files{"__MACOSX/hw1/._x": "\x00\x05", "hw1/.DS_Store": "\x00"}
	for name, data := range content {
		wrapped["hw1/"+name] = data
	}
	for form, path := range map[string]string{
		"folder": asFolder(t, content), "zip": asZip(t, content), "wrapped folder": asFolder(t, wrapped),
		"wrapped zip": asZip(t, wrapped), "zip alone in a folder": filepath.Dir(asZip(t, content)),
	} {
		t.Run(form, func(t *testing.T) { expect(t, open(t, path), want...) })
	}
}

func TestFileFolderOrZipAStudent(t *testing.T) {
	expectInEveryForm(t, files{
		"007.py": "a", "a.b.cpp": "a", "s1/p1/main.c": "a", "s1/.git/config": "", "s1/p1/main.o": "",
		"s2.zip":     zipped(t, files{"p1/a.py": "a", "p2/b.py": "b"}),
		"s3/p1.py":   "a",
		"s3/p2.zip":  zipped(t, files{"b.py": "b"}),
		"s4/main.py": "a", "s4/env/pyvenv.cfg": "", "s4/env/bin/python": "-> /usr/bin/python3",
		"roster.csv": "id", "007.py~": "old", "out/results.json": "", "out/grades.csv": "", "out/report.html": "",
	}, Plain, "007: 007.py", "a.b: a.b.cpp", "s1: p1/main.c", "s2: p1/a.py p2/b.py", "s3: p1.py p2.zip", "s4: main.py",
		"stray 007.py~: it is hidden, or left over from an editor or a build",
		"stray out: it holds grades, not a submission", "stray roster.csv: it is not a submission")
}

func TestTroubleStaysWithItsStudent(t *testing.T) {
	expectInEveryForm(t, files{
		"good.py": "a", "twice.py": "a", "Twice/main.c": "a", "link.py": "-> good.py",
		"inner/main.py": "-> ../good.py", "inner/notes.txt": "a", "junk/.DS_Store": "", "bad.zip": "PK\x03\x04 cut", "esc\x1b[2J.py": "a",
	}, Plain,
		"Twice: LOOK there are 2 entries for one student; keep one of Twice/, twice.py",
		"bad: LOOK bad.zip is damaged, or was cut short: zip: not a valid zip file",
		"esc⟨ESC⟩[2J: esc\x1b[2J.py", "good: good.py",
		"inner: LOOK main.py is a link, and links are not followed",
		"junk: LOOK junk/ holds no files",
		"link: LOOK link.py is a link, and links are not followed")
}

func TestMacMetadataAndKoreanNames(t *testing.T) {
	own := zipped(t, files{"hw1/Main.java": "class Main {}", "__MACOSX/hw1/._Main.java": "\x00\x05"})
	const cp949, decomposed = "\xc8\xab\xb1\xe6\xb5\xbf", "\u1100\u1175\u11b7"
	expect(t, open(t, asZip(t, files{cp949 + "/hw.zip": own, decomposed + `\Main.java`: "a"})), Plain, "김: Main.java", "홍길동: hw1/Main.java")
}

func TestClassOfOneIsNotUnwrapped(t *testing.T) {
	expect(t, open(t, asFolder(t, files{"s1/hw.py": "a"})), Plain, "s1: hw.py")
	expect(t, open(t, asFolder(t, files{"s1/main.c": "a", "s1/util.c": "a"})), Plain, "s1: main.c util.c")
	expect(t, open(t, asFolder(t, files{"s1.zip": zipped(t, files{"hw/a.py": "a"})})), Plain, "s1: hw/a.py")
	expect(t, open(t, asFolder(t, files{"s1.zip": zipped(t, files{"hw/Main.java": "a", "hw/Cart.java": "a"})})), Plain, "s1: hw/Cart.java hw/Main.java")
}

func TestRepositories(t *testing.T) {
	content := files{"grades.csv": ""}
	for _, repository := range []string{"hw-1-ab", "hw-1-cd-ef", "hw-1-gh", "starter"} {
		content[repository+"/.git/hooks/check.py"], content[repository+"/main.py"] = "a", "a"
	}
	expectInEveryForm(t, content, Repositories, "hw-1-ab =1-ab =ab: main.py", "hw-1-cd-ef =1-cd-ef =cd-ef: main.py",
		"hw-1-gh =1-gh =gh: main.py", "starter: main.py", "stray grades.csv: it is not a submission")
}

func TestEscapingNamesAreStrays(t *testing.T) {
	expect(t, open(t, asZip(t, files{"a.py": "a", "b.py": "b", "../c.py": "c", "/d.py": "d"})), Plain, "a: a.py", "b: b.py",
		"stray ../c.py: its name leads outside the archive's folder", "stray /d.py: its name leads outside the archive's folder")
}

func TestDamagedEntry(t *testing.T) {
	damaged := strings.Replace(zipped(t, files{"a.py": "first", "b.py": "second"}), "first", "frost", 1)
	expect(t, open(t, filepath.Join(asFolder(t, files{"c.zip": damaged}), "c.zip")), Plain, `a: LOOK "a.py" is damaged: zip: checksum error`, "b: b.py")
}

func TestPipeEmptyFolderAndHugeFile(t *testing.T) {
	dir := asFolder(t, files{"empty/": "", "huge.py": ""})
	check(t, syscall.Mkfifo(filepath.Join(dir, "pipe.py"), 0o600))
	check(t, os.Truncate(filepath.Join(dir, "huge.py"), 200<<20))
	expect(t, open(t, dir), Plain, "empty: LOOK empty/ holds no files",
		"huge: LOOK it is too large: 200 MiB, and a submission may hold 128 MiB", "pipe: LOOK pipe.py is neither a file nor a folder")
}

func TestEmptyFolderInAZipIsNotLost(t *testing.T) {
	expect(t, open(t, asZip(t, files{"a/": "", "b/": "", "b/b.py": "b"})), Plain, "a: LOOK a/ holds no files", "b: b.py")
}

func TestFilesAreReadLateAndConcurrently(t *testing.T) {
	dir := asFolder(t, files{"a.py": "old", "b.py": "b"})
	c := open(t, dir)
	check(t, os.WriteFile(filepath.Join(dir, "a.py"), []byte("new"), 0o600))
	var readers sync.WaitGroup
	for _, s := range slices.Repeat([]*Submission{c.Submissions[0], open(t, asZip(t, files{"a.py": "new"})).Submissions[0]}, 4) {
		readers.Go(func() {
			if got, err := s.Files(); err != nil || string(got[0].Data) != "new" {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	readers.Wait()
	check(t, os.Remove(filepath.Join(dir, "b.py")))
	if _, err := c.Submissions[1].Files(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a file that vanished gave %v, which would blame the student", err)
	}
}

func TestWholeClassRefused(t *testing.T) {
	var bomb bytes.Buffer
	w := zip.NewWriter(&bomb)
	for i := range 1000 {
		_, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i, ".py"), Method: zip.Deflate, UncompressedSize64: 100 << 20})
		check(t, err)
	}
	check(t, w.Close())
	dir := asFolder(t, files{"one.py": "a", "bomb.zip": bomb.String(), "cut.zip": zipped(t, files{"a.py": "a"})[:40],
		"deep.zip": zipped(t, files{strings.Repeat("d/", 100) + "a.py": "a"})})
	for name, want := range map[string]string{
		"none": "does not exist", "one.py": "a class is a folder or an archive", "cut.zip": "cut short",
		"bomb.zip": "unpacks to more than 64 GiB", "deep.zip": "more than 64 deep",
	} {
		if _, err := Open(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, students := range []int{1000, 4000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			content := files{}
			for i := range students {
				content[fmt.Sprintf("s%d_%d_%d_main-1.cpp", i, 1000+i, 90000+i)] = `#include "util.h"`
				content[fmt.Sprintf("s%d_%d_%d_util-1.h", i, 1000+i, 80000+i)] = "int f();"
			}
			path := asZip(b, content)
			for b.Loop() {
				c, err := Open(path)
				check(b, errors.Join(err, c.Close()))
			}
		})
	}
}
