package advice

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// work makes a case of each "input|answer|output", which passes if it has no output.
func work(name, source string, cases ...string) Work {
	w := Work{Syntax: syntax.ByExtension(name).ID, Files: []submission.File{{Path: name, Data: []byte(source)}}}
	for i, written := range cases {
		parts := strings.Split(written, "|")
		c := Case{Name: fmt.Sprint(i + 1), Verdict: jury.AC, Input: parts[0], InputSize: int64(len(parts[0])), Want: parts[1], Got: parts[len(parts)-1], Comparable: true}
		if len(parts) > 2 {
			c.Verdict = jury.WA
		}
		if function, _, isCall := strings.Cut(c.Input, "("); isCall {
			c.Function = function
		}
		w.Cases = append(w.Cases, c)
	}
	return w
}

func refused(name, source, log string) Work {
	w := work(name, source)
	w.Refused, w.BuildLog = true, log
	return w
}

func crashed(name, stderr string) Work {
	w := work(name, "one\ntwo\nthree\n")
	w.Cases = []Case{{Name: "1", Verdict: jury.RE, ExitCode: 1, Stderr: stderr}}
	return w
}

// raised is a Python program that fails at its third line.
func raised(source, exception string) Work {
	w := crashed("a.py", "  File \"a.py\", line 3, in f\n"+exception+"\n")
	w.Files[0].Data = []byte(source)
	return w
}

func lacksReturn(main string) Work {
	w := work("a.c", "int f(int n) { if (n) { f(n - 1); }\n}\nint main() { "+main+" }", "1|2|5")
	return withWarnings(w, "a.c:2:1: warning: control reaches end of non-void function [-Wreturn-type]\n")
}

func warned(log string) Work {
	w := work("a.c", "int main() {\nscanf(\"%d\", n);\n}", "1|2|5")
	return withWarnings(w, log)
}

// withWarnings takes every warning of a log to have been checked.
func withWarnings(w Work, log string) Work {
	c := ReadCode(w.Syntax, w.Files)
	w.Examine = func(int) Findings { return Findings{Warnings: c.Language.Warnings(c, log)} }
	return w
}

func withHidden(w Work) Work {
	w.HasHidden = true
	return w
}

// brief gives "kind:line" for each piece.
func brief(all []Advice) string {
	var words []string
	for _, a := range all {
		words = append(words, strings.TrimSuffix(fmt.Sprint(a.Kind, ":", a.Line), ":0"))
	}
	return strings.Join(words, " ")
}

const (
	javaTrace = "Exception in thread \"main\" java.lang.NumberFormatException: For input string: \"1 2\"\n" +
		"\tat java.base/java.lang.Integer.parseInt(Main.java:1)\n\tat Main.read(Main.java:2)\n\tat Main.main(Main.java:3)\n"
	pythonTrace = "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\n  File \"a.py\", line 2, in f\n" +
		"  File \"/usr/lib/a.py\", line 1, in g\nEOFError: EOF when reading a line\n"
	goTrace   = "panic: runtime error: index out of range [3] with length 3\n\ngoroutine 1 [running]:\nbufio.f()\n\tbufio/scan.go:1 +0x1\nmain.main()\n\tscan.go:2 +0x1d\n"
	nodeTrace = "a.js:2\ntwo\n^\n\nTypeError: Cannot read properties of undefined (reading 'x')\n    at f (a.js:2:5)\n    at Object.<anonymous> (a.js:3:1)\n\nNode.js v18.19.0\n"
	rustTrace = "\nthread 'main' panicked at a.rs:2:5:\nattempt to divide by zero\nnote: run with `RUST_BACKTRACE=1`\n"
	gccLog    = "a.c:2:9: warning: format ‘%d’ expects argument of type ‘int *’, but argument 2 has type ‘int’ [-Wformat=]\n"
)

func TestAdvice(t *testing.T) {
	for name, test := range map[string]struct {
		work        Work
		want, words string
	}{
		"prompt":                     {work("a.py", "\nprint(input('Enter n: '))", "1|2|Enter n: 2", "2|3|Enter n: 3"), "extra-text:2", "the answer is right in both"},
		"debugging line":             {work("a.py", "print('sum is', s)\nprint(s)", "1|2|sum is 7\n2"), "extra-text:1", "the answer is right"},
		"prompt and wrong":           {work("a.py", "input('Enter n: ')", "1|2|Enter n: 7"), "extra-text:1", "which no expected output has"},
		"the wrong branch":           {work("a.py", "print('YES' if n else 'NOT')", "1|YES|NOT", "2|NOT"), "", ""},
		"letter case":                {work("a.py", "print('Yes')", "1|YES|Yes"), "letter-case:1", ""},
		"spacing":                    {work("a.py", "", "1|1 2|1\n2"), "spacing", `a line break too many before "2"`},
		"punctuation":                {work("a.py", "", "1|1 2|[1, 2]"), "punctuation", `extra: "[,]"`},
		"a sign is no mark":          {work("a.py", "", "1|-5|5"), "", ""},
		"decimals":                   {work("a.c", `printf("%f", x);`, "1|2.67|2.666667"), "rounding:1", "%.2f"},
		"leading zeros":              {work("a.py", "", "1|00:01|0:1"), "leading-zeros", "02d"},
		"division":                   {work("a.c", "", "7 2|3.50|3.00"), "integer-division", ""},
		"ties":                       {work("a.py", "", "1 2|1", "3 2|2", "5 4|4", "4 4|4|0", "6 6|6|9"), "equal-inputs", ""},
		"ties by chance":             {work("a.py", "", "1 2|1", "3 2|2", "4 4|4|0"), "", ""},
		"one word":                   {work("a.c", "int main() {\nscanf(\"%s\", s); }", "a b|2|1"), "one-word:2", ""},
		"words in a loop":            {work("a.c", "int main() {\nwhile (scanf(\"%s\", s) > 0) n++; }", "a b|2|1"), "", ""},
		"falls off the end":          {work("a.py", "def f(xs):\n  n = 0\n  for x in xs:\n    if x: return x\nf(1)", "f([])|0|None"), "missing-return:3", ""},
		"sort gives None":            {work("a.py", "def f(xs):\n  return xs.sort()", "f([1])|[1]|None"), "missing-return:2", "in place"},
		"tuple for list":             {work("a.py", "def f(xs):\n  return tuple(xs)", "f([1, 2])|[1, 2]|(1, 2)"), "result-type", ""},
		"unused parameter":           {work("a.py", "def f(a, b):\n  return a", "f(1, 2)|3|1"), "unused-input:1", "parameter b"},
		"blank line first":           {work("a.c", "\nputs(\"Sum\");", "1|\nSum|Sum"), "spacing", "missing at the very start"},
		"misspelt":                   {work("a.py", "print('The summ is', n)", "1|The sum is 1|The summ is 1"), "wording:1", `it has "summ", and case 1 needs "sum"`},
		"only the prompt":            {work("a.py", "if n: print('Size?', n)", "1|Size? 1", "2|Size? 2", "7|Size? 7|Size?"), "no-output", "if conditions"},
		"float for integer":          {work("a.py", "", "4|2|2.0"), "rounding", "//"},
		"comma in scanf":             {work("a.c", `scanf("%d,%d", a, b);`, "4 2|2|9"), "input-format:1", `","`},
		"comma in the input":         {work("a.c", `scanf("%d,%d", a, b);`, "4,2|2|9"), "", ""},
		"reads too little":           {work("a.c", `int main() { scanf("%d", a); }`, "4 2|6|8", "1 2|3|2"), "unused-input:1", "only 1 number"},
		"reads in a loop":            {work("a.c", `int main() { while (scanf("%d", a)) n++; }`, "4 2|6|8", "1 2|3|2"), "", ""},
		"stores a comparison":        {work("a.c", "while (c = getchar() != EOF) n++;", "a|b|c"), "precedence:1", ""},
		"stores a character":         {work("a.c", "while ((c = getchar()) != EOF) n++;", "a|b|c"), "", ""},
		"one round":                  {work("a.py", "def f(xs):\n for x in xs:\n  if x:\n   return 1\n  else:\n   return 0", "f([0, 1])|1|0"), "early-return:6", ""},
		"more rounds":                {work("a.py", "def f(xs):\n for x in xs:\n  if x:\n   return 1\n  elif x < 0:\n   return 0\n return 0", "f([0, 1])|1|0"), "", ""},
		"another function's":         {work("a.py", "def f(xs):\n return xs\ndef g(xs):\n for x in xs:\n  return x", "f(1)|2|3"), "", ""},
		"tuple is no list":           {work("a.py", "def f(xs):\n return xs == ()", "f(())|1", "f([])|1|0"), "empty-input:2", "never equals"},
		"ties and strict tests":      {work("a.c", "m = a < b && b < c ? b : c;", "1 2|1", "3 2|2", "5 4|4", "6 6|6", "4 4|4|0"), "equal-inputs", "only with < and >"},
		"ties and both tests":        {work("a.c", "m = a < b && b < c && a <= c;", "1 2|1", "3 2|2", "5 4|4", "6 6|6", "4 4|4|0"), "", ""},
		"a format in parts":          {work("a.c", `int main() { scanf("%d" "%d", a, b); }`, "4 2|6|8", "1 2|3|2"), "", ""},
		"reads in a macro's loop":    {work("a.c", "#define REP(n) for (i = 0; i < n; i++)\nint main() { REP(2) scanf(\"%d\", a); }", "4 2|6|8", "1 2|3|2"), "", ""},
		"a prompt is no answer":      {work("a.py", "for x in y: print('Size?')", "1|Size? 1", "7|Size? 7|Size?", "8|Size? 8|Size?"), "", ""},
		"silent for no reason":       {work("a.py", "if n: print(1)", "1|1|", "2|2|", "3|3|"), "", ""},
		"ties and !=":                {work("a.c", "m = a < b && b < c && a != c;", "1 2|1", "3 2|2", "5 4|4", "6 6|6", "4 4|4|0"), "", ""},
		"negative index":             {crashed("a.go", "panic: runtime error: index out of range [-1]\n\ngoroutine 1 [running]:\nmain.main()\n\ta.go:2 +0x1d\n"), "index:2", "cannot be negative"},
		"unset beside a global":      {raised("n = 0\ndef f():\n print(n); n = 1", "UnboundLocalError: local variable 'n' referenced before assignment"), "unset-variable:3", "no line of this function"},
		"unset, in a cut message":    {raised("\n\nn += 1", "UnboundLocalError: cannot access local variable 'n' where it is no…h a value"), "unset-variable:3", "'n'. On this"},
		"quotation marks":            {work("a.py", "", `1|yes|"yes"`), "punctuation", "extra: `\"`"},
		"ties and a running minimum": {work("a.c", "if (a > b) m = b; if (b > c) m = c;", "1 2|1", "3 2|2", "5 4|4", "6 6|6", "7 7|7", "4 4|4|0"), "", ""},
		"None joined to a list":      {raised("\n\nxs + ys.sort()", `TypeError: can only concatenate list (not "NoneType") to list`), "no-value:3", "is None"},
		"no return, and none used":   {lacksReturn("f(1);"), "", ""},
		"no return, and one used":    {lacksReturn("f(1); n = f(2);"), "missing-return:2", ""},
		"no return for a driver":     {lacksReturn(""), "missing-return:2", ""},
		"case is the task":           {work("a.py", "", "ab|AB|aB"), "", ""},
		"a count is no tie":          {work("a.py", "", "2 1 5|5", "1 4|4", "2 9 7|9", "3 1 2 3|3|2", "2 2 7|7|2"), "", ""},
		"no guess at a name":         {raised("books = 0\n\nbook", "NameError: name 'book' is not defined. Did you mean: 'books'?"), "unknown-name:3", "defined$"},
		"a control character":        {work("a.c", "", "1|Letter: A|Letter: \x01", "2|Letter: B|Letter: \x02"), "", ""},
		"a full stop, and decimals":  {work("a.c", "", "2.5|It is positive.|It is positive"), "punctuation", `missing: "."`},
		"a comma, and a fixed text":  {work("a.c", "", "Ada, 3|Hello, Ada|Hello Ada"), "punctuation", `missing: ","`},
		"marks are the task":         {work("a.c", "", "a, b.|a b|a, b."), "", ""},
		"hidden cases too":           {withHidden(work("a.py", "", "1|1 2|1\n2", "2|2 3|2\n3")), "spacing", "in both failing visible cases"},
		"an address of another type": {warned("a.c:2:9: warning: format '%f' expects argument of type 'float *', but argument 2 has type 'double *' [-Wformat=]"), "format:2", "must agree"},
		"a second Scanner":           {crashed("Main.java", "Exception in thread \"main\" java.util.NoSuchElementException: No line found\n\tat Main.main(Main.java:2)\n"), "end-of-input:2", "or another Scanner"},
		"Java":                       {crashed("Main.java", javaTrace), "input-format:2", "`two` fails in case 1 with NumberFormatException"},
		"Python":                     {crashed("a.py", pythonTrace), "end-of-input:2", ""},
		"Go":                         {crashed("scan.go", goTrace), "index:2", ""},
		"JavaScript":                 {crashed("a.js", nodeTrace), "no-value:2", ""},
		"Rust":                       {crashed("a.rs", rustTrace), "division-by-zero:2", ""},
		"another file's crash":       {crashed("b.py", pythonTrace), "", ""},
		"warning":                    {warned(gccLog), "format:2", "as in &n"},
		"harmless warning":           {warned("a.c:2:9: warning: format '%s' expects argument of type 'char *', but argument 2 has type 'char (*)[9]' [-Wformat=]"), "", ""},
		"windows.h":                  {refused("a.c", "\n#include <windows.h>", "a.c:2:10: fatal error: windows.h: No such file or directory"), "windows:2", ""},
		"scanf_s":                    {refused("a.c", "scanf_s(f);", "undefined reference to `scanf_s'"), "windows:1", ""},
		"scanf_s not at fault":       {refused("a.c", "scanf_s(f)", "a.c:1:9: error: expected ';'"), "", ""},
		"gets":                       {refused("a.cpp", "gets(s);", "error: ‘gets’ was not declared in this scope"), "gets:1", ""},
		"javafx":                     {refused("A.java", "import javafx.util.Pair;", "error: package javafx.util does not exist"), "javafx:1", ""},
		"Python 2":                   {refused("a.py", "print(1)\nprint 2", "SyntaxError: Missing parentheses in call to 'print'."), "python2:2", ""},
		"smart quotes":               {refused("a.py", "# it’s\nprint(“a”)", ""), "smart-quotes:2", ""},
		"quotes in a string":         {refused("a.py", "print('“a”'", ""), "", ""},
		"no-break space":             {refused("a.c", "int\u00a0a;", ""), "no-break-space:1", ""},
		"fence":                      {refused("a.go", "Here:\n```go\npackage main\n```", ""), "markdown:2", ""},
		"fence in a docstring":       {refused("a.py", "'''\n```\n'''\n(", ""), "", ""},
		"RTF":                        {refused("a.c", `{\rtf1\ansi`, ""), "rtf:1", ""},
		"another name":               {refused("a.c", "\nint solve(int n) { return n; }", "undefined reference to `solution'"), "function-name:2", "defines only solve"},
		"the student's own typo":     {refused("a.c", "int solve(int n) { return slove(n); }", "undefined reference to `slove'"), "", ""},
	} {
		all := For(test.work)
		if got := brief(all); got != test.want || test.words != "" && !strings.Contains(all[0].Message+"$", test.words) {
			t.Errorf("%s: got %+v, want %s with %q", name, all, test.want, test.words)
		}
	}
}

func TestAKnownCauseSparesTheSecondBuild(t *testing.T) {
	for _, test := range []struct {
		source   string
		mended   Place
		want     string
		examined bool
	}{
		{"int main() {\nn = 1; }", Nowhere, "", true},
		{"int main() {\nn = 1; }", Place{"a.c", 2}, Mended + ":2", false},
		{"int main() {\nscanf(\"%s\", s); }", Nowhere, "one-word:2", false},
	} {
		w, examined := work("a.c", test.source, "a b|2|1"), false
		w.Examine = func(int) Findings { examined = true; return Findings{} }
		w.Experiment = func() Place { return test.mended }
		if got := brief(For(w)); got != test.want || examined != test.examined {
			t.Errorf("%+v: got %s, and examined is %t", test, got, examined)
		}
	}
}

func TestAnAnswerOnStandardError(t *testing.T) {
	w := work("a.py", "print(n, file=sys.stderr)", "1|1|", "2|2|", "3|3|")
	for i := range w.Cases {
		w.Cases[i].Stderr = w.Cases[i].Want + "\n"
	}
	if all := For(w); brief(all) != "no-output" || !strings.Contains(all[0].Message, "goes to standard error") {
		t.Errorf("got %+v", all)
	}
}

func TestLoopsThatNeverEnd(t *testing.T) {
	for loop, want := range map[string]string{
		"while ((c = getchar()) != '.')\n n++;":               "end-of-input:1",
		"do {\n scanf(\"%d\", &n); } while (n);":              "end-of-input:1",
		"for (c = getchar(); c != '.';)\n n++;":               "timeout:1",
		"while (n) {\n if (n == 1) c = getchar(); }":          "timeout:1",
		"while (i < n)\n k++;":                                "timeout:1",
		"while (i < n)\n i += k;":                             "timeout:1",
		"again: while (i < n)\n k++;":                         "timeout:1",
		"for (int d : {-1, 1})\n k++;":                        "timeout:1",
		"while (i < n)\n ++i;":                                "timeout:1",
		"while (i < n)\n step();":                             "timeout:1",
		"while (i < n)\n i >>= 1;":                            "timeout:1",
		"while (getchar() != EOF)\n for (n = 0; n < 9;) n--;": "timeout:1",
	} {
		c := ReadCode("c", []submission.File{{Path: "a.c", Data: []byte(loop)}})
		found := c.Stuck(Place{"a.c", 2}, &Case{Verdict: jury.TLE})
		if got := brief(found); got != want {
			t.Errorf("%s: got %s, want %s", loop, got, want)
		}
	}
}

// FuzzFor gives every reader the same text: as a build log, a stack trace, a message and an output.
func FuzzFor(f *testing.F) {
	for i, log := range []string{gccLog, gccLog, goTrace, javaTrace, pythonTrace, nodeTrace, rustTrace, "f(1) raised KeyError: 1 (a.py:1)", "undefined: x",
		"\n==grader==\t2\ta\t[1]\n"} {
		f.Add(uint8(i), "def f(a):\n for x in y: return\nint main() { while (scanf(\"%s\", s)) return 1; }", log, "1 2")
	}
	names := []string{"a.c", "a.cpp", "scan.go", "Main.java", "a.py", "a.js", "a.rs", "a.py"}
	f.Fuzz(func(t *testing.T, pick uint8, source, log, data string) {
		w := work(names[pick%8], source)
		w.BuildLog, w.Refused = log, pick&8 > 0
		for i, verdict := range []jury.Verdict{jury.WA, jury.RE, jury.AC, jury.AC} {
			w.Cases = append(w.Cases, Case{Function: []string{"", "f"}[pick>>4&1], Verdict: verdict, Message: log, Stderr: log[:len(log)*int(pick>>5&1)], ExitCode: 1,
				Input: data[len(data)*i/4:], Want: data, Got: []string{log, Nothing}[pick>>6&1], Comparable: true})
		}
		all := For(w)
		if c := ReadCode(w.Syntax, w.Files); c.Locate(w.Files[0].Path, 1) != Nowhere {
			more := c.Stuck(Place{w.Files[0].Path, 1}, &w.Cases[0])
			if c.Language.Values != nil {
				c.Language.Values(c, &w.Cases[1], func(func(sandbox.Command) (sandbox.Command, bool)) string { return log })
			}
			all = append(all, Best(more[:1])...)
		}
		for i, a := range all {
			if i > mostLines || !utf8.ValidString(a.Message) || strings.ContainsAny(a.Message, "\n\x1b") || len(a.Message) > 8<<10 || (a.File == "") != (a.Line == 0) {
				t.Errorf("advice %d is %+v", i, a)
			}
		}
	})
}
