package page

import (
	"testing"

	"grader/internal/class/results"
	"grader/runner"
)

func TestAGroupThatLostLittleIsNotShownAsFull(t *testing.T) {
	result := &runner.Result{Groups: []runner.GroupResult{{Score: new(0.999), MaxScore: 1}, {MaxScore: 1}}}
	if got := roundedGroups(result); *got[0].Score != 0.99 || got[1].Score != nil || *result.Groups[0].Score != 0.999 {
		t.Errorf("got %v and %v, and the result has %v", *got[0].Score, got[1].Score, *result.Groups[0].Score)
	}
}

func TestTheMeanAndMedianAreNotRoundedToFullMarks(t *testing.T) {
	c := newClass(1)
	c.add("s1", "A")
	c.add("s2", "W").Score = new(0.99)
	openFile(t, c.page()).shows(".tile:nth-child(-n+2) b", "0.99 / 1", "0.99 / 1")
}

func TestAWarningLeadsToItsStudents(t *testing.T) {
	c := newClass(1)
	c.add("s1", "A")
	c.add("s2", "R")
	c.Warnings = []results.Warning{{Cause: "it lacks <b>", Cure: "install it", Students: []string{"s2"}}}
	p := openFile(t, c.page())
	p.shows("#warnings li > *", "1 student", "it lacks <b>install it")
	p.click("#warnings .link")
	p.shows(ids, "s2")
}
