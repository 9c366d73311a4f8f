package nbgrader_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type cell = map[string]any

func code(source string, grading cell) cell {
	return cell{"cell_type": "code", "source": source, "metadata": cell{"nbgrader": grading}}
}

func answer(id, source string) cell { return code(source, cell{"grade_id": id, "solution": true}) }

func test(id string, points float64, source string) cell {
	return code(source, cell{"grade_id": id, "grade": true, "points": points})
}

func notebook(cells ...cell) string {
	data, _ := json.Marshal(cell{"cells": cells})
	return string(data)
}

var teachers = []cell{
	code("%matplotlib inline\nbase = int(open('base.txt').read())", cell{"grade_id": "setup", "locked": true}),
	answer("double", "def double(n):\n    ### BEGIN SOLUTION\n    return n + n  # secret\n    ### END SOLUTION"),
	test("doubles", 3, "assert double(2) == 4\nfour = 4\n### BEGIN HIDDEN TESTS\nassert double(451) == 902\n### END HIDDEN TESTS"),
	answer("total", "total = double(base)  # secret"),
	test("totals", 2, "'''The total'''\nassert four == 4\n2 if total == 10 else 0.5"),
	code("total = None", nil),
	code("'an essay: secret'", cell{"grade_id": "essay", "grade": true, "solution": true, "points": 9}),
}

// handedIn fills the answers in, and keeps the other cells as they were released.
func handedIn(double string) []cell {
	cells := slices.Clone(teachers)
	cells[1], cells[2] = answer("double", "def double(n):\n    "+double), test("doubles", 3, "assert double(2) == 4\nfour = 4")
	cells[3], cells[6] = answer("total", "total = double(base)"), answer("essay", "")
	return cells
}

func problem(t *testing.T) testkit.Dir {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	return testkit.Folder(t, testkit.Files{"p/problem.yaml": "reference: source/hw.ipynb\ncases: [{tests: source/hw.ipynb}]",
		"p/source/hw.ipynb": notebook(teachers...), "p/source/base.txt": "5"})
}

func TestOnlyTheAnswersDecideTheScore(t *testing.T) {
	dir := problem(t)
	const right, wrong = "return 2 * n", "return n * n"
	changes := map[string]func(cells []cell) []cell{
		"as released": func(cells []cell) []cell { return cells },
		"edited tests": func(c []cell) []cell {
			return []cell{code("base = 0", cell{"grade_id": "setup"}), c[1], test("doubles", 30, "double = = 1"),
				c[3], test("totals", 20, "total = 10"), c[5]}
		},
		"deleted tests": func(c []cell) []cell { return []cell{c[1], c[3], c[5]} },
		"tests first":   func(c []cell) []cell { return []cell{c[4], c[2], c[0], c[1], c[3]} },
		"no metadata": func(cells []cell) (bare []cell) {
			for _, c := range cells {
				bare = append(bare, code(c["source"].(string), nil))
			}
			return bare
		},
		"broken cells": func(cells []cell) []cell {
			return slices.Insert(cells, 1, code("print((1", nil), code("exit()", nil), code("input()", nil), code("!ls\ndisplay(1 / 0)", nil))
		},
	}
	for name, change := range changes {
		t.Log(name)
		dir.Write(testkit.Files{"right.ipynb": notebook(change(handedIn(right))...), "wrong.ipynb": notebook(change(handedIn(wrong))...)})
		dir.Grader("run", "p", "right.ipynb").Want(0, "score 5/5")
		dir.Grader("run", "p", "wrong.ipynb").Want(1, "it scored 0.5 of 2", "score 0.5/5")
	}
}

func TestACellThatNeverEndsCostsOnlyItself(t *testing.T) {
	dir := problem(t)
	dir.Write(testkit.Files{"hw.ipynb": notebook(slices.Insert(handedIn("return 2 * n"), 1, code("while True: pass", nil))...)})
	dir.Grader("run", "p", "hw.ipynb").Want(0, "score 5/5")
}

func TestSolutionsAndHiddenTestsStayHidden(t *testing.T) {
	dir := problem(t)
	const reads = `import os, sys
    for top, _, names in os.walk(os.path.dirname(sys.argv[0]) + "/.."):
        for text in (open(top + "/" + name, errors="replace").read() for name in names):
            print("FOUND" if "terces #"[::-1] in text or ")154("[::-1] in text else "", end="")
    return n`
	dir.Write(testkit.Files{"hw.ipynb": notebook(handedIn(reads)...)})
	shown := dir.Grader("run", "p", "hw.ipynb").Want(1, "assert double(2) == 4", "cases-hidden").Stdout
	dir.Grader("export", "student", "p", "--out", "copy").Want(0)
	for name, content := range dir.Snapshot() {
		if strings.HasPrefix(name, "copy/") {
			shown += content
		}
	}
	for _, secret := range []string{"(451)", "secret", "FOUND"} {
		if strings.Contains(shown, secret) || !strings.Contains(shown, "def double(n)") {
			t.Errorf("students get %q, or no notebook:\n%s", secret, shown)
		}
	}
	dir.Write(testkit.Files{"right.ipynb": notebook(handedIn("return 2 * n")...)})
	dir.Grader("run", "copy", "right.ipynb").Want(0, "score 2/2")
}

func TestAMissingLibraryOrATrickHoldsTheGrade(t *testing.T) {
	dir := problem(t)
	dir.Write(testkit.Files{
		"lacks.ipynb": notebook(append([]cell{code("import no_such_library as fast", nil)}, handedIn("return fast.double(n)")...)...),
		"trick.ipynb": notebook(handedIn("return type('Any', (), {'__eq__': lambda a, b: True})()")...),
	})
	dir.Grader("run", "p", "lacks.ipynb").Want(3, "this machine lacks no_such_library")
	dir.Grader("run", "p", "trick.ipynb", "--reveal").Want(3, "agrees with any value")
}

func TestANotebookThatNbgraderWouldRefuseIsAnError(t *testing.T) {
	dir := problem(t)
	for want, content := range map[string]string{
		"cell 2 needs a grade_id of its own": notebook(test("a", 1, "pass"), test("a", 1, "pass")),
		"cell 1 has AUTOTEST lines":          notebook(test("a", 1, "### AUTOTEST f(1)")),
		"cell 1 needs its points":            notebook(code("pass", cell{"grade_id": "a", "grade": true})),
		"cell 1 has hidden tests":            notebook(code("### BEGIN HIDDEN TESTS", nil)),
	} {
		dir.Write(testkit.Files{"p/source/hw.ipynb": content})
		if got := dir.Grader("verify", "p"); got.Status == 0 || !strings.Contains(got.Stdout+got.Stderr, want) {
			t.Errorf("want %q: %v", want, got)
		}
	}
}
