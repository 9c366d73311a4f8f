package bench

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// kind is one sort of coursework. Its code ignores the numbers at or under LOW.
type kind struct {
	name, needs string
	work, code  string // the student's file
	build, run  string // the plain commands
	// A framework's file has head, then test for each NUMBER and VALUE, and then tail.
	file, head, test, tail string
}

const (
	rightLow = -2_000_000
	// tricky is in a third of the cases. A right program counts it, and a wrong one does not.
	tricky = -1_000_000

	pythonFunction = "def f(n):\n    return n if n > LOW else 0\n#"
	javaFunction   = "class Work { static int f(int n) { return n > LOW ? n : 0; } }\n//"
	nodeFunction   = "exports.f = (n) => (n > LOW ? n : 0);\n//"
	cppFunction    = "int f(int n) { return n > LOW ? n : 0; }\n//"
	junit4         = " -cp .:/usr/share/java/junit4.jar "
	junit5         = " -cp $(printf %s: /usr/share/java/junit-{jupiter-{api,engine},platform-{commons,console,engine,launcher,reporting}}.jar " +
		"/usr/share/java/{opentest4j,apiguardian-api,picocli}.jar). "
)

var frameworks = []kind{
	{
		name: "unittest", needs: "/usr/bin/python3", work: "work.py", code: pythonFunction,
		build: "true", run: "python3 -m unittest test_f",
		file: "test_f.py", head: "import unittest\nfrom work import f\nclass F(unittest.TestCase):\n",
		test: "    def test_NUMBER(self): self.assertEqual(f(VALUE), VALUE)\n",
	}, {
		name: "pytest", needs: "/usr/lib/python3/dist-packages/pytest", work: "work.py", code: pythonFunction,
		build: "true", run: "python3 -m pytest -q test_f.py",
		file: "test_f.py", head: "from work import f\n", test: "def test_NUMBER(): assert f(VALUE) == VALUE\n",
	}, {
		name: "doctest", needs: "/usr/bin/python3", work: "work.py", code: pythonFunction,
		build: "true", run: "python3 -m doctest f.txt",
		file: "f.txt", head: ">>> from work import f\n", test: ">>> f(VALUE)\nVALUE\n",
	}, {
		name: "junit4", needs: "javac /usr/share/java/junit4.jar", work: "Work.java", code: javaFunction,
		build: "javac" + junit4 + "*.java", run: "java" + junit4 + "org.junit.runner.JUnitCore FTest",
		file: "FTest.java", head: "import org.junit.*;\npublic class FTest {\n",
		test: "@Test public void testNUMBER() { Assert.assertEquals(VALUE, Work.f(VALUE)); }\n", tail: "}",
	}, {
		name: "junit5", needs: "javac /usr/share/java/junit-jupiter-api.jar", work: "Work.java", code: javaFunction,
		build: "javac" + junit5 + "*.java", run: "java" + junit5 + "org.junit.platform.console.ConsoleLauncher --fail-if-no-tests -c FTest",
		file: "FTest.java", head: "import org.junit.jupiter.api.*;\nclass FTest {\n",
		test: "@Test void testNUMBER() { Assertions.assertEquals(VALUE, Work.f(VALUE)); }\n", tail: "}",
	}, {
		name: "go-test", needs: "go", work: "work.go", code: "package work\nfunc f(n int) int {\nif n > LOW { return n }\nreturn 0\n}\n//",
		build: "true", run: "go test -count=1 work.go f_test.go",
		file: "f_test.go", head: "package work\nimport \"testing\"\n",
		test: "func TestNUMBER(t *testing.T) { if f(VALUE) != VALUE { t.Fail() } }\n",
	}, {
		name: "googletest", needs: "g++ /usr/include/gtest", work: "work.cpp", code: cppFunction,
		build: "g++ work.cpp f_test.cpp -lgtest_main -lgtest -pthread", run: "./a.out",
		file: "f_test.cpp", head: "#include <gtest/gtest.h>\nint f(int);\n", test: "TEST(F, testNUMBER) { EXPECT_EQ(f(VALUE), VALUE); }\n",
	}, {
		name: "catch2", needs: "g++ /usr/include/catch2", work: "work.cpp", code: cppFunction,
		build: "g++ work.cpp f_test.cpp -lCatch2WithMain", run: "./a.out",
		file: "f_test.cpp", head: "#include <catch2/catch.hpp>\nint f(int);\n",
		test: "TEST_CASE(\"test NUMBER\") { REQUIRE(f(VALUE) == VALUE); }\n",
	}, {
		name: "cpp-doctest", needs: "g++ /usr/include/doctest", work: "work.cpp", code: cppFunction,
		build: "g++ work.cpp f_test.cpp", run: "./a.out",
		file: "f_test.cpp", head: "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\nint f(int);\n",
		test: "TEST_CASE(\"test NUMBER\") { CHECK(f(VALUE) == VALUE); }\n",
	}, {
		name: "rust-test", needs: "rustc", work: "work.rs", code: "pub fn f(n: i32) -> i32 { if n > LOW { n } else { 0 } }\n//",
		build: "rustc --test --edition=2021 f_test.rs", run: "./f_test",
		file: "f_test.rs", head: "mod work;\n", test: "#[test]\nfn test_NUMBER() { assert_eq!(work::f(VALUE), VALUE); }\n",
	}, {
		name: "jest", needs: "npm", work: "work.js", code: nodeFunction,
		build: "true", run: "node_modules/.bin/jest",
		file: "f.test.js", head: "const { f } = require('./work');\n", test: "it('test NUMBER', () => expect(f(VALUE)).toBe(VALUE));\n",
	}, {
		name: "vitest", needs: "npm", work: "work.js", code: "export const f = (n) => (n > LOW ? n : 0);\n//",
		build: "true", run: "node_modules/.bin/vitest run --no-cache",
		file: "f.test.js", head: "import { it, expect } from 'vitest';\nimport { f } from './work';\n",
		test: "it('test NUMBER', () => expect(f(VALUE)).toBe(VALUE));\n",
	}, {
		name: "mocha", needs: "npm", work: "work.js", code: nodeFunction,
		build: "true", run: "node_modules/.bin/mocha f.test.js",
		file: "f.test.js", head: "const assert = require('assert'), { f } = require('./work');\n",
		test: "it('test NUMBER', () => assert.equal(f(VALUE), VALUE));\n",
	}, {
		name: "node-test", needs: "node", work: "work.js", code: nodeFunction,
		build: "true", run: "node --test f.test.js",
		file: "f.test.js", head: "const assert = require('assert'), it = require('node:test'), { f } = require('./work');\n",
		test: "it('test NUMBER', () => assert.equal(f(VALUE), VALUE));\n",
	},
}

// programs add up the numbers on a line. Each one's code is in testdata/classes, under its name.
var programs = []kind{
	{name: "c", needs: "gcc", work: "main.c", build: "gcc -O2 -std=gnu17 main.c -lm", run: "./a.out"},
	{name: "cpp", needs: "g++", work: "main.cpp", build: "g++ -O2 -std=gnu++20 main.cpp", run: "./a.out"},
	{name: "go", needs: "go", work: "main.go", build: "go build -o a.out main.go", run: "./a.out"},
	{name: "rust", needs: "rustc", work: "main.rs", build: "rustc -O --edition=2021 main.rs", run: "./main"},
	{name: "java", needs: "javac", work: "Main.java", build: "javac Main.java", run: "java Main"},
	{name: "javascript", needs: "node", work: "main.js", build: "true", run: "node main.js"},
	{name: "python", needs: "/usr/bin/python3", work: "main.py", build: "true", run: "python3 main.py"},
	{name: "logging", needs: "/usr/bin/python3", work: "main.py", build: "true", run: "python3 main.py"},
	{name: "numpy", needs: "/usr/lib/python3/dist-packages/numpy", work: "main.py", build: "true", run: "python3 main.py"},
	{name: "pandas", needs: "/usr/lib/python3/dist-packages/pandas", work: "main.py", build: "true", run: "python3 main.py"},
	{name: "typescript", needs: "node esbuild", work: "main.ts", build: "esbuild main.ts --outfile=main.js", run: "node main.js"},
	{name: "ruby", needs: "ruby", work: "main.rb", build: "true", run: "ruby main.rb"},
	{name: "ocaml", needs: "ocamlopt", work: "main.ml", build: "ocamlopt main.ml", run: "./a.out"},
	{name: "bash", needs: "bash", work: "main.sh", build: "true", run: "bash main.sh"},
}

func value(n int) int {
	if n%3 == 2 {
		return tricky
	}
	return n
}

func (k kind) source(b *testing.B, low int) string {
	code := k.code
	if code == "" {
		data, err := os.ReadFile("testdata/classes/" + k.name + ".txt")
		testkit.Must(b, err)
		code = string(data)
	}
	return strings.ReplaceAll(code, "LOW", fmt.Sprint(low))
}

// problem makes a folder whose p is a problem of that many cases or tests. Both sides of a race get Debian's Python in it,
// since a version manager's starts slowly, which would flatter the grader. So would certificates for Node to load.
func (k kind) problem(b *testing.B, count int) testkit.Dir {
	testkit.Need(b, strings.Fields(k.needs)...)
	dir := folder(b, nil).Env("PATH=/usr/bin:"+os.Getenv("PATH"), "NODE_EXTRA_CA_CERTS=")
	if k.file == "" {
		for n := range count {
			dir.Write(testkit.Files{
				fmt.Sprintf("p/%d.in", n):  fmt.Sprintln(n, 100, value(n)),
				fmt.Sprintf("p/%d.ans", n): fmt.Sprintln(n + 100 + value(n)),
			})
		}
		return dir
	}
	tests, spec := k.head, "cases: [{tests: "+k.file+"}]\n"
	for n := range count {
		tests += strings.NewReplacer("NUMBER", fmt.Sprint(n), "VALUE", fmt.Sprint(value(n))).Replace(k.test)
	}
	if k.needs == "npm" {
		testkit.Must(b, os.Symlink(testkit.SetUpNPM(b), dir.Join("node_modules")))
		dir.Write(testkit.Files{"p/package.json": `{"scripts": {"test": "` + k.name + `"}}`})
		spec += testkit.NPMNeeds
	}
	dir.Write(testkit.Files{"p/problem.yaml": "reference: solution\n" + spec, "p/solution/" + k.work: k.source(b, rightLow), "p/" + k.file: tests + k.tail})
	return dir
}

// copyTests is the line that puts the teacher's files beside a student's, one folder down.
func (k kind) copyTests() string {
	if k.needs == "npm" {
		return "cp ../p/" + k.file + " ../p/package.json .; ln -s ../node_modules ."
	}
	return "cp ../p/" + k.file + " ."
}
