package class_test

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestAFileWithAnOddNameHoldsTheStudentThatItNames(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/a_101_9001_a.sh": adds, "class/d_104_9004_a.sh": adds, "class/b_102_LATE_9002_a.sh": adds,
		"roster.csv": "Student,ID,SIS User ID,SIS Login ID,Section,sum (7)\n    Points Possible,,,,,100\n" +
			"A,101,,a,1,\nB,102,,b,1,\nC,103,,c,1,\nD,104,,d,1,\n"})
	grade(dir, "--roster", "roster.csv").Want(1, "b_102_LATE_9002_a.sh was not read as a submission, and may be theirs")
	wantText(t, dir, "out/canvas-gradebook.csv", "!B,102", "C,103,,c,1,0")
}
