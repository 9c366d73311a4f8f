package class_test

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestClassroom50sDownloadAndRoster(t *testing.T) {
	t.Parallel()
	files := testkit.Files{"class/scores.csv": "username,score\nkim-ash,0\n",
		"roster.csv": "username,first_name,last_name,email,section,github_id,role\n" +
			"prof-oak,Pat,Oak,,,1001,teacher\nta-elm,Sam,Elm,,,1002,ta\n" +
			"kim-ash,Kim,Ash,,,1003,student\nlbirch,Lee,Birch,,,1004,Student\nmcedar,Max,Cedar,,,1005,\n"}
	for login, program := range map[string]string{"kim-ash": adds, "lbirch": multiplies, "ta-elm": adds} {
		folder := "class/cs1-hw1-" + login + "/"
		files[folder+"sum.sh"], files[folder+"result.json"], files[folder+"results.json"] = program, "{}", "[]"
	}
	dir := classroom(t, files)
	grade(dir, "--roster", "roster.csv").Want(0)
	wantGrades(t, dir, "out", "kim-ash=100 lbirch=20 mcedar=missing")
	wantText(t, dir, "out/results.json", "!scores.csv", "!result.json")
}

func TestARoleInATeamLeavesNobodyOut(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": adds, "roster.csv": "login,role\nann,driver\nben,navigator\n"})
	grade(dir, "--roster", "roster.csv").Want(0)
	wantGrades(t, dir, "out", "ann=100 ben=100")
}
