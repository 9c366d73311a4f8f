package cli

import "testing"

func TestATeamWithSeveralFilesGetsItsGrade(t *testing.T) {
	c := newGitCourse(t, "ash,Ash,red\nbea,Bea,red\n", "red")
	c.Shell("set -e; cd work; echo Sum >README.md; git add .; git commit -qm second; git push -q ../host/red.git main").Want(0)
	c.collect().Want(0)
	c.grade().Want(0)
	c.send().Want(0, "ash, bea: sent")
	c.wantFeedback(t, "red", []string{"your team", "Grade: 40/100", "| open |"})
}
