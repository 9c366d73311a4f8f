package cli

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestAGivenFileIsFound(t *testing.T) {
	const (
		problem = `limits: {time: 5s}
cases:
  - {given: {data/in.txt: "abc\n"}, answer: ABC}
  - {given: {data/in.txt: "xyz\n"}, answer: XYZ}
  - {given: {data/in.txt: "xyz\n"}, answer: MINE}
`
		beside = "from pathlib import Path\nprint((Path(__file__).resolve().parent / 'data' / 'in.txt').read_text().upper())"
		node   = `console.log(require("fs").readFileSync(__dirname + "/data/in.txt", "utf8").toUpperCase())`
	)
	opens := func(path string) string { return "import os\nprint(open(" + path + ").read().upper())" }
	for name, c := range map[string]struct {
		tool  string
		files testkit.Files
	}{
		"beside the script":   {"python3", testkit.Files{"s/a.py": beside}},
		"beside a module":     {"python3", testkit.Files{"s/main.py": "import work", "s/work.py": beside}},
		"beside a stale copy": {"python3", testkit.Files{"s/a.py": beside, "s/data/in.txt": "mine"}},
		"in a subfolder":      {"python3", testkit.Files{"s/src/a.py": beside, "s/src/data/in.txt": "mine", "s/README.md": "Hello"}},
		"in Node":             {"node", testkit.Files{"s/a.js": node, "s/data/in.txt": "mine"}},
		"in a shell":          {"sh", testkit.Files{"s/a": testkit.Script(`tr a-z A-Z < "$(dirname "$0")/data/in.txt"`)}},
		"other letters":       {"python3", testkit.Files{"s/a.py": opens(`"Data/In.TXT"`), "s/Data/In.TXT": "mine"}},
		"joined":              {"python3", testkit.Files{"s/a.py": opens(`os.path.join("Data", "In.txt")`)}},
		"backslashes":         {"python3", testkit.Files{"s/a.py": opens(`"data\\in.txt"`)}},
		"as a resource": {"javac", testkit.Files{"s/data/in.txt": "mine", "s/A.java": `public class A { public static void main(String[] x) throws Exception {
System.out.print(new String(A.class.getResourceAsStream("/data/in.txt").readAllBytes()).toUpperCase()); } }`}},
		"in C": {"gcc", testkit.Files{"s/a.c": `#include <stdio.h>
int main(void) { FILE *f = fopen("DATA/in.txt", "r"); for (int i = 0; i < 3; i++) putchar(getc(f) - 32); }`}},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Need(t, c.tool)
			t.Parallel()
			c.files["p/problem.yaml"] = problem
			dir := testkit.Folder(t, c.files)
			dir.Grader("run", "p", "s", "--case", "1", "--case", "2").Want(0)
			dir.Grader("run", "p", "s", "--case", "3").Want(1, "WA")
		})
	}
}

func TestAFileWrittenBesideTheScriptCounts(t *testing.T) {
	testkit.Need(t, "python3")
	const here = "import os\nhere = os.path.dirname(__file__)\n"
	const appends = here + "open(here + '/log.txt', 'a').write('b')\nopen(here + '/out.txt', 'w').write('c')"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "limits: {time: 5s}\ncases: [{given: {log.txt: a}, writes: {log.txt: ab, out.txt: c}}]",
		"top.py":         appends, "deep/src/a.py": appends, "deep/README.md": "Hello",
		"idle/a.py": here + "open(here + '/log.txt', 'a').write('b')\n'out.txt'", "idle/out.txt": "c",
		"crash/main.py": "import work", "crash/work.py": here + "int(open(here + '/log.txt').read())",
	})
	dir.Grader("run", "p", "top.py").Want(0)
	dir.Grader("run", "p", "deep").Want(0)
	dir.Grader("run", "p", "idle").Want(1, "WA")
	dir.Grader("run", "p", "crash").Want(1, "ValueError", `File "work.py"`)
}

func TestACourseLanguageKeepsItsFileNames(t *testing.T) {
	testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `cases: [{input: "", answer: "2"}]`,
		"shell.yaml":     `shell: {extensions: [.s], tool: [sh], run: ["{tool}", "{main}"]}`,
		"s/sum.S":        ". ./helpers.S\ntwo\n", "s/helpers.S": "two() { echo 2; }\n",
	}).Grader("run", "p", "s", "--languages", "shell.yaml").Want(0)
}

func TestAnInheritedMainStarts(t *testing.T) {
	testkit.Need(t, "javac")
	const base = "abstract class Base { abstract int f(); void main() { System.out.println(f()); } }\n"
	const heir = "public class Main extends Base { int f() { return 3; } }\n"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `{limits: {time: 5s}, cases: [{input: "", answer: "3"}]}`,
		"one/Main.java":  base + heir, "two/Base.java": base, "two/Main.java": heir,
		"interface/Main.java": "interface Task { int f(); default void main() { System.out.println(f()); } }\n" +
			"public class Main implements Task { public int f() { return 3; } }",
		"concrete/Main.java": "class Base { int f() { return 0; } void main() { System.out.println(f()); } }\n" + heir,
	})
	for _, submission := range []string{"one", "two", "interface", "concrete"} {
		dir.Grader("run", "p", submission).Want(0)
	}
}

func TestAStrayInAnotherLanguageHoldsNoGrade(t *testing.T) {
	testkit.Need(t, "python3")
	const plot = "plot(1:3)\n"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "cases: [{input: 1, answer: 1}, {input: 2, answer: 2}, {input: 3, answer: 3}, {input: 4, answer: 5}]",
		"near/a.py":      "print(input())", "near/plot.m": plot,
		"far/a.py": "print(input() * 2)", "far/plot.m": plot,
		"idle/a.py": "print(1)", "idle/plot.m": plot,
	})
	dir.Grader("run", "p", "near").Want(1, "3 of 4")
	dir.Grader("run", "p", "far").WantError(2, "plot.m")
	dir.Grader("run", "p", "idle").WantError(2, "plot.m")
}

func TestAllHeadersWithoutGCC(t *testing.T) {
	testkit.Slow(t)
	probe := exec.Command("clang++", "-stdlib=libc++", "-fsyntax-only", "-x", "c++", "-")
	probe.Stdin = strings.NewReader("#include <cstddef>")
	if probe.Run() != nil {
		t.Skip("needs Clang with libc++")
	}
	dir := testkit.Folder(t, testkit.Files{"mac.yaml": "cpp: {tool: [clang++], flags: [-O2, -std=gnu++20, -stdlib=libc++]}"})
	sample := filepath.Join(testkit.Root(t), "problems/two-cart/_submissions/accepted/solution.cpp")
	dir.Grader("run", "two-cart", sample, "--case", "sample-1", "--languages", "mac.yaml").Want(0)
}

// On a Mac's usual volume, names that differ only in the case of letters are one file.
func TestNoFileOfOursDiffersOnlyInCase(t *testing.T) {
	testkit.Need(t, "gcc")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `cases: [{input: "", answer: "3"}]`,
		"s/stack.h":      "static int three(void) { return 3; }\n",
		"s/main.c":       "#include <stdio.h>\n#include \"Stack.h\"\nint main(void) { printf(\"%d\", three()); }\n",
	})
	dir.Env("GRADER_CACHE="+dir.Join("cache")).Grader("run", "p", "s").Want(0)
	testkit.Need(t, "python3")
	dir.Write(testkit.Files{"data/main.py": "import os\nprint(int(open('Two.txt').read()) + len(os.listdir()))", "data/two.txt": "2"})
	dir.Grader("run", "p", "data").Want(0)
	seen := map[string]bool{}
	testkit.Must(t, filepath.WalkDir(dir.Join("cache"), func(name string, _ fs.DirEntry, err error) error {
		if seen[strings.ToLower(name)] {
			t.Errorf("%s is there twice", name)
		}
		seen[strings.ToLower(name)] = true
		return err
	}))
}

func TestALargeGivenFileMayBeOpenedForWriting(t *testing.T) {
	testkit.Need(t, "python3")
	testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "limits: {time: 5s}\ncases: [{given: [big.txt], answer: xx}]", "p/big.txt": strings.Repeat("x", 2<<20),
		"a.py": "print(open('big.txt', 'r+').read(2))",
	}).Grader("run", "p", "a.py").Want(0)
}

func TestAModuleIsFoundInAnyCaseOfLetter(t *testing.T) {
	testkit.Need(t, "node")
	testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `{limits: {time: 5s}, cases: [{input: "", answer: "3"}]}`,
		"s/main.js":      `console.log(require("./Helper").three)`, "s/helper.js": "module.exports = {three: 3}",
	}).Grader("run", "p", "s").Want(0)
}

func TestAnUnreadCheckerHoldsAWrongAnswer(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{
		"p/1.in": "1\n", "p/1.ans": "1\n", "p/checker.cpp": "",
		"same": testkit.Script("cat"), "other": testkit.Script("echo 1.0"), "crash": testkit.Script("exit 1"),
	})
	dir.Grader("run", "p", "same").Want(0)
	dir.Grader("run", "p", "other").Want(3, "held", "checker.cpp")
	dir.Grader("run", "p", "crash").Want(1)
}

func TestALeftOutDataFileHoldsTheFailureThatNamesIt(t *testing.T) {
	testkit.Need(t, "python3")
	words := strings.Repeat("x", 600<<10)
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "{limits: {time: 5s}, cases: [{input: words.txt, answer: x}]}",
		"needs/a.py":     "print(open(input()).read(1))", "needs/words.txt": words,
		"wrong/a.py": "print(open('/dev/null').read())", "wrong/words.txt": words,
	})
	dir.Grader("run", "p", "needs").Want(3, "held", "words.txt")
	dir.Grader("run", "p", "wrong").Want(1)
}
