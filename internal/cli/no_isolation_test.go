package cli

import (
	"os/exec"
	"path/filepath"
	"testing"

	"grader/internal/e2e/testkit"
)

// The tag portable builds the runner of macOS, which has no isolation.
func TestNoIsolationIsARefusal(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	binary := filepath.Join(t.TempDir(), "grader")
	build := exec.Command("go", "build", "-tags", "portable", "-o", binary, ".")
	build.Dir = testkit.Root(t)
	if log, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, log)
	}
	const visible = "limits: {time: 5s}\nreference: echo\ngenerator: one\ngroups:\n  - cases: [{input: 1, answer: 1}]\n"
	echo := testkit.Script("cat")
	dir := testkit.Folder(t, testkit.Files{
		"open/problem.yaml": visible, "open/echo": echo, "open/one": testkit.Script("echo 1"),
		"exam/problem.yaml": visible + "  - {hidden: true, cases: [{input: 2, answer: 2}]}\n",
		"exam/echo":         echo, "exam/one": testkit.Script("echo 1"),
		"assignment.yaml": "problems: [open, exam]\n",
		"class/ann.py":    "print(input())\n", "class/bob.py": "print(int(input()))\n",
	})
	grader := func(dir testkit.Dir, args ...string) testkit.Outcome { return dir.Run(dir.Command(binary, args...)) }

	for _, args := range [][]string{
		{"run", "exam", "class/ann.py"},
		{"grade", "open", "class", "--out", "grades"},
		{"stress", "open", "class", "--class", "--time", "0.1"},
	} {
		grader(dir, args...).WantError(3, "no isolation", "--isolation none")
		grader(dir.Env("GRADER_ISOLATION="), args...).WantError(3, "no isolation")
		grader(dir, append(args, "--isolation", "none")...).Want(0)
		grader(dir.Env("GRADER_ISOLATION=none"), args...).Want(0)
	}
	grader(dir, "run", "assignment.yaml", "class").WantError(3, "the hidden cases")

	grader(dir, "run", "open", "class/ann.py").Want(0)
	grader(dir, "stress", "exam", "class/ann.py", "--time", "0.1").Want(0)
	grader(dir, "verify", "exam").Want(0)
	grader(dir, "export", "student", "exam", "--out", "handout").Want(0)
	grader(dir, "run", "handout", "class/ann.py").Want(0)
	bundled := filepath.Join(testkit.Root(t), "problems/two-cart/_submissions/accepted/solution.py")
	grader(dir, "run", "two-cart", bundled, "--case", "sample-1").Want(0)
}
