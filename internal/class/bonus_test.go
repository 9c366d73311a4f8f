package class_test

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

const bonusProblem = `title: Sum
groups:
  - {name: main, points: 10, cases: [{input: "2 2", answer: "4"}, {input: "0 0", answer: "0"}]}
  - {name: extra, points: 2, bonus: true, cases: [{input: "1 2", answer: "3"}]}
`

// On bonusProblem, adds earns everything, multiplies all but the bonus, and this half of main and the bonus.
var addsPositives = testkit.Script("read a b; [ $a -gt 0 ] && echo $((a + b))")

func bonusClass(t *testing.T, files testkit.Files) testkit.Dir {
	dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": bonusProblem,
		"class/ann.sh": adds, "class/bob.sh": multiplies, "class/cat.sh": addsPositives})
	dir.Write(files)
	return dir
}

func TestBonusGroupInEachFormat(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, nil).Env("CLASSROOM=c", "ASSIGNMENT=a", "OWNER=o", "SUBMISSION_TAG=submit/1", "COMMIT_URL=u", "RELEASE_URL=r")
	for _, c := range []struct {
		student       string
		status        int
		score, capped float64
		words         string
	}{{"ann", 0, 12, 10, "score 12/10"}, {"bob", 1, 10, 10, "score 10/10"}, {"cat", 1, 7, 7, "score 7/10"}} {
		run := func(format string) testkit.Outcome {
			return dir.Grader("run", "sum", "class/"+c.student+".sh", "--format", format)
		}
		run("text").Want(c.status, c.words, "extra (bonus)")
		for format, want := range map[string]float64{"gradescope": c.score, "classroom50": c.capped} {
			var got struct {
				Score float64
				Tests []struct {
					Score float64
					Max   float64 `json:"max_score"`
					Whole float64 `json:"max-score"`
				}
			}
			run(format).Want(c.status).JSON(&got)
			var sum, most float64
			for _, test := range got.Tests {
				sum, most = sum+test.Score, most+test.Max+test.Whole
				if format == "classroom50" && test.Score > test.Whole {
					t.Errorf("%s: Classroom 50 would refuse %+v", c.student, test)
				}
			}
			if got.Score != want || sum != want || most != 10 {
				t.Errorf("%s as %s: got %+v, want %v of 10", c.student, format, got, want)
			}
		}
	}
}

func TestBonusIsScaledWithItsProblem(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"hw/assignment.yaml": "problems: [{problem: ../sum, points: 50}]"})
	dir.Grader("run", "hw", "class/ann.sh").Want(0, "score 60/50")
	dir.Grader("run", "hw", "class/ann.sh", "--group", "sum/extra").Want(0, "score 10/0")
	dir.Grader("grade", "hw", "class", "--out", "out").Want(0, "out of 50")
	wantGrades(t, dir, "out", "ann=60 bob=50 cat=35")

	dir.Write(testkit.Files{"sum/problem.yaml": strings.Replace(bonusProblem, "points: 10,", "points: 10, hidden: true,", 1) +
		`  - {name: shown, points: 10, cases: [{input: "5 5", answer: "10"}]}`})
	dir.Grader("export", "student", "hw", "--out", "copy").Want(0)
	dir.Grader("run", "copy", "class/ann.sh").Want(0, "score 30/25")
}

func TestMakingAGroupABonusRegrades(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"sum/problem.yaml": strings.Replace(bonusProblem, "bonus: true", "bonus: false", 1)})
	grade(dir).Want(0, "out of 12")
	before := read(t, dir, "out").Problems[0].Digest
	dir.Write(testkit.Files{"sum/problem.yaml": bonusProblem})
	grade(dir).Want(0, "out of 10")
	wantText(t, dir, "out/feedback/ann.txt", "Grade: 12/10", "score 12/10")
	if read(t, dir, "out").Problems[0].Digest == before {
		t.Error("the digest does not cover bonus")
	}
}

func TestABonusMarkHoldsNoGrade(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"sum/problem.yaml": bonusProblem + "manual: {style: 10, flair: {max: 5, bonus: true}}",
		"marks.csv": "student,style,flair\nann,10,5\nbob,8,\ncat,,1\n"})
	grade(dir, "--marks", "marks.csv").Want(1, "out of 20")
	wantGrades(t, dir, "out", "ann=27 bob=18 cat=needs_a_look")
}

func TestAMarkMayTakePointsOff(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"sum/problem.yaml": bonusProblem + "manual: {style: {max: 10, min: -2}, copied: {min: -20}}",
		"marks.csv": "student,style,copied\nann,-2,\nbob,10,-0.5\ncat,1,-20\n", "over.csv": "student,copied\nann,2\n"})
	grade(dir, "--marks", "marks.csv").Want(0, "out of 20")
	wantGrades(t, dir, "out", "ann=10 bob=19.5 cat=0")
	wantText(t, dir, "out/feedback/bob.txt", "copied: -0.5\n")
	wantText(t, dir, "out/feedback/ann.txt", "style: -2/10", "!copied")
	grade(dir, "--marks", "over.csv").WantError(2, "must be from -20 to 0")

	dir.Grader("grade", "sum", "class", "--out", "copy", "--marks", "out/all-marks.csv").Want(0)
	wantGrades(t, dir, "copy", "ann=10 bob=19.5 cat=0")
}
