package marks

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"grader/internal/e2e/testkit"
)

func give(t *testing.T, book *Book, path, content string) {
	t.Helper()
	testkit.Must(t, os.WriteFile(path, []byte(content), 0o600))
	files := book.Read(&modelClass, []string{path}, "")
	for _, row := range files.Rows {
		row.ID = row.Student
	}
	book.Take(files, nil)
	testkit.Must(t, files.Err())
}

func TestACorrectionThatWasReplacedIsNoConflictWhenItsFileComesAgain(t *testing.T) {
	const header = "student,style,based on\n"
	book, own, other := NewBook(), filepath.Join(t.TempDir(), "a.csv"), filepath.Join(t.TempDir(), "b.csv")
	give(t, book, own, header+"ann,3,\n")
	give(t, book, own, header+"ann,4,\n")
	style := book.cell("ann", "style")
	give(t, book, other, header+"ann,1,style="+style.Versions[0].ID+"\n")
	give(t, book, own, header+"ann,4,\nbob,9,\n")
	if got := style.values(); !slices.Equal(got, []string{"1"}) {
		t.Errorf("style is %q, want 1", got)
	}
	give(t, book, own, header+"ann,5,\nbob,9,\n")
	if got := style.values(); !slices.Equal(got, []string{"1", "5"}) {
		t.Errorf("style is %q, want a conflict of 1 and 5", got)
	}
}

func TestOneFileGivesARemarkAtALineInEachRow(t *testing.T) {
	const header = "student,remark id,remark text,remark at,based on\n,r,Name it,,\n"
	basedOn := func(value string) string { return "remark:r=" + nextID(nil, value) }
	first := "ann,r,,a.c:5," + basedOn("a.c:5") + "\n"
	for name, test := range map[string]struct {
		rows string
		want []string
	}{
		"new rows":     {"ann,r,,a.c:5,\nann,r,,a.c:7,\n", []string{"a.c:5\na.c:7"}},
		"added below":  {first + "ann,r,,a.c:7,\n", []string{"a.c:5\na.c:7"}},
		"added above":  {"ann,r,,a.c:7,\n" + first, []string{"a.c:7\na.c:5"}},
		"a copied row": {first + "ann,r,,a.c:7," + basedOn("a.c:5") + "\n", []string{"a.c:5\na.c:7"}},
		"given back":   {"ann,r,,-," + basedOn("") + "\nann,r,,a.c:7,\n", []string{"a.c:7"}},
		"a conflict":   {first + "ann,r,,a.c:7," + basedOn("a.c:7") + "\n", []string{"a.c:5", "a.c:7"}},
	} {
		book, path := NewBook(), filepath.Join(t.TempDir(), "a.csv")
		for range 2 {
			give(t, book, path, header+test.rows)
			if got := book.cell("ann", "remark:r").values(); !slices.Equal(got, test.want) {
				t.Errorf("%s: the places are %q, want %q", name, got, test.want)
			}
		}
	}
}
