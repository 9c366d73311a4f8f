package cli

import (
	"os"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

const (
	saysOK     = "cases: [{input: \"\", answer: ok}]\n"
	printsOK   = "#include <stdio.h>\nint main(void) { return puts(\"ok\") < 0; }\n"
	makesProg  = "languages: {c: {build: make, program: prog}}\n"
	runsScript = "languages: {c: {build: make, program: prog, run: [sh, \"{main}\"]}}\n"
	includes   = "languages: {c: {build: make, program: prog, include: include}}\n"
)

// wantBuild runs s on p, and looks for a text anywhere in the result.
func wantBuild(t *testing.T, dir testkit.Dir, want runner.Verdict, text string, flags ...string) {
	t.Helper()
	got := dir.Grader(append([]string{"run", "p", "s", "--format", "json"}, flags...)...)
	var result runner.Result
	got.JSON(&result)
	if result.Verdict != want || !strings.Contains(got.String(), text) {
		t.Errorf("want %s with %q, got %s", want, text, got)
	}
}

func TestTheProblemCarriesItsBuild(t *testing.T) {
	testkit.Need(t, "gcc", "make")
	const rule = "prog: main.c\n\tgcc -o prog main.c\n"
	type files = testkit.Files
	for _, c := range []struct {
		name, spec string
		files      files // beside s/main.c, unless one of them is a source of the student's
		want       runner.Verdict
		text       string
	}{
		{"strict flags", "languages: {c: {flags: [-Werror, -ansi, -pedantic]}}\n", files{"s/main.c": printsOK + "// late\n"}, runner.CE, "C++ style"},
		{"no second try", "languages: {c: {flags: [-std=c11]}}\n", files{"s/main.c": "bool b;\n" + printsOK}, runner.CE, "bool"},
		{"no way out through C++", "languages: {c: {flags: []}}\n", files{"s/main.c": "#include <iostream>\nusing namespace std;\nint main() { cout << \"ok\"; }"}, runner.CE, "iostream"},
		{"a checker keeps the built-in flags", "languages: {c: {flags: [-ansi]}}\ncompare: {checker: check.c, protocol: testlib}\n",
			files{"p/check.c": "// yes\nint main(void) { for (int i = 0;;) return i; }\n"}, runner.AC, ""},
		{"commands that name files", "languages: {c: {build: [[gcc, -o, \"{out}/program\", calc.c]]}}\n", nil, runner.CE, "calc.c"},
		{"own Makefile", makesProg, files{"s/Makefile": "prog: main.c\r\n\tgcc -o prog main.c\r\n", "s/main.c": printsOK, "s/other.c": "int main(void) { return 1; }"}, runner.AC, ""},
		{"Makefile in a folder", makesProg, files{"s/README": "hi", "s/code/makefile": rule, "s/code/main.c": printsOK}, runner.AC, ""},
		{"a later target, and a lost folder", makesProg, files{"s/Makefile": "clean:\n\trm -f prog\nprog:\n\tgcc -o obj/p main.c; ln -s obj/p prog\n"}, runner.AC, ""},
		{"a stated run", runsScript, files{"s/Makefile": "all:\n\techo 'echo ok' >prog\n"}, runner.AC, ""},
		{"a compile error with a stated run", runsScript, files{"s/Makefile": rule, "s/main.c": "oops"}, runner.CE, "main.c:1"},
		{"a run that names its file", "languages: {c: {include: include, run: [sh, go.sh]}}\n", files{"p/include/go.sh": "echo ok\n"}, runner.AC, ""},
		{"a library among the flags", "languages: {c: {flags: [\"-Wl,--as-needed\", -lm], build: [[gcc, \"{flags}\", \"{sources}\", -o, \"{out}/program\"]]}}\n",
			files{"s/main.c": "#include <math.h>\ndouble f(double x) { return cbrt(x); }\n" + printsOK}, runner.AC, ""},
		{"no Makefile", makesProg, nil, runner.CE, "there is no Makefile"},
		{"no source for the rule", makesProg, files{"s/Makefile": rule, "s/mine.c": printsOK}, runner.CE, "No rule to make target"},
		{"no program", makesProg, files{"s/Makefile": "all:\n\tgcc -o other main.c\n"}, runner.CE, "left no file called prog"},
		{"an object file", makesProg, files{"s/Makefile": "all:\n\tgcc -c -o prog main.c\n"}, runner.CE, "not a program"},
		{"a link that leaves", makesProg, files{"s/Makefile": "all:\n\tln -s /bin/true prog\n"}, runner.CE, "left no file"},
		{"a compile error", makesProg, files{"s/Makefile": rule, "s/main.c": "int main(void) { oops }"}, runner.CE, "main.c:1"},
		{"a student's slip", makesProg, files{"s/Makefile": "all:\n\tgxc main.c\n"}, runner.CE, "gxc"},
		{"a missing compiler", makesProg, files{"s/Makefile": "all:\n\tgcc-1 main.c\n"}, runner.JE, "gcc-1"},
		{"the included Makefile wins", includes, files{"p/include/Makefile": rule, "s/GNUmakefile": "all:\n\tfalse\n", "s/Makefile.sh": "all:\n\tfalse\n"}, runner.AC, "in place of GNUmakefile"},
		{"a folder that the Makefile expects", includes, files{"p/include/Makefile": "prog:\n\tgcc -o prog src/main.c\n", "s/src/main.c": printsOK}, runner.AC, ""},
		{"a file named after its student", includes, files{"p/include/Makefile": rule, "s/alice.c": printsOK}, runner.AC, "copied as main.c"},
		{"a program handed in", includes, files{"p/include/Makefile": rule, "s/main.c": "oops", "s/prog": testkit.Script("echo ok")}, runner.CE, "main.c:1"},
		{"the problem's tool is missing", includes, files{"p/include/Makefile": "prog:\n\tcoursecc main.c && true\n"}, runner.JE, "coursecc"},
		{"the problem's Makefile is broken", includes, files{"p/include/Makefile": "prog:\n    gcc main.c\n"}, runner.JE, "Makefile is broken"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := testkit.Folder(t, files{"p/problem.yaml": c.spec + saysOK})
			hasSource := false
			for name := range c.files {
				hasSource = hasSource || strings.HasPrefix(name, "s/") && strings.HasSuffix(name, ".c")
			}
			if dir.Write(c.files); !hasSource {
				dir.Write(files{"s/main.c": printsOK})
			}
			wantBuild(t, dir, c.want, c.text)
		})
	}
}

func TestALoneReferenceNeedsNoMakefile(t *testing.T) {
	testkit.Need(t, "gcc", "make")
	dir := testkit.Folder(t, testkit.Files{"p/model.c": printsOK, "p/include/Makefile": "prog:\n\tgcc -o prog main.c list.c\n"})
	for _, spec := range []string{makesProg, includes} {
		dir.Write(testkit.Files{"p/problem.yaml": spec + "reference: model.c\ncases: [{input: x}]\n"})
		dir.Stdin("y").Grader("solve", "p").Want(0, "ok")
	}
	dir.Grader("show", "p").Want(0, "Build for c: make, which must leave prog")
}

func TestTheProblemWinsOverALanguageFile(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{
		"course.yaml":    `posix: {extensions: [.posix], tool: [sh], run: ["{tool}", "{main}"], env: [SAY=no]}`,
		"p/problem.yaml": "languages: {posix: {env: [SAY=ok]}}\n" + saysOK,
		"s/main.posix":   "echo $SAY\n",
	})
	wantBuild(t, dir, runner.AC, "", "--languages", "course.yaml")
}

func TestAProblemRunsNothingOnTheHost(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"s/main.posix": "echo ok\n"})
	mark := dir.Join("mark")
	dir.Write(testkit.Files{"bin/mine": testkit.Script("touch " + mark)})
	const posix = `languages: {posix: {extensions: [.posix], run: ["{tool}", "{main}"], `
	for keys, want := range map[string]runner.Verdict{
		`tool: [sh], version: [sh, -c, "touch ` + mark + `; echo 1"]`: runner.AC,
		`tool: [mine], version: ["{tool}"]`:                           runner.JE,
		`tool: ["` + dir.Join("bin/mine") + `"]`:                      runner.JE,
		`tool: ["../..` + dir.Join("bin/mine") + `"]`:                 runner.JE,
	} {
		dir.Write(testkit.Files{"p/problem.yaml": posix + keys + "}}\n" + saysOK})
		wantBuild(t, dir.Env("PATH="+dir.Join("bin")+":"+os.Getenv("PATH")), want, "")
		isolated := !strings.Contains(dir.Grader("run", "p", "s", "--format", "json").String(), `"none"`)
		if _, err := os.Stat(mark); err == nil && isolated {
			t.Fatalf("%s ran outside the sandbox", keys)
		}
	}
}

func TestBadBuildSettings(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"s/main.c": printsOK, "p/d.c": ""})
	for keys, want := range map[string]string{
		"c: {locate: [id]}":                             "cannot set locate",
		"c: {read: [/home]}":                            "cannot set read",
		"c: {flag: [-g]}":                               `unknown key "flag"`,
		"c: {flags: -g}":                                "flags must be a list",
		"c: {build: cmake}":                             "or the word make",
		"c: {build: make}":                              "needs program",
		"c: {program: a}":                               "program needs build: make",
		"c: {build: make, program: ../a}":               "cannot name a file",
		"c: {build: make, program: a, driver: d.c}":     "driver cannot be used",
		"c: {classpath: [d.c]}":                         "is for Java",
		"c: {syntax: go}":                               "the tool for Go",
		"go: {tool: [echo]}":                            "the tool for Go",
		`java: {classpath: ["lib/*.jar"]}`:              "matches no jar",
		`java: {classpath: ["../*.jar"]}`:               "outside the problem's folder",
		`java: {run: ["{sources}"]}`:                    "cannot use {sources}",
		"pyton: {run_flags: [-O]}":                      `"python"`,
		"perl: {extensions: [pl], tool: [a], run: [a]}": "after one dot",
	} {
		dir.Write(testkit.Files{"p/problem.yaml": saysOK + "languages:\n  " + keys + "\n"})
		dir.Grader("run", "p", "s").WantError(2, "problem.yaml:3: ", want)
	}
}

func TestJarsAreOnTheClassPath(t *testing.T) {
	testkit.Need(t, "javac")
	dir := testkit.Folder(t, testkit.Files{
		"Lib.java":    `public class Lib { public static String ok() { return "ok"; } }`,
		"s/Main.java": `public class Main { public static void main(String[] a) { System.out.println(Lib.ok()); } }`,
	})
	dir.Shell("javac Lib.java && mkdir -p p/lib && jar cf p/lib/course.jar Lib.class").Want(0)
	for _, keys := range []string{"include: lib", `classpath: ["lib/*.jar"]`} {
		dir.Write(testkit.Files{"p/problem.yaml": "limits: {time: 10s}\nlanguages: {java: {" + keys + "}}\n" + saysOK})
		wantBuild(t, dir, runner.AC, "")
	}
	dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	var before, after runner.Result
	dir.Grader("run", "handout", "s", "--format", "json").Want(0).JSON(&before)
	dir.Write(testkit.Files{"handout/lib/course.jar": dir.Read("p/lib/course.jar") + "\x00"})
	dir.Grader("run", "handout", "s", "--format", "json").JSON(&after)
	if before.ProblemDigest == after.ProblemDigest {
		t.Error("another jar left the digest as it was")
	}
}
