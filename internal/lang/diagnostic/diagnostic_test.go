package diagnostic

import (
	"slices"
	"testing"
)

func TestMessages(t *testing.T) {
	for log, want := range map[string][]Message{
		"a.c: In function 'main':\na.c:2:7: warning: unused variable\na.c:3:1: error: expected ';'\n    3 | }\na.c:1:1: note: here\n": {
			{"a.c", 2, 7, "warning: unused variable", true}, {"a.c", 3, 1, "error: expected ';'", false}},
		"Main.java:4: error: cannot find symbol\n  x++;\n":                      {{"Main.java", 4, 0, "error: cannot find symbol", false}},
		"error[E0425]: cannot find value\n --> src/main.rs:2:5\n":               {{"src/main.rs", 2, 5, "error[E0425]: cannot find value", false}},
		"  File \"a.py\", line 9\n    if x\n        ^\nSyntaxError: no colon\n": {{"a.py", 9, 0, "SyntaxError: no colon", false}},
		"make: *** No rule to make target\n":                                    nil,
	} {
		if got := Messages(log); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", log, got, want)
		}
	}
}

func TestSourcePrefersTheWholePath(t *testing.T) {
	files := []string{"old/main.c", "main.c", "src/util.c"}
	for named, want := range map[string]string{"./main.c": "main.c", "util.c": "src/util.c", "/usr/include/stdio.h": ""} {
		if got := Source(named, files); got != want {
			t.Errorf("%s: got %q, want %q", named, got, want)
		}
	}
}

func TestFirstError(t *testing.T) {
	for log, want := range map[string]string{
		"a.c:2:7: warning: unused\na.c:3:1: error: expected ';'\n":                                    "error: expected ';'",
		"/usr/bin/ld: a.c:(.text+0x1b): undefined reference to `add'\ncollect2: error: ld returned 1": "undefined reference to `add'",
		"the compiler took too long": "",
	} {
		if got := FirstError(log); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestCrash(t *testing.T) {
	for stderr, want := range map[string]string{
		"Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 1\n\nDuring handling:\n\nValueError: bad\n": "ValueError: bad",
		"Exception in thread \"main\" java.util.NoSuchElementException\n\tat Main.main(Main.java:5)\n":                      "java.util.NoSuchElementException",
		"panic: runtime error: index out of range\n\ngoroutine 1 [running]:\n\tmain.go:7 +0x1d\n":                           "panic: runtime error: index out of range",
		"\nthread 'main' (2) panicked at a.rs:3:5:\nattempt to divide by zero\nnote: run with\n":                            "attempt to divide by zero",
		"thread 'main' panicked at 'no input', a.rs:3:5\nnote: run with\n":                                                  "no input",
		"a.js:1\nx()\n^\n\nReferenceError: x is not defined\n    at a.js:1:1\n\nNode.js v20\n":                              "ReferenceError: x is not defined",
		"terminate called after throwing\n  what():  stoi\n":                                                                "what():  stoi",
		"": "",
	} {
		if got := Crash(stderr); got != want {
			t.Errorf("%q: got %q, want %q", stderr, got, want)
		}
	}
}

func TestMissingLibraryIsNamed(t *testing.T) {
	for log, want := range map[string]string{
		"E   ModuleNotFoundError: No module named 'scipy'\n":                        "scipy",
		"loading raised ModuleNotFoundError: No module named 'scipy' (a.py:1)":      "scipy",
		"ModuleNotFoundError: No module named 'os.pth'; 'os' is not a package":      "",
		"  | ^^^^ use of unresolved module or unlinked crate `rand`":                "rand",
		"Error: Cannot find module 'lodash'\n":                                      "lodash",
		"Error: Cannot find module './helper'\n":                                    "",
		"/usr/bin/ld: cannot find -lgmp: No such file or directory":                 "-lgmp",
		"A.java:1: error: package java.utils does not exist":                        "",
		"A.java:1: error: package javafx.stage does not exist":                      "javafx.stage",
		"a.hs:1:1: error:\n    Could not find module ‘Data.Vector’":                 "Data.Vector",
		"Error in library(dplyr) : there is no package called ‘dplyr’":              "dplyr",
		"error: failed to resolve: undeclared crate `io`\nhelp: consider importing": "",
	} {
		if got := MissingLibrary(log); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestOnlyKeepsWholeMessages(t *testing.T) {
	for _, row := range []struct{ language, log, want string }{
		{"c", "t.c:1:1: error: x\n  1 | secret\na.c:2:1: error: y\n  2 | mine\nld: secret\n", "a.c:2:1: error: y\n  2 | mine"},
		{"java", "a.java:2: error: y\nmine\nt.java:1: error: x\nsecret\n", "a.java:2: error: y\nmine"},
		{"python", "  File \"t.py\", line 1\n    secret\n  File \"a.py\", line 2\nSyntaxError: y\n", "File \"a.py\", line 2\nSyntaxError: y"},
		{"rust", "error: x\n --> a.rs:1:1\n ::: t.rs:1:1\n  | secret\n", ""},
	} {
		if got := Only(row.language, row.log, func(file, _ string) bool { return file[0] == 'a' }); got != row.want {
			t.Errorf("%s: got %q, want %q", row.language, got, row.want)
		}
	}
}

func TestTraceStartsAtTheRootCause(t *testing.T) {
	for _, row := range []struct {
		language, stderr, cause string
		frames                  []Frame
	}{
		{"python", "Traceback (most recent call last):\n  File \"a.py\", line 9\n  File \"b.py\", line 2\nKeyError: 1\n",
			"KeyError: 1", []Frame{{"b.py", 2}, {"a.py", 9}}},
		{"java", "Exception in thread \"main\" X\n\tat A.f(A.java:9)\nCaused by: Y\n\tat B.g(B.java:2)\n", "Y", []Frame{{"B.java", 2}}},
		{"unknown", "it broke\n", "it broke", nil},
	} {
		if cause, frames := Trace(row.language, row.stderr); cause != row.cause || !slices.Equal(frames, row.frames) {
			t.Errorf("%s: got %q and %v", row.language, cause, frames)
		}
	}
}
