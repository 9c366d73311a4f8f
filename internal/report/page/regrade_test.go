package page

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"grader/internal/class/marks"
	"grader/internal/class/results"
)

// markedClass has two manual marks. Of those who handed in, only s2 has them. All but s1 fail alike.
func markedClass(t *testing.T) *class {
	c := newClass(2)
	c.Manual, c.MaxScore = []results.Mark{{Name: "style", Max: 8}, {Name: "tests", Max: 2}}, 12
	for _, id := range []string{"s1", "s2", "s3", "s4"} {
		s := c.add(id, map[bool]string{true: "AA", false: "AW"}[id == "s1"])
		s.Work = "w000000000" + id[1:]
		s.Sources = [][]results.Source{{{Path: "main.py", Text: "n = int(input())\nfor i in range(1, n):\n    print(i * 86400)\n"}}}
		if id != "s2" {
			s.Status, s.Score = results.NeedsLook, nil
		}
	}
	c.add("s5", "MISSING")
	c.regrade(t, "student,style,tests,comment\ns2,5,1,Good.\n")
	return c
}

// regrade takes files of marks in, as grade does.
func (c *class) regrade(t *testing.T, contents ...string) {
	t.Helper()
	var paths []string
	for _, content := range contents {
		paths = append(paths, filepath.Join(t.TempDir(), "marks.csv"))
		must(0, os.WriteFile(paths[len(paths)-1], []byte(content), 0o600))
	}
	book := marks.NewBook()
	book.Join(&c.Class)
	files := book.Read(&c.Class, paths, "")
	for _, row := range files.Rows {
		row.ID = row.Student
	}
	book.Take(files, nil)
	if err := files.Err(); err != nil {
		t.Fatalf("%v\nin %q", err, contents)
	}
	for _, s := range c.students {
		book.Date(s.ID, s.Work)
		book.Apply(&c.Class, s)
		for _, mark := range c.Manual {
			if _, given := s.Marks[mark.Name]; !given && !mark.Optional() && s.Work != "" {
				s.Unmarked = append(s.Unmarked, mark.Name)
			}
		}
	}
	book.Describe(&c.Class)
	c.KeptMarks = book.Cells()
}

// has checks a student's style, which is -1 when there is none, and comment.
func (c *class) has(t *testing.T, id string, style float64, comment string) {
	t.Helper()
	s := c.students[slices.IndexFunc(c.students, func(s *results.Student) bool { return s.ID == id })]
	got, given := s.Marks["style"]
	if !given {
		got = -1
	}
	if got != style || s.Comment != comment || s.Conflicts != nil {
		t.Errorf("%s has %v, %q and the conflicts %q; want %v and %q", id, got, s.Comment, s.Conflicts, style, comment)
	}
}

// savedMarks presses the key that saves marks.csv, and returns the file.
func (p tab) savedMarks() string {
	p.Helper()
	folder := p.TempDir()
	tab{TB: p.TB}.call("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": folder}, nil)
	p.press("Control+s")
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(folder, "marks.csv")); len(data) > 0 {
			return string(data)
		}
	}
	p.Fatal("marks.csv was not saved")
	return ""
}

// anotherTab writes the report again, and opens it beside p, which keeps what it shows.
func (p tab) anotherTab(content []byte) tab {
	p.Helper()
	must(0, os.WriteFile(p.file, content, 0o600))
	other := openFile(p.TB, nil)
	other.file = p.file
	other.call("Page.navigate", params{"url": "file://" + p.file}, nil)
	other.expect(`!!document.getElementById('data') && document.readyState`, "complete")
	return other
}

// inAnotherProfile opens the report at p's path in a browser that shares nothing with p's.
func (p tab) inAnotherProfile(t *testing.T, content []byte, use func(tab)) {
	first, second := chromium, startBrowser(t)
	chromium = second
	defer func() {
		chromium = first
		_ = syscall.Kill(-second.process.Process.Pid, syscall.SIGKILL)
		_ = second.process.Wait()
		_ = os.RemoveAll(second.profile)
	}()
	t.Run("another profile", func(t *testing.T) { use(tab{TB: t, file: p.file}.anotherTab(content)) })
}

// open shows a student's panel, with their code.
func (p tab) open(id string) {
	p.Helper()
	p.eval(`showDetail(studentsByID.get('` + id + `')).then(() => visit())`)
}

// retype replaces what a field holds.
func (p tab) retype(selector, text string) {
	p.Helper()
	p.click(selector)
	p.eval(`document.activeElement.select()`)
	p.press("Backspace")
	if text != "" {
		p.write(text)
	}
}

// follow clicks the button with these words.
func (p tab) follow(within, words string) {
	p.Helper()
	p.expect(`{
		document.querySelector('[data-next]')?.removeAttribute('data-next');
		[...document.querySelectorAll('`+within+` button')].find(b => b.textContent === '`+words+`')?.toggleAttribute('data-next');
	}`, true)
	p.click("[data-next]")
}
