package class_test

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func regrade(dir testkit.Dir, files ...string) testkit.Outcome {
	flags := []string{"--roster", "roster.csv"}
	for _, file := range files {
		flags = append(flags, "--marks", file)
	}
	return grade(dir, flags...)
}

func TestANewerFileOfTheSameNameLosesNothing(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	mark(dir, "student,style,comment\nann,8,by A\n").Want(1)
	mark(dir, "student,style,comment\nbob,4,by B\n").Want(0)
	regrade(dir).Want(0)
	wantGrades(t, dir, "out", "ann=108 bob=24 cy=missing")
	wantText(t, dir, "out/all-marks.csv", "ann,8,by A,", "bob,4,by B,")
	wantText(t, dir, "out/all-marks.previous.csv", "ann,8,by A,", "!by B")

	mark(dir, "student,style,comment\nann,9,-\n").Want(0)
	wantSaid(t, mark(dir, "student,style,comment\nann,8,by A\n").Want(0), "style of ann (marks.csv:2)")
	wantText(t, dir, "out/feedback/ann.txt", "Grade: 109/110", "!by A")
	mark(dir, "student,style\nann,8\n").Want(0) // no old file, but a marker who thinks again
	wantGrades(t, dir, "out", "ann=108 bob=24 cy=missing")
}

func TestAConflictHoldsOneStudentUntilItIsSettled(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	mark(dir, "student,style\nann,8\nbob,4\n").Want(0)
	edited := func(from, to string) string { return strings.Replace(dir.Read("out/all-marks.csv"), from, to, 1) }
	dir.Write(testkit.Files{"a.csv": edited("ann,8", "ann,6"), "again.csv": edited("ann,8", "ann,7"), "b.csv": edited("ann,8", "ann,9")})
	regrade(dir, "a.csv").Want(0)
	dir.Write(testkit.Files{"a.csv": dir.Read("again.csv")})
	regrade(dir, "a.csv").Want(0)
	regrade(dir, "b.csv").Want(1, "markers disagree on style: 7 or 9")
	wantGrades(t, dir, "out", "ann=needs_a_look bob=24 cy=missing")
	wantText(t, dir, "out/feedback/ann.txt", "none yet", "!disagree")
	wantText(t, dir, "out/grades.csv", "markers disagree", "!not marked yet")

	dir.Write(testkit.Files{"out/all-marks.csv": edited("ann,7", "ann,9")})
	if said := regrade(dir).Want(0).Stderr; strings.Contains(said, "moved aside") {
		t.Errorf("editing the kept marks gave a warning: %s", said)
	}
	regrade(dir, "b.csv", "a.csv", "marks.csv").Want(0)
	wantGrades(t, dir, "out", "ann=109 bob=24 cy=missing")
}

func TestMarksOutliveWhatTheyWereGivenFor(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := markedClass(t)
	mark(dir, "student,style\nann,8\nbob,4\n").Want(0)
	roster, problem := dir.Read("roster.csv"), dir.Read("sum/problem.yaml")
	dir.Write(testkit.Files{"sum/problem.yaml": strings.Replace(problem, "style: 10", "style: 5", 1)})
	regrade(dir).Want(1, "style is 8, and must be from 0 to 5")

	dir.Shell("mv class/bob.sh .").Want(0)
	dir.Write(testkit.Files{"roster.csv": "id,name\nann,Ann A\n", "sum/problem.yaml": sumProblem})
	regrade(dir).Want(0)
	regrade(dir).Want(0)
	wantGrades(t, dir, "out", "ann=100")

	dir.Shell("mv bob.sh class").Want(0)
	dir.Write(testkit.Files{"roster.csv": roster, "sum/problem.yaml": problem})
	for _, lost := range []string{"all-marks.csv", "results.json"} { // either is enough, as after a kill between the two
		dir.Shell("rm out/" + lost).Want(0)
		regrade(dir).Want(0)
		wantGrades(t, dir, "out", "ann=108 bob=24 cy=missing")
	}
}

func TestARemarkReachesEveryoneWhoHasIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": "# sums\n" + adds, "class/bob.sh": multiplies, "roster.csv": "id\nann\nbob\n"})
	const header = "student,remark id,remark text,remark points,remark at\n"
	mark(dir, header+",vague,Say more.,-2,\nann,vague,,,ann.sh:1\nbob,vague,,,\n").Want(0)
	wantGrades(t, dir, "out", "ann=98 bob=18")
	wantText(t, dir, "out/grades.csv", "ann,,98,100,graded,98,,remarks: -2,100,AC")
	wantText(t, dir, "out/feedback/ann.txt", "remarks: -2", "Remark from staff (-2):\n  Say more.\n  at ann.sh:1\n    | # sums\n")

	dir.Write(testkit.Files{"b.csv": header + "bob,kind,Well tried.,+1,\n",
		"a.csv": strings.Replace(dir.Read("out/all-marks.csv"), "Say more.,-2", "Say much more.,-30", 1)})
	regrade(dir, "a.csv", "b.csv").Want(0, "remarks went from -2 to -30")
	wantGrades(t, dir, "out", "ann=70 bob=0")
	wantText(t, dir, "out/feedback/bob.txt", "Say much more.", "Remark from staff (+1):\n  Well tried.")

	dir.Write(testkit.Files{"class/ann.sh": "# other words\n" + adds})
	mark(dir, header+"bob,vague,,,-\n").Want(0, "the work has changed since it was marked (remark vague)")
	wantGrades(t, dir, "out", "ann=70 bob=21")
	wantText(t, dir, "out/feedback/ann.txt", "(-30), given for an earlier version", "!other words")

	mark(dir, header+"ann,vage,,,\n").WantError(2, "marks.csv:2: there is no remark vage")
	mark(dir, header+",vague,,lots,\n").WantError(2, "marks.csv:2: the points of remark vague")
	mark(dir, header+"ann,vague,,,top\n").WantError(2, "marks.csv:2: remark at cannot be")
	mark(dir, header+",vague,-,,\n").Want(0)
	wantGrades(t, dir, "out", "ann=100 bob=21")
}
