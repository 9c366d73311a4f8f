package roster

import (
	"cmp"
	"errors"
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
	Feedback string  // for the comments column, if the roster TakesComments
}

// Assignment says what was graded.
type Assignment struct {
	Title    string
	MaxScore float64
	Column   string // the user's choice: a heading, or an assignment's title or number
}

func (a Assignment) title() string { return cmp.Or(a.Title, "Grade") }

// Filled is a gradebook that is ready to upload.
type Filled struct {
	Data     []byte
	Column   string   // the heading over the grades
	Warnings []string // to read before uploading
	Comments bool     // it carries the feedback too
	// The IDs of those who get no grade yet, who keep an earlier one for lack of work, and who newly get 0.
	Held, Kept, Zeros []string
}

// sheet is a copy of the table, on its way to being filled.
type sheet struct {
	header   []string
	rows     [][]string
	column   int
	maximum  string // the platform's, as written
	warnings []string
	// Only these columns and rows are uploaded, unless columns is nil.
	columns []int
	sent    map[int]bool
	spared  map[int]bool // rows that are not uploaded even so
}

func (s *sheet) warn(format string, args ...any) {
	s.warnings = append(s.warnings, text.OneLine(fmt.Sprintf(format, args...)))
}

// Choose checks that there is a column for the grades, and marks the students whom it says the assignment is not for.
// It is called before grading, and before the roster is shared. An error is the user's.
func (r *Roster) Choose(a Assignment) error {
	s, err := r.choose(a)
	if err != nil {
		return err
	}
	unassigned := func(student Student) bool { return isUnassigned(r.table.rows[student.rows[0]].at(s.column)) }
	// Canvas also writes N/A for everyone, while anonymous marking is not posted.
	if slices.ContainsFunc(r.Students, func(student Student) bool { return !unassigned(student) }) {
		for i, student := range r.Students {
			r.Students[i].Unassigned = unassigned(student)
		}
	}
	return nil
}

func (r *Roster) choose(a Assignment) (*sheet, error) {
	s := &sheet{header: slices.Clone(r.table.header), sent: map[int]bool{}, spared: map[int]bool{}}
	for _, row := range r.table.rows {
		s.rows = append(s.rows, slices.Clone(row.cells[:len(s.header)]))
	}
	switch r.Kind {
	case Canvas:
		return s, r.chooseCanvas(s, a)
	case Moodle:
		return s, r.chooseMoodle(s, a)
	case Brightspace:
		return s, r.chooseBrightspace(s, a)
	}
	return nil, errors.New("the roster is neither a gradebook of Canvas or Brightspace nor a Moodle grading worksheet, so it has no column to fill")
}

// Fill writes grades into a copy of a platform's roster, scaled to its maximum. It fails only where Choose does.
func (r *Roster) Fill(a Assignment, grades []Grade) (*Filled, error) {
	s, err := r.choose(a)
	if err != nil {
		return nil, err
	}
	filled := r.write(s, a, grades)
	r.escapeFormulas(s)
	r.writeComments(s, grades)
	r.keepFormatting(s)
	filled.Column, filled.Warnings, filled.Comments = text.OneLine(s.header[s.column]), s.warnings, r.columns.comments >= 0
	rows := s.upload()
	if r.Kind == Moodle {
		for _, row := range rows {
			for i, cell := range row {
				row[i] = withoutEscapes(cell)
			}
		}
	}
	filled.Data, err = r.table.encode(rows, r.uploadDelimiter())
	return filled, err
}

// upload leaves out the cells that are not ours to set. The platform would take each as a change,
// and so undo whatever was graded since the export. Moodle checks for that itself, and gets all but the spared rows.
func (s *sheet) upload() [][]string {
	all := append([][]string{s.header}, s.rows...)
	var kept [][]string
	for i, row := range all {
		if s.spared[i-1] || i > 0 && s.columns != nil && !s.sent[i-1] {
			continue
		} else if s.columns == nil {
			kept = append(kept, row)
			continue
		}
		var cells []string
		for _, column := range s.columns {
			cells = append(cells, row[column])
		}
		kept = append(kept, cells)
	}
	return kept
}

// uploadDelimiter is a comma, which every platform takes. Canvas takes semicolons too.
func (r *Roster) uploadDelimiter() rune {
	if r.Kind == Canvas && r.table.delimiter == ';' {
		return ';'
	}
	return ','
}

func (r *Roster) write(s *sheet, a Assignment, grades []Grade) *Filled {
	heading, outOf := tidy(s.header[s.column]), format(a.MaxScore, false)
	scale := 1.0
	maximum, known := number(s.maximum)
	known = known && maximum > 0 && a.MaxScore > 0
	switch {
	case !known:
		s.warn("the roster gives no maximum for %q, so the scores are out of %s", heading, outOf)
	case format(maximum, false) != outOf:
		scale = maximum / a.MaxScore
		s.warn("the scores were scaled from %s points to the %s of %q", outOf, format(maximum, false), heading)
	}
	// Canvas takes either decimal mark. Moodle wants that of the teacher's language, which the maximum is written with.
	comma := hasDecimalComma(s.maximum)
	filled := &Filled{}
	var excused, unassigned, locked, replaced, capped, above []string
	for _, g := range grades {
		student := r.Students[g.Student]
		row := r.table.rows[student.rows[0]]
		old, score := row.at(s.column), rounding.Score(g.Score*scale, a.MaxScore*scale)
		if known && !g.Held && (score < 0 || math.Round(score*100) > math.Round(maximum*100)) {
			switch r.Kind {
			case Moodle:
				score, capped = min(max(score, 0), maximum), append(capped, student.ID)
			case Brightspace:
				above = append(above, student.ID)
			}
		}
		value, isNumber := number(old)
		same := isNumber && format(value, false) == format(score, false)
		switch {
		case g.Held:
			filled.Held = append(filled.Held, student.ID)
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
		case strings.EqualFold(row.at(r.columns.editable), "No"):
			locked = append(locked, student.ID)
		case !isBlank(old):
			replaced = append(replaced, student.ID)
		}
		if !same && format(score, false) == "0" {
			filled.Zeros = append(filled.Zeros, student.ID)
		}
		for _, i := range student.rows {
			if s.sent[i] = true; !same {
				s.rows[i][s.column] = format(score, comma)
			}
		}
	}
	s.warnOf("an earlier grade was replaced", replaced)
	s.warnOf("nothing was handed in, so the earlier grade was kept", filled.Kept)
	s.warnOf("the excused mark was kept", excused)
	s.warnOf("the gradebook says N/A (not assigned, or anonymous and not yet posted), so it takes no grade", unassigned)
	s.warnOf("Moodle will skip a locked grade", locked)
	s.warnOf("Moodle takes only grades from 0 to the maximum, so the score was cut to fit", capped)
	s.warnOf("unless the item may exceed its maximum, Brightspace will cut the grade", above)
	return filled
}

func (s *sheet) warnOf(what string, ids []string) {
	if len(ids) > 0 {
		s.warn("%s for %s", what, text.List(ids))
	}
}

// escapeFormulas quotes formulas in all but the grades and the markers' comments, which the platform reads back.
func (r *Roster) escapeFormulas(s *sheet) {
	quote := "'"
	if r.Kind == Brightspace {
		quote = "#" // its own, which it takes off again
	}
	for _, row := range s.rows {
		for i, cell := range row {
			if i != s.column && i != r.columns.comments && isFormula(cell) {
				row[i] = quote + cell
			}
		}
	}
}
