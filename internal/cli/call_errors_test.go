package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestSyntaxErrorUnderCallsQuotesTheStudentsLine(t *testing.T) {
	testkit.Need(t, "node")
	var result runner.Result
	testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `{functions: "f(n: int) -> int", cases: [{call: f(1), returns: 1}]}`,
		"work/a.js":      "function f(n) { return n; }\nconsole.log(f(3) 4);\n",
	}).Grader("run", "p", "work", "--format", "json").JSON(&result)
	if log := result.BuildLog; !strings.Contains(log, "\nconsole.log(f(3) 4);\n") || strings.Contains(log, "grader") {
		t.Errorf("the log is:\n%s", log)
	}
}
