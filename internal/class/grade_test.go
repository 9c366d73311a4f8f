package class_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/e2e/testkit"
)

func TestEveryoneIsAccountedFor(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{
		"class/ann.sh": adds, "class/ben/run.sh": multiplies, "class/cy.sh": crashes, "class/dee/essay.pdf": "%PDF", "class/eve.zip": "no zip",
		"class/stranger.sh": adds, "class/notes.csv": "",
		"roster.csv": "ID;Name\nann;Ann Lee\nben;Ben Ode\ncy;=1+1\ndee;Dee Roy\neve;Eve Kim\nfay;Fay Wu\n"})
	grade(dir, "--roster", "roster.csv").Want(1, "7 students, 3 graded, 1 missing, 3 held for a look", "Mean 40, median 20",
		"stranger is not on the roster", "notes.csv: ", "dee: essay.pdf", "nobody for 1 submission")
	wantGrades(t, dir, "out", "ann=100 ben=20 cy=0 dee=needs_a_look eve=needs_a_look fay=missing stranger=needs_a_look")
	wantText(t, dir, "out/grades.csv", "student,name,score,max_score,status,earned,late,notes,sum points,sum verdict\n",
		"\nann,Ann Lee,100,100,graded,100,,,100,AC\n", "\ncy,'=1+1,0,", "\ndee,Dee Roy,,100,needs_a_look,,",
		"\nfay,Fay Wu,0,100,missing,0,,,0,MISSING\n", "\nstranger,,,100,needs_a_look,100,")
	wantText(t, dir, "out/feedback/ben.txt", "Grade: 20/100", "expected 3, got 2", "large (WA)", "!70001", "!140003")
	wantText(t, dir, "out/feedback/dee.txt", "not a zero", "essay.pdf")
	wantText(t, dir, "out/report.html", "Fay Wu")

	var contract struct {
		Format   int
		Students []struct {
			Student  string
			Score    *float64
			MaxScore float64 `json:"max_score"`
			Results  []struct{ Verdict string }
		}
	}
	testkit.Must(t, json.Unmarshal([]byte(dir.Read("out/results.json")), &contract))
	if ben := contract.Students[1]; contract.Format != 1 || ben.Student != "ben" || *ben.Score != 20 || ben.MaxScore != 100 || ben.Results[0].Verdict != "WA" {
		t.Errorf("results.json reads as %+v", contract)
	}
}

func TestUncertainOwnersGetNoZero(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/1001.sh": adds, "class/1002.sh": adds, "class/1006.sh": adds, "class/1007.sh": adds,
		"class/Jo Kim.sh": adds, "class/1005.sh": crashes, "class/Al Poe.sh": adds,
		"roster.csv": "id,name\n1001,A B\n1002,C D\n1003,Jo Kim\n1004,Jo Kim\n1005,Al Poe\n1006,E F\n1007,G H\n1008,I J\n"})
	grade(dir, "--roster", "roster.csv").Want(1, "more than one submission fits", "fits more than one student")
	wantGrades(t, dir, "out", "1001=100 1002=100 1003=needs_a_look 1004=needs_a_look 1005=needs_a_look 1005 (2)=needs_a_look "+
		"1006=100 1007=100 1008=missing Al Poe=needs_a_look Jo Kim=needs_a_look")

	dir.Write(testkit.Files{"decisions.yaml": "students:\n  1004: {submission: Jo Kim}\n  1005: {submission: Al Poe}\n"})
	grade(dir, "--roster", "roster.csv", "--decisions", "decisions.yaml").Want(0, "1005: it is not graded")
	wantGrades(t, dir, "out", "1001=100 1002=100 1003=missing 1004=100 1005=100 1006=100 1007=100 1008=missing")

	dir.Write(testkit.Files{"roster.csv": "id,name\n9,Other Course\n", "decisions.yaml": ""})
	grade(dir, "--roster", "roster.csv", "--decisions", "decisions.yaml").Want(1, "is this the right roster?")
}

func TestJudgeErrorHoldsTheGradeAndIsNotKept(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.py": "print(sum(map(int, input().split())))\n",
		"languages.yaml": "python: {tool: [no-such-python]}\n"})
	grade(dir, "--languages", "languages.yaml").Want(3, "1 held by a judge error", "no-such-python")
	wantGrades(t, dir, "out", "ann=100 ben=judge_error")
	wantText(t, dir, "out/grades.csv", "\nben,,,100,judge_error,,")
	dir.Write(testkit.Files{"languages.yaml": ""})
	grade(dir, "--languages", "languages.yaml").Want(0, "ben: held -> 100: it could be judged this time", "Ran 1 program; 1 needed no run")

	dir.Write(testkit.Files{"sum/problem.yaml": "compare: {checker: check.sh, protocol: testlib}\n" + sumProblem, "sum/check.sh": testkit.Script("kill -9 $$")})
	for range 2 {
		grade(dir).Want(3, "ann and 1 more: case small", "Ran 2 programs")
	}
}

func TestSuspectCase(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/a.sh": adds, "class/b.sh": adds + "#\n", "class/c.sh": adds + "##\n", "class/d.sh": crashes})
	if out := grade(dir).Want(0); strings.Contains(out.Stdout, "Suspect") {
		t.Errorf("no case is suspect, but %v", out)
	}
	dir.Write(testkit.Files{"sum/problem.yaml": strings.Replace(sumProblem, `"4"`, `"5"`, 1)})
	grade(dir).Want(3, "sum, case twos: 3 of 4 students give the same output (line 1: expected 5, got 4)", "a: 100 -> held", "4 held")
}

func TestIdenticalSubmissionsAreJudgedOnce(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	const divides = "print(1 // 0)\n"
	dir := classroom(t, testkit.Files{"class/alice.py": divides, "class/robert/sum.py": divides, "class/carol/sum.py": divides,
		"class/dan.zip": zipped(t, testkit.Files{"work/sum.py": divides})})
	grade(dir).Want(0, "Ran 2 programs; 2 needed no run")
	wantText(t, dir, "out/feedback/alice.txt", `File "alice.py"`, "!robert")
	wantText(t, dir, "out/feedback/robert.txt", `File "sum.py"`, "!alice")

	const readsItself = "open(__file__.rpartition('/')[0] + '/one.py')\nprint(sum(map(int, input().split())))\n"
	dir.Write(testkit.Files{"named/one.py": readsItself, "named/two.py": readsItself})
	dir.Grader("grade", "sum", "named", "--out", "named-out").Want(0, "Ran 2 programs")
	wantGrades(t, dir, "named-out", "one=100 two=0")
}

func TestCanvasDownloadToGradebook(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "gcc")
	dir := classroom(t, testkit.Files{
		"class.zip": zipped(t, testkit.Files{
			"parkmina_LATE_48213_9051177_main-1.c": "#include <stdio.h>\n#include \"util.h\"\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", ADD(a, b)); }\n",
			"parkmina_LATE_48213_9051178_util-2.h": "#define ADD(a, b) (a + b)\n",
			"leeann_48214_9051179_hw-1.zip": zipped(t, testkit.Files{"\xc8\xab\xb1\xe6\xb5\xbf/run.sh": multiplies,
				"__MACOSX/\xc8\xab\xb1\xe6\xb5\xbf/._run.sh": "\x00\x05"}),
			"kimjo_48216_9051180_hw.zip": zipped(t, testkit.Files{"v1/a.c": "int main() {}\n", "v2/b.c": "int main() { return 1; }\n"}),
		}),
		"gradebook.csv": "Student,ID,SIS Login ID,Section,Quiz (7),Homework 3 (77120)\nPoints Possible,,,,5,40\n" +
			"\"Park, Mina\",48213,mp,A,5,\n\"Lee, Ann\",48214,al,A,4,\n\"Roy, Dee\",48215,dr,A,3,\n\"Kim, Jo\",48216,jk,A,2,\n",
		"decisions.yaml": "late: {penalty: 10%}\n"})
	command := []string{"grade", "sum", "class.zip", "--out", "out", "--roster", "gradebook.csv", "--decisions", "decisions.yaml", "--column"}
	dir.Grader(append(command, "Homework 4")...).WantError(2, "Homework 3")
	dir.Grader(append(command, "Homework 3")...).Want(1, "canvas-gradebook.csv", "Homework 3 (77120)", "48216: ")
	wantGrades(t, dir, "out", "48213=90 48214=20 48215=missing 48216=needs_a_look")
	wantText(t, dir, "out/canvas-gradebook.csv", "48213,mp,A,36", "48214,al,A,8", "48215,dr,A,0", "!jk", "!Quiz")
	wantText(t, dir, "out/feedback/48213.txt", "late: penalty of 10", "util-2.h")
}

func TestStudentTextStaysText(t *testing.T) {
	t.Parallel()
	noisy := testkit.Script(`printf '\377\000\033[31m<script>alert(1)</script>\n'; { yes 'at frame' | head -c 2000000; echo 'the real error'; } >&2`)
	dir := classroom(t, testkit.Files{"class/noisy.sh": noisy, "class/=cmd|x.sh": adds, "class/a\x1b[2Jb.txt": "text", "class/NUL.sh": adds,
		"class/a:b.sh": adds, "class/a?b.sh": adds, "class/" + strings.Repeat("한", 80) + ".sh": adds})
	out := grade(dir).Want(1, "a⟨ESC⟩[2Jb")
	files := reports(dir, "out")
	files["the terminal"] = out.Stdout + out.Stderr
	for name, content := range files {
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\x00\x1b") || len(content) > 1<<20 || strings.ContainsAny(name, `:?|=[`) {
			t.Errorf("%q has a bad name, raw bytes or too many", name)
		}
	}
	if len(files) != 7+3+1 {
		t.Errorf("got %d files, want one for each of 7 students, and 3 reports", len(files)-1)
	}
	wantText(t, dir, "out/feedback/noisy.txt", "⟨0xFF⟩", "⟨ESC⟩", "the real error")
	wantText(t, dir, "out/report.html", "!<script>alert")
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(files["grades.csv"], "\ufeff"))).ReadAll()
	if testkit.Must(t, err); rows[1][0] != "'=cmd|x" {
		t.Errorf("the first student is %q", rows[1][0])
	}
}

func TestProgramsCannotReadTheClassOrItsGrades(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "roster.csv": "id,name\nann,A\nben,B\n"})
	grade(dir).Want(0)
	if read(t, dir, "out").students["ann"].Results[0].Isolation == "none" {
		t.Skip("there is no isolation here")
	}
	dir.Write(testkit.Files{"class/ben.sh": testkit.Script(fmt.Sprintf("cat %q %q %q 2>/dev/null\nread a b; echo $((a + b))",
		dir.Join("class/ann.sh"), dir.Join("out/grades.csv"), dir.Join("roster.csv")))})
	grade(dir, "--roster", "roster.csv").Want(0)
	wantGrades(t, dir, "out", "ann=100 ben=100")
}

func TestAssignment(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{
		"product/1.in": "3 4\n", "product/1.ans": "12\n", "product/2.in": "2 2\n", "product/2.ans": "4\n", "product/3.in": "1 1\n", "product/3.ans": "1\n",
		"assignment.yaml":  "title: Week 1\nproblems:\n  - {problem: sum, match: [\"add*\", q1], points: 10}\n  - {problem: product, points: 30}\n",
		"class/ann/add.sh": adds, "class/ann/Product.sh": multiplies, "class/ann/README.md": "hello",
		"class/ben.zip":   zipped(t, testkit.Files{"week1/Q1/run.sh": adds}),
		"class/cy/add.sh": adds, "class/cy/prodcut.sh": multiplies,
		"class/dee/q1.zip": zipped(t, testkit.Files{"run.sh": multiplies}), "class/dee/product.sh": adds,
		"class/eve/essay.pdf": "%PDF"})
	dir.Grader("grade", "assignment.yaml", "class", "--out", "out").Want(1, "Week 1: 5 students", "cy: no file matches product, but there is prodcut.sh")
	wantGrades(t, dir, "out", "ann=40 ben=10 cy=needs_a_look dee=12 eve=needs_a_look")
	wantText(t, dir, "out/grades.csv", "\nben,,10,40,graded,10,,,10,AC,0,MISSING\n")
	wantText(t, dir, "out/feedback/dee.txt", "Grade: 12/40", "worth 2/10", "worth 10/30")

	dir.Write(testkit.Files{"decisions.yaml": "students:\n  cy: {scores: {product: 25}, reason: misnamed}\n  eve: {score: 0, reason: no code}\n"})
	dir.Grader("grade", ".", "class", "--out", "out", "--decisions", "decisions.yaml").Want(0, "cy: held -> 35", "(misnamed)")
	wantGrades(t, dir, "out", "ann=40 ben=10 cy=35 dee=12 eve=0")
	wantText(t, dir, "out/feedback/cy.txt", "product set to 25", "!misnamed")

	dir.Write(testkit.Files{"roster.csv": "id,name\nann,A\nfay,F\ngus,G\n", "decisions.yaml": "students: {fay: {scores: {sum: 7}, reason: on paper}}",
		"few/ann/add.sh": testkit.Script(". ./common.sh"), "few/ann/common.sh": adds, "few/ann/product.sh": multiplies, "few/gus/add.sh": adds})
	dir.Grader("grade", ".", "few", "--out", "few-out", "--roster", "roster.csv", "--decisions", "decisions.yaml").Want(1, "perhaps for lack of common.sh")
	wantGrades(t, dir, "few-out", "ann=needs_a_look fay=7 gus=10")
}

func TestAMakefileThatNoProblemMatchesHoldsTheGrade(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "make", "gcc")
	dir := classroom(t, testkit.Files{
		"made/problem.yaml": "languages: {c: {build: make, program: made}}\ncases: [{args: [], exit: 0}]",
		"assignment.yaml":   "problems: [sum, made]",
		"class/ann/made.c":  "int main() {}", "class/ann/Makefile": "made: made.c", "class/ben/made.c": "int main() {}"})
	dir.Grader("grade", "assignment.yaml", "class", "--out", "out").Want(1, "ann: made fails, perhaps for lack of Makefile")
	wantGrades(t, dir, "out", "ann=needs_a_look ben=0")
}

func TestDeadlineOnBlackboard(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{
		"class/HW_ann_attempt_2027-03-01-23-59-59_a.sh": adds, "class/HW_ben_attempt_2027-03-02-00-00-00_a.sh": adds,
		"class/HW_cy_attempt_2027-03-04-09-00-00_a.sh": adds,
		"decisions.yaml": "due: 2027-03-01\nlate: {penalty: 15, per: day}\nstudents:\n  cy: {extension: 2d, reason: ill}\n"})
	for _, zone := range []string{"Asia/Seoul", "America/Chicago"} {
		grade(dir.Env("TZ="+zone), "--decisions", "decisions.yaml").Want(0)
		wantGrades(t, dir, "out", "ann=100 ben=85 cy=85")
	}
}

func TestForgettingTheDecisionsUndoesNone(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/s1.sh": adds, "class/s2.sh": adds, "empty.yaml": "",
		"decisions.yaml": "students: {s1: {score: 40, reason: appeal}}"})
	grade(dir, "--decisions", "decisions.yaml").Want(0)
	grade(dir).WantError(2, "follow staff decisions")
	wantGrades(t, dir, "out", "s1=40 s2=100")
	grade(dir, "--decisions", "empty.yaml").Want(0, "s1: 40 -> 100")
	grade(dir).Want(0)
}

func TestWrongUseJudgesNothingAndLeavesNothing(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann/a.sh": adds, "class/ben.sh": adds, "empty/.gitkeep": "", "mine/grades.csv": "by hand", "file": "",
		"typo.yaml": "students:\n  anne: {extension: yes}\n", "bad.yaml": "problems:\n  - {problem: sun}\n"})
	before := dir.Snapshot()
	for line, want := range map[string]string{
		"sum class":                                  "missing --out",
		"sum nowhere --out out":                      "nowhere does not exist",
		"sum empty --out out":                        "holds no submissions",
		"sum class --out mine":                       "mine/grades.csv is in the way",
		"sum class --out file":                       "cannot write file",
		"sum class --out class":                      "a folder of its own",
		"sum class --out class/ann":                  "may be a student's",
		"sum class --out class/ann/out":              "inside the submission ann",
		"sum class --out out --shard 0/2":            "from 1 to N",
		"sum class --out out --roster none.csv":      "none.csv",
		"sum class --out out --roster=":              "--roster is empty",
		"sum class --out out --column HW":            "--roster",
		"sum class --out out --decisions typo.yaml":  `typo.yaml:2: the class has no student "anne"`,
		"sum class --out out --decisions other.yaml": "other.yaml",
		"bad.yaml class --out out":                   `bad.yaml:2: there is no problem "sun"`,
	} {
		dir.Grader(append([]string{"grade"}, strings.Fields(line)...)...).WantError(2, want)
	}
	wantSame(t, dir.Snapshot(), before)
	if _, err := os.Stat(dir.Join("out")); err == nil {
		t.Error("a refused command made the output folder")
	}
}

func TestStaffFilesInTheClassFolderAreNobodys(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := classroom(t, testkit.Files{"ann.sh": adds, "ben.sh": multiplies, "roster.csv": "id,name\nann,A\nben,B\n"})
	for _, out := range []string{"out", "out", "parts/1", "parts/2", "out"} {
		if got := dir.Grader("grade", "sum", ".", "--out", out, "--roster", "roster.csv").Want(0); strings.Contains(got.Stdout, "Needs a look") {
			t.Errorf("nothing needs a look, but %v", got)
		}
		wantGrades(t, dir, out, "ann=100 ben=20")
	}
}

func TestNoFileOfAPersonIsLost(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": adds, "class/cy.sh": adds, "out/mine.txt": "mine"})
	grade(dir).Want(0)
	dir.Write(testkit.Files{"out/feedback/ann.txt": "Well done", "out/feedback/cy.txt": "See me", "out/feedback/all.txt": "To all", "class/dee.sh": adds})
	testkit.Must(t, os.Remove(dir.Join("class/ben.sh")))
	testkit.Must(t, os.Remove(dir.Join("class/cy.sh")))
	if got := grade(dir).Want(0, "ben: 100 -> absent", "dee: absent -> 100"); !strings.Contains(got.Stderr, "out/edited/feedback/ann.txt") {
		t.Errorf("want to be told of the edited file, but %v", got)
	}
	files := reports(dir, "out")
	wantText(t, dir, "out/feedback/ann.txt", "Grade: 100/100")
	for _, ours := range []string{"results.json", "grades.csv", "report.html", "feedback/ann.txt", "feedback/dee.txt"} {
		delete(files, ours)
	}
	wantSame(t, files, testkit.Files{"mine.txt": "mine", "feedback/all.txt": "To all", "edited/feedback/ann.txt": "Well done", "edited/feedback/cy.txt": "See me"})
}
