package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// Each file of testdata/functions/shapes holds problems, each followed by submissions to it. A problem starts with "=== ".
// A submission starts with "== NAME: a verdict for each case", where "held" is one, and each of its files with "-- PATH".
// Words after a | must be in some case's message.
func TestUnusualAnswersToCalls(t *testing.T) {
	testkit.Slow(t)
	tools := map[string]string{"c": "gcc", "cpp": "g++", "go": "go", "java": "javac", "js": "node", "mjs": "node", "py": "python3", "rs": "rustc"}
	entries, err := os.ReadDir("testdata/functions/shapes")
	testkit.Must(t, err)
	for _, entry := range entries {
		data, err := os.ReadFile("testdata/functions/shapes/" + entry.Name())
		testkit.Must(t, err)
		for _, problem := range strings.Split("\n"+string(data), "\n=== ")[1:] {
			works := strings.Split(problem, "\n== ")
			for _, work := range works[1:] {
				parts := strings.Split(work, "\n-- ")
				name, want, _ := strings.Cut(parts[0], ": ")
				files, tool := testkit.Files{"p/problem.yaml": works[0]}, ""
				for _, part := range parts[1:] {
					path, code, _ := strings.Cut(part, "\n")
					files["work/"+path], tool = code+"\n", tools[path[strings.LastIndexByte(path, '.')+1:]]
				}
				t.Run(strings.TrimSuffix(entry.Name(), ".txt")+"/"+name, func(t *testing.T) {
					testkit.Need(t, tool)
					t.Parallel()
					checkCalls(t, files, want)
				})
			}
		}
	}
}

// Drivers read long arrays of numbers in blocks.
func TestLongArraysArriveWhole(t *testing.T) {
	testkit.Slow(t)
	r := rand.New(rand.NewPCG(1, 2))
	spec := `functions: ["ints(xs: int[][]) -> int[][]", "longs(xs: long[]) -> long[]", "floats(xs: float[]) -> float[]"]` + "\ncases:\n"
	ints, longs, floats := "-2147483648", "-9223372036854775808, 9223372036854775807", "0.5"
	for range 9000 {
		ints += fmt.Sprint(", ", int32(r.Uint32()))
		longs += fmt.Sprint(", ", int64(r.Uint64())>>r.IntN(64))
		floats += fmt.Sprint(", ", r.NormFloat64())
	}
	for name, items := range map[string]string{"ints": "[" + ints + "], [], [1]", "longs": longs, "floats": floats} {
		spec += fmt.Sprintf("  - {call: '%s([%s])', returns: '[%[2]s]'}\n", name, items)
	}
	for _, l := range []struct{ tool, file, code string }{
		{"python3", "a.py", "ints = longs = floats = lambda xs: xs"},
		{"node", "a.js", "const ints = (xs) => xs, longs = ints, floats = ints"},
		{"javac", "A.java", "class A { int[][] ints(int[][] x) { return x; } long[] longs(long[] x) { return x; } <T> T floats(T x) { return x; } }"},
	} {
		t.Run(l.file, func(t *testing.T) {
			testkit.Need(t, l.tool)
			checkCalls(t, testkit.Files{"p/problem.yaml": spec, "work/" + l.file: l.code}, "AC AC AC")
		})
	}
}

func checkCalls(t *testing.T, files testkit.Files, want string) {
	var result runner.Result
	testkit.Folder(t, files).Grader("run", "p", "work", "--reveal", "--format", "json").JSON(&result)
	var verdicts []string
	said := ""
	for _, c := range result.Cases {
		if verdicts = append(verdicts, string(c.Verdict)); c.Hold != "" {
			verdicts[len(verdicts)-1] = "held"
		}
		said += c.Message + "\n"
	}
	want, words, _ := strings.Cut(want, " | ")
	if got := strings.Join(verdicts, " "); got != want || !strings.Contains(said, words) {
		t.Errorf("got %s, want %s and %q\n%s%s\n%s", got, want, words, said, result.Message, result.BuildLog)
	}
}
