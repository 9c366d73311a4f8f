package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestTopLevelCodeCostsOnlyWhatItWouldHaveMade(t *testing.T) {
	testkit.Need(t, "python3")
	const half = "def half(n): return 1 / (2 / n)\n"
	judgeRows(t, "work.py", testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py}]", "p/test_it.py": `import unittest
from work import double, half
class T(unittest.TestCase):
    def test_double(self): self.assertEqual(double(2), 4)
    def test_half(self): self.assertEqual(half(4), 2)
    def test_zero(self): self.assertRaises(Exception, half, 0)
`}, []unitRow{
		{"asks", rightDouble + "print(double(int(input('n: '))))\n" + half, "AC AC AC"},
		{"insists", rightDouble + "def main():\n    while True:\n        try:\n            print(int(input()))\n" +
			"        except:\n            print('again')\nmain()\n" + half, "AC AC AC"},
		{"leaves", "import sys\n" + rightDouble + "print(sys.argv[5])\nsys.exit(1)\n" + half, "AC AC AC"},
		{"unwritten", rightDouble, "AC RE RE"},
	})
}

func TestATestStillSeesWhatImportingDoes(t *testing.T) {
	testkit.Need(t, "python3")
	judgeRows(t, "work.py", testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py}]", "p/test_it.py": `import unittest
from unittest import mock
class T(unittest.TestCase):
    def test_script(self):
        with mock.patch("builtins.input", side_effect=EOFError):
            import work
`}, []unitRow{{"copes", "try: input()\nexcept EOFError: pass\n", "AC"}, {"crashes", "input()\n", "RE"}})
}

func TestUnitTestsFindTheWorkInAnyPackage(t *testing.T) {
	const (
		junit = "javac /usr/share/java/junit4.jar"
		test  = "import org.junit.*;\npublic class ATest { @Test public void a() { Assert.assertEquals(2, Work.two()); } }\n"
		uses  = "public class Work { public static int two() { return Two.N; } }\n"
		two   = "public class Two { public static int N = 2; }\n"
	)
	python := func(imports string) string {
		return "import importlib, unittest\n" + imports + "\nclass T(unittest.TestCase):\n    def test_a(self): self.assertEqual(double(2), 4)\n"
	}
	for _, c := range []struct {
		name, needs, file, tests string
		files                    testkit.Files
	}{
		{"imported by name", "python3", "tests/test_a.py", python("double = importlib.import_module('src.work').double"),
			testkit.Files{"s/src/work.py": rightDouble}},
		{"relative imports", "python3", "tests/test_a.py", python("from work import double"), testkit.Files{"s/hw/__init__.py": "TWO = 2\n",
			"s/hw/work.py": "from .util import times\nfrom . import util, TWO\ndef double(n): return times(TWO, n)\n",
			"s/hw/util.py": "from operator import mul as times\n"}},
		{"contests", "python3", "tests/test_a.py", python("from contests.work import double"),
			testkit.Files{"s/contests/__init__.py": "", "s/contests/work.py": rightDouble, "s/main.py": "print()\n"}},
		{"a package too many", junit, "ATest.java", test,
			testkit.Files{"s/hw/Work.java": "package a.hw;\nimport a.hw.Two;\n" + uses, "s/hw/Two.java": "package a.hw;\n" + two}},
		{"two packages", junit, "ATest.java", test,
			testkit.Files{"s/hw/Work.java": "package hw;\nimport util.Two;\n" + uses, "s/util/Two.java": "package util;\n" + two}},
		{"a project for each week", junit, "week2/src/test/java/ATest.java", test, testkit.Files{
			"s/week1/src/main/java/Work.java": "public class Work {}", "s/week3/src/main/java/Work.java": "public class Work {}",
			"s/week2/src/main/java/Work.java": uses, "s/shared/src/main/java/Two.java": two}},
		{"no package", junit, "ATest.java", "package course;\nimport course.hw.Work;\n" + test, testkit.Files{"s/Work.java": uses, "s/Two.java": two}},
	} {
		t.Run(c.name, func(t *testing.T) {
			testkit.Need(t, strings.Fields(c.needs)...)
			t.Parallel()
			c.files["p/problem.yaml"], c.files["p/"+c.file] = "cases: [{tests: "+c.file+"}]", c.tests
			if result, verdicts := judged(t, testkit.Folder(t, c.files), "s"); verdicts != "AC" {
				t.Errorf("got %s in %+v", verdicts, result)
			}
		})
	}
}

func TestALoneFileIsNotTakenForALibrary(t *testing.T) {
	testkit.Need(t, "python3")
	const (
		held  = "held: case test_a: this machine lacks no_library (python)"
		runs  = "subprocess.run([sys.executable, 'work.py'], check=True)"
		finds = "runpy.run_path(glob.glob('w*.py')[0])"
	)
	for _, c := range []struct{ name, imports, test, code, want string }{
		{"run by its name", "import no_library", runs + "; no_library.double(1)", rightDouble, held},
		{"imported by its name", "from no_library import *", "importlib.import_module('work').double(one)", rightDouble, held},
		{"none of the names", "import no_library as lib", finds + "; lib.array()", rightDouble, held},
		{"a part of a package", "from no_library.plots import draw", finds + "; draw()", rightDouble, held},
		{"imported by both", "import no_library", finds, "import no_library\nno_library.draw()\n", held},
		{"an optional library", "try: from no_library import fast\nexcept ImportError: pass\nfrom calc import double", "double(1)", rightDouble, "AC"},
		{"misnamed", "'Rename work.py.'\nimport calc", "calc.double('work')", rightDouble, "AC"},
		{"a misnamed script", "", "import hello", "print('hello')\n", "AC"},
	} {
		tests := "import glob, importlib, runpy, subprocess, sys, unittest\n" + c.imports +
			"\nclass T(unittest.TestCase):\n    def test_a(self): " + c.test + "\n"
		judgeRows(t, "work.py", testkit.Files{"p/problem.yaml": "cases: [{tests: test_it.py}]", "p/test_it.py": tests},
			[]unitRow{{strings.ReplaceAll(c.name, " ", "-"), c.code, c.want}})
	}
}
