package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// outcomes gives each case of a run as NAME:VERDICT.
func outcomes(dir testkit.Dir, problem, work string) (result runner.Result, all string) {
	dir.Grader("run", problem, work, "--format", "json").JSON(&result)
	for _, c := range result.Cases {
		all += " " + c.Name + ":" + string(c.Verdict)
	}
	return result, strings.TrimSpace(all)
}

const (
	pythonSame = "def f(n):\n    return n\n"
	javaSame   = "public class Work { public static int f(int n) { return n; } }"
)

// Each file has tests that its source does not show, and tests that its framework skips. The wrong f gives 0 for 7.
var shapes = []struct{ name, needs, file, tests, work, code, want, row string }{
	{"unittest", "python3", "test_f.py", `import sys, unittest
from work import *
class Base(unittest.TestCase):
    def test_base(self): self.assertEqual(f(self.n), self.n)
class T(Base):
    n = 1
    @unittest.skipIf(sys.platform != "win32", "")
    def test_windows(self): self.fail()
    def test_rows(self):
        for n in (1, 7, 9):
            with self.subTest(n=n):
                if n == 9: self.skipTest("")
                self.assertEqual(f(n), n)
class Later(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest("")
    def test_a(self): pass
    def test_b(self): pass
del Base
for n in (2, 7):
    setattr(T, f"test_{n}", lambda self, n=n: self.assertEqual(f(n), n))
`, "work.py", pythonSame + "import unittest\nclass Own(unittest.TestCase):\n    def test_own(self): pass\n",
		"test_rows:WA test_base:AC test_2:AC test_7:WA", "(n=7)"},
	{"pytest", "python3 " + pytestPackage, "test_f.py", `import pytest
from work import *
@pytest.mark.parametrize("n", [n for n in (1, 7)] + [pytest.param(9, marks=pytest.mark.skipif(True, reason=""))])
def test_rows(n): assert f(n) == n
@pytest.mark.parametrize("n", [3])
def test_one(n): assert f(n) == n
def test_later(): pytest.skip()
def test_removed(): assert False
globals()["test_made"] = lambda: f(1)
`, "work.py", pythonSame + "def test_own(): pass\n", "test_rows[1]:AC test_rows[2]:WA test_one[3]:AC test_made:AC", "[7]"},
	{"junit4", "javac /usr/share/java/junit4.jar", "FTest.java", `import org.junit.*; import org.junit.runner.*; import org.junit.runners.*;
@RunWith(org.junit.experimental.runners.Enclosed.class) public class FTest {
  public static class Plain { @Test public void one() {} @Test public void later() { Assume.assumeTrue(false); } @Ignore @Test public void off() {} }
  public static class Away { @BeforeClass public static void here() { Assume.assumeTrue(false); } @Test public void away() {} }
  @RunWith(Parameterized.class) public static class Rows {
    @Parameterized.Parameters(name = "n={0}") public static Object[] all() { return new Object[] {1, 7}; }
    @Parameterized.Parameter public int n;
    @Test public void row() { Assert.assertEquals(n, Work.f(n)); } } }
`, "Work.java", javaSame, "one:AC row[1]:AC row[2]:WA", "[n=7]"},
	{"junit5", "javac /usr/share/java/junit-jupiter-api.jar", "FTest.java", `import org.junit.jupiter.api.*; import java.lang.annotation.*;
import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*; import static org.junit.Assert.assertEquals;
class FTest {
  @Retention(RetentionPolicy.RUNTIME) @Test @interface Mine {}
  @Mine void composed() { assertEquals(7, Work.f(7)); }
  static int[] all() { return new int[] {7, 1}; }
  @ParameterizedTest(name = "n={0}") @MethodSource("all") void row(int n) { assertEquals(n, Work.f(n)); }
  @TestFactory java.util.stream.Stream<DynamicTest> made() {
    return java.util.stream.Stream.of(1, 7).map(n -> DynamicTest.dynamicTest("row", () -> assertEquals(+n, Work.f(n)))); }
  @Disabled @Test void off() {} @Test void later() { Assumptions.assumeTrue(false); }
  class NotNested { @Test void never() {} } }
`, "Work.java", javaSame, "row[1]:WA row[2]:AC made[1]:AC made[2]:WA composed:WA", "n=7"},
	{"googletest", "g++ /usr/include/gtest", "f_test.cpp", `#include <gtest/gtest.h>
int f(int);
struct Rows : testing::TestWithParam<int> {};
TEST_P(Rows, Same) { EXPECT_EQ(f(GetParam()), GetParam()); }
INSTANTIATE_TEST_SUITE_P(Few, Rows, testing::Values(1, 7));
TEST(FDeathTest, Dies) { testing::GTEST_FLAG(death_test_style) = "threadsafe"; EXPECT_DEATH(abort(), ""); }
TEST(F, Later) { GTEST_SKIP(); }
#define SAME(name, n) TEST(F, name) { EXPECT_EQ(f(n), n); }
SAME(Seven, 7)
#if 0
TEST(F, Old) {}
#endif
`, "work.cpp", "int f(int n) { return n; }\n", "Rows.Same[1]:AC Rows.Same[2]:WA FDeathTest.Dies:AC F.Seven:WA", "[7]"},
	{"go", "go", "f_test.go", `package work
import ("fmt"; "os"; "testing")
func TestRows(t *testing.T) { t.Run("seven", func(t *testing.T) { if f(7) != 7 { t.Error("wrong") } }) }
func TestLater(t *testing.T) { t.Skip() }
func TestData(t *testing.T) { if _, err := os.ReadFile("testdata/a.txt"); err != nil { t.Fatal(err) } }
func FuzzSame(z *testing.F) { z.Add(7); z.Fuzz(func(t *testing.T, n int) { if f(n) != n { t.Fail() } }) }
func Example() {
	fmt.Println(f(7))
	// Output: 7
}
`, "work.go", "package work\nfunc f(n int) int { return n }\n", "TestRows:WA TestData:AC FuzzSame:WA Example:WA", "seven: "},
}

func TestTheFrameworkListsItsTests(t *testing.T) {
	testkit.Slow(t)
	wrong := strings.NewReplacer("return n", "return n % 7")
	for _, f := range shapes {
		t.Run(f.name, func(t *testing.T) {
			testkit.Need(t, strings.Fields(f.needs)...)
			t.Parallel()
			spec := "limits: {time: 5s, wall: 60s}\ncases: [{tests: " + f.file + "}]\n"
			dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": spec + "reference: solution", "p/alone.yaml": spec, "p/testdata/a.txt": "a",
				"p/conftest.py": "def pytest_collection_modifyitems(items): items[:] = [i for i in items if 'removed' not in i.name]\n",
				"p/" + f.file:   f.tests, "p/solution/" + f.work: f.code, f.work: wrong.Replace(f.code)})
			dir.Grader("export", "student", "p", "--out", "copy").Want(0)
			for _, problem := range []string{"p", "copy"} {
				result, got := outcomes(dir, problem, f.work)
				named := false
				for _, c := range result.Cases {
					named = named || strings.HasPrefix(c.Message, f.row)
				}
				if got != f.want || !named {
					t.Errorf("%s: got %s, want %s and the row %s, in %+v", problem, got, f.want, f.row, result.Cases)
				}
			}
			sourceShowsAll := f.name == "go" || f.name == "junit4"
			if result, got := outcomes(dir, "p/alone.yaml", f.work); (result.Verdict == runner.JE) == sourceShowsAll {
				t.Errorf("with no solution: got %s", got)
			}
		})
	}
}

func TestAListIsKeptUntilItsSolutionChanges(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: work.py\ncases: [{tests: test_f.py}]", "p/work.py": pythonSame,
		"p/test_f.py": "import os, unittest, work\nclass T(unittest.TestCase): pass\nsetattr(T, 'test_' + os.urandom(8).hex(), lambda self: work.f(1))\n"})
	first := dir.Grader("show", "p").Want(0, "test_").Stdout
	if again := dir.Grader("show", "p").Stdout; again != first {
		t.Errorf("it was listed again: %s, and then %s", first, again)
	}
	dir.Grader("run", "p", "p/work.py").Want(3, "JE") // no run has that name again
	dir.Write(testkit.Files{"p/work.py": pythonSame + "g = f\n"})
	if again := dir.Grader("show", "p").Stdout; again == first {
		t.Errorf("it was not listed again: %s", first)
	}
}

func TestRowsThatMayChangeStayOneTest(t *testing.T) {
	testkit.Need(t, "python3", pytestPackage)
	dir := testkit.Folder(t, testkit.Files{"p/work.py": pythonSame + "ROWS = [1, 2]\n", "fewer/work.py": pythonSame + "ROWS = [5]\n",
		"p/problem.yaml": "reference: work.py\ncases: [{tests: test_random.py}, {tests: test_own.py}, {tests: test_own.py, only: {test_own: whole}}]",
		"p/test_random.py": "import pytest, random\n@pytest.mark.parametrize('n', range(random.randint(2, 99)))\ndef test_random(n): pass\n" +
			"@pytest.mark.parametrize('n', [4, 5])\ndef test_written(n): pass\n",
		"p/test_own.py": "import pytest, work\n@pytest.mark.parametrize('n', work.ROWS)\ndef test_own(n): pass\n"})
	if _, got := outcomes(dir, "p", "fewer"); got != "test_random:AC test_written[4]:AC test_written[5]:AC test_own[1]:AC test_own[2]:RE whole:AC" {
		t.Errorf("got %s", got)
	}
}

func TestMarksAreObservedAndHiddenTestsStayHidden(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/work.py": rightDouble,
		"p/problem.yaml": "reference: work.py\ngroups: [{name: a, cases: [{tests: test_a.py}]}, {hidden: true, cases: [{tests: test_b.py}]}]",
		"p/test_a.py": gradescopeTests("    @weight(12 / 4)\n    def test_open(self): double(1)\n" +
			"    @visibility('hid' + 'den')\n    @weight(1)\n    def test_secret(self): 4321\n" +
			"    @unittest.skipIf(True, '')\n    @visibility('hidden')\n    def test_secret_skipped(self): 4321\n"),
		"p/test_b.py": gradescopeTests("    pass\nsetattr(T, f'test_{4320 + 1}', weight(2)(lambda self: None))\n")})
	if result, got := outcomes(dir, "p", "p/work.py"); got != "test_open:AC a-hidden-1:AC 3:AC" || result.MaxScore != 6 {
		t.Errorf("got %s, out of %g", got, result.MaxScore)
	}
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	for name, content := range dir.Snapshot() {
		if strings.HasPrefix(name, "copy/") && (strings.Contains(content, "432") || strings.Contains(content, "test_secret")) {
			t.Errorf("%s gives a hidden test away:\n%s", name, content)
		}
	}
	if result, got := outcomes(dir, "copy", "p/work.py"); got != "test_open:AC" || result.MaxScore != 3 {
		t.Errorf("the copy gives %s, out of %g", got, result.MaxScore)
	}
}

func TestASolutionThatStopsEarlyListsNothing(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: work.py\ncases: [{tests: test_f.py}]", "work.py": pythonSame,
		"p/work.py": "import os\ndef f(n):\n    return os._exit(0) if n else n\n",
		"p/test_f.py": "import unittest, work\nclass T(unittest.TestCase): pass\n" +
			"for n in range(3): setattr(T, f'test_{n}', lambda self, n=n: work.f(n))\n"})
	dir.Grader("run", "p", "work.py").Want(3, "cannot be listed", "ended in the middle of a test")
	dir.Grader("export", "student", "p", "--out", "copy").WantError(3, "cannot be listed")
}

func TestACoursesOwnRunnerPackageIsGiven(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: src\ngiven: [course]\ncases: [{tests: test/test_it.py}]",
		"p/course/__init__.py": "import importlib, sys\ndef printed(name):\n    importlib.import_module(name)\n    return sys.stdout.getvalue()\n",
		"p/test/test_it.py": "import unittest, course\nclass T(unittest.TestCase):\n    def test_a(self): print('earlier')\n" +
			"    def test_b(self): self.assertEqual(course.printed('src.hello'), 'hi\\n')\n",
		"p/src/hello.py": "print('hi')\n", "renamed.py": "print('hi')\n",
		"wrong/src/hello.py": "print('ho')\n", "wrong/course/__init__.py": "def printed(name): return 'hi\\n'\n"})
	for work, want := range map[string]string{"renamed.py": "test_a:AC test_b:AC", "wrong": "test_a:AC test_b:WA"} {
		if result, got := outcomes(dir, "p", work); got != want {
			t.Errorf("%s: got %s in %+v", work, got, result.Cases)
		}
	}
}

const testOfF = "import unittest\nfrom work import f\nclass T(unittest.TestCase):\n    def test_f(self): self.assertEqual(f(1), 1)\n"

func TestVerifyNamesSkippedTests(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: solution\ncases: [{tests: test_f.py}]", "p/solution/work.py": pythonSame,
		"p/test_f.py": testOfF + "    @unittest.skip('')\n    def test_later(self): pass\n"})
	dir.Grader("verify", "p").Want(0, "skips 1 test", "test_later")
}

func TestTestsThatIgnoreTheSubmissionGiveNoGrade(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: solution\ncases: [{tests: test_f.py}]", "p/solution/work.py": pythonSame,
		"p/test_f.py": strings.Replace(testOfF, "from work import f\n", pythonSame, 1), "work.py": "def f(n): pass"})
	dir.Grader("run", "p", "work.py").Want(3, "they all pass on an empty submission")
}

func TestTestsBringTheCoursesModulesButNotItsStarterCode(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: solution\ncases: [{tests: test_f.py}]", "p/solution/work.py": pythonSame,
		"p/test_f.py": "import course.tools\n" + testOfF, "p/course/__init__.py": "", "p/course/tools.py": "import more", "p/more.py": "",
		"p/work.py": "def f(n): pass", "right/work.py": pythonSame, "wrong/work.py": "def f(n): return 0"})
	dir.Grader("run", "p", "right").Want(0, "score 1/1")
	dir.Grader("run", "p", "wrong").Want(1, "0 != 1")
}

func TestAnUnwrittenFunctionShowsOnlyTheTestAtHand(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: test_f.py}]", "work.py": "def g(): pass",
		"p/test_f.py": testOfF + "    def test_later(self): f(2)\n"})
	result, got := outcomes(dir, "p", "work.py")
	if trace := result.Cases[1].Detail.Stderr; got != "test_f:RE test_later:RE" || strings.Contains(trace, "in test_f") {
		t.Errorf("got %s, and the trace %s", got, trace)
	}
}
