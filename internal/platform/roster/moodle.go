package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
)

var participantPattern = text.Pattern(`^\D+(\d+)$`)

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
	heading = tidy(heading)
	return strings.HasSuffix(heading, ")") && !assignmentPattern().MatchString(heading)
}

// resemblesWorksheet finds the two "Last modified (...)" columns wherever they are.
func (t *table) resemblesWorksheet() bool {
	seen := map[string]bool{}
	return slices.ContainsFunc(t.header, func(heading string) bool {
		start, _, _ := strings.Cut(tidy(heading), "(")
		twin := seen[start]
		seen[start] = endsInParentheses(heading) && len(strings.Fields(start)) > 1
		return twin
	})
}

// findWorksheet recognises a Moodle grading worksheet. Its headings are in the
// teacher's language, so other than English ones are found by what lies under them.
func (t *table) findWorksheet(c *columns) bool {
	if identifier := t.named("Identifier"); identifier >= 0 && t.named("Grade") >= 0 && t.named("Last modified (grade)") >= 0 {
		c.ids = withFirst(c.ids, identifier)
		c.status, c.grade = t.named("Status"), t.named("Grade")
		c.maximum, c.editable = t.named("Maximum Grade"), t.named("Grade can be changed")
		return true
	}
	if !t.all(0, participantPattern().MatchString) || !slices.ContainsFunc(t.header, endsInParentheses) {
		return false
	}
	maximum := -1
	for i := 2; i+2 < len(t.header) && maximum < 0; i++ {
		first := t.rows[0].at(i)
		if _, ok := number(first); ok && endsInParentheses(t.header[i+2]) && t.all(i, func(s string) bool { return s == first }) {
			maximum = i
		}
	}
	if maximum < 0 {
		return false
	}
	c.ids = withFirst(c.ids, 0)
	c.grade, c.maximum = maximum-1, maximum
	if anonymous := c.grade <= 2; !anonymous {
		c.name = 1
	}
	for i := range c.grade {
		if t.all(i, isAddress) {
			c.email = i
		}
	}
	c.status = t.statusColumn(c.grade)
	return true
}

// statusColumn goes by the heading, or else by the surest mark in a column: a group may be called "Lab - 3", and an address may hold "late".
func (t *table) statusColumn(grade int) int {
	if i := slices.IndexFunc(t.header[:grade], func(heading string) bool {
		return slices.Contains([]string{"status", "statut", "estado", "estat", "stato", "durum", "ステータス", "상태", "状态"}, squash(heading))
	}); i >= 0 {
		return i
	}
	for _, tells := range []func(cell string) bool{
		func(cell string) bool { return readStatus(cell).LateBy > 0 },
		func(cell string) bool { return readStatus(cell).Draft && strings.Contains(cell, "(") },
		func(cell string) bool { return readStatus(cell).Unread != "" },
	} {
		for i := 1; i < grade; i++ {
			if slices.ContainsFunc(t.rows, func(r row) bool { return tells(r.at(i)) }) {
				return i
			}
		}
	}
	return -1
}

// commentsColumn finds "Feedback comments". In another language it is the one column after the two "Last modified (...)".
func (t *table) commentsColumn(grade int) int {
	if i := t.named("Feedback comments"); i >= 0 || t.named("Last modified (grade)") >= 0 {
		return i
	}
	last := len(t.header) - 1
	for last > 0 && tidy(t.header[last]) == "" {
		last--
	}
	if last > grade+2 && endsInParentheses(t.header[last-1]) && !endsInParentheses(t.header[last]) && slices.ContainsFunc(t.header[grade:last-1], endsInParentheses) {
		return last
	}
	return -1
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
