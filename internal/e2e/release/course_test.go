package release

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// testdata/course is an assignment with calls, rules, unit tests, manual marks and decisions, and what a release wrote for it.

func releasedCourse(t *testing.T) testkit.Dir {
	t.Helper()
	dir := released(t)
	dir.Path = dir.Join("course")
	return dir
}

func regradeCourse(dir testkit.Dir, more string) testkit.Outcome {
	return dir.Grader(strings.Fields("grade assignment.yaml class --roster roster.csv --decisions decisions.yaml --out written/graded " + more)...)
}

// wantCourseKept compares an output folder with the released one: grades, marks, comments and decisions.
func wantCourseKept(t *testing.T, dir testkit.Dir, out string) {
	t.Helper()
	loose := append([]string{"stderr", ".inputs.marks"}, varying...) // that digest now covers the marks' history
	wantKept(t, read(t, "course/written/graded/results.json"), dir.Read(out+"/results.json"), loose...)
	table := func(text string) string { return rowsAsJSON(t, strings.TrimPrefix(text, "\uFEFF")) }
	wantKept(t, table(read(t, "course/written/graded/grades.csv")), table(dir.Read(out+"/grades.csv")), "notes")
	for _, comment := range []string{"=, not ==, assigns. 잘했어요", "A queue is no stack."} {
		if feedback := dir.Read(out + "/feedback/bob.txt"); !strings.Contains(feedback, comment) {
			t.Errorf("the feedback lost %q:\n%s", comment, feedback)
		}
	}
}

func TestCallsAndUnitTestsPrintTheReleasedJSON(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	for problem, submission := range map[string]string{"calls": "class/bob/add.py", "units": "class/bob/stack.py"} {
		was := read(t, "course/written/"+problem+".json")
		now := releasedCourse(t).Grader("run", problem, submission, "--format", "json", "--reveal").Want(1)
		wantKept(t, was, now.Stdout, append([]string{"stderr"}, varying...)...)
	}
}

func TestMarkedShardsMergeWhole(t *testing.T) {
	t.Parallel()
	for _, marks := range []string{"", "--marks style.csv --marks design.csv"} {
		dir := releasedCourse(t)
		dir.Grader(strings.Fields("merge written/shard-1.json written/shard-2.json --out merged "+marks)...).Want(1, "4 students")
		wantCourseKept(t, dir, "merged")
	}
}

func TestRegradeKeepsTheReleasedMarks(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	dir := releasedCourse(t)
	// The stored outcomes follow older rules, so the four programs run again, whatever the receipt says.
	got := regradeCourse(dir, "--marks style.csv --marks design.csv").Want(1, "4 students", "Ran 4 programs")
	for _, word := range []string{"moved", "damaged", "edited"} {
		if strings.Contains(got.Stdout+got.Stderr, word) {
			t.Errorf("nothing was %s, but %v", word, got)
		}
	}
	wantCourseKept(t, dir, "written/graded")
}

func TestRegradeWithoutTheReleasedMarksLosesNone(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	dir := releasedCourse(t)
	regradeCourse(dir, "").Want(1, "4 students")
	regradeCourse(dir, "--marks design.csv").Want(1, "4 students") // one marker's part of a comment is not the whole
	now := students(t, dir.Read("written/graded/results.json"))
	for id, was := range students(t, read(t, "course/written/graded/results.json")) {
		wantKept(t, was, now[id], append([]string{"results"}, varying...)...)
	}
}
