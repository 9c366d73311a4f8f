package class_test

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestLoneHeaderKeepsItsName(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "g++", "/usr/include/gtest/gtest.h")
	const header = "inline int add(int a, int b) { return a + b; }\n"
	files := testkit.Files{
		"sum/problem.yaml":  "cases: [{tests: calc_test.cpp}]",
		"sum/calc_test.cpp": "#include <gtest/gtest.h>\n#include \"calc.h\"\nTEST(Calc, Adds) { EXPECT_EQ(3, add(1, 2)); }\n",
		"class/1/calc.h":    header, "class/2.zip": zipped(t, testkit.Files{"work/calc.h": header}),
		"canvas/ada_1_101_calc.h": header, "canvas/bob_2_102_calc-1.h": header,
	}
	dir := testkit.Folder(t, files)
	dir.Grader("run", "sum", "class/1").Want(0)
	for _, class := range []string{"class", "canvas"} {
		dir.Grader("grade", "sum", class, "--out", "out").Want(0)
		wantGrades(t, dir, "out", "1=1 2=1")
	}
}

func TestProgramSeesItsOwnName(t *testing.T) {
	t.Parallel()
	usage := testkit.Script(`echo "usage: ${0##*/}"`)
	dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": `cases: [{input: "", answer: "usage: tool.sh"}]`,
		"class/a/tool.sh": usage, "class/b/other.sh": usage})
	grade(dir).Want(0)
	wantGrades(t, dir, "out", "a=1 b=0")
}

func TestArchiveInAnArchiveReachesItsProblem(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "python3")
	const program = "print(sum(map(int, input().split())))\n"
	dir := classroom(t, testkit.Files{"two/problem.yaml": sumProblem, "week.yaml": "problems: [sum, two]", "class/b/sum.py": program,
		"class/a.zip": zipped(t, testkit.Files{"sum.py": program, "two.zip": zipped(t, testkit.Files{"main.py": program})})})
	dir.Grader("run", "week.yaml", "class/a.zip").Want(0)
	dir.Grader("grade", "week.yaml", "class", "--out", "out").Want(0)
	wantGrades(t, dir, "out", "a=200 b=100")
}

// The toolchain is the course's own, so nothing is known of where it keeps libraries.
func TestRegradeNoticesALibraryOfAnyLanguage(t *testing.T) {
	t.Parallel()
	tools := testkit.Folder(t, nil)
	const library = "lib/toy/1.0/packages/sums/add.sh"
	tools.Write(testkit.Files{"bin/toy": testkit.Script(". " + tools.Join(library) + `; . "$1"`), library: "add() { echo $(($1 * $2)); }"})
	tools.Shell("chmod -R a+rX . && chmod a+x ..").Want(0)
	dir := classroom(t, testkit.Files{"class/a.toy": "read a b; add $a $b\n",
		"languages.yaml": `toy: {extensions: [.toy], tool: [` + tools.Join("bin/toy") + `], run: ["{tool}", "{main}"]}`})
	grade(dir, "--languages", "languages.yaml").Want(0)
	wantGrades(t, dir, "out", "a=20")
	grade(dir, "--languages", "languages.yaml").Want(0, "Ran 0 programs")
	tools.Write(testkit.Files{library: "add() { echo $(($1 + $2)); }"})
	grade(dir, "--languages", "languages.yaml").Want(0)
	wantGrades(t, dir, "out", "a=100")
}

// wantGradeAsCasesAreAdded regrades a student on ever more cases with one answer, and wants a share of the points.
func wantGradeAsCasesAreAdded(t *testing.T, dir testkit.Dir, answer string, share int) {
	t.Helper()
	spec := "limits: {time: 10s}\ncases:\n"
	for n := 1; n <= 3; n++ {
		spec += fmt.Sprintf("  - {input: '%d', answer: '%s'}\n  - {input: '-%[1]d', answer: '%s'}\n", n, answer)
		dir.Write(testkit.Files{"sum/problem.yaml": spec})
		grade(dir, "--no-explain").Want(0)
		wantGrades(t, dir, "out", fmt.Sprint("a=", 2*n*share))
	}
}

// These programs can tell a forked interpreter from a new one, and the allow-list admits them.
func TestWarmPythonDecidesNoGrade(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	const looks = "import sys\ntry: warm = bool(sys.modules['gc'])\nexcept KeyError: warm = False\n"
	for ending, share := range map[string]int{"print('wrong' if warm else 'right')": 1, "print(*{'right' if warm else 'wrong', 'right'})": 0} {
		wantGradeAsCasesAreAdded(t, testkit.Folder(t, testkit.Files{"class/a.py": looks + ending}), "right", share)
	}
}

func TestWarmJavaDecidesNoGrade(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "javac")
	const program = "class Main { public static void main(String[] a) { System.out.println(java.util.Comparator.reverseOrder().hashCode()); } }"
	dir := testkit.Folder(t, testkit.Files{"class/a/Main.java": program, "cold/Main.java": program,
		"cold/problem.yaml": "reference: Main.java\ncases: [{input: '1'}]"})
	dir = dir.Env("GRADER_CACHE=" + t.TempDir()) // a class-data archive from other tests' builds could change the number
	answer := dir.Stdin("1").Grader("solve", "cold", "--no-warm").Want(0).Stdout
	wantGradeAsCasesAreAdded(t, dir, strings.TrimSpace(answer), 1)
}

func TestWarmFailureIsConfirmedOnce(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	dir := classroom(t, testkit.Files{"class/a.py": "print(0)\n", "class/b.py": "print(sum(map(int, input().split())))\n"})
	grade(dir).Want(0, "Ran 2 programs")
	dir.Write(testkit.Files{"class/c.sh": adds})
	grade(dir).Want(0, "Ran 1 program;")
}
