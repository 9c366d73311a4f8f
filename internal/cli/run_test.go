package cli

import (
	"maps"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestRunScoresAndSelects(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Grader("run", "sum", "right").Want(0, "score 100/100")
	if got := dir.Grader("run", "sum", "wrong").Want(1, "score 50/100", "expected 3, got -1"); strings.Contains(got.Stdout+got.Stderr, "\x1b") {
		t.Errorf("a pipe got terminal codes: %v", got)
	}
	var result runner.Result
	dir.Grader("run", "sum", "wrong", "--case", "zero", "--format", "json").Want(0).JSON(&result)
	if !result.Partial {
		t.Errorf("got %+v", result)
	}
	dir.Grader("run", "sum", "wrong", "--group", "large").Want(1, "1 of 2 cases passed")
}

func TestAnUnusableSubmissionIsNamedAndNotGraded(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	foreign := append([]byte("\x7fELF\x02\x01\x01"), make([]byte, 57)...)
	foreign[16], foreign[18], foreign[20], foreign[52] = 2, 243, 1, 64 // an executable for RISC-V
	testkit.Must(t, os.WriteFile(dir.Join("foreign"), foreign, 0o755))
	testkit.Must(t, os.Mkdir(dir.Join("hollow"), 0o755))
	dir.Write(testkit.Files{"empty.py": "", "notes": "some words\n", "broken.zip": "PK\x03\x04 and no more"})
	for name, cause := range map[string]string{
		"absent.py": "absent.py", "empty.py": "empty", "hollow": "hollow", "notes": "executable", "foreign": "riscv64", "broken.zip": "zip",
	} {
		dir.Grader("run", "sum", name).WantError(2, name, cause)
	}
}

func TestABrokenProblemGetsAllItsErrorsAtOnce(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Write(testkit.Files{"bad/problem.yaml": "limts: {time: 1s}\ncompare: tokns\ncases:\n  - {input_file: ../sum/small.ans, answer: x}\n"})
	for _, args := range [][]string{{"run", "bad", "right"}, {"show", "bad"}, {"solve", "bad"}} {
		dir.Grader(args...).WantError(2, "bad/problem.yaml:1:", `did you mean "limits"?`, "bad/problem.yaml:2:", "bad/problem.yaml:4:")
	}
}

func TestABadReportPathFailsBeforeJudgingAndChangesNothing(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Write(testkit.Files{"work/main.go": "package main\n\nfunc main() {}\n", "course.yaml": "c: {flags: [-O0]}\n"})
	testkit.Must(t, os.Symlink("right", dir.Join("link")))
	before := dir.Snapshot()
	for line, want := range map[string]string{
		"right --report json":                                     "needs a format and a file",
		"right --report yaml=out":                                 `unknown format "yaml"`,
		"right --report json=out --report text=no/out":            "no folder no",
		"right --report json=sum":                                 "it is a folder",
		"right --report json=out --report junit=./out":            "two reports",
		"right --report json=link":                                "a file of the submission",
		"work --report json=work/main.go":                         "a file of the submission",
		"right --report json=sum/problem.yaml":                    "a file of the problem",
		"right --report text=sum/small.ans":                       "a file of the problem",
		"right --languages course.yaml --report json=course.yaml": "the language file",
	} {
		dir.Grader(strings.Fields("run sum "+line)...).WantError(2, want)
	}
	if !maps.Equal(before, dir.Snapshot()) {
		t.Errorf("files changed: %q", dir.Snapshot())
	}
}

func TestAReportNeverReplacesTheCheckerOfOneCase(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Write(testkit.Files{"own/check.py": "pass\n",
		"own/problem.yaml": "cases: [{input: '1 2', compare: {checker: check.py, protocol: testlib}}]\n"})
	dir.Grader("run", "own", "right", "--report", "json=own/check.py").WantError(2, "a file of the problem")
}

func TestReportsBesideTheInputsAreReplacedByTheNextRun(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Write(testkit.Files{"work/main.go": "package main\n\nfunc main() {}\n"})
	for range 2 {
		dir.Grader("run", "sum", "work", "--report", "json=work/result.json", "--report", "junit=sum/a,b.xml").Want(1)
	}
	if !strings.Contains(dir.Read("work/result.json"), `"verdict": "WA"`) || !strings.Contains(dir.Read("sum/a,b.xml"), `failures="3"`) {
		t.Errorf("got %q", dir.Snapshot())
	}
	dir.Shell("{ echo before; grader run sum right --report junit=/dev/stdout; } > log; cat log").Want(0, "before\n<?xml", "</testsuites>\nsum: right")
}

func TestALostReportIsOurFailure(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("no /dev/full here")
	}
	dir := sumProblem(t)
	dir.Shell("grader run sum right > /dev/full").WantError(3, "cannot write to standard output")
	dir.Grader("run", "sum", "right", "--report", "json=/dev/full").Want(3, "Accepted")
}

func TestGitHubGetsAnnotationsAndASummary(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Write(testkit.Files{"hw/src/sum.go": "package main\n\nfunc main() {\n\tmissing()\n}\n", "summary": "earlier\n"})
	github := dir.Env("GITHUB_ACTIONS=true", "GITHUB_WORKSPACE="+dir.Path, "GITHUB_STEP_SUMMARY="+dir.Join("summary"))
	for _, submission := range []string{"hw", "hw/src/sum.go"} {
		got := github.Grader("run", "sum", submission, "--format", "json").Want(1, `"verdict": "CE"`, `"score": 0`)
		got.JSON(new(any))
		if !strings.Contains(got.Stderr, "::error file=hw/src/sum.go,line=4,col=2,title=Compile error::undefined: missing\n") {
			t.Errorf("want an annotation: %v", got)
		}
	}
	if summary := dir.Read("summary"); !strings.HasPrefix(summary, "earlier\n") || strings.Count(summary, "**Compile error") != 2 {
		t.Errorf("the summary is %s", summary)
	}
}

func TestAnInterruptEndsTheRunAndWritesNoReport(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "limits: {time: 60s}\ncases: [{input: '', answer: ''}]\n"})
		// Without isolation the program can say that it has started, though under root it is another user.
		dir.Write(testkit.Files{"started": "", "sleeper": testkit.Script("echo $$ > '" + dir.Join("started") + "'; exec sleep 100")})
		testkit.Must(t, os.Chmod(dir.Join("started"), 0o666))
		command := dir.Command(testkit.Binary(t), "run", "p", "sleeper", "--isolation", "none", "--report", "json=out.json")
		testkit.Must(t, command.Start())
		for start := time.Now(); dir.Read("started") == ""; time.Sleep(10 * time.Millisecond) {
			if time.Since(start) > time.Minute {
				t.Fatal("the submission never started")
			}
		}
		testkit.Must(t, command.Process.Signal(signal))
		if err := command.Wait(); command.ProcessState.ExitCode() != 130 || len(dir.Snapshot()) != 3 {
			t.Errorf("%v gave %v and left %q", signal, err, dir.Snapshot())
		}
		if alive := dir.Shell("kill -0 " + dir.Read("started")); alive.Status == 0 {
			t.Errorf("%v left the submission running", signal)
		}
	}
}
