package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/class/marks"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
)

// attachMarks gives each member the marks and the comment that the files of --marks have for them.
func (o Output) attachMarks(class *results.Class, members []*member) error {
	files, students := marks.Read(o.Marks, class.Manual), newDirectory(members)
	for _, row := range files.Rows {
		m, fault, hint := students.find(row.Student, class.Inputs.Roster != "")
		if m != nil {
			files.Add(&m.marks, row)
		} else if !row.IsTotal() {
			files.Fail(row, hint, "%s", fault)
		}
	}
	if err := files.Err(); err != nil {
		return err
	}
	o.warn(files.Warnings...)
	given := map[string]marks.Entry{}
	for _, m := range members {
		if m.isMarked() {
			given[m.id] = m.marks
		}
	}
	class.Inputs.Marks, class.MarkFiles = "", slices.Sorted(slices.Values(files.Names))
	if len(files.Names) > 0 {
		class.Inputs.Marks = digest.Of(given)
	}
	return nil
}

func (m *member) isMarked() bool { return len(m.marks.Marks) > 0 || m.marks.Comment != "" }

// recallMarks tells each member what the last run knew of their work and marks, which dates a mark whose row names no work.
// It stops a run that would drop marks because the flag, or one of its files, was forgotten.
func (o Output) recallMarks(ctx context.Context, dir *outdir.Dir, class *results.Class, members []*member) error {
	last, _, err := results.Read(dir.Path(outdir.Results))
	if err != nil { // a new folder, or a damaged file, which is reported below
		last = &results.Class{}
	}
	if len(o.Marks) == 0 {
		if last.Inputs.Marks != "" && class.Inputs.Marks == "" { // shards may bring their own
			return inputf("the grades in %s include marks or comments; "+
				"give their files again with --marks, or an empty file to drop them", o.Folder)
		}
		return nil
	}
	earlier, err := results.ReadMarkings(ctx, dir.Path(outdir.Results))
	if err != nil && !errors.Is(err, fs.ErrNotExist) && ctx.Err() == nil {
		o.warn("cannot tell whose work has changed since it was marked: " + err.Error())
	}
	var losers []string
	for _, m := range members {
		m.earlier = earlier[m.id]
		if m.losesMarking(class) {
			losers = append(losers, m.id)
		}
	}
	if len(losers) == 0 {
		return nil
	}
	who := fmt.Sprintf("%s (%s)", text.Count(len(losers), "student"), text.List(losers))
	hasEmptyFile := len(class.MarkFiles) < len(o.Marks)
	if forgotten := without(last.MarkFiles, class.MarkFiles); len(forgotten) > 0 && !hasEmptyFile {
		return inputf("the grades in %s include %s, without which %s would lose a mark or comment; "+
			"give each marker's file with --marks, or add an empty file to drop them",
			o.Folder, text.List(forgotten), who)
	}
	o.warn("a mark or comment of the last run is gone for " + who)
	return nil
}

// losesMarking reports whether the last run had a comment, or a mark that the assignment still has, which is now gone.
func (m *member) losesMarking(class *results.Class) bool {
	if m.earlier == nil {
		return false
	}
	return m.earlier.Comment != "" && m.marks.Comment == "" || slices.ContainsFunc(class.Manual, func(mark results.Mark) bool {
		_, had := m.earlier.Marks[mark.Name]
		_, has := m.marks.Marks[mark.Name]
		return had && !has
	})
}

// without takes one name away for each of the others, as every marker's file may be called marks.csv.
func without(names, others []string) []string {
	names = slices.Clone(names)
	for _, other := range others {
		if i := slices.Index(names, other); i >= 0 {
			names = slices.Delete(names, i, i+1)
		}
	}
	return names
}

// unmarked names the marks that a student does not have.
func unmarked(class *results.Class, s *results.Student) (names []string) {
	for _, mark := range class.Manual {
		if _, given := s.Marks[mark.Name]; !given && !mark.Optional() {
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
	return "the work has changed since it was marked (" + strings.Join(s.Outdated, ", ") + ")"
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
	for _, old := range before.Manual {
		if !slices.ContainsFunc(after.Manual, func(mark results.Mark) bool { return mark.Name == old.Name }) {
			reasons = append(reasons, old.Name+" was removed")
		}
	}
	return reasons
}

func outOf(points, most float64) string { return results.Number(points) + "/" + results.Number(most) }
