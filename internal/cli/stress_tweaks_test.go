package cli_test

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// plainList is a plain folder for the sum of a list, with a solution beside it.
func plainList(t *testing.T, more testkit.Files) testkit.Dir {
	files := testkit.Files{"p/1.in": "3\n5 1 7\n", "p/1.out": "13\n", "right": listProgram(":")}
	maps.Copy(files, more)
	return testkit.Folder(t, files)
}

const skipsTie = `[ "$x" = "$last" ] && continue; last=$x`

func TestStressTweaksAPlainFolder(t *testing.T) {
	dir := plainList(t, testkit.Files{"tie": listProgram(skipsTie), "sign": listProgram("x=${x#-}")})
	args := []string{"stress", "p", "--reference", "right", "--seed", "1", "--time", "5m", "--shrink-time", "5m"}
	before := dir.Snapshot()
	dir.Grader(append(args, "tie")...).Want(1, "│ 2\n    │ 1 1\n", "a tweak of the case 1", "Nothing validated this input", "--reference right")
	if !maps.Equal(before, dir.Snapshot()) {
		t.Error("a search without --save changed files")
	}
	dir.Grader(append(args, "tie", "--save")...).Want(1, "Saved as the case stress")
	dir.Grader("run", "p", "tie").Want(1, "expected 2, got 1")
	dir.Grader("run", "p", "right").Want(0)

	testkit.Slow(t)
	found := stressReport(dir.Grader(append(args, "sign", "--format", "json")...).Want(1)).Findings[0]
	if *found.Text != "1\n-1\n" || found.Validated || !found.Unusual {
		t.Errorf("%q: %+v", *found.Text, found)
	}
}

func TestAClassVotesOnWhatNothingValidated(t *testing.T) {
	testkit.Slow(t)
	noSingle := listProgram("[ $n = 1 ] && s=1")
	dir := plainList(t, testkit.Files{"class/a": noSingle, "class/b": noSingle, "class/c": noSingle,
		"class/d": listProgram(":"), "class/e": listProgram(skipsTie)})
	outcome := dir.Grader("stress", "p", "class", "--reference", "right", "--seed", "1", "--time", "4s", "--format", "json").Want(1)
	findings := stressReport(outcome).Findings
	if len(findings) != 1 || len(findings[0].Failures) != 1 || findings[0].Failures[0].Submission != "e" || findings[0].Vote.Agreed != 4 {
		t.Fatal(outcome)
	}
	if !strings.Contains(outcome.Stderr, "most accepted programs differ from the reference") {
		t.Error(outcome)
	}
}

func TestStressTweaksCalls(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "allow: [python]\nreference: right.py\ncases: [{call: 'count((4, 9, 2), 3)'}, {call: 'count((8, 1), 6)'}]\n",
		"p/right.py":     "def count(items, least): return sum(x >= least for x in items)\n",
		"wrong.py":       "def count(items, least): return sum(x > least for x in items)\n"})
	dir.Grader("stress", "p", "wrong.py", "--seed", "1", "--time", "5m", "--save").Want(1, "count((", ",), ", "Saved")
	dir.Grader("run", "p", "wrong.py").Want(1)
}

func TestStressEndsWhenNoTweakIsLegal(t *testing.T) {
	testkit.Slow(t)
	dir := listProblem(t, testkit.Files{"p/tools/validate": testkit.Script("exit 1"),
		"p/problem.yaml": "reference: tools/reference\nvalidator: tools/validate\ncases: [{input: \"1\\n1\"}]\n"})
	dir.Grader("stress", "p", "right").WantError(3, "no tweak")
}

func TestGrow(t *testing.T) {
	testkit.Slow(t)
	const spec = "reference: tools/reference\nvalidator: tools/validate\ncases:\n  - {input: \"3\\n5 1 7\\n\"}\n"
	grown := func(more string, args ...string) (testkit.Dir, string) {
		dir := listProblem(t, testkit.Files{"p/problem.yaml": more + spec,
			"tie": listProgram(skipsTie), "single": listProgram("[ $n = 1 ] && s=1"), "zero": listProgram("[ $x = 0 ] && break")})
		dir.Grader(append([]string{"case", "grow", "p"}, args...)...).Want(0, "Added 20 cases, grown to grown-20")
		return dir, dir.Snapshot()["p/problem.yaml"]
	}
	dir, first := grown("", "-j", "1")
	dir.Grader("verify", "p").Want(0)
	for _, wrong := range []string{"tie", "single", "zero", "skips"} {
		dir.Grader("run", "p", wrong).Want(1)
	}
	if _, again := grown("", "-j", "3"); again != first {
		t.Errorf("one seed gave\n%s\nand\n%s", first, again)
	}
	if _, long := grown("generator: tools/generate\n", "--args", "37 100"); !regexp.MustCompile(`\b37\n`).MatchString(long) {
		t.Errorf("nothing came from the generator:\n%s", long)
	}
}

func TestGrowFromAFileWithNoFinalNewline(t *testing.T) {
	testkit.Slow(t)
	dir := testkit.Folder(t, testkit.Files{"p/1.in": "8", "p/echo": testkit.Script("cat"),
		"p/validate": testkit.Script(`read n; [ "$n" -ge 1 ] && [ "$n" -le 40 ]`), "p/generate": testkit.Script("echo $(($1 % 40 + 1))"),
		"p/problem.yaml": "reference: echo\nvalidator: validate\ngenerator: generate\ncases: [{input_file: 1.in}]\n"})
	dir.Grader("case", "grow", "p").Want(0, "Added 20 cases")
}

func TestAClassIsNotTriedBeyondTheExamples(t *testing.T) {
	testkit.Slow(t)
	dir := plainList(t, testkit.Files{"class/a": listProgram(":"), "class/b": listProgram("true"), "class/c": listProgram("x=${x#-}")})
	got := dir.Grader("stress", "p", "class", "--reference", "right", "--seed", "1", "--time", "3s").Want(0, "No failure found")
	if !strings.Contains(got.Stderr, "tweaks kept to the signs") {
		t.Errorf("no warning in %s", got)
	}
}

func TestGrowNeedsAValidator(t *testing.T) {
	dir := listProblem(t, testkit.Files{"p/problem.yaml": strings.Replace(listSpec, "validator: tools/validate\n", "", 1)})
	dir.Grader("case", "grow", "p").WantError(2, "no validator")
	dir.Grader("case", "grow", "p", "--count", "0").WantError(2, "--count")
}
