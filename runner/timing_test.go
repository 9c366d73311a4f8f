package runner

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// burner uses as many milliseconds of CPU time as its input says.
const burner = `#include <stdio.h>
#include <time.h>
int main(void) {
	long ms;
	if (scanf("%ld", &ms) != 1) return 1;
	while (clock() < ms * (CLOCKS_PER_SEC / 1000)) for (volatile int i = 0; i < 9999; i++) {}
	puts("done");
}`

func burnSpec(limit string, millis ...int) string {
	spec := "limits: {" + limit + "}\ncases:\n"
	for _, ms := range millis {
		spec += fmt.Sprintf("  - {input: %d, answer: done}\n", ms)
	}
	return spec
}

func TestFairUnderLoad(t *testing.T) {
	testkit.Slow(t)
	need(t, "gcc")
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells how long a program waited for a core")
	}
	millis := make([]int, 50)
	for i := range millis {
		millis[i] = 160
	}
	// With four jobs a core, every run passes this wall limit unless waiting is allowed for.
	suite := openSuite(t, 4*runtime.NumCPU(), burnSpec("time: 200ms, wall: 400ms", millis...))
	want(t, judge(t, suite, "burn.c", burner), strings.TrimSpace(strings.Repeat("AC ", 50)), 50)
}

func TestTimeoutsAreRunAgainAlone(t *testing.T) {
	testkit.Slow(t)
	need(t, "gcc")
	rerun := func(r *Result) (n int) {
		for _, c := range r.Cases {
			if c.FirstRun != nil && c.FirstRun.CPUMillis > 100 && c.CPUMillis > 100 {
				n++
			}
		}
		return n
	}
	r := judge(t, openSuite(t, 2, burnSpec("time: 100ms", 105, 105, 105, 70)), "burn.c", burner)
	if want(t, r, "TLE TLE TLE AC", 1); rerun(r) != 3 {
		t.Errorf("a program near the limit had %d of 3 timeouts run again", rerun(r))
	}
	r = judge(t, openSuite(t, 2, burnSpec("time: 100ms", 9000, 9000, 9000, 9000, 0)), "burn.c", burner)
	if want(t, r, "TLE TLE TLE TLE AC", 1); rerun(r) != 2 {
		t.Errorf("an endless loop had %d timeouts run again, want 2", rerun(r))
	}
}

func TestAnOverturnedTimeoutReopensTheRest(t *testing.T) {
	var a reruns
	for _, verdict := range []Verdict{TLE, AC, TLE, TLE} {
		if a.note(verdict); !a.open() {
			t.Fatalf("closed after %s", verdict)
		}
	}
}
