//go:build linux && (amd64 || arm64) && !portable

package warm

import (
	"fmt"
	"strings"
	"testing"
	"time"

	grader "grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

func python(code string) testkit.Files { return testkit.Files{"main.py": code} }

func TestPythonSamples(t *testing.T) {
	testkit.Need(t, "python3")
	sameOnSamples(t, "accepted/solution.py", "function/solution.py")
}

func TestPythonCaseStartsAsNew(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	for _, p := range []program{
		{name: "unread input", files: python("print(input())"), want: "WA 1\n, WA 2\n"},
		{name: "changed modules", want: "WA 1\n, WA 1\n", files: python("import math\nmath.n = getattr(math, 'n', 0) + 1\nprint(math.n)")},
		{name: "files", want: "WA []\n, WA []\n", files: python("import os\nprint(os.listdir())\nopen('left', 'w').close()")},
		{name: "hashes and seeded random", files: python("import random\nrandom.seed(1)\nprint(random.random(), hash('a'), set('abcdefg'))")},
		{name: "what it sees of itself", files: python(`import os, sys
print(sys.argv, sys.path, sorted(globals()), sorted(set(os.environ)), sys.getrecursionlimit(), sys.stdin.seekable(), sys.stdout.line_buffering)
print(os.fstat(0).st_size, sys.stdin.tell(), sys.stdout.tell(), sorted(os.listdir('/proc/self/fd')), open('/dev/stdin').read())`)},
		{name: "log, dataclass and set", files: python(`import dataclasses, logging
@dataclasses.dataclass(frozen=True)
class A: n: int
logging.warning({A(n) for n in range(99, 999, 99)})`)},
		{name: "depth of the stack", files: python("import traceback\nprint([frame.name for frame in traceback.extract_stack()])")},
		{name: "arguments and files", files: python("import sys\nopen('out', 'w').write(repr(sys.argv[1:]) + open('in').read())"), spec: `cases:
  - {args: [é, "", "a b"], given: {in: one}, writes: {out: x}}
  - {given: {in: two}, writes: {out: x}}`},
		{name: "own module named like a standard one", want: "WA own\n, WA own\n",
			files: testkit.Files{"main.py": "import random\nprint(random.x)", "random.py": "x = 'own'"}},
		{name: "package", files: testkit.Files{"app/__main__.py": "from . import x\nprint(x, input())", "app/__init__.py": "x = input()"}, inputs: []string{"1\n2\n", "3\n4\n"}},
		{name: "calls", want: "AC returns 1\n, AC returns 2\n, RE raises ZeroDivisionError ArithmeticError Exception BaseException\n", spec: `allow: [python]
cases:
  - {call: f(1), returns: 1}
  - {call: f(2), returns: 2}
  - {call: f(0), returns: 0}`, files: python("seen = []\ndef f(n):\n    seen.append(n)\n    return sum(seen) * n // n")},
	} {
		p.wantWarm = "w"
		same(t, p)
	}
}

func TestPythonCaseEndsAsInANewProcess(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	for name, code := range map[string]string{
		"exit":            "print('right'); exit(); print(2)",
		"hard exit":       "import os\nprint('right', flush=True); print('lost'); os._exit(0)",
		"closed streams":  "import sys\nprint('right'); sys.stdout.close(); sys.stdin.close()",
		"swapped streams": "import sys\nprint('right'); sys.stdout = sys.stderr; print(end='noise')",
		"joined thread":   "import threading\nt = threading.Thread(target=print, args=['right']); t.start(); t.join()",
		"atexit":          "import atexit\natexit.register(print, 'ght'); atexit.register(print, end='ri')",
		"buffered log": "import logging.handlers as h, logging, sys\n" +
			"logging.root.addHandler(h.MemoryHandler(9, target=logging.StreamHandler(sys.stdout)))\nlogging.warning('right')",
		"harmless leftovers": "read = open(0).readline\nx = (c for c in read())\nnext(x); print('right')",
	} {
		same(t, program{name: name, files: python(code), wantWarm: "w", want: "AC right\n, AC right\n"})
	}
	for name, code := range map[string]string{
		"hook":            "import sys\nsys.excepthook = lambda *_: (print('right'), exit())\n1 / 0",
		"late stream":     "import atexit, sys\natexit.register(lambda: setattr(sys, 'stdout', open(1, 'w')) or print('right'))",
		"thread":          "import threading\nthreading.Thread(target=lambda: (threading.main_thread().join(), print('right'))).start()",
		"own stream":      "out = open(1, 'w')\nout.write('right')",
		"replaced stream": "import io, sys\nprint('right')\nsys.stdout = io.StringIO()",
		"generator":       "def g():\n    try: yield\n    finally: print('right')\nx = g()\nnext(x)",
	} {
		same(t, program{name: name, files: python(code), wantWarm: "n"})
	}
}

func TestPythonThatTakesANewProcess(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	const limits = "cases: [{input: '1', answer: right}, {input: '0', answer: right}]\nlimits: "
	for _, p := range []program{
		{name: "crash on one case", wantWarm: "wnw", inputs: []string{"1", "0", "2"}, files: python("print(1 // int(input()))")},
		{name: "status that is no int", wantWarm: "n", files: python("exit(0.0)")},
		{name: "address", wantWarm: "n", files: python("print(map(int, []))")},
		{name: "set of objects", wantWarm: "n", files: python("class A: pass\nall = [A() for _ in range(9)]\nprint([all.index(a) for a in set(all)])")},
		{name: "set of functions", wantWarm: "n", files: python("def make(n):\n    return lambda: n\nprint([f() for f in set(map(make, range(9)))])")},
		{name: "finaliser", wantWarm: "n", want: "AC right\n, AC right\n", files: python("class A:\n    def __del__(self): print('right')\na = A()")},
		{name: "own module in a standard one's way", wantWarm: "n",
			files: testkit.Files{"main.py": "import queue, x\nprint(input())", "x.py": "", "heapq.py": "print(input())\nheappush = heappop = 0"}},
		{name: "endless loop", wantWarm: "wn", spec: limits + "{time: 0.2s}", want: "AC right\n, TLE ",
			files: python("n = input()\nwhile n == '0': pass\nprint('right')")},
		{name: "near the memory limit", wantWarm: "wn", spec: limits + "{time: 5s, memory: 64MiB}", want: "AC right\n, AC right\n",
			files: python("x = b'x' * (1 if int(input()) else 40 << 20)\nprint('right')")},
		{name: "over the memory limit", wantWarm: "wn", spec: limits + "{time: 5s, memory: 64MiB}", want: "AC right\n, MLE ",
			files: python("x = b'x' * (1 if int(input()) else 60 << 20)\nprint('right' * (len(x) == 1), end='\\n' * (len(x) == 1))")},
		{name: "process left behind", wantWarm: "n", files: python("import os\nif os.fork() == 0:\n    import time; time.sleep(5)\nprint('right')")},
		{name: "signal", wantWarm: "n", files: python("import os\nos.kill(0, 0)")},
	} {
		same(t, p)
	}
}

func TestPythonCaseCannotReachItsServer(t *testing.T) {
	testkit.Need(t, "python3")
	if warmHost.Pool.Level() == sandbox.None {
		t.Skip("no isolation")
	}
	same(t, program{name: "files of its parent", wantWarm: "w", want: "AC right\n, AC right\n", files: python(`import os
for name in 'mem', 'environ', 'fd/0', 'fd/20', 'fd/21':
    try: print(open('/proc/%d/%s' % (os.getppid(), name), 'rb'))
    except OSError: pass
print('right')`)})
}

func TestPythonSeedsRandomForEachCase(t *testing.T) {
	testkit.Need(t, "python3")
	p := program{files: python("import random\nprint(random.getrandbits(99))")}
	if runs, letters := runAll(t, warmHost, p.problem(t), p.source(t)); strings.Contains(letters, "n") || runs[0].Stdout == runs[1].Stdout {
		t.Errorf("ran as %s, and gave %v", letters, runs)
	}
}

// A comment keeps each build from finding the other in the cache.
func TestPythonBuildsAlike(t *testing.T) {
	testkit.Need(t, "python3")
	for i, code := range []string{"print(1)", "import x\nprint(x.y)", "print(1", "print(1 is 1)", "x = " + strings.Repeat("-", 9000) + "1", "print('\x00')"} {
		var said [2]string
		for j, host := range []*grader.Host{warmHost, coldHost} {
			p := program{files: testkit.Files{"main.py": fmt.Sprintf("# %d %d\n%s", i, j, code), "x.py": "y = 2"}}
			plans, err := host.Plan(t.Context(), p.source(t), grader.Settings{})
			testkit.Must(t, err)
			built, err := host.Build(t.Context(), plans[0])
			said[j] = fmt.Sprint(err)
			if err == nil {
				usage, err := host.Pool.Run(t.Context(), built.Command(sandbox.Limits{CPU: time.Minute, Wall: time.Minute, Memory: 1 << 30}))
				testkit.Must(t, err)
				said[j] = built.Log + string(usage.Stdout) + string(usage.Stderr.Head)
			}
		}
		if said[0] != said[1] || said[0] == "" {
			t.Errorf("%.20q: %q when warm, and otherwise %q", code, said[0], said[1])
		}
	}
}
