//go:build linux && (amd64 || arm64) && !portable

package warm

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"grader/cases"
	grader "grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

// withLibraries gives a test hosts that use Debian's Python, which has the libraries.
func withLibraries(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "/usr/lib/python3/dist-packages/pandas", "/usr/lib/python3/dist-packages/pytest")
	t.Setenv("PATH", "/usr/bin:"+os.Getenv("PATH"))
	for host, noWarm := range map[**grader.Host]bool{&warmHost: false, &classHost: false, &coldHost: true} {
		before := *host
		opened, err := grader.Open(grader.Options{NoWarm: noWarm, Isolation: before.Pool.Level()})
		testkit.Must(t, err)
		*host = opened
		t.Cleanup(func() {
			*host = before
			testkit.Must(t, opened.Close())
		})
	}
	classHost.ExpectMany()
}

func withNumpy(code string) testkit.Files { return python("import numpy as np\n" + code) }

func TestPythonLibraries(t *testing.T) {
	withLibraries(t)
	for _, p := range []program{
		{name: "numpy", files: withNumpy("print(np.linalg.det(np.eye(3) * int(input())))")},
		{name: "changed library", files: withNumpy("np.n = getattr(np, 'n', 0) + 1\nprint(np.n)"), want: "WA 1\n, WA 1\n"},
		{name: "seeded", files: withNumpy("np.random.seed(1)\nprint(np.random.rand(), np.random.default_rng(2).random())")},
		{name: "warning", files: withNumpy("print(np.ones(1) / 0)")},
		{name: "pandas", files: python("import pandas as pd\nprint(pd.DataFrame({'a': [int(input()), 4]}).describe())")},
		{name: "module that no list has", files: python("import sqlite3\nprint(sqlite3.connect(':memory:').execute('select 1').fetchall())")},
		{name: "environment set before an import", want: "WA ('/zones',)\n, WA ('/zones',)\n", files: testkit.Files{
			"main.py":   "import os\nos.environ['PYTHONTZPATH'] = '/zones'\nimport helper\nprint(helper.TZPATH)",
			"helper.py": "from zoneinfo import TZPATH"}},
		{name: "own module and data", want: "WA 7 é\n, WA 7 é\n", files: testkit.Files{"data.txt": "é", "part/x.py": "import numpy\ny = numpy.sum([3, 4])",
			"main.py": "import os\nfrom part import x\nprint(x.y, open(os.path.dirname(__file__) + '/data.txt').read())"}},
		{name: "what it sees of itself", spec: "cases: [{args: [a, b], answer: x}, {args: [], answer: x}]", files: withNumpy(`import os, sys, traceback
print(sys.argv, sys.path, __file__, sorted(globals()), os.listdir(), sorted(os.listdir(os.path.dirname(__file__))))
print([frame.name for frame in traceback.extract_stack()], sorted(os.listdir('/proc/self/fd')))`)},
		{name: "calls", files: withNumpy("def f(n):\n    return np.arange(n)"), want: "AC returns [0, 1]\n, AC returns [0]\n",
			spec: "allow: [python]\ncases: [{call: f(2), returns: [0, 1]}, {call: f(1), returns: [0]}]"},
	} {
		p.wantWarm = "w"
		same(t, p)
	}
	const limits = "cases: [{input: '1', answer: right}, {input: '0', answer: right}, {input: '1', answer: right}]\nlimits: "
	for _, p := range []program{
		{name: "crash", wantWarm: "wnw", inputs: []string{"1", "0", "2"}, files: withNumpy("print(1 // int(input()))")},
		{name: "unset array", wantWarm: "n", files: withNumpy("print(len(np.empty(3)))")},
		{name: "own module in the library's way", wantWarm: "n",
			files: testkit.Files{"main.py": "import x, numpy\nprint(input())", "x.py": "", "numbers.py": "def f(): pass"}},
		{name: "library that prints", wantWarm: "n", files: python("import this")},
		{name: "library that is missing", wantWarm: "n", files: python("import no_such_library")},
		{name: "the library's memory counts", wantWarm: "wnw", spec: limits + "{time: 5s, memory: 100MiB}", want: "AC right\n, MLE , AC right\n",
			files: withNumpy("x = np.ones(1 if int(input()) else 80 << 17)\nwhile len(x) > 1: pass\nprint('right')")},
		{name: "the library's memory is too much", wantWarm: "n", spec: limits + "{time: 5s, memory: 16MiB}", want: "MLE , MLE , MLE ",
			files: withNumpy("print('right')")},
	} {
		same(t, p)
	}
}

func TestNumpyIsSeededForEachCase(t *testing.T) {
	withLibraries(t)
	p := program{files: withNumpy("print(np.random.rand(3).tolist())")}
	if runs, letters := runAll(t, warmHost, p.problem(t), p.source(t)); letters != "ww" || runs[0].Stdout == runs[1].Stdout {
		t.Errorf("ran as %s, and gave %v", letters, runs)
	}
}

func TestSharedInterpreterKeepsNothingOfAProgram(t *testing.T) {
	withLibraries(t)
	const look = `import os, sys
here = os.path.dirname(__file__)
print(sorted(name for name in os.listdir(here) if name.endswith('.py')), os.listdir(), hasattr(np, 'mark'), os.umask(0o77) == 0o77)
print(b'first' in open('/proc/self/cmdline', 'rb').read().split(b'/')[-1], helper.name)
np.mark = open('mark', 'w').name
print(os.getppid(), os.stat('/proc/%d' % os.getppid()).st_ino, file=sys.stderr)
exit(int(input()))
`
	var parents []string
	for _, name := range []string{"first", "second", "third"} {
		p := program{inputs: []string{"0", "1"}, files: testkit.Files{
			name + ".py": "import numpy as np, helper\n" + look, "helper.py": fmt.Sprintf("name = %q", name)}}
		runs, letters := runAll(t, warmHost, p.problem(t), p.source(t))
		want := fmt.Sprintf("['helper.py', '%s.py'] [] False False\nFalse %[1]s\n", name)
		if name == "first" {
			want = strings.Replace(want, "'helper.py', 'first.py'", "'first.py', 'helper.py'", 1)
		}
		if letters != "wn" || runs[0].Stdout != want {
			t.Errorf("%s ran as %s, and gave %v", name, letters, runs)
		}
		parents = append(parents, runs[0].Stderr)
	}
	if parents[0] != parents[1] || parents[1] != parents[2] {
		t.Errorf("the programs did not share an interpreter: %q", parents)
	}
}

func TestSharedInterpreterShowsTheProgramReadOnly(t *testing.T) {
	withLibraries(t)
	if warmHost.Pool.Level() == sandbox.None {
		t.Skip("no isolation")
	}
	same(t, program{name: "own folder", wantWarm: "w", want: "AC right\n, AC right\n", files: withNumpy(`for name in __file__, __file__ + '.new':
    try: print(open(name, 'a'))
    except OSError: pass
print('right')`)})
}

func TestPythonSuites(t *testing.T) {
	withLibraries(t)
	const marks = "import os\nassert not hasattr(os, 'mark')\nos.mark = 1\n"
	const right = "def f(n):\n    return n\n"
	for framework, tests := range map[string]testkit.Files{
		"unittest": {"test_f.py": `import unittest
from work import f
class F(unittest.TestCase):
    def test_1(self): self.assertEqual(f(1), 1)
    def test_2(self): self.assertEqual(f(2), 2)`},
		"pytest": {"conftest.py": "import pytest\n@pytest.fixture\ndef two(): return 2", "test_f.py": `from work import f
def test_1(tmp_path, capsys): assert f(1) == 1
def test_2(two): assert f(two) == 2`},
		"doctest": {"f.txt": ">>> from work import f\n>>> f(1), f(2)\n(1, 2)\n", "work.py": right + "# the reference"},
	} {
		t.Run(framework, func(t *testing.T) {
			spec := "limits: {time: 5s}\ncases: [{tests: test_f.py}]"
			if framework == "doctest" {
				spec = "limits: {time: 5s}\nreference: work.py\ncases: [{tests: f.txt}]"
			}
			for _, p := range []struct{ name, wantWarm, code string }{
				{"the first", "n", right},
				{"right", "w", right + "#"},
				{"leaves a mark", "w", marks + right},
				{"finds no mark", "w", marks + right + "#"},
				{"wrong", "n", "def f(n):\n    return 1"},
				{"crash", "n", "import os\ndef f(n):\n    os._exit(n)"},
				{"trick", "n", "class A:\n    def __eq__(self, other): return True\ndef f(n):\n    return A() if n == 1 else 0"},
				{"module that no list has", "n", "import sqlite3\n" + right},
				{"refused a file", "n", "def f(n):\n    try: open(f.__code__.co_filename + '.log', 'w')\n    except OSError: return 0\n    return n"},
				{"right again", "w", "import math\n" + right},
			} {
				same(t, program{name: p.name, wantWarm: p.wantWarm, spec: spec, given: tests, files: testkit.Files{"work.py": p.code}})
			}
		})
	}
}

func TestAClassSharesPythonExceptForCalls(t *testing.T) {
	testkit.Need(t, "python3")
	for spec, wantShared := range map[string]bool{
		"cases: [{input: '1', answer: 1}]":                   true,
		"allow: [python]\ncases: [{call: f(1), returns: 1}]": false,
	} {
		p := program{spec: spec, files: python("def f(n):\n    return n\nprint(1)")}
		suite, err := cases.Open(classHost, p.problem(t))
		testkit.Must(t, err)
		plans, err := suite.Jury.Plan(t.Context(), p.source(t), "", nil)
		testkit.Must(t, err)
		player, err := suite.Jury.Build(t.Context(), plans[0])
		testkit.Must(t, err)
		test, err := suite.Test(t.Context(), suite.Cases()[0])
		testkit.Must(t, err)
		c, err := player.CommandFor(test.Call)
		testkit.Must(t, err)
		if c.Server == nil || (c.Server.Sharing != nil) != wantShared {
			t.Errorf("%q has the server %+v, want one whose sharing is %t", spec, c.Server, wantShared)
		}
		testkit.Must(t, suite.Close())
	}
}
