package class

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/internal/platform/roster"
	"grader/internal/report"
	"grader/runner"
)

// feedbackFor is what one student may read. It leaves out the staff's reasons and
// why a grade is held, which may name other students or quote a hidden case.
func feedbackFor(class *results.Class, s *results.Student) ([]byte, error) {
	return (&letter{class: class, student: s, format: report.Text}).write()
}

func (l *letter) write() ([]byte, error) {
	class, s := l.class, l.student
	l.line("%s: feedback for %s", class.Title, roster.Label(s.ID, s.Name))
	l.grade()
	for _, note := range s.Notes {
		l.line("Note: %s", note)
	}
	if s.Comment != "" {
		l.line("")
		l.line("Comment from staff:")
		l.indented("  ", s.Comment)
	}
	l.remarks()
	for i, result := range s.Results {
		l.line("")
		if err := l.problem(&class.Problems[i], result); err != nil {
			return nil, err
		}
	}
	return append(l.done, l.take()...), nil
}

// letter is a student's feedback being written.
type letter struct {
	bytes.Buffer // plain text, which follows done
	done         []byte
	format       report.Format // Text or Markdown
	class        *results.Class
	student      *results.Student
}

// take empties the buffer, and returns what it held in the letter's format.
func (l *letter) take() string {
	defer l.Reset()
	if l.format == report.Markdown {
		return report.MarkdownOf(l.String())
	}
	return l.String()
}

func (l *letter) line(format string, args ...any) {
	fmt.Fprintln(l, report.Inert(text.OneLine(fmt.Sprintf(format, args...))))
}

func (l *letter) handedIn() bool {
	return slices.ContainsFunc(l.student.Results, func(r *runner.Result) bool { return r.Verdict != runner.Missing })
}

// grade gives the grade, and the steps that lead to it.
func (l *letter) grade() {
	s := l.student
	switch {
	case s.Status == results.Excused:
		l.line("Grade: excused. This assignment does not count for you.")
		return
	case waitsOnlyForMarks(s):
		l.line("Grade: none yet. Staff have not finished marking; it is not a zero.")
	case s.Score == nil:
		l.line("Grade: none yet. Staff need to look at this first; it is not a zero.")
	default:
		l.line("Grade: %s", outOf(*s.Score, s.MaxScore))
	}
	// Under a score that staff set, parts that do not add up to anything would only confuse.
	whole := s.Earned != nil && l.handedIn() && len(unmarked(l.class, s)) == 0
	if s.Override("") == nil || whole {
		l.marks()
	}
	if s.Score == nil || len(s.Adjustments) == 0 {
		if s.Late {
			l.line("Handed in late.")
		}
		return
	}
	if whole {
		l.line("  earned %s", results.Number(*s.Earned))
	}
	for _, a := range s.Adjustments {
		l.line("  %s", a.Summary)
	}
}

// marks lists the manual marks below what the tests gave.
func (l *letter) marks() {
	s := l.student
	if s.RemarkPoints() == 0 && (len(l.class.Manual) == 0 || !l.handedIn() && len(s.Marks) == 0) {
		return
	}
	for i, result := range s.Results {
		p := &l.class.Problems[i]
		if points := p.Scale(result); points != nil {
			l.line("  %s, tests: %s", p.Name, outOf(*points, p.Points))
		}
	}
	for _, mark := range l.class.Manual {
		switch points, given := s.Marks[mark.Name]; {
		case !given && mark.Optional():
		case !given:
			l.line("  %s: not marked", mark.Name)
		case slices.Contains(s.Outdated, mark.Name):
			l.line("  %s: %s, given for an earlier version", mark.Name, markWords(mark, points))
		default:
			l.line("  %s: %s", mark.Name, markWords(mark, points))
		}
	}
	if points := s.RemarkPoints(); points != 0 {
		l.line("  remarks: %s", withSign(points))
	}
}

// markWords is "7/10", "3/5 bonus", or for a mark that only takes points off "-2".
func markWords(mark results.Mark, points float64) string {
	switch {
	case mark.Max == 0:
		return results.Number(points)
	case mark.Bonus:
		return outOf(points, mark.Max) + " bonus"
	}
	return outOf(points, mark.Max)
}

func (l *letter) problem(p *results.Problem, result *runner.Result) error {
	set, final := l.student.Override(p.Name), l.student.Override("")
	untested := result.Score == nil || result.Verdict == runner.Missing
	switch {
	case untested && set != nil:
		l.line("%s: staff gave %s, in place of the tests.", p.Name, outOf(*set, p.Points))
	case untested && final != nil:
		l.line("%s: the grade that staff set takes the place of its tests.", p.Name)
	case result.Verdict == runner.Missing:
		l.line("%s: nothing was handed in.", p.Name)
	case len(result.Cases) == 0 && result.Verdict == runner.Skip && result.Message != "":
		l.line("%s was not judged: %s", p.Name, result.Message)
	case len(result.Cases) == 0:
		l.line("%s was not judged.", p.Name)
	default:
		body, err := report.Render(l.format, withoutStaffMessages(result),
			report.Options{Reveal: l.class.Revealed, Release: l.class.Revealed})
		if err != nil {
			return err
		}
		l.done = append(append(l.done, l.take()...), body...)
		if points := p.Scale(result); points != nil && p.Points != p.MaxScore {
			l.line("In this assignment that is worth %s.", outOf(*points, p.Points))
		}
		if set != nil {
			l.line("In its place, staff gave %s.", outOf(*set, p.Points))
		}
	}
	return nil
}

// withoutStaffMessages drops what stays with staff even when the hidden cases are released.
func withoutStaffMessages(result *runner.Result) *runner.Result {
	shown := *result
	shown.StaffMessage, shown.Cases = "", slices.Clone(result.Cases)
	for i := range shown.Cases {
		shown.Cases[i].StaffMessage = ""
	}
	return &shown
}

// nameFeedback gives each member a distinct file name, even on a file system that ignores case.
func nameFeedback(members []*member) {
	users := map[string]int{}
	for _, m := range members {
		m.feedback = safeName(m.id)
		users[strings.ToUpper(fold(m.feedback))]++
	}
	for _, m := range members {
		if m.feedback != m.id || users[strings.ToUpper(fold(m.feedback))] > 1 {
			m.feedback += "~" + digest.Bytes([]byte(m.id))[:10] // no safe name has a tilde
		}
		m.feedback = outdir.Feedback + "/" + m.feedback + ".txt"
	}
}

func safeName(id string) string {
	const mostBytes = 120
	var name strings.Builder
	for i, r := range id {
		if !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && (i == 0 || !strings.ContainsRune("-_.@+ ", r)) {
			r = '_'
		}
		name.WriteRune(r)
		if name.Len() >= mostBytes {
			break
		}
	}
	device, _, _ := strings.Cut(strings.ToLower(name.String()), ".")
	isPort := len(device) == 4 && (device[:3] == "com" || device[:3] == "lpt") && unicode.IsDigit(rune(device[3]))
	if isPort || slices.Contains([]string{"", "con", "prn", "aux", "nul"}, device) {
		return "_" + name.String() // Windows keeps these names for itself
	}
	return name.String()
}
