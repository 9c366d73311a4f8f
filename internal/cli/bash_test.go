package cli

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestBashRunsProgramsAndSaysWhatItCannotDo(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{
		"sum.sh":             "read -r a b\necho $((a + b))\n",
		"sum/problem.yaml":   `cases: [{input: "1 2", answer: "3"}]`,
		"rules/problem.yaml": `cases: [{input: "1 2", answer: "3"}, {forbid: [bc]}]`,
		"calls/problem.yaml": `{allow: [bash], functions: ["f() -> int"], cases: [{call: "f()", returns: "1"}]}`,
	})
	dir.Grader("run", "sum", "sum.sh").Want(0, "sum.sh (bash)", "Accepted")
	dir.Grader("run", "rules", "sum.sh").Want(3, "cannot read the language bash")
	dir.Grader("run", "calls", "sum.sh").WantError(2, "in which this problem's cases can call it")
}
