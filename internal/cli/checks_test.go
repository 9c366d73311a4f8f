package cli

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func judged(t *testing.T, dir testkit.Dir, work string, flags ...string) (result runner.Result, verdicts string) {
	t.Helper()
	dir.Grader(append([]string{"run", "p", work, "--format", "json"}, flags...)...).JSON(&result)
	for _, c := range result.Cases {
		verdicts += " " + string(c.Verdict)
	}
	return result, strings.TrimSpace(verdicts)
}

func TestRulesAreAlwaysReportedAndPaidOnlyForWork(t *testing.T) {
	testkit.Need(t, "python3")
	const right = "import course\ndef double(n):\n    return 2 * n  # not sorted\n"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `functions: ["double(n: int) -> int"]
languages: {python: {include: include}}
cases: [{forbid: [sorted, loop]}, {call: double(2), returns: 4}]`,
		"p/include/course.py": "for x in sorted([]): pass\n",
		"right.py":            right,
		"sorts.py":            "import course\ndef double(n):\n    return 2 * other([n])[0]\ndef other(a):\n    return sorted(a)\n",
		"wrong.py":            "def double(n):\n    return n\n",
		"broken.py":           "def double(n)\n    while n: pass\n",
		"unfinished.py":       "def double(n)\n",
	})
	for work, want := range map[string]struct {
		verdicts string
		score    float64
	}{"right.py": {"AC AC", 2}, "sorts.py": {"WA AC", 1}, "wrong.py": {"AC WA", 0}, "broken.py": {"WA SKIP", 0}, "unfinished.py": {"AC SKIP", 0}} {
		result, verdicts := judged(t, dir, work)
		if verdicts != want.verdicts || result.Score == nil || *result.Score != want.score {
			t.Errorf("%s: got %s in %+v", work, verdicts, result)
		} else if work == "sorts.py" && !slices.Equal(result.Cases[0].Detail.Places, []runner.Place{{File: work, Line: 5, Message: "`sorted` is not allowed"}}) {
			t.Errorf("the places are %v", result.Cases[0].Detail.Places)
		}
	}
	dir.Grader("run", "p", "broken.py").Want(1, "broken.py:2: a loop is not allowed\n  Rerun")
	dir.Grader("run", "p", "wrong.py").Want(1, "earn points only once")
	dir.Grader("show", "p").Want(0, "the program must not use `sorted` or a loop")

	dir.Write(testkit.Files{"p/problem.yaml": "cases: [{forbid: loop}]"})
	if result, _ := judged(t, dir, "wrong.py"); result.Score == nil || *result.Score != 1 {
		t.Errorf("with no case that runs it, got %+v", result)
	}
}

func TestEachStudentsBrokenRuleNamesTheirOwnFile(t *testing.T) {
	testkit.Need(t, "python3")
	const code = "\nwhile False: pass\n"
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{forbid: loop}]", "class/ann.py": code, "class/bob.py": code})
	dir.Grader("grade", "p", "class", "--out", "out").Want(0)
	var class struct {
		Students []struct {
			Student string
			Results []runner.Result
		}
	}
	testkit.Must(t, json.Unmarshal([]byte(dir.Read("out/results.json")), &class))
	if len(class.Students) != 2 {
		t.Fatalf("got %+v", class)
	}
	for _, s := range class.Students {
		if got := s.Results[0].Cases[0].Detail.Places; !slices.Equal(got, []runner.Place{{File: s.Student + ".py", Line: 2, Message: "a loop is not allowed"}}) {
			t.Errorf("%s: got %v", s.Student, got)
		}
	}
}

func TestAMissingLinterIsNotTheStudentsFault(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `cases: [{command: 'no-such-linter "$SOURCE" 2>&1', exit: any, answer: ""}]`, "a.py": "print(1)"})
	dir.Grader("run", "p", "a.py").Want(3, "command cannot be run on this machine")
}

func TestRulesThatCannotWorkAreRefused(t *testing.T) {
	for spec, want := range map[string]string{
		"{forbid: a, input: b}":                 "input cannot go with forbid",
		"{in: f}":                               "forbids and requires nothing",
		"{forbid: a, require: a}":               "both forbidden and required",
		"{forbid: [loops]}":                     "write loop or recursion",
		"{input: a, answer: b, memcheck: asan}": "valgrind",
	} {
		testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [" + spec + "]"}).Grader("show", "p").WantError(2, "problem.yaml:1:", want)
	}
}

func TestRulesPassOverDraftsAndWarnOfTheReference(t *testing.T) {
	testkit.Need(t, "gcc")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `{reference: model.c, cases: [{input: ""}, {forbid: loop}]}`,
		"p/model.c":      "int main(void) { for (;;) return 0; }",
		"work/main.c":    "int main(void) { return 0; }",
		"work/notes.c":   "while this is no C",
	})
	dir.Grader("run", "p", "work").Want(0)
	dir.Grader("verify", "p").Want(0, "model.c:1: a loop is not allowed")
}

func TestMemcheckUnderMake(t *testing.T) {
	testkit.Need(t, "gcc", "make", "python3")
	const makefile = "CC = gcc\nsum: src/sum.o\n\t$(CC) -s -o $@ $^\nsrc/sum.o:\n\tcd src && $(CC) -O2 -Werror -c sum.c\n"
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": `memcheck: true
languages: {c: {build: make, program: sum}}
cases:
  - {input: "1", answer: ok}
  - {input: "2", answer: ok}
  - {input: "2", answer: ok, memcheck: false}
  - {input: "3", answer: ok, command: '$PROGRAM | cat'}
  - {input: "4", answer: ok}
  - {input: "2", answer: other}
  - {command: 'echo ok', answer: ok}
  - {input: "5", answer: ok}`,
		"work/Makefile": makefile,
		"work/src/sum.c": `#include <stdio.h>
#include <stdlib.h>
int main(void) {
    char *line = 0; size_t size; volatile int hash = 1 << 30;
    if (getline(&line, &size, stdin) < 0) return 1;
    for (int i = 0; i < 2000; i++) fputs("a line of noise\n", stderr);
    hash *= 33;
    if (*line == '3') hash = line[size];
    if (*line == '4') *(volatile int *)0 = 1;
    if (*line == '5' && getenv("ASAN_OPTIONS")) abort();
    if (*line != '2') free(line);
    return puts("ok") < 0;
}`,
		"other.py": "print('ok')",
	})
	result, verdicts := judged(t, dir, "work")
	if verdicts != "AC RE AC RE RE WA AC JE" {
		t.Fatalf("got %s in %+v", verdicts, result)
	}
	for i, line := range map[int]int{1: 5, 3: 8, 4: 9} {
		if places := result.Cases[i].Detail.Places; len(places) != 1 || places[0].File != "src/sum.c" || places[0].Line != line {
			t.Errorf("case %d: got %v in %s", i+1, places, result.Cases[i].Message)
		}
	}
	if _, verdicts := judged(t, dir, "other.py", "--case", "2"); verdicts != "AC" {
		t.Errorf("Python got %s", verdicts)
	}
	dir.Write(testkit.Files{"work/Makefile": strings.Replace(makefile, "gcc", "/usr/bin/gcc", 1)})
	dir.Grader("run", "p", "work", "--case", "2").Want(3, "the sanitizers did not start")
}

func TestMemcheckOfCalls(t *testing.T) {
	testkit.Need(t, "gcc", "g++", "valgrind")
	const code = `#include <stdlib.h>
#include <string.h>
char *copy(const char *s) {
    char *t = (char *)malloc(*s == 'b' ? 1 : 2);
    if (*s == 'c') t = strdup(s);
    return strcpy(t, s);
}`
	dir := testkit.Folder(t, testkit.Files{"copy.c": code, "copy.cpp": code, "p/problem.yaml": `functions: ["copy(s: string) -> string"]
groups:
  - memcheck: true
    cases: &cases [{call: copy("a"), returns: '"a"'}, {call: copy("b"), returns: '"b"'}, {call: copy("c"), returns: '"c"'}]
  - {memcheck: valgrind, cases: *cases}`})
	for work, group := range map[string][]string{"copy.c": nil, "copy.cpp": {"--group", "group-1"}} {
		result, verdicts := judged(t, dir, work, group...)
		if strings.TrimSuffix(verdicts, " AC RE RE") != "AC RE RE" || !strings.HasPrefix(result.Cases[1].Message, work+":6: writes past the end") ||
			!strings.HasPrefix(result.Cases[2].Message, work+":4: allocates 2 bytes") {
			t.Errorf("%s: got %s in %+v", work, verdicts, result)
		}
	}
}
