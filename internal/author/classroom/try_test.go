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

func TestAKeptCommandIsDividedByItsReport(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "/usr/lib/python3/dist-packages/pytest")
	const tests = "import json, pytest\ndef test_size(): assert json.load(open('model.json'))['size'] == 3\n" +
		"def test_name(): assert json.load(open('name.json')) == 'Ann'\n@pytest.mark.slow\ndef test_slow(): assert False\n"
	const right = "open('model.json', 'w').write('{\"size\": 3}')"
	dir := listed(t, entry{"name": "model", "setup": "python a.py", "run": "pytest -m 'not slow'", "points": 5})
	dir.Write(testkit.Files{"repo/a.py": "raise NotImplementedError", "repo/test_a.py": tests,
		"right/a.py": right, "right/name.json": `"Ann"`, "half/a.py": right, "half/test_a.py": "def test_name(): pass",
		"quits/a.py": "", "quits/conftest.py": "import os\nos._exit(0)"})
	wantSaid(t, dir, "has a case for each test that its command reports")
	dir.Grader("run", "p", "right").Want(0, "score 5/5", "2 of 2")
	dir.Grader("run", "p", "half").Want(1, "score 0/5", "test_a.test_name")
	dir.Grader("run", "p", "quits").Want(1, "score 0/5")
}

func TestAReportOfTestsThatDoNotLoadDividesNothing(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "/usr/lib/python3/dist-packages/pytest")
	dir := listed(t, entry{"run": "pytest -m 'not slow'", "points": 5})
	dir.Write(testkit.Files{"repo/test_a.py": "from a import one\ndef test_one(): assert one == 1", "right/a.py": "one = 1"})
	wantSaid(t, dir, "passes or fails whole, since its report has an error in test_a")
	dir.Grader("run", "p", "right").Want(0, "score 5/5")
}

func TestAReportOnTheStarterDropsNoTest(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "/usr/lib/python3/dist-packages/pytest")
	for run, first := range map[string]string{
		"pytest -x -m 'not slow' # stops early": "",
		"pytest -m 'not slow'":                  "@pytest.mark.skipif(not a.one, reason='')\n",
	} {
		dir := listed(t, entry{"run": run, "points": 5})
		dir.Write(testkit.Files{"repo/a.py": "one = two = 0", "right/a.py": "one, two = 1, 2", "half/a.py": "one = two = 1",
			"repo/test_a.py": "import a, pytest\ndef test_one(): assert a.one == 1\n" + first + "def test_two(): assert a.two == 2"})
		wantSaid(t, dir)
		dir.Grader("run", "p", "right").Want(0, "score 5/5")
		dir.Grader("run", "p", "half").Want(1, "score 0/5")
	}
}

func TestTestsWithinTheStudentsFileAreTheTeachers(t *testing.T) {
	testkit.Slow(t)
	const tests = `
_ZERO = 0
def _twice(n): return add(n, n)
class Add(unittest.TestCase):
    def test_zero(self): self.assertEqual(_twice(_ZERO), 0)
    @unittest.skipIf(False, "")
    def test_sum(self): self.assertEqual(add(1, 2), 3)
unittest.main()
`
	for file, run := range map[string]string{"01_add.py": "python 01_add.py", "add.py": "python -m unittest add"} {
		dir := listed(t, entry{"run": run, "points": 2})
		dir.Write(testkit.Files{"repo/" + file: "import unittest\ndef add(a, b): return 0" + tests,
			"right/" + file: "import unittest\ndef add(a, b): return a + b" + tests,
			"cheat/" + file: "import unittest\ndef add(a, b): return 0" + strings.ReplaceAll(tests, "3)", "0)")})
		if said := wantSaid(t, dir, "are copied to test_"+file, "the starter code passes 1 of 2"); strings.Contains(said, "empty") {
			t.Error(said)
		}
		dir.Grader("run", "p", "right").Want(0, "score 2/2")
		dir.Grader("run", "p", "cheat").Want(1, "score 0/2")
	}
}

func TestTheWorkBesideTestsMayBeOnlyValues(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "/usr/lib/python3/dist-packages/pytest")
	const tests = "\ndef test_size(): assert size == 3\n"
	dir := listed(t, entry{"setup": "sudo add-apt-repository ppa:a/b; sudo apt install python3.99", "run": "pytest work.py", "points": 2})
	dir.Write(testkit.Files{"repo/work.py": "size = None" + tests, "right/work.py": "size = 3" + tests})
	wantSaid(t, dir, "are copied to test_work.py")
	dir.Grader("run", "p", "right").Want(0, "score 2/2")
	dir.Grader("run", "p", "repo").Want(1, "score 0/2")
}

func TestTestsAreListedThoughTheStarterLacksAModule(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node")
	dir := testkit.Folder(t, testkit.Files{"repo/src/main.js": "exports.name = ''", "right/src/add.js": "exports.add = (a, b) => a + b",
		"repo/test/add.test.js": `const test = require('node:test'), assert = require('assert'), {add} = require('../src/add')
			test('zero', () => assert.equal(add(0, 0), 0)); test('sum', () => assert.equal(add(1, 2), 3))`})
	wantSaid(t, dir, "a run on the starter code gave the tests")
	dir.Grader("run", "p", "right").Want(0, "score 2/2")
	dir.Grader("run", "p", "repo").Want(1, "score 0/2")
}

func TestTheTeachersHiddenFolderReachesItsCommands(t *testing.T) {
	testkit.Slow(t)
	for _, folder := range []string{".github/checks", ".grader"} {
		dir := listed(t, entry{"run": "python " + folder + "/run.py", "points": 2})
		dir.Write(testkit.Files{"repo/" + folder + "/run.py": "assert open('a.py').read() == open('" + folder + "/wanted').read()",
			"repo/" + folder + "/wanted": "x = 1", "right/a.py": "x = 1", "wrong/a.py": "x = 2", "wrong/" + folder + "/wanted": "x = 2"})
		wantSaid(t, dir)
		dir.Grader("run", "p", "right").Want(0, "score 2/2")
		dir.Grader("run", "p", "wrong").Want(1, "score 0/2")
	}
}

func TestAToolThatPythonLacksHoldsTheGrade(t *testing.T) {
	testkit.Slow(t)
	dir := listed(t, entry{"run": "python -m absent_linter ."})
	dir.Write(testkit.Files{"repo/a.py": "x = 1"})
	wantSaid(t, dir, "this machine lacks absent_linter")
}

func TestABrokenWorkflowOrListingLeavesTheSuite(t *testing.T) {
	testkit.Slow(t)
	for file, broken := range map[string]string{usualWorkflow: "jobs: [", usualListing: `{"tests": ["test_add.py"]}`} {
		dir := testkit.Folder(t, testkit.Files{"repo/" + file: broken, "repo/test_add.py": addTests, "repo/add.py": "def add(a, b): return 0"})
		wantSaid(t, dir, "so the tests are taken from the other files", "the starter code passes 1 of 2 cases")
	}
}

func TestASuiteThatNeedsPackagesCanBeSetUp(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "node")
	dir := testkit.Folder(t, testkit.Files{"repo/package.json": `{"devDependencies": {"jest": "1.2.3"}}`,
		"repo/add.js": "exports.add = () => 0", "repo/add.test.js": "test('sum', () => expect(require('./add').add(1, 2)).toBe(3))"})
	dir.Grader("new", "p", "--from", "repo").Want(0, "setup p")
	dir.Grader("run", "p", "repo").Want(3)
}

func TestANotebookNamedLikeTestsIsTheStudents(t *testing.T) {
	testkit.Slow(t)
	notebook := func(code string) string {
		return `{"nbformat": 4, "metadata": {}, "cells": [{"cell_type": "code", "source": "` + code + `"}]}`
	}
	dir := testkit.Folder(t, testkit.Files{"repo/test-work.ipynb": notebook("x = 0"), "right/test-work.ipynb": notebook("x = 3"),
		"repo/test_work.py": `import json, pathlib, unittest
class Work(unittest.TestCase):
    def test_x(self):
        names, file = {}, pathlib.Path(__file__).parent / "test-work.ipynb"
        exec(json.loads(file.read_text())["cells"][0]["source"], names)
        self.assertEqual(names["x"], 3)
`})
	wantSaid(t, dir)
	dir.Grader("run", "p", "right").Want(0, "score 1/1")
	dir.Grader("run", "p", "repo").Want(1, "score 0/1")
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
