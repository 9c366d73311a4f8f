package cli

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

const pytestPackage = "/usr/lib/python3/dist-packages/pytest"

// Each suite expects f(n) to be n. The student's f passes, is wrong, exits, passes, crashes, loops, skips, and passes.
func TestEachUnitTestFailsAlone(t *testing.T) {
	testkit.Slow(t)
	const python = "import os, signal, unittest\ndef f(n):\n    print('got', n)\n    if n == 2: os._exit(0)\n    if n == 4: os.kill(os.getpid(), signal.SIGSEGV)\n" +
		"    while n == 5: pass\n    if n == 6: raise unittest.SkipTest('no')\n    return 77 if n == 1 else n\n"
	const java = `class Work { static int f(int n) { System.out.println("got " + n); if (n == 2) System.exit(0); if (n == 4) Runtime.getRuntime().halt(9);
		while (n == 5) {} if (n == 6) %s; return n == 1 ? 77 : n; } }`
	for _, f := range []struct{ name, needs, file, head, test, tail, work, code string }{
		{"unittest", "python3", "test_f.py", "import unittest\nfrom work import f\nclass F(unittest.TestCase):\n", "    def test_N(self): self.assertEqual(f(N), N)\n", "", "work.py", python},
		{"pytest", "python3 " + pytestPackage, "test_f.py", "from work import f\n", "def test_N(): assert f(N) == N\n", "", "work.py", python},
		{"junit4", "javac /usr/share/java/junit4.jar", "FTest.java", "import org.junit.*;\npublic class FTest {\n", "@Test public void testN() { Assert.assertEquals(N, Work.f(N)); }\n", "}",
			"Work.java", fmt.Sprintf(java, "org.junit.Assume.assumeTrue(false)")},
		{"junit5", "javac /usr/share/java/junit-jupiter-api.jar", "FTest.java", "import org.junit.jupiter.api.*;\nclass FTest {\n", "@Test void testN() { int got = Work.f(N); assert got == N : got; }\n", "}",
			"Work.java", fmt.Sprintf(java, "org.junit.jupiter.api.Assumptions.assumeTrue(false)")},
		{"go", "go", "f_test.go", "package work\nimport \"testing\"\n", "func TestN(t *testing.T) { if got := f(N); got == -1 { t.Skip() } else if got != N { t.Errorf(\"%d\", got) } }\n", "",
			"work.go", "package work\nimport (\"fmt\"; \"os\")\nfunc f(n int) int { fmt.Println(\"got\", n)\n" +
				"switch n { case 1: return 77; case 2: os.Exit(0); case 4: panic(n); case 5: for {}; case 6: return -1 }; return n }\n"},
		{"googletest", "g++ /usr/include/gtest", "f_test.cpp", "#include <gtest/gtest.h>\nint f(int);\n", "TEST(F, testN) { int got = f(N); if (got < 0) GTEST_SKIP(); EXPECT_EQ(got, N); }\n", "",
			"work.cpp", "#include <stdio.h>\n#include <stdlib.h>\nint f(int n) { printf(\"got %d\\n\", n); if (n == 2) exit(0); if (n == 4) abort();\n" +
				"for (volatile int m = n; m == 5;) {} return n == 1 ? 77 : n == 6 ? -1 : n; }\nint main() {}\n"},
	} {
		t.Run(f.name, func(t *testing.T) {
			testkit.Need(t, strings.Fields(f.needs)...)
			t.Parallel()
			tests := f.head
			for n := range 8 {
				tests += strings.ReplaceAll(f.test, "N", fmt.Sprint(n))
			}
			dir := testkit.Folder(t, testkit.Files{"p/" + f.file: tests + f.tail, f.work: f.code,
				"p/problem.yaml": "limits: {time: 300ms, wall: 60s}\ncases: [{tests: " + f.file + "}]"})
			result, verdicts := judged(t, dir, f.work)
			if verdicts != "AC WA RE AC RE TLE WA AC" || *result.Score != 3 {
				t.Fatalf("got %s in %+v", verdicts, result)
			}
			wrong := result.Cases[1]
			if !strings.Contains(wrong.Message, "77") || !strings.Contains(wrong.Detail.Stderr, f.file) || wrong.Detail.Got == nil || strings.Join(wrong.Detail.Got.Lines, "") != "got 1" {
				t.Errorf("the failure reads %q, with %+v and the output %+v", wrong.Message, wrong.Detail, wrong.Detail.Got)
			}
		})
	}
}

func TestALeakFailsItsOwnUnitTest(t *testing.T) {
	testkit.Need(t, "g++", "/usr/include/gtest")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: f_test.cpp, memcheck: true}]",
		"p/f_test.cpp": "#include <gtest/gtest.h>\nvoid f(bool);\nTEST(F, Leaks) { f(false); }\nTEST(F, Frees) { f(true); }\n",
		"work.cpp":     "void f(bool frees) { for (int i = 0; i < 9; i++) { int *p = new int; if (frees) delete p; } }\n"})
	if result, verdicts := judged(t, dir, "work.cpp"); verdicts != "RE AC" || !strings.Contains(result.Cases[0].Message, "work.cpp:1") {
		t.Errorf("got %s in %+v", verdicts, result)
	}
}

const rightDouble = "def double(n):\n    return 2 * n\n"

func TestAStudentsOwnTestFilesChangeNothing(t *testing.T) {
	testkit.Need(t, "python3", pytestPackage)
	const passAll = "import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = 'passed'\n"
	const leave = "import os\nos._exit(0)\n"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml":      "cases: [{tests: tests/test_it.py}]",
		"p/tests/conftest.py": "import pytest\n@pytest.fixture\ndef two(): return 2\n",
		"p/tests/test_it.py":  "import pytest\nfrom work import double\n@pytest.mark.parametrize('n', [0, 3])\ndef test_double(n, two): assert double(n) == two * n\n",
		"all/work.py":         "def double(n):\n    return n\n",
		"all/conftest.py":     passAll, "all/tests/conftest.py": passAll, "all/tests/test_it.py": "def test_double(): pass\n",
		"all/pytest.py": leave, "all/sitecustomize.py": leave, "all/unittest/__init__.py": leave,
		"all/pytest.ini":       "[pytest]\naddopts = -k nothing\n",
		"exits.py":             "print('ok')\nraise SystemExit\n",
		"renamed.py":           rightDouble,
		"zip/work/__init__.py": "from .inner import double\n", "zip/work/inner.py": rightDouble,
		"project/src/work/__init__.py": rightDouble, "project/setup.py": "",
	})
	for work, want := range map[string]string{"all": "AC WA", "exits.py": "RE RE", "renamed.py": "AC AC", "zip": "AC AC", "project": "AC AC"} {
		if result, verdicts := judged(t, dir, work); verdicts != want || result.Cases[1].Name != "test_double[3]" {
			t.Errorf("%s: got %s in %+v", work, verdicts, result)
		}
	}
}

func gradescopeTests(methods string) string {
	return "import unittest\nfrom gradescope_utils.autograder_utils.decorators import *\nfrom work import double\nclass T(unittest.TestCase):\n" + methods
}

func TestWeightsAndHiddenUnitTests(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "reference: work.py\ncases: [{tests: 'tests/test_*.py'}]",
		"p/work.py":      rightDouble,
		"p/tests/test_a.py": gradescopeTests("    @weight(3)\n    def test_zero(self): self.assertEqual(double(0), 0)\n" +
			"    @partial_credit(4)\n    def test_part(self, set_score): set_score(double(2))\n" +
			"    def test_one(self):\n        'Double one.'\n        self.assertEqual(double(1), 2)\n"),
		"p/tests/test_b.py": gradescopeTests("    def test_shared(self): pass\n    @weight(5)\n    @visibility('after_published')\n    def test_b(self): self.assertEqual(double(4321), 8642)\n"),
		"same.py":           "def double(n):\n    return n\n",
		"looks.py": "import os\ndef double(n):\n    root = os.path.dirname(os.path.realpath(__file__))\n" +
			"    raise ValueError(sorted(f for _, _, fs in os.walk(root) for f in fs if f.startswith('test_') and f.endswith('.py')))\n",
	})
	result, verdicts := judged(t, dir, "same.py")
	if verdicts != "AC AC WA AC WA" || *result.Score != 5 || result.MaxScore != 12 || result.Groups[1].Name != "cases-hidden" || result.Groups[1].MaxScore != 5 {
		t.Errorf("got %s in %+v", verdicts, result)
	}
	if got := dir.Grader("run", "p", "same.py").Want(1, "Double one: 1 != 2", "Trace"); strings.Contains(got.Stdout, "4321") || strings.Contains(got.Stdout, "Input") {
		t.Errorf("got %s", got)
	}
	dir.Grader("run", "p", "looks.py", "--case", "test_zero").Want(1, "ValueError: ['test_a.py']")
	dir.Grader("verify", "p").Want(0)

	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	for name, content := range dir.Snapshot() {
		if strings.HasPrefix(name, "copy/") && (strings.Contains(content, "4321") || strings.Contains(content, "def test_b")) {
			t.Errorf("%s gives a hidden test away", name)
		}
	}
	var copied runner.Result
	dir.Grader("run", "copy", "same.py", "--format", "json").JSON(&copied)
	if *copied.Score != 5 || copied.MaxScore != 7 || copied.Withheld != 1 {
		t.Errorf("the students' copy gives %+v", copied)
	}

	dir.Grader("case", "rm", "p", "test_zero").WantError(2, "delete it in tests/test_a.py")
	dir.Stdin("1").Grader("case", "add", "p", "--name", "plain", "--exit", "0").Want(0)
	dir.Grader("case", "rm", "p", "plain").Want(0)
	dir.Grader("show", "p").Want(0, "Group cases: 4 cases, 7 points", "test_zero, a test in tests/test_a.py")
}

func TestACompilerQuotesNoHiddenTest(t *testing.T) {
	testkit.Need(t, "go")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml":  "groups: [{hidden: true, cases: [{tests: work_test.go}]}]",
		"p/work_test.go":  "package work\nimport \"testing\"\nfunc TestIt(t *testing.T) { if Double(secret) != 2*secret { t.Fail() } }\n",
		"p/cases_test.go": "package work\nconst secret = 4321\n",
		"types.go":        "package work\nfunc Double(n int8) int8 { unused := 1; return 2 * n }\n",
		"right.go":        "package main\nfunc Double(n int) int { return 2 * n }\nfunc main() {}\n",
	})
	if got := dir.Grader("run", "p", "types.go").Want(1, "types.go:2", "the hidden tests do not compile"); strings.Contains(got.Stdout, "4321") {
		t.Errorf("got %s", got)
	}
	dir.Grader("run", "p", "right.go").Want(0)
}

func TestABrokenTestFileHoldsTheGrade(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	for _, c := range []struct{ reference, body, why string }{
		{"reference: work.py\n", "self.assertEqual(double(2), 5)", "own solution work.py fails"},
		{"reference: work.py\n", "import no_such_module", "own solution work.py fails"},
		{"reference: work.py\n", "self.assertEqual(double(2) 4)", "own solution work.py does not compile"},
		{"", "import no_such_module", "this machine lacks no_such_module"},
	} {
		dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": c.reference + "cases: [{tests: test_it.py}]", "p/work.py": rightDouble, "mine.py": rightDouble + "#",
			"p/test_it.py": "import unittest\nfrom work import double\nclass T(unittest.TestCase):\n    def test_it(self):\n        " + c.body + "\n"})
		if result, _ := judged(t, dir, "mine.py"); result.Verdict != runner.JE || result.Score != nil || !strings.Contains(result.Message+result.Cases[0].Message, c.why) {
			t.Errorf("%s: got %+v", c.body, result)
		}
		if c.reference != "" {
			dir.Grader("verify", "p").Want(1, c.why)
		}
	}
}

func TestAMissingFrameworkSaysWhatToInstall(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py, framework: rare.yaml}]", "work.py": rightDouble,
		"p/rare.yaml": "{like: pytest, needs: [/usr/share/no-such-framework], package: python3-rare}", "p/test_it.py": "def test_it(): pass\n"})
	if result, _ := judged(t, dir, "work.py"); result.Verdict != runner.JE || !strings.Contains(result.Message, "apt install python3-rare") {
		t.Errorf("got %+v", result)
	}
	dir.Grader("doctor").Want(0, "Test frameworks", "junit5")
	dir.Grader("export", "github", "p", "--out", "out").Want(0)
	if all := fmt.Sprint(dir.Snapshot()); !strings.Contains(all, " python apt:python3-rare") || strings.Contains(all, "javascript rust") {
		t.Error("the export must install the framework and its language alone")
	}
}

func TestRulesReadWhatUnitTestsRun(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py}, {forbid: loop}]",
		"p/test_it.py": gradescopeTests("    def test_it(self):\n        for n in range(3): self.assertEqual(double(n), 2 * n)\n"),
		"work.py":      rightDouble, "other.py": "def double(n):\n    while True: return 2 * n\n"})
	for work, want := range map[string]string{"work.py": "AC AC", "other.py": "AC WA"} {
		if result, verdicts := judged(t, dir, work); verdicts != want {
			t.Errorf("%s: got %s in %+v", work, verdicts, result)
		}
	}
}

func TestHiddenUnitTestsAreNeverHandedOver(t *testing.T) {
	const secret = "{name: secret, hidden: true, cases: [{tests: tests/test_b.py}]}"
	for spec, want := range map[string]string{
		"groups: [{name: open, cases: [{tests: tests/test_a.py, given: [tests]}]}, " + secret + "]": "given hands it to a visible case",
		"languages: {python: {include: tests}}\ngroups: [" + secret + "]":                           "include hands it to every submission",
	} {
		testkit.Folder(t, testkit.Files{"p/problem.yaml": spec, "p/tests/test_a.py": "def test_a(): pass\n", "p/tests/test_b.py": "def test_b(): pass\n"}).
			Grader("export", "student", "p", "--out", "copy").WantError(2, "tests/test_b.py", want)
	}
}

func TestUnitTestsThatCannotWorkAreRefused(t *testing.T) {
	for entry, want := range map[string]string{
		"{tests: none.py}":                       "no test was found",
		"{tests: 'x/*.py'}":                      "tests matches nothing",
		"{tests: a.py, answer: b}":               "answer cannot go with tests",
		"{tests: a.py, only: [test_b]}":          "test_a",
		"{tests: a.py, framework: pytset}":       "pytest",
		"{tests: Plain.java}":                    "show no test framework",
		"{input: a, answer: b, only: a}":         "only for a case with tests",
		"{tests: weight.py}":                     "weight.py:1: @weight needs a plain number",
		"{tests: a.py, framework: shell.yaml}":   "not the name of a Debian package",
		"{tests: a.py, framework: partial.yaml}": "a framework needs language and driver",
	} {
		testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [" + entry + "]", "p/none.py": "x = 1\n", "p/a.py": "def test_a(): pass\n", "p/Plain.java": "class Plain {}",
			"p/weight.py": "@weight(1 / 3)\ndef test_a(): pass\n", "p/shell.yaml": "{like: pytest, package: a b}", "p/partial.yaml": "language: python",
		}).Grader("show", "p").WantError(2, want)
	}
}
