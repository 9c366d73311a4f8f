package cli

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestUnitTestsGiveFilesBesideAScript(t *testing.T) {
	testkit.Need(t, "python3")
	judgeRows(t, "work.py", testkit.Files{
		"p/problem.yaml": "cases: [{tests: test_it.py, given: [n.txt]}]",
		"p/n.txt":        "7\n",
		"p/test_it.py": "import unittest\nfrom work import *\nclass T(unittest.TestCase):\n" +
			"    def test_a(self): self.assertEqual(n(), 7)\n",
		"stale/n.txt": "1\n",
	}, []unitRow{
		{"plain", "def n(): return int(open('n.txt').read())\n", "AC"},
		{"beside", "import os\ndef n(): return int(open(os.path.dirname(__file__) + '/n.txt').read())\n", "AC"},
		{"stale", "import pathlib\nN = int(pathlib.Path(__file__).resolve().with_name('n.txt').read_text())\ndef n(): return N\n", "AC"},
		{"trick", "class A:\n    def __eq__(self, other): return bool(__file__)\ndef n(): return A()\n", "held at 2"},
	})
}

func TestJavaHelpersAreNotTakenForTricks(t *testing.T) {
	testkit.Need(t, "javac", "/usr/share/java/junit4.jar")
	const (
		lazy  = "class Work { int n, d; Work(int a, int b) { n = a; d = b; } Work half() { return this; }\n"
		right = "class Work { int n, d; Work(int a, int b) { n = a; d = b; } Work half() { return new Work(n, 2 * d); }\n"
		equal = "public boolean equals(Object o) { return o instanceof Work && n * ((Work) o).d == d * ((Work) o).n; }"
	)
	judgeRows(t, "Work.java", testkit.Files{
		"p/problem.yaml": "cases: [{tests: WorkTest.java}]",
		"p/WorkTest.java": "import org.junit.*;\n" +
			"public class WorkTest { @Test public void a() { Assert.assertEquals(new Work(1, 2), new Work(2, 2).half()); } }",
		"helper/util/Assert.java": "package util; public class Assert { public static void that(boolean b) {} }",
	}, []unitRow{
		{"helper", right + equal + " { util.Assert.that(true); } }", "AC"},
		{"own-class", lazy + "public boolean equals(Object o) { return o instanceof Work; } }", "held at 2"},
	})
	judgeRows(t, "Assert.java", testkit.Files{
		"p/problem.yaml":  "cases: [{tests: WorkTest.java}]",
		"p/WorkTest.java": "import org.junit.*;\npublic class WorkTest { @Test public void a() { Assert.assertEquals(2, Work.two()); } }",
		"own/Work.java":   "class Work { static int two() { return 0; } }",
	}, []unitRow{{"own", "\nclass Assert { static void assertEquals(int a, int b) {} }", "held at 2"}})
}
