package export

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestAHandoutSaysHowToRunItsTests(t *testing.T) {
	t.Parallel()
	dir := course(t)
	dir.Shell("grader export student sum --out handout && grader export student sum --out handout").Want(0)
	wantAbsent(t, dir.Join("handout/HOW-TO-RUN.md"))
	script := "set -e; cd handout\n"
	for line := range strings.Lines(dir.Read("handout/README.md")) {
		if strings.HasPrefix(line, "    ") {
			script += strings.ReplaceAll(line, "SOLUTION", "../right")
		}
	}
	dir.Shell(script).Want(0, "Add two numbers.", "score 10/10")
}

func TestAHandoutKeepsAnotherReadme(t *testing.T) {
	t.Parallel()
	dir := course(t)
	dir.Write(testkit.Files{"template/README.md": "mine\n", "sum/README.md": "the statement\n"})
	dir.Grader("export", "student", "sum", "--out", "template").Want(0)
	edit(t, dir, "sum/problem.yaml", "statement.md", "README.md")
	dir.Grader("export", "student", "sum", "--out", "handout").Want(0)
	for folder, want := range map[string]string{"template": "mine\n", "handout": "the statement\n"} {
		if got := dir.Read(folder + "/README.md"); got != want || !strings.Contains(dir.Read(folder+"/HOW-TO-RUN.md"), "grader run") {
			t.Errorf("the README of %s is %q, want %q and the instructions beside it", folder, got, want)
		}
	}
}
