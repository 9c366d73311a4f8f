package class

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/class/marks"
	"grader/internal/class/results"
)

// unmarked names the marks that a student does not have.
func unmarked(class *results.Class, s *results.Student) (names []string) {
	for _, mark := range class.Manual {
		if _, given := s.Marks[mark.Name]; !given && !mark.Optional() && !slices.Contains(s.Disputed, mark.Name) {
			names = append(names, mark.Name)
		}
	}
	return names
}

// waitsFor is the reason for holding a grade that lacks marks, or "".
func waitsFor(s *results.Student) string {
	if len(s.Unmarked) == 0 {
		return ""
	}
	return "not marked yet: " + strings.Join(s.Unmarked, ", ")
}

// waitsOnlyForMarks reports whether nothing but marking stands between a student and a grade.
func waitsOnlyForMarks(s *results.Student) bool {
	return len(s.Unmarked) > 0 && s.Reason == waitsFor(s)
}

// outdatedNote flags marks that were given for other work, or is "".
func outdatedNote(s *results.Student) string {
	if len(s.Outdated) == 0 {
		return ""
	}
	return "the work has changed since it was marked (" + marks.FieldName(strings.Join(s.Outdated, ", ")) + ")"
}

func howToConfirm(s *results.Student) string {
	return "the marks still count: change them, or confirm them in report.html or with " +
		cmp.Or(s.Work, results.NoWork) + " in the column " + results.WorkColumn
}

func (s *Summary) addMarks(student *results.Student) {
	for i, mark := range s.Manual {
		if points, given := student.Marks[mark.Name]; given {
			s.Marked[i].Students++
			s.Marked[i].Points += points
		}
	}
	if len(student.Unmarked) > 0 {
		s.Unmarked = append(s.Unmarked, student.ID)
	}
	if student.Comment != "" {
		s.Commented++
	}
}

// marksMoved says how a student's marks differ from those of the last run.
func marksMoved(before, after *results.Class, was, now *results.Student) (reasons []string) {
	for _, mark := range after.Manual {
		old, had := was.Marks[mark.Name]
		points, has := now.Marks[mark.Name]
		switch {
		case had && has && old != points:
			reasons = append(reasons, fmt.Sprintf("%s went from %s to %s", mark.Name, results.Number(old), results.Number(points)))
		case has && !had:
			reasons = append(reasons, fmt.Sprintf("%s was marked %s", mark.Name, outOf(points, mark.Max)))
		case had && !has:
			reasons = append(reasons, mark.Name+" is no longer marked")
		}
	}
	if old, points := was.RemarkPoints(), now.RemarkPoints(); results.Round(old) != results.Round(points) {
		reasons = append(reasons, fmt.Sprintf("remarks went from %s to %s", results.Number(old), results.Number(points)))
	}
	for _, old := range before.Manual {
		if !slices.ContainsFunc(after.Manual, func(mark results.Mark) bool { return mark.Name == old.Name }) {
			reasons = append(reasons, old.Name+" was removed")
		}
	}
	return reasons
}

func outOf(points, most float64) string { return results.Number(points) + "/" + results.Number(most) }
