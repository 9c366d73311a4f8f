package catches_test

import (
	"maps"
	"path"
	"strings"
	"testing"

	_ "grader/internal/builtin"
	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	right = "SECRET_OF_RIGHT = 1\ndef clamp(x):\n    if x <= 9:\n        return x\n    return 9\n"
	spec  = `reference: solution/clamp.py
limits: {time: 0.2s}
groups:
  - {name: open, points: 1, cases: [{catches: wrong/no_top.py}]}
  - {name: secret, points: 2, hidden: true, cases: [{catches: "hidden/*.py"}]}
`
	weak   = "self.assertEqual(clamp.clamp(20), 9)"
	strong = weak + "; self.assertEqual(clamp.clamp(9), 9); self.assertEqual(clamp.clamp(-1), -1)"
)

func tests(bodies ...string) string {
	code := "import unittest, clamp\nclass Clamp(unittest.TestCase):\n"
	for i, body := range bodies {
		code += "    def test_" + string(rune('a'+i)) + "(self): " + body + "\n"
	}
	return code
}

func problem(t *testing.T, more testkit.Files) testkit.Dir {
	testkit.Need(t, "python3")
	files := testkit.Files{"p/problem.yaml": spec, "p/solution/clamp.py": right,
		"p/wrong/no_top.py":         strings.Replace(right, "return 9", "return x", 1),
		"p/hidden/edge_is_wrong.py": strings.Replace(right, "x <= 9:\n        return x", "x < 10:\n        return x - (x == 9)", 1),
		"p/hidden/never_ends.py":    strings.Replace(right, "    if", "    while x < 0: pass\n    if", 1),
		"strong/test_clamp.py":      tests(strong), "weak/test_clamp.py": tests(weak)}
	maps.Copy(files, more)
	return testkit.Folder(t, files)
}

func TestEachWrongSolutionIsACase(t *testing.T) {
	dir := problem(t, testkit.Files{"weak/clamp.py": "def clamp(x): return 9\n"})
	dir.Grader("run", "p", "weak").Want(1, "score 1/3")
	testkit.Slow(t)
	dir.Grader("run", "p", "strong").Want(0, "score 3/3")
	dir.Grader("run", "p", "p/solution/clamp.py").Want(1, "no tests were found", "score 0/3")
}

func TestDocstringsAreNoTestsBesideAFileOfThem(t *testing.T) {
	testkit.Slow(t)
	example := func(call string) string { return "def clamp(x):\n    '''\n    >>> " + call + "\n    9\n    '''\n" }
	dir := problem(t, testkit.Files{"weak/clamp.py": example("own_helper()"), "alone/clamp.py": example("clamp(20)"),
		"starter/clamp.py": example("clamp(20)"), "starter/test_clamp.py": tests() + "    pass\n"})
	dir.Grader("run", "p", "weak").Want(1, "score 1/3")
	dir.Grader("run", "p", "alone").Want(1, "score 1/3")
	dir.Grader("run", "p", "starter").Want(1, "no tests were found", "score 0/3")
}

func TestWhatIsNotBehaviourEarnsNothing(t *testing.T) {
	testkit.Slow(t)
	const source = "open(clamp.__file__).read()"
	for name, body := range map[string]string{
		"always fails":   "self.fail()",
		"wants a line":   "assert 'if x <= 9:' in " + source + " and 'return 9' in " + source,
		"strips lines":   "assert 'return 9' in [line.split('#')[0].strip() for line in open(clamp.__file__)]",
		"strips blanks":  "assert 'return9' in ''.join(line.split('#')[0].replace(' ', '') for line in open(clamp.__file__))",
		"counts words":   "assert sum(len(line.split('#')[0].split()) for line in open(clamp.__file__)) == 13",
		"wants a word":   "assert 'while' not in " + source,
		"wants the text": "assert len(" + source + ") == len('''" + right + "''')",
		"wants a name":   "assert clamp.__file__.endswith('clamp.py')",
		"ends the run":   "import os; os._exit(0)",
	} {
		if outcome := problem(t, testkit.Files{"test_it.py": tests(body)}).Grader("run", "p", "test_it.py"); !strings.Contains(outcome.Stdout, "score 0/3") {
			t.Errorf("%s: %s", name, outcome)
		}
	}
	dir := problem(t, testkit.Files{"test_it.py": tests("assert 0 not in clamp.clamp.__code__.co_consts")})
	var result struct{ Score *float64 }
	if dir.Grader("run", "p", "test_it.py", "--format", "json").JSON(&result); result.Score != nil {
		t.Errorf("reading the bytecode scored %v", *result.Score)
	}
}

func TestSolutionsStayHidden(t *testing.T) {
	testkit.Slow(t)
	const leak = "text = open(clamp.__file__).read(); print(text); self.fail(text)"
	dir := problem(t, testkit.Files{"class/a.py": tests(strong, leak), "class/b.py": tests(weak), "class/c.py": tests(strong),
		"p/problem.yaml": spec + "  - {name: rule, points: 0, cases: [{forbid: eval}]}\n"})
	shown := dir.Grader("run", "p", "class/a.py").Want(1, "test_b in a.py fails on a right solution", "score 0/3").String()
	shown += dir.Grader("run", "p", "class/b.py", "--format", "json").Want(1).String()
	dir.Grader("grade", "p", "class", "--out", "grades").Want(0)
	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	for file, content := range dir.Snapshot() {
		if strings.HasPrefix(file, "handout/") || strings.HasPrefix(file, "grades/feedback/") {
			shown += file + content
		}
	}
	for _, secret := range []string{"SECRET_OF_RIGHT", "edge_is_wrong", "never_ends"} {
		if strings.Contains(shown, secret) {
			t.Errorf("students see %s in:\n%s", secret, shown)
		}
	}
	dir.Grader("run", "p", "class/a.py", "--reveal").Want(1, "SECRET_OF_RIGHT")
}

func TestPublicSolutionsAreForPractice(t *testing.T) {
	testkit.Slow(t)
	dir := problem(t, testkit.Files{"p/practice/clamp.py": "def clamp(x): return min(x, 9)\n",
		"p/problem.yaml": "public: [practice, wrong]\n" + strings.Replace(spec, "no_top.py", "no_top.py, against: practice", 1)})
	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	dir.Grader("run", "handout", "weak").Want(0, "score 1/1")
}

func TestFaultsOfTheProblem(t *testing.T) {
	dir := problem(t, testkit.Files{"p/same.py": right, "p/two/a.py": "", "p/two/b.py": "pass\n", "p/broken.py": "import absent_library\n" + right})
	for yaml, complaint := range map[string]string{
		"cases: [{catches: wrong/no_top.py}]":                        "needs a right solution",
		"cases: [{catches: 'none/*', against: solution}]":            "matches nothing",
		"cases: [{catches: same.py, against: solution}]":             "the same as the right one",
		"cases: [{catches: same.py, against: absent}]":               "does not exist",
		"cases: [{catches: same.py, against: solution, answer: no}]": "cannot go with catches",
	} {
		dir.Write(testkit.Files{"p/problem.yaml": yaml})
		dir.Grader("run", "p", "weak").WantError(2, complaint)
	}
	dir.Write(testkit.Files{"p/problem.yaml": "cases: [{catches: wrong/no_top.py, against: two}]", "p/two/a.py": "pass\n"})
	dir.Grader("run", "p", "weak").WantError(2, "nothing tells which")
	dir.Write(testkit.Files{"p/problem.yaml": spec, "p/solution/clamp.py": "import absent_library\n" + right})
	dir.Grader("run", "p", "weak").Want(3, "absent_library")
}

func TestVerifyWantsModelTests(t *testing.T) {
	testkit.Slow(t)
	dir := problem(t, testkit.Files{"p/test_model.py": tests(strong)})
	dir.Grader("verify", "p").Want(0, "no tests are known to catch it")
	dir.Write(testkit.Files{"p/problem.yaml": spec + "submissions: [{path: test_model.py, expect: AC}]\n"})
	dir.Grader("verify", "p").Want(0, "a solution passes all 3")
}

// In each, the tests check that twice(2) is 4. One wrong solution gives 5, and the other is wrong only elsewhere.
func TestFrameworks(t *testing.T) {
	testkit.Slow(t)
	const java = "public class Twice { public static int of(int x) {\n return x * 2;\n} }\n"
	const header = "inline int twice(int x) {\n return x * 2;\n}\n"
	const script = "exports.twice = (x) =>\n x * 2;\n"
	for _, c := range []struct{ name, tool, file, code, testFile, test string }{
		{"pytest", "python3", "twice.py", "def twice(x):\n    return x * 2\n", "test_twice.py",
			"import pytest\nfrom twice import twice\n@pytest.mark.parametrize('x', [2])\ndef test_it(x): assert twice(x) == 4\n"},
		{"junit4", "javac", "Twice.java", java, "TwiceTest.java",
			"import org.junit.*;\npublic class TwiceTest { @Test public void it() { Assert.assertEquals(4, Twice.of(2)); } }\n"},
		{"junit5", "javac", "Twice.java", java, "TwiceTest.java",
			"import org.junit.jupiter.api.*;\nclass TwiceTest { @Test void it() { Assertions.assertEquals(4, Twice.of(2)); } }\n"},
		{"googletest", "g++", "twice.h", header, "twice_test.cpp",
			"#include <gtest/gtest.h>\n#include \"twice.h\"\nTEST(Twice, It) { EXPECT_EQ(twice(2), 4); }\n"},
		{"go", "go", "twice.go", "package twice\n\nfunc Twice(x int) int {\n\treturn x * 2\n}\n", "twice_test.go",
			"package twice\n\nimport \"testing\"\n\nfunc TestIt(t *testing.T) {\n\tif Twice(2) != 4 {\n\t\tt.Fail()\n\t}\n}\n"},
		{"node", "node", "twice.js", script, "twice.test.js",
			"const test = require('node:test');\ntest('it', () => require('node:assert').equal(require('./twice.js').twice(2), 4));\n"},
		{"jest", "npm", "twice.js", script, "twice.test.js", "test('it', () => expect(require('./twice').twice(2)).toBe(4));\n"},
		{"mocha", "npm", "twice.js", script, "test/twice.js", "it('it', () => require('assert').equal(require('../twice').twice(2), 4));\n"},
		{"vitest", "npm", "twice.js", "export const twice = (x) =>\n x * 2;\n", "twice.spec.js",
			"import { test, expect } from 'vitest';\nimport { twice } from './twice.js';\ntest('it', () => expect(twice(2)).toBe(4));\n"},
		{"doctest", "python3", "twice.py", "def twice(x):\n    return x * 2\n", "twice.py", "def twice(x):\n    '''\n    >>> twice(2)\n    4\n    '''\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Need(t, c.tool)
			files := testkit.Files{"p/problem.yaml": "reference: solution\ncases: [{catches: 'wrong/*'}]\n",
				"p/solution/" + c.file: c.code, "s/" + c.testFile: c.test,
				"p/wrong/plus" + path.Ext(c.file): strings.Replace(c.code, "x * 2", "x + 3", 1),
				"p/wrong/square/" + c.file:        strings.Replace(c.code, "x * 2", "x * x", 1),
			}
			if c.tool == "npm" {
				testkit.SetUpNPM(t)
				files["p/problem.yaml"] += testkit.NPMNeeds
				files["p/package.json"] = `{"scripts": {"test": "` + c.name + `"}}`
			}
			testkit.Folder(t, files).Grader("run", "p", "s").Want(1, "square", "do not catch", "score 1/2")
		})
	}
}
