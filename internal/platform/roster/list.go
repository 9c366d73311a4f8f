package roster

import (
	"fmt"
	"os"

	"grader/internal/base/fspath"
)

// List is any table about students, such as their marks. It is read as a roster is: CSV however a spreadsheet saved it, or .xlsx.
type List struct {
	Header   []string // tidied; nil when no row has a heading that names students
	Line     int      // of the header
	Rows     []Row    // none is shorter than the header
	Warnings []string
}

// ReadList reads a table from a file. Its errors and warnings start with the path.
func ReadList(path string) (*List, error) {
	data, err := fspath.ReadAtMost(os.Open, path, maxSize+1)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, fspath.Cause(err))
	}
	t, err := readTable(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	l := &List{Line: t.headerLine, Rows: t.Rows}
	for _, heading := range t.Header {
		l.Header = append(l.Header, Tidy(heading))
	}
	for _, warning := range t.warnings {
		l.Warnings = append(l.Warnings, path+" "+warning)
	}
	return l, nil
}

// ID is At for an ID, which a spreadsheet may have taken for a number.
func (r Row) ID(column int) string { return plainID(r.At(column)) }
