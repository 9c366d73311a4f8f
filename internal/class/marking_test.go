package class_test

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// markedClass is out of 110, of which 10 are for style. Ann's tests give 100 and Bob's 20; Cy handed in nothing.
func markedClass(t *testing.T) testkit.Dir {
	return classroom(t, testkit.Files{"sum/problem.yaml": "manual: {style: 10}\n" + sumProblem, "class/ann.sh": adds, "class/bob.sh": multiplies,
		"roster.csv": "id,name\nann,Ann A\nbob,Bob B\ncy,Cy C\n"})
}

func mark(dir testkit.Dir, content string, flags ...string) testkit.Outcome {
	dir.Write(testkit.Files{"marks.csv": content})
	return grade(dir, append([]string{"--roster", "roster.csv", "--marks", "marks.csv"}, flags...)...)
}

func TestAGradeIsHeldUntilItIsMarked(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	grade(dir, "--roster", "roster.csv").Want(1, "2 held until marked", "Still to mark: ann, bob.")
	wantGrades(t, dir, "out", "ann=needs_a_look bob=needs_a_look cy=missing")
	wantText(t, dir, "out/feedback/ann.txt", "Staff have not finished marking", "style: not marked")

	mark(dir, "student,style,comment\nann,7.5,\"- Clear.\n::error::x\"\nbob,,\ncy,0,\n").Want(1, "held -> 107.5: style was marked 7.5/10", "Still to mark: bob.", "Ran 0 programs")
	wantGrades(t, dir, "out", "ann=107.5 bob=needs_a_look cy=missing")
	wantText(t, dir, "out/feedback/ann.txt", "Grade: 107.5/110", "sum, tests: 100/100", "style: 7.5/10", "  - Clear.\n", "!  ::error")
	wantText(t, dir, "out/grades.csv", "sum verdict,style,comment\n", "107.5,110,graded,107.5,,,100,AC,7.5,\"'- Clear.\n")
	if ann := read(t, dir, "out").students["ann"]; ann.Results[0].MaxScore != 100 {
		t.Errorf("the result is out of %v, want the tests' 100", ann.Results[0].MaxScore)
	}

	// A copy of grades.csv is a file of marks.
	mark(dir, strings.Replace(dir.Read("out/grades.csv"), "20,WA,,", "20,WA,0,", 1)).Want(0, "1 grade moved")
	wantGrades(t, dir, "out", "ann=107.5 bob=20 cy=missing")
	wantText(t, dir, "out/feedback/ann.txt", "  - Clear.\n")

	grade(dir, "--roster", "roster.csv").Want(0)
	wantSaid(t, mark(dir, "").Want(0), "changes nothing")
	mark(dir, "student,style\nann,-\nbob,-\n").Want(1, "2 held until marked")
}

func TestACommentIsNeverAFormula(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	const joined = "=A1 \U0001f468\u200d\U0001f527"
	mark(dir, "student,comment\nann,"+joined+"\nbob,\"'@a\nb\"\ncy,'tis fine\n").Want(1)
	wantText(t, dir, "out/grades.csv", ",'"+joined+"\n", ",\"'@a\nb\"\n", ",'tis fine\n")
	wantText(t, dir, "out/feedback/ann.txt", "  "+joined+"\n")
}

func TestACommentKeepsItsOwnApostrophe(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	dir.Write(testkit.Files{"class/@dee.sh": adds, "roster.csv": dir.Read("roster.csv") + "@dee,Dee D\n"})
	content := "student,comment\nann,'==' compares\nbob,''= x\ncy,'- it's fine\n'@dee,''-1\n"
	for range 2 { // the second time, from a copy of grades.csv
		mark(dir, content).Want(1)
		students := read(t, dir, "out").students
		for id, want := range map[string]string{"ann": "'==' compares", "bob": "'= x", "cy": "- it's fine", "@dee": "'-1"} {
			if got := students[id].Comment; got != want {
				t.Errorf("the comment of %s is %q, want %q", id, got, want)
			}
		}
		content = dir.Read("out/grades.csv")
	}
}

func TestMarksComeBeforePenaltiesAndSurviveARegrade(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	const marks = "student,style\nann,10\nbob,4\n"
	decide := func(students string) testkit.Outcome {
		dir.Write(testkit.Files{"d.yaml": "late: {penalty: 50%, of: earned}\nstudents: {" + students + "}"})
		return mark(dir, marks, "--decisions", "d.yaml")
	}
	decide("ann: {late: 1d}").Want(0)
	wantGrades(t, dir, "out", "ann=55 bob=24 cy=missing")
	dir.Write(testkit.Files{"sum/problem.yaml": strings.Replace(dir.Read("sum/problem.yaml"), "points: 40", "points: 80", 1)})
	decide("ann: {scores: {sum: 50}, reason: r}").Want(0)
	wantGrades(t, dir, "out", "ann=60 bob=44 cy=missing")
	decide("ann: {scores: {sum: 141}, reason: r}").WantError(2, "d.yaml:2: ", "full marks are 140")
	decide("ann: {score: 151, reason: r}").WantError(2, "d.yaml:2: ", "full marks are 150")

	dir.Write(testkit.Files{"d.yaml": "students: {ann: {score: 90, reason: r}, bob: {scores: {sum: 50}, reason: r}}"})
	mark(dir, "student,style\nann,-\nbob,-\ncy,3\n", "--decisions", "d.yaml").Want(1)
	wantGrades(t, dir, "out", "ann=90 bob=needs_a_look cy=3")
	wantText(t, dir, "out/feedback/ann.txt", "Grade: 90/150", "!not marked", "!earned")
}

func TestSeveralMarkersCombine(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	dir.Write(testkit.Files{"class/007.sh": adds, "class/other.csv": "Student;Style (10);Comments\r\n7;2,5;\r\nann;8/10;\"Good.\r\n\r\nShort.\"\r\nAverage;5,25;\r\n",
		"roster.csv": dir.Read("roster.csv") + "007,James B\n"})
	mark(dir, "student,style,comment\nann,8,Good.\nBob B,1,\n", "--marks", "class/other.csv").Want(0, "4 students")
	wantGrades(t, dir, "out", "007=102.5 ann=108 bob=21 cy=missing")
	if got := read(t, dir, "out").students["ann"].Comment; got != "Good.\n\nShort." {
		t.Errorf("the comment is %q", got)
	}
	mark(dir, "student,style\nbob,1\nann,9\n", "--marks", "class/other.csv").Want(1, "markers disagree on style: 8 or 9")
	mark(dir, "student,style\nann,8\n").Want(0)
	wantGrades(t, dir, "out", "007=102.5 ann=108 bob=21 cy=missing")
}

func TestFaultsInMarksNameTheirLine(t *testing.T) {
	t.Parallel()
	dir := markedClass(t)
	for content, want := range map[string]string{
		"student,style\nann,10.01\n":           "marks.csv:2: style of ann is 10.01, and must be from 0 to 10",
		"student,style\n\nann,-1\n":            "marks.csv:3: style of ann is -1",
		"student,style\nann,NaN\n":             "marks.csv:2: style of ann is \"NaN\"",
		"student,style\nann,4/5\n":             "marks.csv:2: style of ann is \"4/5\"",
		"student,style\nanne,1\n":              "marks.csv:2: the class has no student \"anne\"",
		"student,style\n,1\n":                  "marks.csv:2: this row names no student",
		"student,style\nann,1,5\n":             "marks.csv:2: this line has 3 cells",
		"student,styles\nann,1\n":              "marks.csv:1: the assignment has no mark \"styles\"",
		"student,style,bonus\nann,1,1\n":       "marks.csv:1: the assignment has no mark \"bonus\"",
		"student,style,Style\nann,1,2\n":       "marks.csv:1: there are two columns for style",
		"student,name\nann,Ann\n":              "marks.csv:1: no column holds a mark",
		"ann,1\n":                              "marks.csv:1: no column is headed student",
		"student,style,work\nann,1,homework\n": "marks.csv:2: work cannot be",
	} {
		mark(dir, content).WantError(2, want)
	}
}

func TestMarksForChangedWorkAreFlagged(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := markedClass(t)
	flagged := func(outcome testkit.Outcome, want string) {
		t.Helper()
		outcome.Want(0)
		class, got := read(t, dir, "out"), ""
		for _, look := range class.Looks {
			got += fmt.Sprint(look.Student, class.students[look.Student].Outdated)
		}
		if got != want {
			t.Errorf("flagged %q, want %q", got, want)
		}
	}
	const marks = "student,style\nann,8\nbob,4\ncy,0\n"
	flagged(mark(dir, marks), "")
	first := read(t, dir, "out").students["bob"].Work
	dir.Shell("mv class/ann.sh class/ann.bash").Want(0)
	dir.Write(testkit.Files{"class/bob.sh": adds, "class/cy.sh": adds})
	flagged(mark(dir, marks), "bob[style]cy[style]")
	flagged(mark(dir, marks, "--fresh"), "bob[style]cy[style]")
	wantGrades(t, dir, "out", "ann=108 bob=104 cy=100")
	wantText(t, dir, "out/feedback/bob.txt", "4/10, given for an earlier version")
	wantText(t, dir, "out/grades.csv", "the work has changed since it was marked")

	now := read(t, dir, "out").students["bob"].Work
	flagged(mark(dir, "student,style,work\nann,8,\nbob,4,"+now+"\ncy,5,\n"), "")
	dir.Shell("rm -r out").Want(0)
	flagged(mark(dir, "student,style,work\nann,8,\nbob,4,"+first+"\ncy,5,\n"), "bob[style]")
}

func TestMergeTakesMarks(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := moodleClass(t)
	dir.Write(testkit.Files{"sum/problem.yaml": "manual: {style: 10}\n" + sumProblem,
		"decisions.yaml": "late: {penalty: 10%, of: earned}\nstudents:\n  Student N3: {score: 55, reason: appeal}\n  Student N0: {late: 1d}\n",
		"marks.csv":      "student,style,comment\n100,8,Good\nStudent N2,1,\n104,2,\n105,3,\n"})
	gradeInto(dir, "whole", "--marks", "marks.csv", "--reveal").Want(1)
	for _, i := range "12" {
		dir.Write(testkit.Files{"part" + string(i) + "/.grader/store.db": dir.Read("whole/.grader/store.db")})
		gradeInto(dir, "part"+string(i), "--shard", string(i)+"/2").Want(0)
	}
	merge := []string{"merge", "part1", "part2", "--out", "merged", "--reveal"}
	dir.Grader(append(merge, "--marks", "marks.csv")...).Want(1)
	wantSame(t, reports(dir, "merged"), reports(dir, "whole"))
	wantText(t, dir, "merged/feedback/100.txt", "Grade: 97.2/110")
	dir.Grader(merge...).Want(1)
	wantSame(t, reports(dir, "merged"), reports(dir, "whole"))

	dir.Shell("rm -r merged").Want(0)
	gradeInto(dir, "part1", "--shard", "1/2", "--marks", "marks.csv").Want(0)
	dir.Grader(merge...).Want(1)
	wantSame(t, reports(dir, "merged"), reports(dir, "whole"))
}
