package class_test

import (
	"fmt"
	"testing"

	"grader/internal/e2e/testkit"
)

func sumCases(count int) (spec string) {
	for n := range count {
		spec += fmt.Sprintf("  - {input: %d 1, answer: %d}\n", n, n+1)
	}
	return "cases:\n" + spec
}

func TestGivingUpIsTheSameInShardsAndRegrades(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := classroom(t, testkit.Files{"sum/problem.yaml": "limits: {time: 100ms}\ngive_up_after: 1\n" + sumCases(6), "class/ann.sh": adds,
		"class/ben.sh": testkit.Script("read a b; while [ $a = 2 ]; do :; done; echo $((a + b))")})
	grade(dir, "--jobs", "4").Want(0)
	wantGrades(t, dir, "out", "ann=6 ben=2")
	wantText(t, dir, "out/feedback/ben.txt", "gave up on the group cases after 1 timeout: no points for the 3 cases left")
	if _, short := shortCut(t, dir); !short {
		t.Error("cases that were given up kept a regrade from its short cut")
	}
	dir.Shell("for i in 1 2; do grader grade sum class --jobs 1 --shard $i/2 --out part-$i || exit; done; grader merge part-? --out merged").Want(0)
	wantGrades(t, dir, "merged", "ann=6 ben=2")
}

func TestGiveUpAfterIsANumberOfTimeouts(t *testing.T) {
	t.Parallel()
	for _, value := range []string{"0", "1.5", "true"} {
		classroom(t, testkit.Files{"sum/problem.yaml": "give_up_after: " + value + "\n" + sumCases(1)}).Grader("verify", "sum").WantError(2, "a number of timeouts")
	}
}

// BenchmarkGiveUp grades 20 students on 50 cases. One in five never ends, and the limit is a quarter of a second.
func BenchmarkGiveUp(b *testing.B) {
	files := testkit.Files{}
	for i := range 20 {
		body := fmt.Sprint("read a b; echo $((a + b)) # ", i)
		if i%5 == 0 {
			body = "while :; do :; done; " + body
		}
		files[fmt.Sprintf("class/s%02d.sh", i)] = testkit.Script(body)
	}
	for b.Loop() {
		dir := testkit.Folder(b, files)
		grade := func(key, out string) cost {
			dir.Write(testkit.Files{"sum/problem.yaml": key + "\nlimits: {time: 250ms}\n" + sumCases(50)})
			return timed(dir, "grader grade sum class --out "+out)
		}
		without, with := grade("", "without"), grade("give_up_after: 2", "with")
		without.Want(0)
		if dir.Read("with/grades.csv") != dir.Read("without/grades.csv") {
			b.Fatal("the grades differ")
		}
		b.ReportMetric(without.seconds, "without-s")
		b.ReportMetric(with.seconds, "with-s")
		b.ReportMetric(without.seconds/with.seconds, "times-faster")
		b.ReportMetric(without.cpuSeconds/with.cpuSeconds, "times-less-cpu")
	}
}
