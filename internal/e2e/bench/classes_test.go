package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
)

// BenchmarkClasses grades a class of each kind on 30 cases or tests, beside xargs with the plain commands. One student in
// five fails a third of them. No program has been seen before, but an earlier class has made what the cache keeps for all.
func BenchmarkClasses(b *testing.B) {
	for _, students := range []int{20, 200} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			for _, k := range slices.Concat(programs, frameworks) {
				b.Run(k.name, func(b *testing.B) { benchmarkClass(b, k, students) })
			}
		})
	}
}

func benchmarkClass(b *testing.B, k kind, students int) {
	dir := k.problem(b, 30)
	dir.Write(testkit.Files{"by-hand.sh": k.byHand()})
	grade := testkit.Binary(b) + " grade p class --out out"
	k.handIn(b, dir, 10)
	timed(dir, grade)
	var graded, plain cost
	for b.Loop() {
		k.handIn(b, dir, students)
		graded.add(timed(dir, grade))
		plain.add(timed(dir, fmt.Sprintf("ls class | xargs -n 1 -P %d ./by-hand.sh >passed", runtime.NumCPU())))
		passed := strings.Fields(dir.Read("passed"))
		slices.Sort(passed)
		if full := fullMarks(b, dir); !slices.Equal(full, passed) || len(passed) != students*4/5 {
			b.Fatalf("the grader passed %v, and the script %v", full, passed)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(graded.seconds/float64(b.N), "grader-s")
	b.ReportMetric(plain.seconds/float64(b.N), "xargs-s")
	b.ReportMetric(plain.seconds/graded.seconds, "times-faster")
	b.ReportMetric(plain.cpuSeconds/graded.cpuSeconds, "times-less-cpu")
}

// byHand is what staff would write instead. It names a student who passes everything.
func (k kind) byHand() string {
	start := "#!/bin/bash\ncp -r class/$1 work-$1 && cd work-$1 || exit 255\n"
	if k.file != "" {
		return start + k.copyTests() + "\nif { " + k.build + " && " + k.run + "; } >log 2>&1; then echo $1; fi\n"
	}
	return start + k.build + " >log 2>&1\nname=$1\nfor input in ../p/*.in; do\n" +
		k.run + " <$input >output\ndiff -q output ${input%.in}.ans >/dev/null || name=\ndone\necho $name\n"
}

// handedIn makes each program differ from all before it, in this run or an earlier one: Go's own cache outlives a run.
var handedIn = int(time.Now().UnixMilli() % 500_000)

// handIn replaces the class, and clears what both sides made of the last.
func (k kind) handIn(b *testing.B, dir testkit.Dir, students int) {
	dir.Shell("rm -rf class out work-*").Want(0)
	for i := range students {
		handedIn++
		low := rightLow - handedIn
		if i%5 == 0 {
			low = -handedIn
		}
		dir.Write(testkit.Files{fmt.Sprintf("class/s%03d/%s", i, k.work): k.source(b, low)})
	}
}

func fullMarks(b *testing.B, dir testkit.Dir) (ids []string) {
	var class struct {
		results.Class
		Students []results.Student
	}
	data, err := os.ReadFile(dir.Join("out/results.json"))
	testkit.Must(b, err)
	testkit.Must(b, json.Unmarshal(data, &class))
	for _, s := range class.Students {
		if s.Score != nil && *s.Score == class.MaxScore {
			ids = append(ids, s.ID)
		}
	}
	return ids
}

type cost struct{ seconds, cpuSeconds float64 }

func (c *cost) add(more cost) {
	c.seconds += more.seconds
	c.cpuSeconds += more.cpuSeconds
}

// timed runs a line of sh with no deadline.
func timed(dir testkit.Dir, line string) cost {
	command := dir.Command("sh", "-c", line)
	command.Cancel, command.WaitDelay = nil, 0
	start := time.Now()
	dir.Run(command).Want(0)
	return cost{time.Since(start).Seconds(), (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()}
}
