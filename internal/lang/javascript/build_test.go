package javascript

import "testing"

func TestAWarningReadsAlikeInEveryProcess(t *testing.T) {
	const message = "(node:20) Warning: To load an ES module\nsaw (node:7) here\n    at run (node:internal/main:1:2)\n"
	const want = "(node) Warning: To load an ES module\nsaw (node:7) here\n"
	if got := withoutNodeDetails(nil, message); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
