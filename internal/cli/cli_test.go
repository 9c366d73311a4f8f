package cli

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"grader/internal/base/version"
	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// sumProblem holds the problem "sum", and a submission that is "right" and one that is "wrong".
func sumProblem(t *testing.T) testkit.Dir {
	t.Helper()
	return testkit.Folder(t, testkit.Files{
		"sum/problem.yaml": `title: Sum
statement: statement.md
reference: solve
validator: validate
groups:
  - {name: samples, points: 0, cases: [{name: small, input: 1 2, answer_file: small.ans}]}
  - {name: large, points: 100, hidden: true, cases: [{name: big, input: 700 80}, {name: zero, input: 5 0}]}
`,
		"sum/statement.md": "Add two numbers.\n",
		"sum/small.ans":    "3\n",
		"sum/solve":        testkit.Script("read -r a b; echo $((a + b))"),
		"sum/validate":     testkit.Script(`grep -qx '[0-9]* [0-9]*' || { echo want two numbers >&2; exit 1; }`),
		"right":            testkit.Script("read -r a b; echo $((b + a))"),
		"wrong":            testkit.Script("read -r a b; echo $((a - b))"),
	})
}

// eachCommand visits the commands that help lists, the root included.
func eachCommand(path []*cli.Command, visit func(*call)) {
	c := &call{path: path}
	visit(c)
	for _, sub := range c.command().VisibleCommands() {
		eachCommand(append(slices.Clip(path), sub), visit)
	}
}

func TestEveryCommandAndFlagIsExplainedEverywhere(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, nil)
	page := func(name string) string {
		data, err := os.ReadFile("../../docs/" + name)
		testkit.Must(t, err)
		return string(data)
	}
	ownPages := map[string]string{"grader stress": page("stress.md"), "grader grade": page("class.md")}
	man := strings.NewReplacer(`\-`, "-", `\&`, "").Replace(dir.Grader("man").Want(0, ".TH GRADER 1").Stdout)
	eachCommand([]*cli.Command{new(app).root()}, func(c *call) {
		words := strings.Fields(c.name())[1:]
		help := dir.Grader(append(words, "--help")...).Want(0, "Usage:\n  "+c.name()).Stdout
		dir.Grader(append([]string{"help"}, words...)...).Want(0, help)
		if c.command().Action == nil {
			return
		}
		if !strings.Contains(help, "Examples:") {
			t.Errorf("%s has no examples", c.name())
		}
		for where, content := range map[string]string{"help": help, "the man page": man, "the manual": page("commands.md") + ownPages[c.name()]} {
			if !strings.Contains(content, c.name()) {
				t.Errorf("%s lacks %s", where, c.name())
			}
			for _, flag := range flagNames(c.command()) {
				if !strings.Contains(content, "--"+flag) {
					t.Errorf("%s lacks --%s of %s", where, flag, c.name())
				}
			}
		}
	})
}

func TestWrongUseIsExplainedOnStandardError(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	for line, want := range map[string]string{
		"":                                     "Commands:",
		"rnu":                                  `did you mean "run"?`,
		"help shwo":                            `did you mean "show"?`,
		"--format json run sum right":          "the command comes before its flags",
		"run":                                  "missing PROBLEM",
		"run sum":                              "missing SUBMISSION",
		"run sum right wrong":                  `unexpected argument "wrong"`,
		"list extra":                           `unexpected argument "extra"`,
		"run sum right --fromat json":          `did you mean "--format"?`,
		"run sum right --format":               "--format needs a value",
		"run sum right --case --reveal":        "--case needs a value",
		"run sum right --format jsno":          `did you mean "json"?`,
		"run sum right --reveal=perhaps":       "reveal",
		"run sum right --jobs 0":               "whole number from 1",
		"run sum right --jobs 0x2":             "whole number from 1",
		"run sum right --isolation landlok":    `did you mean "landlock"?`,
		"run sum right --language cobol":       "cobol",
		"run sum right --languages none.yaml":  "none.yaml",
		"run sum right --case smal":            `did you mean "small"?`,
		"run sum right --group larg":           `did you mean "large"?`,
		"run sum right --format classroom50":   "COMMIT_URL",
		"run two-carts right":                  `did you mean "two-cart"?`,
		"run right sum":                        "it comes before the submission",
		"show sum --input smal":                `did you mean "small"?`,
		"show sum --input big":                 "hidden",
		"show sum --input small --answer zero": "not both",
		"completion csh":                       "bash, fish, zsh",
	} {
		dir.Env("COMMIT_URL=").Grader(strings.Fields(line)...).WantError(2, want)
	}
}

func TestFlagsWorkAnywhere(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	for _, line := range []string{"--format json -j 010 sum right", "sum --format=json right", "sum right -format json", "--format json -- sum right"} {
		dir.Grader(strings.Fields("run "+line)...).Want(0, `"verdict": "AC"`)
	}
	dir.Grader("run", "sum", "right", "-h").Want(0, "Usage:")
	dir.Grader("--version").Want(0, "grader "+version.Version+"\n")
}

func TestListAndShow(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Grader("list").Want(0, "maze-path", "two-cart", "100 points")
	dir.Grader("show", "two-cart").Want(0, "256 MiB of memory", "Group samples")
	got := dir.Grader("show", "sum").Want(0, "# Sum\n\nAdd two numbers.\n", "1 s of CPU time", "small, input\n    1 2\n", "Group large: 2 cases, 100 points, hidden")
	if strings.Contains(got.Stdout, "700") {
		t.Errorf("a hidden case is shown: %v", got)
	}
	dir.Grader("show", "sum", "--reveal").Want(0, "big, input\n    700 80\n  big, answer\n    780\n")
	dir.Grader("show", "sum", "--answer", "big", "--reveal").Want(0, "780\n")
}

func TestSolve(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	dir.Stdin("\ufeff3 2\r\n1 4\r\n0 0\r\n2 3").Grader("solve", "two-cart").Want(0, "3\n")
	dir.Stdin("20 22").Grader("solve", "sum").Want(0, "42\n")
	dir.Stdin("twenty\n").Grader("solve", "sum").WantError(1, "want two numbers")
	dir.Stdin("\xb0\xa1\n").Grader("solve", "sum").WantError(1, "not UTF-8")
	dir.Write(testkit.Files{"plain/1.in": "", "plain/1.ans": "", "sum/solve": testkit.Script("exit 9")})
	dir.Grader("solve", "plain").WantError(2, "reference")
	dir.Stdin("1 2\n").Grader("solve", "sum").WantError(3, "reference")
}

func TestDoctorSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	dir := testkit.Folder(t, nil)
	dir.Env("PATH="+dir.Path, "GRADER_CACHE="+dir.Join("cache")).Grader("doctor").Want(0, "apt install gcc", "namespaces", "the default here", dir.Join("cache"))
}

func TestBashCompletes(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "bash")
	dir := testkit.Folder(t, testkit.Files{"two.py": ""})
	for words, want := range map[string]string{
		"ru": "run", "run tw": "two-cart two.py", "run two-cart x --rev": "--reveal", "run --format j": "json junit",
		"completion ''": "bash fish zsh", "run two-cart ''": "", "run --report ''": "",
	} {
		const complete = `); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _grader; echo "[${COMPREPLY[*]}]"`
		dir.Run(dir.Command("bash", "-c", `eval "$(grader completion bash)"; COMP_WORDS=(grader `+words+complete)).Want(0, "["+want+"]")
	}
}
