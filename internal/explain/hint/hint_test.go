package hint

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

const sumCases = `cases:
  - {name: zero, input: "0 0", answer: "0"}
  - {name: left, input: "4 0", answer: "4"}
  - {name: small, input: "1 2", answer: "3"}
  - {name: larger, input: "9 4", answer: "13"}
`

func compute(expression string) string {
	return testkit.Script("read a b; echo $((" + expression + "))")
}

// sums is a problem that lists each expression with its hint.
func sums(t *testing.T, expressionsAndHints ...string) testkit.Dir {
	files := testkit.Files{"problem.yaml": "submissions:\n"}
	for i := 0; i < len(expressionsAndHints); i += 2 {
		name := fmt.Sprint("wrong", i/2)
		files[name] = compute(expressionsAndHints[i])
		files["problem.yaml"] += fmt.Sprintf("  - {path: %s, expect: WA, hint: %q}\n", name, expressionsAndHints[i+1])
	}
	files["problem.yaml"] += sumCases
	return testkit.Folder(t, files)
}

func hintFor(t *testing.T, dir testkit.Dir, code string, only ...string) string {
	t.Helper()
	suite := open(t, dir.Path)
	return hintOf(t, New(suite), judge(t, suite, "student", code, runner.Options{Cases: only}))
}

func TestMatchRule(t *testing.T) {
	testkit.Slow(t)
	minus := []string{"a - b", "Add.", "a * b", "Do not multiply."}
	for _, test := range []struct {
		name    string
		listed  []string
		student string
		only    []string
		want    string
	}{
		{name: "the same mistake", listed: minus, student: compute("-b + a"), want: "Add."},
		{name: "other white space", listed: minus, student: testkit.Script(`read a b; printf '%s \r\n\n' $((a * b))`), want: "Do not multiply."},
		{name: "right", listed: minus, student: compute("a + b")},
		{name: "the same cases, other outputs", listed: minus, student: compute("a + 2 * b")},
		{name: "wrong where the listed one is right", listed: minus, student: compute("a == 4 ? 7 : a - b")},
		{name: "right where the listed one is wrong", listed: minus, student: compute("a == 9 ? 13 : a * b")},
		{name: "a crash besides", listed: minus, student: testkit.Script("read a b; [ $a != 0 ] && echo $((a - b))"), want: "Add."},
		{name: "mostly crashes", listed: minus, student: testkit.Script("read a b; [ $b != 0 ] && echo $((a - b))")},
		{name: "one case alone", listed: minus, student: compute("a - b"), only: []string{"small"}},
		{name: "two hints fit", listed: []string{"a - b", "Add.", "0 - b + a", "Mind the sign."}, student: compute("a - b")},
		{name: "one hint twice", listed: []string{"a - b", "Add.", "0 - b + a", "Add."}, student: compute("a - b"), want: "Add."},
		{name: "a stub", listed: []string{"(a + b) / 100", "Do not divide."}, student: testkit.Script("echo 0")},
		{name: "one plain output", listed: []string{"a + b > 9 ? 0 : a + b", "Carry."}, student: compute("a == 9 ? 0 : a + b")},
		{name: "one telling output", listed: []string{"a + b > 9 ? -243 : a + b", "Overflow."}, student: compute("a == 9 ? -243 : a + b"), want: "Overflow."},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := sums(t, test.listed...)
			if got := hintFor(t, dir, test.student, test.only...); got != test.want {
				t.Errorf("without a record: got %q, want %q", got, test.want)
			}
			recordIn(t, dir, true)
			if got := hintFor(t, dir, test.student, test.only...); got != test.want {
				t.Errorf("with a record: got %q, want %q", got, test.want)
			}
		})
	}
}

func TestSilenceEarnsNoHint(t *testing.T) {
	dir := sums(t, "a", "Print the sum.")
	dir.Write(testkit.Files{"wrong0": testkit.Script("read a b")})
	if got := hintFor(t, dir, testkit.Script("true")); got != "" {
		t.Error(got)
	}
}

func recordIn(t *testing.T, dir testkit.Dir, wantChange bool) {
	t.Helper()
	suite := open(t, dir.Path)
	if changed, err := Record(t.Context(), suite); changed != wantChange || err != nil {
		t.Fatalf("changed %v, error %v", changed, err)
	}
	wantStale(t, dir, false)
}

func wantStale(t *testing.T, dir testkit.Dir, want bool) {
	t.Helper()
	if stale, err := Stale(t.Context(), open(t, dir.Path)); stale != want || err != nil {
		t.Fatalf("stale %v, error %v", stale, err)
	}
}

func TestRecordFollowsContent(t *testing.T) {
	dir := sums(t, "a - b", "Add.")
	wantStale(t, dir, true)
	recordIn(t, dir, true)
	recordIn(t, dir, false)

	spec := dir.Read("problem.yaml")
	dir.Write(testkit.Files{"problem.yaml": strings.NewReplacer("Add.", "Plus.", "small", "tiny", "\n", "\r\n").Replace(spec),
		"hints.json": "\ufeff" + strings.ReplaceAll(dir.Read("hints.json"), "\n", "\r\n")})
	wantStale(t, dir, false)
	if got := hintFor(t, dir, compute("a - b")); got != "Plus." {
		t.Errorf("after the hint was reworded: %q", got)
	}

	before := strings.Count(dir.Read("hints.json"), "\n")
	dir.Write(testkit.Files{"problem.yaml": spec + `  - {input: "7 7", answer: "14"}` + "\n"})
	wantStale(t, dir, true)
	recordIn(t, dir, true)
	if after := strings.Count(dir.Read("hints.json"), "\n"); after != before+1 {
		t.Errorf("one case took the record from %d lines to %d", before, after)
	}

	dir.Write(testkit.Files{"wrong0": compute("a * b")})
	wantStale(t, dir, true)
	if got := hintFor(t, dir, compute("a - b")); got != "" {
		t.Errorf("a stale entry gave %q", got)
	}
	if got := hintFor(t, dir, compute("b * a")); got != "Add." {
		t.Errorf("the edited submission gave %q", got)
	}
	recordIn(t, dir, true)
	dir.Write(testkit.Files{"problem.yaml": "compare: exact\n" + spec})
	wantStale(t, dir, true)
}

func TestDamagedRecordIsIgnoredAndReplaced(t *testing.T) {
	dir := sums(t, "a - b", "Add.")
	recordIn(t, dir, true)
	good := dir.Read("hints.json")
	for _, damaged := range []string{"", good[:len(good)/2], "<<<<<<< HEAD\n" + good, "[]", strings.ReplaceAll(good, `"="`, `"= ="`)} {
		dir.Write(testkit.Files{"hints.json": damaged})
		if got := hintFor(t, dir, compute("a - b")); got != "Add." {
			t.Errorf("%q: got %q", damaged, got)
		}
		if recordIn(t, dir, true); dir.Read("hints.json") != good {
			t.Errorf("%q became %q", damaged, dir.Read("hints.json"))
		}
	}
	dir.Write(testkit.Files{"hints.json": `{"format": 2}`})
	if _, err := Record(t.Context(), open(t, dir.Path)); err == nil || dir.Read("hints.json") != `{"format": 2}` {
		t.Errorf("a newer record was overwritten; error %v", err)
	}
}

func TestRecordNeedsNoToolchain(t *testing.T) {
	testkit.Need(t, "cc")
	dir := testkit.Folder(t, testkit.Files{
		"problem.yaml": "submissions: [{path: minus.c, expect: WA, hint: Add.}]\n" + sumCases,
		"minus.c":      "#include <stdio.h>\nint main(void) { int a, b; return scanf(\"%d %d\", &a, &b) != 2 || !printf(\"%d\\n\", a - b); }\n"})
	recordIn(t, dir, true)
	t.Setenv("PATH", t.TempDir())
	t.Setenv("GRADER_CACHE", t.TempDir())
	if got := hintFor(t, dir, compute("a - b")); got != "Add." {
		t.Errorf("got %q", got)
	}
	testkit.Must(t, os.Remove(dir.Join("hints.json")))
	if got := hintFor(t, dir, compute("a - b")); got != "" {
		t.Errorf("with neither record nor compiler, got %q", got)
	}
	if _, err := Record(t.Context(), open(t, dir.Path)); err == nil || !strings.Contains(err.Error(), "minus.c") {
		t.Errorf("recording without a compiler: %v", err)
	}
}

func TestNothingIsRecordedWithoutHints(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"problem.yaml": sumCases})
	if recordIn(t, dir, false); len(dir.Snapshot()) != 1 {
		t.Error(dir.Snapshot())
	}
}

func TestProblemsInOneFolderKeepTheirOwnRecords(t *testing.T) {
	dir := sums(t, "a - b", "Add.")
	dir.Write(testkit.Files{"exam.yaml": dir.Read("problem.yaml")})
	_, err := Record(t.Context(), open(t, dir.Join("exam.yaml")))
	if files := dir.Snapshot(); err != nil || files["exam.hints.json"] == "" || files["hints.json"] != "" {
		t.Error(err, files)
	}
}

func TestFinderIsSharedAndSurvivesAnInterrupt(t *testing.T) {
	suite := open(t, sums(t, "a - b - 0", "Add.", "a * b * 1", "Do not multiply.").Path)
	finder, result := New(suite), judge(t, suite, "student", compute("a - b"), runner.Options{})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if got := finder.Find(cancelled, result); got != "" {
		t.Errorf("after an interrupt: %q", got)
	}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if got := finder.Find(t.Context(), result); got != "Add." {
				t.Errorf("got %q", got)
			}
		})
	}
	callers.Wait()
}

func TestAHintSilencesAGuess(t *testing.T) {
	suite := open(t, sums(t, "a - b", "Add.").Path)
	seen := runner.Advice{Kind: "index", File: "student", Line: 2}
	for expression, want := range map[string]int{"a - b": 1, "a * b": 2} {
		result := judge(t, suite, "student", compute(expression), runner.Options{})
		result.Advice = []runner.Advice{{Kind: "order"}, seen}
		if hintOf(t, New(suite), result); len(result.Advice) != want || result.Advice[want-1] != seen {
			t.Errorf("%s: got %q and %+v", expression, result.Hints, result.Advice)
		}
	}
}
