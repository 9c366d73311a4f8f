package report

import (
	"testing"

	"grader/runner"
)

func TestOverTheLimitTwiceIsNoCloseCall(t *testing.T) {
	for verdict, want := range map[runner.Verdict]int{runner.TLE: 0, runner.AC: 1} {
		result := &runner.Result{Cases: []runner.CaseResult{{Name: "a", Verdict: verdict, FirstRun: &runner.Timing{CPUMillis: 1010}}}}
		if got := newView(result, Options{}).advice(); len(got) != want {
			t.Errorf("%s: got %q, want %d lines", verdict, got, want)
		}
	}
}
