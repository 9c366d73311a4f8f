package release

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestLineEndsOfAProblemDoNotPartItsShards(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	dir := released(t)
	files := testkit.Files{
		"problem.yaml": "reference: solve.py\ngenerator: generate.py\ncompare: {checker: check.py, protocol: testlib}\n" +
			"languages: {python: {driver: driver.py, include: include}}\ncases: [{generate: 1}, {input_file: 1.in}]\n",
		"solve.py":           "a, b = map(int, input().split())\nprint(a + b)\n",
		"generate.py":        "print(1, 2)\n",
		"check.py":           "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n",
		"driver.py":          dir.Read("sum/driver.py"),
		"include/helpers.py": "ZERO = 0\n",
		"1.in":               "3 4\n",
	}
	for name, content := range files {
		dir.Write(testkit.Files{"unix/p/" + name: content, "windows/p/" + name: strings.ReplaceAll(content, "\n", "\r\n")})
	}
	dir.Grader("grade", "unix/p", "class", "--shard", "1/2", "--out", "one").Want(0)
	dir.Grader("grade", "windows/p", "class", "--shard", "2/2", "--out", "two").Want(0)
	dir.Grader("merge", "one", "two", "--out", "merged").Want(1, "5 students") // one handed in an essay
}

func TestAStatedWallLimitStandsBesideADerivedTime(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	// A derived 100 ms would allow 1.3 s on the clock.
	for name, limits := range map[string]string{
		"problem":  "limits: {wall: 20s}",
		"language": "languages: {executable: {limits: {wall: 20s}}}",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := testkit.Folder(t, testkit.Files{
				"p/problem.yaml": limits + "\nderive_time: {resolution: 100ms}\ncases: [{input: 1 2, answer: 3}]\nsubmissions: [{path: quick.sh, expect: AC}]\n",
				"p/quick.sh":     testkit.Script("echo 3"),
				"sleepy.sh":      testkit.Script("sleep 2; echo 3"),
			})
			var result runner.Result
			dir.Grader("run", "p", "sleepy.sh", "--format", "json").JSON(&result)
			if result.Verdict != runner.AC {
				t.Errorf("want AC within the stated 20 s, got %+v", result.Cases)
			}
		})
	}
}

func TestShowDoesNotPassTheCeilingOffAsADerivedLimit(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml":                  "problem_format_version: 2023-07-draft\nname: Sum\n",
		"p/data/secret/1.in":              "1 2\n",
		"p/data/secret/1.ans":             "3\n",
		"p/submissions/accepted/quick.py": "print(3)\n",
	})
	shown := dir.Grader("show", "p").Want(0).Stdout
	if !strings.Contains(shown, "measured") && (strings.Contains(shown, "60 s") || !strings.Contains(shown, " 1 s")) {
		t.Errorf("want the 1 s that run enforces, or that the limit is measured:\n%s", shown)
	}
}
