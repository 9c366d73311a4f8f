package export

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/problems"
)

func TestTheStudentsCopyJudgesAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	dir := course(t)
	dir.Grader("export", "student", "sum", "--out", "handout").WantError(0, "3 cases", "3 hidden cases")
	wantNoMarker(t, dir.Snapshot(), "handout/")
	testkit.Must(t, os.RemoveAll(dir.Join("sum")))
	dir.Grader("run", "handout", "right").Want(0, "sum: right", "score 10/10", "also has 3 hidden cases")
	dir.Grader("run", "handout", "wrong").Want(1, "expected 3, got -1", "Rerun: grader run handout wrong --case small")
	dir.Grader("show", "handout").Want(0, "Add two numbers.")
	dir.Grader("show", "handout", "--answer", "made").Want(0, "5\n")
}

func TestBundledProblemsLoseTheirBuiltins(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	for _, name := range problems.Bundled() {
		dir := testkit.Folder(t, nil)
		dir.Grader("export", "student", name, "--out", "handout").Want(0)
		for file, content := range dir.Snapshot() {
			if strings.Contains(content, "builtin:") || strings.Contains(content, "hidden: true") || strings.Contains(file, "_submissions") {
				t.Errorf("%s of %s is not for students", file, name)
			}
		}
		dir.Grader("run", "handout", testkit.Root(t)+"/problems/"+name+"/_submissions/function/solution.py", "--group", "samples").Want(0)
	}
}

func TestDataSurvivesByteForByte(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": `compare: exact
reference: copy
cases:
  - {name: raw, input: !!binary /wANCg==, raw: true}
  - {name: empty, input: ""}
  - {name: spaced, input: "  a \n\n\tb\n\n"}
  - {name: unended, input: "010", answer: "010"}
  - {name: a/../b, input_file: long.in}
`, "p/copy": testkit.Script("cat"), "p/long.in": strings.Repeat("é\r\n", 2000)})
	dir.Grader("export", "student", "p", "--out", "q").Want(0)
	for _, name := range []string{"raw", "empty", "spaced", "unended", "a/../b"} {
		for _, flag := range []string{"--input", "--answer"} {
			if want, got := dir.Grader("show", "p", flag, name).Want(0), dir.Grader("show", "q", flag, name).Want(0); got.Stdout != want.Stdout {
				t.Errorf("%s %s is %.50q, want %.50q", flag, name, got.Stdout, want.Stdout)
			}
		}
	}
}

func TestWorthlessSamplesStillGiveAScore(t *testing.T) {
	t.Parallel()
	dir := course(t)
	edit(t, dir, "sum/problem.yaml", "points: 10", "points: 0")
	dir.Grader("export", "student", "sum", "--out", "handout").WantError(0, "each counts 1")
	dir.Grader("run", "handout", "wrong").Want(1, "score 1/3")
}

func TestADerivedLimitIsFixed(t *testing.T) {
	t.Parallel()
	dir := course(t)
	edit(t, dir, "sum/problem.yaml", "allow:", "limits: {time: 60s}\nderive_time: {resolution: 7s}\nallow:")
	dir.Grader("export", "student", "sum", "--out", "handout").WantError(0, "fixed at 7s")
	if written := dir.Read("handout/problem.yaml"); !strings.Contains(written, "time: 7s") || strings.Contains(written, "derive") {
		t.Errorf("got\n%s", written)
	}
}

func TestRequirementsPassThroughHiddenGroups(t *testing.T) {
	p := &problems.Problem{Withheld: 1, Groups: []problems.Group{
		{Name: "a"},
		{Name: "b"},
		{Name: "hidden", Hidden: true, Requires: []string{"a", "b"}, Cases: make([]problems.Case, 2)},
		{Name: "c", Requires: []string{"b", "hidden"}},
	}}
	dropHidden(p)
	if len(p.Groups) != 3 || !slices.Equal(p.Groups[2].Requires, []string{"b", "a"}) || p.Withheld != 3 {
		t.Errorf("got %+v", p)
	}
}

func TestWhatCannotBeExportedLeavesNothing(t *testing.T) {
	t.Parallel()
	dir := course(t)
	dir.Write(testkit.Files{"closed.yaml": "groups: [{hidden: true, cases: [{input: a, answer: b}]}]", "sum/SECRET-solve": testkit.Script("exit 9")})
	before := dir.Snapshot()
	dir.Grader("export", "student", "closed.yaml", "--out", "out").WantError(2, "every case of closed is hidden")
	dir.Grader("export", "student", "sum", "--out", "out").WantError(3, "the reference SECRET-solve failed")
	dir.Grader("export", "student", "sum", "--out", ".").WantError(2, "holds the full problem")
	dir.Grader("export", "student", "sum", "--out", "sum").WantError(2, "holds the full problem")
	dir.Grader("export", "student", "two-cart", "--out", "right").WantError(2, "cannot make the folder right")
	dir.Grader("export", "student", "two-cart", "--out=").WantError(2, "--out is empty")
	dir.Grader("export", "studnet", "sum", "--out", "out").WantError(2, `"student"`)
	if wantAbsent(t, dir.Join("out")); !maps.Equal(before, dir.Snapshot()) {
		t.Error("a refused export changed files")
	}
}

func TestACheckerCannotCarrySecretsAlong(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	const solution = "import used\n# SECRET\n"
	for name, test := range map[string]struct{ checker, settings, refusal string }{
		"imports the reference":     {"import solution", "", "solution.py, which is the reference"},
		"imports a copy of it":      {"import copied", "", "copied.py, which is the same as solution.py, the reference"},
		"imports what it imports":   {"import used", "", "used.py, which is used by the reference"},
		"imports a submission":      {"import listed", "", "listed.py, which is a listed submission"},
		"beside hidden data":        {"", "languages: {c: {include: data}}", "data/closed.in, which is the input of a hidden case"},
		"imports something its own": {"import own", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := testkit.Folder(t, testkit.Files{
				"p/problem.yaml": test.settings + `
reference: solution.py
compare: {checker: check.py, protocol: testlib}
groups:
  - {cases: [{input: 1 2, answer: b}]}
  - {hidden: true, cases: [{input_file: data/closed.in, compare: {checker: closed.py, protocol: testlib}}]}
submissions: [{path: listed.py, expect: AC}]
`, "p/check.py": test.checker + "\npass\n", "p/solution.py": solution, "p/copied.py": solution, "p/used.py": "# SECRET shared\n",
				"p/listed.py": "# SECRET listed\n", "p/closed.py": "# SECRET checker\n", "p/data/closed.in": "SECRET\n", "p/own.py": "# public\n", "right": right,
			})
			got := dir.Grader("export", "student", "p", "--out", "out")
			if test.refusal == "" {
				got.WantError(0, "warning: students get check.py")
				wantNoMarker(t, dir.Snapshot(), "out/")
				dir.Grader("run", "out", "right").Want(0)
				return
			}
			got.WantError(2, test.refusal)
			wantAbsent(t, dir.Join("out"))
			file, _, _ := strings.Cut(test.refusal, ",")
			dir.Grader("export", "student", "p", "--out", "out", "--publish", file, "--publish", "used.py").Want(0)
		})
	}
}

func TestExportingAgainReplacesOnlyItsOwnFiles(t *testing.T) {
	t.Parallel()
	dir := course(t)
	export := func() testkit.Outcome { return dir.Grader("export", "student", "sum", "--out", "handout") }
	refused := func(reason string) {
		t.Helper()
		before := dir.Snapshot()
		if export().WantError(2, reason); !maps.Equal(before, dir.Snapshot()) {
			t.Error("a refused export changed files")
		}
	}
	dir.Write(testkit.Files{"handout/statement.md": "mine", "handout/starter.c": "mine"})
	refused("handout/statement.md exists and is not an earlier export")
	testkit.Must(t, os.Remove(dir.Join("handout/statement.md")))
	testkit.Must(t, os.Symlink("starter.c", dir.Join("handout/statement.md")))
	refused("handout/statement.md exists and is not an earlier export")
	testkit.Must(t, os.Remove(dir.Join("handout/statement.md")))
	export().Want(0)
	dir.Read("handout/cases/2-solved.in")

	edit(t, dir, "sum/problem.yaml", "      - {name: solved, input_file: data/open.in}\n", "")
	export().Want(0)
	wantAbsent(t, dir.Join("handout/cases"))
	if dir.Read("handout/starter.c") != "mine" {
		t.Error("a file of the user's was changed")
	}

	edit(t, dir, "handout/problem.yaml", "small", "tiny")
	refused("handout/problem.yaml was changed after it was exported")
	dir.Write(testkit.Files{"handout/.grader-export": "<<<<<<< HEAD"})
	refused("is not as an export left it")
}
