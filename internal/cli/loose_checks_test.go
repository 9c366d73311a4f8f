package cli

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestRulesAreAboutTheCodeThatIsTested(t *testing.T) {
	testkit.Need(t, "python3")
	const rule = "{require: [recursion], forbid: [sorted, .sort]}"
	const recursive = "def fact(n):\n  sorted = n and n * fact(n - 1)\n  return sorted or 1\n"
	dir := testkit.Folder(t, testkit.Files{
		"calls/problem.yaml": "functions: ['fact(n: int) -> int']\ncases: [{call: fact(5), returns: 120}, " + rule + "]",
		"unit/problem.yaml":  "cases: [{tests: test_a.py}, " + rule + "]",
		"unit/test_a.py":     "import unittest\nfrom a import fact\nclass T(unittest.TestCase):\n  def test(self): self.assertEqual(fact(5), 120)\n",
		"right/a.py":         recursive + "def main(): assert sorted([fact(1)])\nif __name__ == '__main__': main()\n",
		"dead/a.py":          "import math\ndef unused(n): return unused(n)\ndef fact(n): return math.factorial(n)\n",
		"alike/a.py":         "class A:\n  def sort(self): pass\n" + "def fact(n):\n  a = A()\n  a.sort()\n  return n * fact(n - 1) if n else 1\n"})
	for _, problem := range []string{"calls", "unit"} {
		dir.Grader("run", problem, "right").Want(0)
		dir.Grader("run", problem, "dead").Want(1, "except in code that the tests never run")
	}
	dir.Grader("run", "calls", "alike").Want(3, "held", "a.py:5")
}

func TestALinterPaysOnlyForWork(t *testing.T) {
	testkit.Need(t, "python3")
	const lint = `{command: '! grep -r TODO "$SOURCE" --include=a.py', answer: ""}`
	dir := testkit.Folder(t, testkit.Files{"alone/problem.yaml": "cases: [" + lint + "]",
		"both/problem.yaml": "cases: [{input: '', answer: 1}, " + lint + "]",
		"empty/a.py":        "def main():\n  pass\n", "wrong/a.py": "print(2)", "right/a.py": "print(1)"})
	for _, row := range []struct {
		problem, work string
		want          float64
	}{{"alone", "empty", 0}, {"alone", "wrong", 1}, {"both", "empty", 0}, {"both", "wrong", 0}, {"both", "right", 2}} {
		var result struct{ Score *float64 }
		o := dir.Grader("run", row.problem, row.work, "--format", "json")
		if o.JSON(&result); result.Score == nil || *result.Score != row.want {
			t.Errorf("%s on %s: want %v, got %v", row.work, row.problem, row.want, o)
		}
	}
}

func TestATracebackThatTheProgramPrintsIsNoCrash(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `cases: [{args: [absent], exit: 1}, {command: '$PROGRAM absent 2>&1 | grep -c Traceback', answer: 1}]`,
		"caught.py":      "import sys, traceback\ntry: open(sys.argv[1])\nexcept OSError:\n  traceback.print_exc()\n  sys.exit(1)\n",
		"uncaught.py":    "import sys\nopen(sys.argv[1])\n"})
	dir.Grader("run", "p", "caught.py").Want(0)
	dir.Grader("run", "p", "caught.py", "--no-warm").Want(0)
	dir.Grader("run", "p", "uncaught.py").Want(1, "RE", "0 of 2")
}
