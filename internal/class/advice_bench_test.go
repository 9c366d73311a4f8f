package class_test

import (
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkAdvice grades the class of BenchmarkClass from a cold cache, without the builds and runs of advice and then with them.
func BenchmarkAdvice(b *testing.B) {
	testkit.Need(b, "g++", "javac", "python3")
	files := twoCartClass(b, mixed)
	for b.Loop() {
		dir := testkit.Folder(b, files)
		for n := range 50 {
			dir.Write(twoCartCase(b, n))
		}
		plain := timed(dir, "GRADER_CACHE=$PWD/plain-cache grader grade problem class --out plain --no-explain")
		const grade = "GRADER_CACHE=$PWD/cache grader grade problem class --out out"
		advised := timed(dir, grade)
		timed(dir, grade).Want(0, "Ran 0 programs")

		b.ReportMetric(plain.seconds, "plain-s")
		b.ReportMetric(plain.cpuSeconds, "plain-cpu-s")
		b.ReportMetric(100*(advised.seconds/plain.seconds-1), "%-more-time")
		b.ReportMetric(100*(advised.cpuSeconds/plain.cpuSeconds-1), "%-more-cpu")
	}
}
