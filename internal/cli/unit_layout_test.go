package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// Each row has its tests in p and its submission in s.
func TestUnitTestsWorkAsCoursesLayThemOut(t *testing.T) {
	const (
		pytest   = "python3 " + pytestPackage
		junit5   = "javac /usr/share/java/junit-jupiter-api.jar"
		gtest    = "g++ /usr/include/gtest"
		twice    = "int twice(int n) { return 2 * n; }\n"
		doubling = "TEST(F, Doubles) { EXPECT_EQ(twice(2), 4); }\n"
	)
	for _, c := range []struct {
		name, needs, spec, want string
		files                   testkit.Files
	}{
		{"a file that ends with unittest.main", "python3", "cases: [{tests: a.py}]", "AC", testkit.Files{"s/work.py": rightDouble,
			"p/a.py": gradescopeTests("    def test_a(self): self.assertEqual(double(2), 4)\nunittest.main()\n")}},
		{"a module without its package, and data below the tests", pytest, "cases: [{tests: tests/a.py}]", "AC", testkit.Files{
			"s/work.py": rightDouble, "p/tests/data/four.txt": "4", "p/tests/data/other.txt": "",
			"p/tests/a.py": "import os, pathlib, pytest\nfrom src.work import double\ndata = pathlib.Path(__file__).parent / 'data'\n" +
				"def test_a(): assert double(2) == int((data / 'four.txt').read_text()) and len(os.listdir(data)) == 1\nassert not pytest.main([__file__, '-x'])\n"}},
		{"classes named as the JDK's, and a resource", junit5, "cases: [{tests: src/test/java/A.java}]", "AC", testkit.Files{
			"s/Math.java": "class Math { static int twice(int n) { return 2 * n; } }", "s/Class.java": "class Class {}", "p/src/test/resources/rows.csv": "1,2\n",
			"p/src/test/java/A.java": "import org.junit.jupiter.params.*;\nimport org.junit.jupiter.params.provider.*;\n" +
				`class A { Class c; @ParameterizedTest @CsvFileSource(resources = "/rows.csv") void a(int n, int m) { assert Math.twice(n) == m; } }`}},
		{"a test that calls main", "go", "cases: [{tests: a_test.go}]", "AC", testkit.Files{"s/main.go": "package main\nvar runs int\nfunc main() { runs++ }\n",
			"p/a_test.go": "package main\nimport \"testing\"\nfunc call(f func()) { f() }\nfunc TestA(t *testing.T) { main(); call(main); if runs != 2 { t.Fail() } }\n"}},
		{"a module named unlike its package", "go", "cases: [{tests: a_test.go}]", "AC", testkit.Files{"s/work.go": "package work\nconst Two = 2\n",
			"p/a_test.go": "package work_test\nimport (\n\"course/hw-1\"\n_ \"embed\"\n\"testing\"\n)\nfunc TestA(t *testing.T) { if work.Two != 2 { t.Fail() } }\n"}},
		{"a project's own gtest.h, and two demonstrations", gtest, "cases: [{tests: test/a.cpp}]", "AC", testkit.Files{
			"p/test/a.cpp": "#include <gtest.h>\n#include \"../src/work.h\"\n" + doubling,
			"s/work.h":     "int twice(int);\n", "s/work.cpp": twice, "s/one.cpp": "int x;\nint main() {}\n", "s/two.cpp": "int x;\nint main() {}\n"}},
		{"a variable beside a main with no return", gtest, "languages: {cpp: {flags: [-Wall, -Werror]}}\ncases: [{tests: a.cpp}]", "AC", testkit.Files{
			"p/a.cpp":    "#include <gtest/gtest.h>\nint twice(int);\n" + doubling,
			"s/work.cpp": "extern int two;\nint twice(int n) { return two * n; }\n", "s/main.cpp": "int two = 2;\nint main() {}\n"}},
		{"a suite that crashes in its set-up", gtest, "cases: [{tests: a.cpp}]", "RE AC", testkit.Files{"s/work.cpp": "#include <stdlib.h>\nvoid prepare() { abort(); }\n" + twice,
			"p/a.cpp": "#include <gtest/gtest.h>\nvoid prepare();\nint twice(int);\nstruct G : testing::Test { static void SetUpTestSuite() { prepare(); } };\nTEST_F(G, First) {}\n" + doubling}},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Need(t, strings.Fields(c.needs)...)
			t.Parallel()
			c.files["p/problem.yaml"] = c.spec
			if result, verdicts := judged(t, testkit.Folder(t, c.files), "s"); verdicts != c.want {
				t.Errorf("got %s in %+v", verdicts, result)
			}
		})
	}
}

func TestNamesakesAreNamedByTheirFolders(t *testing.T) {
	testkit.Need(t, "python3")
	const tests = "import unittest, work\nclass ATest(unittest.TestCase):\n    def test_a(self): self.assertEqual(work.double(2), 5)\n"
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `cases: [{tests: "**/*.py"}]`, "s/work.py": rightDouble,
		"p/src/one/ATest.py": tests, "p/src/two/ATest.py": tests, "p/old/two/ATest.py": tests})
	result, _ := judged(t, dir, "s")
	var names []string
	for _, c := range result.Cases {
		names = append(names, c.Name)
	}
	if got := strings.Join(names, " "); got != "old.two.ATest.test_a one.ATest.test_a src.two.ATest.test_a" {
		t.Error(got)
	}
}
