package similar

import (
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// measure reports CPU time, and the process's peak memory, which means something only when one benchmark is run.
func measure(b *testing.B, class []Work) {
	var before, after syscall.Rusage
	testkit.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &before))
	for b.Loop() {
		f, err := Find(b.Context(), Input{Class: class, Top: DefaultTop})
		testkit.Must(b, err)
		testkit.Must(b, Report{f}.WriteJSON(b.Context(), io.Discard))
		f.Groups()
	}
	testkit.Must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	cpu := time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
	b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
	b.ReportMetric(float64(after.Maxrss)/1024, "peak-MiB")
}

// BenchmarkClass compares Java programs of about 4 KB, and finds the passages of the top pairs.
func BenchmarkClass(b *testing.B) {
	for _, size := range [][2]int{{500, 0}, {5000, 0}, {5000, 2500}} {
		b.Run(fmt.Sprintf("students=%d,identical=%d", size[0], size[1]), func(b *testing.B) {
			class := madeUp(size[0], 8)
			for i := range size[1] {
				class[2*i].Sources = class[0].Sources
			}
			measure(b, class)
		})
	}
}

// BenchmarkGenerated compares two files of the largest size that repeat one piece.
func BenchmarkGenerated(b *testing.B) {
	for _, piece := range []string{"f(x);\n", "{\n", "if (a)\n", "a,\n", "a=a+\n", "(\n", "f(){\n", "t=1;g(t);\n", "a b\n", "x:\n", "function f(\n"} {
		for _, name := range []string{"a.c", "a.js", "a.py"} {
			b.Run(name+"/"+strings.TrimSpace(piece), func(b *testing.B) {
				source := strings.Repeat(piece, (128<<10)/len(piece))
				measure(b, []Work{work("a", name, source), work("b", name, source)})
			})
		}
	}
}
