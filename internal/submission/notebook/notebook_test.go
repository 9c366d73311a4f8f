package notebook_test

import (
	"encoding/json"
	"testing"

	_ "grader/internal/builtin"
	"grader/internal/e2e/testkit"
	"grader/internal/submission"
	"grader/internal/submission/notebook"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func saved(cells ...string) string {
	var list []any
	for _, source := range cells {
		list = append(list, map[string]any{"cell_type": "code", "source": source, "metadata": map[string]any{"nbgrader": "damaged"}})
	}
	data, _ := json.Marshal(map[string]any{"cells": list})
	return string(data)
}

func TestOnlyPythonIsLeftOfACell(t *testing.T) {
	for source, want := range map[string]string{
		"%time x = 1\n!ls\nif x:\n  %cd ..":                      "x = 1\n\nif x:\n  pass",
		"  x = 1\r\n  if x:\r\n    y = 2":                        "x = 1\nif x:\n  y = 2",
		"from IPython.display import HTML, Image as picture # a": "HTML = picture = get_ipython",
		"import IPython.display":                                 "IPython = get_ipython",
		"'''\n!kept\nimport IPython'''":                          "'''\n!kept\nimport IPython'''",
		"%%bash\nls":                                             "",
	} {
		if got := (notebook.Cell{Source: notebook.Text(source)}).Code(); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestABadCellCostsOnlyItself(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{
		"io.yaml":      "cases: [{input: '', answer: '6'}]",
		"calls.yaml":   "allow: [python]\ncases: [{call: 'area(2, 3)', returns: 6}]",
		"unit.yaml":    "cases: [{tests: test_area.py}]",
		"test_area.py": "import unittest\nfrom hw import area\nclass T(unittest.TestCase):\n    def test(self): assert area(2, 3) == 6",
		"right/hw.ipynb": saved("print(undefined)", "def f(a, b", "text = '''", "x = 1\nfrom __future__ import annotations",
			"from __future__ import annotations", "import math\nfrom IPython.display import HTML",
			"display(HTML('<b>'))\ndef area(a: Side, b): return math.prod([a, b])", "print(area(2, 3))"),
		"lacks/hw.ipynb": saved("1 / 0", "import no_such_library as fast", "def area(a, b): return fast.area(a, b)", "print(area(2, 3))"),
	})
	for _, problem := range []string{"io.yaml", "calls.yaml", "unit.yaml"} {
		dir.Grader("run", problem, "right").Want(0, "score 1/1")
		dir.Grader("run", problem, "lacks").Want(3, "this machine lacks no_such_library")
	}
}

func TestNotebooksAreComparedAsPython(t *testing.T) {
	testkit.Slow(t)
	const work = "def mode(XS):\n    N = {}\n    for x in XS:\n        N[x] = N.get(x, 0) + 1\n    top = max(N.values())\n" +
		"    best = [k for k in N if N[k] == top]\n    best.sort()\n    if len(best) > 1:\n        return None\n    return best[0]\n"
	dir := testkit.Folder(t, testkit.Files{"c/ada.ipynb": saved("%time 1", work, "print(mode([1]))"), "c/bob.py": work + "print(mode([1]))",
		"c/cy.ipynb": saved("import statistics\nprint(statistics.mode(input().split()))"), "c/di.ipynb": saved("while input():\n    print(2)")})
	dir.Grader("similar", "c").Want(0, "ada and bob: 1 passage")
}

func FuzzProgram(f *testing.F) {
	f.Add([]byte(saved("  %time x\n from IPython import (a as b, *)", "%%time")))
	f.Fuzz(func(t *testing.T, data []byte) {
		code, err := notebook.Program(submission.File{Data: data})
		if len(code) > 0 && (err != nil || string(code[:len(notebook.Mark)]) != notebook.Mark) {
			t.Errorf("got %q and %v", code, err)
		}
	})
}
