//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestLimits(t *testing.T) {
	cpu := func(l *Limits) { l.CPU = 200 * time.Millisecond }
	memory := func(l *Limits) { l.Memory = 64 << 20 }
	cases := []struct {
		args    string
		limit   func(*Limits)
		want    Stop
		message string
	}{
		{"burn 100", cpu, NotStopped, ""},
		{"burn 210", cpu, CPULimit, "time limit of 0.2 s"},
		{"threads 70", cpu, CPULimit, "time limit"},
		{"children 70", cpu, CPULimit, "time limit"},
		{"unwaited 150", cpu, CPULimit, "time limit"},
		{"hold 56", memory, NotStopped, ""},
		{"hold 66", memory, MemoryLimit, "memory limit of 64 MiB"},
		{"share 40", memory, NotStopped, ""},
		{"split 24", memory, MemoryLimit, "memory limit"},
		{"recurse 1000000", func(*Limits) {}, NotStopped, ""},
		{"recurse 100000000", memory, MemoryLimit, "memory limit"},
		{"flood", func(l *Limits) { l.Output = 1 << 20 }, OutputLimit, "output limit of 1 MiB"},
		{"fill 8", func(l *Limits) { l.Scratch = 1 << 20 }, NotStopped, ""},
		{"fill 64", func(l *Limits) { l.Scratch = 1 << 20 }, ScratchLimit, "1 MiB of files"},
		{"crowd 40", func(l *Limits) { l.Tasks = 16 }, TaskLimit, "more than 16 processes"},
		{"crash", cpu, NotStopped, "SIGSEGV: invalid memory access"},
		{"abort", cpu, NotStopped, "SIGABRT"},
		{"exit 3", cpu, NotStopped, "exited with status 3"},
	}
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		for _, c := range cases {
			command := misbehave(t, strings.Fields(c.args)...)
			c.limit(&command.Limits)
			u := run(t, pool, command)
			failure := u.Failure(command.Limits)
			if u.Stop != c.want || !strings.Contains(failure, c.message) || (failure == "") != (c.message == "") {
				t.Errorf("%s: stop %d, %q; want stop %d, %q", c.args, u.Stop, failure, c.want, c.message)
			}
			if len(u.Stdout) > 64<<10 {
				t.Errorf("%s: kept %d bytes of output", c.args, len(u.Stdout))
			}
		}
	})
}

func TestStandardErrorKeepsBothEnds(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		u := run(t, pool, misbehave(t, "noise"))
		e := u.Stderr
		if !u.OK() || !bytes.HasPrefix(e.Head, []byte("first.")) || !bytes.HasSuffix(e.Tail, []byte(".last")) || e.Omitted != 160<<16+9-2*stderrEnd {
			t.Errorf("got %q, head %.8q, %d omitted", u.Failure(roomy), e.Head, e.Omitted)
		}
	})
}

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	if hasRaceDetector() {
		t.Skip("the race detector's own memory is in the helper")
	}
	ballast := bytes.Repeat([]byte{1}, 200<<20)
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		const library = 1 << 20 // what the C library and the loader touch
		for _, mib := range []int64{0, 10, 100, 0} {
			truth := mib<<20 + library
			got := run(t, pool, misbehave(t, "hold", strconv.FormatInt(mib, 10))).Memory
			if max(got-truth, truth-got) > max(3<<20, truth/20) {
				t.Errorf("holding %d MiB read %d KiB", mib, got>>10)
			}
		}
	})
	ballast[len(ballast)-1]++
}

func TestALimitBelowTheHelpersOwnSizeIsKept(t *testing.T) {
	if hasRaceDetector() {
		t.Skip("the race detector's own memory is in the helper")
	}
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		for mib, want := range map[string]Stop{"0": NotStopped, "8": MemoryLimit} {
			c := misbehave(t, "hold", mib)
			c.Limits.Memory = 2 << 20
			if u := run(t, pool, c); u.Stop != want {
				t.Errorf("holding %s MiB under a limit of 2 gave %+v", mib, u)
			}
		}
	})
}

func TestLargeInputIsARegularFile(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		for _, size := range []int{5, largestInMemory + 1} {
			c := misbehave(t, "size")
			c.Stdin.Data = make([]byte, size)
			wantOutput(t, pool, c, strconv.Itoa(size)+"\n")
		}
	})
}

// BenchmarkStopDelay reports how much CPU time a program gets beyond its limit.
func BenchmarkStopDelay(b *testing.B) {
	pool := open(b, Options{})
	c := misbehave(b, "threads", "5000")
	c.Limits.CPU = 100 * time.Millisecond
	var worst time.Duration
	for b.Loop() {
		worst = max(worst, run(b, pool, c).CPU-c.Limits.CPU)
	}
	b.ReportMetric(float64(worst.Microseconds())/1000, "worst-ms-over")
}

func BenchmarkRun(b *testing.B) {
	for _, level := range Levels {
		b.Run(string(level), func(b *testing.B) {
			pool, c := open(b, Options{Level: level}), misbehave(b, "exit")
			for b.Loop() {
				run(b, pool, c)
			}
		})
	}
}
