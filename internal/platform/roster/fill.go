package roster

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"grader/internal/base/rounding"
	"grader/internal/base/text"
)

// Grade is what one student earned. A student without a Grade keeps their cell.
type Grade struct {
	Student  int     // index in Students
	Score    float64 // out of Assignment.MaxScore
	Held     bool    // there is no score yet: the cell stays as it is
	Missing  bool    // nothing was handed in: Score goes only into an empty cell
	Excused  bool    // staff have left the grade out, so there is no score
	Feedback string  // for the comments column, if the roster TakesComments
}

// Assignment says what was graded.
type Assignment struct {
	Title    string
	MaxScore float64
	Column   string // the user's choice: a heading, or an assignment's title or number
}

// Heading is the title of a column for it.
func (a Assignment) Heading() string { return cmp.Or(a.Title, "Grade") }

// Filled is a gradebook that is ready to upload.
type Filled struct {
	Data     []byte
	Column   string   // the heading over the grades
	Warnings []string // to read before uploading
	Comments bool     // it carries the feedback too
	// The IDs of those who get no grade yet, who keep an earlier one for lack of work, and who newly get 0.
	Held, Kept, Zeros []string
}

// Sheet is a copy of the table, on its way to being filled.
type Sheet struct {
	Header  []string
	Rows    [][]string
	Column  int    // of the grades
	Maximum string // the platform's, as written
	// Only these columns and rows are uploaded, unless Columns is nil.
	Columns []int
	Sent    map[int]bool
	Spared  map[int]bool // rows that are not uploaded even so

	warnings []string
}

// Warn adds to what must be read before uploading.
func (s *Sheet) Warn(format string, args ...any) {
	s.warnings = append(s.warnings, text.OneLine(fmt.Sprintf(format, args...)))
}

// Choose checks that there is a column for the grades, and marks the students whom it says the assignment is not for.
// It is called before grading, and before the roster is shared. An error is the user's.
func (r *Roster) Choose(a Assignment) error {
	s, err := r.choose(a)
	if err != nil {
		return err
	}
	unassigned := func(student Student) bool { return isUnassigned(r.Table.Rows[student.Rows[0]].At(s.Column)) }
	// A platform may also write N/A for everyone, while anonymous marking is not posted.
	if slices.ContainsFunc(r.Students, func(student Student) bool { return !unassigned(student) }) {
		for i, student := range r.Students {
			r.Students[i].Unassigned = unassigned(student)
		}
	}
	return nil
}

func (r *Roster) choose(a Assignment) (*Sheet, error) {
	if r.Platform.Gradebook == nil {
		var kinds []string
		for _, p := range gradebooks {
			kinds = append(kinds, "a "+p.Name+" "+p.Gradebook.Called)
		}
		return nil, fmt.Errorf("the roster is neither %s, so it has no column to fill", strings.Join(kinds, " nor "))
	}
	s := &Sheet{Header: slices.Clone(r.Table.Header), Sent: map[int]bool{}, Spared: map[int]bool{}}
	for _, row := range r.Table.Rows {
		s.Rows = append(s.Rows, slices.Clone(row.Cells[:len(s.Header)]))
	}
	return s, r.Platform.Gradebook.Choose(r, s, a)
}

// TakesComments reports whether Fill has a place for each Grade's Feedback.
func (r *Roster) TakesComments() bool { return r.Columns.Comments >= 0 }

// Fill writes grades into a copy of a platform's roster, scaled to its maximum. It fails only where Choose does.
func (r *Roster) Fill(a Assignment, grades []Grade) (*Filled, error) {
	s, err := r.choose(a)
	if err != nil {
		return nil, err
	}
	filled := r.write(s, a, grades)
	r.escapeFormulas(s)
	filled.Column, filled.Comments = text.OneLine(s.Header[s.Column]), r.TakesComments()
	g, delimiter := r.Platform.Gradebook, ','
	if g.Finish != nil {
		g.Finish(r, s, grades)
	}
	if g.Semicolons && r.Table.delimiter == ';' {
		delimiter = ';'
	}
	filled.Warnings = s.warnings
	filled.Data, err = r.Table.encode(s.upload(), delimiter)
	return filled, err
}

// upload leaves out the cells that are not ours to set. The platform would take each as a change,
// and so undo whatever was graded since the export. One that checks for that itself gets all but the spared rows.
func (s *Sheet) upload() [][]string {
	all := append([][]string{s.Header}, s.Rows...)
	var kept [][]string
	for i, row := range all {
		if s.Spared[i-1] || i > 0 && s.Columns != nil && !s.Sent[i-1] {
			continue
		} else if s.Columns == nil {
			kept = append(kept, row)
			continue
		}
		var cells []string
		for _, column := range s.Columns {
			cells = append(cells, row[column])
		}
		kept = append(kept, cells)
	}
	return kept
}

func (r *Roster) write(s *Sheet, a Assignment, grades []Grade) *Filled {
	heading, outOf := Tidy(s.Header[s.Column]), Format(a.MaxScore, false)
	scale := 1.0
	maximum, known := Number(s.Maximum)
	known = known && maximum > 0 && a.MaxScore > 0
	switch {
	case !known:
		s.Warn("the roster gives no maximum for %q, so the scores are out of %s", heading, outOf)
	case Format(maximum, false) != outOf:
		scale = maximum / a.MaxScore
		s.Warn("the scores were scaled from %s points to the %s of %q", outOf, Format(maximum, false), heading)
	}
	// A platform may want the decimal mark of the teacher's language, which the maximum is written with.
	comma := hasDecimalComma(s.Maximum)
	filled := &Filled{}
	var excused, unexcused, unassigned, locked, replaced, outOfRange []string
	for _, g := range grades {
		student := r.Students[g.Student]
		row := r.Table.Rows[student.Rows[0]]
		old, score := row.At(s.Column), rounding.Score(g.Score*scale, a.MaxScore*scale)
		if known && !g.Held && (score < 0 || math.Round(score*100) > math.Round(maximum*100)) {
			outOfRange = append(outOfRange, student.ID)
			if r.Platform.Gradebook.Caps {
				score = min(max(score, 0), maximum)
			}
		}
		value, isNumber := Number(old)
		cell, same := Format(score, comma), isNumber && Format(value, false) == Format(score, false)
		if g.Excused {
			cell = r.Platform.Gradebook.Excused
			same = strings.EqualFold(old, cell)
		}
		switch {
		case g.Held:
			filled.Held = append(filled.Held, student.ID)
			continue
		case g.Excused && cell == "":
			unexcused = append(unexcused, student.ID)
			continue
		case same:
		case isUnassigned(old):
			unassigned = append(unassigned, student.ID)
			continue
		case strings.EqualFold(old, "EX"):
			excused = append(excused, student.ID)
			continue
		case g.Missing && !isBlank(old):
			filled.Kept = append(filled.Kept, student.ID)
			continue
		case strings.EqualFold(row.At(r.Columns.Editable), "No"):
			locked = append(locked, student.ID)
		case !isBlank(old):
			replaced = append(replaced, student.ID)
		}
		if !same && !g.Excused && Format(score, false) == "0" {
			filled.Zeros = append(filled.Zeros, student.ID)
		}
		for _, i := range student.Rows {
			if s.Sent[i] = true; !same {
				s.Rows[i][s.Column] = cell
			}
		}
	}
	s.WarnOf("an earlier grade was replaced", replaced)
	s.WarnOf("nothing was handed in, so the earlier grade was kept", filled.Kept)
	s.WarnOf("the excused mark was kept", excused)
	s.WarnOf("an upload cannot excuse a student in "+r.Platform.Name+", so any earlier grade stays; do that there by hand", unexcused)
	s.WarnOf("the gradebook says N/A (not assigned, or anonymous and not yet posted), so it takes no grade", unassigned)
	s.WarnOf(r.Platform.Name+" will skip a locked grade", locked)
	if warning := r.Platform.Gradebook.OutOfRange; warning != "" {
		s.WarnOf(warning, outOfRange)
	}
	return filled
}

// WarnOf warns of what holds for some students, if there are any.
func (s *Sheet) WarnOf(what string, ids []string) {
	if len(ids) > 0 {
		s.Warn("%s for %s", what, text.List(ids))
	}
}

// escapeFormulas quotes formulas in all but the grades and the markers' comments, which the platform reads back.
func (r *Roster) escapeFormulas(s *Sheet) {
	quote := cmp.Or(r.Platform.Gradebook.Quote, "'")
	for _, row := range s.Rows {
		for i, cell := range row {
			if i != s.Column && i != r.Columns.Comments && isFormula(cell) {
				row[i] = quote + cell
			}
		}
	}
}
