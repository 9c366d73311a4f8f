package canvas

import (
	"strings"
	"testing"
	"unicode/utf8"

	"grader/internal/e2e/testkit"
)

func TestNumberedNames(t *testing.T) {
	for name, want := range map[string]string{
		"hw-1.tar.gz": "hw.tar.gz", "problem-1-2.py": "problem-1.py", "Makefile-3": "Makefile", "Main-12.java": "Main.java",
		"v1.2-1.py": "v1.2.py", "hw-2024.py": "", "hw-0.py": "", "-1.py": "", "a-1b.py": "",
	} {
		if got, _ := unnumbered(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// FuzzNames builds a name from its parts, and wants the parts back, and a safe name for feedback.
func FuzzNames(f *testing.F) {
	testkit.FuzzNames(f, func(t *testing.T, who, id, file string) {
		if first, ok := parseName(who + "_" + id + "_9051177_" + file); ok {
			for _, name := range first.readings() {
				testkit.WantSafePath(t, name.returnAs(), 0)
			}
		}
		if who == "" || who == "anon" || strings.ContainsAny(who, "0123456789_") || file == "" || !utf8.ValidString(who+file) {
			return
		}
		if got, _ := parseName(who + "_LATE_" + id + "_77_" + file); got != (entryName{name: who, user: id, fileID: "77", file: file, late: true}) {
			t.Errorf("%q %s %q: got %+v", who, id, file, got)
		}
	})
}
