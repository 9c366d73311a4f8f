package autolab

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/platform"
)

// FuzzNames builds a name from its parts, and wants the parts back.
func FuzzNames(f *testing.F) {
	testkit.FuzzNames(f, func(t *testing.T, who, id, file string) {
		address := platform.PlainName(who, "_") + "a@example.edu"
		if file == "" || strings.ContainsAny(who, "0123456789") || strings.HasPrefix(file, address) {
			return
		}
		if got, _ := parseName(address + "_" + id + "_" + file); got.address != address || fmt.Sprint(got.version) != id || got.file != file {
			t.Errorf("%q %s %q: got %+v", who, id, file, got)
		}
	})
}
