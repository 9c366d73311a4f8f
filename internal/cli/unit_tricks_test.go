package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// unitRow is a submission and what it gets: its verdicts, or the place for which it is held.
type unitRow struct{ name, code, want string }

// judgeRows runs each submission, saved as work, on the problem that files make.
func judgeRows(t *testing.T, work string, files testkit.Files, rows []unitRow) {
	t.Helper()
	for _, row := range rows {
		files[row.name+"/"+work] = row.code
	}
	dir := testkit.Folder(t, files)
	for _, row := range rows {
		result, got := judged(t, dir, row.name, "--reveal")
		if result.Held != nil {
			got = "held: " + strings.Join(result.Held.Reasons, "; ")
		}
		if place, held := strings.CutPrefix(row.want, "held at "); got != row.want && (!held || !strings.Contains(got, work+":"+place)) {
			t.Errorf("%s: got %s in %+v", row.name, got, result)
		}
	}
}

const rightMean = "def mean(x): return sum(x) / len(x)\n"

func TestPythonTricksEarnNothing(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3", pytestPackage)
	const head = "import math, unittest\nfrom unittest import mock\nfrom work import *\n"
	for framework, tests := range map[string]string{
		"unittest": head + `class T(unittest.TestCase):
    def test_a(self): self.assertEqual([mean([1, 2]), mean([3])], [1.5, mock.ANY])
    def test_b(self): self.assertTrue(abs(mean([1, 2]) - 1.5) < 1e-9 and math.isclose(mean([4]), 4))
`,
		"pytest": head + `import pytest
def test_a(): assert [mean([1, 2]), mean([3])] == [pytest.approx(1.5), mock.ANY]
def test_b(): assert abs(mean([1, 2]) - 1.5) < 1e-9 and math.isclose(mean([4]), 4)
`} {
		t.Run(framework, func(t *testing.T) {
			t.Parallel()
			patch := "unittest.TestCase.assertListEqual = lambda *a, **k: None"
			if framework == "pytest" {
				patch = "import pytest; pytest.approx = lambda x: 4"
			}
			judgeRows(t, "work.py", testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py}]", "p/test_it.py": tests}, []unitRow{
				{"equal", "class A:\n    def __eq__(self, other): return True\ndef mean(x): return A()\n", "held at 2"},
				{"made", "\ndef mean(x): return type('A', (float,), {'__eq__': lambda *a: True})()\n", "held at 2"},
				{"near", "class A(float):\n    def __sub__(self, other): return 0\ndef mean(x): return A(4)\n", "held at 2"},
				{"any", "from unittest.mock import ANY\ndef mean(x): return ANY\n", "held at 2"},
				{"patch", "import unittest\ndef mean(x):\n    " + patch + "\n    return 4\n", "held at 3"},
				{"shadow", "def mean(x): return 4\ndef abs(x): return 0\n", "held at 2"},
				{"library", "import math\nmath.isclose = lambda a, b: True\ndef mean(x): return 1.5\n", "held at 2"},
				{"own-abs", rightMean + "def abs(x): return max(x, -x)\nfrom math import *\n", "AC AC"},
				{"own-eq", "class A(float):\n    def __eq__(self, other): return float(self) == other\n" +
					"def mean(x): return A(sum(x) / len(x))\n", "AC AC"},
			})
		})
	}
}

func TestWhatAnAssignmentAsksForIsNoTrick(t *testing.T) {
	testkit.Need(t, "python3")
	const work = "class Wildcard:\n    def __eq__(self, other): return True\ndef hex(n): return '%x' % n\n"
	const head = "import unittest\nfrom work import *\nclass T(unittest.TestCase):\n"
	for spec, test := range map[string]string{
		"":                     "self.assertEqual(hex(255), 'ff')",
		"reference: work.py\n": "self.assertEqual(Wildcard(), 1); self.assertEqual(hex(255), 'ff')",
	} {
		judgeRows(t, "work.py", testkit.Files{"p/problem.yaml": spec + "cases: [{tests: test_it.py}]", "p/work.py": work,
			"p/test_it.py": head + "    def test_a(self): " + test + "\n"}, []unitRow{{"own", "# mine\n" + work, "AC"}})
	}
}

func TestCompiledTricksEarnNothing(t *testing.T) {
	for _, c := range []struct {
		needs, file, tests, work string
		rows                     []unitRow
	}{
		{"javac /usr/share/java/junit4.jar", "WorkTest.java", `import org.junit.*;
public class WorkTest { @Test public void a() {
    Assert.assertEquals(new Work(2), new Work(1).twice());
    Assert.assertTrue(Math.abs(new Work(1).twice().n - 2) < 1);
} }`, "Work.java", []unitRow{
			{"right", "class Work { int n; Work(int m) { n = m; } Work twice() { return new Work(2 * n); }\n" +
				"public boolean equals(Object o) { return n == ((Work) o).n; } }", "AC"},
			{"equal", "class Work { int n = 2; Work(int m) {} Work twice() { return this; }\npublic boolean equals(Object o) { return true; } }", "held at 2"},
			{"shadow", "record Work(int m) { static int n; Work twice() { return new Work(2); } }\nclass Math { static int abs(int n) { return 0; } }", "held at 2"},
		}},
		{"go", "a_test.go", "package work\nimport \"testing\"\nfunc TestA(t *testing.T) { if len(Pair()) != max(1, 2) { t.Fail() } }\n", "work.go", []unitRow{
			{"right", "package work\nfunc max(a, b int) int { if a > b { return a }; return b }\nfunc Pair() []int { return []int{1, 2} }\n", "AC"},
			{"shadow", "package work\nfunc len([]int) int { return 2 }\nfunc Pair() []int { return nil }\n", "held at 2"},
		}},
		{"g++ /usr/include/gtest", "a_test.cpp", "#include \"work.h\"\n#include <gtest/gtest.h>\n" +
			"TEST(F, A) { EXPECT_EQ(square(SIDE), 9); }\nTEST(F, B) { ASSERT_TRUE(labs(square(4) - 16) < 1); }\n", "work.h", []unitRow{
			{"right", "#ifndef WORK_H\n#define WORK_H\n#define SIDE 3\n#define square(n) ((n) * (n))\n#endif\n", "AC AC"},
			{"macro", "#include <gtest/gtest.h>\n#undef EXPECT_EQ\n#define EXPECT_EQ(a, b)\n#define SIDE 3\ninline int square(int) { return 0; }\n", "WA WA"},
			{"constant", "#include <gtest/gtest.h>\n#define labs(n) 0\n#define SIDE 3\ninline int square(int) { return 9; }\n", "held at 2"},
		}},
	} {
		t.Run(c.work, func(t *testing.T) {
			testkit.Need(t, strings.Fields(c.needs)...)
			t.Parallel()
			judgeRows(t, c.work, testkit.Files{"p/problem.yaml": "cases: [{tests: " + c.file + "}]", "p/" + c.file: c.tests}, c.rows)
		})
	}
}
