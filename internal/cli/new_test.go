package cli

import (
	"strings"
	"testing"

	"grader/internal/author"
	"grader/internal/e2e/testkit"
)

func TestEveryStarterIsSound(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	for _, kind := range author.Kinds() {
		dir := testkit.Folder(t, nil)
		dir.Grader("new", "p", "--kind", kind).Want(0)
		if out := dir.Grader("verify", "p").Want(0, "p is sound"); strings.Contains(out.Stdout, "warning") {
			t.Errorf("%s: %s", kind, out.Stdout)
		}
	}
}

func TestNewConvertsAPackageSoThatItCanBeEdited(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"k/problem.yaml": "name: Echo\nlicense: cc0\n", "k/.timelimit": "1",
		"k/data/secret/1.in": "1\n", "k/data/secret/1.ans": "1\n"})
	dir.Stdin("2").Grader("case", "add", "k", "--answer", "2").WantError(2, "grader new DIR --from")
	dir.Grader("new", "p", "--from", "k").Want(0, "grader verify p")
	dir.Stdin("2").Grader("case", "add", "p", "--answer", "2").Want(0)
	dir.Grader("verify", "p").Want(0, "2 cases")
}

func TestNewOverwritesNothingAndLeavesNothing(t *testing.T) {
	dir := echoProblem(t, "cases: [{input: 1}]\n", testkit.Files{"file": "x", "p/.a": "new", "p/.b": "new", "repo/.b": "mine"})
	wantNoChange(t, dir, func() {
		dir.Grader("new", "p").WantError(2, "exists already")
		dir.Grader("new", "file").WantError(2, "exists already")
		dir.Grader("new", "q", "--from", "lost").WantError(2, "no such problem")
		dir.Grader("new", "q", "--kind", "function").WantError(2, "functions")
		dir.Grader("new", "q", "--kind", "functions", "--from", "p").WantError(2, "give one of them")
		dir.Grader("new", "repo", "--from", "p").WantError(2, "not overwritten")
	})
}

func TestNewSaysWhenPythonIsMissing(t *testing.T) {
	dir := testkit.Folder(t, nil)
	if out := dir.Env("PATH="+dir.Path, "GRADER_CACHE="+dir.Join("cache")).Grader("new", "p").Want(0); !strings.Contains(out.Stderr, "python3 was not found") {
		t.Error(out)
	}
}
