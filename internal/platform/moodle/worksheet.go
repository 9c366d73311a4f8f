package moodle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/platform/roster"
)

var worksheet = &roster.Gradebook{
	Called: "grading worksheet", File: "moodle-worksheet.csv", Page: "the assignment's submissions > Upload grading worksheet",
	Recognise: recognise, IsHeader: isWorksheetHeader, Resembles: resembles, Status: readStatus,
	ID:     func(cell string) string { return participantPattern().ReplaceAllString(cell, "$1") },
	Choose: choose, Finish: finish, Notes: uploadNotes,
	Caps: true, OutOfRange: "Moodle takes only grades from 0 to the maximum, so the score was cut to fit",
}

var (
	participantPattern = text.Pattern(`^\D+(\d+)$`)
	numberedHeading    = text.Pattern(`\(\d+\)$`) // as other gradebooks have
)

// isWorksheetHeader knows Moodle's header in any language by its two "Last modified (...)" columns.
func isWorksheetHeader(cells []string) bool {
	for i := 1; i < len(cells); i++ {
		if endsInParentheses(cells[i-1]) && endsInParentheses(cells[i]) {
			return true
		}
	}
	return false
}

func endsInParentheses(heading string) bool {
	heading = roster.Tidy(heading)
	return strings.HasSuffix(heading, ")") && !numberedHeading().MatchString(heading)
}

// resembles finds the two "Last modified (...)" columns wherever they are.
func resembles(t *roster.Table) string {
	seen := map[string]bool{}
	found := slices.ContainsFunc(t.Header, func(heading string) bool {
		start, _, _ := strings.Cut(roster.Tidy(heading), "(")
		twin := seen[start]
		seen[start] = endsInParentheses(heading) && len(strings.Fields(start)) > 1
		return twin
	})
	if !found {
		return ""
	}
	return "looks like a Moodle worksheet whose columns were moved, so its late marks are not read and it is not filled in; " +
		"use it as it was downloaded"
}

// recognise knows a Moodle grading worksheet. Its headings are in the
// teacher's language, so other than English ones are found by what lies under them.
func recognise(t *roster.Table, c *roster.Columns) bool {
	if identifier := t.Named("Identifier"); identifier >= 0 && t.Named("Grade") >= 0 && t.Named("Last modified (grade)") >= 0 {
		c.ShowID(identifier)
		c.Status, c.Grade = t.Named("Status"), t.Named("Grade")
		c.Maximum, c.Editable = t.Named("Maximum Grade"), t.Named("Grade can be changed")
		c.Comments = t.Named("Feedback comments")
		return true
	}
	if !t.All(0, participantPattern().MatchString) || !slices.ContainsFunc(t.Header, endsInParentheses) {
		return false
	}
	maximum := -1
	for i := 2; i+2 < len(t.Header) && maximum < 0; i++ {
		first := t.Rows[0].At(i)
		if _, ok := roster.Number(first); ok && endsInParentheses(t.Header[i+2]) && t.All(i, func(s string) bool { return s == first }) {
			maximum = i
		}
	}
	if maximum < 0 {
		return false
	}
	c.ShowID(0)
	c.Grade, c.Maximum = maximum-1, maximum
	if anonymous := c.Grade <= 2; !anonymous {
		c.Name = 1
	}
	for i := range c.Grade {
		if t.All(i, roster.IsAddress) {
			c.Email = i
		}
	}
	c.Status, c.Comments = statusColumn(t, c.Grade), commentsColumn(t, c.Grade)
	return true
}

// statusColumn goes by the heading, or else by the surest mark in a column:
// a group may be called "Lab - 3", and an address may hold "late".
func statusColumn(t *roster.Table, grade int) int {
	if i := slices.IndexFunc(t.Header[:grade], func(heading string) bool {
		return slices.Contains([]string{"status", "statut", "estado", "estat", "stato", "durum", "ステータス", "상태", "状态"},
			roster.Squash(heading))
	}); i >= 0 {
		return i
	}
	for _, tells := range []func(cell string) bool{
		func(cell string) bool { return readStatus(cell).LateBy > 0 },
		func(cell string) bool { return readStatus(cell).Draft && strings.Contains(cell, "(") },
		func(cell string) bool { return readStatus(cell).Unread != "" },
	} {
		for i := 1; i < grade; i++ {
			if slices.ContainsFunc(t.Rows, func(r roster.Row) bool { return tells(r.At(i)) }) {
				return i
			}
		}
	}
	return -1
}

// commentsColumn finds "Feedback comments". In another language it is the one column after the two "Last modified (...)".
func commentsColumn(t *roster.Table, grade int) int {
	if i := t.Named("Feedback comments"); i >= 0 || t.Named("Last modified (grade)") >= 0 {
		return i
	}
	last := len(t.Header) - 1
	for last > 0 && roster.Tidy(t.Header[last]) == "" {
		last--
	}
	if last <= grade+2 || endsInParentheses(t.Header[last]) {
		return -1
	}
	if endsInParentheses(t.Header[last-1]) && slices.ContainsFunc(t.Header[grade:last-1], endsInParentheses) {
		return last
	}
	return -1
}

func choose(r *roster.Roster, s *roster.Sheet, a roster.Assignment) error {
	t := r.Table
	s.Column = r.Columns.Grade
	if a.Column != "" {
		if s.Column = t.Named(a.Column); s.Column < 0 || slices.Contains(r.Columns.IDs, s.Column) || s.Column == r.Columns.Maximum {
			return fmt.Errorf("the worksheet has no column %q for grades; they go into %s", a.Column, t.Headings([]int{r.Columns.Grade}))
		}
	}
	if r.Columns.Maximum < 0 && t.Named("Scale") >= 0 {
		return errors.New("the worksheet's assignment is graded on a scale; " +
			"set its grade type to Point in Moodle, and download the worksheet again")
	}
	for _, row := range t.Rows {
		if _, ok := roster.Number(row.At(r.Columns.Maximum)); ok {
			s.Maximum = row.At(r.Columns.Maximum)
			break
		}
	}
	return nil
}

func finish(r *roster.Roster, s *roster.Sheet, grades []roster.Grade) {
	if r.TakesComments() {
		writeComments(r, s, grades)
		keepFormatting(r, s)
	}
	for _, row := range append([][]string{s.Header}, s.Rows...) {
		for i, cell := range row {
			row[i] = withoutEscapes(cell)
		}
	}
}

func uploadNotes(filled *roster.Filled) (notes []string) {
	if filled.Comments {
		notes = append(notes, "Each student's feedback is in the comments column, beside any words of a marker.")
	}
	notes = append(notes, "For a second upload, or in a language other than English, "+
		`tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".`,
		"Without that, Moodle silently skips students who have a grade. "+
			"With it, edits made in Moodle since the worksheet's download are lost.")
	if len(filled.Zeros) > 0 {
		notes = append(notes, "Some versions of Moodle do not save a grade of 0, so check afterwards: "+text.List(filled.Zeros)+".")
	}
	return notes
}
