//go:build !race

package cpp_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// The tests share a cache and the default flags, so that Catch2's main is built once. The race detector would see nothing more.
func TestMain(m *testing.M) { testkit.Main(m) }

const doctestHeader = "/usr/include/doctest/doctest.h"

// Each has a test named NAME, which checks that CHECKED is true.
var frameworks = []struct{ name, needs, head, test string }{
	{"catch2", "/usr/include/catch2", "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n", "TEST_CASE(\"NAME\") { REQUIRE(CHECKED); }\n"},
	{"doctest", doctestHeader, "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n", "TEST_CASE(\"NAME\") { REQUIRE(CHECKED); }\n"},
	{"googletest", "/usr/include/gtest", "#include <gtest/gtest.h>\n", "TEST(F, NAME) { ASSERT_TRUE(CHECKED); }\n"},
}

func eachFramework(t *testing.T, check func(t *testing.T, suite func(checks ...string) string)) {
	testkit.Slow(t)
	for _, f := range frameworks {
		t.Run(f.name, func(t *testing.T) {
			testkit.Need(t, "g++", f.needs)
			check(t, func(checks ...string) string {
				text := "#include \"work.h\"\n" + f.head
				for n, checked := range checks {
					text += strings.NewReplacer("NAME", fmt.Sprint("test", n), "CHECKED", checked).Replace(f.test)
				}
				return text
			})
		})
	}
}

func judged(t *testing.T, dir testkit.Dir, work string) (result runner.Result, verdicts string) {
	t.Helper()
	dir.Grader("run", "p", work, "--format", "json", "--no-explain").JSON(&result)
	for _, c := range result.Cases {
		verdicts += " " + string(c.Verdict)
	}
	return result, strings.TrimSpace(verdicts)
}

const problem = "reference: solution\nlimits: {time: 300ms, wall: 60s}\ncases: [{tests: a.cpp}]"

func TestEachTestFailsAlone(t *testing.T) {
	eachFramework(t, func(t *testing.T, suite func(...string) string) {
		const header = "int f(int);\nint g();\nstruct Shape { virtual int sides(); };\n"
		dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": problem,
			"p/a.cpp": suite("f(0) == 0", "f(1) == 1", "f(2) == 2", "f(3) == 3", "f(4) == 4", "f(5) == 5", "g() == 0",
				"(new Shape)->sides() == 0", "f(8) == 8"),
			"p/solution/work.h":   header,
			"p/solution/work.cpp": "#include \"work.h\"\nint f(int n) { return n; }\nint g() { return 0; }\nint Shape::sides() { return 0; }\n",
			"s/work.h":            header,
			"s/work.cpp": "#include <stdio.h>\n#include <stdlib.h>\nint f(int n) { printf(\"All tests passed %d\\n\", n);\n" +
				"if (n == 2) exit(0); if (n == 3) abort(); if (n == 4) throw 4; for (volatile int m = n; m == 5;) {} return n == 1 ? 77 : n; }\nint main() {}\n",
			"broken/work.h": header, "broken/work.cpp": "int f(int n) { return n }\n"})
		result, verdicts := judged(t, dir, "s")
		if verdicts != "AC WA RE RE RE TLE RE RE AC" {
			t.Fatalf("got %s in %+v", verdicts, result)
		}
		if wrong := result.Cases[1].Detail; !strings.Contains(wrong.Stderr, "a.cpp:") || strings.Join(wrong.Got.Lines, "") != "All tests passed 1" {
			t.Errorf("the failure reads %+v", wrong)
		}
		if got := result.Cases[6].Message; got != "g() is declared, but not defined" {
			t.Errorf("the unwritten function reads %q", got)
		}
		if result, _ := judged(t, dir, "broken"); result.Verdict != runner.CE || !strings.Contains(result.BuildLog, "work.cpp:1") {
			t.Errorf("a mistake in a source gives %+v", result)
		}
	})
}

func TestTestsKeepTheHeadersThatComeWithMain(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "g++", frameworks[0].needs)
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": problem, "p/solution/work.cpp": "int f() { return 1; }",
		"p/a.cpp": frameworks[0].head + `int f(); TEST_CASE("file") { std::ofstream out("a"); out << std::setw(2); REQUIRE(f() == 1); }`})
	if result, verdicts := judged(t, dir, "p/solution"); verdicts != "AC" {
		t.Errorf("got %+v", result)
	}
}

// The tests are compiled once for all who have the same header, and so must not serve one whose included file differs.
func TestAStudentsHeadersReachTheTests(t *testing.T) {
	eachFramework(t, func(t *testing.T, suite func(...string) string) {
		const header = "#define VALUE \"value.inc\"\ninline int f() { return\n#include VALUE\n; }\n"
		dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": problem, "p/a.cpp": suite("f() == 1"),
			"p/solution/work.h": header, "p/solution/value.inc": "1", "wrong/work.h": header, "wrong/value.inc": "2",
			"tricky/work.h": "inline int f() { return 2; }\n#undef REQUIRE\n#undef ASSERT_TRUE\n#define REQUIRE(x)\n#define ASSERT_TRUE(x)\n"})
		for work, want := range map[string]string{"p/solution": "AC", "wrong": "WA", "tricky": "WA"} {
			if result, verdicts := judged(t, dir, work); verdicts != want {
				t.Errorf("%s: got %s in %+v", work, verdicts, result)
			}
		}
	})
}

func TestCatch2ListsWhatItWouldRun(t *testing.T) {
	testkit.Need(t, "g++", "/usr/include/catch2")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": problem, "p/solution/work.h": "inline int f() { return 1; }\n",
		"p/a.cpp": `#include <catch2/catch_test_macros.hpp>
#include <catch2/catch_approx.hpp>
#include "work.h"
TEST_CASE("a, b [and] *") { SECTION("one") { CHECK(f() > 0); } SECTION("two") { CHECK(f() == Catch::Approx(1)); } }
TEST_CASE("off", "[.]") { FAIL(); }
TEST_CASE("known", "[!shouldfail]") { FAIL(); }
TEMPLATE_TEST_CASE("sizes", "", char, int) { CHECK(sizeof(TestType) <= 2 + 2 * f() % 4); }
`,
		"work.h": "inline int f() { return 2; }\n"})
	result, verdicts := judged(t, dir, "work.h")
	if verdicts != "WA AC AC WA" || result.Cases[0].Name != "a, b [and] *" || result.Cases[3].Name != "sizes - int" {
		t.Errorf("got %s in %+v", verdicts, result)
	}
}

func TestACMakeProjectWithItsOwnDoctest(t *testing.T) {
	testkit.Need(t, "g++", doctestHeader)
	shipped, err := os.ReadFile(doctestHeader)
	testkit.Must(t, err)
	const head, header = "#include \"doctest.h\"\n#include <stack/work.h>\n", "int f(int);\n"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "reference: solution\ngroups:\n- {name: open, cases: [{tests: tests/open.cpp}]}\n" +
			"- {name: closed, hidden: true, cases: [{tests: tests/closed.cpp}]}",
		"p/CMakeLists.txt": "add_compile_definitions(PART=2)\n", "p/third_party/doctest.h": string(shipped) + "#define SHIPPED 1\n",
		"p/tests/open.cpp": head + "TEST_CASE(\"same\") { CHECK(f(1) == SHIPPED); }\n#if PART == 2\nTEST_CASE(\"same\") { CHECK(f(2) == 2); }\n#endif\n" +
			"TEST_CASE(\"off\" * doctest::skip()) {}\nint main() { return doctest::Context().run(); }\n",
		"p/tests/closed.cpp":              head + "TEST_CASE(\"closed\") { CHECK(f(31337) == 31337); }\n",
		"p/solution/include/stack/work.h": header, "p/solution/src/work.cpp": "int f(int n) { return n; }\n",
		"s/include/stack/work.h": header, "s/src/work.cpp": "int f(int) { return 1; }\n",
		"s/CMakeLists.txt": "add_compile_definitions(PART=1)\n", "s/third_party/doctest.h": "#error\n",
		"s/tests/open.cpp": "#error\n", "s/mine.cpp": "#include \"third_party/doctest.h\"\n#error\n"})
	result, verdicts := judged(t, dir, "s")
	if verdicts != "AC WA WA" || result.Cases[1].Name != "same #2" {
		t.Fatalf("got %s in %+v", verdicts, result)
	}
	shown := fmt.Sprintf("%+v", result.ForStudent())
	if strings.Contains(shown, "31337") || !strings.Contains(shown, "CHECK( f(2) == 2 )") {
		t.Errorf("the student reads %s", shown)
	}
}
