package cli

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

func TestAWeekOfACourseOnGit(t *testing.T) {
	c := newGitCourse(t, "ash,Ash,ash\nbea,Bea,bea\ncy,Cy,cy\ndee,Dee,dee\n")
	solved := testkit.Script(`read a b; if [ "$a" = 1 ]; then echo 3; else echo "$a"; fi`)
	due := time.Now().UTC().Add(-36 * time.Hour)
	push := func(student string, date time.Time) {
		c.Shell(fmt.Sprintf(`set -e; cd work; git fetch -q ../host/%s.git main; git reset -q --soft FETCH_HEAD
			GIT_COMMITTER_DATE='@%d +0000' git commit -qam solved; git push -q ../host/%[1]s.git main`, student, date.Unix())).Want(0)
	}
	round := func(sent string) {
		t.Helper()
		c.collect().Want(0)
		c.grade().Want(0)
		c.send().Want(0, "Feedback: "+sent+" sent")
	}
	policy := "due: " + due.Format("2006-01-02 15:04 MST") + "\nlate: {penalty: 10%, per: day}\nattempt: best\n"
	c.Write(testkit.Files{"policy.yaml": policy})

	// Everyone passes the open case in time, and Ash goes on to pass the hidden one.
	c.Shell(fmt.Sprintf(`set -e; cd work; GIT_COMMITTER_DATE='@%d +0000' git commit -q --amend --no-edit
		for name in ash bea cy dee; do git clone -q --bare . ../host/$name.git; done`, due.AddDate(0, 0, -5).Unix())).Want(0)
	c.Write(testkit.Files{"work/main": solved})
	push("ash", due.Add(-time.Hour))
	round("4")
	c.wantFeedback(t, "ash", []string{"Grade: 100/100"}, "SECRET")
	c.wantFeedback(t, "bea", []string{"Grade: 40/100", "hidden"}, "SECRET")

	// After the deadline the others catch up. Cy forges a date, and Dee has an extension.
	push("bea", time.Now())
	push("cy", due.Add(-time.Hour))
	push("dee", time.Now())
	c.Write(testkit.Files{"policy.yaml": policy + "students:\n  dee: {extension: 2d, reason: measles}\n"})
	c.collect().Want(0)
	c.send().WantError(2, "collected again")
	round("3")
	c.wantFeedback(t, "cy", []string{"Grade: 80/100", "last collection that lacked it"}, "SECRET")
	c.wantFeedback(t, "dee", []string{"Grade: 100/100", "extension of 2 days"}, "SECRET", "measles")
	c.send().Want(0, "0 sent, 4 unchanged")

	gradebook := c.Read("grades/grades.csv")
	for _, row := range []string{"ash,Ash,100,", "bea,Bea,80,", "cy,Cy,80,", "dee,Dee,100,"} {
		if !strings.Contains(gradebook, "\n"+row) {
			t.Errorf("the gradebook lacks %s:\n%s", row, gradebook)
		}
	}
}
