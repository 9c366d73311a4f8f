package program

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"grader/internal/submission"
)

const (
	hongCP949 = "\xc8\xab\xb1\xe6\xb5\xbf" // 홍길동
	javaOK    = `public static void main(String[] args) { System.out.println("ok"); }`
	cOK       = "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n"
)

func utf16(t *testing.T, s string) string {
	out, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	must(t, err)
	return out
}

func TestSubmissionsAsTheyCome(t *testing.T) {
	for name, c := range map[string]struct {
		language string
		files    tree
		note     string
	}{
		"class named otherwise": {"java", tree{"fast_io.java": "public class Solver {" + javaOK + "}"}, "fast_io.java was compiled as Solver.java"},
		"package, mark and comments": {"java", tree{"Main.JAVA": "\xef\xbb\xbf// CCC '13 " + hongCP949 + "\r\n/* public class Old { */\r\n" +
			`package hw1; import java.util.*; class A { static class B { static public void main(final String... a) { System.out.println("ok"); } } }`},
			"a byte-order mark and CP949 and CRLF line ends"},
		"zip from a Mac": {"java", tree{"hw.zip": tree{hongCP949 + "/hw1/Main.java": "public class Main {" + javaOK + "}",
			"__MACOSX/hw1/._Main.java": "\x00\x05", hongCP949 + "/.DS_Store": "\x00"}.zip(t)}, "홍길동/hw1"},
		"project with tests and drafts": {"java", tree{
			"src/app/Main.java":       `package app; import util.*; public class Main { public static void main(String[] a) { Out.say(); } }`,
			"src/util/Out-1.java":     `package util; public class Out { public static void say() { System.out.println("ok"); } ` + javaOK + "}",
			"src/app/Draft.java":      "package app; class Draft { int",
			"src/app/MainTest.java":   "package app; import org.junit.Test; class MainTest {" + javaOK + "}",
			"out/production/Old.java": "class Old {" + javaOK + "}", "README.md": "# hw"}, "does not use src/app/Draft.java"},
		"saved by Notepad": {"c", tree{"main.c.txt": utf16(t, cOK)}, "UTF-16"},
		"capitals, C":      {"c", tree{"MAIN.C": "#include <stdio.h>\nint main() { int new = 0; puts(\"ok\"); return new; }"}, "taken as C"},
		"capitals, C++":    {"cpp", tree{"MAIN.C": "#include <stdio.h>\nstruct A { void f() { puts(\"ok\"); } }; int main() { A().f(); }"}, "taken as C++"},
		"C++ saved as .c":  {"cpp", tree{"a.c": "#include <cstdio>\nint main() { std::puts(\"ok\"); }"}, "taken as C++"},
		"several C files": {"c", tree{"src/main.c": "#include \"Util.H\"\n#include \"inline.c\"\nint main(void) { say(word()); }",
			"src/inline.c": `const char *word(void) { return "ok"; }`, "include/util.h": utf16(t, "void say(const char *);"),
			"src/util.c": "#include <stdio.h>\n#include \"util.h\"\nvoid say(const char *s) { puts(s); }", "a.out": "\x7fELF\x00", "main.o": "\x00"},
			"was taken to mean include/util.h"},
		"C with a broken draft": {"c", tree{"@a.c": cOK, "draft.c": "int f( {"}, "built without draft.c"},
		"same file twice":       {"c", tree{"a.c": cOK, "a (1).c": cOK}, "does not use"},
		"named after a module":  {"python", tree{"queue.py": "import queue\nqueue.Queue()\nprint('ok')"}, ""},
		"coding comment":        {"python", tree{"-a.py": "# -*- coding: cp949 -*-\nprint('ok' if len('" + hongCP949 + "') == 3 else 'no')"}, "CP949"},
		"degree sign":           {"python", tree{"a.py": "print('ok' if '20\xb0C' == '20\\u00b0C' else 'no')"}, "Windows-1252"},
		"one syllable":          {"python", tree{"a.py": "print('ok' if '%d\xbf\xf8' == '%d\\uc6d0' else 'no')"}, "CP949"},
		"no extension":          {"python", tree{"solve": "#!/opt/nowhere/python3.9\nprint('ok')"}, "taken as Python"},
		"modules and tests": {"python", tree{"solve.py": "from lib import words\nprint(words.OK)", "lib/words.py": "from .base import OK\nstr(1)",
			"lib/base.py": "OK = 'ok'", "notes.py": "def (", "tests/test_it.py": "import solve\nprint()", "test.py": "print(0)",
			".github/check.py": "print(1)", "hw/problem.yaml": "", "hw/ref.py": "print(2)"}, "ignored hw"},
		"zip in a zip": {"python", tree{"a.zip": tree{"report.pdf": "%PDF", "code.zip": tree{`hw\a.py`: "print('ok')"}.zip(t)}.zip(t)}, "unpacked code.zip"},
		"ES modules":   {"javascript", tree{"a.js": "import { ok } from './b.js';\nconsole.log(ok);", "b.js": "export const ok = String('ok');"}, ""},
		"CommonJS":     {"javascript", tree{"a.js": "console.log(require('./b'));", "b.js": "module.exports = 'ok';", "package.json": `{"type": "module"}`}, ""},
		"Go module": {"go", tree{"go.mod": "module example.com/hw\n", "cmd/say.go": "package hw\nimport \"fmt\"\nfunc say(s string) { fmt.Println(s) }",
			"cmd/main.go": "package hw\nimport \"example.com/hw/words\"\nfunc main() { say(words.OK()) }", "cmd/main_test.go": "package hw\nbroken",
			"words/w.go": "package words\nimport \"path\"\nfunc OK() string { return path.Base(\"a/ok\") }"}, "compiled as main"},
		"Cargo project": {"rust", tree{"Cargo.toml": "", "src/main.rs": `mod words; fn main() { println!("{}", words::OK); }`,
			"src/words.rs": `pub const OK: &str = "ok";`, "target/debug/gen.rs": "fn main() {}"}, "ignored target"},
		"script from Windows": {Executable, tree{"a.sh": "#!/bin/sh\r\necho ok\r\n"}, "CRLF line ends"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			need(t, c.language)
			s := c.files.source(t)
			p, err := buildOnly(t, shared, s, Settings{})
			must(t, err)
			if p.Language != c.language {
				t.Errorf("the language is %s", p.Language)
			}
			wantOutput(t, p, "", "ok")
			wantContains(t, strings.Join(append(s.Notes, p.Notes...), "\n"), c.note)
		})
	}
}

func TestUnusableSubmissionsSayWhy(t *testing.T) {
	const otherMachine = "\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x16\x00"
	for name, c := range map[string]struct {
		files    tree
		settings Settings
		want     string
		unknown  bool
	}{
		"empty":          {files: tree{"a.py": "\xef\xbb\xbf \r\n"}, want: "a.py is empty"},
		"two mains":      {files: tree{"main.c": cOK, "b.c": cOK + "\n"}, want: "more than one possible entry point: b.c, main.c"},
		"two classes":    {files: tree{"A.java": "class A {" + javaOK + "}", "B.java": "class B {" + javaOK + "}"}, want: "A.java, B.java"},
		"two languages":  {files: tree{"a.c": cOK, "main.py": "print(1)"}, want: "or name the language"},
		"not allowed":    {files: tree{"a.c": cOK}, settings: Settings{Allow: []string{"java"}}, want: "is C, and this problem allows only java"},
		"no executables": {files: tree{"a": "#!/bin/sh\n"}, settings: Settings{Allow: []string{"java"}}, want: "allows only java"},
		"a typo":         {files: tree{"a.c": cOK}, settings: Settings{Language: "pyton"}, want: `did you mean "python"`, unknown: true},
		"Python 2":       {files: tree{"a.py": "#!/usr/bin/env python2\nprint 1"}, want: "Python 2", unknown: true},
		"py2":            {files: tree{"a.py2": "print 1"}, want: "Python 2", unknown: true},
		"Swift":          {files: tree{"a.swift": "print(1)"}, want: "known language", unknown: true},
		"no interpreter": {files: tree{"a": "#!/usr/bin/env no-such-thing\n"}, want: "needs no-such-thing", unknown: true},
		"a report":       {files: tree{"a.pdf": "%PDF-1.4"}, want: "not executable"},
		"other machine":  {files: tree{"a.out": otherMachine}, want: "built for linux/s390x"},
		"Windows":        {files: tree{"a.exe": "MZ" + strings.Repeat("\x00", 60)}, want: "built for windows"},
		"class file":     {files: tree{"A.class": "\xca\xfe\xba\xbe\x00\x00\x00\x3d" + strings.Repeat("\x00", 20)}, want: "hand in the .java"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := shared.Plan(t.Context(), c.files.source(t), c.settings)
			if e := wantError[*submission.UnusableError](t, err, c.want); e.UnknownLanguage != c.unknown {
				t.Errorf("UnknownLanguage is %v", e.UnknownLanguage)
			}
		})
	}
}

func TestLanguageSettingsChooseAmongFiles(t *testing.T) {
	need(t, "python")
	mixed := tree{"a.c": cOK, "b.py": "print('b')"}
	for _, c := range []struct {
		files    tree
		settings Settings
	}{
		{mixed, Settings{Language: "python"}},
		{mixed, Settings{Allow: []string{"python"}}},
		{tree{"answer.dat": "print('b')"}, Settings{Language: "python"}},
		{tree{"a.py": "#!/usr/bin/python2\nprint('b')"}, Settings{Language: "python"}},
		{tree{"lib.py": "word = 'b'\nprint(end='')", "main.py": "print('own')"},
			Settings{Includes: map[string][]submission.File{"python": tree{"main.py": "import lib\nprint(lib.word)"}.list()}}},
		{tree{"a.py": "import lib\nprint(lib.word)"}, Settings{Includes: map[string][]submission.File{"python": tree{"lib.py": "word = str('b')"}.list()}}},
	} {
		p, err := buildOnly(t, shared, c.files.source(t), c.settings)
		must(t, err)
		wantOutput(t, p, "", "b")
	}
}

func TestDriversWrapBareFunctions(t *testing.T) {
	drivers := map[string]submission.File{
		"c":    {Path: "d.c", Data: []byte("#include <stdio.h>\n#define main own\n#include \"{{file}}\"\n#undef main\nint main(void) { printf(\"%d\", solution(20)); }")},
		"go":   {Path: "d.go.txt", Data: []byte("package main\nimport \"fmt\"\nfunc main() { fmt.Println(solution(20)) }")},
		"rust": {Path: "d.rs", Data: []byte(`mod own { include!("{{file}}"); pub fn call() -> i32 { solution(20) } } fn main() { println!("{}", own::call()); }`)},
		"java": {Path: "d.java", Data: []byte(`public class Driver { public static void main(String[] a) throws Exception {
			Class.forName("{{binary_class}}"); System.out.println(new {{class}}().solution(20)); } }`)},
		"python":     {Path: "d.py", Data: []byte("import os, runpy\nprint(runpy.run_path(os.path.dirname(__file__) + '/{{file}}')['solution'](20))")},
		"javascript": {Path: "d.js", Data: []byte(`console.log(require("./{{file}}").solution(20));`)},
	}
	for _, c := range []struct {
		language string
		files    tree
		own      string // what its own entry point prints, if it has one
	}{
		{"c", tree{`a"b.c`: "#include <stdio.h>\nint solution(int n) { return n + 1; }\nint main(void) { puts(\"own\"); }"}, "own"},
		{"go", tree{"d.go": "package main\nfunc solution(n int) int { return n + 1 }\nfunc main() { println() }"}, " "},
		{"rust", tree{"a.rs": "fn solution(n: i32) -> i32 { n + 1 }"}, ""},
		{"java", tree{"a.java": "package hw1; public class Outer { public static class Any { public int solution(int n) { return n + 1; } } }"}, ""},
		{"python", tree{"d.py": "import sys\nsys.setrecursionlimit(9999)\nINF = float('inf')\ndef solution(n):\n    return n + 1\n"}, ""},
		{"python", tree{"a.py": "def solution(n):\n    return n + 1\nif __name__ == '__main__':\n    print('own')"}, "own"},
		{"python", tree{"src/a.py": "def solution(n): return n + 1", "tests/check.py": "print(1)", "drivers/d.py": `print("{{file}}")`}, ""},
		{"javascript", tree{"a.js": "exports.solution = (n) => Math.abs(n) + 1;"}, ""},
	} {
		t.Run(c.language, func(t *testing.T) {
			t.Parallel()
			need(t, c.language)
			plans, err := shared.Plan(t.Context(), c.files.source(t), Settings{Drivers: drivers})
			must(t, err)
			wanted := []string{strings.TrimSpace(c.own), "21"}
			if c.own == "" {
				wanted = wanted[1:]
			}
			if len(plans) != len(wanted) {
				t.Fatalf("got %d plans, want %d", len(plans), len(wanted))
			}
			for i, plan := range plans {
				if plan.Driver != (i == len(plans)-1) {
					t.Errorf("plan %d has Driver %v", i, plan.Driver)
				}
				p, err := shared.Build(t.Context(), plan)
				must(t, err)
				wantOutput(t, p, "", wanted[i])
			}
		})
	}
}

func TestJavaWithoutMainIsACompileError(t *testing.T) {
	need(t, "java")
	_, err := buildOnly(t, shared, tree{"A.java": "class A { /* " + javaOK + " */ }"}.source(t), Settings{})
	wantContains(t, wantError[*CompileError](t, err).Log, "A.java: no class has a method")
}

func TestProblemsOwnPrograms(t *testing.T) {
	echo, err := os.ReadFile("/bin/echo")
	must(t, err)
	fsys := fstest.MapFS{"bin/echo": {Data: echo}}
	for name, data := range (tree{
		"files/check.C":  "#include <testlib.h>\nint main() { say(); }",
		"files/other.cc": "int main() {}", "files/testlib.h": `#include "../common/say.h"`,
		"common/say.h": "#include <stdio.h>\ninline void say() { puts(\"ok\"); }",
		"files/gen.py": "import words\nprint(words.OK)", "files/words.py": "OK = str('ok')", "files/main.py": "print(0)",
		"package/__main__.py": "print('ok')", "package/main.py": "print(0)",
		"scripts/build": "#!/bin/sh\nln -s /etc/passwd link\nprintf '#!/bin/sh\\necho ok' >run\nchmod +x run", "scripts/a.c": "broken",
	}) {
		fsys[name] = &fstest.MapFile{Data: []byte(data)}
	}
	for name, language := range map[string]string{"files/check.C": "cpp", "files/gen.py": "python", "package": "python", "scripts": Executable, "bin/echo": Executable} {
		t.Run(name, func(t *testing.T) {
			need(t, language)
			s, err := submission.ReadProgram(fsys, name)
			must(t, err)
			p, err := buildOnly(t, shared, s, Settings{})
			must(t, err)
			wantOutput(t, p, "", "ok", "ok")
			if _, err := os.Lstat(p.built.dir + "/link"); err == nil {
				t.Error("a link that the build left is in the cache")
			}
		})
	}
}
