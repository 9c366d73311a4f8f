package runner

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/submission"
)

const (
	sumSpec = `groups:
  - {name: shown, cases: [{input: "1 2", answer: "3"}, {input: "2 2", answer: "4"}]}
  - {name: secret, hidden: true, cases: [{input: "5 6", answer: "11"}]}
`
	sumPy     = "print(sum(map(int, input().split())))\n"
	wrongPy   = "print(input())\n"
	shownPy   = "print(min(4, sum(map(int, input().split()))))\n"
	pyCharm   = "def print_hi(name):\n    print(f'Hi, {name}')\nif __name__ == '__main__':\n    print_hi('PyCharm')\n"
	sumC      = "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }\n"
	helloC    = "#include <stdio.h>\nint main(void) { puts(\"Hello, World!\"); }\n"
	offsetPy  = "print(sum(map(int, input().split())) + int(open('offset.csv').read()))\n"
	eitherPy  = "import os, sys\nprint(sum(map(int, (open('input.txt') if os.path.exists('input.txt') else sys.stdin).read().split())))\n"
	heldGrade = "held"
)

type handIn struct {
	files []string // names and texts
	want  string   // the verdict, or heldGrade
	says  string   // in the notes, the messages, or the reason for holding
}

func folder(t testing.TB, files ...string) *submission.Source {
	t.Helper()
	var list []submission.File
	for i := 0; i < len(files); i += 2 {
		list = append(list, submission.File{Path: files[i], Data: []byte(files[i+1])})
	}
	s, err := submission.FromFiles("work", list)
	must(t, err)
	return s
}

func zipped(t testing.TB, name, text string) string {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	w, err := z.Create(name)
	must(t, err)
	_, err = w.Write([]byte(text))
	must(t, errors.Join(err, z.Close()))
	return out.String()
}

func notebook(t testing.TB, language string, code ...string) string {
	cells := []any{map[string]any{"cell_type": "markdown", "source": "# Homework"}}
	for _, source := range code {
		cells = append(cells, map[string]any{"cell_type": "code", "source": strings.SplitAfter(source, "\n")})
	}
	data, err := json.Marshal(map[string]any{"cells": cells, "metadata": map[string]any{"kernelspec": map[string]string{"language": language}}})
	must(t, err)
	return string(data)
}

// handInAll judges each twice, and the second time must run nothing. "!text" must not be said.
func handInAll(t *testing.T, spec string, problemFiles []string, all map[string]handIn) {
	suite := openSuite(t, 2, spec, problemFiles...)
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			store := new(mapStore)
			for _, again := range []bool{false, true} {
				r, err := Judge(t.Context(), suite, folder(t, c.files...), Options{Store: store})
				var got, said string
				if held, ok := errors.AsType[*submission.UnusableError](err); ok {
					got, said = heldGrade, held.Reason
				} else {
					must(t, err)
					got, said = string(r.Verdict), strings.Join(r.Notes, "\n")+r.BuildLog
					if d := r.Cases[0].Detail; d != nil {
						said += d.Stderr
					}
				}
				text, unwanted := strings.CutPrefix(c.says, "!")
				if puts := store.takePuts(); got != c.want || strings.Contains(said, text) == unwanted || again && puts > 0 {
					t.Fatalf("got %s after %d new outcomes, want %s and %q in:\n%s", got, puts, c.want, c.says, said)
				}
			}
		})
	}
}

func TestTheWrongFileIsNeverGraded(t *testing.T) {
	testkit.Slow(t)
	need(t, "python3")
	need(t, "gcc")
	handInAll(t, sumSpec+"allow: [python, c]", nil, map[string]handIn{
		"editor's sample":       {[]string{"main.py", pyCharm, "sum.py", sumPy}, "AC", "graded sum.py, which passes 2 of the first 2 cases; main.py passes 0"},
		"sample and wrong work": {[]string{"main.py", pyCharm, "sum.py", wrongPy}, "WA", "graded sum.py"},
		"sample and a slip":     {[]string{"main.c", helloC, "sum.c", sumC + "}"}, "CE", "sum.c:"},
		"sample in C":           {[]string{"main.c", helloC, "sum.py", sumPy}, "AC", "graded sum.py"},
		"named as a test":       {[]string{"main.py", pyCharm, "sum_test.py", sumPy}, "AC", "graded sum_test.py"},
		"nothing to start":      {[]string{"main.py", pyCharm, "sum.py", "def main():\n    " + sumPy}, heldGrade, "may be in sum.py"},
		"two wrong":             {[]string{"main.py", wrongPy, "sum.py", wrongPy + "#"}, heldGrade, "main.py fails (WA), and the work may be in sum.py"},
		"told apart by hidden":  {[]string{"a.py", shownPy, "b.py", sumPy}, heldGrade, "may be in b.py"},
		"main and a draft":      {[]string{"main.py", shownPy, "draft.py", sumPy}, "WA", "does not use draft.py"},
		"an old copy":           {[]string{"sum.py", wrongPy, "old/sum.py", sumPy}, "WA", "!graded"},
		"an archive":            {[]string{"test_sum.py", "print(0)", "hw.zip", zipped(t, "sum.py", sumPy)}, heldGrade, "may be in hw.zip"},
		"an archive, unneeded":  {[]string{"sum.py", sumPy, "hw.zip", zipped(t, "sum.py", wrongPy)}, "AC", "ignored hw.zip"},
		"an archive of itself":  {[]string{"sum.py", wrongPy, "hw.zip", zipped(t, "sum.py", wrongPy)}, "WA", ""},
		"another language":      {[]string{"main.py", pyCharm, "Sum.java", "class Sum {}"}, heldGrade, "may be in Sum.java"},
		"no extension":          {[]string{"main.py", wrongPy, "sum", sumPy}, heldGrade, "may be in sum"},
		"only notes":            {[]string{"main.py", wrongPy, "notes.txt", "It calls print() on the sum.", "README.txt", sumPy}, "WA", ""},
		"saved by Notepad":      {[]string{"main.py", pyCharm, "sum.py.txt", sumPy}, heldGrade, "may be in sum.py.txt"},
		"starter files": {[]string{"sum.py", wrongPy, "README.md", "# Sum", "utils.py", "def f(): pass", "test_sum.py", "print(1)", "run.sh", "#!/bin/sh",
			"starter.py", "input()", "starter.zip", zipped(t, "sum.py", "pass"), "data.zip", zipped(t, "1.in", "1 2")}, "WA", ""},

		"notebook": {[]string{"utils.py", "def f(): pass", "hw.ipynb", notebook(t, "python", "%matplotlib inline\n!pip install it's\nlen?", "%%bash\nls -l",
			"%%time\nif True:\n    %cd ..\nn = 5\nzero = (5\n%n) + len('''\n!a''') - 3", "%time print(sum(map(int, input().split())) + zero)")}, "AC", "code cells of hw.ipynb"},
		"notebook's crash":  {[]string{"hw.ipynb", notebook(t, "python", "x = 0\n", "", "%ls\nprint(1 / x)")}, "WA", `"hw.ipynb", code cell 3, line 2`},
		"notebook's syntax": {[]string{"hw.ipynb", notebook(t, "python", sumPy, "x = = 1")}, "AC", `"hw.ipynb", code cell 2, line 1`},
		"no cell compiles":  {[]string{"hw.ipynb", notebook(t, "python", "x = = 1")}, "CE", `"hw.ipynb", code cell 1, line 1`},
		"notebook in R":     {[]string{"hw.ipynb", notebook(t, "R", "cat(3)")}, heldGrade, `a notebook in "R"`},
		"damaged notebook":  {[]string{"hw.ipynb", `{"cells": [`, "utils.py", "def f(): pass"}, heldGrade, "may be in hw.ipynb"},
	})
}

func TestDataFilesAreInTheWorkingFolder(t *testing.T) {
	testkit.Slow(t)
	need(t, "python3")
	const lists = "import os\nassert sorted(os.listdir()) == ['both.txt', 'level1.bin'] and open('both' + '.txt').read() == 'staff'\n"
	handInAll(t, sumSpec+"languages: {python: {include: given}}", []string{"given/both.txt", "staff"}, map[string]handIn{
		"named":            {[]string{"main.py", offsetPy, "offset.csv", "0"}, "AC", "!without"},
		"changed":          {[]string{"main.py", offsetPy, "offset.csv", "1"}, "WA", "!without"},
		"beside the entry": {[]string{"README.md", "", "src/main.py", offsetPy, "src/offset.csv", "0"}, "AC", ""},
		"another case":     {[]string{"main.py", offsetPy, "Offset.CSV", "0"}, "AC", ""},
		"both cases":       {[]string{"main.py", offsetPy, "Offset.CSV", "1", "offset.csv", "0"}, "AC", ""},
		"a folder's case":  {[]string{"main.py", "open('Data/a.txt')\n" + sumPy, "data/a.txt", "0"}, "AC", ""},
		"a computed name": {[]string{"main.py", "import configparser\nassert configparser.ConfigParser().read('a' + '.ini')\n" + sumPy,
			"a.ini", "[a]"}, "AC", ""},
		"writes beside itself":  {[]string{"main.py", "open(__file__ + '.log', 'w')\n" + sumPy}, "JE", ""},
		"goes there and writes": {[]string{"main.py", "import os, sys\nos.chdir(sys.path[0])\nopen('a.log', 'w')\n" + sumPy}, "JE", ""},
		"a database there":      {[]string{"main.py", "import sqlite3\nsqlite3.connect(__file__ + '.db')\n" + sumPy}, "JE", ""},
		"goes there and reads":  {[]string{"main.py", "import os, sys\nos.chdir(sys.path[0])\n" + offsetPy, "offset.csv", "0"}, "AC", ""},
		"a script that is read": {[]string{"main.py", "exec(open('f.py').read())\nf()\n" + sumPy, "f.py", "def f(): pass"}, "AC", ""},
		"a folder on the path":  {[]string{"main.py", "import sys\nsys.path.append('./lib')\nimport f\n" + sumPy, "lib/f.py", "def f(): pass"}, "AC", "!does not use"},
		"writes elsewhere":      {[]string{"main.py", "open('/usr/a.log', 'w')\n" + sumPy}, "RE", ""},
		"what is there": {[]string{"main.py", lists + "open(os.path.dirname(__file__) + '/level%d.bin' % 1)\n" + sumPy,
			"both.txt", "student", "level1.bin", "\x00\x01", "README.md", "#", "unused.dat", strings.Repeat("x", 600<<10)}, "AC", "not named in the code: unused.dat"},
		"stale input": {[]string{"main.py", eitherPy, "input.txt", "7 7"}, "AC", "ran without input.txt"},
	})
	handInAll(t, `groups: [{name: a, cases: [{input: "1 2", answer: "3"}]}, {name: b, hidden: true, cases: [{input: "2 2"}]}]
reference: ref`, []string{"ref/main.py", offsetPy, "ref/offset.csv", "0"}, map[string]handIn{
		"a copy of the sample": {[]string{"main.py", eitherPy, "input.txt", "1 2\r\n"}, "AC", "ran without input.txt"},
	})
}

func TestAnIncludedEntryPointFindsTheStudentsCode(t *testing.T) {
	const (
		mainC    = "#include <stdio.h>\nint add(int, int);\nvoid show(int n) { printf(\"%d\", n); }\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); show(add(a, b)); }\n"
		addC     = "int add(int a, int b) { return a + b; }\n"
		scratchC = addC + "int main(void) { return add(1, 2); }\n"
		addPy    = "def add(a, b): return a + b\nif __name__ == '__main__': print(add(1, 1))\n"
		addGo    = "package main\nfunc add(a, b int) int { return a + b }\nfunc main() { println(add(1, 2)) }\n"
		addJava  = "class Calc { static int add(int a, int b) { return a + b; } }\n"
		mainJava = "public class Main { public static void main(String[] x) throws Exception { var in = new java.util.Scanner(System.in); System.out.println(%s); } }\n"
	)
	for _, c := range []struct {
		language, tool, name, text string
		handIns                    map[string]handIn
	}{
		{"c", "gcc", "main.c", mainC, map[string]handIn{
			"scratch main":   {[]string{"add.c", scratchC}, "AC", "the problem's own main was used in place of that in add.c"},
			"called main.c":  {[]string{"main.c", mainC + addC}, "AC", "main.c was built beside"},
			"edited starter": {[]string{"main.c", scratchC, "add.c", addC, "try.c", scratchC + "\n"}, "AC", "!in place of"},
			"a slip":         {[]string{"main.c", scratchC + "int x = ;"}, "CE", "main.c:3"},
		}},
		{"cpp", "g++", "main.cpp", "#include \"calc.h\"\n" + mainC, map[string]handIn{"as a header": {[]string{"main.cpp", scratchC}, "AC", "copied as calc.h"}}},
		{"python", "python3", "main.py", "import sys, calc\nprint(calc.add(*map(int, input().split())))", map[string]handIn{
			"called main.py": {[]string{"main.py", addPy}, "AC", "copied as calc.py"},
			"no such name":   {[]string{"main.py", sumPy}, heldGrade, "may be in main.py"},
		}},
		{"python", "python3", "main.py", "print(__import__('calc' + 'ulator').add(*map(int, input().split())))", map[string]handIn{
			"computed import": {[]string{"calculator.py", addPy}, "AC", "!does not use"},
		}},
		{"javascript", "node", "main.js", "console.log(require('./calc').add(...require('fs').readFileSync(0, 'utf8').split(' ').map(Number)))", map[string]handIn{
			"called main.js": {[]string{"main.js", "exports.add = (a, b) => a + b"}, "AC", "copied as calc.js"},
		}},
		{"go", "go", "main.go", "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(add(a, b)) }", map[string]handIn{
			"scratch main": {[]string{"add.go", addGo}, "AC", "in place of"}, "called main.go": {[]string{"main.go", addGo}, "AC", "built beside"},
		}},
		{"java", "javac", "Main.java", strings.Replace(mainJava, "%s", "Calc.add(in.nextInt(), in.nextInt())", 1), map[string]handIn{
			"called Main.java": {[]string{"Main.java", addJava + strings.Replace(mainJava, "%s", "0", 1)}, "AC", "built beside"},
		}},
		{"java", "javac", "Main.java", strings.Replace(mainJava, "%s", `Class.forName("Calc").getDeclaredMethods()[0].invoke(null, in.nextInt(), in.nextInt())`, 1), map[string]handIn{
			"loaded by name": {[]string{"Calc.java", addJava}, "AC", "!does not use"},
		}},
		{"rust", "rustc", "main.rs", `mod calc; fn main() { let s = std::io::read_to_string(std::io::stdin()).unwrap();
			println!("{}", s.split_whitespace().map(|w| w.parse().unwrap()).fold(0, calc::add)); }`, map[string]handIn{
			"called main.rs": {[]string{"main.rs", "pub fn add(a: i32, b: i32) -> i32 { a + b }\nfn main() {}"}, "AC", "copied as calc.rs"},
		}},
	} {
		t.Run(c.language, func(t *testing.T) {
			if c.language != "c" && c.language != "python" {
				testkit.Slow(t)
			}
			need(t, c.tool)
			handInAll(t, sumSpec+"languages: {"+c.language+": {include: given}}", []string{"given/" + c.name, c.text}, c.handIns)
		})
	}
}
