package brightspace

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// FuzzNames builds a name from its parts, and wants the parts back, and a safe name for feedback.
func FuzzNames(f *testing.F) {
	testkit.FuzzNames(f, func(t *testing.T, who, id, file string) {
		got, ok := parseName(id + "-9 - " + who + " - Sep 20, 2026 905 AM - " + file)
		if ok {
			testkit.WantSafePath(t, got.returnAs(), 1)
		}
		if who == "" || file == "" || strings.ContainsAny(who, "0123456789") {
			return
		}
		if got.user != id || got.file != file || parseTime(got.date).Hour() != 9 {
			t.Errorf("%q %s %q: got %+v", who, id, file, got)
		}
	})
}
