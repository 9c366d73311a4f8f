package unittest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/internal/submission"
)

// In each source, a hidden test has "secret" in its id, 4242 must go, and each line with "stays" must stay.
var shared = []struct{ file, code string }{
	{"a.py", `import unittest  # stays
from test_data import TABLE4242
from work import f, g  # stays
ROWS = [
    4242,
]
ROWS.append(4242)
BOTH = "stays"
def solve(n):
    return n * 4242
class T(unittest.TestCase):
    LIMIT = 4242
    def setUp(self): self.x = "stays"
    # 4242 is the trap.
    @visibility(
        "hidden",
    )
    def test_secret(self):
        """4242
"""[:0]
        self.setUp()
        self.assertEqual(f(ROWS, BOTH, TABLE4242, self.LIMIT), solve(g(1)))  # 4242
        # 4242

    # stays
    def test_open(self): self.assertEqual(f(f"{BOTH}"), "stays")
class U(unittest.TestCase):
    def setUp(self): self.x = 4242
    def test_secret(self): pass
`},
	{"b.py", `import pytest
@pytest.fixture
def rows(): return 4242
@pytest.fixture(autouse=True)
def clean(): return "stays"
if True:
    def test_secret(rows, clean): pass
def test_open(): "stays"
@pytest.mark.parametrize("n", [4242, 1])
def test_secret_rows(n): pass`},
	{"C.java", `import org.junit.*;
public class C {
    static final int[] ROWS = {4242}, MORE = {4242};
    java.util.Map<String, Integer> both = stays();
    C() { stays(); }
    @Before public void prepare() { stays(); }
    /** 4242 */
    @Test @Rows({1, 2}) public void secret() { prepare(); both.get(solve(ROWS, C.class)); } // 4242
    private int solve(int[] rows) { return 4242; }
    <T> T stays() { return null; }
    @Test public void open() { both.secret("stays"); }
    @Test public void secretToo() { if (true) { f(4242); } }
}`},
	{"d_test.go", `package d
import (
	"sort" // 4242
	"strings" // stays
	"testing"
)
type fake struct{ n4242 int }
func (f *fake) Read() int { return 4242 }
var rows = []int{
	4242,
}
func Test_secret(t *testing.T) { sort.Ints(rows); use(&fake{}, strings.ToLower("")) }
func TestOpen(t *testing.T) { sort := strings.ToUpper("stays"); use(sort) }
`},
	{"e.cpp", `#include <gtest/gtest.h>
namespace {
const int rows[] = {4242};
struct F : testing::Test { int stays; };
typedef struct { int stays; } Row;
enum Color { stays };
template <class T> struct Box { T stays; };
TEST_F(F, secret) { Row T; Color c; EXPECT_EQ(secret(rows[0]), 4242); }
::testing::AssertionResult stays() { return {}; }
TEST_F(F, open) { EXPECT_EQ(secret(stays), 1); }
class P : public testing::TestWithParam<int> {};
TEST_P(P, secret) {}
INSTANTIATE_TEST_SUITE_P(All, P, testing::Values(4242));
}
`},
	{"f.js", `const rows = [4242]
describe("stays", () => {
  test("secret one", () => {
    check(rows, 4242)
  })
  test("open", () => check("stays"));
})
test("secret two", () => check(4242));
`},
}

func suiteOf(name, code string) (s Suite, hidden []string) {
	s.File = submission.File{Path: name, Data: []byte(code)}
	if s.Builtin = Detect(s.File, nil).Name; strings.HasSuffix(name, ".js") {
		s.Described = &Framework{Pattern: `test\("([^"]+)"`}
	}
	tests, _ := s.Framework().Find(s.File, nil)
	for _, test := range tests {
		if strings.Contains(test.ID, "secret") {
			hidden = append(hidden, test.ID)
		}
	}
	return s, hidden
}

func TestHiddenTestsAreCutWithWhatOnlyTheyUse(t *testing.T) {
	for _, c := range shared {
		s, hidden := suiteOf(c.file, c.code)
		cut, ok := s.Without(hidden, nil)
		before, after := strings.Split(string(s.File.Data), "\n"), strings.Split(string(cut.Data), "\n")
		if !ok || strings.Contains(string(cut.Data), "4242") || len(before) != len(after) {
			t.Errorf("%s became (%v):\n%s", c.file, ok, cut.Data)
			continue
		}
		for n, line := range before {
			if strings.Contains(line, "stays") && after[n] != line || line == "if True:" && after[n+1] != "    pass" {
				t.Errorf("%s:%d became %q", c.file, n+1, after[n])
			}
		}
	}
}

func TestWhatVisibleTestsNeedIsNotCut(t *testing.T) {
	for code, hidden := range map[string]string{
		"@pytest.mark.parametrize('n', [1, 2])\ndef test_a(n): pass\n":                    "test_a[2/2]",
		"def test_a(): pass\ndef test_b(): test_a()\n":                                    "test_a",
		"class TestA:\n    def test_a(self): pass\nclass TestB(TestA):\n    limit = 4242": "TestA.test_a",
	} {
		s, _ := suiteOf("a.py", code)
		if cut, ok := s.Without([]string{hidden}, nil); ok {
			t.Errorf("%q became %q", code, cut.Data)
		}
	}
}

func TestADamagedFileNeverStopsTheCutting(t *testing.T) {
	for _, c := range shared {
		s, hidden := suiteOf(c.file, c.code)
		for i := range c.code {
			for _, code := range []string{c.code[:i], c.code[i:], c.code[:i] + c.code[i+1:]} {
				s.File.Data = []byte(code)
				if cut, _ := s.Without(hidden, nil); strings.Count(string(cut.Data), "\n") != strings.Count(code, "\n") {
					t.Fatalf("%q became %q", code, cut.Data)
				}
			}
		}
	}
}

func TestGradescopesMarksAreRead(t *testing.T) {
	for name, c := range map[string]struct {
		code string
		want []string
	}{
		"a.py": {`from gradescope_utils.autograder_utils.decorators import hide_errors, visibility as shown
late = shown("after_due_date")
@hide_errors("Not \"it\"; "
             'try again')
def test_a(): pass
@late
@hide_errors()
def test_b(): pass
`, []string{`-  Not "it"; try again`, "- after_due_date Test failed"}},
		"B.java": {`import org.junit.jupiter.api.*;
class B {
    static final double ALL = 9;
    @Test @GradedTest void a() {}
    @Test @GradedTest(name = "b", max_score = B.ALL / 2, visibility = "hidden") void b() {}
    @ParameterizedTest @ValueSource(ints = {1, 2})
    @GradedTest(points = 5 / 2, visibility = GradedTestResult.AFTER_PUBLISHED) void c(int n) {}
    @Test @GradedTest(suppress_output = true) void d() {}
    @Test void e() {}
}`, []string{"1  ", "4.5 hidden ", "2 after_published ", "2 after_published ", "1  Test failed", "-  "}},
	} {
		s, _ := suiteOf(name, c.code)
		tests, err := s.Framework().Find(s.File, nil)
		var got []string
		for _, test := range tests {
			weight := "-"
			if test.Weight != nil {
				weight = fmt.Sprint(*test.Weight)
			}
			got = append(got, weight+" "+test.Visibility+" "+test.Failure)
		}
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
