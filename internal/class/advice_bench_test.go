package class_test

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkAdvice grades the class of BenchmarkClass from a cold cache, without the builds and runs of advice and then with them.
// That class's wrong value stands in its source, which spares them. Where it is computed, every failure needs them.
func BenchmarkAdvice(b *testing.B) {
	testkit.Need(b, "g++", "javac", "python3")
	b.Run("written", func(b *testing.B) { benchmarkAdvice(b, "-1") })
	b.Run("computed", func(b *testing.B) { benchmarkAdvice(b, "-3 * 777") })
}

func benchmarkAdvice(b *testing.B, wrong string) {
	files := twoCartClass(b, mixed)
	for name, source := range files {
		files[name] = strings.NewReplacer("? -1 : best", "? "+wrong+" : best", "print(-1 if", "print("+wrong+" if").Replace(source)
	}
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
