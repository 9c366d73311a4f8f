package roster

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/platform/intake"
)

// staffTest tells staff by a plain list's column "role". Unless that calls someone a student, it is about something else.
func (r *Roster) staffTest() func(Row) bool {
	column := r.Table.Named("role")
	isStudent := func(row Row) bool { return strings.Contains(Squash(row.At(column)), "student") }
	tells := r.Platform.Gradebook == nil && slices.ContainsFunc(r.Table.Rows, isStudent)
	return func(row Row) bool { return tells && !isPlaceholder(row.At(column)) && !isStudent(row) }
}

// leaveOut names the staff, and remembers them so that their own work is passed over.
func (r *Roster) leaveOut(staff []Student) {
	if len(staff) == 0 {
		return
	}
	r.staff = &Roster{Platform: r.Platform, Students: staff, Index: newIndex(staff, false)}
	var ids []string
	for _, s := range staff {
		ids = append(ids, s.ID)
	}
	r.Warnings = append(r.Warnings, "left out with any work of theirs, as their role in the roster is not student: "+text.List(ids))
}

// withoutStaffWork drops what fits one of the staff and no student.
func (r *Roster) withoutStaffWork(submissions []*intake.Submission) []*intake.Submission {
	if r.staff == nil {
		return submissions
	}
	return slices.DeleteFunc(slices.Clone(submissions), func(s *intake.Submission) bool {
		return len(r.Candidates(s)) == 0 && len(r.staff.Candidates(s)) > 0
	})
}
