package page

import (
	"slices"
	"strings"
	"testing"

	"grader/internal/class/results"
)

const (
	markingFields = `[...document.querySelectorAll('#marking-fields :is(input, textarea)')].map(f => f.value)`
	styleField    = "[name=style]"
	commentField  = "[name=comment]"
)

func TestMarkingByKeyboard(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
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
	c.regrade(t, p.savedMarks())
	c.has(t, "s1", 7.5, "=잘했어요, \"jk\"\nn")
	c.has(t, "s2", 5, "Good.")
	c.has(t, "s3", 0, "")
	c.has(t, "s4", -1, "")
	p.press("n", "1", "Enter", "1", "Control+Enter")
	p.shows("#detail-title, #marking-state", "s4", "No one else is unmarked.")
	p.press("Escape", "Escape")
	p.shows("#grid-body .marks", "9.5", "6", "0", "2", "")
}

func TestWhatWasTypedArrivesExactly(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	for _, comments := range [][]string{{"='a' is wrong", "全角\u3000の空白", "    indented\n\tcode \n", "-"}, {"1/2", "'1/2", "007", "-2"},
		{"'=x", "'", "\u3000a\u00a0b", " - "}} {
		for i, comment := range comments {
			p.open(c.students[i].ID)
			p.retype(styleField, "7.999")
			p.retype(commentField, comment)
		}
		c.regrade(t, p.savedMarks())
		for i, comment := range comments {
			c.has(t, c.students[i].ID, 7.99, comment)
		}
		p.replace(c.page())
		p.shows("#marking-state", "1 of 4 marked")
	}
}

func TestADeductionAndABonus(t *testing.T) {
	c := markedClass(t)
	c.Manual = append(c.Manual, results.Mark{Name: "mess", Min: -3}, results.Mark{Name: "extra", Max: 5, Bonus: true})
	p := openFile(t, c.page())
	p.press("n", "8", "Enter", "2", "Enter", "-", "4")
	p.shows("#marking-notes p", "mess must be a number from -3 to 0.")
	p.press("Backspace", "1", ",", "5")
	p.shows("#marking-state", "2 of 4 marked · Not in marks.csv yet: 1 student.")
	if got := p.savedMarks(); !strings.Contains(got, "\ns1,8,2,-1.5,,,") {
		t.Errorf("got %q, want the deduction as a number", got)
	}
}

func TestWhatCannotBeSavedIsNamedAtOnce(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	p.open("s1")
	p.retype(styleField, "4")
	p.open("s2")
	p.retype(commentField, strings.Repeat("한", 11<<10))
	p.shows("#marking-notes .notice", "The comment is longer than 32 KiB.")
	p.retype(styleField, "85")
	c.regrade(t, p.savedMarks())
	c.has(t, "s1", 4, "")
	c.has(t, "s2", 5, "Good.")
	p.replace(c.page())
	p.shows("#marking-state", "0 of 4 marked · Cannot be saved for s2: The comment is longer than 32 KiB.")
	p.shows("#marking-notes .notice", "style must be a number from 0 to 8.", "The comment is longer than 32 KiB.")
}

func TestAnOldTabUndoesNothing(t *testing.T) {
	c := markedClass(t)
	old := openFile(t, c.page())
	old.press("n", "7")
	first := old.savedMarks()
	c.regrade(t, first, "student,style\ns2,6\n")
	fresh := old.anotherTab(c.page())
	fresh.open("s1")
	fresh.shows("#marking-state", "1 of 4 marked")
	fresh.retype(styleField, "8")
	old.expect(markingFields, []string{"8", "", ""})
	old.shows("#marking-notes p")

	old.open("s3")
	old.retype(styleField, "3")
	c.regrade(t, old.savedMarks())
	c.regrade(t, first)
	c.has(t, "s1", 8, "")
	c.has(t, "s2", 6, "Good.")
	c.has(t, "s3", 3, "")
	fresh.shows("#marking-state", "1 of 4 marked · Saved. Give the newest marks.csv to grade with --marks.")
}

func TestACorrectionInASpreadsheetStays(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	p.press("n", "7")
	c.regrade(t, strings.Replace(p.savedMarks(), "s1,7,", "s1,6,", 1))
	p.press("n", "3")
	c.regrade(t, p.savedMarks())
	c.has(t, "s1", 6, "")
	p.replace(c.page())
	p.shows("#marking-state", "1 of 4 marked")
	p.open("s1")
	p.expect(markingFields, []string{"6", "", ""})
}

func TestTwoMarkers(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	var theirs string
	p.inAnotherProfile(t, c.page(), func(other tab) {
		other.press("n", "2", "n", "2")
		other.open("s2")
		other.retype(commentField, "")
		theirs = other.savedMarks()
	})
	p.press("n", "7")
	mine := p.savedMarks()
	p.press("n", "4") // this one meets the other's before it is saved
	c.regrade(t, theirs, mine)
	c.has(t, "s2", 5, "")
	p.replace(c.page())
	p.shows("#detail-title, .conflict p", "s3", "Changes to the style disagree. Which holds?", "Keep 4", "Keep 2")
	p.follow(".conflict", "Keep")
	p.open("s1")
	p.expect(`[...document.querySelectorAll('.conflict .words')].map(e => e.textContent).sort()`, []string{"2", "7"})
	p.retype(styleField, "7")
	p.shows(".conflict")
	c.regrade(t, p.savedMarks(), theirs, mine)
	c.has(t, "s1", 7, "")
	c.has(t, "s2", 5, "")
	c.has(t, "s3", 4, "")
}

func TestMarksStayWhereTheyWereTyped(t *testing.T) {
	c := markedClass(t)
	openFile(t, c.page()).press("n", "7")
	openFile(t, c.page()).shows("#grid-body .marks", "–", "6", "–", "–", "")
}

func TestWorkThatChanged(t *testing.T) {
	c := markedClass(t)
	c.students[1].Work = "w1111111111"
	c.regrade(t)
	p := openFile(t, c.page())
	p.press("n", "n")
	p.shows("#detail-title", "s2")
	p.press("n")
	p.shows("#detail-title", "s3")
	p.open("s2")
	p.expect(markingFields, []string{"5", "1", "Good."})

	p.retype(commentField, "Better.")
	c.regrade(t, p.savedMarks())
	if got := c.students[1].Outdated; !slices.Equal(got, []string{"style", "tests"}) {
		t.Errorf("a comment must confirm only itself; outdated are %q", got)
	}
	p.shows("#marking-notes p", "The work has changed since it was marked (style, tests). The marks still hold",
		"Put back the comment that the grades have: Good.")
	p.follow("#marking-notes", "The marks still hold")
	c.regrade(t, p.savedMarks())
	if got := c.students[1].Outdated; got != nil {
		t.Errorf("outdated are %q", got)
	}
	p.replace(c.page())
	p.shows("#marking-state, #marking-notes p", "1 of 4 marked")
}

func TestCommentsNeedNoManualMarks(t *testing.T) {
	c := smallClass()
	p := openFile(t, c.page())
	p.shows("#marking, .marks")
	p.click(cell(0, 0))
	p.press("c", "H", "i")
	c.regrade(t, p.savedMarks())
	c.has(t, "s1", -1, "Hi")
}

func TestWhatWasTypedInTheLastReleaseIsKept(t *testing.T) {
	p := openFile(t, markedClass(t).page())
	p.eval(`localStorage.setItem('grader.draft ' + JSON.stringify({path: location.pathname, problems: ['p1'], student: 's2'}),
		JSON.stringify({fields: {style: '7,5', tests: '1'}, work: 'w0000000002', saved: false, time: 1}))`)
	p.reload()
	p.open("s2")
	p.shows(".conflict .words", "7.5", "5")
}

func TestABrowserThatKeepsNothingSaysSo(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	p.eval(`Storage.prototype.setItem = () => { throw new Error('full'); }; 0`)
	p.press("n", "1")
	p.shows("#marking-state", "1 of 4 marked · This browser does not keep what you type: save marks.csv before you leave the page.")
	c.regrade(t, p.savedMarks())
	c.has(t, "s1", 1, "")
}
