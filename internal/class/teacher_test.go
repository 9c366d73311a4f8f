package class_test

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

const oneSum = "cases: [{input: \"1 2\", answer: \"3\"}]\n"

func gradeP(dir testkit.Dir, flags ...string) testkit.Outcome {
	return dir.Grader(append([]string{"grade", "p", "class", "--out", "out"}, flags...)...)
}

func wantSaid(t *testing.T, o testkit.Outcome, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(o.Stdout+o.Stderr, part) {
			t.Errorf("want %q, but %v", part, o)
		}
	}
}

func TestWhoseFaultAnErrorInAnIncludedFileIs(t *testing.T) {
	testkit.Slow(t)
	const cMain = "#include <stdio.h>\n#include \"add.h\"\nint main(void) {\n  printf(\"%d\\n\", add(1, 2));\n  return 0;\n}\n"
	cWork := testkit.Files{"add.c": "int add(int a, int b) { return a + b; }\n", "add.h": "int add(int, int);\n"}
	for _, row := range []struct {
		language, tool, file, good string
		breaks                     [][2]string
		work                       testkit.Files
		mistakes                   []testkit.Files
	}{
		{"python", "python3", "main.py", "from calc import add\nprint(add(1, 2) + 0)\n", [][2]string{{"0)", "0"}, {"print", "prnt"}},
			testkit.Files{"calc.py": "def add(a, b): return a + b\n"},
			[]testkit.Files{{"calc.py": "def plus(a, b): pass\n"}, {"calc.py": "def add(a, b): pass\n"}, {"calc.py": "def add(a, b): return c\n"}}},
		{"javascript", "node", "main.js", "const {add} = require('./calc');\nconsole.log(add(1, 2));\n", [][2]string{{"2))", "2)"}, {"console", "consol"}},
			testkit.Files{"calc.js": "exports.add = (a, b) => a + b;\n"}, []testkit.Files{{"calc.js": "exports.plus = 1;\n"}}},
		{"c", "gcc", "main.c", cMain, [][2]string{{"2));", "2))"}}, cWork,
			[]testkit.Files{{"add.h": "int add(int, int)\n"}, {"add.h": "int add(int, int, int);\n"}, {"add.c": "int plus;\n"}}},
		{"cpp", "g++", "main.cpp", "#include <cstdio>\nint add(int, int);\nint main() { std::printf(\"%d\", add(1, 2)); }\n", [][2]string{{"std::printf", "std::prnt"}},
			testkit.Files{"add.cpp": cWork["add.c"]}, []testkit.Files{{"add.cpp": "int plus;\n"}}},
		{"go", "go", "main.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(add(1, 2)) }\n", [][2]string{{"2))", "2)"}},
			testkit.Files{"add.go": "package main\nfunc add(a, b int) int { return a + b }\n"}, []testkit.Files{{"add.go": "package main\nfunc plus() {}\n"}}},
		{"java", "javac", "Main.java", "public class Main { public static void main(String[] a) { System.out.println(Calc.add(1, 2)); } }\n", [][2]string{{"2));", "2))"}},
			testkit.Files{"Calc.java": "class Calc { static int add(int a, int b) { return a + b; } }\n"}, []testkit.Files{{"Calc.java": "class Calc {}\n"}}},
		{"rust", "rustc", "main.rs", "mod calc;\nfn main() { let n = calc::add(1, 2); println!(\"{}\", n); }\n", [][2]string{{"2);", "2)"}},
			testkit.Files{"calc.rs": "pub fn add(a: i32, b: i32) -> i32 { a + b }\n"}, []testkit.Files{{"calc.rs": "pub fn plus() {}\n"}}},
	} {
		t.Run(row.language, func(t *testing.T) {
			testkit.Need(t, row.tool)
			dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": oneSum + "languages: {" + row.language + ": {include: inc}}\n", "p/inc/" + row.file: row.good})
			handIn := func(files testkit.Files) {
				for name, content := range files {
					dir.Write(testkit.Files{"class/ann/" + name: content})
				}
			}
			dir.Grader("verify", "p").Want(0, "nothing proves inc")
			for _, mistake := range row.mistakes {
				handIn(row.work)
				handIn(mistake)
				gradeP(dir).Want(0, "1 graded", "Mean 0")
			}
			handIn(row.work)
			for name, content := range row.work {
				dir.Write(testkit.Files{"p/ok/" + name: content})
			}
			dir.Write(testkit.Files{"p/problem.yaml": dir.Read("p/problem.yaml") + "submissions: [{path: ok, expect: AC}]"})
			for _, change := range row.breaks {
				dir.Write(testkit.Files{"p/inc/" + row.file: strings.Replace(row.good, change[0], change[1], 1)})
				gradeP(dir).Want(3, "1 held by a judge error", "own solution ok")
			}
			dir.Grader("verify", "p").Want(1, "inc: the problem's own solution ok")
		})
	}
}

func TestADriverIsDoubtedWhenASolutionOrItsWholeLanguageFails(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	const spec, solution = oneSum + "languages: {python: {driver: d.py}}\n", "def solution(a, b): return a + b\n"
	files := testkit.Files{"p/problem.yaml": spec, "p/d.py": "a = int(input())\n# {{file}}\n", "p/ok.py": solution, "class/ann.sh": adds}
	dir := testkit.Folder(t, with(files, "a.py", solution, solution, solution, solution, solution))
	dir.Grader("verify", "p").Want(0, "nothing proves d.py")
	gradeP(dir).Want(3, "1 graded, 5 held by a judge error", "no program in python passes a case")
	dir.Write(testkit.Files{"p/problem.yaml": spec + "submissions: [{path: ok.py, expect: AC}]\n"})
	gradeP(dir).Want(3, "1 graded, 5 held by a judge error", "ok.py fails this case (RE)")
	wantSaid(t, dir.Grader("verify", "p"), "d.py: the problem's own solution ok.py fails")
}

func TestVerifyTriesAProblemsFlags(t *testing.T) {
	testkit.Need(t, "gcc")
	dir := testkit.Folder(t, testkit.Files{"bad/problem.yaml": oneSum + "languages: {c: {flags: [-Wal]}}\n",
		"good/problem.yaml": oneSum + "languages: {c: {flags: [-Wall, -Werror, -ansi, -pedantic]}}\n"})
	dir.Grader("verify", "bad").Want(1, "the flags for c", "-Wal")
	dir.Grader("verify", "good").Want(0)
}

func TestTheLanguageFileIsNotLost(t *testing.T) {
	testkit.Slow(t)
	const shell = "shell: {extensions: [.shl], tool: [sh], version: ['{tool}', -c, 'echo 1'], run: ['{tool}', '{main}']}\n"
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": oneSum, "class/ann.shl": "echo 3\n", "l.yaml": shell, "empty.yaml": ""})
	gradeP(dir, "--languages", "l.yaml").Want(0, "Mean 1")
	gradeP(dir).WantError(2, "--languages")
	dir.Write(testkit.Files{"l.yaml": "# a comment\n" + shell})
	gradeP(dir, "--languages", "l.yaml", "-j1").Want(0, "Mean 1")
	dir.Write(testkit.Files{"l.yaml": shell + "c: {flags: [-O0]}\n"})
	gradeP(dir, "--languages", "l.yaml").WantError(2, "another language file", "--fresh")
	gradeP(dir, "--languages", "l.yaml", "--fresh").Want(0, "Mean 1")
	gradeP(dir, "--languages", "empty.yaml").Want(1, "held for a look")

	dir.Grader("export", "student", "p", "--out", "handout", "--languages", "l.yaml").Want(0)
	dir.Grader("run", "handout", "class/ann.shl").Want(0, "Accepted")

	// A file that came with a problem gets no power over the host.
	dir.Write(testkit.Files{"handout/grader-languages.yaml": strings.Replace(shell, "echo 1", "echo > "+dir.Join("ran"), 1)})
	dir.Grader("run", "handout", "class/ann.shl").Want(0, "Accepted")
	if _, ran := dir.Snapshot()["ran"]; ran {
		t.Error("the version command of a carried file was run")
	}
	for _, setting := range []string{"read: [/srv]", "locate: [sh]", "tool: [sh]"} {
		dir.Write(testkit.Files{"handout/grader-languages.yaml": "python: {" + setting + "}"})
		dir.Grader("run", "handout", "class/ann.shl").WantError(2, "if you trust it, add --languages")
	}
}

func TestAMissingLibraryIsNamedAndNotStored(t *testing.T) {
	testkit.Slow(t)
	for _, row := range []struct{ tool, file, source, name string }{
		{"python3", "py", "import absent_lib", "absent_lib"},
		{"node", "js", "require('absent-lib')", "absent-lib"},
		{"gcc", "c", "#include <absent.h>\nint main(void) {}", "absent.h"},
		{"javac", "java", "import org.absent.A;\nclass M { public static void main(String[] a) {} }", "org.absent"},
		{"rustc", "rs", "use absent::A;\nfn main() {}", "absent"},
	} {
		t.Run(row.file, func(t *testing.T) {
			testkit.Need(t, row.tool)
			dir := testkit.Folder(t, testkit.Files{"class/ann." + row.file: row.source, "class/bob." + row.file: row.source, "p/w." + row.file: row.source,
				"p/problem.yaml": oneSum + "submissions: [{path: w." + row.file + ", expect: [RE, CE]}]\n"})
			gradeP(dir).Want(3, "this machine lacks "+row.name, "2 held")
			dir.Grader("verify", "p").Want(1, "it needs "+row.name)
			dir.Write(testkit.Files{"p/problem.yaml": oneSum + "reference: w." + row.file})
			dir.Grader("verify", "p").Want(3, "it needs "+row.name)
		})
	}
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": oneSum, "class/ann.py": "import absent_lib"})
	gradeP(dir)
	gradeP(dir).Want(3, "Ran 1 program")
	wantText(t, dir, "out/report.html", "this machine lacks absent_lib")
}

func TestAMissingGoModuleHoldsTheGrade(t *testing.T) {
	testkit.Need(t, "go")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": oneSum, "class/ann.go": "package main\nimport _ \"example.com/absent\"\nfunc main() {}"})
	gradeP(dir).Want(1, "ann: the program imports example.com/absent", "1 held for a look")
}

func TestAnAddedNewlineIsNamedOnlyWhereItMatters(t *testing.T) {
	counter := testkit.Script("wc -c")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{input: hello, answer: '5'}]", "class/ann.sh": counter,
		"class/bob.sh": testkit.Script("echo 0"), "q/1.in": "1 2", "q/1.ans": "3\n",
		"r/problem.yaml": "reference: wc.sh\ncases: [{input: a, answer: '1'}]", "r/wc.sh": counter})
	dir.Grader("run", "p", "class/ann.sh").Want(1, "a final newline was added")
	wantSaid(t, gradeP(dir), "hit 1 student (ann)", "raw: true")
	wantText(t, dir, "out/report.html", "without the final newline", `"students":["ann"]`)
	dir.Grader("verify", "r").Want(1, "a final newline was added")
	for _, o := range []testkit.Outcome{dir.Grader("verify", "q"), dir.Grader("run", "q", "class/bob.sh")} {
		if strings.Contains(o.Stdout+o.Stderr, "newline") {
			t.Errorf("an ordinary problem is warned of: %v", o)
		}
	}
}
