package main

import (
	"debug/elf"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/e2e/testkit"
	"grader/internal/report"
	"grader/problems"
	"grader/runner"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type files = testkit.Files

var script = testkit.Script

// judge runs the submission s on the problem p, and returns the whole result.
func judge(dir testkit.Dir, submission string) (result runner.Result) {
	dir.Grader("run", "p", submission, "--format", "json", "--reveal").JSON(&result)
	return result
}

func verdicts(result runner.Result) string {
	var all []string
	for _, c := range result.Cases {
		all = append(all, string(c.Verdict))
	}
	return strings.Join(all, " ")
}

func wantVerdicts(t *testing.T, result runner.Result, want string) {
	t.Helper()
	if got := verdicts(result); got != want {
		t.Fatalf("got %s, want %s: %+v", got, want, result)
	}
}

// printing returns a problem in which the submission "print" prints each of outputs, against one answer.
func printing(t *testing.T, rule, answer string, outputs ...string) testkit.Dir {
	spec := "compare: " + rule + "\ncases:\n"
	for _, output := range outputs {
		spec += fmt.Sprintf("  - {input: '%s', answer: %q}\n", output, answer)
	}
	return testkit.Folder(t, files{"p/problem.yaml": spec, "print": script(`read -r format; printf -- "$format"`)})
}

func TestTheBundledProblemsAcceptTheirGoSolutionsFromAnyFolder(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, name := range problems.Bundled() {
		solution := filepath.Join(testkit.Root(t), "problems", name, "_submissions", "accepted", "solution.go")
		testkit.Folder(t, nil).Grader("run", name, solution).Want(0, "Accepted (AC): score 100/100")
	}
}

func TestAPlainBuildIsStatic(t *testing.T) {
	testkit.Slow(t)
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has static binaries")
	}
	binary, err := elf.Open(testkit.Binary(t))
	testkit.Must(t, err)
	for _, segment := range binary.Progs {
		if segment.Type == elf.PT_INTERP || segment.Type == elf.PT_DYNAMIC {
			t.Errorf("the binary has a %v segment: look for net or os/user in go list -deps .", segment.Type)
		}
	}
	testkit.Must(t, binary.Close())
}

func TestFilesSavedOnWindowsJudgeLikeCleanOnes(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "\ufeffcases:\r\n  - {files: '*.in'}\r\n  - input: |\r\n      abc\r\n    answer: |\r\n      3\r\n",
		"p/1.in":         "abc\r\n", "p/1.ans": "\xff\xfe3\x00\r\x00\n\x00",
		"p/2.in": "abc\r\r\n", "p/2.ans": "\ufeff3\r\n",
		"p/3.in": "\ufeffabc\r\n", "p/3.ans": "3",
		"length": script(`IFS= read -r line && echo ${#line}`),
	})
	wantVerdicts(t, judge(dir, "length"), "AC AC AC AC")
}

func TestRawInputKeepsItsBytes(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "compare: tokens\ncases:\n  - {input_file: a.in, answer: '5', raw: true}\n",
		"p/a.in":         "abc\r\xff", "count": script("wc -c"),
	})
	wantVerdicts(t, judge(dir, "count"), "AC")
}

func TestInvisibleCharactersCostNothingUnlessTheProblemSaysSo(t *testing.T) {
	t.Parallel()
	outputs := []string{`1 2 \n`, `1 2\r\n`, `1 2`, `1\n2\n`}
	wantVerdicts(t, judge(printing(t, "lines", "1 2\n", outputs...), "print"), "AC AC AC WA")
	wantVerdicts(t, judge(printing(t, "tokens", "1 2\n", outputs...), "print"), "AC AC AC AC")
	printing(t, "exact", "1 2\n", outputs...).Grader("run", "p", "print").Want(1, "1 2⟨1 space⟩", "1 2⟨CR⟩", "1 2⟨no line break⟩", "0 of 4 cases")
}

func TestAnAnswerIsNeitherAPatternNorASubstring(t *testing.T) {
	t.Parallel()
	wantVerdicts(t, judge(printing(t, "lines", "[0.311]\n", `[0.311]\n`, `0\n`), "print"), "AC WA")
	printing(t, "lines", "4\n", `164\n`).Grader("run", "p", "print").Want(1, "line 1: expected 4, got 164")
}

func TestOnlyNumbersPassATolerance(t *testing.T) {
	t.Parallel()
	dir := printing(t, "{float: 1e-6}", "0.5\n", "0.5000004", "nan", "-nan", "inf", "1e999")
	wantVerdicts(t, judge(dir, "print"), "AC WA WA WA WA")
}

func TestARunSlightlyOverTheLimitIsTooSlow(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "limits: {time: 200ms, wall: 60s}\ncases:\n  - {input: '', answer: '3'}\n",
		"slow.go": `package main

import "syscall"

func main() {
	var used syscall.Rusage
	for used.Utime.Nano()+used.Stime.Nano() < 230e6 {
		syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	}
	syscall.Write(1, []byte("3\n"))
}
`})
	wantVerdicts(t, judge(dir, "slow.go"), "TLE")
}

func TestABlockedProgramIsStoppedAndCalledIdle(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := testkit.Folder(t, files{"p/problem.yaml": "limits: {time: 200ms}\ncases:\n  - {input: '', answer: '3'}\n", "sleeper": script("exec sleep 3600")})
	dir.Grader("run", "p", "sleeper").Want(1, "Time limit exceeded", "idle")
}

// everyChannel runs a command line with all reports on, as in GitHub Actions, and returns all that it wrote.
func everyChannel(t *testing.T, dir testkit.Dir, status int, args ...string) files {
	t.Helper()
	out := testkit.Folder(t, nil)
	for _, format := range report.FormatNames() {
		args = append(args, "--report", format+"="+out.Join(format))
	}
	got := dir.Env("GITHUB_ACTIONS=true", "GITHUB_STEP_SUMMARY="+out.Join("summary"), "CLASSROOM=cs1", "ASSIGNMENT=p", "OWNER=student",
		"SUBMISSION_TAG=submit/1", "COMMIT_URL=https://example.org/c", "RELEASE_URL=https://example.org/r").Grader(args...).Want(status)
	written := out.Snapshot()
	if want := len(report.FormatNames()) + 1; len(written) != want && status != 3 {
		t.Errorf("got %d files, want %d: %v", len(written), want, got)
	}
	written["stdout"], written["stderr"] = got.Stdout, got.Stderr
	return written
}

func TestNothingOfAHiddenCaseReachesAStudent(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": `groups:
  - {name: open, cases: [{name: sample, input: ok, answer: ok}]}
  - name: closed
    hidden: true
    cases:
      - {name: wrong, input: MARK-input, answer: MARK-answer}
      - {name: crash, input: MARK-crash, answer: MARK-answer}
`,
		"p/check": script(`[ "$(cat "$2")" = "$(cat "$3")" ] && exit 0; echo "MARK-checker $(cat "$3")" >&2; exit 1`),
		"echo": script(`read -r line
case $line in
  ok) echo ok ;;
  *crash) exit 123 ;;
  *) echo "$line MARK-output"; echo "$line MARK-stderr" >&2 ;;
esac`),
	})
	dir.Write(files{"p/checked.yaml": "compare: {checker: check, protocol: testlib}\n" + dir.Read("p/problem.yaml")})
	for problem, own := range map[string]string{"p": "MARK-answer", "p/checked.yaml": "MARK-checker"} {
		for channel, content := range everyChannel(t, dir, 1, "run", problem, "echo") {
			if strings.Contains(content, "MARK") || strings.Contains(content, "status 123") || strings.Contains(content, "exit_code") {
				t.Errorf("%s leaks through %s:\n%s", problem, channel, content)
			}
		}
		// Staff see every marker, so each did travel.
		dir.Grader("run", problem, "echo", "--reveal").Want(1, "MARK-input", "MARK-output", "MARK-stderr", "status 123", own)
	}
	for _, args := range [][]string{{"run", "p", "echo", "--case", "wrong"}, {"show", "p"}, {"show", "p", "--input", "wrong"}, {"show", "p", "--answer", "wrong"}} {
		if got := dir.Grader(args...); strings.Contains(got.Stdout+got.Stderr, "MARK") {
			t.Errorf("leak: %v", got)
		}
	}
}

func TestASubmissionCannotReachTheAnswersOrTheReportUnnoticed(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{"p/problem.yaml": "cases:\n  - {input: '', answer_file: a.ans}\n", "p/a.ans": "42\n"})
	dir.Write(files{"peek": script(fmt.Sprintf("cat '%s'; echo forged > '%s'; exit 0", dir.Join("p/a.ans"), dir.Join("results.json")))})
	if result := judge(dir, "peek"); result.Isolation != "none" {
		wantVerdicts(t, result, "WA")
		if _, forged := dir.Snapshot()["results.json"]; forged {
			t.Error("the submission wrote a file outside its folder")
		}
	}
	if got := dir.Grader("run", "p", "peek", "--isolation", "none").Want(0, "Warning: no isolation"); !strings.Contains(got.Stderr, "no isolation") {
		t.Errorf("want a warning: %v", got)
	}
}

func TestOddBytesAndFloodsLeaveEveryReportValidAndShort(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "limits: {time: 10s}\ncases:\n  - {input: '', answer: '3'}\n",
		"noisy": script(`printf '\377\000\033[31m\n::error::forged\n##[error]forged\n'
{ echo first words; head -c 10000000 /dev/zero | tr '\0' x; printf '\n::error::forged\nlast words\n'; } >&2`),
	})
	written := everyChannel(t, dir, 1, "run", "p", "noisy")
	for channel, content := range written {
		if !utf8.ValidString(content) || strings.ContainsAny(content, "\x00\x1b") || strings.Contains(content, "##[") || len(content) > 64<<10 {
			t.Errorf("%s holds raw bytes, or %d is too many:\n%.2000q", channel, len(content), content)
		}
		for line := range strings.Lines(content) {
			if strings.HasPrefix(strings.TrimSpace(line), "::error::") {
				t.Errorf("%s holds a workflow command", channel)
			}
		}
	}
	for _, want := range []string{"⟨0xFF⟩⟨NUL⟩⟨ESC⟩[31m", "first words", "last words"} {
		if !strings.Contains(written["stdout"], want) {
			t.Errorf("want %q in\n%s", want, written["stdout"])
		}
	}
	for _, format := range []string{"json", "gradescope", "classroom50"} {
		testkit.Must(t, json.Unmarshal([]byte(written[format]), new(any)))
	}
	testkit.Must(t, xml.Unmarshal([]byte(written["junit"]), new(struct{})))
}

func TestTestDataIsTheCharactersAsWritten(t *testing.T) {
	t.Parallel()
	values := []string{"010", "1.10", "1e3", "no", "null", "~", "2024-01-01"}
	spec := "cases:\n"
	for _, value := range values {
		spec += fmt.Sprintf("  - name: %s\n    input: %[1]s\n    answer: %[1]s\n", value)
	}
	dir := testkit.Folder(t, files{"p/problem.yaml": spec, "cat": script("cat")})
	result := judge(dir, "cat")
	wantVerdicts(t, result, "AC AC AC AC AC AC AC")
	for i, value := range values {
		if got := dir.Grader("show", "p", "--input", value); result.Cases[i].Name != value || got.Stdout != value+"\n" {
			t.Errorf("%s is named %s, and %v", value, result.Cases[i].Name, got)
		}
	}
}

func TestAMissingAnswerIsNotAnEmptyOne(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "reference: reference\ncases:\n  - {input: x, answer: ''}\n  - {input: x}\n",
		"p/reference":    script("echo y"), "silent": script(":"),
	})
	wantVerdicts(t, judge(dir, "silent"), "AC WA")
}

func TestCaseTwoComesBeforeCaseTen(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "limits: {time: 200ms, wall: 60s}\ncases:\n  - {files: '*.in'}\n",
		"s":              script("read -r n; case $n in 2) echo no ;; 10) while :; do :; done ;; *) echo $n ;; esac"),
	})
	for i := 1; i <= 12; i++ {
		dir.Write(files{fmt.Sprintf("p/%d.in", i): fmt.Sprintln(i), fmt.Sprintf("p/%d.ans", i): fmt.Sprintln(i)})
	}
	result := judge(dir, "s")
	wantVerdicts(t, result, "AC WA AC AC AC AC AC AC AC TLE AC AC")
	if result.Verdict != runner.WA {
		t.Errorf("the verdict is %s, and the first failure is WA", result.Verdict)
	}
}

func TestAStudentCanReproduceAFailure(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"my problem/problem.yaml": `groups:
  - name: open
    cases:
      - {name: fine, input: "1\n", answer: "1\n"}
      - {name: "two, lines", input: "1\n2 5\n", answer: "1\n2 3\n"}
      - {name: long, input: "` + strings.Repeat(`7\n`, 50) + `", answer: "0\n"}
  - {name: closed, hidden: true, cases: [{name: big, input: a, answer: b}]}
`,
		"-it's mine": script("cat"),
	})
	got := dir.Grader("run", "my problem", "--", "-it's mine").Want(1,
		"Input\n    │ 1\n    │ 2 5\n", "line 2, column 3: expected 3, got 5", "1 hidden case failed: big (WA)", "score 1/4")
	command := func(label string) string {
		_, rest, _ := strings.Cut(got.Stdout, label)
		line, _, _ := strings.Cut(rest, "\n")
		return line
	}
	dir.Shell(command("Rerun: ")).Want(1, "line 2, column 3: expected 3, got 5", "0 of 1 case passed", "not the full score")
	dir.Shell(command("Whole input: ")).Want(0, strings.Repeat("7\n", 50))
}

func TestACrashIsExplainedInWords(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{"p/1.in": "", "p/1.ans": "3\n", "crash": script("echo 3; echo about to crash >&2; kill -SEGV $$")})
	dir.Grader("run", "p", "crash").Want(1, "Run-time error", "SIGSEGV", "memory", "about to crash")
}

func TestOurFaultIsNeverAZero(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, files{
		"p/problem.yaml": "reference: reference\ncases:\n  - {input: a, answer: b}\n  - {input: x}\n",
		"p/reference":    script("exit 9"), "cat": script("cat"), "ok.c": "int main(void) { return 0; }\n",
	})
	written := everyChannel(t, dir, 3, "run", "p", "cat")
	_, classroom := written["classroom50"]
	if !strings.Contains(written["json"], `"score": null`) || strings.Contains(written["gradescope"], `"score"`) || classroom {
		t.Errorf("a judge error has a score: %q", written)
	}
	dir.Write(files{"q/1.in": "", "q/1.ans": ""})
	dir.Env("PATH="+dir.Join("nothing"), "GRADER_CACHE="+t.TempDir()).Grader("run", "q", "ok.c").Want(3, "no score", "install")
}
