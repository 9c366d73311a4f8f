package class_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

const (
	echoes      = "print(input())\n"
	doubles     = "def double(n): return 2 * n\n"
	secondIsOff = "cases:\n- {name: one, input: '1', answer: '1'}\n- {name: two, input: '2', answer: '3'}\n"
)

func testOfDouble(body string) string {
	return "import unittest\nfrom work import double\nclass T(unittest.TestCase):\n    def test_it(self): " + body + "\n"
}

// with adds students s0, s1 and so on, whose programs all differ.
func with(files testkit.Files, name string, programs ...string) testkit.Files {
	files = maps.Clone(files)
	for i, program := range programs {
		files[fmt.Sprintf("class/s%d/%s", i, name)] = program + strings.Repeat("\n", i)
	}
	return files
}

func TestSolutionsDecideWhoseFaultAFailureIs(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	const reference, accepted = "reference: work.py\n", "submissions: [{path: work.py, expect: AC}]\n"
	const talks = "import sys\nprint(2, flush=True)\nsys.exit(42 if input() == '3' else 43)\n"
	for _, row := range []struct {
		name, spec, solution, student string
		more                          testkit.Files
		ours                          bool
	}{
		{"answer", reference + secondIsOff, echoes, echoes, nil, true},
		{"answer, by a listed one", accepted + secondIsOff, echoes, echoes, nil, true},
		{"another solution passes", reference + secondIsOff + "submissions: [{path: b.py, expect: AC}]", echoes, echoes,
			testkit.Files{"p/b.py": "print(2 * int(input()) - 1)"}, false},
		{"command", reference + "cases: [{command: 'echo 2 | $PROGRAM', answer: '3'}]", echoes, echoes, nil, true},
		{"interaction", reference + "interactor: {path: i.py, protocol: kattis}\ncases: [{input: '2'}]", echoes, echoes, testkit.Files{"p/i.py": talks}, true},
		{"call", reference + "cases: [{call: double(2), returns: 5}]", doubles, doubles, nil, true},
		{"misspelt call", reference + "cases: [{call: dubble(2), returns: 4}]", doubles, doubles, nil, true},
		{"unit test", reference + "cases: [{tests: test_it.py}]", doubles, doubles,
			testkit.Files{"p/test_it.py": testOfDouble("self.assertEqual(double(2), 5)")}, true},
		{"rule of a misspelt function", reference + "cases: [{call: double(2), returns: 4}, {forbid: [while], in: dubble}]", doubles, doubles, nil, true},
		{"rule that a listed one breaks", accepted + "cases: [{call: double(2), returns: 4}, {require: [while]}]", doubles, doubles, nil, true},
		{"rule that the reference breaks", reference + "cases: [{call: double(2), returns: 4}, {require: [while], in: double}]", doubles, doubles, nil, false},
		{"slow reference", reference + "limits: {time: 200ms}\n" + secondIsOff, "while True: pass", echoes, nil, false},
		{"reference of another kind", reference + "cases: [{input: '1', answer: '1'}, {call: double(2), returns: 4}]", echoes, echoes, nil, false},
		{"driver of one language", "reference: r.sh\n" + accepted + "languages: {python: {driver: d.py}}\ncases: [{input: '2', answer: '2'}]",
			"def solution(n): return n\n", "def solution(n): return n\n", testkit.Files{"p/r.sh": "cat", "p/d.py": "1 / 0\n# {{file}}\n"}, true},
	} {
		t.Run(row.name, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(row.spec, "call:") {
				row.spec += "\nallow: [python]"
			}
			dir := testkit.Folder(t, with(testkit.Files{"p/problem.yaml": row.spec, "p/work.py": row.solution}, "work.py", row.student+"#"))
			dir.Write(row.more)
			if row.ours {
				dir.Grader("run", "p", "class/s0").Want(3, "own solution work.py")
				gradeP(dir).Want(3, "1 held by a judge error")
				if !strings.Contains(row.spec, "driver") { // which verify tries
					wantSaid(t, dir.Grader("export", "student", "p", "--out", "handout"), "warning: case ", "own solution work.py")
				}
			} else {
				dir.Grader("run", "p", "class/s0").Want(1)
				gradeP(dir).Want(0, "1 graded")
			}
		})
	}
}

func TestARegradeDecidesBlameAfresh(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, with(testkit.Files{"p/problem.yaml": secondIsOff, "p/r.py": echoes}, "a.py", echoes, "print(2 * int(input()) - 1)"))
	gradeP(dir).Want(0, "2 graded")
	dir.Write(testkit.Files{"p/problem.yaml": secondIsOff + "reference: r.py", "keep.yaml": "cases: {two: keep}"})
	gradeP(dir).Want(3, "s0: case two: the problem's own solution r.py fails this case (WA)", "1 graded")
	gradeP(dir, "--decisions", "keep.yaml", "--no-explain").Want(0, "2 graded", "Ran 0 programs") // advice would now try edits
}

func TestAClassHoldsACaseThatNobodyPasses(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	spec := "groups:\n- {name: secret, hidden: true, points: 10, cases: [{name: one, input: '1', answer: '1'}, {name: two, input: '2', answer: '0'}]}\n"
	var programs []string
	for i := range 5 {
		programs = append(programs, fmt.Sprintf("print(int(input()) ** %d)", i+1))
	}
	dir := testkit.Folder(t, with(testkit.Files{"p/problem.yaml": spec}, "a.py", programs[:4]...))
	gradeP(dir).Want(0, "4 graded")
	dir.Write(with(testkit.Files{}, "a.py", programs...))
	gradeP(dir).Want(3, "5 held", "case two: none of 5 programs passes it", "accept: yes")
	wantText(t, dir, "out/feedback/s0.txt", "not a zero", "!none of 5")

	decide := func(decisions string, status int, grades string) {
		t.Helper()
		dir.Write(testkit.Files{"d.yaml": decisions})
		gradeP(dir, "--decisions", "d.yaml").Want(status)
		wantGrades(t, dir, "out", grades)
		for _, shard := range []string{"1", "2"} {
			dir.Grader("grade", "p", "class", "--decisions", "d.yaml", "--shard", shard+"/2", "--out", "part"+shard).Want(0)
		}
		dir.Grader("merge", "part1", "part2", "--out", "merged").Want(status)
		if whole, merged := dir.Read("out/grades.csv"), dir.Read("merged/grades.csv"); whole != merged {
			t.Errorf("one run gives\n%s\nand shards give\n%s", whole, merged)
		}
	}
	decide("students: {s1: {accept: yes}, s2: {score: 7, reason: appeal}}", 3, "s0=judge_error s1=5 s2=7 s3=judge_error s4=judge_error")
	wantText(t, dir, "out/feedback/s1.txt", "Grade: 5", "accepted by staff")
	decide("cases: {two: keep}", 0, "s0=5 s1=5 s2=5 s3=5 s4=5")
	decide("cases: {p/two: drop}", 0, "s0=10 s1=10 s2=10 s3=10 s4=10")
	for _, file := range []string{"grades.csv", "feedback/s0.txt", "report.html"} {
		wantText(t, dir, "out/"+file, "case two dropped by staff")
	}
	for decisions, why := range map[string]string{"cases: {tow: drop}": `did you mean "two"`, "cases: {two: }": "keep or drop",
		"cases: {one: drop, two: drop}": "no case is left", "cases: {two: drop, p/two: keep}": "decided twice"} {
		dir.Write(testkit.Files{"d.yaml": decisions})
		gradeP(dir, "--decisions", "d.yaml").WantError(2, why)
	}

	dir.Write(testkit.Files{"d.yaml": "", "p/problem.yaml": spec + "reference: r.py", "p/r.py": "print(2 - int(input()))"})
	gradeP(dir, "--decisions", "d.yaml").Want(0, "5 graded")
}

func TestABuildThatFailsForEveryoneIsHeld(t *testing.T) {
	testkit.Need(t, "gcc")
	const spec, adder = oneSum + "languages: {c: {include: inc}}\n", "int add(int a, int b) { return a + b; }\n"
	files := testkit.Files{"p/problem.yaml": spec, "p/add.c": adder, "p/inc/main.c": "int main(void) { return }\n"}
	dir := testkit.Folder(t, with(files, "add.c", adder, adder, adder, adder, adder))
	gradeP(dir).Want(3, "5 held", "5 programs do not compile")
	dir.Write(testkit.Files{"p/problem.yaml": spec + "submissions: [{path: add.c, expect: AC}]"})
	gradeP(dir).Want(3, "5 held", "add.c does not compile")
	dir.Grader("run", "p", "class/s0").Want(3, "add.c does not compile")
}

func TestAMissingLibraryHoldsUnlessItIsTheStudentsOwn(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": oneSum + "reference: ref", "p/ref/main.py": "import parts", "p/ref/parts.py": "print(3)",
		"class/ann.py": "import absent_lib", "class/bob/main.py": "import helpr", "class/bob/helper.py": "", "class/cy/main.py": "import parts",
		"d.yaml": "students: {ann: {accept: yes}}"})
	gradeP(dir).Want(3, "this machine lacks absent_lib")
	wantGrades(t, dir, "out", "ann=judge_error bob=0 cy=0")
	dir.Grader("run", "p", "class/ann.py").Want(3, "this machine lacks absent_lib", "Held (JE): no score")
	gradeP(dir, "--decisions", "d.yaml").Want(0, "3 graded")

	dir.Write(testkit.Files{"p/problem.yaml": "cases: [{tests: tests/test_it.py}]", "p/tests/data.txt": "2", "work.py": doubles,
		"p/tests/test_it.py": testOfDouble("self.assertEqual(double(int(open('data.txt').read())), 4)")})
	dir.Grader("run", "p", "work.py").Want(3, "the working folder lacks data.txt")
}

func TestAnAssignmentHoldsAPartThatNeedsADownload(t *testing.T) {
	testkit.Need(t, "go")
	dir := testkit.Folder(t, testkit.Files{"p/problem.yaml": oneSum, "q/problem.yaml": oneSum, "work/b.sh": adds,
		"assignment.yaml": "problems: [{problem: p, match: a.go}, {problem: q, match: b.sh}]",
		"work/a.go":       "package main\nimport _ \"example.com/absent\"\nfunc main() {}"})
	dir.Grader("run", "assignment.yaml", "work").Want(3, "example.com/absent", "Held (JE)")
}
