package cli

import (
	"slices"
	"strings"
	"testing"

	"grader/internal/author"
	"grader/internal/e2e/testkit"
	"grader/runner"
)

var listedPrograms = testkit.Files{
	"p/ones":  testkit.Script("echo 1"),
	"p/crash": testkit.Script(`read n; [ "$n" = 1 ] && echo 0`),
	"p/nap":   testkit.Script("exec sleep 20"),
	"p/x.hs":  "main = interact id\n",
}

func TestVerifyNamesTheCasesThatCatchEachSubmission(t *testing.T) {
	dir := echoProblem(t, `cases: [{name: one, input: 1, answer: 1}, {name: two, input: 2}, {name: g, generate: x}, {name: again, input: 2}]
submissions:
- {path: solve, expect: AC}
- {path: ones, expect: WA}
- {path: crash, expect: RE, permit: WA}
- {path: x.hs, expect: AC}
`, listedPrograms)
	wantNoChange(t, dir, func() {
		dir.Grader("verify", "p").Want(0, "caught by two, g, again", "again: has the same input as two", "3 of 4 as expected, 1 skipped", "sound, with warnings")
	})
	var got verification
	dir.Grader("verify", "p", "--format", "json").JSON(&got)
	if crash := got.Problems[0].Submissions[2]; got.Status != author.Warning || crash.Verdicts[runner.RE] != 3 || !slices.Equal(crash.CaughtBy, []string{"one", "two", "g", "again"}) {
		t.Errorf("got %+v", got.Problems[0])
	}
}

func TestVerifyStopsOnceTimeoutsHaveDecided(t *testing.T) {
	testkit.Slow(t)
	dir := echoProblem(t, "limits: {time: 100ms, wall: 100ms}\ncases: [{generate: x, count: 5}]\nsubmissions: [{path: nap, expect: TLE}]", listedPrograms)
	dir.Grader("verify", "p", "-j", "1").Want(0, "TLE caught by 1, 2; 3 not run")
	dir.Grader("verify", "p", "--full").Want(0, "TLE caught by 1, 2, 3, 4, 5\n")
}

func TestVerifyOfSeveralProblemsGoesOnAndTakesTheHighestStatus(t *testing.T) {
	dir := echoProblem(t, "cases: [{input: bad}]", testkit.Files{"ok/1.in": "1", "ok/1.ans": "1",
		"c/problem.yaml": "cases: [{input: 1, answer: 1}]\nsubmissions: [{path: a.c, expect: AC}]", "c/a.c": "int main(void) { return 0; }"})
	dir.Grader("verify", "p", "ok").Want(1, "ok is sound", "1 of 2 problems are sound")
	dir.Grader("verify", "lost", "p", "ok").Want(2, "ok is sound", "Look at lost, p")
	if out := dir.Env("PATH="+dir.Path, "GRADER_CACHE="+dir.Join("cache")).Grader("verify", "c").Want(3, "ERROR"); !strings.Contains(out.Stdout, "gcc") {
		t.Errorf("the missing compiler is not named: %v", out)
	}
}
