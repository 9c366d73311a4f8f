package class_test

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestAnInputFileKeepsItsEnding(t *testing.T) {
	testkit.Slow(t)
	lines := testkit.Script("wc -l")
	files := testkit.Files{"class/ann.sh": lines, "class/bob.sh": testkit.Script("awk 'END { print NR }'"),
		"k/problem.yaml": "name: k\n", "k/.timelimit": "5", "k/data/secret/1.in": "a", "k/data/secret/1.ans": "1\n",
		"big/1.in": strings.Repeat("a", 2<<20), "big/1.ans": "1\n", "r/wc.sh": lines, "r/1.in": "a",
		"r/problem.yaml": "reference: wc.sh\ncases: [{input_file: 1.in, answer: '1'}]"}
	for _, name := range []string{"1", "2", "3", "4", "5"} {
		files["p/"+name+".in"], files["p/"+name+".out"] = name+"\r\nb", "2\n"
	}
	dir := testkit.Folder(t, files)
	for _, problem := range []string{"p", "k", "big"} {
		dir.Grader("run", problem, "class/bob.sh").Want(0)
		dir.Grader("run", problem, "class/ann.sh").Want(1, "WA")
	}
	for _, jobs := range []string{"1", "4"} {
		if o := dir.Grader("run", "p", "class/ann.sh", "--jobs", jobs, "--format", "json"); strings.Count(o.Stdout, "has no final newline") != 5 {
			t.Errorf("each case should name the ending: %v", o)
		}
	}
	wantSaid(t, gradeP(dir), "hit 1 student (ann)", "end the input files with a newline")
	dir.Grader("verify", "r").Want(1, "the input has no final newline")
	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	dir.Grader("run", "handout", "class/ann.sh").Want(1, "has no final newline")
	dir.Stdin("c").Grader("case", "add", "r", "--name", "added").Want(0)
	if got := dir.Grader("show", "r", "--input", "added").Stdout; got != "c\n" {
		t.Errorf("case add stored %q", got)
	}
}

func TestAFailureThatMayComeFromAGuessedEncodingIsHeld(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	const leapYear = "\xc0\xb1\xb3\xe2" // 윤년 in CP949, which is too short to tell
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{input: '', answer: 윤년}]",
		"w/problem.yaml": "cases: [{input: '', answer: 5±µm}]", "staff/problem.yaml": "cases: [{input: '', answer: " + leapYear + "}]",
		"ref/problem.yaml": "reference: a.py\ncases: [{input: ''}]", "ref/a.py": "print('" + leapYear + "')",
		"class/ann.py": "print('" + leapYear + "')", "class/bob.py": "print(0) # " + leapYear, "class/cy.py": "print('윤년')",
		"right.py": "print('5\xb1\xb5m')", "wrong.py": "print('6\xb1\xb5m')"})
	dir.Grader("run", "w", "right.py").Want(0)
	dir.Grader("run", "w", "wrong.py").Want(1, "WA") // the answer bears the guess out
	dir.Grader("run", "p", "class/bob.py").Want(1, "WA")
	dir.Grader("run", "p", "class/ann.py").Want(3, "held", "--encoding")
	dir.Grader("run", "ref", "class/cy.py", "--reveal").Want(3, "held", "a.py", "--encoding")
	if got := dir.Grader("run", "ref", "class/cy.py"); got.Status != 3 || strings.Contains(got.Stdout, "a.py") {
		t.Errorf("students must not read the name of a staff file: %v", got)
	}
	dir.Grader("run", "staff", "class/ann.py").WantError(2, "--encoding")
	for _, problem := range []string{"p", "staff", "ref"} {
		dir.Grader("run", problem, "class/ann.py", "--encoding", "cp949").Want(0)
	}
	dir.Grader("run", "p", "class/ann.py", "--encoding", "klingon").WantError(2, "unknown encoding")
	if o := gradeP(dir); o.Status == 0 || !strings.Contains(o.Stdout+o.Stderr, "--encoding") {
		t.Errorf("ann should be held: %v", o)
	}
	gradeP(dir, "--encoding", "cp949").Want(0)
}
