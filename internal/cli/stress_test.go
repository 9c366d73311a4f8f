package cli_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/explain/stress"
)

const listSpec = `reference: tools/reference
validator: tools/validate
generator: tools/generate
limits: {time: 2s, wall: 20s}
groups:
  - name: samples
    points: 1
    cases:
      - {name: one, input: "2\n1 2\n"}
      - {name: random, generate: "3 5", seed: 1}
`

// listProgram reads a count and as many numbers, runs a line for each as $x, and prints their sum as $s.
func listProgram(each string) string {
	return testkit.Script("read n; read list; s=0\nfor x in $list; do " + each + "; s=$((s + x)); done\necho $s")
}

// listProblem is the sum of up to 50 numbers below 100. Its cases hold none above 4.
func listProblem(t *testing.T, more testkit.Files) testkit.Dir {
	files := testkit.Files{
		"p/problem.yaml":    listSpec,
		"p/tools/reference": listProgram(":"),
		"p/tools/validate": testkit.Script(`read n && read list && ! read more || exit 1; set -- $list
[ "$n" = $# ] && [ $n -ge 1 ] && [ $n -le 50 ] || exit 1
for x; do [ $x -ge 0 ] && [ $x -lt 100 ] || { echo "$x is out of range"; exit 1; }; done`),
		"p/tools/generate": testkit.Script(`[ $# = 3 ] || exit 1; r=$3; i=0; list=
while [ $i -lt $1 ]; do r=$(((r * 48271 + 11) % 2147483647)); list="$list $((r / 7 % $2))"; i=$((i + 1)); done
echo $1; echo $list`),
		"right":   listProgram("true"),
		"skips":   listProgram("[ $x -ge 50 ] && continue"),
		"crashes": listProgram("[ $x -ge 90 ] && exit 4; [ $x -ge 70 ] && x=0"),
	}
	maps.Copy(files, more)
	return testkit.Folder(t, files)
}

func stressed(dir testkit.Dir, args ...string) testkit.Outcome {
	return dir.Grader(append([]string{"stress", "p", "--seed", "1", "--args", "20 100", "--time", "5m", "--shrink-time", "5m"}, args...)...)
}

func stressReport(outcome testkit.Outcome) (report stress.Report) {
	outcome.JSON(&report)
	return report
}

func TestStressShrinksAndSaves(t *testing.T) {
	dir := listProblem(t, nil)
	before := dir.Snapshot()
	stressed(dir, "skips").Want(1, "WA skips: wrong answer", "│ 1\n    │ 50\n", "expected 50, got 0", "with seed 1", "The suite lets skips through; --save")
	if !maps.Equal(before, dir.Snapshot()) {
		t.Error("a search without --save changed files")
	}
	dir.Grader("run", "p", "skips").Want(0)
	stressed(dir, "skips", "--save").Want(1, "Saved as the case stress, in the group samples")
	dir.Grader("run", "p", "skips").Want(1, "stress")
	dir.Grader("run", "p", "right").Want(0)
	stressed(dir, "skips", "--save").Want(1, "the case stress has this input already")

	stressed(dir, "crashes", "--save", "--group", "sample").WantError(2, `did you mean "samples"`)
	stressed(dir, "crashes", "--save", "--group", "hidden").WantError(2, `unknown group "hidden"`)
}

func TestStressRepeatsItself(t *testing.T) {
	testkit.Slow(t)
	dir := listProblem(t, testkit.Files{"rare": listProgram("[ $((x * s % 41)) = 7 ] && x=$((x + 1))")})
	find := func(seed, jobs string) []*stress.Finding {
		return stressReport(dir.Grader("stress", "p", "rare", "--args", "4 100", "--time=5m", "--shrink-time=5m", "--format=json", "--seed", seed, "-j", jobs).Want(1)).Findings
	}
	first, again, other := find("7", "1")[0], find("7", "3")[0], find("8", "2")[0]
	if *first.Text != *again.Text || first.Seed != again.Seed || first.Seed == other.Seed {
		t.Errorf("seed 7 gave %+v and %+v, and seed 8 %+v", first, again, other)
	}
}

func TestStressKeepsTheKindOfFailure(t *testing.T) {
	finding := stressReport(stressed(listProblem(t, nil), "crashes", "--args", "50 100", "--format", "json").Want(1)).Findings[0]
	if result := finding.Failures[0].Result; *finding.Text != "1\n90\n" || result.Verdict != "RE" || result.ExitCode != 4 {
		t.Errorf("%q: %+v", *finding.Text, result)
	}
}

func TestStressFindsNothing(t *testing.T) {
	dir := listProblem(t, nil)
	dir.Grader("stress", "p", "right", "--time", "0.3").Want(0, "No failure found in")
	if report := stressReport(dir.Grader("stress", "p", "right", "--time", "0", "--format", "json").Want(0)); report.Inputs < 1 || report.Findings == nil {
		t.Errorf("%+v", report)
	}
}

func TestStressVariesTheProblemsOwnArguments(t *testing.T) {
	dir := listProblem(t, testkit.Files{"p/problem.yaml": strings.Replace(listSpec, "3 5", "50 100", 1), "single": listProgram("[ $n -le 2 ] && s=1")})
	dir.Grader("stress", "p", "single", "--seed", "1", "--time", "5m").Want(1, "WA single")
}

func TestStressWithoutValidatorOnlyRegenerates(t *testing.T) {
	dir := listProblem(t, testkit.Files{"p/problem.yaml": strings.Replace(listSpec, "validator: tools/validate\n", "", 1)})
	outcome := stressed(dir, "skips", "--format", "json").Want(1)
	finding := stressReport(outcome).Findings[0]
	if len(*finding.Text) > 10 || !strings.Contains(outcome.Stderr, "no validator") {
		t.Error(outcome)
	}
}

func TestStressBlamesNoSubmissionForOurFaults(t *testing.T) {
	dir := listProblem(t, nil)
	dir.Grader("stress", "p", "right", "--args", "20 1000").WantError(3, `generate: "20 1000"`, "validator refuses", "out of range")
	dir.Grader("stress", "p", "right", "--args", "20").WantError(3, "the generator tools/generate failed")
	dir.Write(testkit.Files{"p/tools/reference": listProgram("[ $x -ge 50 ] && exit 1")})
	stressed(dir, "skips", "--save").WantError(3, "the reference tools/reference failed", "seed: ")
	dir.Write(testkit.Files{"p/problem.yaml": strings.Replace(listSpec, `generate: "3 5", seed: 1`, `input: "1\n1\n"`, 1)})
	dir.Grader("stress", "p", "right").WantError(3, "--args")
}

func TestStressMisuse(t *testing.T) {
	const stored = "cases: [{input: a, answer: b}]\n"
	dir := listProblem(t, testkit.Files{"p/none.yaml": stored, "p/unanswered.yaml": "generator: tools/generate\n" + stored, "empty/.DS_Store": ""})
	for words, complaint := range map[string]string{
		"p":                                   "missing SUBMISSION",
		"p absent":                            "absent does not exist",
		"p right --time soon":                 "30s",
		"p right --time -1s":                  "30s",
		"p right --seed 1.5":                  "whole number",
		"p right --format junit":              "text, json",
		"p right --group extra":               "needs --save",
		"p empty --class":                     "empty",
		"two-cart right --save":               "--from",
		"p/none.yaml right":                   "--reference",
		"p/none.yaml right --args 1":          "no generator",
		"p/none.yaml right --reference right": "fails the case 1",
		"p right --reference right":           "has a reference already",
		"p/unanswered.yaml right":             "no reference",
	} {
		dir.Grader(append([]string{"stress"}, strings.Fields(words)...)...).WantError(2, complaint)
	}
}

func TestStressWithCheckerAndInteractor(t *testing.T) {
	spec := strings.Replace(listSpec, "reference: tools/reference\n", "", 1)
	const sum = `{ read n; read list; } < $1; s=0; for x in $list; do s=$((s + x)); done; `
	dir := listProblem(t, testkit.Files{
		"p/problem.yaml":   "compare: {checker: tools/check, protocol: testlib}\n" + spec,
		"p/tools/check":    testkit.Script(sum + `read got < $2; [ "$got" = $s ] || { echo "not the sum" >&2; exit 1; }`),
		"p/tools/interact": testkit.Script(sum + `echo $n; echo $list; read got; [ "$got" = $s ] || exit 1`)})
	stressed(dir, "skips").Want(1, "│ 1\n    │ 50\n", "not the sum")
	dir.Write(testkit.Files{"p/problem.yaml": "interactor: {path: tools/interact, protocol: testlib}\n" + spec})
	stressed(dir, "skips", "--save").Want(1, "│ 1\n    │ 50\n", "Interaction", "Saved")
	dir.Grader("run", "p", "skips").Want(1)
}

func TestStressAClass(t *testing.T) {
	testkit.Slow(t)
	dir := listProblem(t, testkit.Files{
		"class/a": listProgram(":"), "class/b": listProgram("true"), "class/c/main": listProgram("x=$x"),
		"class/d": listProgram("[ $x -ge 50 ] && continue"), "class/e": listProgram("[ $x -ge 60 ] && x=1"),
		"class/f": listProgram("x=0"), "class/g/notes.pdf": "%PDF", "class/README.md": "Homework 1"})
	outcome := stressed(dir, "class", "--time", "1s", "--save", "--format", "json").Want(1)
	report, statuses := stressReport(outcome), map[string]stress.Status{}
	for _, s := range report.Submissions {
		statuses[s.Name] = s.Status
	}
	want := map[string]stress.Status{"a": "passed", "b": "passed", "c": "passed", "d": "failed", "e": "failed", "f": "fails_suite", "g": "unusable"}
	if !reflect.DeepEqual(statuses, want) || len(report.Findings) != 1 || *report.Findings[0].Text != "1\n60\n" || report.Findings[0].Dissenters != 0 {
		t.Fatal(outcome)
	}
	stressed(dir, "class", "--time", "0.1s").Want(0, "Of 7 submissions, 3 got through the suite, and 3 failed it", "g: nothing to run")
	stressed(dir, "class", "--class=false").WantError(2, "class")
}

func TestASlowSubmissionLeavesTheSearchEarly(t *testing.T) {
	testkit.Slow(t)
	dir := listProblem(t, testkit.Files{"slow": listProgram("[ $n = 20 ] && sleep 0.05")})
	// One input takes it a second, which is over its share.
	report := stressReport(stressed(dir, "slow", "right", "--time", "1.9s", "--format", "json", "-j", "1").Want(0))
	if slow := report.Submissions[0]; slow.Status != stress.Passed || slow.Inputs != 1 {
		t.Errorf("%+v", slow)
	}
}

func TestStressDoubtsTheReference(t *testing.T) {
	var download bytes.Buffer
	archive := zip.NewWriter(&download)
	for name, code := range map[string]string{
		"first_101_9001_sum": listProgram(":"), "second_102_9002_sum": listProgram("true"), "third_LATE_103_9003_sum": listProgram("x=$x"),
	} {
		w, err := archive.Create(name + ".sh")
		testkit.Must(t, err)
		_, err = w.Write([]byte(code))
		testkit.Must(t, err)
	}
	testkit.Must(t, archive.Close())
	dir := listProblem(t, testkit.Files{"class.zip": download.String(), "p/tools/reference": listProgram("[ $x -ge 50 ] && continue")})
	stressed(dir, "class.zip").Want(1, "WA 101 (first)", "The reference may be the wrong one: 3 of the 3")
}

func TestStressTellsAProgramFromAClass(t *testing.T) {
	testkit.Need(t, "cc")
	const main = "#include <stdio.h>\nint total(void);\nint main(void) { return !printf(\"%d\\n\", total()); }\n"
	dir := listProblem(t, testkit.Files{"one/main.c": main, "one/total.c": "int total(void) { return 3; }\n", "broken.c": "int main(void) { return nope; }\n"})
	stressed(dir, "one").Want(1, "WA one: wrong answer")
	stressed(dir, "broken.c").Want(1, "broken.c: does not compile", "nope")
}

func TestSeveralSubmissionsSaveOnlyWhatTheSuiteLacks(t *testing.T) {
	dir := listProblem(t, testkit.Files{"zero": listProgram("x=0")})
	stressed(dir, "zero", "skips", "--save").Want(1, "Saved as the case stress,", "the suite catches these submissions already", "Found 2 of 2 wrong")
}

func TestHintsReachRunAndStress(t *testing.T) {
	dir := listProblem(t, testkit.Files{"p/last": listProgram("s=0"), "student": testkit.Script("read n; read list; echo ${list##* }"),
		"p/problem.yaml": listSpec + `      - {name: more, input: "3\n70 80 9\n"}` + "\nsubmissions: [{path: last, expect: WA, hint: Keep the sum so far.}]\n"})
	dir.Grader("run", "p", "student").Want(1, "Hint: Keep the sum so far.")
	stressed(dir, "student").Want(1, "Hint: Keep the sum so far.")
	var result struct{ Hints json.RawMessage }
	if dir.Grader("run", "p", "skips", "--format", "json").Want(1).JSON(&result); string(result.Hints) != "[]" {
		t.Errorf("another mistake got %s", result.Hints)
	}
}
