package page

import (
	"fmt"
	"slices"
	"testing"

	"grader/internal/class/results"
)

// hasRemarks checks the remarks of the whole class.
func (c *class) hasRemarks(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, s := range c.students {
		for _, r := range s.Remarks {
			got = append(got, fmt.Sprintf("%s %s %v %v", s.ID, r.Text, r.Points, r.At))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRemarksByKeyboard(t *testing.T) {
	const words = "=<b>Magic</b> number"
	c := markedClass(t)
	p := openFile(t, c.page())
	p.press("n", "Escape")
	p.shows(".code.live .line:first-child", "n = int(input())")
	p.press("r", "ArrowDown", "ArrowDown", "Enter")
	p.write(words)
	p.press("Tab", "-", "2", "0", "Enter")
	p.shows(".remark-form .notice", "The points must be a number from -12 to 12, or empty.")
	p.press("Backspace", "Enter")
	p.expect(`document.activeElement.dataset.line`, "3")
	p.shows(".code .given :is(b, .words, .quiet)", "−2 ", words, "1 student")

	p.press("j")
	p.shows("#detail-title, .code.live .line:first-child", "s2", "n = int(input())")
	p.press("r", "Enter", "m", "a", "g")
	p.shows(".offer", "−2 "+words+" · 1 student")
	p.press("ArrowDown", "Enter")
	p.shows(".code .given .quiet", "2 students")
	c.regrade(t, p.savedMarks())
	c.hasRemarks(t, "s1 "+words+" -2 [{main.py 3 print(i * 86400)}]", "s2 "+words+" -2 [{main.py 1 n = int(input())}]")

	p.press("Tab", "Enter")
	p.shows(".remark-form .submit", "Change for 2 students")
	p.press("Tab", "-", "1", "Enter")
	c.regrade(t, p.savedMarks())
	c.hasRemarks(t, "s1 "+words+" -1 [{main.py 3 print(i * 86400)}]", "s2 "+words+" -1 [{main.py 1 n = int(input())}]")
	p.replace(c.page())
	p.shows("#marking-state, .code .given b", "−1 ", "1 of 4 marked")
}

func TestARemarkToAGroupCanBeChangedAndTakenBack(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	for range 2 {
		p.click("#failures .remark-list > summary")
		p.follow("#failures", "Add a remark")
		if p.eval(`document.activeElement.value`) == "" {
			p.write("Off by $& one")
			p.reload()
		}
	}
	p.follow("#failures", "Add to 3 students")
	given := p.savedMarks()
	c.regrade(t, given)
	c.hasRemarks(t, "s2 Off by $& one 0 []", "s3 Off by $& one 0 []", "s4 Off by $& one 0 []")

	// One hands in again and leaves the group, and the remark is changed from their panel.
	c.students[3].Work, c.students[3].Results = "w1111111111", c.students[0].Results
	c.regrade(t)
	p.replace(c.page())
	p.open("s4")
	p.shows(".given .tag", "the work has changed")
	p.follow("#marking-remarks", "Edit")
	p.retype(".remark-form textarea", "Off by one")
	p.follow(".remark-form", "Change for 3 students")
	changed := p.savedMarks()
	c.regrade(t, changed)
	c.hasRemarks(t, "s2 Off by one 0 []", "s3 Off by one 0 []", "s4 Off by one 0 []")
	if len(c.students[3].Outdated) != 1 {
		t.Errorf("outdated are %q, want the remark", c.students[3].Outdated)
	}

	p.inAnotherProfile(t, c.page(), func(other tab) {
		other.click("#failures .remark-list > summary")
		other.follow("#failures", "Take back from these 2")
		other.follow("#failures", "Undo")
		other.follow("#failures", "Take back from all 3 who have it")
		c.regrade(t, other.savedMarks())
	})
	c.regrade(t, given, changed, p.savedMarks())
	c.hasRemarks(t)
}

func TestARemarkThatWasDeletedBeforeSavingLeavesNothing(t *testing.T) {
	c := markedClass(t)
	p := openFile(t, c.page())
	p.open("s1")
	p.click(`[data-line="1"]`)
	p.press("x", "Tab", "1", "Enter")
	p.follow(".code", "Remove")
	p.click("#close")
	p.click("#every-remark summary")
	p.follow("#every-remark", "Delete")
	p.shows("#marking-help, #every-remark", "")
	c.regrade(t, p.savedMarks())
	c.hasRemarks(t)
}

func TestRemarksOnAPhone(t *testing.T) {
	c := newClass(1, 1)
	s := c.add("s1", "A", "A")
	s.Work = "w0000000001"
	s.Sources = [][]results.Source{{{Path: "main.py", Text: "first\n"}}, {{Path: "main.py", Text: "second\n"}}}
	p := openFile(t, c.page())
	p.resize(390, 800)
	p.open("s1")
	p.eval(`document.querySelectorAll('.line')[1].id = 'second'`)
	p.click("#second")
	p.write("Say why.")
	p.inSight(".remark-form .submit", true)
	p.expect(`document.querySelector('.remark-form').getBoundingClientRect().right <= 390`, true)
	p.follow(".remark-form", "Add")
	p.expect(`[...document.querySelectorAll('.code .given')].map(e => e.previousSibling.id)`, []string{"second"})
	c.regrade(t, p.savedMarks())
	c.hasRemarks(t, "s1 Say why. 0 [{p2/main.py 1 second}]")
}
