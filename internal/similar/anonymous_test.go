package similar

import (
	"slices"
	"strings"
	"testing"
)

func TestHidingNamesKeepsTheEvidence(t *testing.T) {
	class := madeUp(8, 2)
	code := strings.Replace(textOf(class[0]), "Main", "QuillHw1", 1)
	header := "// Name: Zed Unlisted\n// thanks to Ravi for the loop, 20231234, zed@example.edu\n"
	class[0], class[1] = work("20231234", "quill.java", header+code), work("ravi", "ravi/A.java", header+textOf(class[0]))
	class[0].Name = "Mina Quill"
	f, before := find(t, Input{Class: class, Top: 1})
	Report{f}.HideNames()
	after := slices.Collect(Report{f}.Pairs())
	var all strings.Builder
	if err := (Report{f}).WriteJSON(t.Context(), &all); err != nil {
		t.Fatal(err)
	}
	for _, w := range f.Works() {
		all.WriteString(w.ID + w.Name + w.Sources[0].Path + textOf(w))
	}
	for _, name := range []string{"quill", "mina", "ravi", "20231234", "zed", "unlisted", "s0003"} {
		if strings.Contains(strings.ToLower(all.String()), name) {
			t.Errorf("%q is shown", name)
		}
	}
	if a, b := after[0], before[0]; a.Score != b.Score || a.Passages[0].A.Last != b.Passages[0].A.Last || !strings.Contains(all.String(), "thanks to XXXX for the loop") {
		t.Errorf("got %+v, from %+v", a, b)
	}
}
