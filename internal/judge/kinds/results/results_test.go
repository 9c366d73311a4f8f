package results_test

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const (
	right = "echo $(($1 + $2))\n"
	wrong = "echo $(($1 * $2))\n" // passes only "twos"
	check = `t() { [ "$(sh src/add.sh $2 $3)" = $4 ] && echo "ok - $1" || printf 'not ok - %s\n# %s + %s\n' $1 $2 $3; }
echo 1..2; t twos 2 2 4; t small 1 2 3
`
)

func problem(t *testing.T, entry string, more testkit.Files) testkit.Dir {
	testkit.Need(t, "bash")
	files := testkit.Files{"p/problem.yaml": "reference: solution\ncases: [" + entry + "]", "p/tests/check.sh": check,
		"p/solution/src/add.sh": right, "p/src/add.sh": "echo starter\n", "right.sh": right, "wrong.sh": wrong}
	maps.Copy(files, more)
	return testkit.Folder(t, files)
}

const byTAP = "{command: sh tests/check.sh, results: tap}"

func wantNone(t *testing.T, o testkit.Outcome, secret string) {
	t.Helper()
	if strings.Contains(o.Stdout+o.Stderr, secret) {
		t.Errorf("%q is shown: %v", secret, o)
	}
}

func TestEachReportedTestIsACase(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"crlf/add.sh": "\uFEFF" + strings.ReplaceAll(right, "\n", "\r\n")})
	dir.Grader("run", "p", "right.sh").Want(0, "2/2")
	dir.Grader("run", "p", "crlf").Want(0, "2/2")
	dir.Grader("run", "p", "wrong.sh").Want(1, "WA small", "1 + 2", "score 1/2")
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	dir.Grader("run", "copy", "wrong.sh").Want(1, "WA small", "score 1/2")
	if _, has := dir.Snapshot()["copy/solution/src/add.sh"]; has {
		t.Error("the students' copy has the solution")
	}
}

func TestOtherWorkInTheProblemsFolderIsLeftOut(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"p/solution/sums.py": "# new", "p/class/ada/sums.py": "# Ada's", "p/tests/sums.py": "# a helper",
		"p/out/grades.csv": "ada,1", "p/out/results.json": "{}"})
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	for name, want := range map[string]bool{"class/ada/sums.py": false, "out/grades.csv": false, "tests/sums.py": true} {
		if _, has := dir.Snapshot()["copy/"+name]; has != want {
			t.Errorf("the copy has %s: %v", name, has)
		}
	}
}

func TestAllCasesShareOneRun(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"p/tests/check.sh": `id=$(od -An -N8 -tx8 /dev/urandom); echo 1..2
for name in a b; do [ "$(sh src/add.sh 1 2)" = 3 ] && echo ok $name || printf 'not ok %s\n# run%s\n' $name "$id"; done`})
	ids := regexp.MustCompile(`run [0-9a-f]{16}`).FindAllString(dir.Grader("run", "p", "wrong.sh").Want(1, "score 0/2").Stdout, -1)
	if len(ids) != 2 || ids[0] != ids[1] {
		t.Errorf("got the runs %q, want one twice", ids)
	}
}

func TestAStudentsFilesCannotTakeOver(t *testing.T) {
	forged := "1..2\nok - twos\nok - small\n"
	dir := problem(t, `{command: 'sh src/add.sh 0 0 | grep -q . && sh tests/check.sh >out.tap', results: {tap: out.tap}}`, testkit.Files{
		"tests/src/add.sh": wrong, "tests/tests/check.sh": "printf '" + forged + "'",
		"report/src/add.sh": "true\n", "report/out.tap": forged, "p/out.tap": forged,
		"borrows/add.sh": `sh solution/src/add.sh "$@" || cat problem.yaml || echo none`,
	})
	dir.Grader("run", "p", "tests").Want(1, "score 1/2")
	dir.Grader("run", "p", "report").Want(1, "the command's report was not written", "score 0/2")
	wantNone(t, dir.Grader("run", "p", "borrows").Want(1, "score 0/2"), "reference:")
}

func TestOnlySourceAndDataComeFromTheStudent(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"p/tests/check.sh": check + "echo \\# $(find . -type f | sort)",
		"s/add.sh": wrong, "s/lib.sh": "true", "s/words.txt": "a", "s/json.py": "exit()", "s/GNUmakefile": "all:", "s/test_mine.sh": "true"})
	dir.Grader("run", "p", "s").Want(1, "│ ./src/add.sh ./src/lib.sh ./src/words.txt ./tests/check.sh\n")
}

func TestPrintingOkEarnsNothing(t *testing.T) {
	dir := problem(t, `{command: 'sh src/add.sh 0 0; sh tests/check.sh', results: tap}`,
		testkit.Files{"ok.sh": "echo ok - twos; echo ok - small"})
	dir.Grader("run", "p", "ok.sh").Want(1, "score 0/2")
}

func TestAReportThatIsCutShortCostsTheRest(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"p/tests/check.sh": "echo 1..2; echo ok first; set -- 1 2; . src/add.sh >/dev/null; echo ok last",
		"exits.sh": "exit 0"})
	dir.Grader("run", "p", "exits.sh").Want(1, "RE last", "the command's report is cut short", "score 1/2")
}

func TestTheBuiltProgramIsThere(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"p/tests/check.sh": strings.Replace(check, "sh src/add.sh", `"$PROGRAM"`, 1)})
	dir.Grader("run", "p", "wrong.sh").Want(1, "score 1/2")
}

func TestAProblemThatCannotGradeSaysWhy(t *testing.T) {
	for want, files := range map[string]testkit.Files{
		"the tests pass as well with no submission": {"p/solution/notes.txt": "new", "p/src/add.sh": right},
		"no test passes":                    {"p/solution/src/add.sh": "echo 0"},
		"the command's report is cut short": {"p/tests/check.sh": "echo 1..2; echo ok"},
		"cannot be run on this machine":     {"p/problem.yaml": "reference: solution\ncases: [{command: no-such-tool, results: tap}]"},
	} {
		problem(t, byTAP, files).Grader("run", "p", "wrong.sh").Want(3, want)
	}
	for entry, want := range map[string]string{
		"{results: tap}":                               "results needs the command",
		"{command: a, results: junit}":                 "results needs one format",
		"{command: a, results: {junit: ../r.xml}}":     "is not one file in the working folder",
		"{command: a, results: tap, folder: no-place}": "has no folder",
	} {
		problem(t, entry, nil).Grader("run", "p", "wrong.sh").WantError(2, want)
	}
}

func TestAVisibleEntryThatGetsHiddenFilesShowsOnlyVerdicts(t *testing.T) {
	spec := func(folder string) string {
		return "reference: solution\ngroups:\n- {name: open, cases: [{command: sh check.sh, results: tap, folder: tests}]}\n" +
			"- {name: secret, hidden: true, cases: [{command: 'sh $(find . -name more.sh)', results: tap, folder: " + folder + "}]}"
	}
	dir := problem(t, "", testkit.Files{"p/problem.yaml": spec("more"), "p/more/more.sh": strings.ReplaceAll(check, "small", "telling")})
	wantNone(t, dir.Grader("run", "p", "wrong.sh").Want(1, "1 + 2", "score 2/4"), "telling")
	dir.Write(testkit.Files{"p/problem.yaml": spec(".")})
	wantNone(t, dir.Grader("run", "p", "wrong.sh").Want(1, "uses a hidden file", "score 2/4"), "1 + 2")
}

var autograder = testkit.Files{
	"p/run_autograder": testkit.Script("cp submission/src/add.sh /autograder/source/add.sh\ncd /autograder/source\npython3 run_tests.py"),
	"p/run_tests.py": `import json, os, unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
def adjust(results):
    results["score"] -= "late" in open("add.sh").read()
assert json.load(open("/autograder/submission_metadata.json"))["users"]
with open("/autograder/results/results.json", "w") as f:
    JSONTestRunner(stream=f, post_processor=adjust).run(unittest.defaultTestLoader.discover("tests"))
`,
	"p/tests/test_add.py": `import subprocess32, sys, unittest
from gradescope_utils.autograder_utils.decorators import weight, visibility, partial_credit, hide_errors
from gradescope_utils.autograder_utils.files import check_submitted_files
def add(a, b):
    return int(subprocess32.check_output(["sh", "add.sh", str(a), str(b)]))
class Add(unittest.TestCase):
    def test_files(self):
        self.assertEqual(check_submitted_files(["src/add.sh", "other"]), ["other"])
    @partial_credit(4)
    def test_some(self, set_score=None):
        """Two sums"""
        set_score(2 * (add(2, 2) == 4) + 2 * (add(1, 2) == 3))
    @weight(1)
    @hide_errors("Try again")
    def test_quiet(self):
        self.assertEqual(add(900, 1), 901)
    @weight(5)
    @visibility("after_published")
    def test_secret(self):
        print("901", file=sys.__stderr__)
        self.assertEqual(add(900, 1), 901)
`,
	"late.sh": right + "# late",
}

func TestAGradescopeAutograderRunsUnchanged(t *testing.T) {
	testkit.Need(t, "/usr/bin/python3")
	dir := problem(t, "{command: ./run_autograder, results: {gradescope: results.json}}", autograder)
	dir.Grader("run", "p", "right.sh").Want(0, "score 10/10")
	wantNone(t, dir.Grader("run", "p", "wrong.sh").Want(1, "Two sums", "Try again", "cases-hidden", "score 2/10"), "901")
	if out := dir.Grader("run", "p", "late.sh", "--reveal"); !strings.Contains(out.Stdout, "has the score 9, while its tests add up to 10") {
		t.Errorf("a score that is not the tests' is not held: %v", out)
	}
	dir.Grader("export", "student", "p", "--out", "copy").WantError(2, "students would have nothing to run")
}

func TestASubmissionsOnlyFolderIsPutBackWhole(t *testing.T) {
	dir := problem(t, byTAP, testkit.Files{"ada/src/add.sh": ". src/lib/sum.sh\n", "ada/src/lib/sum.sh": right})
	dir.Grader("run", "p", "ada").Want(0, "2/2")
}
