package marks

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
		"a conflict":   {first + "ann,r,,-," + basedOn("") + "\n", []string{"", "a.c:5"}},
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

func TestAFileCorrectsOnlyItsOwnChanges(t *testing.T) {
	file := func(marks ...string) string {
		content := "student,style,based on\n"
		for i, student := range []string{"ann", "bob", "cy"} {
			content += student + "," + marks[i] + ",style=" + nextID(nil, "5") + "\n"
		}
		return content
	}
	for name, test := range map[string]struct{ first, second, want string }{
		"a correction":            {file("6", "4", "5"), file("7", "4", "5"), "[[7] [4] [5]]"},
		"of the only change":      {file("6", "5", "5"), file("7", "5", "5"), "[[7] [5] [5]]"},
		"back to the first value": {file("6", "4", "5"), file("5", "4", "5"), "[[5] [4] [5]]"},
		"another marker":          {file("6", "4", "5"), file("7", "5", "3"), "[[6 7] [4] [3]]"},
		"on other students":       {file("6", "5", "5"), file("5", "5", "3"), "[[6] [5] [3]]"},
		"double marking":          {file("6", "4", "3"), file("7", "4", "2"), "[[6 7] [4] [2 3]]"},
	} {
		book, path := NewBook(), filepath.Join(t.TempDir(), "marks.csv")
		give(t, book, path+".start.csv", "student,style,based on\nann,5,\nbob,5,\ncy,5,\n")
		for _, content := range []string{test.first, test.second, test.second} {
			give(t, book, path, content)
		}
		var got [][]string
		for _, student := range book.Students() {
			got = append(got, book.cell(student, "style").values())
		}
		if fmt.Sprint(got) != test.want {
			t.Errorf("%s: the marks are %v, want %s", name, got, test.want)
		}
	}
}

func TestMarkersLinesForOneRemarkCombine(t *testing.T) {
	row := func(places, base string) string {
		if base != "" {
			base = "remark:r=" + nextID(nil, base)
		}
		return "student,remark id,remark text,remark at,based on\nann,r,Name it,\"" + places + "\"," + base + "\n"
	}
	for name, test := range map[string]struct {
		a, b string
		want []string
	}{
		"other lines":    {row("a.c:5", ""), row("a.c:7", ""), []string{"a.c:5\na.c:7"}},
		"one line more":  {row("a.c:5", ""), row("a.c:5\na.c:7", ""), []string{"a.c:5\na.c:7"}},
		"each adds one":  {row("a.c:1\na.c:5", "a.c:1"), row("a.c:1\na.c:7", "a.c:1"), []string{"a.c:1\na.c:5\na.c:7"}},
		"one drops":      {row("a.c:1", "a.c:1\na.c:2"), row("a.c:1\na.c:2\na.c:3", "a.c:1\na.c:2"), []string{"a.c:1", "a.c:1\na.c:2\na.c:3"}},
		"one takes back": {row("-", "a.c:1"), row("a.c:7", "a.c:1"), []string{"", "a.c:7"}},
	} {
		book, dir := NewBook(), t.TempDir()
		for range 2 {
			give(t, book, filepath.Join(dir, "a.csv"), test.a)
			give(t, book, filepath.Join(dir, "b.csv"), test.b)
			if got := book.cell("ann", "remark:r").values(); !slices.Equal(got, test.want) {
				t.Errorf("%s: the places are %q, want %q", name, got, test.want)
			}
		}
	}
}

func TestATextOfFiguresIsKeptFromASpreadsheet(t *testing.T) {
	book, path := NewBook(), filepath.Join(t.TempDir(), "a.csv")
	give(t, book, path, "student,style,comment\nann,3,1/2\nbob,4,'3/4\n")
	var out strings.Builder
	testkit.Must(t, book.Write(&out, &modelClass, nil))
	for _, want := range []string{"ann,3,'1/2,", "bob,4,'3/4,"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the file lacks %s:\n%s", want, &out)
		}
	}
}
