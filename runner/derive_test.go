package runner

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestDerivedLimitFollowsTheSubmissionsThatCanRun(t *testing.T) {
	need(t, "gcc")
	const spec = `derive_time: {multiplier: 2, resolution: 500ms}
limits: {time: 20s}
languages: {java: {limits: {time: 7s}}}
cases: [{input: 300, answer: done}]
submissions: [{path: quick, expect: AC}, {path: slow.c, expect: AC}]`
	settle := func() (time.Duration, string) {
		suite := openSuite(t, 1, spec, "quick", "echo done", "slow.c", burner)
		must(t, SettleLimits(t.Context(), suite))
		if own := suite.Jury.Limits("java").Time; own != 7*time.Second {
			t.Errorf("a language's own limit became %v", own)
		}
		return suite.Jury.Limits("").Time, strings.Join(suite.Warnings, "\n")
	}
	path := os.Getenv("PATH")
	t.Setenv("PATH", t.TempDir())
	if limit, warnings := settle(); limit != 500*time.Millisecond || !strings.Contains(warnings, "derived without slow.c") {
		t.Errorf("with no compiler: %v, %q", limit, warnings)
	}
	t.Setenv("PATH", path)
	if limit, warnings := settle(); limit != time.Second || warnings != "" {
		t.Errorf("once it is installed: %v, %q", limit, warnings)
	}
}
