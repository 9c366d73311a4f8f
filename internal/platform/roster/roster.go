// Package roster reads a class list as people save it, finds whose a submission
// is, and fills grades into the gradebook of a course platform.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission/archive"
)

const maxSize = 64 << 20

var errNoStudents = errors.New("it lists no students")

// Roster is a class list. It is safe for concurrent use.
type Roster struct {
	Platform *Platform // whose gradebook it is. That of a plain list has no Gradebook
	Students []Student // in the file's order
	Warnings []string
	Data     []byte // the file as it was given, which Parse reads again

	Table   *Table
	Columns Columns
	Index   Index

	staff *Roster // nil if it lists none
}

// Student is one row of a roster. Its text is free of control characters.
type Student struct {
	ID     string // never empty, and unique: the ID column, else the login, the address or the name
	Name   string
	Email  string
	Group  string
	Status // as the gradebook gives it
	// Unassigned is set by Choose when the gradebook says that the assignment is not theirs.
	Unassigned bool
	Rows       []int // of the table; a student in two sections may have two

	ids, logins []string
}

// Read reads a roster from a CSV file or an .xlsx workbook.
func Read(path string) (*Roster, error) {
	data, err := fspath.ReadAtMost(os.Open, path, maxSize+1)
	if err != nil {
		return nil, fmt.Errorf("roster %s: %w", path, fspath.Cause(err))
	}
	return Parse(path, data)
}

// Parse is Read for a file's content. The name is for messages.
func Parse(name string, data []byte) (*Roster, error) {
	r := &Roster{Data: data}
	// Data is read again by merge, which need not be told the encoding.
	if stated := text.Stated(); stated != "" && !archive.Is(data) {
		if decoded, found := text.Decode(data); found == stated {
			r.Data = decoded
		}
	}
	if err := r.parse(); err != nil {
		return nil, fmt.Errorf("roster %s: %w", name, err)
	}
	r.Index = newIndex(r.Students, r.Platform.Numbered)
	return r, nil
}

func (r *Roster) parse() (err error) {
	if r.Table, err = readTable(r.Data); err != nil {
		return err
	}
	for _, warning := range r.Table.Warnings {
		r.Warnings = append(r.Warnings, "the roster "+warning)
	}
	r.dropTotals()
	if len(r.Table.Rows) == 0 {
		return errNoStudents
	}
	if !r.findColumns() {
		return errors.New("no header names the students; it needs a column headed id, login, email or name")
	}
	for _, p := range gradebooks {
		if r.Platform.Gradebook != nil || p.Gradebook.Resembles == nil {
			continue
		}
		if warning := p.Gradebook.Resembles(r.Table); warning != "" {
			r.Warnings = append(r.Warnings, "the roster "+warning)
		}
	}
	return r.readStudents()
}

// findColumns sets the platform too. It reports whether some column names the students.
func (r *Roster) findColumns() (found bool) {
	r.Platform = &Platform{}
	if r.Table.Header == nil {
		r.Columns, found = r.Table.byContent()
		return found
	}
	r.Columns = r.Table.byHeading()
	for _, p := range gradebooks {
		if c := r.Table.byHeading(); p.Gradebook.Recognise(r.Table, &c) {
			r.Platform, r.Columns = p, c
			break
		}
	}
	c := r.Columns
	return len(c.IDs)+len(c.Logins) > 0 || max(c.Email, c.Name, c.Given, c.Family) >= 0
}

func (r *Roster) readStudents() error {
	seen := map[string]int{}
	// A platform gives every student an ID, so a row without one was typed in.
	numbered := r.Platform.Gradebook != nil && slices.ContainsFunc(r.Table.Rows, func(row Row) bool {
		return slices.ContainsFunc(r.Columns.IDs, func(i int) bool { return row.At(i) != "" })
	})
	var staff []Student
	isStaff := r.staffTest()
	for i, row := range r.Table.Rows {
		if r.namesNoStudent(row) {
			continue
		}
		s := r.student(row)
		s.Rows = []int{i}
		if isStaff(row) {
			staff = append(staff, s)
			continue
		}
		if isMangledID(s.ID) {
			return fmt.Errorf("line %d: a spreadsheet has turned an ID into %s; format the column as text, or export the file again",
				row.Line, s.ID)
		}
		first, repeated := seen[Fold(s.ID)]
		switch {
		case s.ID == "", numbered && cmp.Or(slices.Concat(s.ids, s.logins)...) == "":
			r.Warnings = append(r.Warnings, fmt.Sprintf("line %d of the roster names no student, and was left out", row.Line))
		case !repeated:
			seen[Fold(s.ID)] = len(r.Students)
			r.Students = append(r.Students, s)
		case s.ID != s.Name && s.Name == r.Students[first].Name && s.Email == r.Students[first].Email:
			r.Students[first].Rows = append(r.Students[first].Rows, i)
		default:
			return fmt.Errorf("lines %d and %d both have %s; give each student an ID of their own",
				r.Table.Rows[r.Students[first].Rows[0]].Line, row.Line, s.ID)
		}
	}
	if len(r.Students) == 0 {
		return errNoStudents
	}
	r.leaveOut(staff)
	return nil
}

// namesNoStudent recognises the rows that are nobody: the platform's own, a repeated header or a comment.
func (r *Roster) namesNoStudent(row Row) bool {
	if g := r.Platform.Gradebook; g != nil && g.NoStudent != nil {
		return g.NoStudent(&r.Columns, row)
	}
	return IsPointsRow(row) || slices.Equal(row.Cells, r.Table.Header) || strings.HasPrefix(row.At(0), "# ")
}

// dropTotals removes the sums that people add to a list, and names them.
func (r *Roster) dropTotals() {
	c := r.Table.byHeading()
	r.Table.Rows = slices.DeleteFunc(r.Table.Rows, func(row Row) bool {
		first := slices.IndexFunc(row.Cells, func(cell string) bool { return Squash(cell) != "" })
		identified := slices.ContainsFunc(slices.Concat(c.IDs, c.Logins), func(i int) bool { return i != first && row.At(i) != "" })
		label := row.At(first)
		switch strings.TrimRight(Squash(label), "0123456789") {
		case "total", "totals", "grandtotal", "subtotal", "totalstudents", "average", "classaverage",
			"합계", "총계", "평균", "合計", "合计", "gesamt", "durchschnitt", "moyenne":
		case "sum", "mean", "median", "count", "summe": // these are people's names too
			if identified || slices.Contains(c.Logins, first) || len(c.IDs) == 0 {
				return false
			}
		default:
			return false
		}
		if first == c.Group || looksLikeID(label) || slices.ContainsFunc(row.Cells, IsAddress) {
			return false
		}
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d of the roster, %q, is no student, and was left out", row.Line, label))
		return true
	})
}

func (r *Roster) student(row Row) Student {
	c := r.Columns
	cell := func(column int) string { return text.OneLine(row.At(column)) }
	s := Student{Name: cmp.Or(cell(c.Name), strings.TrimSpace(cell(c.Given)+" "+cell(c.Family))),
		Email: cell(c.Email), Group: cell(c.Group)}
	for _, column := range c.IDs {
		s.ids = append(s.ids, PlainID(cell(column)))
	}
	for _, column := range c.Logins {
		s.logins = append(s.logins, strings.TrimPrefix(cell(column), "#")) // as some platforms write them
	}
	if g := r.Platform.Gradebook; g != nil && g.ID != nil {
		s.ids[0] = g.ID(s.ids[0])
	}
	if c.Status >= 0 {
		s.Status = r.Platform.Gradebook.Status(cell(c.Status))
	}
	s.ID = cmp.Or(slices.Concat(s.ids, s.logins, []string{s.Email, s.Name})...)
	return s
}
