package author

import (
	"strings"
	"testing"
	"time"

	"grader/cases"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/problems"
)

func TestLimitsAreSuggestedWhenAnAcceptedSubmissionComesClose(t *testing.T) {
	p := &problems.Problem{Limits: problems.Limits{Time: time.Second, Memory: 256 << 20},
		Languages: map[string]problems.Language{"java": {Limits: problems.Limits{Time: 4 * time.Second, Memory: 256 << 20}}}}
	report := func(trials ...Listed) string {
		suite := &cases.Suite{Problem: p, Jury: jury.New(&program.Host{}, p)}
		v := verifier{Suite: suite, report: &Report{Problem: "p", Submissions: trials}}
		v.limits()
		return v.report.Text(func(_ Status, word string) string { return word })
	}
	accepted := []string{"AC"}
	java := Listed{Path: "A.java", Language: "java", Expect: accepted, CPUMillis: 1900, MemoryKiB: 1 << 10}
	if got := report(java, Listed{Language: "c", Expect: []string{"TLE"}, CPUMillis: 1000}); !strings.HasSuffix(got, "p is sound\n") {
		t.Errorf("want no warning, got\n%s", got)
	}
	got := report(java, Listed{Path: "a.py", Language: "python", Expect: accepted, CPUMillis: 610, MemoryKiB: 200 << 10})
	for _, want := range []string{"a.py uses 0.61 s of its 1 s", "a.py uses 200 MiB of its 256 MiB", "with warnings",
		"python: limits: {time: 2s, memory: 512MiB}", "java: limits: {time: 6s, memory: 256MiB}"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}
