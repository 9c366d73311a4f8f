package export

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestGradescopeIsNotExportedWithACaseThatTheReferenceFails(t *testing.T) {
	needPlatform(t)
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `{reference: copy, cases: [{input: a, answer: b}]}`, "p/copy": testkit.Script("cat")})
	dir.Grader("export", "gradescope", "p", "--out", "autograder.zip").WantError(3, "own solution copy fails")
}

func TestGradescopeGivesNoScoreForWhatTheMachineLacks(t *testing.T) {
	needPlatform(t)
	testkit.Need(t, "go")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `cases: [{input: a, answer: a}]`})
	c := unpack(t, dir, "p")
	c.Write(testkit.Files{"root/submission/main.go": "package main\nimport _ \"example.com/absent\"\nfunc main() {}"})
	c.Shell("cd root && ./run_autograder")
	c.wantResults(noScore, "example.com/absent")
}
