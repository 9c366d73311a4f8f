package class

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/class/marks"
	"grader/internal/class/results"
	"grader/internal/report"
)

// remarks writes each remark, above the lines that it is about.
func (l *letter) remarks() {
	const longestQuote = 200
	for _, remark := range l.student.Remarks {
		heading := "Remark from staff"
		if remark.Points != 0 {
			heading += " (" + withSign(remark.Points) + ")"
		}
		if slices.Contains(l.student.Outdated, marks.RemarkField(remark)) {
			heading += ", given for an earlier version"
		}
		l.line("")
		l.line("%s:", heading)
		l.indented("  ", remark.Text)
		for _, place := range remark.At {
			l.line("  at %s:%d", place.File, place.Line)
			if code := []rune(place.Code); len(code) > longestQuote {
				l.indented("    | ", string(code[:longestQuote])+"…")
			} else if len(code) > 0 {
				l.indented("    | ", place.Code)
			}
		}
	}
}

func (l *letter) indented(indent, lines string) {
	for line := range strings.SplitSeq(strings.Trim(lines, "\n"), "\n") {
		fmt.Fprintln(l, report.Inert(strings.TrimRight(indent+line, " ")))
	}
}

func withSign(points float64) string {
	if points > 0 {
		return "+" + results.Number(points)
	}
	return results.Number(points)
}
