package class_test

import (
	"maps"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// A shape is a kind of problem, in sum/, whose programs add two numbers.
// Each has a case that expects 1003, one that the reference answers or is tried on, and one behind "#more ".
type shape struct {
	name  string
	spec  string
	main  string // what a program has besides the function add
	files testkit.Files
}

const (
	common     = "limits: {time: 10s, memory: 512MiB}\nreference: sums.py\n"
	readsInput = "print(add(*map(int, input().split())))\n"
	inputCases = `cases:
  - {input: "1000 3", answer: "1003"}
  - {input: "2 2"}
  - {input: "5 0"}
#more   - {input: "7 1"}
`
	callCases = `functions: ["add(a: int, b: int) -> int"]
cases:
  - {call: "add(1000, 3)", returns: 1003}
  - {call: "add(2, 2)"}
#more   - {call: "add(7, 1)"}
`
)

var shapes = []shape{
	{name: "input and output", spec: inputCases, main: readsInput},
	{name: "arguments", main: "import sys\nprint(add(*map(int, sys.argv[1:])))\n", spec: `cases:
  - {args: ["1000", "3"], answer: "1003"}
  - {args: ["2", "2"]}
#more   - {args: ["7", "1"]}
`},
	{name: "files", main: "with open('in') as i, open('out', 'w') as o:\n    print(add(*map(int, i.read().split())), file=o)\n", spec: `cases:
  - {given: {in: "1000 3"}, writes: {out: "1003"}}
  - {given: {in: "2 2"}, writes: [out]}
#more   - {given: {in: "7 1"}, writes: [out]}
`},
	{name: "calls", spec: callCases},
	{name: "unit tests", spec: "cases: [{tests: test_sums.py}]\n", files: testkit.Files{"sum/test_sums.py": `import unittest
from sums import add
class Sums(unittest.TestCase):
    def test_large(self): self.assertEqual(add(1000, 3), 1003)
    def test_twos(self): self.assertEqual(add(2, 2), 4)
#more     def test_more(self): self.assertEqual(add(7, 1), 8)
`}},
	{name: "rules", spec: inputCases + "  - {forbid: [\"-\"], in: add}\n", main: readsInput},
	{name: "a driver and included files", spec: "languages: {python: {driver: driver.py, include: include, function: add}}\n" + inputCases,
		files: testkit.Files{"sum/include/course.py": "OFFSET = 0\n", "sum/driver.py": `import os, runpy
from course import OFFSET
add = runpy.run_path(os.path.join(os.path.dirname(__file__), "{{file}}"))["add"]
print(add(*map(int, input().split())) + OFFSET)
`}},
	{name: "hidden groups", main: readsInput, spec: `groups:
  - {name: open, points: 1, cases: [{input: "2 2"}]}
  - name: secret
    points: 3
    hidden: true
    cases:
      - {input: "1000 3", answer: "1003"}
#more       - {input: "7 1"}
`},
	{name: "an assignment", spec: inputCases, main: readsInput, files: testkit.Files{
		"week.yaml":          `problems: [{problem: sum, match: ["*.py"], points: 7}, {problem: other, match: "*.sh", points: 3}]`,
		"other/problem.yaml": `cases: [{input: "1 2", answer: "3"}]`}},
}

func (s shape) program(head, result string) string {
	return head + "def add(a, b):\n    return " + result + "\n" + s.main
}

// A work is one student's files, from the top of their folder.
type work struct {
	files    testkit.Files
	packings []packing // that suit it; by default all
}

// works are right or wrong for a reason that one of the short cuts could miss.
func (s shape) works(t *testing.T) map[string]work {
	one := func(head, result string) work { return work{files: testkit.Files{"sums.py": s.program(head, result)}} }
	several := func(files testkit.Files) work { return work{files, []packing{inFolder, inZip, inZipInFolder}} }
	const ownName = "import os\nname = os.path.basename(__file__)\n"
	const opensData = "import zipfile\nzero = int(zipfile.ZipFile('data.zip').read('zero'))\n"
	return map[string]work{
		"right":   one("", "a + b"),
		"twin":    one("", "a + b"),
		"wrong":   one("", "a * b"),
		"greedy":  one("", "a + b + (b'x' * (90 << 20)).count(0)"),
		"library": one("import installed\n", "a + b + installed.ZERO"),
		"named":   {testkit.Files{"sums.py": s.program(ownName, "a + b + (len(name) > 9)")}, []packing{alone}},
		"parts":   several(testkit.Files{"sums.py": s.program("from part import ZERO\n", "a + b + ZERO"), "part.py": "ZERO = 0\n", "b.sh": adds}),
		"packed":  several(testkit.Files{"sums.py": s.program(opensData, "a + b + zero"), "data.zip": zipped(t, testkit.Files{"zero": "0"})}),
	}
}

// A packing is a way to hand files in. It returns the submission's path in the class, and the files there.
type packing func(t *testing.T, id string, files testkit.Files) (string, testkit.Files)

func under(folder string, files testkit.Files) testkit.Files {
	moved := testkit.Files{}
	for name, content := range files {
		moved[folder+"/"+name] = content
	}
	return moved
}

func alone(_ *testing.T, id string, files testkit.Files) (string, testkit.Files) {
	return id + ".py", testkit.Files{id + ".py": files["sums.py"]}
}

func inFolder(_ *testing.T, id string, files testkit.Files) (string, testkit.Files) {
	return id, under(id, files)
}

func inZip(t *testing.T, id string, files testkit.Files) (string, testkit.Files) {
	files = under("work", files)
	maps.Copy(files, testkit.Files{"__MACOSX/work/._sums.py": "\x00", "work/.DS_Store": "\x00"})
	return id + ".zip", testkit.Files{id + ".zip": zipped(t, files)}
}

func inZipInFolder(t *testing.T, id string, files testkit.Files) (string, testkit.Files) {
	return id, testkit.Files{id + "/work.zip": zipped(t, files), id + "/report.pdf": "%PDF"}
}

// A change replaces a text in the files whose paths start alike. It is left out where none has that text.
type change struct{ name, path, from, to string }

var changes = []change{
	{"a case is added", "sum/", "#more ", ""},
	{"an input changes", "sum/", "1000", "1001"},
	{"an answer changes", "sum/", "1003", "3000"},
	{"the reference changes", "sum/sums.py", "a + b", "a + b + (a > 1)"},
	{"an included file changes", "sum/include/", "= 0", "= 1"},
	{"the limits change", "sum/problem.yaml", "512MiB", "64MiB"},
	{"a library changes", "venv/lib/", "ZERO = 0", "ZERO = 1"},
	{"a submission changes", "class/named", "a + b", "b + b"},
	{"the decisions change", "decisions.yaml", "students: {}", "students: {wrong: {score: 0.25, reason: appeal}}"},
}

// edits returns the files that the change touches, as they would be and as they are.
func (c change) edits(files testkit.Files) (after, before testkit.Files) {
	after, before = testkit.Files{}, testkit.Files{}
	for name, content := range files {
		if strings.HasPrefix(name, c.path) && strings.Contains(content, c.from) {
			after[name], before[name] = strings.ReplaceAll(content, c.from, c.to), content
		}
	}
	return after, before
}
