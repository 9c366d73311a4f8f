package stress

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/explain/shrink"
	"grader/internal/submission"
	"grader/problems"
	"grader/runner"
)

const benchJobs = 2

func open(t testing.TB, name string) *cases.Suite {
	testkit.Need(t, "cc")
	t.Setenv("GRADER_CACHE", t.TempDir())
	p, err := problems.Open(name)
	testkit.Must(t, err)
	host, err := program.Open(program.Options{Jobs: benchJobs})
	testkit.Must(t, err)
	suite, err := cases.Open(host, p)
	testkit.Must(t, err)
	t.Cleanup(func() {
		testkit.Must(t, suite.Close())
		testkit.Must(t, host.Close())
		testkit.Must(t, p.Close())
	})
	return suite
}

// listed is a bundled C submission, with more code after it.
func listed(t testing.TB, suite *cases.Suite, path, more string) (Entrant, []byte) {
	code, err := fs.ReadFile(suite.Problem.FS, "_submissions/"+path)
	testkit.Must(t, err)
	code = append(code, more...)
	return Entrant{path, func() (*submission.Source, error) {
		return submission.FromFiles("main.c", []submission.File{{Path: "main.c", Data: code}})
	}}, code
}

func run(t testing.TB, suite *cases.Suite, entrant Entrant, options Options) *Report {
	report, err := Run(t.Context(), suite, []Entrant{entrant}, options)
	testkit.Must(t, err)
	return report
}

// BenchmarkInputs counts different boards a second. The baseline only starts the same program, with no sandbox, generator or reference.
func BenchmarkInputs(b *testing.B) {
	suite := open(b, "two-cart")
	entrant, code := listed(b, suite, "accepted/solution.c", "")
	b.Run("stress", func(b *testing.B) {
		var inputs, seconds float64
		for seed := int64(0); b.Loop(); seed++ {
			report := run(b, suite, entrant, Options{Seed: seed, Time: 3 * time.Second})
			inputs, seconds = inputs+float64(report.Inputs), seconds+report.Seconds
		}
		b.ReportMetric(inputs/seconds, "inputs/s")
	})
	b.Run("bare processes", func(b *testing.B) {
		binary := filepath.Join(b.TempDir(), "main")
		testkit.Must(b, os.WriteFile(binary+".c", code, 0o600))
		testkit.Must(b, exec.Command("cc", "-O2", "-o", binary, binary+".c").Run())
		const round = 1000
		for b.Loop() {
			parallel.UntilFirst(b.Context(), benchJobs, round, func(int) bool {
				command := exec.Command(binary)
				command.Stdin = bytes.NewReader([]byte("3 2\n1 4\n0 0\n2 3\n"))
				if output, err := command.Output(); err != nil || string(output) != "3\n" {
					b.Errorf("%q, %v", output, err)
				}
				return false
			})
		}
		b.ReportMetric(float64(b.N*round)/b.Elapsed().Seconds(), "inputs/s")
	})
}

// rareSlip spoils the output for one board in 500, chosen by a hash so that no shape of board helps.
const rareSlip = `
__attribute__((destructor)) static void slip(void) {
    unsigned hash = 2166136261u;
    rewind(stdin);
    for (int c; (c = getchar()) != EOF;) hash = (hash ^ c) * 16777619u;
    if ((hash >> 8) % 500 == 0) puts("0");
}
`

// BenchmarkRareMistake times the whole search, shrinking included, with a new seed each time.
func BenchmarkRareMistake(b *testing.B) {
	suite := open(b, "two-cart")
	entrant, _ := listed(b, suite, "accepted/solution.c", rareSlip)
	var slowest time.Duration
	inputs := 0
	for seed := int64(0); b.Loop(); seed++ {
		start := time.Now()
		report := run(b, suite, entrant, Options{Seed: seed, Time: time.Minute, ShrinkTime: 10 * time.Second})
		if len(report.Findings) != 1 {
			b.Fatalf("seed %d found nothing", seed)
		}
		slowest, inputs = max(slowest, time.Since(start)), inputs+report.Inputs
	}
	b.ReportMetric(slowest.Seconds(), "slowest-s")
	b.ReportMetric(float64(inputs)/float64(b.N), "inputs/op")
}

// mazeMistakes each fail some maze of 5 by 5, and a large one of the shape given.
var mazeMistakes = [][2]string{{"up-down-left-right", "solvable"}, {"right-down-left-up", "solvable"}, {"only-right-and-down", "corridors"},
	{"goes-on-after-exit", "solvable"}, {"dead-ends-left-on-path", "corridors"}, {"exit-before-wall", "sealed"}}

func longestSide(t testing.TB, maze []byte) int {
	var rows, columns int
	_, err := fmt.Fscan(bytes.NewReader(maze), &rows, &columns)
	testkit.Must(t, err)
	return max(rows, columns)
}

// shrinkMaze finds a failing maze of 300 by 300 and shrinks it.
func shrinkMaze(t testing.TB, suite *cases.Suite, mistake [2]string, seed int64, limit time.Duration) *Finding {
	entrant, _ := listed(t, suite, "wrong/"+mistake[0]+".c", "")
	report := run(t, suite, entrant, Options{Seed: seed, Time: time.Minute, ShrinkTime: limit, Args: [][]string{{"300", "300", mistake[1]}}})
	if len(report.Findings) != 1 || report.Findings[0].OriginalBytes < 2*300*300 {
		t.Fatalf("%s, seed %d: no large maze fails", mistake[0], seed)
	}
	return report.Findings[0]
}

// BenchmarkShrinkMaze times the whole command's work, and for comparison edits that have no help from the generator.
func BenchmarkShrinkMaze(b *testing.B) {
	suite := open(b, "maze-path")
	measure := func(name string, shrunk func(mistake [2]string, seed int64) []byte) {
		b.Run(name, func(b *testing.B) {
			var slowest time.Duration
			side := 0
			for i := 0; b.Loop(); i++ {
				start := time.Now()
				side = max(side, longestSide(b, shrunk(mazeMistakes[i%len(mazeMistakes)], int64(i))))
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds(), "slowest-s")
			b.ReportMetric(float64(side), "longest-side")
		})
	}
	measure("stress", func(mistake [2]string, seed int64) []byte {
		return shrinkMaze(b, suite, mistake, seed, 10*time.Second).Data
	})
	measure("edits alone", func(mistake [2]string, seed int64) []byte {
		entrant, _ := listed(b, suite, "wrong/"+mistake[0]+".c", "")
		s := &session{suite: suite, jobs: benchJobs, inputs: &inputs{suite: suite}}
		sub := &subject{Submission: &Submission{}}
		testkit.Must(b, s.build(b.Context(), sub, entrant))
		large, err := s.inputs.answered(b.Context(), call{}, shrinkMaze(b, suite, mistake, seed, 0).Data)
		testkit.Must(b, err)
		shrinker := shrink.New(large.data, s.keeping([]*subject{sub}, witness{large, []runner.CaseResult{{Verdict: runner.WA}}}, new(sync.Map)))
		shrinker.Edit(b.Context())
		return shrinker.Best()
	})
}

func TestLargeMazesShrink(t *testing.T) {
	suite := open(t, "maze-path")
	for _, mistake := range mazeMistakes[:3] {
		if finding := shrinkMaze(t, suite, mistake, 1, time.Hour); longestSide(t, finding.Data) > 5 {
			t.Errorf("%s shrank only to\n%s", mistake[0], finding.Data)
		}
	}
}
