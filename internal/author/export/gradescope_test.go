package export

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// container is Gradescope's layout, in the folder "root".
type container struct {
	testkit.Dir
	t *testing.T
}

func unpack(t *testing.T, dir testkit.Dir, arguments ...string) container {
	t.Helper()
	testkit.Need(t, "unzip")
	dir.Grader(append([]string{"export", "gradescope", "--out", "autograder.zip"}, arguments...)...).Want(0)
	dir.Write(testkit.Files{"root/submission_metadata.json": `{"users": "SECRET"}`})
	dir.Shell("unzip -q autograder.zip -d root/source && cp root/source/run_autograder root && mkdir root/submission root/results").Want(0)
	for _, folder := range []string{dir.Path, filepath.Dir(dir.Path)} { // anyone may pass through /autograder
		testkit.Must(t, os.Chmod(folder, 0o755))
	}
	return container{dir.Env("AUTOGRADER_ROOT="+dir.Join("root"), "PATH="+os.Getenv("PATH")), t}
}

func (c container) submit(program string) testkit.Outcome {
	c.t.Helper()
	c.Write(testkit.Files{"root/submission/main": program})
	return c.Shell("cd root && ./run_autograder")
}

const noScore = -1

func (c container) wantResults(score float64, texts ...string) string {
	c.t.Helper()
	written := c.Read("root/results/results.json")
	got := struct{ Score float64 }{noScore}
	testkit.Must(c.t, json.Unmarshal([]byte(written), &got))
	if got.Score != score || score == noScore && strings.Contains(written, `"tests"`) {
		c.t.Errorf("want the score %g, got\n%s", score, written)
	}
	for _, text := range append(texts, `"output_format": "text"`, `"stdout_visibility": "hidden"`) {
		if !strings.Contains(written, text) {
			c.t.Errorf("want %q, got\n%s", text, written)
		}
	}
	return written
}

func TestTheAutograderGrades(t *testing.T) {
	needPlatform(t)
	c := unpack(t, course(t), "sum")
	testkit.Must(t, os.RemoveAll(c.Join("sum")))
	c.Shell("bash root/source/setup.sh").Want(0)
	c.Shell("root/run_autograder").Want(0)
	c.wantResults(0, "Nothing could be graded", "submission is empty")
	c.submit("my essay").Want(0)
	c.wantResults(0, "Nothing could be graded", "nothing executable")
	testkit.Must(t, os.Remove(c.Join("root/submission/main")))
	c.submit(right).Want(0)
	c.wantResults(100, "Accepted")
	c.submit(wrong).Want(0)
	c.wantResults(33.33, "expected 3, got -1", "Hint: SECRET hint")
	c.submit(testkit.Script(`input=$(tail -n 1); echo "$input"; echo "$input" >&2`)).Want(0, "SECRET-input")
	if written := c.wantResults(0); strings.Contains(written, "SECRET-input") {
		t.Errorf("a hidden input is shown:\n%s", written)
	}
}

func TestOurFaultsGiveNoScore(t *testing.T) {
	needPlatform(t)
	dir := course(t)
	dir.Write(testkit.Files{"sum/check": testkit.Script("echo broken >&2; exit 3")})
	edit(t, dir, "sum/problem.yaml", "allow:", "compare: {checker: check, protocol: testlib}\nallow:")
	edit(t, dir, "sum/problem.yaml", "hidden: true", "hidden: true\n    compare: lines")
	c := unpack(t, dir, "sum")
	c.submit(right).Want(3, "broken")
	c.wantResults(noScore, "Judge error")
	c.Shell("rm -r root/submission && root/run_autograder").Want(3)
	c.wantResults(noScore, "INCOMPLETE")
	c.Write(testkit.Files{"root/source/grader": testkit.Script("exit 126")})
	c.submit(right).Want(126)
	c.wantResults(noScore, "before it had judged a case")
}

const slowProblem = `limits: {wall: 100s}
allow: [executable]
cases: [{input: a, answer: a}, {input: b, answer: x}, {input: wait, answer: wait}, {input: c, answer: c}]`

var waits = testkit.Script(`read word; [ $word = wait ] && sleep 90; echo $word`)

func TestResultsStayCurrentUntilTheRunIsKilled(t *testing.T) {
	needPlatform(t)
	c := unpack(t, testkit.Folder(t, testkit.Files{"slow.yaml": slowProblem}), "slow.yaml")
	c.Write(testkit.Files{"root/submission/main": waits})
	run := c.Command(c.Join("root/run_autograder"))
	testkit.Must(t, run.Start())
	for deadline := time.Now().Add(80 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		data, err := os.ReadFile(c.Join("root/results/results.json"))
		if err == nil && !json.Valid(data) {
			t.Errorf("the file was not whole: %s", data)
		}
		if strings.Contains(string(data), "Not judged: 2 of 4") {
			break
		}
	}
	testkit.Must(t, run.Process.Kill())
	_ = run.Wait() // it reports the kill
	c.wantResults(1, "INCOMPLETE", "Not judged: 2 of 4 cases", `"incomplete": true`)
}

func TestRunningOutOfTimeIsSaid(t *testing.T) {
	needPlatform(t)
	c := unpack(t, testkit.Folder(t, testkit.Files{"slow.yaml": slowProblem}), "slow.yaml", "--budget", "1s")
	c.submit(testkit.Script("sleep 90")).Want(0)
	c.wantResults(noScore, "INCOMPLETE. The 1s allowed for judging one submission ran out")

	// A loaded machine may need longer for the two quick cases.
	for _, longer := range [][2]string{{"1s", "2s"}, {"2s", "30s"}} {
		edit(t, c.Dir, "root/run_autograder", "budget="+longer[0], "budget="+longer[1])
		if c.submit(waits).Want(0); strings.Contains(c.Read("root/results/results.json"), "Not judged: 2 of 4") {
			break
		}
	}
	c.wantResults(1, "ran out. Not judged: 2 of 4 cases", "the full one may be higher")
}

func TestFileModesKeepSecretsWithoutIsolation(t *testing.T) {
	needPlatform(t)
	if os.Geteuid() != 0 {
		t.Skip("Gradescope starts the autograder as root")
	}
	dir := course(t)
	dir.Write(testkit.Files{"sum/check": testkit.Script(`[ "$(cat "$2")" = "$(cat "$3")" ] || { echo "wrong answer: $(cat "$2")" >&2; exit 1; } # SECRET-checker`)})
	edit(t, dir, "sum/problem.yaml", "allow:", "compare: {checker: check, protocol: testlib}\nallow:")
	c := unpack(t, dir, "sum")
	edit(t, dir, "root/run_autograder", "--jobs 1", "--jobs 1 --isolation none")
	c.submit(right).Want(0)
	if written := c.wantResults(100); strings.Contains(written, "no isolation") {
		t.Errorf("students are told that they can read the cases:\n%s", written)
	}
	curious := testkit.Script("cd " + c.Join("root") + `
for file in run_autograder source/problem/problem.yaml source/grader results/results.json submission_metadata.json; do
    head -c 1 $file >/dev/null 2>&1 && printf 'read %s, ' $file
done
grep -rqs SECRET-check"er" cache && printf 'read the checker, '
(: >>results/results.json) 2>/dev/null && printf 'wrote, '
echo done`)
	c.submit(curious).Want(0)
	c.wantResults(0, "wrong answer: read run_autograder, done")

	edit(t, dir, "root/run_autograder", "GRADER_RESPECT_MODES=1", "")
	c.submit(right).Want(0)
	c.wantResults(100, "no isolation")
}

func TestSetupFailsWhenACheckerDoesNotBuild(t *testing.T) {
	needPlatform(t)
	testkit.Need(t, "gcc", "python3")
	c := unpack(t, testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "allow: [python]\ncompare: {checker: check.c, protocol: testlib}\ncases: [{input: a}]", "p/check.c": "int main(void) { oops }",
	}), "p")
	if setup := c.Read("root/source/setup.sh"); !strings.Contains(setup, "toolchains.sh c python\n") {
		t.Errorf("want the allowed language and the checker's, got\n%s", setup)
	}
	c.Shell("bash root/source/setup.sh").WantError(3, "check.c: does not compile")
}

func TestAZipReplacesOnlyAnUnchangedExport(t *testing.T) {
	testkit.Slow(t)
	needPlatform(t)
	dir := course(t)
	export := func(flags ...string) testkit.Outcome {
		return dir.Grader(append([]string{"export", "gradescope", "sum"}, flags...)...)
	}
	export("--out", "a.zip").Want(0)
	edit(t, dir, "sum/problem.yaml", "allow:", "limits: {memory: 1GiB}\nallow:")
	export("--out", "a.zip").WantError(0, "does not fit Gradescope's default container")
	dir.Write(testkit.Files{"a.zip": strings.ReplaceAll(dir.Read("a.zip"), "toolchains.sh", "toolchains.my")})
	export("--out", "a.zip").WantError(2, "a.zip exists and is not an earlier export")
	export("--out", "right").WantError(2, "right exists and is not an earlier export")
	export("--out", "sum").WantError(2, "it is a folder", "sum.zip")
	export("--out", "no/a.zip").WantError(2, "there is no folder no")
	export("--out", "b.zip", "--budget", "9").WantError(2, "such as 90s or 9m")
}
