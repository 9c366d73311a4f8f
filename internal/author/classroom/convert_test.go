package classroom

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const usual = "repo/.github/classroom/autograding.json"

type entry = map[string]any

func listed(t *testing.T, tests ...entry) testkit.Dir {
	t.Helper()
	data, err := json.MarshalIndent(entry{"tests": tests}, "", "  ")
	testkit.Must(t, err)
	return testkit.Folder(t, testkit.Files{usual: string(data), "repo/data/in.txt": "1 2\n", "repo/a.py": ""})
}

// untried converts a repository that has no framework, and returns the notes and what would be written.
func untried(t *testing.T, dir testkit.Dir) (string, error) {
	t.Helper()
	c := newConverter("repo", os.DirFS(dir.Join("repo")), t.TempDir(), nil)
	err := c.convert(t.Context(), "")
	if err != nil {
		return strings.Join(c.Notes, "\n"), err
	}
	testkit.Must(t, c.write(dir.Join("out")))
	return strings.Join(c.Notes, "\n") + "\n" + dir.Read("out/problem.yaml"), nil
}

func TestCommandsAreConvertedOrNamed(t *testing.T) {
	for _, c := range []struct{ setup, run, want string }{
		{"", `python3 main.py 13 "two words"`, `args: ["13", "two words"]`},
		{"", "timeout 3m node app.js", "allow: [javascript]"},
		{"", "A=1 python main.py", "A=1 $PROGRAM"},
		{"", "echo '1 | 2' | python main.py | grep -q 3 && echo OK", "echo '1 | 2' | $PROGRAM | grep -q 3 && echo OK"},
		{"javac Main.java", "java -cp . Main < data/in.txt", "{file: data/in.txt}"},
		{"", "g++ -Wall -std=c++11 a.cpp -o a && ./a", `flags: ["-Wall", "-std=c++11"]`},
		{"make clean; make", "./speller", "build: make, program: speller"},
		{"sudo pip3 install pytest", "python main.py", "allow: [python]\ncases:"},
		{"", "python main.py > out.txt; cat out.txt", "$PROGRAM > out.txt; cat out.txt"},
		{"", "python main.py | diff - gone.txt", "command: python3 main.py | diff - gone.txt"},
		{"pip install pytest", "pytest", "the repository has no file of tests"},
		{"", "./gradlew clean test", "the repository has no file of tests"},
		{"make", "./check.sh", "command: ( make ) </dev/null >&2 && ( ./check.sh )"},
		{"", "make test", "build: none"},
		{"", "python test_main.py", "it runs test_main.py, which is not in the repository"},
		{"", "python latest.py", "allow: [python]"},
		{"", "gcc a.c", "command: gcc a.c"},
		{"", "python a.py | python b.py", "command: python3 a.py | python3 b.py"},
		{"", "python a.py $(python x.py)", "command: python3 a.py $(python3 x.py)"},
		{"", "python 'a.py", "is not a line of sh"},
		{"", "(python a.py)", "command: (python3 a.py)"},
		{"npm ci", "npx playwright test", "it drives a browser with playwright"},
		{"uv sync", "uv run python a.py | uv run python b.py", "command: python3 a.py | python3 b.py"},
		{"", "sudo docker run x", "needs a network"},
		{"", "python a.py ${{ secrets.KEY }}", "an expression of GitHub's"},
		{"", `python a.py '$(x) << y' # a comment`, `args: ["$(x) << y"]`},
		{"", "gcc a.c \\\n  -o a &&\r\n./a 2>&1 | sort", "$PROGRAM 2>&1 | sort"},
		{"", "gcc a.c || ./a.out", "command: gcc a.c || ./a.out"},
		{"", "python a.py $HOME", "$PROGRAM $HOME"},
		{"", "go run main.go 7", "allow: [go]"},
		{"rustc -O src/sum.rs", "./sum", "allow: [rust]\ncases:"},
		{"cc a.c", "./a.out", "allow: [c]"},
		{"make", "./a", "allow: [c, cpp]"},
		{"", "python3.12 -u a.py", "allow: [python]"},
		{"", "java a.b.Main", "allow: [java]"},
		{"", "node a.py", "command: node a.py"},
		{"", "bash a.sh", "command: bash a.sh"},
		{"", "", "no command to run"},
	} {
		dir := listed(t, entry{"name": "one", "setup": c.setup, "run": c.run, "output": "3"})
		got, err := untried(t, dir)
		if err != nil && !strings.Contains(got, `autograding.json:3: "one" is left out`) {
			t.Errorf("%s: want the test's line, got %v\n%s", c.run, err, got)
		}
		if unquoted := strings.NewReplacer(`"`, "").Replace; !strings.Contains(unquoted(got), unquoted(c.want)) {
			t.Errorf("%s: want %q, got %v\n%s", c.run, c.want, err, got)
		}
	}
}

func TestAKeptCommandDoesNotInstall(t *testing.T) {
	dir := listed(t, entry{"setup": "./setup.sh", "run": "pytest -m slow"})
	dir.Write(testkit.Files{"repo/setup.sh": "pip install pytest\n", "repo/test_a.py": ""})
	if got, err := untried(t, dir); err != nil || !strings.Contains(got, "command: python3 -m pytest -m slow") {
		t.Errorf("got %v, %s", err, got)
	}
}

func TestAScriptIsTreatedAsItsLinesWouldBe(t *testing.T) {
	dir := listed(t, entry{"name": "local", "run": "bash ci.sh one"}, entry{"name": "server", "run": "./all.sh"}, entry{"run": "bash has.sh"})
	dir.Write(testkit.Files{"repo/ci.sh": "#!/bin/bash\r\npython -m venv v\n. v/bin/activate\npip install pytest\npython a.py $1\n",
		"repo/all.sh": "/bin/bash up.sh\n./all.sh", "repo/up.sh": "docker compose up", "repo/has.sh": "[[ -f notes ]]"})
	if got, err := untried(t, dir); err != nil || !strings.Contains(got, "runs all.sh, which runs up.sh, which runs docker") {
		t.Errorf("got %v, %s", err, got)
	}
	if got := dir.Read("out/course/ci.sh") + dir.Read("out/course/has.sh"); got != "#!/bin/bash\ntrue\ntrue\ntrue\npython3 a.py $1\n[[ -f notes ]]" {
		t.Errorf("got %q", got)
	}
}

func TestTestsThatDriveABrowserAreRefused(t *testing.T) {
	dir := listed(t, entry{"run": "npm test"})
	dir.Write(testkit.Files{"repo/package.json": `{"scripts": {"test": "jest"}}`, "repo/a.test.js": "const p = require('puppeteer')"})
	if got, err := untried(t, dir); err == nil || !strings.Contains(got, "it drives a browser with puppeteer") {
		t.Errorf("got %v, %s", err, got)
	}
}

func TestAJarOfTheCodeUnderTestIsNoLibrary(t *testing.T) {
	jar := func(class string) string {
		var packed bytes.Buffer
		w := zip.NewWriter(&packed)
		_, err := w.Create(class + ".class")
		testkit.Must(t, errors.Join(err, w.Close()))
		return packed.String()
	}
	dir := listed(t, entry{"run": "java -cp '.:*' CalcTest"})
	dir.Write(testkit.Files{"repo/CalcTest.java": "", "repo/src/Work.java": "package hw;", "repo/AssertTest.java": "",
		"repo/calc.jar": jar("Calc"), "repo/lib/hw.jar": jar("hw/Work"),
		"repo/stdlib.jar": jar("StdIn"), "repo/lib/junit.jar": jar("org/junit/Assert")})
	got, err := untried(t, dir)
	for _, want := range []string{"calc.jar is left out", "lib/hw.jar is left out", "CalcTest.java, lib/junit.jar, stdlib.jar;"} {
		if err != nil || !strings.Contains(got, want) {
			t.Errorf("want %q, got %v, %s", want, err, got)
		}
	}
}

func TestACommandAfterAServersStartIsRefused(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"repo/a.py": "", "repo/" + usualWorkflow: `jobs: {grade: {steps: [
  {uses: classroom-resources/autograding-command-grader@v1, with: {test-name: before, command: test -f notes}},
  {run: docker compose up -d},
  {uses: classroom-resources/autograding-command-grader@v1, with: {test-name: after, command: test -f score}}]}}`})
	got, err := untried(t, dir)
	if err != nil || !strings.Contains(got, `"after" is left out: an earlier step runs docker`) || !strings.Contains(got, "test -f notes") {
		t.Errorf("got %v, %s", err, got)
	}
}

func TestAWorkflowMayEndInYAML(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"repo/a.py": "", "repo/.github/workflows/classroom.yaml": `jobs: {grade: {steps: [
  {uses: classroom-resources/autograding-io-grader@v1, with: {command: python a.py, expected-output: 42}}]}}`})
	if got, err := untried(t, dir); err != nil || !strings.Contains(got, "42") {
		t.Errorf("got %v, %s", err, got)
	}
}

func TestABrokenWorkflowLeavesTheListing(t *testing.T) {
	dir := listed(t, entry{"run": "python a.py", "output": "3"})
	dir.Write(testkit.Files{"repo/" + usualWorkflow: "jobs:\n  build:\n  name: Autograding\n"})
	if got, err := untried(t, dir); err != nil || !strings.Contains(got, "classroom.yml:2") {
		t.Errorf("got %v, %s", err, got)
	}
}

func TestAnUnknownComparisonIsNamed(t *testing.T) {
	dir := listed(t, entry{"run": "python a.py", "output": "3", "comparison": "Exact"})
	got, err := untried(t, dir)
	if err != nil || !strings.Contains(got, `"Exact", which GitHub Classroom takes for included`) {
		t.Errorf("got %v, %q", err, got)
	}
}

func TestPatternsKeepTheirMeaning(t *testing.T) {
	for _, c := range []struct {
		pattern, output string
		want            bool
	}{{`^5$`, " 5\n", true}, {`^5$`, "4\n5\n", false}, {`[^$]\$`, "a$", true}, {`caf\u00e9`, "café", true}, {`\\u00e9`, `\u00e9`, true}} {
		if got := regexp.MustCompile("(?m)" + translate(c.pattern, false)).MatchString(c.output); got != c.want {
			t.Errorf("%s on %q gave %v", c.pattern, c.output, got)
		}
	}
}

func TestAConvertedLabTellsRightFromWrong(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := listed(t,
		entry{"name": "exact", "run": "python3 sum.py", "input": "1\r\n2", "output": "Sum: 3\r\n", "comparison": "exact", "points": 2},
		entry{"name": "exact", "run": "python3 sum.py < data/in.txt", "output": 3, "points": "3"},
		entry{"name": "regex", "run": "python3 hi/main.py Ann", "output": `^Hi,? Ann$`, "comparison": "regex", "points": 5, "timeout": 0.1},
		entry{"name": "ahead", "run": "python3 hi/main.py", "output": `(?=a)`, "comparison": "regex", "points": 7})
	dir.Grader("new", "lab", "--from", "repo").Want(0, "an assignment of 2 problems, with 3 of 4 tests and 10 of 17 points")
	dir.Write(testkit.Files{"s/sum.py": "print('Sum:', sum(map(int, open(0).read().split())))", "s/hi/main.py": "import sys\nprint('Hi', sys.argv[1])"})
	dir.Grader("run", "lab", "s").Want(0, "score 10/10")
	dir.Write(testkit.Files{"s/sum.py": "print(3)"})
	dir.Grader("run", "lab", "s").Want(1, "score 8/10")
	dir.Grader("new", "lab", "--from", usual).WantError(2, "exists already")
}

func TestABrokenFileNamesItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"{\"tests\": [\n{\"run\": \"a\",}\n]}":              ":2: this is not JSON",
		"\ufeff{\"tests\": [{},\r\n{\"points\": \"ten\"}]}": ":2: points must be a number",
		"{\"tests\": [\n\n{\"input\": []}]}":                ":3: a test holds a list",
		"{\"tests\": [\n7]}":                                ":2: a test must be an object",
		`{"tests": []}`:                                     "lists no tests",
	} {
		dir := testkit.Folder(t, testkit.Files{usual: content})
		if _, err := untried(t, dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: want %q, got %v", content, want, err)
		}
	}
}
