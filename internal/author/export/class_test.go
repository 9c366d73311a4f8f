package export

import (
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

const courseToken = "t0ken-of-the-course"

// gitHost serves the repositories in the folder host on loopback, to those who have the token.
func gitHost(t *testing.T, dir testkit.Dir) string {
	t.Helper()
	git, err := exec.LookPath("git")
	testkit.Must(t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"},
		Env: []string{"GIT_PROJECT_ROOT=" + dir.Join("host"), "GIT_HTTP_EXPORT_ALL=1", "REMOTE_USER=staff"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != courseToken {
			w.Header().Set("WWW-Authenticate", `Basic realm="git"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestTheClassPipelinesKeepTheirRecordAndNoToken(t *testing.T) {
	testkit.Slow(t)
	needPlatform(t)
	testkit.Need(t, "git", "gcc", "g++", "python3") // or the pipelines would try to install them
	dir := course(t)
	host := gitHost(t, dir)
	dir = dir.Env("GIT_CONFIG_GLOBAL="+dir.Join("gitconfig"), "no_proxy=127.0.0.1", "GRADER_TOKEN="+courseToken,
		"STAFF_URL="+host+"/staff.git", "CI_PROJECT_URL="+host+"/staff", "CI_PROJECT_VISIBILITY=private")
	dir.Write(testkit.Files{
		"gitconfig":         "[user]\nname = A\nemail = a@example.edu\n[credential]\nhelper = store --file " + dir.Join("stored") + "\n",
		"repo/a roster.csv": "id,name\nash,Ash\nbea,Bea\n",
		"repo/policy.yaml":  "students:\n  ash: {score: 77, reason: SECRET}\n",
		"work/main":         wrong,
	})
	dir.Shell(`set -e; mv sum repo; for name in staff ash; do git init -q --bare -b main host/$name.git; done
		cd work; git init -q -b main; git add .; git commit -qm first; git push -q ../host/ash.git main`).Want(0)
	for _, platform := range []string{"github", "gitlab"} {
		dir.Grader("export", platform, "repo/sum", "--out", "repo", "--class", "--url", host+"/{id}.git",
			"--roster", "repo/a roster.csv", "--decisions", "repo/policy.yaml").WantError(0, "GRADER_TOKEN")
	}
	const workflow = "repo/.github/workflows/class-sum.yml"
	github, gitlab := dir.Read(workflow), dir.Read("repo/.grader/gitlab/class-sum.yml")
	logs := runGitHub(t, dir, github, "class").Want(1, "ash: sent", "bea: skipped").String()
	first := dir.Shell("git -C work rev-parse HEAD").Want(0).Stdout

	// The cache is dropped, and the first commit is replaced.
	dir.Write(testkit.Files{"work/main": right})
	dir.Shell(`set -e; rm -r repo/grader-run; git init -q --bare -b main host/bea.git
		cd work; git commit -qam second --amend; git push -qf ../host/ash.git main; git push -q ../host/bea.git main`).Want(0)
	logs += runGitLab(t, dir, gitlab, "class sum").Want(0, "2 sent").String()
	logs += runGitHub(t, dir, github, "class").Want(0, "0 sent, 2 unchanged").String()
	dir.Shell("git -C host/staff.git show collected/sum:collected.json").Want(0, strings.TrimSpace(first))
	dir.Shell("git -C host/ash.git show feedback:FEEDBACK.md").Want(0, "Grade: 77/100")
	files := dir.Snapshot()
	files["the logs"] = logs
	for name, content := range files {
		if strings.Contains(content, courseToken) {
			t.Errorf("the token is in %s", name)
		}
	}

	const script = "cd repo; bash .grader/class/sum.sh"
	dir.Env("VISIBILITY=public").Shell(script).WantError(2, "make it private")
	dir.Env("GRADER_TOKEN=").Shell(script).WantError(1, "GRADER_TOKEN")
	dir.Env("STAFF_TOKEN=expired").Shell(script).WantError(128, "Authentication failed") // and nothing is collected without the record
	lint(t, dir, workflow)
}

func TestAClassPipelineRefusesWhatCouldNotRun(t *testing.T) {
	needPlatform(t)
	dir := course(t)
	dir.Write(testkit.Files{"repo/roster.csv": "id,name\nash,Ash\n", "outside.csv": "id\nash\n"})
	dir.Shell("mv sum repo").Want(0)
	for reason, flags := range map[string]string{
		"--url needs --class":        "--url https://127.0.0.1/{id}",
		"needs --roster and --url":   "--class --roster repo/roster.csv",
		"a user or a token":          "--class --roster repo/roster.csv --url https://a:" + courseToken + "@127.0.0.1/{id}",
		"must start with https://":   "--class --roster repo/roster.csv --url https://{id}/a",
		"no column for {nick}":       "--class --roster repo/roster.csv --url https://127.0.0.1/{nick}",
		"outside.csv is not in repo": "--class --roster outside.csv --url https://127.0.0.1/{id}",
		"cannot read --decisions":    "--class --roster repo/roster.csv --url https://127.0.0.1/{id} --decisions none.yaml",
	} {
		got := dir.Grader(strings.Fields("export github repo/sum --out repo "+flags)...).WantError(2, reason)
		if strings.Contains(got.Stderr, courseToken) {
			t.Errorf("the token is printed: %s", got)
		}
	}
	wantAbsent(t, dir.Join("repo/.grader"))
}
