package bench

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

func BenchmarkFiles(b *testing.B) {
	const count = 2000
	spec := "cases:\n"
	for i := range count {
		spec += fmt.Sprintf("  - {args: in out, given: {in: \"%d 1\\n\"}, writes: {out: \"%d\\n\"}}\n", i, i+1)
	}
	dir := folder(b, testkit.Files{"plain.yaml": sums(count), "files.yaml": spec}, "sum", "sum_files")
	t := race(b, dir, run(b, "plain.yaml", "sum", "--jobs", "1"), run(b, "files.yaml", "sum_files", "--jobs", "1"))
	b.ReportMetric(t[1]/t[0], "x-plain")
}

// BenchmarkLargeGiven sets what each further case costs with a 100 MB file against the same with a small one, and against one copy.
func BenchmarkLargeGiven(b *testing.B) {
	const count = 1000
	files := testkit.Files{"small": "1 2\n", "big": strings.Repeat("1 2 45678\n", 10_000_000)}
	problem := func(given string, cases int) []string {
		name := fmt.Sprintf("%s-%d.yaml", given, cases)
		files[name] = "given: {in: {file: " + given + "}}\ncases:\n"
		for i := range cases {
			files[name] += fmt.Sprintf("  - {args: in out%d, writes: {out%[1]d: 3}}\n", i)
		}
		return run(b, name, "sum_files", "--jobs", "1")
	}
	smallOne, smallMany, bigOne, bigMany := problem("small", 1), problem("small", count+1), problem("big", 1), problem("big", count+1)
	dir := folder(b, files, "sum_files")
	t := race(b, dir, smallOne, smallMany, bigOne, bigMany, []string{"sh", "-c", "cat big >copy"})
	b.ReportMetric((t[3]-t[2])/(t[1]-t[0]), "x-small-file/case")
	b.ReportMetric((t[3]-t[2])/count/t[4], "copies/case")
	b.ReportMetric((t[2]-t[0])*1000, "once-ms")
	b.ReportMetric(peakMiB(b, dir, bigMany), "peak-MiB")
}
