package classroom

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestABuildStepMayEnterAFolder(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc")
	dir := testkit.Folder(t, testkit.Files{"repo/a.c": "int main() { return 1; }", "right/a.c": "int main() {}",
		"repo/" + usualWorkflow: `jobs:
  grade:
    steps:
      - run: if ! [ -d out ]; then mkdir out; fi; cd out; gcc -o a ../a.c
      - uses: classroom-resources/autograding-command-grader@v1
        with: {command: MODE=1 ./out/a, max-score: 1}`})
	wantSaid(t, dir)
	dir.Grader("run", "p", "right").Want(0, "score 1/1")
	dir.Grader("run", "p", "repo").Want(1, "score 0/1")
}

func TestAMakefileGetsTheDataInABuildFolder(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "gcc", "make")
	dir := listed(t, entry{"run": "make test", "points": 1})
	dir.Write(testkit.Files{"repo/a.c": "int main() { return 1; }", "right/a.c": "int main() {}",
		"repo/cmake-build-debug/input": "\x003", "repo/cmake-build-debug/a": "\x7fELF\x00\x00",
		"repo/Makefile": "test:\n\ttest ! -e cmake-build-debug/a\n\tgcc -o cmake-build-debug/a a.c\n\tcd cmake-build-debug && ./a < input\n"})
	wantSaid(t, dir)
	dir.Grader("run", "p", "right").Want(0, "score 1/1")
	dir.Grader("run", "p", "repo").Want(1, "score 0/1")
}

func TestAScriptThatTheProjectLacksIsRefused(t *testing.T) {
	dir := listed(t, entry{"run": "npm run test:one"})
	dir.Write(testkit.Files{"repo/package.json": `{"scripts": {"build": "tsc"}}`, "repo/a.js": "", "repo/a.test.js": ""})
	dir.Grader("new", "p", "--from", "repo").WantError(2, "package.json has no such script")
}

func TestAKeptCommandFindsTheOnlyFolder(t *testing.T) {
	testkit.Slow(t)
	for _, run := range []string{"test $(python src/a.py) = 3", "cd src && test $(python a.py) = 3"} {
		dir := listed(t, entry{"run": run, "points": 1})
		dir.Write(testkit.Files{"repo/src/a.py": "print(0)", "right/src/a.py": "print(3)", "wrapped/ann/src/a.py": "print(3)"})
		wantSaid(t, dir, "own command is kept")
		dir.Grader("run", "p", "right").Want(0, "score 1/1")
		dir.Grader("run", "p", "wrapped").Want(0, "score 1/1")
		dir.Grader("run", "p", "repo").Want(1, "score 0/1")
	}
}

func TestAListedCommandAfterAServerIsRefused(t *testing.T) {
	dir := listed(t, entry{"run": "sh check.sh"})
	dir.Write(testkit.Files{"repo/check.sh": "true",
		"repo/" + usualWorkflow: "jobs: {grade: {steps: [{run: sudo service postgresql start}, {uses: education/autograding@v1}]}}"})
	dir.Grader("new", "p", "--from", "repo").WantError(2, "the sandbox has no server")
}

func TestDjangosRunnerIsTheTeachers(t *testing.T) {
	testkit.Slow(t)
	dir := listed(t, entry{"run": "python site/manage.py test", "points": 1})
	dir.Write(testkit.Files{"repo/site/manage.py": "import tests", "repo/site/tests.py": "import a\nassert a.one == 1", "repo/site/a.py": "one = 0",
		"right/site/a.py": "one = 1", "cheat/site/a.py": "one = 0", "cheat/site/manage.py": ""})
	wantSaid(t, dir)
	dir.Grader("run", "p", "right").Want(0, "score 1/1")
	dir.Grader("run", "p", "cheat").Want(1, "score 0/1")
}
