package export

import (
	"os"
	"testing"

	"grader/internal/e2e/testkit"
)

func lab(t *testing.T) testkit.Dir {
	t.Helper()
	return testkit.Folder(t, testkit.Files{
		"lab/assignment.yaml": "problems:\n  - {problem: sum.yaml, match: \"add*\", points: 10}\n  - {problem: ../common/echo, match: main, points: 30}\n",
		"lab/sum.yaml":        "allow: [executable]\nreference: model\ncases: [{input: 1 2}]\n",
		"lab/model":           testkit.Script("read a b; echo $((a + b)) # SECRET"),
		"common/echo/problem.yaml": "allow: [executable]\ngroups:\n  - {name: open, cases: [{input: a, answer: a}]}\n" +
			"  - {name: closed, hidden: true, cases: [{input: SECRET, answer: SECRET}, {input: b, answer: b}]}\n",
		"repo/add":  testkit.Script("echo 3"),
		"repo/main": testkit.Script("cat"),
	})
}

func TestAHandoutOfAnAssignmentIsAnAssignment(t *testing.T) {
	testkit.Slow(t)
	dir := lab(t)
	dir.Grader("export", "student", "lab", "--out", "repo/handout").Want(0)
	wantNoMarker(t, dir.Snapshot(), "repo/")
	dir.Grader("run", "repo/handout", "repo").Want(0, "lab: repo", "score 20/20", "The full assignment also has 2 hidden cases")
	dir.Grader("export", "student", "lab", "--out", "common").WantError(2, "holds the full problem")

	dir.Write(testkit.Files{"common/echo/copy": dir.Read("lab/model"), "common/echo/problem.yaml": "given: [copy]\ncases: [{input: a, answer: a}]\n"})
	dir.Grader("export", "student", "lab", "--out", "other").WantError(2, "echo: ", "the reference of sum")
}

func TestStudentsCanWorkInsideAHandout(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"lab/assignment.yaml": "problems: [one, two]\n", "lab/two/driver.py": "print(1)\n",
		"lab/one/problem.yaml": "cases: [{input: a, answer: a}]\n",
		"lab/two/problem.yaml": "languages: {python: {driver: driver.py}}\ncases: [{input: a, answer: 1}]\n"})
	dir.Grader("export", "student", "lab", "--out", "handout").Want(0)
	dir.Write(testkit.Files{"handout/one/main": testkit.Script("cat")})
	dir.Shell("cd handout && grader run . .").Want(1, "Incomplete (MISSING): score 1/2")
}

func TestOnePipelineForAnAssignment(t *testing.T) {
	testkit.Slow(t)
	needPlatform(t)
	dir := lab(t)
	dir.Grader("export", "github", "lab", "--out", "repo").Want(0)
	dir.Shell("cd repo && $(grep -o 'grader run .*' .github/workflows/grade-lab.yml)").Want(0, "score 20/20")
	dir.Grader("export", "gitlab", "lab", "--staff", "--out", ".").Want(0)
	dir.Shell("$(grep -o 'grader verify .*' .grader/gitlab/verify-lab.yml)").Want(0, "All 2 problems are sound")
	dir.Grader("export", "gitlab", "lab", "--staff", "--out", "lab").WantError(2, "echo is not in lab")
}

func TestAnAssignmentOverBudgetKeepsWhatWasEarned(t *testing.T) {
	testkit.Slow(t)
	const spec = "limits: {time: 1m}\ncases: [{input: a, answer: a}]\n"
	dir := testkit.Folder(t, testkit.Files{"lab/assignment.yaml": "problems: [a.yaml, b.yaml, c.yaml]\n", "lab/a.yaml": spec, "lab/b.yaml": spec, "lab/c.yaml": spec,
		"s/a": testkit.Script("cat"), "s/b": testkit.Script("sleep 60"), "s/c": testkit.Script("cat"), "root/results/results.json": ""})
	dir.Grader("__autograder", "lab", "--budget", "3s", "--submission", "s", "--results", "root/results/results.json").Want(0)
	container{dir, t}.wantResults(1, "INCOMPLETE", "Not judged: 2 of 3 cases")
}

func TestOneAutograderForAnAssignment(t *testing.T) {
	needPlatform(t)
	dir := lab(t)
	c := unpack(t, dir, "lab", "--budget", "1m")
	testkit.Must(t, os.RemoveAll(c.Join("common")))
	c.Shell("bash root/source/setup.sh").Want(0)
	c.submit(testkit.Script("tr A-Z a-z")).Want(0)
	wantNoMarker(t, testkit.Files{"results": c.wantResults(20, "no file matches add*", "echo/closed (hidden)")}, "results")
	c.Write(testkit.Files{"root/submission/add": testkit.Script("echo 3")})
	c.submit(testkit.Script("cat")).Want(0)
	c.wantResults(40)
}
