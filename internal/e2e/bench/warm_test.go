package bench

import (
	"fmt"
	"os"
	"runtime"
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkWarmCase sets a sum of two numbers against the plain command under xargs, which compares no answers.
// Both are built beforehand, but for the figure with a cold cache.
func BenchmarkWarmCase(b *testing.B) {
	testkit.Need(b, "javac", "/usr/bin/python3", "xargs")
	b.Setenv("PATH", "/usr/bin:"+os.Getenv("PATH")) // a version manager's Python starts slowly, which would flatter the grader
	for _, l := range []struct {
		file, code, build, run string
		count                  int
	}{
		{"sum.py", "print(sum(map(int, input().split())))\n", "true", "python3 sum.py", 100},
		{"Sum.java", "class Sum { public static void main(String[] args) { var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }",
			"javac Sum.java", "java Sum", 50},
	} {
		b.Run(l.file, func(b *testing.B) {
			dir := folder(b, testkit.Files{"p.yaml": sums(l.count), l.file: l.code, "input": "1 2\n"})
			dir.Shell(l.build).Want(0)
			plain := func(build string, jobs int) []string {
				const line = `%s && seq %d | xargs -P %d -n %d sh -c 'for _; do %s <input >/dev/null || exit 255; done' sh`
				return []string{"sh", "-c", fmt.Sprintf(line, build, l.count, jobs, (l.count+jobs-1)/jobs, l.run)}
			}
			cores := runtime.NumCPU()
			t := race(b, dir, plain("true", cores), run(b, "p.yaml", l.file), run(b, "p.yaml", l.file, "--no-warm"),
				plain("true", 1), run(b, "p.yaml", l.file, "--jobs", "1"),
				plain(l.build, cores), []string{"sh", "-c", "GRADER_CACHE=$(mktemp -d $PWD/cache-XXXXXX) grader run p.yaml " + l.file})
			b.ReportMetric(t[0]/t[1], "times-faster")
			b.ReportMetric(t[0]/t[2], "times-faster-no-warm")
			b.ReportMetric(t[3]/t[4], "times-faster-1-job")
			b.ReportMetric(t[4]*1000/float64(l.count), "ms/case-1-job")
			b.ReportMetric(t[5]/t[6], "times-faster-cold-cache")
		})
	}
}
