package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// lab has three problems, of which ann gets one right, fails a hidden case of the next, and lacks the last.
func lab(t *testing.T) testkit.Dir {
	t.Helper()
	return testkit.Folder(t, testkit.Files{
		"lab/assignment.yaml":    "title: Lab 3\nproblems:\n  - {problem: sum, match: \"add*\", points: 10}\n  - {problem: echo, points: 20}\n  - hello\n",
		"lab/sum/problem.yaml":   "cases: [{input: 1 2, answer: 3}, {input: 2 2, answer: 4}]\n",
		"lab/hello/problem.yaml": "cases: [{args: [], answer: hello}]\n",
		"lab/echo/problem.yaml": "groups:\n  - {name: open, cases: [{input: a, answer: a}, {input: b, answer: b}]}\n" +
			"  - {name: closed, hidden: true, cases: [{name: deep, input: SECRET, answer: SECRET}]}\n",
		"class/ann/add.sh":    testkit.Script("read a b; echo $((a + b))"),
		"class/ann/echo/main": testkit.Script("tr A-Z a-z"),
	})
}

func TestRunAndGradeAgreeOnAnAssignment(t *testing.T) {
	testkit.Slow(t)
	dir := lab(t)
	dir.Grader("run", "lab", "class/ann").Want(1, "== echo: main", "13.33/20 points", "no file matches hello.* or hello/", "Wrong answer (WA): score 23.33/31")
	dir.Write(testkit.Files{"class/bob/echo/main": testkit.Script("cat"), "class/bob/README.md": "hi"})
	dir.Grader("run", "lab/assignment.yaml", "class/bob").Want(1, "Incomplete (MISSING): score 20/31")
	dir.Grader("grade", "lab", "class", "--out", "out").Want(0)
	if grades := dir.Read("out/grades.csv"); !strings.Contains(grades, "ann,,23.33,31,") || !strings.Contains(grades, "bob,,20,31,") {
		t.Errorf("grade gave\n%s", grades)
	}
	dir.Write(testkit.Files{"class/bob/Untitled.py": "print(1)\n"})
	dir.Grader("run", "lab", "class/bob").Want(3, "no file matches sum, but there is Untitled.py", "20/20 points", "not a zero")
	dir.Grader("run", "lab", "class/bob/Untitled.py").WantError(2, "belongs to any problem", "add*")
	dir.Write(testkit.Files{"class/bob/hello.txt": "soon", "class/bob/add.sh": testkit.Script("echo none")})
	dir.Grader("run", "lab", "class/bob").Want(1, "SKIP", "score 20/31")
}

func TestAnAssignmentInEveryFormat(t *testing.T) {
	dir := lab(t).Env("CLASSROOM=c", "ASSIGNMENT=a", "OWNER=o", "SUBMISSION_TAG=submit/1", "COMMIT_URL=u", "RELEASE_URL=u", "GITHUB_ACTIONS=true")
	wanted := map[string]string{"text": "deep (WA)", "json": `"echo/deep"`, "junit": `classname="hello" name="submission"`,
		"markdown": "| echo | WA | 2/3 passed | 13.33/20 |", "gradescope": `"score": 23.33`, "classroom50": `"score": 23,`}
	args := []string{"run", "lab", "class/ann"}
	for format := range wanted {
		args = append(args, "--report", format+"="+format)
	}
	if got := dir.Grader(args...).Want(1); !strings.Contains(got.Stderr, "::error title=hello") {
		t.Errorf("want an annotation for the missing problem, but %v", got)
	}
	for format, want := range wanted {
		if got := dir.Read(format); !strings.Contains(got, want) || strings.Contains(strings.ToLower(got), "secret") {
			t.Errorf("%s: want %q and nothing hidden, got\n%s", format, want, got)
		}
	}
	var result runner.Result
	testkit.Must(t, json.Unmarshal([]byte(dir.Read("json")), &result))
	if len(result.Parts) != 3 || *result.Parts[1].Points != 13.33 || result.Parts[2].Verdict != runner.Missing || len(result.Cases) != 5 {
		t.Errorf("got\n%s", dir.Read("json"))
	}
	dir.Grader("run", "lab", "class/ann", "--report", "json=lab/assignment.yaml").WantError(2, "would overwrite")
}

func TestChoosingCasesOfAnAssignment(t *testing.T) {
	dir := lab(t)
	dir.Grader("run", "lab", "class/ann", "--reveal").Want(1, "SECRET", "--case echo/deep --reveal")
	dir.Grader("run", "lab", "class/ann/echo").Want(1, "score 13.33/31")
	dir.Grader("run", "lab", "class/ann", "--group", "sum").Want(0, "score 10/10", "not the full score")
	dir.Grader("run", "lab", "class/ann", "--case", "sum/2", "--group", "open").Want(0, "score 18.33/18.33, 3 of 3")
	dir.Grader("run", "lab", "class/ann", "--case", "echo/deap").WantError(2, `did you mean "echo/deep"`)
}

func TestAJudgeErrorLeavesAnAssignmentWithoutAScore(t *testing.T) {
	dir := lab(t)
	dir.Write(testkit.Files{"lab/echo/problem.yaml": "reference: broken\ncases: [{input: a}]\n", "lab/echo/broken": testkit.Script("exit 9")})
	dir.Grader("run", "lab", "class/ann").Want(3, "10/10 points", "?/20 points", "(JE): no score")
}

func TestOtherCommandsOnAnAssignment(t *testing.T) {
	dir := lab(t)
	dir.Grader("show", "lab").Want(0, "# Lab 3", "sum    10 points  files: add*", "# hello", "Group closed: 1 case, 1 point, hidden")
	dir.Grader("show", "lab", "--input", "sum/2").Want(0, "2 2\n")
	dir.Grader("show", "lab", "--input", "1").WantError(2, "several cases", "--input sum/1")
	dir.Grader("show", "lab", "--input", "echo/deep").WantError(2, "is hidden")
	dir.Grader("verify", "lab").Want(0, "All 3 problems are sound")
	dir.Grader("case", "rm", "lab", "1").WantError(2, "lab is an assignment", "lab/sum lab/echo lab/hello")
	dir.Write(testkit.Files{"lab/assignment.yaml": "problems: [sum, gone]\n"})
	dir.Grader("verify", "lab").WantError(2, "assignment.yaml:1: there is no problem")
}
