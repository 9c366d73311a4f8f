// Package roster reads a class list as people save it, finds whose a submission
// is, and fills grades into the gradebook of Canvas, Moodle or Brightspace.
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

// Kind is where a roster came from.
type Kind string

// The kinds of roster. Fill takes all but the first.
const (
	Plain       Kind = "plain"
	Canvas      Kind = "canvas"
	Moodle      Kind = "moodle"
	Brightspace Kind = "brightspace"
)

// Name is the platform's, for messages.
func (k Kind) Name() string { return strings.ToUpper(string(k[:1])) + string(k[1:]) }

// Roster is a class list. It is safe for concurrent use.
type Roster struct {
	Kind     Kind
	Students []Student // in the file's order
	Warnings []string
	Data     []byte // the file as it was given, which Parse reads again

	table   *table
	columns columns
	index   index
}

// Student is one row of a roster. Its text is free of control characters.
type Student struct {
	ID     string // never empty, and unique: the ID column, else the login, the address or the name
	Name   string
	Email  string
	Group  string
	Status // as a Moodle worksheet gives it
	// Unassigned is set by Choose when the gradebook says that the assignment is not theirs.
	Unassigned bool

	ids, logins []string
	rows        []int // of the table; a student in two sections may have two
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
	r.index = newIndex(r.Students, r.Kind)
	return r, nil
}

func (r *Roster) parse() (err error) {
	if r.table, err = readTable(r.Data); err != nil {
		return err
	}
	for _, warning := range r.table.warnings {
		r.Warnings = append(r.Warnings, "the roster "+warning)
	}
	r.dropTotals()
	found := true
	if len(r.table.rows) == 0 {
		return errNoStudents
	}
	if r.table.header == nil {
		r.Kind = Plain
		r.columns, found = r.table.byContent()
	} else {
		r.Kind, r.columns = r.table.recognise()
	}
	if c := r.columns; !found || len(c.ids)+len(c.logins) == 0 && max(c.email, c.name, c.given, c.family) < 0 {
		return errors.New("no header names the students; it needs a column headed id, login, email or name")
	}
	if r.Kind == Plain && slices.ContainsFunc(r.table.rows, isPointsRow) {
		r.Warnings = append(r.Warnings, "the roster is not filled in for upload, as Canvas wants it to start with Student and ID, and to have a Section")
	}
	if r.Kind == Plain && r.table.resemblesWorksheet() {
		r.Warnings = append(r.Warnings, "the roster looks like a Moodle worksheet whose columns were moved, so its late marks are not read and it is not filled in; use it as it was downloaded")
	}
	return r.readStudents()
}

func (r *Roster) readStudents() error {
	seen := map[string]int{}
	// A platform gives every student an ID, so a row without one was typed in.
	numbered := r.Kind != Plain && slices.ContainsFunc(r.table.rows, func(row row) bool {
		return slices.ContainsFunc(r.columns.ids, func(i int) bool { return row.at(i) != "" })
	})
	for i, row := range r.table.rows {
		if r.namesNoStudent(row) {
			continue
		}
		s := r.student(row)
		s.rows = []int{i}
		if isMangledID(s.ID) {
			return fmt.Errorf("line %d: a spreadsheet has turned an ID into %s; format the column as text, or export the file again", row.line, s.ID)
		}
		first, repeated := seen[fold(s.ID)]
		switch {
		case s.ID == "", numbered && cmp.Or(slices.Concat(s.ids, s.logins)...) == "":
			r.Warnings = append(r.Warnings, fmt.Sprintf("line %d of the roster names no student, and was left out", row.line))
		case !repeated:
			seen[fold(s.ID)] = len(r.Students)
			r.Students = append(r.Students, s)
		case s.ID != s.Name && s.Name == r.Students[first].Name && s.Email == r.Students[first].Email:
			r.Students[first].rows = append(r.Students[first].rows, i)
		default:
			return fmt.Errorf("lines %d and %d both have %s; give each student an ID of their own",
				r.table.rows[r.Students[first].rows[0]].line, row.line, s.ID)
		}
	}
	if len(r.Students) == 0 {
		return errNoStudents
	}
	return nil
}

// namesNoStudent recognises the rows that are nobody: Canvas's own, a repeated header or a comment.
func (r *Roster) namesNoStudent(row row) bool {
	if r.Kind == Canvas {
		return row.at(r.columns.ids[0]) == "" && (row.at(r.columns.name)+row.at(r.columns.family) == "" || isPointsRow(row)) ||
			row.at(r.columns.name) == "Student, Test"
	}
	return isPointsRow(row) || slices.Equal(row.cells, r.table.header) || strings.HasPrefix(row.at(0), "# ")
}

// dropTotals removes the sums that people add to a list, and names them.
func (r *Roster) dropTotals() {
	c := r.table.byHeading()
	r.table.rows = slices.DeleteFunc(r.table.rows, func(row row) bool {
		first := slices.IndexFunc(row.cells, func(cell string) bool { return squash(cell) != "" })
		identified := slices.ContainsFunc(slices.Concat(c.ids, c.logins), func(i int) bool { return i != first && row.at(i) != "" })
		label := row.at(first)
		switch strings.TrimRight(squash(label), "0123456789") {
		case "total", "totals", "grandtotal", "subtotal", "totalstudents", "average", "classaverage", "합계", "총계", "평균", "合計", "合计", "gesamt", "durchschnitt", "moyenne":
		case "sum", "mean", "median", "count", "summe": // these are people's names too
			if identified || slices.Contains(c.logins, first) || len(c.ids) == 0 {
				return false
			}
		default:
			return false
		}
		if first == c.group || looksLikeID(label) || slices.ContainsFunc(row.cells, isAddress) {
			return false
		}
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d of the roster, %q, is no student, and was left out", row.line, label))
		return true
	})
}

func (r *Roster) student(row row) Student {
	c := r.columns
	cell := func(column int) string { return text.OneLine(row.at(column)) }
	s := Student{Name: cmp.Or(cell(c.name), strings.TrimSpace(cell(c.given)+" "+cell(c.family))), Email: cell(c.email), Group: cell(c.group)}
	for _, column := range c.ids {
		s.ids = append(s.ids, plainID(cell(column)))
	}
	for _, column := range c.logins {
		s.logins = append(s.logins, strings.TrimPrefix(cell(column), "#")) // as Brightspace writes them
	}
	if r.Kind == Moodle {
		if m := participantPattern().FindStringSubmatch(s.ids[0]); m != nil {
			s.ids[0] = m[1]
		}
		s.Status = readStatus(cell(c.status))
	}
	s.ID = cmp.Or(slices.Concat(s.ids, s.logins, []string{s.Email, s.Name})...)
	return s
}
