package class_test

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestAProgramThatDoesNotCompileLiftsNobodysHold(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3", "gcc")
	const broken, stuckOnTwo = "int main(void) { return }", "n = input()\nwhile n == '2': pass\nprint(n)\n"
	files := testkit.Files{"p/problem.yaml": "reference: r.py\nlimits: {time: 500ms}\n" + secondIsOff, "p/r.py": stuckOnTwo, "class/ann.c": broken}
	dir := testkit.Folder(t, with(files, "a.py", echoes, echoes, echoes))
	gradeP(dir).Want(3, "3 held", "1 graded", "3 of 3 programs fail it with the same output")

	dir = testkit.Folder(t, with(files, "a.c", broken, broken, broken, broken))
	gradeP(dir).Want(0, "5 graded")
}

func TestADecisionDoesNotNameATestThatHidesItself(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	const tests = `import unittest
from gradescope_utils.autograder_utils.decorators import visibility
from work import double
class T(unittest.TestCase):
    def test_open(self): self.assertEqual(double(1), 2)
    @visibility("hidden")
    def test_tell_tale(self): self.assertEqual(double(2), 5)
`
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py}]", "p/test_it.py": tests, "class/ann/work.py": doubles,
		"d.yaml": "cases: {test_tell_tale: keep}"})
	gradeP(dir, "--decisions", "d.yaml").Want(0)
	wantText(t, dir, "out/feedback/ann.txt", "kept by staff", "!tell_tale")
}
