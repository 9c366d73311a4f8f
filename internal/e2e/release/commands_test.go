package release

import (
	"regexp"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestCommandsKeepTheirFlags(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, nil)
	var help string
	for _, line := range lines(t, "written/commands.txt") {
		command, flag, _ := strings.Cut(line, ":")
		if flag == "" {
			help = dir.Grader(append(strings.Fields(command)[1:], "--help")...).Want(0, command+": ").Stdout
			continue
		}
		// A flag's value may get another name, but the flag may not gain or lose one.
		form := regexp.MustCompile(` [A-Z].*`).ReplaceAllLiteralString(strings.TrimSpace(flag), ` \S+`)
		if !regexp.MustCompile(`(?m)^  (-\w, )?` + form + `  `).MatchString(help) {
			t.Errorf("%s has lost%s", command, flag)
		}
	}
}

func TestExitStatuses(t *testing.T) {
	t.Parallel()
	dir := released(t)
	dir.Write(testkit.Files{
		"bad.yaml":     "casse: []\n",
		"empty.py":     "",
		"fails.sh":     testkit.Script("exit 9"),
		"broken.yaml":  "reference: fails.sh\ncases: [{input: 1 2}]\n",
		"unsound.yaml": "reference: sum/solve.sh\ncases: [{input: 1 2, answer: 4}]\n",
		"hard.yaml":    "cases: [{input: 1 2, answer: 4}]\n",
		"two/a.sh":     dir.Read("class/ada.sh"),
		"two/b.sh":     dir.Read("class/bob.sh"),
	})
	for _, row := range []struct {
		status int
		line   string
	}{
		{0, "grader --version"},
		{0, "grader list"},
		{0, "grader man"},
		{0, "grader completion bash && grader completion zsh && grader completion fish"},
		{0, "grader show sum --answer small"},
		{0, "echo 1 2 | grader solve sum"},
		{0, "grader run sum class/ada.sh --case small --report junit=1 --report markdown=2 --report gradescope=3 --report json=4 --report text=5"},
		{0, "grader grade hard.yaml two --out low"},
		{0, "grader new copy --from sum"},
		{0, "grader export student sum --out handout"},
		{1, "grader run hard.yaml class/ada.sh"},
		{1, "grader verify unsound.yaml"},
		{1, "echo 9999 2 | grader solve sum"},
		{1, "echo 9999 2 | grader case add sum"},
		{2, "grader frobnicate"},
		{2, "grader run sum class/ada.sh --frobnicate"},
		{2, "grader run bad.yaml class/ada.sh"},
		{2, "grader run sum absent.py"},
		{2, "grader run sum empty.py"},
		{2, "grader stress hard.yaml class/ada.sh"},
		{2, "grader merge written/shard-1.json --out half"},
		{3, "grader run broken.yaml class/ada.sh"},
		{3, "grader verify broken.yaml"},
		{3, "echo 1 2 | grader solve broken.yaml"},
		{3, "grader grade broken.yaml two --out held"},
	} {
		dir.Shell(row.line).Want(row.status)
	}
}
