package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// BenchmarkCollect fetches 300 repositories beside as many clones, and then times two whole rounds: the first, and one
// in which one student pushed. The addresses are file:// ones, so that git speaks its protocol as it does to a host.
func BenchmarkCollect(b *testing.B) {
	const students = 300
	testkit.Need(b, "git", "python3")
	files := testkit.Files{"p/problem.yaml": sums(10)}
	commit := func(number, version int) string {
		program := fmt.Sprintf("sum%d_%d = sum(map(int, input().split()))\nprint(sum%[1]d_%[2]d)\n", number, version)
		return fmt.Sprintf("commit refs/heads/main\ncommitter s <s@example.edu> %d +0000\ndata 0\nM 644 inline sum.py\ndata %d\n%s",
			1_700_000_000+version, len(program), program)
	}
	var logins strings.Builder
	for i := range students {
		fmt.Fprintf(&logins, "s%d\n", i)
		for version := range 5 {
			files[fmt.Sprintf("commits/s%d", i)] += commit(i, version)
		}
	}
	files["logins"], files["roster.csv"] = logins.String(), "login\n"+logins.String()
	dir := testkit.Folder(b, files)
	timed := func(line string) float64 {
		start := time.Now()
		dir.Shell(line).Want(0)
		return time.Since(start).Seconds()
	}
	timed("set -e; for s in $(cat logins); do git init -q --bare -b main host/$s; git -C host/$s fast-import --quiet < commits/$s; done")

	const (
		collect = `grader collect roster.csv --url "file://$PWD/host/{login}" --out class`
		grade   = "grader grade p class --roster roster.csv --out grades"
		send    = "grader return grades class"
	)
	for round := 0; b.Loop(); round++ {
		timed("rm -rf clones class grades; for s in $(cat logins); do rm -f host/$s/refs/heads/feedback; done")
		cloning := timed(`xargs -P 8 -I {} git clone -q "file://$PWD/host/{}" clones/{} < logins`)
		collecting := timed(collect)
		first := collecting + timed(grade) + timed(send)
		dir.Write(testkit.Files{"more": strings.Replace(commit(0, 5+round), "data 0\n", "data 0\nfrom refs/heads/main^0\n", 1)})
		timed("git -C host/s0 fast-import --quiet < more")
		collectingAgain, gradingAgain, sendingAgain := timed(collect), timed(grade), timed(send)
		b.ReportMetric(collecting/cloning, "x-git-clone")
		b.ReportMetric(first, "first-round-s")
		b.ReportMetric(collectingAgain, "collect-again-s")
		b.ReportMetric(gradingAgain, "grade-again-s")
		b.ReportMetric((collectingAgain+gradingAgain+sendingAgain)/first, "x-first-round")
	}
	b.ReportMetric(0, "ns/op")
}
