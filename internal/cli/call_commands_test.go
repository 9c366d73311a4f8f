package cli

import (
	"maps"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestShowPrintsEachPartOfACall(t *testing.T) {
	dir := testkit.Folder(t, copying)
	dir.Grader("show", "p").Want(0, "upper, command\n    $PROGRAM 'in file' out.txt", "upper, given in file\n    abc", "upper, writes out.txt\n    ABC",
		"usage, given words.txt\n  usage, exit status: 1", "usage, standard error contains\n    Usage")
	dir.Write(testkit.Files{"p/problem.yaml": `cases: [{args: a, stderr: ""}]`})
	dir.Grader("show", "p").Want(0, "1, standard error: empty")
	dir.Write(testkit.Files{"p/problem.yaml": "compare: contains\ncases: [{input: 41, answer: {regex: '^4 coins?$', shown: 4 coins}}, {input: 1, answer: 1}]"})
	shown := dir.Grader("show", "p").Want(0, "must contain the answer", "1, output has\n    4 coins", "2, output contains\n    1").Stdout
	if shown += dir.Grader("show", "p", "--answer", "1").Want(0, "4 coins").Stdout; strings.Contains(shown, "coins?") {
		t.Errorf("the pattern is shown:\n%s", shown)
	}
}

func TestACallIsAddedRefreshedAndRemoved(t *testing.T) {
	dir := testkit.Folder(t, copying)
	dir.Write(testkit.Files{"small": "one\n", "song": "a\x00b\r\n", "windows": "x\r\n"})
	before := dir.Snapshot()
	add := func(given string) testkit.Outcome {
		return dir.Grader("case", "add", "p", "--args", "in out", "--given", "in="+given, "--writes", "out")
	}
	add("small").Want(0, "Added case-4", "writes: out", "not checked")
	add("song").Want(0, "data/case-5.given/in", "data/case-5.written/out")
	add("windows").Want(0)
	add("song").WantError(1, "duplicate of the case case-5")
	if got := dir.Read("p/data/case-5.written/out"); got != "A\x00B\r\n" {
		t.Errorf("stored %q", got)
	}
	dir.Grader("run", "p", "p/copy").Want(0, "6/6")
	dir.Grader("run", "p", "wrong", "--case", "case-4", "--reveal").Want(1, `expected "ONE"`)

	dir.Write(testkit.Files{"p/copy": strings.Replace(copying["p/copy"], "A-Z", "b-za", 1)})
	dir.Grader("case", "refresh", "p").Want(0, "case-4, out, line 1:\n  - ONE\n  + pof", "case-5, out: binary", "Changed 3 of 3")
	dir.Grader("verify", "p").Want(0)
	dir.Write(testkit.Files{"p/copy": copying["p/copy"]})

	dir.Grader("case", "rm", "p", "case-4", "case-5", "case-6").Want(0, "deleted data/case-5.given/in")
	if after := dir.Snapshot(); !maps.Equal(before, after) {
		t.Errorf("left %q", after)
	}
}

func TestALooseAnswerIsCheckedAndNeverRefreshed(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"p/ref": testkit.Script(`echo "Got $1"; exit "${2:-0}"`), "big": strings.Repeat("x", 5000),
		"p/problem.yaml": "reference: ref\ncases:\n  - {args: a, answer: a, compare: contains}\n"})
	add := func(flags ...string) testkit.Outcome {
		return dir.Grader(append([]string{"case", "add", "p"}, flags...)...)
	}
	add("--args", "-n", "--contains", "n").Want(0)
	add("--args", "c d", "--args", "0", "--regex", "c +d$", "--shown", "c d").Want(0)
	add("--args", "e 3", "--exit", "3", "--answer", "Got e").Want(0)
	add("--command", "$PROGRAM f | tr f F").Want(0, "answer: Got F")
	before := dir.Snapshot()
	add("--args", "g", "--contains", "h", "--given", "big").WantError(1, `does not contain "h"`)
	add("--args", "g", "--exit", "1").WantError(1, "expected 1")
	add("--args", "g", "--regex", "(").WantError(2, "does not compile")
	add("--args", "g", "--exit", "300").WantError(2, "from 0 to 255")
	add("--given", "../big=big").WantError(2, "not inside")
	add("--writes", "/out").WantError(2, "not inside")
	add("--args", "g", "--shown", "x").WantError(2, "needs --regex")
	dir.Grader("case", "refresh", "p").Want(0, "Changed 0 of 2")
	if after := dir.Snapshot(); !maps.Equal(before, after) {
		t.Errorf("left %q", after)
	}
	dir.Write(testkit.Files{"p/ref": testkit.Script(`echo "Has $1"; exit "${2:-0}"`)})
	dir.Grader("case", "refresh", "p").Want(0, "+ Has e", "Changed 2 of 2")
	dir.Grader("solve", "p", "--args", "z").Want(0, "Has z")
}

func TestStressKeepsTheCall(t *testing.T) {
	const top = "reference: ref\ngenerator: gen\ncases:\n  - {input: 1, args: [out], given: {step: 1}, answer: {regex: '2'}}\n"
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": top, "p/gen": testkit.Script(`echo "$(($1 % 90 + 10))"`),
		"p/ref": testkit.Script(`read n; echo $((n + $(cat step))) | tee "$1"`), "wrong": testkit.Script(`read n; echo $((n + 1)) | tee "$1"`)})
	dir.Grader("stress", "p", "wrong").WantError(2, "a contains or a regex")
	dir.Grader("case", "gen", "p", "--args", "out", "--given", "step=p/gen", "--writes", "../out").WantError(2, "not inside")
	dir.Write(testkit.Files{"p/five": "5\n"})
	dir.Grader("case", "gen", "p", "--args", "out", "--given", "step=p/five", "--writes", "out").Want(0)
	dir.Grader("stress", "p", "wrong", "--time", "2m", "--shrink-time", "0", "--save").Want(1, "$PROGRAM out", "Given step", "Saved as the case stress")
	dir.Grader("run", "p", "wrong", "--case", "stress").Want(1, "Written out")
	dir.Grader("run", "p", "p/ref").Want(0, "3/3")
}

func TestOnlyTheStudentsFilesGiveWayToWrittenOnes(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/include/log.txt": "old\n", "s/own.txt": "stale\n",
		"s/main.py":      "for name in 'log.txt', 'own.txt':\n    open(name, 'a').write('new')\n",
		"p/problem.yaml": "languages: {python: {include: include}}\ncases: [{writes: {log.txt: \"old\\nnew\", own.txt: new}}]"})
	dir.Grader("run", "p", "s").Want(0)
}

func TestAVoidMainMeetsNoExitStatusByChance(t *testing.T) {
	testkit.Need(t, "gcc")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{exit: nonzero}]", "s.c": "#include <stdio.h>\nvoid main(void) { printf(\"Usage\"); }\n"})
	dir.Grader("run", "p", "s.c").Want(1, "exited with status 0")
}

func TestAWrongWrittenFileEarnsItsHint(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"p/reversed": testkit.Script(`printf '%s\000%s' "$2" "$1" >out`),
		"p/ref": testkit.Script(`printf '%s\000%s' "$1" "$2" >out`), "other": testkit.Script(`printf '%s\000' "$1" >out`),
		"p/problem.yaml": "reference: ref\ncases: [{args: a b, writes: [out]}]\nsubmissions: [{path: reversed, expect: WA, hint: Mind the order.}]"})
	dir.Grader("run", "p", "p/reversed").Want(1, "Mind the order.")
	if got := dir.Grader("run", "p", "other").Want(1).Stdout; strings.Contains(got, "Mind") {
		t.Error(got)
	}
}

func TestShowStatesEachWayOfComparing(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `groups:
- {name: method, cases: [{forbid: [loop]}]}
- {name: small, cases: [{input: 1, answer: 1}, {input: 2, answer: 2}]}
- {name: menu, compare: contains, cases: [{input: 3, answer: 3}]}
- {name: large, cases: [{input: 4, answer: 4}]}
`, "one/problem.yaml": "compare: contains\ncases: [{forbid: [loop]}, {input: 1, answer: 1}]"})
	dir.Grader("show", "p").Want(0, "Output in small, large: compared line by line", "Output in menu: must contain the answer")
	dir.Grader("show", "one").Want(0, "Output: must contain the answer")
}
