package page

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"grader/internal/base/text"
	"grader/internal/class/results"
)

const markingFields = `[...document.querySelectorAll('#marking-fields :is(input, textarea)')].map(f => f.value)`

// markedClass has two manual marks. Of those who handed in, only s2 has them. The work differs
// from test to test, because the browser keeps what each one types.
func markedClass(t *testing.T) *class {
	c := newClass(2)
	c.Manual, c.MaxScore = []results.Mark{{Name: "style", Max: 8}, {Name: "tests", Max: 2}}, 12
	for _, id := range []string{"s1", "s2", "s3", "s4"} {
		s := c.add(id, map[bool]string{true: "AA", false: "AW"}[id == "s1"])
		s.Work = t.Name() + id
		if id == "s2" {
			s.Marks, s.Comment = map[string]float64{"style": 5, "tests": 1}, "Good."
		} else {
			s.Status, s.Score, s.Unmarked = results.NeedsLook, nil, []string{"style", "tests"}
		}
	}
	c.add("s5", "MISSING")
	return c
}

// savedMarks presses the key that saves marks.csv, and returns the file without the test's name.
func (p tab) savedMarks() string {
	p.Helper()
	folder := p.TempDir()
	tab{TB: p.TB}.call("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": folder}, nil)
	p.press("Control+s")
	for deadline := time.Now().Add(patience / 3); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(folder, "marks.csv")); len(data) > 0 {
			return strings.ReplaceAll(string(data), p.Name(), "w")
		}
	}
	p.Fatal("marks.csv was not saved")
	return ""
}

func TestMarkingByKeyboard(t *testing.T) {
	p := openFile(t, markedClass(t).page())
	p.shows("#marking-progress", "1 of 4 marked")
	p.shows(".tile:nth-child(1), .tile:nth-child(5)", "Median1 / 2of the 4 judged, before marks", "Needs a look0")
	p.press("n", "7", ",", "5", "Enter", "2", "Enter")
	p.write("=잘했어요, \"jk\"\nn")
	p.press("Control+Enter", "9") // at once, before the next student's code is unpacked
	p.shows("#detail-title, #marking-notes p", "s3", "style must be a number from 0 to 8.")

	p.reload()
	p.expect(markingFields, []string{"9", "", ""})
	p.press("m", "0", "Enter", "0", "Escape", "k", "k")
	p.expect(markingFields, []string{"7,5", "2", "=잘했어요, \"jk\"\nn"})
	p.shows("#marking-state", "3 of 4 marked · Not in marks.csv yet: 2 students.")
	want := text.BOM + "student,style,tests,comment,work\r\ns1,7.5,2,\"'=잘했어요, \"\"jk\"\"\nn\",ws1\r\ns2,5,1,Good.,ws2\r\ns3,0,0,,ws3\r\ns4,,,,ws4\r\n"
	if got := p.savedMarks(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	p.press("n", "1", "Enter", "1", "Control+Enter")
	p.shows("#detail-title, #marking-state", "s4", "No one else is unmarked.")
	p.press("Escape", "Escape")
	p.shows("#grid-body .marks", "9.5", "6", "0", "2", "")
}

func TestTheFileHasWhatWasTyped(t *testing.T) {
	p := openFile(t, markedClass(t).page())
	p.press("n", "7", ".", "9", "9", "9", "Enter", "2", ".", "0", "0", "1", "Enter", "'", "=", "x")
	if got := p.savedMarks(); !strings.Contains(got, "s1,7.99,2.001,''=x,") {
		t.Errorf("got %q, want no mark rounded to its maximum, and an apostrophe for --marks to take off", got)
	}
}

func TestTypedMarksOutliveARegrade(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	p.press("n", "7", "Enter", "2", "Control+Enter", "3", "Enter", "1")
	p.savedMarks()

	// The regrade takes in the marks of s1, and s3 has handed in again.
	c.students[0].Marks, c.students[0].Unmarked = map[string]float64{"style": 7, "tests": 2}, nil
	c.students[2].Work += "again"
	p.replace(c.page())
	p.expect(markingFields, []string{"3", "1", ""})
	p.shows("#marking-notes p", "The work has changed since it was marked. The marks still hold")
	if got := p.savedMarks(); !strings.Contains(got, "s3,3,1,,ws3\r\n") {
		t.Errorf("the file does not say which work was marked: %q", got)
	}
	p.click("#marking-notes .link")
	p.shows("#marking-notes p")

	// Someone changes the mark of s1 in the file, which shows since the grades once had what was typed.
	c.students[0].Marks["style"] = 6
	p.replace(c.page())
	if got := p.savedMarks(); !strings.Contains(got, "s1,6,2,,ws1\r\n") || !strings.Contains(got, "s3,3,1,,ws3again\r\n") {
		t.Errorf("got %q", got)
	}

	// In another folder the same work has its marks, and another class's s4 has none.
	p.press("j", "m", "4")
	c.students[3].Work += "other"
	moved := openFile(t, c.page())
	moved.shows("#grid-body .marks", "8", "6", "4", "–", "")
}

func TestWorkThatChangedAfterTheMarksFile(t *testing.T) {
	c := markedClass(t)
	c.students[1].MarkedWork = "wolder"
	p := openFile(t, c.page())
	p.shows(".tile.urgent", "Needs a look1")
	p.click("#marking-counts > :nth-child(2)")
	p.shows(ids, "s2")
	p.press("Enter", "c")
	p.write("!")
	if got := p.savedMarks(); !strings.Contains(got, ",wolder\r\n") {
		t.Errorf("a comment alone confirmed the marks: %q", got)
	}
	p.press("Escape", "m", "6")
	p.shows("#marking-notes p", "Put back the style that the grades have: 5", "Put back the comment that the grades have: Good.")
}

func TestOneCommentForTheSameFailure(t *testing.T) {
	p := openFile(t, markedClass(t).page())
	p.click("#failures summary")
	p.click("#failures textarea")
	p.write("Off by $& one")
	p.reload()
	p.click("#failures summary")
	p.click("#failures .action")
	p.click("#failures textarea")
	p.press("Control+End", ".")
	p.click("#failures .action")
	want := "s1,,,,ws1\r\ns2,5,1,\"Good.\nOff by $& one.\",ws2\r\ns3,,,Off by $& one.,ws3\r\ns4,,,Off by $& one.,ws4\r\n"
	if got := p.savedMarks(); !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want it to end with %q", got, want)
	}
}

func TestCommentsNeedNoManualMarks(t *testing.T) {
	p := openFile(t, smallClass().page())
	p.shows("#marking, .marks")
	p.click(cell(0, 0))
	p.press("c", "H", "i")
	if got, want := p.savedMarks(), text.BOM+"student,comment,work\r\ns1,Hi,none\r\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestABrowserThatKeepsNothingSaysSo(t *testing.T) {
	p := openFile(t, markedClass(t).page())
	p.eval(`Storage.prototype.setItem = () => { throw new Error('full'); }; 0`)
	p.press("n", "1")
	p.shows("#marking-state", "1 of 4 marked · This browser does not keep what you type: save marks.csv before you leave the page.")
	if got := p.savedMarks(); !strings.Contains(got, "s1,1,,,") {
		t.Errorf("got %q", got)
	}
}
