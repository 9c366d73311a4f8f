package cli

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// nosy prints every file of its build, and then fails.
const nosy = `import os
def double(n):
    for folder, _, names in os.walk(os.path.dirname(os.path.realpath(__file__)) + "/tests"):
        for name in names:
            if not name.endswith(".pyc"): print(*open(folder + "/" + name).read().split())
    return 0
`

// wantNoLeak looks for the secret in every report that a student can get, and in the students' copy.
func wantNoLeak(t *testing.T, dir testkit.Dir, work string, secrets ...string) {
	t.Helper()
	seen := map[string]string{}
	for _, format := range []string{"text", "json", "junit", "markdown", "gradescope"} {
		seen[format] = dir.Grader("run", "p", work, "--format", format).Want(1).Stdout
	}
	dir.Grader("export", "student", "p", "--out", "copy")
	for name, content := range dir.Snapshot() {
		if strings.HasPrefix(name, "copy/") && !strings.HasSuffix(name, ".grader-export") {
			seen[name] = content
		}
	}
	for name, content := range seen {
		for _, secret := range secrets {
			if strings.Contains(content, secret) {
				t.Errorf("%s has %s:\n%s", name, secret, content)
			}
		}
	}
}

func TestAHiddenTestsHelperIsSecretUnlessPublic(t *testing.T) {
	testkit.Need(t, "python3")
	const groups = "groups: [{name: open, cases: [{tests: tests/test_a.py}]}, {name: closed, hidden: true, cases: [{tests: tests/test_b.py}]}]\n"
	files := testkit.Files{"p/problem.yaml": groups, "nosy.py": nosy, "p/tests/__init__.py": "",
		"p/tests/rows.py":   "OPEN, CLOSED = 1, len('tell_tale')\n",
		"p/tests/test_a.py": "from rows import *\n" + gradescopeTests("    def test_a(self): self.assertEqual(double(OPEN), 2)\n"),
		"p/tests/test_b.py": "from rows import *\n" + gradescopeTests("    def test_b(self): self.assertEqual(double(CLOSED), 18)\n")}
	dir := testkit.Folder(t, files)
	wantNoLeak(t, dir, "nosy.py", "tell_tale")
	dir.Grader("run", "p", "nosy.py", "--reveal").Want(1, "tell_tale")
	dir.Grader("verify", "p").Want(0, "tests/rows.py", "public:")

	files["p/problem.yaml"] = groups + "public: [tests/rows.py]"
	dir = testkit.Folder(t, files)
	dir.Grader("run", "p", "nosy.py").Want(1, "0 != 2")
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	dir.Grader("run", "copy", "nosy.py").Want(1, "0 != 2")
}

func TestGradescopesDecoratorsHideAsTheyDoThere(t *testing.T) {
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": "cases: [{tests: tests/test_a.py}]", "nosy.py": nosy, "work.py": rightDouble,
		"p/tests/rows.txt": "tell_tale",
		"p/tests/test_a.py": gradescopeTests(`    @weight(1)
    def test_open(self): self.assertEqual(double(1), 2)
    @weight(2)
    @hide_errors("Try again")
    def test_quiet(self): self.assertEqual(double(1), 2, "tell_tale")
    @weight(3)
    @visibility("hidden")
    def test_tell_tale(self): self.assertEqual(double(len(open(__file__[:-9] + "rows.txt").read())), 18)
    @weight(4)
    @visibility("after_due_date")
    def test_later(self): self.assertEqual(double(1), 2, "tell_tale")
`)})
	wantNoLeak(t, dir, "nosy.py", "tell_tale", "test_later")
	dir.Grader("run", "p", "nosy.py").Want(1, "0 != 2", "def test_open", "Try again")
	dir.Grader("run", "p", "work.py").Want(0, "10/10")
	dir.Grader("run", "copy", "work.py").Want(0, "1/1")

	var uploaded struct {
		Output string
		Tests  []struct {
			Points     float64 `json:"max_score"`
			Visibility string
		}
	}
	dir.Grader("run", "p", "nosy.py", "--format", "gradescope").JSON(&uploaded)
	if fmt.Sprint(uploaded.Tests) != "[{3 visible} {3 hidden} {4 after_due_date}]" || strings.Contains(uploaded.Output, "/10") {
		t.Errorf("got %+v", uploaded)
	}
}

func TestASharedFileStillBuildsWithoutItsHiddenTests(t *testing.T) {
	for _, c := range []struct{ needs, file, tests, work, code, open, closed string }{
		{"go", "a_test.go", "package work\nimport (\"sort\"; \"testing\")\nvar rows = []int{4242}\n" +
			"func TestB(t *testing.T) { sort.Ints(rows) }\nfunc TestA(t *testing.T) { F() }\n", "work.go", "package work\nfunc F() {}\n", "TestA", "TestB"},
		{"javac /usr/share/java/junit4.jar", "ATest.java", "import org.junit.*;\npublic class ATest {\n  int row = 4242;\n" +
			"  @Test public void b() { row++; }\n  @Test public void a() { new Work(); }\n}\n", "Work.java", "class Work {}", "ATest.a", "ATest.b"},
	} {
		t.Run(c.file, func(t *testing.T) {
			testkit.Need(t, strings.Fields(c.needs)...)
			t.Parallel()
			dir := testkit.Folder(t, testkit.Files{"p/" + c.file: c.tests, c.work: c.code, "p/problem.yaml": fmt.Sprintf(
				"groups: [{cases: [{tests: %s, only: [%s]}]}, {hidden: true, cases: [{tests: %[1]s, only: [%[3]s]}]}]", c.file, c.open, c.closed)})
			if result, _ := judged(t, dir, c.work); result.Verdict != runner.AC {
				t.Errorf("got %+v", result)
			}
			dir.Grader("export", "student", "p", "--out", "copy").Want(0)
			if copied := dir.Snapshot()["copy/"+c.file]; copied == "" || strings.Contains(copied, "4242") {
				t.Errorf("the students' copy has %q", copied)
			}
		})
	}
}
