package experiment_test

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var programs = []struct {
	name, tool string
	line       int
}{{"a.py", "python3", 4}, {"a.c", "gcc", 10}, {"a.cpp", "g++", 13}, {"Main.java", "javac", 5}}

func read(t testing.TB, name string) string {
	data, err := os.ReadFile(path.Join("testdata", name))
	testkit.Must(t, err)
	return string(data)
}

func largest(t testing.TB) testkit.Dir {
	testkit.Need(t, "python3")
	return testkit.Folder(t, testkit.Files{"p/problem.yaml": read(t, "problem.yaml"), "p/reference.py": read(t, "reference.py")})
}

// lineFound grades a wrong program, and returns the line of its edit, or 0.
func lineFound(t *testing.T, dir testkit.Dir, name, source string, flags ...string) int {
	t.Helper()
	dir.Write(testkit.Files{name: source})
	var r runner.Result
	dir.Grader(append([]string{"run", "p", name, "--format", "json", "--reveal"}, flags...)...).Want(1).JSON(&r)
	if r.Edit == nil {
		return 0
	}
	if len(r.Advice) == 0 || r.Advice[0].Line != r.Edit.Line || r.Advice[0].File != name {
		t.Errorf("the edit is %+v, and the advice %+v", r.Edit, r.Advice)
	}
	return r.Edit.Line
}

func TestTheLineIsFoundInEachLanguage(t *testing.T) {
	testkit.Slow(t)
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			testkit.Need(t, p.tool)
			if got := lineFound(t, largest(t), p.name, read(t, p.name)); got != p.line {
				t.Errorf("got line %d, want %d", got, p.line)
			}
		})
	}
}

func TestWhenALineIsNamed(t *testing.T) {
	testkit.Slow(t)
	const sums = `[{input: "1 2", answer: "3"}, {input: "30 4", answer: "34"}]`
	const reads = "a, b = map(int, input().split())\n"
	for name, test := range map[string]struct {
		problem, source string
		flags           []string
		line            int
	}{
		"one edit":                                {"reference: sum.py\ncases: " + sums, reads + "print(a - b)", nil, 2},
		"no reference":                            {"cases: " + sums, reads + "print(a - b)", nil, 0},
		"no explaining":                           {"reference: sum.py\ncases: " + sums, reads + "print(a - b)", []string{"--no-explain"}, 0},
		"an edit that suits only the cases":       {"reference: sum.py\ncases: " + sums, reads + "print(3 if a == 1 else 33)", nil, 0},
		"an edit that suits only the chosen case": {"reference: sum.py\ncases: " + sums, reads + "print(2)", []string{"--case", "1"}, 0},
		"an endless loop":                         {"reference: sum.py\nlimits: {time: 300ms}\ncases: " + sums, reads + "while b:\n  a += 1\n  b += 1\nprint(a)", nil, 4},
		"prompts":                                 {"reference: sum.py\nprompts: ignore\ncases: " + sums, "a, b = map(int, input('Two: ').split())\nprint(a - b)", nil, 2},
		"a call":                                  {"reference: sum.py\nallow: [python]\ncases: [{call: 'add(1, 2)'}, {call: 'add(30, 4)'}]", "def add(a, b):\n  return a + a", nil, 2},
		"a call, beside a long function": {"reference: sum.py\nallow: [python]\ncases: [{call: 'add(1, 2)'}, {call: 'add(30, 4)'}]",
			"def other(a, b):\n" + strings.Repeat("  a = a - b < a + b\n", 40) +
				"def inner(a, b):\n  return a - b\ndef add(a, b):\n  return inner(a, b)", nil, 43},
		"an else that belongs to the loop": {"reference: sum.py\ncases: " + sums,
			reads + "for n in 'xy':\n  if n == 'z':\n    break\n  else:\n    print(a + b)", nil, 6},
		"one small number": {"reference: sum.py\ncases: [{input: '1'}, {input: '3'}]", "print(int(input()) - 1)", nil, 1},
		"a generator":      {"reference: sum.py\ngenerator: gen.py\ncases: [{generate: '', seed: 1}]", reads + "print(a - b)", nil, 2},
	} {
		t.Run(name, func(t *testing.T) {
			dir := largest(t)
			dir.Write(testkit.Files{"p/problem.yaml": test.problem, "p/gen.py": "import random, sys\nrandom.seed(str(sys.argv))\nprint(random.randint(1, 999), 5)",
				"p/sum.py": "def add(a, b):\n  return a + b\nif __name__ == '__main__':\n  print(sum(map(int, input().split())))"})
			if got := lineFound(t, dir, "a.py", test.source, test.flags...); got != test.line {
				t.Errorf("got line %d, want %d", got, test.line)
			}
		})
	}
}

func TestHiddenCasesDoNotDecideWhetherALineIsNamed(t *testing.T) {
	testkit.Slow(t)
	failsNearHidden := read(t, "a.py") + "assert max(xs) < 999\n"
	if got := lineFound(t, largest(t), "a.py", failsNearHidden); got != 4 {
		t.Errorf("got line %d, want 4", got)
	}
}

func TestOnlyStaffSeeTheEditAndItIsStored(t *testing.T) {
	testkit.Slow(t)
	const advice, edit = "one small change to it is enough to pass every visible case", "range(n - 0)"
	dir := largest(t)
	dir.Write(testkit.Files{"class/ada/a.py": read(t, "a.py")})
	for _, format := range []string{"text", "json", "junit", "markdown", "gradescope"} {
		if got := dir.Grader("run", "p", "class/ada", "--format", format); !strings.Contains(got.Stdout, advice) || strings.Contains(got.String(), edit) {
			t.Errorf("%s: %s", format, got)
		}
	}
	dir.Grader("grade", "p", "class", "--out", "out").Want(0)
	dir.Write(testkit.Files{"class/bob/a.py": read(t, "a.py")})
	dir.Grader("grade", "p", "class", "--out", "out").Want(0, "Ran 0 programs")
	feedback := 0
	for name, text := range dir.Snapshot() {
		if strings.HasPrefix(name, "out/feedback/") && text != "" {
			if feedback++; !strings.Contains(text, advice) || strings.Contains(text, edit) {
				t.Errorf("%s:\n%s", name, text)
			}
		}
	}
	if feedback < 2 {
		t.Errorf("%d files of feedback were read", feedback)
	}
}

// BenchmarkExperiment gives the CPU time that advice adds for each failing student of a class, beside that of --no-explain.
// A program that no edit mends takes the whole search, and in C and C++ the build with the sanitizers too.
func BenchmarkExperiment(b *testing.B) {
	const students = 8
	for _, p := range programs {
		for name, spoilt := range map[string]string{"mended": "xs[0]", "unmended": "xs[0] * 7 + 30"} {
			b.Run(p.name+"/"+name, func(b *testing.B) {
				testkit.Need(b, p.tool)
				for b.Loop() {
					dir := largest(b)
					grade := func(flags string) (seconds float64) {
						for n := range students { // a new text for each, so that no build is shared
							source := strings.Replace(read(b, p.name), "xs[0]", spoilt, 1) + strings.Repeat("\n", n+students*len(flags))
							dir.Write(testkit.Files{fmt.Sprintf("class/s%d/%s", n, p.name): source})
						}
						command := dir.Command("sh", "-c", "GRADER_CACHE=$PWD/cache grader grade p class --out out "+flags)
						command.Cancel, command.WaitDelay = nil, 0
						dir.Run(command).Want(0)
						return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds() / students
					}
					grade("--fresh") // makes the prebuilt files
					plain := grade("--no-explain")
					b.ReportMetric(plain, "plain-cpu-s")
					b.ReportMetric(grade("")-plain, "added-cpu-s")
				}
			})
		}
	}
}
