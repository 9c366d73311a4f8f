package moodle

import (
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/e2e/testkit"
)

// FuzzNames builds a name from its parts, and wants the parts back, and a safe name for feedback.
func FuzzNames(f *testing.F) {
	testkit.FuzzNames(f, func(t *testing.T, who, id, file string) {
		name := returnName(who, id)
		if testkit.WantSafePath(t, name, 1); strings.Split(name, "_")[1] != id {
			t.Errorf("%q: got %q", who, name)
		}
		if who == "" || strings.ContainsAny(who, "0123456789_") || file == "" || !utf8.ValidString(who+file) {
			return
		}
		if got, _ := parseName(who + "_" + id + "_assignsubmission_file_" + file); got != (entryName{who, id, "file", file}) {
			t.Errorf("%q %s %q: got %+v", who, id, file, got)
		}
	})
}
