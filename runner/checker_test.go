package runner

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func checked(protocol string) string {
	return `{compare: {checker: check, protocol: ` + protocol + `}, groups: [{name: all, points: 8, cases: [{input: "in", answer: "yes"}]}]}`
}

func TestCheckerProtocols(t *testing.T) {
	// Each checker first accepts the stored answer, and then treats the output "out" as its row says.
	preamble := map[string]string{
		"kattis":  `read got; [ "$(cat $1) $(cat $2)" = "in yes" ] || exit 9; [ $got = yes ] && exit 42; `,
		"testlib": `[ "$(cat $1) $(cat $3)" = "in yes" ] || exit 9; [ "$(cat $2)" = yes ] && exit 0; `,
	}
	for _, c := range []struct {
		protocol, script, verdict string
		score                     float64
		message                   string
	}{
		{"kattis", `exit 42`, "AC", 8, ""},
		{"kattis", `echo try again > $3teammessage.txt; echo secret > $3judgemessage.txt; exit 43`, "WA", 0, "try again"},
		{"kattis", `echo 2 > $3score.txt; exit 42`, "AC", 2, ""},
		{"kattis", `echo 0.5 > $3score_multiplier.txt; exit 42`, "AC", 4, ""},
		{"kattis", `echo 9 > $3score.txt; exit 42`, "JE", -1, "no number from 0 to 8"},
		{"kattis", `echo nan > $3score.txt; exit 42`, "JE", -1, "no number"},
		{"kattis", `exit 0`, "JE", -1, "only 42 and 43"},
		{"kattis", `touch $3nextpass.in; exit 42`, "JE", -1, "multi-pass"},
		{"testlib", `exit 0`, "AC", 8, ""},
		{"testlib", `echo wrong answer too big >&2; exit 1`, "WA", 0, "too big"},
		{"testlib", `echo wrong output format found Exception in thread x >&2; exit 2`, "WA", 0, "format"},
		{"testlib", `echo points 0.25 nearly >&2; exit 7`, "WA", 2, "nearly"},
		{"testlib", `echo "partially correct (50)" >&2; exit 50`, "WA", 4, "partially"},
		{"testlib", `echo debug >&2; echo "partially correct (0)" >&2; exit 0`, "WA", 0, "partially"},
		{"testlib", `echo debug >&2; echo points 0.5 >&2; exit 7`, "WA", 4, "points"},
		{"testlib", `echo Exception in thread Thread-1: secret >&2; exit 0`, "JE", -1, "one of its threads"},
		{"testlib", `echo FAIL secret >&2; exit 3`, "JE", -1, "fault of the jury"},
		{"testlib", `echo "Traceback (most recent call last): secret" >&2; exit 1`, "JE", -1, "crashed"},
		{"testlib", `exec /bin/sh -c 'kill -SEGV 0'`, "JE", -1, "SIGSEGV"},
		{"testlib", `exit 42`, "JE", -1, "does not define"},
	} {
		r := judge(t, openSuite(t, 1, checked(c.protocol), "check", preamble[c.protocol]+c.script), "student", "echo out")
		want(t, r, c.verdict, c.score)
		if got := r.ForStudent().Cases[0]; !strings.Contains(got.Message, c.message) || strings.Contains(got.Message+got.StaffMessage, "secret") {
			t.Errorf("%s: the student reads %+v, want %q", c.script, got, c.message)
		}
		if strings.Contains(c.script, "secret") && !strings.Contains(r.Cases[0].StaffMessage, "secret") {
			t.Errorf("%s: staff read %q", c.script, r.Cases[0].StaffMessage)
		}
	}
}

func TestCheckerThatRejectsTheAnswerGivesNoGrade(t *testing.T) {
	suite := openSuite(t, 1, checked("kattis"), "check", `read got; [ $got = other ] && exit 42; exit 43`)
	for _, output := range []string{"yes", "other", "no"} {
		want(t, judge(t, suite, "student", "printf "+output), "JE", -1)
	}
	spec := strings.Replace(checked("kattis"), "protocol:", "answer_is_data: true, protocol:", 1)
	want(t, judge(t, openSuite(t, 1, spec, "check", `read got; [ $got = other ] && exit 42; exit 43`), "student", "echo other"), "AC", 8)
}

var interactors = map[string]string{
	"kattis":  `read secret < $1; echo guess; read got; [ "$got" = $secret ] && { echo right; exit 42; }; exit 43`,
	"testlib": `read secret < $1; echo guess; read got; [ "$got" = $secret ] && { echo right; echo fine > $2; exit 0; }; exit 1`,
}

func interactive(protocol string, count int) string {
	return "limits: {wall: 1s}\ninteractor: {path: talk, protocol: " + protocol + "}\ncases:\n" + strings.Repeat("  - {input: \"7\"}\n", count)
}

func TestInteractiveVerdictsAreTheSameOnEveryRun(t *testing.T) {
	testkit.Slow(t)
	for protocol, script := range interactors {
		suite := openSuite(t, 4, interactive(protocol, 100), "talk", script)
		for student, verdict := range map[string]Verdict{
			"read q; echo 7; read a":                    AC,
			"read q; echo 99; read a || exit 1":         WA, // an illegal guess, then a crash at the end of input
			"read q; echo 99; while :; do read a; done": WA,
			"echo 99; exit 1":                           WA,
			"exit 0":                                    WA,
		} {
			for _, c := range judge(t, suite, "student", student).Cases {
				if c.Verdict != verdict {
					t.Fatalf("%s, %q: got %+v, want %s", protocol, student, c, verdict)
				}
			}
		}
	}
}

func TestInteractiveFailures(t *testing.T) {
	testkit.Slow(t)
	suite := openSuite(t, 1, interactive("kattis", 1), "talk", interactors["kattis"])
	want(t, judge(t, suite, "student", "read q; exit 5"), "RE", 0)
	want(t, judge(t, suite, "student", "read q; echo 7; read a; exit 5"), "RE", 0)

	r := judge(t, suite, "student", "read q; echo 8; read a")
	if want(t, r, "WA", 0); r.Cases[0].Detail.Transcript != "< guess\n> 8" {
		t.Errorf("the transcript is %q", r.Cases[0].Detail.Transcript)
	}
	r = judge(t, suite, "student", "read q; read again")
	if want(t, r, "TLE", 0); !strings.HasPrefix(r.Cases[0].Message, "idle") || !strings.Contains(r.Cases[0].Message, "Flush") {
		t.Errorf("a deadlock reads %q", r.Cases[0].Message)
	}
	want(t, judge(t, openSuite(t, 1, interactive("kattis", 1), "talk", "exit 1"), "student", "read q || exit 1"), "JE", -1)
}

func TestPartialCreditIsLostByALaterCrash(t *testing.T) {
	suite := openSuite(t, 1, interactive("testlib", 1), "talk", "read move; echo points 0.5 >&2; exit 7")
	want(t, judge(t, suite, "student", "echo move; cat"), "WA", 0.5)
	want(t, judge(t, suite, "student", "echo move; cat; exit 1"), "RE", 0)
}

func TestInteractorsThinkingIsNotTheStudentsDelay(t *testing.T) {
	testkit.Slow(t)
	need(t, "gcc")
	thinker := "#include <stdio.h>\n#include <time.h>\nint main(void) { while (clock() < CLOCKS_PER_SEC) {} puts(\"go\"); return 42; }"
	suite := openSuite(t, 1, `{limits: {time: 200ms, wall: 500ms}, interactor: {path: talk.c, protocol: kattis}, cases: [{input: "1"}]}`, "talk.c", thinker)
	want(t, judge(t, suite, "student", "read word"), "AC", 1)
}

func TestTestlibInteractorFeedsTheChecker(t *testing.T) {
	spec := "compare: {checker: check, protocol: testlib}\n" + interactive("testlib", 1)
	large := openSuite(t, 1, spec, "talk", "head -c 9000000 /dev/zero > $2", "check", `[ $(wc -c < $2) = 9000000 ]`)
	want(t, judge(t, large, "student", "true"), "AC", 1)
	for checker, verdict := range map[string]string{`[ "$(cat $2)" = fine ]`: "AC", `[ "$(cat $2)" = other ]`: "WA"} {
		r := judge(t, openSuite(t, 1, spec, "talk", interactors["testlib"], "check", checker), "student", "read q; echo 7; read a")
		if verdicts(r) != verdict {
			t.Errorf("%s: got %+v", checker, r.Cases[0])
		}
	}
}
