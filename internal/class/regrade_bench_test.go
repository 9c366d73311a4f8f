package class_test

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"

	"grader/internal/base/text"
	"grader/internal/e2e/testkit"
)

// BenchmarkRegrade regrades 4,000 students, or BENCH_STUDENTS, beside the earlier grader that BENCH_RELEASE names.
func BenchmarkRegrade(b *testing.B) {
	release := os.Getenv("BENCH_RELEASE")
	if release == "" {
		b.Skip("set BENCH_RELEASE to the absolute path of a released binary")
	}
	students, err := strconv.Atoi(os.Getenv("BENCH_STUDENTS"))
	if err != nil {
		students = 4000
	}
	for b.Loop() {
		dir := testkit.Folder(b, shellClass(students))
		grade := func(binary, out string) cost {
			return timed(dir, fmt.Sprintf("GRADER_CACHE=$PWD/cache-%[2]s %[1]s grade problem class --out %[2]s", text.ShellQuote(binary), out))
		}
		grade(release, "old")
		grade("grader", "new")
		// compare reports the medians of alternating runs.
		compare := func(name, want string, change func(round int)) {
			var then, now []float64
			for round := range 3 {
				change(round)
				old, ours := grade(release, "old"), grade("grader", "new")
				old.Want(0, want)
				ours.Want(0, want)
				then, now = append(then, old.seconds), append(now, ours.seconds)
			}
			slices.Sort(then)
			slices.Sort(now)
			b.ReportMetric(then[1], name+"-release-s")
			b.ReportMetric(now[1], name+"-s")
			b.ReportMetric(now[1]/then[1], name+"-ratio")
		}
		compare("unchanged", "Ran 0 programs", func(int) {})
		compare("one-student", "Ran 1 program;", func(round int) {
			dir.Write(testkit.Files{"class/s0001.sh": testkit.Script(fmt.Sprint("read a b; echo $((b + a)) # ", round))})
		})
		if old, ours := dir.Read("old/grades.csv"), dir.Read("new/grades.csv"); old != ours {
			b.Fatal("the two graders give different grades")
		}
	}
}
