package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// gitCourse is a problem, and a bare repository host/NAME.git for each name. Each holds a solution that fails the hidden case.
type gitCourse struct{ testkit.Dir }

func newGitCourse(t *testing.T, roster string, repositories ...string) gitCourse {
	t.Helper()
	testkit.Slow(t)
	testkit.Need(t, "git")
	t.Parallel()
	dir := testkit.Folder(t, testkit.Files{
		"hw/problem.yaml": `groups:
  - {name: open, points: 40, cases: [{input: 1 2, answer: 3}]}
  - {name: closed, points: 60, hidden: true, cases: [{input: SECRET 2, answer: SECRET}]}
`,
		"roster.csv": "id,name,repo\n" + roster, "policy.yaml": "", "marks.csv": "student,comment\n",
		"gitconfig": "[user]\nname = Staff\nemail = staff@example.edu\n",
		"work/main": testkit.Script(`read a b; if [ "$a" = 1 ]; then echo 3; else echo "got $a"; fi`),
	})
	dir = dir.Env("GIT_CONFIG_GLOBAL=" + dir.Join("gitconfig"))
	dir.Shell(`set -e; cd work; git init -q -b main; git add .; git commit -qm first
		for name in ` + strings.Join(repositories, " ") + `; do git clone -q --bare . ../host/$name.git; done`).Want(0)
	return gitCourse{dir}
}

func (c gitCourse) collect() testkit.Outcome {
	return c.Grader("collect", "roster.csv", "--url", "host/{repo}.git", "--out", "class")
}

func (c gitCourse) grade() testkit.Outcome {
	return c.Shell("grader grade hw class --roster roster.csv --decisions policy.yaml --marks marks.csv --out grades")
}

func (c gitCourse) send(flags ...string) testkit.Outcome {
	return c.Grader(append([]string{"return", "grades", "class"}, flags...)...)
}

func (c gitCourse) refs() string {
	return c.Shell(`for repo in host/*; do git -C $repo for-each-ref; done`).Want(0).Stdout
}

func (c gitCourse) wantFeedback(t *testing.T, repo string, has []string, lacks ...string) {
	t.Helper()
	got := c.Shell("git -C host/"+repo+".git show feedback:FEEDBACK.md").Want(0, has...).Stdout
	for _, text := range lacks {
		if strings.Contains(got, text) {
			t.Errorf("the feedback in %s has %q:\n%s", repo, text, got)
		}
	}
}

func TestReturnAddsOnlyFeedbackThatChanged(t *testing.T) {
	c := newGitCourse(t, "ash,<b>Ash</b>,ash\nbea,Bea,bea\n", "ash", "bea")
	c.Write(testkit.Files{"marks.csv": "student,comment\nash,\"# Use *p\n```\n@all\"\n"})
	c.Shell("git -C host/bea.git branch feedback main").Want(0)
	c.collect().Want(0)
	c.grade().Want(0)
	before := c.refs()
	if c.send("--dry-run").Want(0, "ash: to send", "bea: to send"); c.refs() != before {
		t.Error("a dry run pushed")
	}
	c.send().Want(0, "2 sent")
	c.wantFeedback(t, "ash", []string{`\<b\>Ash`, "\nGrade: 40/100\n", "````text\n# Use *p\n```\n@all\n````", "| open |"}, "SECRET")
	c.Shell("git -C host/ash.git for-each-ref | wc -l; git -C host/ash.git log --format=%cn:%P feedback").Want(0, "2\nStaff:\n")
	c.Shell("git -C host/bea.git diff --name-status main feedback | tr '\n' .").Want(0, "A\tFEEDBACK.md.")
	c.Shell("git -C host/bea.git merge-base --is-ancestor main feedback").Want(0)

	sent := c.refs()
	c.send().Want(0, "0 sent, 2 unchanged")
	c.Shell("rm class/*/sent").Want(0)
	c.collect().Want(0)
	if c.send().Want(0, "0 sent, 2 unchanged"); c.refs() != sent {
		t.Error("a second run pushed")
	}

	c.Write(testkit.Files{"work/main": testkit.Script("echo 4")})
	c.Shell("cd work && git commit -qam second && git push -q ../host/ash.git main").Want(0)
	c.collect().Want(0)
	c.send().WantError(2, "collected again")
	c.grade().Want(0)
	c.send().Want(0, "ash: sent", "1 unchanged")
	c.wantFeedback(t, "ash", []string{"Grade: 0/100", "expected 3, got 4"})
	c.Shell("git -C host/ash.git show feedback~:FEEDBACK.md").Want(0, "Grade: 40/100")
	c.Grader("return", "grades", "work").WantError(2, "not made by grader collect")
}

func TestReturnGoesOnPastRepositoriesThatCannotTakeIt(t *testing.T) {
	c := newGitCourse(t, "ash,A,ash\nbea,B,bea\ncy,C,cy\ndee,D,dee\neli,E,eli\n", "ash", "bea", "cy")
	c.Write(testkit.Files{"host/ash.git/hooks/pre-receive": testkit.Script("echo protected branch; exit 1")})
	c.Write(testkit.Files{"policy.yaml": "cases: {\"2\": keep}\n"})
	c.Shell("git -C host/bea.git branch -m main feedback && git init -q --bare host/dee.git").Want(0)
	c.collect().Want(1)
	c.grade().Want(1)
	c.send().Want(1, "ash: failed: ", "protected branch", "bea: failed: its default branch is feedback", "cy: sent",
		"dee: skipped, as it is empty", "eli: skipped", "1 sent, 0 unchanged, 2 skipped, 2 failed")
	c.Shell("rm host/ash.git/hooks/pre-receive").Want(0)
	c.send().Want(1, "ash: sent", "1 unchanged")
}

func TestATeamSeesOnlyWhatItsMembersShare(t *testing.T) {
	c := newGitCourse(t, "ash,Ash,red\nbea,Bea,red\n", "red")
	c.collect().Want(0)
	c.grade().Want(0)
	c.send().Want(0, "ash, bea: sent")
	c.wantFeedback(t, "red", []string{"your team", "Grade: 40/100"})
	c.Write(testkit.Files{"policy.yaml": "students:\n  ash: {scores: {hw: 77.25}, reason: ill}\n", "marks.csv": "student,comment\nbea,Private\n"})
	c.grade().Want(0)
	c.send().Want(0, "ash, bea: sent", "feedback differs")
	c.wantFeedback(t, "red", []string{"has no grade", "ran on commit", "| open |"}, "77.25", "Private", "Grade:", "staff gave")
}

func TestAHeldGradeIsReturnedWithoutPoints(t *testing.T) {
	c := newGitCourse(t, "ash,Ash,ash\n", "ash")
	c.Write(testkit.Files{"hw/problem.yaml": "compare: {checker: broken, protocol: testlib}\n" + c.Read("hw/problem.yaml"), "hw/broken": testkit.Script("exit 99")})
	c.collect().Want(0)
	c.grade().Want(3)
	c.send().Want(0, "ash: sent")
	c.wantFeedback(t, "ash", []string{"it is not a zero"}, "/100", "/40", "broken")
}
