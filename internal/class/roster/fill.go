package roster

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"grader/internal/results"
	"grader/internal/text"
)

// Grade is what one student earned. A student without a Grade keeps their cell.
type Grade struct {
	Student int     // index in Students
	Score   float64 // out of Assignment.MaxScore
	Held    bool    // there is no score yet: the cell stays as it is
	Missing bool    // nothing was handed in: Score goes only into an empty cell
}

// Assignment says what was graded.
type Assignment struct {
	Title    string
	MaxScore float64
	Column   string // the user's choice: a heading, or a Canvas assignment's title or number
}

// Filled is a gradebook that is ready to upload.
type Filled struct {
	Data     []byte
	Column   string   // the heading over the grades
	Warnings []string // to read before uploading
}

// sheet is a copy of the table, on its way to being filled.
type sheet struct {
	header   []string
	rows     [][]string
	column   int
	maximum  string // the platform's, as written
	warnings []string
}

func (s *sheet) warn(format string, args ...any) {
	s.warnings = append(s.warnings, text.OneLine(fmt.Sprintf(format, args...)))
}

// Fill writes grades into a copy of a Canvas or Moodle roster, scaled to the
// platform's maximum. An error is the user's, and does not depend on the grades:
// call Fill without any to check the column before grading.
func (r *Roster) Fill(a Assignment, grades []Grade) (*Filled, error) {
	s := &sheet{header: slices.Clone(r.table.header)}
	for _, row := range r.table.rows {
		s.rows = append(s.rows, slices.Clone(row.cells[:len(s.header)]))
	}
	var err error
	switch r.Kind {
	case Canvas:
		err = r.chooseCanvas(s, a)
	case Moodle:
		err = r.chooseMoodle(s, a)
	default:
		err = errors.New("the roster is neither a Canvas gradebook nor a Moodle grading worksheet, so it has no column to fill")
	}
	if err != nil {
		return nil, err
	}
	r.write(s, a, grades)
	r.escapeFormulas(s)
	data, err := r.table.encode(append([][]string{s.header}, s.rows...), r.uploadDelimiter())
	return &Filled{Data: data, Column: text.OneLine(s.header[s.column]), Warnings: s.warnings}, err
}

// uploadDelimiter is a comma, which both platforms take. Canvas takes semicolons too.
func (r *Roster) uploadDelimiter() rune {
	if r.Kind == Canvas && r.table.delimiter == ';' {
		return ';'
	}
	return ','
}

var assignmentPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(.*?) ?\((\d+)\)$`) })

// assignments lists the columns that Canvas heads "Title (number)".
func (t *table) assignments() []int {
	var columns []int
	for i, heading := range t.header {
		if assignmentPattern().MatchString(tidy(heading)) {
			columns = append(columns, i)
		}
	}
	return columns
}

func isPointsRow(r row) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), "Points Possible") })
}

// assignmentsNamed lists the columns after Section that a heading, a title or a number stands for.
func (t *table) assignmentsNamed(name string) []int {
	var columns []int
	for i := t.named("Section") + 1; i < len(t.header); i++ {
		heading := fold(t.header[i])
		if heading == fold(name) {
			return []int{i}
		}
		if m := assignmentPattern().FindStringSubmatch(heading); m != nil && (m[1] == fold(name) || m[2] == fold(name)) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (t *table) headings(columns []int) string {
	var quoted []string
	for _, i := range columns {
		quoted = append(quoted, strconv.Quote(tidy(t.header[i])))
	}
	return cmp.Or(strings.Join(quoted, ", "), "none")
}

func (r *Roster) chooseCanvas(s *sheet, a Assignment) error {
	t := r.table
	title := cmp.Or(a.Title, "Grade")
	all, found := t.assignments(), t.assignmentsNamed(cmp.Or(a.Column, title))
	points := slices.IndexFunc(t.rows, isPointsRow)
	switch {
	case len(found) == 1:
		s.column = found[0]
	case a.Column != "" && len(found) == 0:
		return fmt.Errorf("the gradebook has no assignment %q; its assignments are: %s", a.Column, t.headings(all))
	case a.Column != "":
		return fmt.Errorf("%q fits several assignments; name one by its number: %s", a.Column, t.headings(found))
	case len(all) == 1 && !r.hasGrades(all[0]):
		s.column = all[0]
		s.warn("the grades went into the gradebook's only assignment, %s", t.headings(all))
	default:
		if len(found) > 1 {
			title += " (new)"
		}
		s.warn("the grades went into a new column %q, for which Canvas will offer a new assignment; to fill an existing one, name its column: %s", title, t.headings(all))
		s.addColumn(title, points, a.MaxScore)
		return nil
	}
	if points >= 0 {
		s.maximum = t.rows[points].at(s.column)
	}
	if strings.Contains(s.maximum, "read only") {
		return fmt.Errorf("%s is worked out by Canvas, and cannot be uploaded; its assignments are: %s", t.headings([]int{s.column}), t.headings(all))
	}
	return nil
}

func (r *Roster) hasGrades(column int) bool {
	return slices.ContainsFunc(r.Students, func(s Student) bool { return !isBlank(r.table.rows[s.rows[0]].at(column)) })
}

func isBlank(cell string) bool { return cell == "" || cell == "-" }

func (s *sheet) addColumn(title string, points int, maximum float64) {
	s.column, s.maximum = len(s.header), strconv.FormatFloat(maximum, 'f', -1, 64)
	s.header = append(s.header, Cell(title))
	for i := range s.rows {
		s.rows[i] = append(s.rows[i], "")
	}
	if points >= 0 {
		s.rows[points][s.column] = format(maximum, false)
	} else {
		s.warn("the gradebook has no Points Possible row; give the new assignment %s points in Canvas", s.maximum)
	}
}

func (r *Roster) chooseMoodle(s *sheet, a Assignment) error {
	t := r.table
	s.column = r.columns.grade
	if a.Column != "" {
		if s.column = t.named(a.Column); s.column < 0 || slices.Contains(r.columns.ids, s.column) || s.column == r.columns.maximum {
			return fmt.Errorf("the worksheet has no column %q for grades; they go into %s", a.Column, t.headings([]int{r.columns.grade}))
		}
	}
	if r.columns.maximum < 0 && t.named("Scale") >= 0 {
		return errors.New("the worksheet's assignment is graded on a scale; set its grade type to Point in Moodle, and download the worksheet again")
	}
	for _, row := range t.rows {
		if _, ok := number(row.at(r.columns.maximum)); ok {
			s.maximum = row.at(r.columns.maximum)
			break
		}
	}
	return nil
}

func (r *Roster) write(s *sheet, a Assignment, grades []Grade) {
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
	var excused, kept, locked, replaced, capped []string
	for _, g := range grades {
		student := r.Students[g.Student]
		row := r.table.rows[student.rows[0]]
		old, score := row.at(s.column), g.Score*scale
		if r.Kind == Moodle && known && !g.Held && (score < 0 || math.Round(score*100) > math.Round(maximum*100)) {
			score, capped = min(max(score, 0), maximum), append(capped, student.ID)
		}
		value, isNumber := number(old)
		switch {
		case g.Held, isNumber && format(value, false) == format(score, false):
			continue
		case strings.EqualFold(old, "EX"):
			excused = append(excused, student.ID)
			continue
		case g.Missing && !isBlank(old):
			kept = append(kept, student.ID)
			continue
		case strings.EqualFold(row.at(r.columns.editable), "No"):
			locked = append(locked, student.ID)
		case !isBlank(old):
			replaced = append(replaced, student.ID)
		}
		for _, i := range student.rows {
			s.rows[i][s.column] = format(score, comma)
		}
	}
	s.warnOf("an earlier grade was replaced", replaced)
	s.warnOf("nothing was handed in, so the earlier grade was kept", kept)
	s.warnOf("the excused mark was kept", excused)
	s.warnOf("Moodle will skip a locked grade", locked)
	s.warnOf("Moodle takes only grades from 0 to the maximum, so the score was cut to fit", capped)
}

func (s *sheet) warnOf(what string, ids []string) {
	if len(ids) > 0 {
		s.warn("%s for %s", what, text.List(ids))
	}
}

// escapeFormulas quotes formulas in the columns that students can write to. The platform does not read these back.
func (r *Roster) escapeFormulas(s *sheet) {
	c := r.columns
	columns := []int{c.name, c.given, c.family, c.email, c.group, r.table.named("Online text")}
	for _, row := range s.rows {
		for _, i := range columns {
			if i >= 0 && isFormula(row[i]) {
				row[i] = "'" + row[i]
			}
		}
	}
}

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+]?\d+(?:[.,' ]\d{3})*)(?:[.,](\d+))?([eE]\+\d+)?$`)
})

// number reads a cell with either decimal mark. The platforms write two decimals,
// so three digits after a mark are thousands.
func number(cell string) (float64, bool) {
	m := numberPattern().FindStringSubmatch(cell)
	if m == nil {
		return 0, false
	}
	if m[3] != "" { // 1.000E+02 has no thousands
		value, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
		return value, err == nil
	}
	value, err := strconv.ParseFloat(withoutMarks(m[1])+"."+m[2]+"0", 64)
	return value, err == nil
}

func hasDecimalComma(cell string) bool {
	m := numberPattern().FindStringSubmatch(cell)
	return m != nil && strings.HasPrefix(cell[len(m[1]):], ",")
}

// format rounds to the two decimals at which the platforms compare grades.
func format(value float64, comma bool) string {
	s := results.Number(value)
	if comma {
		return strings.Replace(s, ".", ",", 1)
	}
	return s
}
