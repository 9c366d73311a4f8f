package marks

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
)

// Whatever a book has taken, its own file gives the same values to an empty one.
func FuzzTheKeptFileHasEveryValue(f *testing.F) {
	f.Add("student,style,comment\nann,7.5,\"  ='a'\n\nb \"\nann,8,-x\n")
	f.Add("student;comment;based on\nann;'-;comment=0123456789abcdef>1123456789abcdef+2123456789abcdef\n")
	f.Add("student,remark id,remark text,remark points,remark at\nann,r,@t,-2,a.py:1\nann,r,,,a.py:2\nbob,r,,,\n")
	f.Fuzz(func(t *testing.T, content string) {
		take := func(data []byte) (*Book, error) {
			path, book := filepath.Join(t.TempDir(), "marks.csv"), NewBook()
			testkit.Must(t, os.WriteFile(path, data, 0o600))
			files := book.Read(&modelClass, []string{path}, "")
			files.Rows = slices.DeleteFunc(files.Rows, func(r *Row) bool { return !slices.Contains([]string{"", "ann", "bob"}, r.Student) })
			for _, row := range files.Rows {
				row.ID = row.Student
			}
			book.Take(files, nil)
			return book, files.Err()
		}
		first, err := take([]byte(content))
		if err != nil {
			return
		}
		first.Apply(&modelClass, &results.Student{ID: "ann"})
		var kept bytes.Buffer
		testkit.Must(t, first.Write(&kept, &modelClass, nil))
		second, err := take(kept.Bytes())
		if err != nil {
			t.Fatalf("%v\n%s", err, &kept)
		}
		for _, c := range first.Cells() {
			if got, want := second.cell(c.Student, c.Field).values(), (&cell{c}).values(); !slices.Equal(got, want) {
				t.Errorf("%s is %q, want %q\n%s", label(c.Student, c.Field), got, want, &kept)
			}
		}
	})
}
