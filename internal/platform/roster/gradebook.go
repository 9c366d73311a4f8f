package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Gradebook is a platform's export of grades, which serves as a roster and is filled in for upload.
// The first five fields are required.
type Gradebook struct {
	Called string // what the platform calls it
	File   string // the name of the filled copy
	Page   string // where the platform takes that
	// Recognise reports whether a table is one, and corrects the columns that were found by their headings.
	Recognise func(*Table, *Columns) bool
	// Choose sets the sheet's column and maximum, and what is uploaded. An error is the user's.
	Choose func(*Roster, *Sheet, Assignment) error

	IsHeader  func(cells []string) bool // knows its header in a language whose headings are unknown
	Resembles func(*Table) string       // a warning, to follow "the roster", for an export that was edited past recognition
	NoStudent func(*Columns, Row) bool  // recognises the platform's own rows
	ID        func(cell string) string  // finds the ID in its cell
	Status    func(cell string) Status  // reads the status column

	Finish     func(*Roster, *Sheet, []Grade) // is called when the grades are in the sheet
	Notes      func(*Filled) []string         // what its uploader must know
	OutOfRange string                         // a warning about grades below 0 or above the maximum
	Caps       bool                           // such grades must be cut to fit
	Excused    string                         // what a cell says to excuse a student, if an upload can do that
	Quote      string                         // marks a cell as text, in place of an apostrophe
	Semicolons bool                           // it takes them as delimiters
}

// PointsPossible labels a row that holds each assignment's maximum.
const PointsPossible = "Points Possible"

// Matching lists the columns whose headings fit a pattern.
func (t *Table) Matching(pattern *regexp.Regexp) []int {
	var columns []int
	for i, heading := range t.Header {
		if pattern.MatchString(Tidy(heading)) {
			columns = append(columns, i)
		}
	}
	return columns
}

// IsPointsLabel recognises PointsPossible, however a spreadsheet saved it.
func IsPointsLabel(cell string) bool { return strings.EqualFold(Tidy(cell), PointsPossible) }

// IsPointsRow reports whether a row has that label.
func IsPointsRow(r Row) bool { return slices.ContainsFunc(r.Cells, IsPointsLabel) }

// Headings lists the headings of columns, for a message.
func (t *Table) Headings(columns []int) string {
	var quoted []string
	for _, i := range columns {
		quoted = append(quoted, strconv.Quote(Tidy(t.Header[i])))
	}
	return cmp.Or(strings.Join(quoted, ", "), "none")
}

// Pick returns the assignment's column, or -1 and the title for a new one. Of all the assignments, some were found by name.
func (r *Roster) Pick(s *Sheet, a Assignment, all, found []int) (column int, title string, err error) {
	t, title := r.Table, a.Heading()
	switch {
	case len(found) == 1:
		return found[0], "", nil
	case a.Column != "" && len(found) == 0:
		return -1, "", fmt.Errorf("the gradebook has no assignment %q; its assignments are: %s", a.Column, t.Headings(all))
	case a.Column != "":
		return -1, "", fmt.Errorf("%q fits several assignments; name one by its number or its whole heading: %s",
			a.Column, t.Headings(found))
	case len(all) == 1 && !r.hasGrades(all[0]):
		s.Warn("the grades went into the gradebook's only assignment, %s", t.Headings(all))
		return all[0], "", nil
	case len(found) > 1:
		title += " (new)"
	}
	s.Warn("the grades went into a new column %q, for which %s will offer a new assignment; to fill an existing one, name its column: %s",
		title, r.Platform.Name, t.Headings(all))
	return -1, title, nil
}

func (r *Roster) hasGrades(column int) bool {
	return slices.ContainsFunc(r.Students, func(s Student) bool {
		cell := r.Table.Rows[s.Rows[0]].At(column)
		return !isBlank(cell) && !isUnassigned(cell)
	})
}

func isBlank(cell string) bool { return cell == "" || cell == "-" }

func isUnassigned(cell string) bool { return strings.EqualFold(cell, "N/A") }

// AddColumn chooses a new column for the grades.
func (s *Sheet) AddColumn(heading string, maximum float64) {
	s.Column, s.Maximum = len(s.Header), strconv.FormatFloat(maximum, 'f', -1, 64)
	s.Header = append(s.Header, Cell(heading))
	for i := range s.Rows {
		s.Rows[i] = append(s.Rows[i], "")
	}
}
