package git_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

const weekProblem = `groups:
  - {name: open, points: 40, cases: [{input: 2 2, answer: "4"}]}
  - {name: closed, points: 60, hidden: true, cases: [{input: 70001 900, answer: "70901"}]}
`

const weekGradebook = `Student,ID,SIS User ID,SIS Login ID,Section,p (7)
    Points Possible,,,,,100
A,11,,ash,1,
B,12,,birch,1,
C,13,,cedar,1,
D,14,,dogwood,1,
`

const weekPolicy = "due: 2020-03-04 23:59 UTC\nlate: {penalty: 10%, per: day}\n"

func march(day, hour int) time.Time { return time.Date(2020, time.March, day, hour, 0, 0, 0, time.UTC) }

// round collects, grades and returns, as if the time were that of the story.
func (h host) round(now time.Time) {
	h.t.Helper()
	h.collect().Want(0)
	record := regexp.MustCompile(`\d{4}-\d\d-\d\dT[^"]+`).ReplaceAllStringFunc(h.Read("class/collected.json"), func(stamp string) string {
		if strings.HasPrefix(stamp, "2020") {
			return stamp
		}
		return now.Format(time.RFC3339)
	})
	h.Write(testkit.Files{"class/collected.json": record})
	h.Grader("grade", "p", "class", "--roster", "roster.csv", "--decisions", "policy.yaml", "--out", "out").Want(0)
	h.Grader("return", "out", "class").Want(0)
}

func (h host) wantFeedback(login string, texts ...string) {
	h.t.Helper()
	h.Shell("git -C host/hw-"+login+".git show feedback:FEEDBACK.md").Want(0, texts...)
	everSent := h.sh("git -C host/hw-%s.git log -p feedback", login)
	for _, secret := range []string{"70001 900", "70901\n", "70901 ", "illness"} {
		if strings.Contains(everSent, secret) {
			h.t.Errorf("%s was sent %q:\n%s", login, secret, everSent)
		}
	}
}

func TestAWeekOfACourse(t *testing.T) {
	testkit.Slow(t)
	h := newHost(t, weekGradebook)
	h.Write(testkit.Files{"p/problem.yaml": weekProblem, "policy.yaml": weekPolicy})
	h.create("ash", "birch", "cedar", "dogwood")

	// Monday: one guesses the visible answer, and one prints the input to learn the hidden case.
	h.push("ash", wrong, march(2, 10))
	h.push("birch", "cat; exit 1", march(2, 11))
	h.round(march(2, 18))
	h.wantFeedback("ash", "Grade: 40/100", "closed")
	h.wantFeedback("birch", "Grade: 0/100")

	// Wednesday is the deadline, and a collection follows it.
	onTime := h.push("ash", right, march(4, 22))
	h.round(march(5, 1))
	h.wantFeedback("ash", "Grade: 100/100", onTime[:7])

	// Friday: two push late, and one of them forges the date.
	h.push("birch", right, march(4, 20))
	h.push("cedar", right, march(6, 9))
	h.round(march(6, 12))
	h.wantFeedback("birch", "Grade: 90/100", "late")
	h.wantFeedback("cedar", "Grade: 80/100", "late")

	// Sunday: an extension is granted.
	h.Write(testkit.Files{"policy.yaml": weekPolicy + "students: {cedar: {extension: 2d, reason: illness}}\n"})
	h.round(march(8, 12))
	h.wantFeedback("cedar", "Grade: 100/100")
	want(t, "commits of feedback for ash", h.sh("git -C host/hw-ash.git rev-list --count feedback"), "2")
	for _, row := range []string{"ash,1,100", "birch,1,90", "cedar,1,100", "dogwood,1,0"} {
		if gradebook := h.Read("out/canvas-gradebook.csv"); !strings.Contains(gradebook, row) {
			t.Errorf("the gradebook lacks %s:\n%s", row, gradebook)
		}
	}
}
