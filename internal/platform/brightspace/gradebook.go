package brightspace

import (
	"cmp"
	"slices"

	"grader/internal/base/text"
	"grader/internal/platform/roster"
)

var gradebook = &roster.Gradebook{
	Called: "gradebook", File: "brightspace-grades.csv", Page: "Grades > Enter Grades > Import",
	Recognise: func(t *roster.Table, _ *roster.Columns) bool {
		return t.Named("OrgDefinedId") >= 0 || t.Named("Username") >= 0 && t.Named(endOfLine) >= 0
	},
	Choose:     choose,
	Quote:      "#",
	OutOfRange: "unless the item may exceed its maximum, Brightspace will cut the grade",
	Notes: func(*roster.Filled) []string {
		return []string{"If the item is tied to an assignment, students see the grades at once."}
	},
}

const endOfLine = "End-of-Line Indicator"

var itemPattern = text.Pattern(`(?i)^(.+?) Points Grade(?: ?<(?:.*?\bMaxPoints: ?([\d.,]+))?.*>)?$`)

func choose(r *roster.Roster, s *roster.Sheet, a roster.Assignment) error {
	t, name := r.Table, roster.Fold(cmp.Or(a.Column, a.Heading()))
	all := t.Matching(itemPattern())
	found := slices.DeleteFunc(slices.Clone(all), func(i int) bool {
		title := roster.Fold(itemPattern().FindStringSubmatch(roster.Tidy(t.Header[i]))[1])
		return name != title && name != title+" points grade" && name != roster.Fold(t.Header[i])
	})
	column, title, err := r.Pick(s, a, all, found)
	if err != nil {
		return err
	}
	if column >= 0 {
		s.Column, s.Maximum = column, itemPattern().FindStringSubmatch(roster.Tidy(t.Header[column]))[2]
	} else {
		s.AddColumn(title+" Points Grade", a.MaxScore)
		s.Warn("give the new assignment %s points in Brightspace", s.Maximum)
	}
	for _, heading := range []string{"OrgDefinedId", "Username"} {
		if i := t.Named(heading); i >= 0 {
			s.Columns, s.Header[i] = append(s.Columns, i), heading
		}
	}
	s.Columns, s.Header = append(s.Columns, s.Column, len(s.Header)), append(s.Header, endOfLine)
	for i := range s.Rows {
		s.Rows[i] = append(s.Rows[i], "#")
	}
	return nil
}
