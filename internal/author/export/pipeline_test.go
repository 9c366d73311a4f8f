package export

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"grader/internal/e2e/testkit"
)

// bare keeps the grader under test off the PATH, so that a job must bring its own.
func bare(dir testkit.Dir) testkit.Dir { return dir.Env("PATH="+os.Getenv("PATH"), "TMPDIR="+dir.Path) }

// runGitHub runs a job's script steps in the folder repo, up to the first that fails.
func runGitHub(t *testing.T, dir testkit.Dir, workflow, job string) (last testkit.Outcome) {
	t.Helper()
	var parsed struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	testkit.Must(t, yaml.Unmarshal([]byte(workflow), &parsed))
	dir.Write(testkit.Files{"path": "", "summary": ""})
	for _, step := range parsed.Jobs[job].Steps {
		if step.Run == "" || last.Status != 0 {
			continue
		}
		path := strings.ReplaceAll(dir.Read("path"), "\n", ":") + os.Getenv("PATH")
		command := bare(dir).Env("GITHUB_ACTIONS=true", "GITHUB_PATH="+dir.Join("path"), "GITHUB_STEP_SUMMARY="+dir.Join("summary"), "PATH="+path).
			Command("bash", "-e", "-c", step.Run)
		command.Dir = dir.Join("repo")
		last = dir.Run(command)
	}
	return last
}

// runGitLab runs a job's scripts in the folder repo, in one shell.
func runGitLab(t *testing.T, dir testkit.Dir, pipeline, job string) testkit.Outcome {
	t.Helper()
	var jobs map[string]struct {
		Before []string `yaml:"before_script"`
		Script []string
	}
	testkit.Must(t, yaml.Unmarshal([]byte(pipeline), &jobs))
	if len(jobs[job].Script) == 0 {
		t.Fatalf("no job %q in\n%s", job, pipeline)
	}
	command := bare(dir).Command("bash", "-eo", "pipefail", "-c", strings.Join(append(jobs[job].Before, jobs[job].Script...), "\n"))
	command.Dir = dir.Join("repo")
	return dir.Run(command)
}

func lint(t *testing.T, dir testkit.Dir, workflows ...string) {
	t.Run("actionlint", func(t *testing.T) {
		testkit.Need(t, "actionlint")
		if got := dir.Run(dir.Command("actionlint", workflows...)); got.Status != 0 {
			t.Error(got)
		}
	})
}

func TestAStudentsPipelinesJudgeAClone(t *testing.T) {
	needPlatform(t)
	testkit.Need(t, "git")
	const submission = "-my work/it's *: #1"
	dir := course(t)
	dir.Write(testkit.Files{"template/.gitignore": "*.gz\n*.in\n"})
	for _, platform := range []string{"github", "gitlab"} {
		dir.Grader("export", platform, "sum", "--out", "template", "--submission="+submission).WantError(0, "nothing in a student's repository is secret")
	}
	wantNoMarker(t, dir.Snapshot(), "template/")
	// An upload through a browser loses the executable bits.
	dir.Shell(`cd template && find . -type f -exec chmod 644 {} + && git init -q && git add . && git checkout-index -a --prefix=../repo/`).Want(0)
	testkit.Must(t, os.RemoveAll(dir.Join("sum")))
	const workflow = "repo/.github/workflows/grade-sum.yml"
	github, gitlab := dir.Read(workflow), dir.Read("repo/.grader/gitlab/grade-sum.yml")
	if included, _ := filepath.Glob(dir.Join("repo/" + gitlabInclude)); len(included) != 1 || !strings.Contains(dir.Read("repo/.gitlab-ci.yml"), gitlabInclude) {
		t.Error(".gitlab-ci.yml does not include the job")
	}

	dir.Write(testkit.Files{"repo/" + submission + "/main": right})
	runGitHub(t, dir, github, "grade").Want(0, "score 10/10", "3 hidden cases")
	runGitLab(t, dir, gitlab, "grade sum").Want(0, "score 10/10")
	dir.Write(testkit.Files{"repo/" + submission + "/main": wrong})
	runGitHub(t, dir, github, "grade").Want(1, "expected 3, got -1")
	runGitLab(t, dir, gitlab, "grade sum").Want(1, "expected 3, got -1")
	if !strings.Contains(dir.Read("summary"), "Wrong answer") || !strings.Contains(dir.Read("repo/grader-junit.xml"), "<failure") {
		t.Error("the summary or the JUnit report lacks the failure")
	}
	lint(t, dir, workflow, testkit.Root(t)+"/.github/workflows/ci.yml")
}

func TestTheStaffsPipelinesVerify(t *testing.T) {
	needPlatform(t)
	testkit.Need(t, "gcc", "g++", "python3") // or the pipelines would try to install them
	dir := course(t)
	dir.Write(testkit.Files{"repo/.gitlab-ci.yml": "mine: {script: [make]}\n"})
	dir.Grader("export", "github", "sum", "--out", "repo", "--staff").WantError(2, "sum is not in repo")
	dir.Shell("mkdir 'repo/week 1' && mv sum 'repo/week 1' && cd 'repo/week 1/sum' && mv problem.yaml sum.yaml").Want(0)
	const problem = "repo/week 1/sum/sum.yaml"
	dir.Grader("export", "github", problem, "--out", "repo", "--staff").Want(0)
	dir.Grader("export", "gitlab", problem, "--out", "repo", "--staff").WantError(0, ".gitlab-ci.yml is left as it is", "local: "+gitlabInclude)
	if dir.Read("repo/.gitlab-ci.yml") != "mine: {script: [make]}\n" {
		t.Error("the repository's own pipeline was changed")
	}
	const workflow = "repo/.github/workflows/verify-sum.yml"
	github, gitlab := dir.Read(workflow), dir.Read("repo/.grader/gitlab/verify-sum.yml")
	runGitHub(t, dir, github, "verify").Want(0, "SECRET-wrong")
	runGitLab(t, dir, gitlab, "verify sum").Want(0, "SECRET-wrong")
	edit(t, dir, problem, "answer: 3", "answer: 4")
	runGitHub(t, dir, github, "verify").Want(1)
	runGitLab(t, dir, gitlab, "verify sum").Want(1)
	lint(t, dir, workflow)
}

func TestPipelinesRefuseWhatCouldNotRun(t *testing.T) {
	needPlatform(t)
	dir := course(t)
	binary, err := os.ReadFile(testkit.Binary(t))
	testkit.Must(t, err)
	const machineAt, arm64 = 18, "\xb7"
	dir.Write(testkit.Files{
		"mac":   "\xcf\xfa\xed\xfe" + strings.Repeat("\x00", 100),
		"cut":   string(binary[:len(binary)/2]),
		"arm":   string(binary[:machineAt]) + arm64 + string(binary[machineAt+1:]),
		"other": strings.ReplaceAll(string(binary), "path\tgrader", "path\tgrazer"),
	})
	for reason, flags := range map[string][]string{
		"mac is not a whole Linux program":   {"--binary", "mac"},
		"cut is not a whole Linux program":   {"--binary", "cut"},
		"arm is for another processor":       {"--binary", "arm"},
		"other is another program":           {"--binary", "other"},
		"/bin/ls is dynamically linked":      {"--binary", "/bin/ls"},
		"cannot read nowhere":                {"--binary", "nowhere"},
		`"../src", and must be a path from`:  {"--submission", "../src"},
		`"/src", and must be a path from`:    {"--submission", "/src"},
		`"${{ 1 }}", which a pipeline would`: {"--submission", "${{ 1 }}"},
		`"a\nb", which a pipeline would`:     {"--submission", "a\nb"},
		"do not go with --staff":             {"--submission", "src", "--staff"},
	} {
		dir.Grader(append([]string{"export", "github", "sum", "--out", "repo"}, flags...)...).WantError(2, reason)
	}
	dir.Grader("export", "gitlab", "sum", "--out", ".").WantError(2, "holds the full problem")
	wantAbsent(t, dir.Join("repo"))
}

// recipe returns the first block of code under a heading of the manual.
func recipe(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile(testkit.Root(t) + "/docs/ci.md")
	testkit.Must(t, err)
	_, section, _ := strings.Cut(string(page), "### "+heading+"\n")
	parts := strings.SplitN(section, "```", 3)
	if len(parts) < 3 {
		t.Fatalf("docs/ci.md has no code under %q", heading)
	}
	_, code, _ := strings.Cut(parts[1], "\n")
	return code
}

// sbatch runs the tasks of a job one after another.
const sbatch = `last=1
for word; do case $word in --array=1-*) last=${word#*1-};; esac; done
for task in $(seq "$last"); do SLURM_ARRAY_TASK_ID=$task sh -c "$word" >&2 || exit; done
echo '7;cluster'`

func TestEachRecipeGivesTheGradesOfOneRun(t *testing.T) {
	needPlatform(t)
	testkit.Need(t, "gcc", "g++", "javac", "python3") // or the recipes would install them
	dir := course(t)
	files := testkit.Files{"tools/sbatch": testkit.Script(sbatch), "matrix.yml": recipe(t, "GitHub matrix")}
	for i := range 6 {
		files["repo/class/student-"+strconv.Itoa(i)+"/main"] = []string{right, wrong}[i%2]
	}
	dir.Write(files)
	dir.Shell("mv sum repo/hw1 && cd repo && grader export github hw1 --out . --staff && grader grade hw1 class --out ../whole").Want(0)
	check := func(name string, merge testkit.Outcome) {
		t.Helper()
		if merge.Want(0); dir.Read("repo/grades/grades.csv") != dir.Read("whole/grades.csv") {
			t.Errorf("%s gives other grades than one run", name)
		}
		dir.Shell("rm -r repo/parts repo/grades").Want(0)
	}
	shards := []string{"1", "2", "3", "4"}
	for _, shard := range shards {
		runGitHub(t, dir.Env("SHARD="+shard), files["matrix.yml"], "shard").Want(0)
	}
	check("GitHub", runGitHub(t, dir, files["matrix.yml"], "merge"))
	for _, shard := range shards {
		runGitLab(t, dir.Env("CI_NODE_INDEX="+shard, "CI_NODE_TOTAL=4"), recipe(t, "GitLab parallel"), "shard").Want(0)
	}
	check("GitLab", runGitLab(t, dir, recipe(t, "GitLab parallel"), "merge"))
	check("Slurm", dir.Shell("set -e; PATH=$PWD/tools:$PATH; cd repo\n"+recipe(t, "Slurm job array")))
	lint(t, dir, "matrix.yml")
}

func TestTheClassroom50ScriptPassesFailedTestsOn(t *testing.T) {
	testkit.Slow(t)
	needPlatform(t)
	testkit.Need(t, "python3")
	dir := course(t)
	dir.Write(testkit.Files{"bundle/autograder.py": recipe(t, "Classroom 50"), "repo/main": wrong})
	dir.Shell("mv sum hw1 && grader export github hw1 --out scratch && cp -R scratch/.grader/grader.gz scratch/.grader/problems/hw1 bundle").Want(0)
	const run = "cd repo && python3 ../bundle/autograder.py"
	bare(dir).Shell(run).WantError(2, "CLASSROOM")
	bare(dir).Env("CLASSROOM=c", "ASSIGNMENT=a", "OWNER=o", "SUBMISSION_TAG=submit/1", "COMMIT_URL=c", "RELEASE_URL=r").Shell(run).Want(0, "Wrong answer")
	if result := dir.Read("repo/result.json"); !strings.Contains(result, `"score": 3`) {
		t.Errorf("got %s", result)
	}
}
