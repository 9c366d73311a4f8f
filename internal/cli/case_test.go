package cli

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"sync"
	"testing"

	"grader/internal/e2e/testkit"
)

// echoProblem is the problem "p", whose answer is its input. Inputs that hold "bad" are illegal.
func echoProblem(t *testing.T, cases string, files testkit.Files) testkit.Dir {
	t.Helper()
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": echoHead + cases,
		"p/solve":        testkit.Script("cat"),
		"p/validate":     testkit.Script("if grep -qa bad; then echo 'a bad word' >&2; exit 1; fi"),
		"p/generate":     testkit.Script(`echo "$@"`),
	})
	dir.Write(files)
	return dir
}

const echoHead = "# Mine.\nreference: solve\nvalidator: validate\ngenerator: generate\n"

func wantCases(t *testing.T, dir testkit.Dir, want string) {
	t.Helper()
	if got := dir.Read("p/problem.yaml"); got != echoHead+want {
		t.Errorf("the file is\n%s\nwant\n%s", got, echoHead+want)
	}
}

func wantNoChange(t *testing.T, dir testkit.Dir, act func()) {
	t.Helper()
	before := dir.Snapshot()
	if act(); !maps.Equal(before, dir.Snapshot()) {
		t.Errorf("the files changed to %q", dir.Snapshot())
	}
}

func TestARefusedEditChangesNothing(t *testing.T) {
	dir := echoProblem(t, `groups:
- {name: first, points: 1, cases: [&a {name: a, input: x}, {<<: *a, name: b}]}
- {name: many, points: 1, cases: [{name: r, generate: g, count: 3}]}
- {name: one, points: 1, cases: [{name: only, input: y}]}
`, testkit.Files{"large.in": strings.Repeat("1\n", 100), "bad.in": "bad\n"})
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"add p large.in bad.in --group fresh", 1, "bad.in: illegal input: a bad word"},
		{"add p", 1, "duplicate of the case a"},
		{"add p large.in --name only", 1, "named only already"},
		{"add p large.in --answer 5", 1, "the reference disagrees"},
		{"add p large.in --answer lost.ans", 2, "lost.ans does not exist"},
		{"add p large.in --group frist", 2, `did you mean "first"?`},
		{"add p large.in --hidden", 2, "exists already"},
		{"add p large.in bad.in --name z", 2, "for one input"},
		{"add two-cart", 2, "grader new DIR --from two-cart"},
		{"gen p bad", 1, "with seed 1: illegal input"},
		{"gen p g --seed 2", 1, "in the case r-2"},
		{"gen p g --name r", 1, "in use"},
		{"rm p a", 2, "anchor &a"},
		{"rm p r-2", 2, "to remove them all, name r"},
		{"rm p only", 2, "points but no cases"},
		{"rm p r-3 only2", 2, `did you mean "only"?`},
	} {
		wantNoChange(t, dir, func() {
			dir.Stdin("\ufeffx\r\n").Grader(strings.Fields("case "+c.line)...).WantError(c.status, c.says)
		})
	}
}

func TestRemovingFromPatternsAndCounts(t *testing.T) {
	dir := echoProblem(t, "cases: [{files: d/*.in}, {name: r, generate: g, count: 3}, {name: own, input_file: x, answer_file: d/2.ans}, {name: z, input: z}]\n",
		testkit.Files{"p/d/1.in": "1", "p/d/1.ans": "1", "p/d/2.in": "2", "p/d/2.ans": "2", "p/x": "2"})
	dir.Grader("case", "rm", "p", "1", "r-3").Want(0, "deleted d/1.in", "deleted d/1.ans")
	wantCases(t, dir, "cases: [{files: d/*.in}, {name: r, generate: g, count: 2}, {name: own, input_file: x, answer_file: d/2.ans}, {name: z, input: z}]\n")
	dir.Grader("case", "rm", "p", "2", "r").Want(0, "Removed 2, r-1, r-2.")
	wantCases(t, dir, "cases: [{name: own, input_file: x, answer_file: d/2.ans}, {name: z, input: z}]\n")
	if dir.Read("p/d/2.ans") != "2" {
		t.Error("an answer that another case reads was changed")
	}
}

func TestGenFollowsTheSeedsInUseAndMakesAGroup(t *testing.T) {
	const start = "groups:\n  - name: a\n    points: 5\n    cases:\n      - {generate: 3 4, count: 2}\n"
	dir := echoProblem(t, start, nil)
	dir.Grader("case", "gen", "p", "3", "4", "--count", "2", "--group", "extra", "--points", "2.5", "--hidden").Want(0, "gen1-1 to gen1-2", "hidden group extra")
	dir.Grader("case", "gen", "p", "--", "-n", "two words").Want(0, "Added gen2")
	wantCases(t, dir, start+`  - name: extra
    points: 2.5
    hidden: true
    cases:
      - name: gen1
        generate: "3 4"
        seed: 3
        count: 2
      - name: gen2
        generate: ["-n", two words]
        seed: 1
`)
}

func TestRefreshRewritesOnlyWrongAnswers(t *testing.T) {
	dir := echoProblem(t, `cases:
- {name: right, input: 1, answer: '1  '}
- {name: word, input: 2, answer: 9}
- name: block
  answer: | # checked
    3
    5
  input: "3\n4"
- {name: file, input: 6, answer_file: a.ans}
- {name: unstored, input: 7}
`, testkit.Files{"p/a.ans": "0\n"})
	want := strings.NewReplacer("answer: 9", `answer: "2"`, "    5\n", "    4\n").Replace(dir.Read("p/problem.yaml"))
	dir.Grader("case", "refresh", "p").Want(0, "block, line 2:\n  - 5\n  + 4", "Changed 3 of 4 stored answers")
	if wantCases(t, dir, strings.TrimPrefix(want, echoHead)); dir.Read("p/a.ans") != "6\n" {
		t.Errorf("the answer file holds %q", dir.Read("p/a.ans"))
	}
	wantNoChange(t, dir, func() { dir.Grader("case", "refresh", "p").Want(0, "Changed 0 of 4") })

	for _, shared := range []string{
		"cases: [{input: 1, answer: &x 0}, {input: 0, answer: *x}]\n",
		"cases: [{input: 1, answer_file: a.ans}, {input: 6, answer_file: a.ans}]\n",
	} {
		dir.Write(testkit.Files{"p/problem.yaml": echoHead + shared})
		wantNoChange(t, dir, func() { dir.Grader("case", "refresh", "p").WantError(2, "nothing was changed") })
	}
}

func TestEditingAPlainFolder(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"p/test/1.in": "1\n", "p/test/1.out": "1\n", "2.in": "2\r\n", "2.ans": "4\r\n"})
	dir.Stdin("3").Grader("case", "add", "p").WantError(2, "--answer")
	dir.Grader("case", "add", "p", "2.in").Want(0, "Added 2")
	dir.Grader("case", "rm", "p", "1").Want(0)
	if want := (testkit.Files{"p/test/2.in": "2\n", "p/test/2.out": "4\n", "2.in": "2\r\n", "2.ans": "4\r\n"}); !maps.Equal(dir.Snapshot(), want) {
		t.Errorf("the files are %q", dir.Snapshot())
	}
	dir.Grader("case", "rm", "p", "2").WantError(2, "at least one case")
}

func TestCommandsAtOnceLoseNothing(t *testing.T) {
	dir := echoProblem(t, "cases:\n- input: x\n", nil)
	testkit.Must(t, os.Chmod(dir.Join("p/problem.yaml"), 0o600))
	files := len(dir.Snapshot())
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() { dir.Stdin(fmt.Sprint("word", i)).Grader("case", "add", "p").Want(0) })
	}
	all.Wait()
	for i := range 8 {
		if n := strings.Count(dir.Read("p/problem.yaml"), fmt.Sprint("word", i)); n != 2 {
			t.Errorf("input %d is in the file %d times, want it as an input and an answer", i, n)
		}
	}
	if info, err := os.Stat(dir.Join("p/problem.yaml")); err != nil || info.Mode() != 0o600 || len(dir.Snapshot()) != files {
		t.Errorf("the mode changed, or a file was left behind: %v, %q", info, dir.Snapshot())
	}
}
