package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
)

// A gradebook of Canvas or Brightspace has a column for each assignment of the course.

const (
	pointsPossible = "Points Possible"
	endOfLine      = "End-of-Line Indicator"
)

var (
	assignmentPattern = text.Pattern(`^(.*?) ?\((\d+)\)$`)
	itemPattern       = text.Pattern(`(?i)^(.+?) Points Grade(?: ?<(?:.*?\bMaxPoints: ?([\d.,]+))?.*>)?$`)
)

// matching lists the columns whose headings fit a pattern.
func (t *table) matching(pattern *regexp.Regexp) []int {
	var columns []int
	for i, heading := range t.header {
		if pattern.MatchString(tidy(heading)) {
			columns = append(columns, i)
		}
	}
	return columns
}

// assignments lists the columns that Canvas heads "Title (number)".
func (t *table) assignments() []int { return t.matching(assignmentPattern()) }

func isPointsLabel(cell string) bool { return strings.EqualFold(tidy(cell), pointsPossible) }

func isPointsRow(r row) bool { return slices.ContainsFunc(r.cells, isPointsLabel) }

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

// pick returns the assignment's column, or -1 and the title for a new one. Of all the assignments, some were found by name.
func (r *Roster) pick(s *sheet, a Assignment, all, found []int) (column int, title string, err error) {
	t, title := r.table, a.title()
	switch {
	case len(found) == 1:
		return found[0], "", nil
	case a.Column != "" && len(found) == 0:
		return -1, "", fmt.Errorf("the gradebook has no assignment %q; its assignments are: %s", a.Column, t.headings(all))
	case a.Column != "":
		return -1, "", fmt.Errorf("%q fits several assignments; name one by its number or its whole heading: %s", a.Column, t.headings(found))
	case len(all) == 1 && !r.hasGrades(all[0]):
		s.warn("the grades went into the gradebook's only assignment, %s", t.headings(all))
		return all[0], "", nil
	case len(found) > 1:
		title += " (new)"
	}
	s.warn("the grades went into a new column %q, for which %s will offer a new assignment; to fill an existing one, name its column: %s", title, r.Kind.Name(), t.headings(all))
	return -1, title, nil
}

func (r *Roster) hasGrades(column int) bool {
	return slices.ContainsFunc(r.Students, func(s Student) bool {
		cell := r.table.rows[s.rows[0]].at(column)
		return !isBlank(cell) && !isUnassigned(cell)
	})
}

func isBlank(cell string) bool { return cell == "" || cell == "-" }

func isUnassigned(cell string) bool { return strings.EqualFold(cell, "N/A") }

func (s *sheet) addColumn(heading string, maximum float64) {
	s.column, s.maximum = len(s.header), strconv.FormatFloat(maximum, 'f', -1, 64)
	s.header = append(s.header, Cell(heading))
	for i := range s.rows {
		s.rows[i] = append(s.rows[i], "")
	}
}

func (r *Roster) chooseCanvas(s *sheet, a Assignment) error {
	t := r.table
	all, points := t.assignments(), slices.IndexFunc(t.rows, isPointsRow)
	column, title, err := r.pick(s, a, all, t.assignmentsNamed(cmp.Or(a.Column, a.title())))
	if err != nil {
		return err
	}
	if s.column = column; column < 0 {
		s.addColumn(title, a.MaxScore)
	}
	switch {
	case points < 0 && column < 0:
		s.warn("the gradebook has no Points Possible row; give the new assignment %s points in Canvas", s.maximum)
	case points < 0:
	case column < 0:
		s.rows[points][s.column] = format(a.MaxScore, false)
	default:
		s.maximum = t.rows[points].at(column)
	}
	if strings.Contains(s.maximum, "read only") {
		return fmt.Errorf("%s is worked out by Canvas, and cannot be uploaded; its assignments are: %s", t.headings([]int{s.column}), t.headings(all))
	}
	if points >= 0 {
		s.sent[points] = true
		label := &s.rows[points][slices.IndexFunc(t.rows[points].cells, isPointsLabel)]
		if !strings.Contains(*label, pointsPossible) {
			*label = pointsPossible
		}
	}
	for i := range t.named("Section") + 1 {
		s.columns = append(s.columns, i)
	}
	s.columns = append(s.columns, s.column)
	return nil
}

func (r *Roster) chooseBrightspace(s *sheet, a Assignment) error {
	t, name := r.table, fold(cmp.Or(a.Column, a.title()))
	all := t.matching(itemPattern())
	found := slices.DeleteFunc(slices.Clone(all), func(i int) bool {
		title := fold(itemPattern().FindStringSubmatch(tidy(t.header[i]))[1])
		return name != title && name != title+" points grade" && name != fold(t.header[i])
	})
	column, title, err := r.pick(s, a, all, found)
	if err != nil {
		return err
	}
	if column >= 0 {
		s.column, s.maximum = column, itemPattern().FindStringSubmatch(tidy(t.header[column]))[2]
	} else {
		s.addColumn(title+" Points Grade", a.MaxScore)
		s.warn("give the new assignment %s points in Brightspace", s.maximum)
	}
	for _, heading := range []string{"OrgDefinedId", "Username"} {
		if i := t.named(heading); i >= 0 {
			s.columns, s.header[i] = append(s.columns, i), heading
		}
	}
	s.columns, s.header = append(s.columns, s.column, len(s.header)), append(s.header, endOfLine)
	for i := range s.rows {
		s.rows[i] = append(s.rows[i], "#")
	}
	return nil
}
