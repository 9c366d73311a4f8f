package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"

	_ "grader/internal/builtin"
	"grader/internal/e2e/testkit"
	"grader/internal/judge/unittest"
)

// BenchmarkUnitTests sets 50 tests against one plain run of their framework. For x-plain the submission
// is new in each round, so both sides build it. For x-plain-built neither does.
func BenchmarkUnitTests(b *testing.B) {
	const (
		python = "def f(n):\n    return n\n#"
		java   = "class Work { static int f(int n) { return n; } }\n//"
		node   = "exports.f = (n) => n;\n//"
		junit4 = " -cp .:/usr/share/java/junit4.jar "
		junit5 = " -cp $(printf %s: /usr/share/java/junit-{jupiter-{api,engine},platform-{commons,console,engine,launcher,reporting}}.jar " +
			"/usr/share/java/{opentest4j,apiguardian-api,picocli}.jar). "
	)
	for _, f := range []struct{ name, needs, file, head, test, tail, work, code, build, run string }{
		{"unittest", "/usr/bin/python3", "test_f.py", "import unittest\nfrom work import f\nclass F(unittest.TestCase):\n", "    def test_N(self): self.assertEqual(f(N), N)\n", "",
			"work.py", python, "true", "/usr/bin/python3 -m unittest test_f"},
		{"pytest", "/usr/lib/python3/dist-packages/pytest", "test_f.py", "from work import f\n", "def test_N(): assert f(N) == N\n", "",
			"work.py", python, "true", "/usr/bin/python3 -m pytest -q test_f.py"},
		{"junit4", "javac /usr/share/java/junit4.jar", "FTest.java", "import org.junit.*;\npublic class FTest {\n", "@Test public void testN() { Assert.assertEquals(N, Work.f(N)); }\n", "}",
			"Work.java", java, "javac" + junit4 + "*.java", "java" + junit4 + "org.junit.runner.JUnitCore FTest"},
		{"junit5", "javac /usr/share/java/junit-jupiter-api.jar", "FTest.java", "import org.junit.jupiter.api.*;\nclass FTest {\n", "@Test void testN() { Assertions.assertEquals(N, Work.f(N)); }\n", "}",
			"Work.java", java, "javac" + junit5 + "*.java", "java" + junit5 + "org.junit.platform.console.ConsoleLauncher --fail-if-no-tests -c FTest"},
		{"go", "go", "f_test.go", "package work\nimport \"testing\"\n", "func TestN(t *testing.T) { if f(N) != N { t.Fail() } }\n", "",
			"work.go", "package work\nfunc f(n int) int { return n }\n//", "true", "go test -count=1 work.go f_test.go"},
		{"googletest", "g++ /usr/include/gtest", "f_test.cpp", "#include <gtest/gtest.h>\nint f(int);\n", "TEST(F, testN) { EXPECT_EQ(f(N), N); }\n", "",
			"work.cpp", "int f(int n) { return n; }\n//", "g++ work.cpp f_test.cpp -lgtest_main -lgtest -pthread", "./a.out"},
		{"jest", "npm", "f.test.js", "const { f } = require('./work');\n", "it('gives N', () => expect(f(N)).toBe(N));\n", "",
			"work.js", node, "true", "node_modules/.bin/jest"},
		{"vitest", "npm", "f.test.js", "import { it, expect } from 'vitest';\nimport { f } from './work';\n", "it('gives N', () => expect(f(N)).toBe(N));\n", "",
			"work.js", "export const f = (n) => n;\n//", "true", "node_modules/.bin/vitest run --no-cache"},
		{"mocha", "npm", "f.test.js", "const assert = require('assert'), { f } = require('./work');\n", "it('gives N', () => assert.equal(f(N), N));\n", "",
			"work.js", node, "true", "node_modules/.bin/mocha f.test.js"},
		{"node", "node", "f.test.js", "const assert = require('assert'), it = require('node:test'), { f } = require('./work');\n",
			"it('gives N', () => assert.equal(f(N), N));\n", "", "work.js", node, "true", "node --test f.test.js"},
		{"doctest", "/usr/bin/python3", "f.txt", ">>> from work import f\n", ">>> f(N)\nN\n", "",
			"work.py", python, "true", "/usr/bin/python3 -m doctest f.txt"},
	} {
		b.Run(f.name, func(b *testing.B) {
			testkit.Need(b, strings.Fields(f.needs)...)
			tests := f.head
			for n := range 50 {
				tests += strings.ReplaceAll(f.test, "N", fmt.Sprint(n))
			}
			dir := folder(b, testkit.Files{"problem.yaml": "cases: [{tests: " + f.file + "}]", f.file: tests + f.tail, f.work: f.code})
			if !unittest.Named(f.name).ReadsSource() {
				addSolution(b, dir, f.name, f.work, f.needs == "npm")
			}
			dir = dir.Env("PATH=/usr/bin:" + os.Getenv("PATH")) // both sides get Debian's Python
			change, graded := "printf x >>"+f.work+"; ", strings.Join(run(b, "problem.yaml", f.work), " ")
			bash := func(line string) []string { return []string{"bash", "-ec", line} }
			t := race(b, dir, bash(change+f.build+"; "+f.run), bash(graded), bash(f.run), bash(graded))
			b.ReportMetric(t[1]/t[0], "x-plain")
			b.ReportMetric(t[3]/t[2], "x-plain-built")
			b.ReportMetric(t[3]*1000, "built-ms")
		})
	}
}

// addSolution gives a problem the solution that lists its tests, and a framework from npm.
func addSolution(b *testing.B, dir testkit.Dir, framework, work string, isFromNPM bool) {
	spec := "reference: solution\n" + dir.Read("problem.yaml") + "\n"
	if isFromNPM {
		testkit.Must(b, os.Symlink(testkit.SetUpNPM(b), dir.Join("node_modules")))
		dir.Write(testkit.Files{"package.json": `{"scripts": {"test": "` + framework + `"}}`})
		spec += testkit.NPMNeeds
	}
	dir.Write(testkit.Files{"problem.yaml": spec, "solution/" + work: dir.Read(work)})
}
