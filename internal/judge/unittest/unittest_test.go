package unittest

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/submission"
)

var sources = []struct{ file, code, framework, want string }{
	{"a.py", `import unittest
class Mixin:
    def test_shared(self): pass
    def test_replaced(self): pass
class A(Mixin, unittest.TestCase):
    """
    def test_in_a_string(self): pass
    """
    @weight(2.5)
    @visibility("hidden")
    def test_own(self):
        def test_inner(): pass
    @unittest.skip("later")
    def test_replaced(self): pass
    def helper(self): pass
`, "unittest", "A.test_own*2.5(hidden) A.test_shared"},
	{"b.py", `from unittest import mock
ROWS = [(1, "a"), pytest.param(2, "b", id="two")]
@pytest.fixture
def test_data(): pass
@weight(4)
@pytest.mark.parametrize("n,s", ROWS)
def test_rows(n, s): pass
@pytest.mark.parametrize("n", [n for n in rows()])
def test_computed(n): pass
class TestB:
    async def test_method(self): pass
class Other:
    def test_not(self): pass
`, "pytest", "test_rows[1/2]1-a*2 test_rows[2/2]two*2 test_computed TestB.test_method"},
	{"C.java", `import org.junit.Test;
abstract class Base { @Test public void inherited() {} }
public class C extends Base {
    @Test(timeout = 10) /* @Test */ public void timed() { new Thread() { public void run() {} }; }
    @Ignore @Test public void off() {}
    // @Test
    public void helper() {}
}`, "junit4", "C.timed C.inherited"},
	{"D.java", `import org.junit.jupiter.api.*;
class D {
    @ParameterizedTest @ValueSource(ints = {1, 2}) void rows(int n) {}
    @ParameterizedTest @MethodSource("all") void computed(int n) {}
    @Nested class Inner { @Test @DisplayName("a (b)") void nested() {} }
    @Disabled @Nested class Off { @Test void off() {} }
}`, "junit5", "D.rows[1/2] D.rows[2/2] D.computed D.Inner.nested"},
	{"e_test.go", `package e
import "testing"
func TestMain(m *testing.M) {}
func TestOne(t *testing.T) {}
func Testify(t *testing.T) {}
func BenchmarkOne(b *testing.B) {}
`, "go", "TestOne"},
	{"f.h", `#include <gtest/gtest.h>
TEST(F, One) {}
// TEST(F, Gone) {}
TEST_F(F, DISABLED_Off) {}
TEST_P(G, Rows) {}
`, "googletest", "F.One G.Rows"},
}

func TestTestsAreFoundInTheSource(t *testing.T) {
	for _, s := range sources {
		file := submission.File{Path: s.file, Data: []byte(s.code)}
		f := Detect(file, nil)
		tests, err := f.Find(file, nil)
		var got []string
		for _, test := range tests {
			word := test.ID + test.Label
			if test.Weight != nil {
				word += fmt.Sprint("*", *test.Weight)
			}
			if test.Visibility != "" {
				word += "(hidden)"
			}
			got = append(got, word)
		}
		if f.Name != s.framework || err != nil || strings.Join(got, " ") != s.want {
			t.Errorf("%s: %s finds %q, %v", s.file, f.Name, got, err)
		}
	}
}

func TestADamagedFileNeverStopsTheSearch(t *testing.T) {
	for _, s := range sources {
		f := Named(s.framework)
		for i := range s.code {
			for _, code := range []string{s.code[:i], s.code[i:], s.code[:i] + s.code[i+1:]} {
				file := submission.File{Path: s.file, Data: []byte(code)}
				tests, _ := f.Find(file, nil)
				for _, test := range tests {
					if test.ID == "" {
						t.Fatalf("a test of %q has no id", code)
					}
				}
				Uses(file, func(string) []byte { return file.Data })(s.file)
			}
		}
	}
}

func TestOnlyTheDriversWholeLinesCount(t *testing.T) {
	request := NewRequest([]string{"a", "b", "c"})
	reply := request.Read([]byte(strings.NewReplacer("$", request.token, " ", "\t").Replace(
		"$ begin a\n$ fail a one\\ntwo\n$ pass a\n$ end a 1\n" + "$ begin b\nguess pass b\n$ end b 1\n$ pass b\n" + "$ begin other\n$ missing\n$ begin c\n$ pass c\n$ end c 1")))
	a, b, c := reply.Begun["a"], reply.Begun["b"], reply.Begun["c"]
	if len(reply.Begun) != 3 || reply.Missing || a.Status != Failed || a.Message != "one\ntwo" || b.Status != "" || c.Ended {
		t.Errorf("got %+v with %+v, %+v and %+v", reply, a, b, c)
	}
}

func TestAGoFileBringsOnlyWhatItMentions(t *testing.T) {
	file := submission.File{Path: "a_test.go", Data: []byte("package a\nfunc check() {}\nfunc TestA(t *testing.T) { rows := cases; check() }\n")}
	for other, want := range map[string]bool{
		"var (\n\tcases = 1\n)":                                      true,
		"func TestMain(m *testing.M) {}":                             true,
		"var rows = 1\nfunc check() {}\nfunc TestB(t *testing.T) {}": false,
	} {
		if Uses(file, func(string) []byte { return []byte("package a\n" + other) })("b_test.go") != want {
			t.Errorf("%q: want %v", other, want)
		}
	}
}
