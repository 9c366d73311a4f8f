package classroom

import (
	"strings"
	"testing"
	"testing/fstest"

	"grader/internal/e2e/testkit"
)

func TestEachFormatKeepsItsMeaning(t *testing.T) {
	const steps = "jobs:\n  a:\n    steps:\n    - uses: actions/checkout@v4\n"
	const fifty = `{"schema": "classroom50/tests/v1", "defaults": {"failure-details": "none"}, "tests": [
		{"name": "a", "type": "io", "run": "python3 a.py", "input-file": "in", "expected": "^3$", "comparison": "regex", "timeout": 7, "points": 5},
		{"name": "b", "type": "run", "run": "python3 a.py x", "exit-code": 2, "failure-details": "full", "points": 1}]}`
	for _, c := range []struct {
		file, content string
		want          []string
	}{
		{fiftyListing, fifty, []string{"time: 10s", "points: 5\n    hidden: true", "1 2", `{regex: "^3$"}`, "exit: any", "exit: 2"}},
		{fiftyListing, "\ufeff[{\"type\": \"io\", \"run\": \"python3 a.py\",\r\n\"expected\": \"3\", \"comparison\": \"exact\", \"timeout\": 2}]",
			[]string{"time: 2s", "compare: trimmed", "answer: |\n      3"}},
		{usualListing, `{"version": 2, "tests": [{"run": "python a.py", "expect": {"a": 3}, "timeout": 2}]}`,
			[]string{`the key "version" is not known`, `autograding.json:1: the key "expect" is not known`, "time: 2m0s"}},
		{usualListing, `{"tests": [{"run": "gcc a.c", "points": 1}, {"run": "./a.out", "output": "3", "points": 2}]}`,
			[]string{"allow: [c]", `command: "true"`, "points: 2"}},
		{usualWorkflow, steps + `    - uses: classroom-resources/autograding-io-grader@v1
      with: {test-name: sum, command: python a.py, input: 1 2, expected-output: 3, comparison-method: contains, max-score: 5, colour: red}
    - {uses: someone/grade@v1, name: Extra}
    - run: ./notify`, []string{"name: sum", "points: 5", `{contains: "3"}`, `classroom.yml:5: the key "colour"`, `"Extra" is left out`, "no graded step"}},
	} {
		got, err := untried(t, testkit.Folder(t, testkit.Files{"repo/" + c.file: c.content, "repo/in": "1 2\n"}))
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("want %q, got %v\n%s", want, err, got)
			}
		}
	}
}

func FuzzReaders(f *testing.F) {
	f.Add(`{"tests": [{"name": "a", "run": "sudo -H pip install x; npm test -- -t 'a b'", "points": "3"}]}`)
	f.Add(`[{"type": "io", "run": "cd a && mvn -Dtest=A#b+c test", "input-file": "x"}]`)
	f.Add("jobs: {a: {steps: [{uses: a/autograding-io-grader@v1, with: {command: gradle test --tests a.b}}, {run: pytest -k a}]}}")
	f.Fuzz(func(t *testing.T, content string) {
		files := fstest.MapFS{"list": {Data: []byte(content)}, "package.json": {Data: []byte(`{"scripts": {"test": "npm test"}}`)}}
		c := newConverter(".", files, "", nil)
		tests, err := c.readListing("list")
		if err == nil && len(tests) == 0 {
			t.Error("a list of no tests was accepted")
		}
		w, _ := c.readWorkflow("list")
		for _, one := range append(append(tests, w.graded...), w.plain...) {
			c.frameworkRun(".", one.run, mostScripts)
			_, _ = c.localLine(".", one.run, mostScripts)
			_, _, _ = c.call(one)
			installs{}.note(c.repository, one.run, mostScripts)
		}
	})
}
