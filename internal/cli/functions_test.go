package cli

import (
	"os"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func callResult(t *testing.T, kind, file string) runner.Result {
	t.Helper()
	files := testkit.Files{}
	for name, source := range map[string]string{"p/problem.yaml": "p/problem.yaml", strings.TrimSuffix(file, ".txt"): kind + "/" + file} {
		data, err := os.ReadFile("testdata/functions/" + source)
		testkit.Must(t, err)
		files[name] = string(data)
	}
	var result runner.Result
	testkit.Folder(t, files).Grader("run", "p", strings.TrimSuffix(file, ".txt"), "--format", "json").JSON(&result)
	if result.Verdict == runner.CE || result.Verdict == runner.JE {
		t.Fatalf("%s/%s: %s %s %s %+v", kind, file, result.Verdict, result.Message, result.BuildLog, result.Cases[0])
	}
	return result
}

func TestFunctionsAreCalledInEveryLanguage(t *testing.T) {
	for _, l := range []struct{ file, tool, raised string }{
		{"a.c", "gcc", "ended the program"},
		{"a.cpp", "g++", "raised out_of_range"},
		{"a.go.txt", "go", "(a.go:5)"},
		{"A.java", "javac", "raised ArithmeticException: / by zero (A.java:5)"},
		{"a.js", "node", "(a.js:5)"},
		{"a.py", "python3", "by zero (a.py:5)"},
		{"a.rs", "rustc", "(a.rs:5)"},
	} {
		t.Run(l.file, func(t *testing.T) {
			testkit.Need(t, l.tool)
			t.Parallel()
			for _, c := range callResult(t, "right", l.file).Cases {
				cannotRaise := l.file == "a.c" && c.Name == "negative"
				if (c.Verdict == runner.AC) == cannotRaise {
					t.Errorf("right, %s: %s %s %+v", c.Name, c.Verdict, c.Message, c.Detail)
				}
			}
			want := map[string]string{"digits": "digits(255, 16) returned [15], expected [15, 15]", "long": l.raised,
				"sort": "there is no function sort_words; the nearest is sort", "mean": "It printed the result", "shout": "cannot be called",
				"square": "there is no function is_square", "negative": "expected an exception"}
			if l.file == "a.js" { // any arguments fit
				want["shout"] = "there is no function shout"
			}
			for _, c := range callResult(t, "wrong", l.file).Cases {
				if c.Verdict == runner.AC || !strings.Contains(c.Message, want[c.Name]) {
					t.Errorf("wrong, %s: got %s %q, want %q; %+v", c.Name, c.Verdict, c.Message, want[c.Name], c.Detail)
				}
			}
		})
	}
}

func TestAnyPythonCanBeCalled(t *testing.T) {
	testkit.Need(t, "python3")
	const stack = "class Stack(list):\n    def push(self, x): self.append(x)\n\ndef count(words):\n    return {w: words.count(w) for w in words}\n"
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `allow: [python]
reference: solution.py
cases:
  - {call: 'count(("a", "b", "a"))'}
  - {call: "count(None)", raises: TypeError}
  - call: |
      s = Stack()
      s.push(2)
      (s.pop(), len(s))
    returns: (2, 0)
`, "p/solution.py": stack, "wrong.py": "def count(words): raise ValueError\n"})
	dir.Grader("verify", "p").Want(0, "is sound")
	dir.Grader("run", "p", "p/solution.py").Want(0, "3/3")
	dir.Grader("run", "p", "wrong.py").Want(1, "0/3", "raised ValueError (wrong.py:1)", "raised ValueError, expected TypeError", "there is no function Stack")
}

func TestOnlyTheArraysOfAVoidFunctionCount(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `functions: ["order(xs: int[]) -> void"]
reference: solution.py
cases: [{call: "order([2, 1])"}]`, "p/solution.py": "def order(xs): xs.sort()\n",
		"both.py": "def order(xs):\n    xs.sort()\n    return xs\n", "copy.py": "def order(xs): return sorted(xs)\n"})
	dir.Grader("run", "p", "both.py").Want(0)
	dir.Grader("run", "p", "copy.py").Want(1, "It returned the result: change xs in place instead")
}

func TestAFailedTopLevelStatementIsBlamedOnlyForWhatItMakes(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "allow: [python]\ncases: [{call: f(), returns: 1}, {call: g(), returns: 1}, {call: half(), returns: 1}, {call: SIZE, returns: 1}]",
		"a.py": "from math import nothing\ndef f(): return nothing\ndef g(): return typo\ndef halve(): pass\nhalf()\n"})
	var result runner.Result
	out := dir.Grader("run", "p", "a.py", "--format", "json")
	out.JSON(&result)
	for i, want := range []string{"loading the submission raised ImportError", "name 'typo' is not defined (a.py:3)", "there is no function half", "does not define SIZE"} {
		if !strings.Contains(result.Cases[i].Message, want) {
			t.Errorf("got %q, want %q", result.Cases[i].Message, want)
		}
	}
	if !strings.Contains(out.Stdout, "Traceback") || strings.Contains(out.Stdout, "grader_calls") {
		t.Errorf("want a traceback with only the student's frames:\n%s", out.Stdout)
	}
}

func TestCallsAndWholeProgramsShareAProblem(t *testing.T) {
	testkit.Need(t, "gcc")
	const twice = "int twice(int n) { return 2 * n; }\n"
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `functions: ["twice(n: int) -> int"]
languages: {c: {flags: [-Wall, -Wextra, -Werror, -ansi, -pedantic]}}
cases: [{input: "", answer: "4"}, {call: "twice(2)", returns: 4}]`,
		"both.c": "#include <stdio.h>\n" + twice + "static void show(int n) { printf(\"%d\", n); }\nint main(void) { show(twice(2)); return 0; }\n",
		"bare.c": twice, "broken.c": "int twice("})
	dir.Grader("run", "p", "both.c").Want(0, "2/2")
	dir.Grader("run", "p", "bare.c").Want(1, "1/2", "does not compile for this case", "Build log", "main")
	dir.Grader("run", "p", "broken.c").Want(1, "0/2", "Build log")
}

func TestADriverMayCallAFunctionOfAnyName(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "languages: {python: {driver: driver.py, function: twice}}\ncases: [{input: 2, answer: 4}]",
		"p/driver.py": "import runpy, os\nprint(runpy.run_path(os.path.dirname(__file__) + \"/{{file}}\")['twice'](int(input())))\n",
		"named.py":    "def twice(n):\n    return 2 * n\n", "other.py": "def solution(n):\n    return 2 * n\n"})
	dir.Grader("run", "p", "named.py").Want(0, "1/1")
	dir.Grader("run", "p", "other.py").Want(1, "no function is named twice")
}

func TestStressShrinksArgumentsAsValues(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `functions: ["total(xs: int[], name: string) -> long"]
reference: solution.py
generator: generate
cases:
  - {call: 'total([1], "a")', returns: 2}
`, "p/solution.py": "def total(xs, name):\n    return sum(xs)\n", "p/generate": testkit.Script(`echo "[3, 900, -$(($1 % 50 + 20)), 7], 'abc'"`),
		"wrong.py": "def total(xs, name):\n    return sum(x for x in xs if x > -5)\n"})
	dir.Grader("case", "refresh", "p").Want(0)
	dir.Grader("stress", "p", "wrong.py", "--save", "--shrink-time", "1m").Want(1, `total([-5], "") returned 0, expected -5`)
	if spec := dir.Read("p/problem.yaml"); !strings.Contains(spec, `returns: "1"`) || !strings.Contains(spec, `call: "total([-5], \"\")"`) {
		t.Errorf("the problem is now:\n%s", spec)
	}
}
