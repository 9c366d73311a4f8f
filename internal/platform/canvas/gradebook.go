package canvas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/platform/roster"
)

var gradebook = &roster.Gradebook{
	Called: "gradebook", File: "canvas-gradebook.csv", Page: "Grades > Import",
	Recognise: recognise, Resembles: resembles, NoStudent: isNoStudent, Choose: choose,
	Semicolons: true, Excused: "EX",
}

// recognise tells Canvas's export from a list that happens to have a student, an ID and a section.
func recognise(t *roster.Table, c *roster.Columns) bool {
	id := t.Named("ID")
	if id <= 0 || t.Named("Section") < id {
		return false
	}
	before := roster.Squash(t.Header[id-1])
	exported := t.Named("SIS Login ID") >= 0 || slices.ContainsFunc(t.Rows, roster.IsPointsRow) || len(assignments(t)) > 0
	c.ShowID(id)
	return exported && (before == "student" || before == "firstname")
}

func resembles(t *roster.Table) string {
	if !slices.ContainsFunc(t.Rows, roster.IsPointsRow) {
		return ""
	}
	return "is not filled in for upload, as Canvas wants it to start with Student and ID, and to have a Section"
}

func isNoStudent(c *roster.Columns, row roster.Row) bool {
	nameless := row.At(c.Name)+row.At(c.Family) == ""
	return row.At(c.IDs[0]) == "" && (nameless || roster.IsPointsRow(row)) || row.At(c.Name) == "Student, Test"
}

var assignmentPattern = text.Pattern(`^(.*?) ?\((\d+)\)$`)

// assignments lists the columns that Canvas heads "Title (number)".
func assignments(t *roster.Table) []int { return t.Matching(assignmentPattern()) }

// assignmentsNamed lists the columns after Section that a heading, a title or a number stands for.
func assignmentsNamed(t *roster.Table, name string) []int {
	var columns []int
	for i := t.Named("Section") + 1; i < len(t.Header); i++ {
		heading := roster.Fold(t.Header[i])
		if heading == roster.Fold(name) {
			return []int{i}
		}
		if m := assignmentPattern().FindStringSubmatch(heading); m != nil && (m[1] == roster.Fold(name) || m[2] == roster.Fold(name)) {
			columns = append(columns, i)
		}
	}
	return columns
}

func choose(r *roster.Roster, s *roster.Sheet, a roster.Assignment) error {
	t := r.Table
	all, points := assignments(t), slices.IndexFunc(t.Rows, roster.IsPointsRow)
	column, title, err := r.Pick(s, a, all, assignmentsNamed(t, cmp.Or(a.Column, a.Heading())))
	if err != nil {
		return err
	}
	if s.Column = column; column < 0 {
		s.AddColumn(title, a.MaxScore)
	}
	switch {
	case points < 0 && column < 0:
		s.Warn("the gradebook has no Points Possible row; give the new assignment %s points in Canvas", s.Maximum)
	case points < 0:
	case column < 0:
		s.Rows[points][s.Column] = roster.Format(a.MaxScore, false)
	default:
		s.Maximum = t.Rows[points].At(column)
	}
	if strings.Contains(s.Maximum, "read only") {
		return fmt.Errorf("%s is worked out by Canvas, and cannot be uploaded; its assignments are: %s",
			t.Headings([]int{s.Column}), t.Headings(all))
	}
	if points >= 0 {
		s.Sent[points] = true
		label := &s.Rows[points][slices.IndexFunc(t.Rows[points].Cells, roster.IsPointsLabel)]
		if !strings.Contains(*label, roster.PointsPossible) {
			*label = roster.PointsPossible
		}
	}
	for i := range t.Named("Section") + 1 {
		s.Columns = append(s.Columns, i)
	}
	s.Columns = append(s.Columns, s.Column)
	return nil
}
