package page

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/class/results"
	"grader/runner"
)

const ids = "#grid-body .id"

func cell(row, column int) string {
	return fmt.Sprintf(`[data-position="%d"] > :nth-child(%d of .cell)`, row, column+1)
}

func TestOverview(t *testing.T) {
	p := openFile(t, smallClass().page())
	p.shows("#subtitle", "8 students · 4 cases · 4 points")
	p.shows(".tile", "Median2 / 4of the 5 graded", "Mean2.08 / 4of the 5 graded", "Full marks1", "Late1", "Missing1", "Needs a look1", "Held: judge error1")
	p.expect(`[...document.querySelectorAll('#histogram button:enabled')].map(b => b.ariaLabel)`,
		[]string{"0–9%: 1 student", "50–59%: 2 students", "60–69%: 1 student", "100%: 1 student"})
	p.shows("#hardest li", "case-460% 3/5", "case-250% 2/4")
	p.shows("#looks li > *", "s6", "two entries", "notes.txt", "it is nobody's", "s7", "the checker crashed")
	p.shows("#suspects li > *", "case-2", "2 of 4 give the same outputline 2: expected 3, got 2")
	p.shows("#failures li p", "Hint Mind the last row.", "The same wrong output on case-2; over the time limit on case-4", "line 2: expected 3, got 2", "s2s10")
	p.shows("#adjustments li > *", "s3 홍길동", "2 days late: -20% (−0.6)", "3 → 2.4")
	p.shows("#grid-body .row", "s1Zoë4····", "s22·W·T", "s3홍길동late±2.4···R", "s40Does not compile",
		"s50Nothing handed in", "s6–Needs a look", "s7–·J··", "s102·W·T")
}

func TestSortSearchAndFilter(t *testing.T) {
	p := openFile(t, smallClass().page())
	p.click(`[data-sort="score"]`)
	p.shows(ids, "s1", "s3", "s2", "s10", "s4", "s5", "s6", "s7")
	p.press("Enter")
	p.shows(ids, "s4", "s5", "s2", "s10", "s3", "s1", "s6", "s7") // no score is not a low score
	p.shows(`[aria-sort="ascending"]`, "Score")
	p.click(`[data-sort="student"]`)

	for query, want := range map[string][]string{"S1": {"s1", "s10"}, "zoe": {"s1"}, "길동": {"s3"}, "cpp": {"s4"}, "wa s2": {"s2"}, "nobody": nil} {
		p.search(query)
		p.shows(ids, want...)
		p.expect(`document.getElementById('nobody').hidden`, want != nil)
	}
	for control, want := range map[string][]string{
		"#hardest button": {"s2", "s3", "s10"}, "#histogram > :nth-child(7)": {"s3"}, "#failures button": {"s2", "s10"},
		".tile.urgent": {"s6"}, ".case.suspect": {"s2", "s10"},
	} {
		p.click(control)
		p.shows(ids, want...)
		p.click("#filter")
		p.shows("#count", "8")
	}
}

func TestClickThroughToTheDiff(t *testing.T) {
	p := openFile(t, smallClass().page())
	p.click(cell(1, 1))
	p.shows("#detail-title", "s2")
	p.shows("dialog h4", "Wcase-2Wrong answer · 12 ms · 9.0 MiB")
	p.shows("dialog .differs", "23 3 1", "23 2 1")
	p.shows("dialog mark", "3", "2")
	p.shows(`dialog [aria-label="Input"]`, "1input of case-2")
	p.shows("dialog .hint", "Hint Mind the last row.")
	p.expect(`document.querySelector('dialog a').getAttribute('href')`, "./feedback/s2.txt")

	p.click("#next")
	p.shows("dialog h4", "·case-2Accepted · 12 ms · 9.0 MiB")
	p.click("dialog .key.R")
	p.shows("dialog pre", "IndexError: list index out of range")
	p.click("#next")
	p.shows("dialog pre", "main.cpp:3: error: expected ';'")
	p.click("#close")
	p.click("#looks button")
	p.shows("dialog .facts b, dialog .notice", "No score", "two entries")
}

func TestKeyboardAlone(t *testing.T) {
	p := openFile(t, smallClass().page())
	p.press("/", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter")
	p.shows("dialog mark", "3", "2")
	p.press("j")
	p.shows("#detail-title", "s3홍길동")
	p.press("Escape")
	p.shows("#pointer", "s3 · 홍길동 · case-2 · Accepted")
	p.press("End", "Enter")
	p.shows("dialog .message", "exit status 1")
	p.press("Tab", "Tab", "ArrowLeft")
	p.shows("dialog h4", "·case-3Accepted · hidden · 12 ms · 9.0 MiB")
}

func TestOutputThatEndsEarlyOrLate(t *testing.T) {
	c := newClass(2)
	cases := c.add("s1", "WW").Results[0].Cases
	cases[0].Detail.Got.Lines = []string{"YES"}
	cases[1].Detail.Expected.Lines = []string{"YES"}
	p := openFile(t, c.page())
	p.shows("#hardest li", "case-1 and 1 like it100% 1/1")
	p.click(cell(0, 0))
	p.shows("dialog .first", "23 3 1", "⟨end of output⟩")
	p.click(`dialog [aria-pressed="false"]`)
	p.shows("dialog .first", "⟨end of output⟩", "23 2 1")
}

func TestArgumentsAndFilesAreShown(t *testing.T) {
	c := newClass(2)
	cases := c.add("s1", "WW").Results[0].Cases
	d := cases[0].Detail
	d.Input, d.Command, d.Subject, d.MoreGiven = runner.Excerpt{}, "$PROGRAM in.txt out.txt", "out.txt", 2
	d.Given = []runner.GivenFile{{Name: "in.txt", Text: d.Expected}, {Name: "song.wav", Size: 44}}
	cases[1].Detail = &runner.Detail{Subject: "standard error", Lacks: d.Expected, Got: d.Got, Stderr: "the same text"}
	p := openFile(t, c.page())
	p.click(cell(0, 0))
	p.shows(".evidence :is(.caption, pre)", "Expected in out.txt", "Got in out.txt", "Command", d.Command, "Given in.txt", "Given song.wav: binary, 44 bytes", "Given 2 more files")
	p.press("f")
	p.shows(".evidence .caption", "Must contain", "Output in standard error", "Input")
}

func TestSeveralProblems(t *testing.T) {
	c := newClass(2, 3)
	c.Problems[1].Points, c.MaxScore = 30, 32
	c.add("s1", "AA", "AWW")
	c.add("s2", "MISSING", "AAR")
	p := openFile(t, c.page())
	p.shows("#grid-body .subtotal", "2", "10", "0", "20")
	p.click(`[data-sort="points in p2"]`)
	p.shows(ids, "s2", "s1")
	p.click(cell(0, 2))
	p.shows("dialog h3", "p1Nothing handed in · 0 / 2", "p2Run-time error · 2 / 3, scaled to 20 / 30 · main.py · python")
	p.shows("dialog h4", "Rcase-3Run-time error · hidden · 12 ms · 9.0 MiB")
}

func TestNobodyAndNoPoints(t *testing.T) {
	c := newClass(2)
	c.MaxScore = 0
	p := openFile(t, c.page())
	p.shows(".tile b", "– / 0", "– / 0", "0", "0", "0")
	p.shows(".empty", "No program ran.", "There are no students.")
}

func TestLargeClassDrawsOnlyWhatIsInSight(t *testing.T) {
	c := largeClass(1000, 100)
	last := c.students[999].Results[0]
	last.Cases[99] = newResult(c.Problems[0], "W").Cases[0]
	last.Cases[99].Detail.Got.Lines[1] = "the very last"
	p := openFile(t, c.page())
	p.press("/", "ArrowDown", "Control+End", "End")
	p.shows("#pointer", "s1000 · case-100 · Wrong answer")
	p.expect(`document.querySelectorAll('#grid-body .row').length < 60`, true)
	p.expect(`{ const box = document.getElementById('cursor').getBoundingClientRect(); document.elementFromPoint(box.x + 4, box.y + 4)?.id }`, "cursor")
	p.press("Enter")
	p.shows("dialog .got .first", "2the very last")
}

const hostile = `</script></title></style><!--<script><img src=x onerror="document.title='owned'">"'&amp;`

func TestStudentTextStaysText(t *testing.T) {
	c := newClass(1)
	c.Title, c.GraderVersion, c.Problems[0].Title = hostile, hostile, hostile
	c.Problems[0].Cases[0] = results.Case{Name: hostile, Group: hostile}
	c.Looks = []results.Look{{File: hostile, Reason: hostile}}
	c.Suspects = []results.Suspect{{Problem: "p1", Case: hostile, Message: hostile}}
	for _, id := range []string{hostile, "__proto__"} {
		s := c.add(id, "W")
		s.Name, s.Reason, s.Notes, s.Feedback = hostile+"!", hostile, []string{hostile}, "javascript:alert(1)/../x"
		s.Adjustments = []results.Adjustment{{Summary: hostile, Reason: hostile}}
		r, lines := s.Results[0], runner.Excerpt{FirstLine: 1, Lines: []string{hostile}}
		r.Submission, r.Language, r.BuildLog, r.Hints, r.Notes = hostile, hostile, hostile, []string{hostile}, []string{hostile}
		s.Comment, s.Sources = hostile, [][]results.Source{{{Path: hostile + ".js", Text: hostile, LeftOut: hostile}}}
		c.KeptMarks = append(c.KeptMarks, results.MarkCell{Student: id, Field: "comment", Versions: []results.MarkVersion{{ID: "1", Value: hostile}}})
		r.Advice = []runner.Advice{{Kind: hostile, Message: hostile, File: hostile + ".js", Line: 1}}
		r.Cases[0].Message, r.Cases[0].StaffMessage = hostile, hostile
		r.Cases[0].Detail = &runner.Detail{Input: lines, Line: 1, Expected: &lines, Got: &lines, Stderr: hostile, Transcript: hostile}
	}
	p := openFile(t, c.page())
	p.search("script> ")
	p.shows("h1, .case", hostile, "! </script></t…amp;")
	p.press("Enter")
	p.shows("dialog pre", hostile, hostile, hostile, hostile)
	p.shows("dialog .message, dialog .got .first > :last-child", hostile, hostile)
	p.shows(".line, .code .remark, .example", hostile, hostile, "Advice "+hostile)
	p.expect(markingFields, []string{hostile})
	p.expect(`document.title`, hostile+": class report")
	p.expect(`document.querySelectorAll('img, [onerror]').length`, 0)
	p.expect(`document.querySelector('dialog a').getAttribute('href')`, "./javascript%3Aalert(1)/x")
}

func TestPolicyRefusesAScriptThatIsNotOurs(t *testing.T) {
	p := openFile(t, bytes.Replace(smallClass().page(), []byte("<main>"), []byte("<main><script>window.owned = true</script>"), 1))
	p.shows("h1", "Homework 3")
	p.expect(`'owned' in window`, false)
	if len(chromium.errors) != 1 || !strings.Contains(chromium.errors[0], "Content Security Policy") {
		t.Errorf("got %q, want one refusal", chromium.errors)
	}
	chromium.errors = nil
}

func TestOddBytesAndLongLogs(t *testing.T) {
	c := newClass(1)
	c.add("s1", "R").Results[0].Cases[0].Detail.Stderr = "\xff\x00\x1b[31m" + strings.Repeat("한", 10<<20/3) + "the real error"
	content := c.page()
	if !utf8.Valid(content) || len(content) > 200<<10 {
		t.Errorf("got %d bytes, valid UTF-8: %v", len(content), utf8.Valid(content))
	}
	p := openFile(t, content)
	p.click(cell(0, 0))
	p.expect(`document.querySelector('dialog pre')?.textContent.replace(/한+/g, '한')`, "⟨0xFF⟩⟨NUL⟩⟨ESC⟩[31m한\n⟨10 MiB left out⟩\n한the real error")
}

func TestFullPageKeepsMessages(t *testing.T) {
	var out bytes.Buffer
	c := smallClass()
	must(0, write(&out, &c.Class, c.roll(), nil, limits{students: 256}))
	p := openFile(t, out.Bytes())
	p.click(cell(1, 1))
	p.shows("dialog .evidence > p", "line 2: expected 3, got 2", "This page had no room for more inputs and outputs. They are in results.json.")
}

func TestThemes(t *testing.T) {
	const background = `getComputedStyle(document.body).backgroundColor`
	p := openFile(t, smallClass().page())
	p.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": "dark"}}}, nil)
	p.expect(background, "rgb(16, 19, 24)")
	p.click("#theme")
	p.expect(background, "rgb(244, 245, 247)")
}

func TestSameClassGivesSameBytes(t *testing.T) {
	if first, second := largeClass(50, 10).page(), largeClass(50, 10).page(); !bytes.Equal(first, second) {
		t.Error("two pages of one class differ")
	}
}

func TestEqualValuesAreStoredOnce(t *testing.T) {
	p := newPool(io.Discard, pageLimits.details, 0, 1)
	c := newClass(3)
	first := newRow(&c.Class, c.add("s1", "WAR"), p, &sourceRoom{})
	stored := p.values
	second := newRow(&c.Class, c.add("s2", "WAR"), p, &sourceRoom{})
	if p.values != stored || !bytes.Equal(must(json.Marshal(first.Results)), must(json.Marshal(second.Results))) {
		t.Errorf("a second student with the same results added %d values", p.values-stored)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailuresAreReturned(t *testing.T) {
	c := smallClass()
	if err := Write(fullDisk{}, &c.Class, c.roll(), nil); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v from a full disk", err)
	}
	unreadable := func(yield func(*results.Student, error) bool) { yield(nil, io.ErrUnexpectedEOF) }
	if err := Write(io.Discard, &c.Class, Roll{Read: func([]int) results.Students { return unreadable }}, nil); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v from unreadable students", err)
	}
}

// BenchmarkPage writes a page, and times in Chromium its loading, a sort and opening a student, each until it is painted.
// The largest source is over the page's limit.
func BenchmarkPage(b *testing.B) {
	const painted = `new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))))`
	for _, size := range []struct{ students, lines int }{{1000, 0}, {1000, 200}, {1000, 3000}, {4000, 200}} {
		b.Run(fmt.Sprintf("%dx100/%d-lines", size.students, size.lines), func(b *testing.B) {
			c, random := largeClass(size.students, 100), rand.New(rand.NewPCG(1, 2))
			c.Manual = []results.Mark{{Name: "style", Max: 10}}
			for _, s := range c.students {
				s.Sources, s.Work, s.Unmarked = [][]results.Source{{program(random, size.lines)}}, s.ID, []string{"style"}
			}
			var content []byte
			for b.Loop() {
				content = c.page()
			}
			p := openFile(b, content)
			b.ReportMetric(float64(len(content))/(1<<20), "MiB")
			b.ReportMetric(p.eval(`{ const start = 0; `+painted+` }`).(float64), "load-ms")
			b.ReportMetric(p.cpuMillis(), "load-cpu-ms")
			b.ReportMetric(p.eval(`{ const start = performance.now(); document.querySelector('[data-sort=score]').click(); `+painted+` }`).(float64), "sort-ms")
			b.ReportMetric(p.eval(`{ const start = performance.now(); showDetail(students[500]).then(() => `+painted+`) }`).(float64), "student-ms")
		})
	}
}
