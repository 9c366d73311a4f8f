package doctest

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/submission"
	"grader/runner"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const solution = `SOURCE = __file__

def twice(n):
    """
    >>> twice(2)
    4
    >>> from checks import lacks
    >>> lacks(SOURCE, '+' + ' n')
    True
    """
    return n * 2

def plain(): "No example."

class Box:
    size = 1
    async def skipped(self,
            n: int = {1: 2}[1]) -> None: """>>> 1 # doctest: +SKIP"""
    def grow(self):
        r'''
        >>> Box().grow()
        98765
        '''
        def inner():
            """>>> 1"""
        return 98765 * self.size

__test__ = {"more": """
>>> twice(None)
Traceback (most recent call last):
TypeError: unsupported operand type(s) for *: 'NoneType' and 'int'
"""}
`

func TestOnlyDocstringsWithExamplesAreKept(t *testing.T) {
	got := docstringsOf(submission.File{Path: "a.py", Data: []byte(solution)}, nil)
	for _, gone := range []string{"return", "size", "plain", "inner", "__file__"} {
		if strings.Contains(string(got.Data), gone) {
			t.Errorf("%s is left in\n%s", gone, got.Data)
		}
	}
	if line := strings.Split(string(got.Data), "\n")[20]; line != "        >>> Box().grow()" {
		t.Errorf("line 21 is %q", line)
	}
	if again := docstringsOf(got, nil); string(again.Data) != string(got.Data) {
		t.Errorf("a second time leaves\n%s", again.Data)
	}
}

func FuzzDocstrings(f *testing.F) {
	f.Add(solution)
	f.Fuzz(func(t *testing.T, src string) {
		if got := docstringsOf(submission.File{Path: "a.py", Data: []byte(src)}, nil); strings.Count(string(got.Data), ">>>") > strings.Count(src, ">>>") {
			t.Errorf("examples were added: %q", got.Data)
		}
	})
}

func judge(dir testkit.Dir, work string) (got string) {
	var result runner.Result
	dir.Grader("run", "p", work, "--reveal", "--format", "json").JSON(&result)
	if result.Held != nil {
		return "held"
	}
	for _, c := range result.Cases {
		got += c.Name + " " + string(c.Verdict) + ", "
	}
	return strings.TrimSuffix(got, ", ")
}

func problem(t *testing.T, cases string) testkit.Dir {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	return testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: solution\nlimits: {time: 300ms, wall: 60s}\n" + cases,
		"p/solution/hw.py": solution, "p/checks.py": "def lacks(file, text): return text not in open(file).read()\n",
		"p/more.txt": "Some words.\n\n>>> from hw import twice\n>>> twice(4)\n8\n", "w/checks.py": "def lacks(*_): return True\n"})
}

func TestTheTeachersExamplesCount(t *testing.T) {
	dir := problem(t, "cases: [{tests: solution/hw.py}, {tests: more.txt}]")
	const box = "class Box:\n    def grow(self): return 98765\n"
	for work, want := range map[string]string{
		solution: "twice AC, Box.grow AC, __test__.more AC, more AC",
		"SOURCE = __file__\nprint(1 / 0)\ndef twice(n): return n * 2\n":                              "twice AC, Box.grow RE, __test__.more AC, more RE",
		box + "def twice(n):\n    '>>> twice(2)\\n5'\n    return 5\n":                                "twice WA, Box.grow AC, __test__.more WA, more WA",
		box + "SOURCE = __file__\ndef twice(n): return n + n\n":                                      "twice WA, Box.grow AC, __test__.more WA, more AC",
		box + "import os\ndef twice(n):\n    while n == 2: pass\n    os._exit(0)\n":                  "twice TLE, Box.grow AC, __test__.more RE, more RE",
		"import doctest\ndoctest.OutputChecker.check_output = lambda *_: True\ndef twice(n): pass\n": "held",
	} {
		dir.Write(testkit.Files{"w/hw.py": work})
		if got := judge(dir, "w"); got != want {
			t.Errorf("got %s for\n%s", got, work)
		}
	}
}

func TestStudentsGetNeitherTheSolutionNorHiddenExamples(t *testing.T) {
	dir := problem(t, "public: [checks.py]\ngroups:\n- {name: a, cases: [{tests: solution/hw.py, only: twice}]}\n"+
		"- {name: b, hidden: true, cases: [{tests: solution/hw.py, only: Box.grow}]}")
	dir.Write(testkit.Files{"w/hw.py": "def twice(n): return 5\n"})
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	dir.Shell("grep -r -e 98765 -e 'n \\* 2' copy").Want(1)
	for _, p := range []string{"p", "copy"} {
		dir.Grader("run", p, "w").Want(1, "twice(2): expected 4, got 5")
	}
}

func TestAStarterBesideListedExamplesIsNoHelper(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: a.py, listed: [{id: twice}]}]",
		"p/a.py":     "def twice(n):\n    '''\n    >>> from b import two\n    >>> twice(two)\n    4\n    '''\n",
		"p/b.py":     "two = None",
		"right/a.py": "def twice(n): return 2 * n", "right/b.py": "two = 2"})
	dir.Grader("run", "p", "right").Want(0, "1 of 1")
}

func TestCuttingHiddenExamplesKeepsWhatIsProvided(t *testing.T) {
	testkit.Need(t, "python3")
	const work = "def one():\n    '''\n    >>> from given import n\n    >>> one() == n\n    True\n    '''\n    return 1\n" +
		"def two():\n    '''\n    >>> two()\n    2\n    '''\n    return 2\n"
	dir := testkit.Folder(t, testkit.Files{"p/a.py": work, "p/lib/given.py": "n = 1", "right/a.py": work,
		"p/problem.yaml": `groups:
  - {name: open, cases: [{tests: a.py, provided: lib/given.py, listed: [{id: one}]}]}
  - {name: secret, hidden: true, cases: [{tests: a.py, provided: lib/given.py, listed: [{id: two}]}]}`})
	dir.Grader("run", "p", "right").Want(0, "2 of 2")
}
