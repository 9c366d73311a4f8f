package similar

import (
	"slices"
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/runner"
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

func TestHidingNamesCoversTheWholeClass(t *testing.T) {
	code := [][]results.Source{work("", "a.c", "// Jose Nunez and Ravi Teammate, helped by Zelda\nint main() {}").Sources}
	var students []Student
	for _, s := range []results.Student{{ID: "s1", Name: "José Núñez", Team: "s1", Sources: code},
		{ID: "s2", Name: "Ravi Teammate", Team: "s1", Sources: code}, {ID: "s3", Name: "Zelda Absent"}} {
		s.Results = []*runner.Result{{}}
		students = append(students, NewStudent(&s))
	}
	known := &results.Similar{Known: []results.Given{{Name: "old", Sources: code[0]}}}
	report, err := OfClass(t.Context(), &results.Class{Problems: make([]results.Problem, 1), Similar: known}, students, DefaultTop)
	if err != nil {
		t.Fatal(err)
	}
	report.HideNames()
	works := report[0].Works()
	if got := textOf(works[0]); !strings.HasPrefix(got, "// XXXX XXXX and XXXX XXXX, helped by XXXX\n") {
		t.Errorf("got %s", got)
	}
	if works[0].ID != "Student 1" || works[1].ID != "Known source 1" {
		t.Errorf("got %s and %s", works[0].ID, works[1].ID)
	}
}
