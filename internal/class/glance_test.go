package class_test

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestAPenaltyIsDueUntilTheMarksAreIn(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	dir.Write(testkit.Files{"d.yaml": "late: {penalty: 50%, of: earned}\nstudents: {ann: {late: 1d}}"})
	grade(dir, "--roster", "roster.csv", "--decisions", "d.yaml").Want(1)
	if due := read(t, dir, "out").students["ann"].PenaltyDue; due == nil || due.Summary != "1 day late: penalty of 50" {
		t.Errorf("before the marks, the penalty due is %+v", due)
	}
	mark(dir, "student,style\nann,10\nbob,4\n", "--decisions", "d.yaml").Want(0)
	if ann := read(t, dir, "out").students["ann"]; ann.PenaltyDue != nil || *ann.Score != 55 {
		t.Errorf("after the marks, the score is %v and the penalty due is %+v", *ann.Score, ann.PenaltyDue)
	}
}

func TestLikenessToAListedSolutionIsNamed(t *testing.T) {
	t.Parallel()
	dir := copyingClass(t)
	dir.Write(testkit.Files{"sum/problem.yaml": "submissions: [{path: digits.py, expect: WA}]\n" + sumProblem, "sum/digits.py": byDigits})
	grade(dir).Want(0)
	dir.Grader("similar", "out").Want(0, "ann and dee: ", "; like the listed solution digits.py")
	if got := standingOut(dir, "out"); got != "ann+dee" {
		t.Errorf("got the pairs %q, want only the students'", got)
	}
}
