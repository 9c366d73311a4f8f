package blackboard

import (
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/e2e/testkit"
)

// FuzzNames builds a name from its parts, and wants the parts back.
func FuzzNames(f *testing.F) {
	testkit.FuzzNames(f, func(t *testing.T, who, id, file string) {
		if who == "" || strings.ContainsAny(who, "0123456789_") || file == "" || !utf8.ValidString(who+file) {
			return
		}
		if got, _ := parseName(who + "_" + id + "_attempt_2026-01-02-03-04-05_" + file); got.owner != who+"_"+id || got.file != file {
			t.Errorf("%q %s %q: got %+v", who, id, file, got)
		}
	})
}
