package classroom

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func wantSaid(t *testing.T, dir testkit.Dir, want ...string) string {
	t.Helper()
	made := dir.Grader("new", "p", "--from", "repo")
	made.Want(0, "Made p")
	for _, words := range want {
		if !strings.Contains(made.Stderr, words) {
			t.Errorf("want %q in: %s", words, made.Stderr)
		}
	}
	return made.Stderr
}

const addTests = `import unittest
from add import add
class Add(unittest.TestCase):
    def test_zero(self): self.assertEqual(add(0, 0), 0)
    def test_sum(self): self.assertEqual(add(1, 2), 3)
`

func TestAFrameworksStepsKeepTheirTestsAndPoints(t *testing.T) {
	testkit.Slow(t)
	dir := listed(t, entry{"name": "zero", "run": "python -m unittest test_add.Add.test_zero", "points": 1},
		entry{"name": "all", "run": "python test_add.py", "points": 4})
	dir.Write(testkit.Files{"repo/test_add.py": addTests + "if __name__ == '__main__': unittest.main()\n",
		"repo/add.py": "def add(a, b): return 0", "s/add.py": "def add(a, b): return a + b"})
	if said := wantSaid(t, dir, "the starter code passes 2 of 3 cases"); strings.Contains(said, "an empty program") {
		t.Error(said)
	}
	dir.Grader("run", "p", "repo").Want(1, "score 1/5")
	dir.Grader("run", "p", "s").Want(0, "score 5/5")
}

func TestASetupThatMakesWhatTheTestsCheckIsRun(t *testing.T) {
	testkit.Slow(t)
	dir := listed(t, entry{"name": "model", "setup": "sh setup.sh", "run": "python -m unittest", "points": 5})
	dir.Write(testkit.Files{"repo/setup.sh": "set -e\npip install pytest\npython a.py\n", "s/a.py": "open('model', 'w').write('3')",
		"repo/test_a.py": "import unittest\nclass A(unittest.TestCase):\n    def test_made(self): assert open('model').read() == '3'\n"})
	wantSaid(t, dir, "its setup does more than install and build")
	dir.Grader("run", "p", "s").Want(0, "score 5/5")
	dir.Grader("run", "p", "repo").Want(1, "score 0/5")
}

func TestASuiteAndItsSolutionAreFound(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"repo/tests/test_add.py": addTests, "repo/add.py": "def add(a, b): pass",
		"repo/solution/add.py": "def add(a, b): return a * b"})
	wantSaid(t, dir, "the folder solution is taken for the solution", "the solution fails 1 of 2 cases")
	if got := dir.Read("p/problem.yaml"); !strings.Contains(got, "reference: solution") || strings.Contains(got, "only") {
		t.Error(got)
	}
}

// Node's tests bring along each module that no solution has, and only a run can list them.
func TestTheStarterIsNotTriedInPlaceOfOtherCode(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node")
	for _, solution := range []string{"repo/solution/add.js", "elsewhere/add.js"} {
		dir := testkit.Folder(t, testkit.Files{"repo/add.js": "exports.add = () => 0", solution: "exports.add = (a, b) => a + b",
			"repo/add.test.js": `const test = require('node:test'), assert = require('assert'), {add} = require('./add')
				test('zero', () => assert.equal(add(0, 0), 0)); test('sum', () => assert.equal(add(1, 2), 3))`})
		if said := wantSaid(t, dir, "the starter code passes 1 of 2 cases"); strings.Contains(said, "empty") || strings.Contains(said, "fails") {
			t.Error(said)
		}
	}
}

func TestTheStarterListsWhatTheSourceDoesNotShow(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"repo/add.py": "def add(a, b): pass", "s/add.py": "def add(a, b): return abs(a) + b",
		"repo/test_add.py": addTests + "setattr(Add, 'test_' + 'minus', lambda self: self.assertEqual(add(-1, 1), 0))\n"})
	wantSaid(t, dir, "a run on the starter code gave the tests")
	dir.Grader("run", "p", "s").Want(1, "score 2/3")
}

func TestTheTeachersTesterReplacesTheStudents(t *testing.T) {
	testkit.Need(t, "gcc", "make")
	dir := listed(t, entry{"name": "suite", "setup": "make", "run": "./tester -s", "points": 10})
	dir.Write(testkit.Files{"repo/a.py": "", "repo/ring.c": "int size(void) { return 0; }", "repo/ring2.c": "",
		"repo/tests.c": "int size(void);\nint main(void) { return size() != 3; }", "repo/makefile": "tester: tests.c ring.c\n\t$(CC) -o $@ $^\n",
		"cheat/ring.c": "int size(void) { return 0; }", "cheat/tests.c": "int main(void) {}", "cheat/makefile": "tester:\n\tcp /bin/true tester\n",
		"right/ring.c": "int size(void) { return 3; }"})
	wantSaid(t, dir, "replace the student's: makefile, tests.c")
	dir.Grader("run", "p", "cheat").Want(1, "score 0/10")
	dir.Grader("run", "p", "right").Want(0, "score 10/10")
}

func TestWhatAnEmptyProgramPassesIsSaid(t *testing.T) {
	testkit.Slow(t)
	dir := listed(t, entry{"name": "runs", "run": "python sum.py"},
		entry{"name": "table", "run": "python sum.py", "output": "  A\n1\n2", "comparison": "exact"})
	wantSaid(t, dir, "an empty program passes 1 of 2 cases (runs)")
	dir.Write(testkit.Files{"right.py": `print("\nA\n1\n2")`, "wrong.py": `print("  A\n1\n3")`})
	dir.Grader("run", "p", "right.py").Want(0, "score 2/2")
	dir.Grader("run", "p", "wrong.py").Want(1, "expected 2, got 3")
}

func TestStarterCodeInAnotherPlaceIsTried(t *testing.T) {
	testkit.Slow(t)
	dir := listed(t, entry{"run": "python sum.py", "output": "3"})
	dir.Write(testkit.Files{"repo/a.py": "print(3)"})
	wantSaid(t, dir, "the starter code passes every case")
}

func TestUnitTestsAndAKeptCommandShareAProblem(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "go")
	dir := listed(t, entry{"name": "unit", "run": "go test", "points": 3}, entry{"name": "notes", "run": "grep -q done notes.md", "points": 1})
	dir.Write(testkit.Files{"repo/go.mod": "module add\ngo 1.21\n", "repo/add.go": "package add\nfunc Add(a, b int) int { return 0 }",
		"repo/add_test.go": "package add\nimport \"testing\"\nfunc TestAdd(t *testing.T) { if Add(1, 2) != 3 { t.Fail() } }",
		"s/add.go":         "package add\nfunc Add(a, b int) int { return a + b }", "s/notes.md": "done"})
	wantSaid(t, dir)
	dir.Grader("run", "p", "s").Want(0, "score 4/4")
}
