package bench

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkUnitTests sets 50 tests against one plain run of their framework. For x-plain the submission
// is new in each round, so both sides build it. For x-plain-built neither does.
func BenchmarkUnitTests(b *testing.B) {
	for _, k := range frameworks {
		b.Run(k.name, func(b *testing.B) {
			dir := k.problem(b, 50)
			dir.Write(testkit.Files{"work/" + k.work: k.source(b, rightLow)})
			dir.Shell("cd work; " + k.copyTests()).Want(0)
			change, graded := "printf x >>"+k.work+"; ", strings.Join(run(b, "../p", k.work), " ")
			bash := func(line string) []string { return []string{"bash", "-ec", "cd work; " + line} }
			t := race(b, dir, bash(change+k.build+"; "+k.run), bash(graded), bash(k.run), bash(graded))
			b.ReportMetric(t[1]/t[0], "x-plain")
			b.ReportMetric(t[3]/t[2], "x-plain-built")
			b.ReportMetric(t[3]*1000, "built-ms")
		})
	}
}

// BenchmarkManyTests shows how time and memory grow with the tests in one file.
func BenchmarkManyTests(b *testing.B) {
	k := frameworks[0]
	dir, few := k.problem(b, 2000), k.problem(b, 200)
	words := run(b, "p", "p/solution")
	t := race(b, dir, run(b, few.Join("p"), "p/solution"), words)
	b.ReportMetric(t[1]/t[0], "x-time-for-10x-tests")
	b.ReportMetric(peakMiB(b, dir, words), "peak-MiB")
}
