package runner

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

const doubling = `
limits: {time: 500ms}
cases: [{name: one, input: "10", answer: "20"}]
`

func adviceOf(r *Result) string {
	var lines []string
	for _, a := range r.Advice {
		lines = append(lines, fmt.Sprintf("%s %s:%d: %s", a.Kind, a.File, a.Line, a.Message))
	}
	return strings.Join(lines, "\n")
}

func TestAdviceNamesTheLine(t *testing.T) {
	const c = "#include <stdio.h>\nint main() { int n = 0, a[10]; scanf(\"%d\", &n);\n"
	for _, test := range []struct{ tool, name, source, want, printed string }{
		{"gcc", "index.c", c + "a[n] = 1; printf(\"%d\", a[n - 10] - a[0]); }", "access index.c:3: writes a[10], and a has 10 elements (case one)", "0"},
		{"gcc", "unset.c", c + "int sum; while (n--) sum += 3; printf(\"%d\", sum); }", "uninitialized unset.c:3", ""},
		{"gcc", "status.c", c + "puts(\"20\");\nreturn 1; }", "exit-status status.c:4: the output is right in case one, but the program exited with status 1", "20"},
		{"gcc", "crash.c", c + "puts(\"20\"); *(volatile int *)(long)n = 1; }", "the output is right in case one, but the program crashes", "20"},
		{"gcc", "eof.c", c + "puts(\"a\");\nwhile (getchar() != '.')\n n++; }", "end-of-input eof.c:4", "a"},
		{"gcc", "flood.c", c + "for (;;)\n puts(\"a\"); }", "timeout flood.c:3", "a"},
		{"g++", "empty.cpp", "#include <vector>\nint main(int n, char **) { std::vector<int> v;\nreturn v[n - 1]; }", "empty.cpp:3: uses an element of an empty vector", ""},
		{"python3", "raise.py", "print(1)\nprint(1 // 0)", "division-by-zero raise.py:2", "1"},
		{"gcc", "string.c", c + "char s[8]; s[0] = '1';\nprintf(\"%s\\n\", s); }", `string.c:4: reads past the end of s, which has 8 bytes, in printf (case one). A string must end`, ""},
		{"python3", "index.py", "xs = [1, 2]\ndef f(i):\n  return xs[i]\nf(int(input()))", "index.py:3: `return xs[i]` fails in case one with IndexError: list index out of range, when xs is [1, 2] and i is 10", ""},
		{"python3", "loop.py", "print(1)\nn = 1\nwhile n:\n  n += 1", "timeout loop.py:3", "1"},
		{"node", "loop.js", "let n = 1;\nwhile (n) n = 2;", "timeout loop.js:", ""},
		{"go", "loop.go", "package main\nfunc main() {\n for n := 1; n != 0; n += 2 {\n }\n}", "timeout loop.go:3", ""},
		{"javac", "Main.java", "class Main { public static void main(String[] a) {\n long n = 1;\n while (n != 0) n += 2; } }", "timeout Main.java:3", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			if testing.Short() && test.tool != "python3" {
				t.Skip("slow")
			}
			need(t, test.tool)
			suite := openSuite(t, 1, doubling)
			r := judge(t, suite, test.name, test.source)
			// A busy machine may keep a program from its loop, and then there is rightly no advice.
			for tries := 0; tries < 5 && len(r.Advice) == 0; tries++ {
				r = judge(t, suite, test.name, test.source)
			}
			if got := adviceOf(r); !strings.Contains(got, test.want) {
				t.Errorf("got %s with %q, want %q", r.Verdict, got, test.want)
			}
			if got := r.Cases[0].Detail.Got; test.printed != "" && (got == nil || len(got.Lines) == 0 || got.Lines[0] != test.printed) {
				t.Errorf("the output shown is %+v, want %q", got, test.printed)
			}
		})
	}
}

func TestAdviceOnEachKindOfCase(t *testing.T) {
	need(t, "python3")
	const call = `{allow: [python], cases: [{name: one, call: "f(2, [1, 2])", returns: 1}]}`
	const files = `cases: [{name: one, args: [out.txt], writes: {out.txt: "Done"}}]`
	for _, test := range []struct{ problem, source, want string }{
		{call, "def f(x, xs):\n  if x:\n    y = xs\n  else:\n    return 1", "missing-return a.py:1: the result is None in case one"},
		{call, "def f(x, xs):\n  return xs[x]", "index a.py:2: `return xs[x]` fails in case one with IndexError: list index out of range, when xs is [1, 2] and x is 2"},
		{call, "def f(x, xs):\n  return y", "Variables that do have a value here: x, xs"},
		{files, "import sys\nopen(sys.argv[1], 'w').write('done')", "letter-case a.py:2"},
		{files, "import sys\nn = len(sys.argv)\nsys.argv[n]", "when n is 2"},
	} {
		if got := adviceOf(judge(t, openSuite(t, 1, test.problem), "a.py", test.source)); !strings.Contains(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestAnUnsetVariableThatChangesNothingIsNotBlamed(t *testing.T) {
	need(t, "gcc")
	const source = "#include <stdio.h>\nint main() { int c, n = 0; while (c != EOF) { c = getchar(); n++; } printf(\"%d\", n); }"
	if r := judge(t, openSuite(t, 1, doubling), "a.c", source); r.Verdict != WA || len(r.Advice) > 0 {
		t.Errorf("got %s with %q", r.Verdict, adviceOf(r))
	}
}

func TestAFindingIsCheckedAgainstTheCases(t *testing.T) {
	testkit.Slow(t)
	need(t, "gcc")
	suite := openSuite(t, 1, `cases: [{input: "2", answer: "4"}, {input: "5", answer: "10"}]`)
	const start, end = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n, k, a[3]; scanf(\"%d\", &n);\n", "\nprintf(\"%d\", n * n); }"
	for line, want := range map[string]string{
		"if (n < 0) putchar('no');":                 "", // it never runs
		"if (n < 0) n = 0; else if (n > 4) n == 3;": "no-effect a.c:4",
		"n == 3;": "", // the case that passes runs it too
		"volatile char *p = malloc(n); p[n] = 0;":              "",
		"volatile char *p = malloc(4); p[n] = 0;":              "access a.c:4",
		"n = 1; for (int i = 0; i < k; i++) getchar();":        "uninitialized a.c:4",
		"n = 1; for (k = 0; k < 5; k++) scanf(\"%d\", &a[k]);": "end-of-input a.c:4",
	} {
		r := judge(t, suite, "a.c", start+line+end)
		if got := adviceOf(r); r.Verdict != WA || !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %s with %q, want %q", line, r.Verdict, got, want)
		}
	}
}

func TestPythonsConstantsAreSpeltItsWay(t *testing.T) {
	need(t, "python3")
	suite := openSuite(t, 1, `{allow: [python], cases: [{call: "f('true')", returns: "[True, None, 'false']"}]}`)
	const want = `f('true') returned False, expected [True, None, "false"]`
	if got := judge(t, suite, "a.py", "def f(s): return False").Cases[0].Message; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAdviceIsStoredAndCanBeLeftOut(t *testing.T) {
	need(t, "python3")
	suite, store := openSuite(t, 1, doubling), &mapStore{}
	work := source(t, "a.py", "n = 0\nprint(1 // n)")
	plain := judgeWith(t, suite, work, Options{Store: store, NoExplain: true})
	if got := adviceOf(plain); !strings.HasPrefix(got, "division-by-zero") || strings.Contains(got, "when n is 0") {
		t.Errorf("with no further run: %q", got)
	}
	first := judgeWith(t, suite, work, Options{Store: store})
	store.takePuts()
	again := judgeWith(t, suite, work, Options{Store: store})
	if !strings.Contains(adviceOf(first), "when n is 0") || !reflect.DeepEqual(first, again) || store.takePuts() > 0 {
		t.Errorf("first %q, and from the store %q", adviceOf(first), adviceOf(again))
	}
	judgeWith(t, suite, source(t, "a.py", "print(20)"), Options{Store: store})
	if puts := store.takePuts(); puts != 2 {
		t.Errorf("a passing submission stored %d things, want its build and its case", puts)
	}
}

func TestHiddenCasesGiveNoAdvice(t *testing.T) {
	need(t, "python3")
	suite := openSuite(t, 1, `
groups:
  - {name: shown, cases: [{input: "1", answer: "6"}]}
  - {name: secret, hidden: true, cases: [{input: "0", answer: "0"}, {input: "2", answer: "3."}]}
`)
	r := judge(t, suite, "a.py", "print(6 // int(input()))")
	if verdicts(r) != "AC RE WA" || len(r.Advice) > 0 {
		t.Errorf("got %s with %q", verdicts(r), adviceOf(r))
	}
}
