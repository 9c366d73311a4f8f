package class

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"grader/internal/class/outdir"
	"grader/internal/class/roster"
	"grader/internal/digest"
	"grader/internal/report"
	"grader/internal/results"
	"grader/internal/text"
	"grader/runner"
)

// feedbackFor is what one student may read. It leaves out the staff's reasons and
// why a grade is held, which may name other students or quote a hidden case.
func feedbackFor(class *results.Class, s *results.Student) ([]byte, error) {
	var out bytes.Buffer
	line := func(format string, args ...any) {
		fmt.Fprintln(&out, report.Inert(text.OneLine(fmt.Sprintf(format, args...))))
	}
	line("%s: feedback for %s", class.Title, roster.Label(s.ID, s.Name))
	if s.Score == nil {
		line("Grade: none yet. Staff need to look at this first; it is not a zero.")
	} else {
		line("Grade: %s/%s", results.Number(*s.Score), results.Number(s.MaxScore))
	}
	if s.Score != nil && len(s.Adjustments) > 0 {
		if s.Earned != nil {
			line("  earned %s", results.Number(*s.Earned))
		}
		for _, a := range s.Adjustments {
			line("  %s", a.Summary)
		}
	} else if s.Late {
		line("Handed in late.")
	}
	for _, note := range s.Notes {
		line("Note: %s", note)
	}
	for i, result := range s.Results {
		p := &class.Problems[i]
		line("")
		switch {
		case result.Verdict == runner.Missing:
			line("%s: nothing was handed in.", p.Name)
		case len(result.Cases) == 0 && result.Verdict == runner.Skip && result.Message != "":
			line("%s was not judged: %s", p.Name, result.Message)
		case len(result.Cases) == 0:
			line("%s was not judged.", p.Name)
		default:
			body, err := report.Render(report.Text, result, report.Options{})
			if err != nil {
				return nil, err
			}
			out.Write(body)
			if points := p.Scale(result); points != nil && p.Points != p.MaxScore {
				line("In this assignment that is worth %s/%s.", results.Number(*points), results.Number(p.Points))
			}
		}
	}
	return out.Bytes(), nil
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
	if slices.Contains([]string{"", "con", "prn", "aux", "nul"}, device) || len(device) == 4 && (device[:3] == "com" || device[:3] == "lpt") && unicode.IsDigit(rune(device[3])) {
		return "_" + name.String() // Windows keeps these names for itself
	}
	return name.String()
}
