package cli

import (
	"fmt"
	"strings"

	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/internal/class"
	"grader/internal/class/results"
	"grader/internal/platform/roster"
)

// mostListed is how much of a list is printed, when the reports have all of it.
const mostListed = 20

// printClass puts the totals last, where a terminal leaves the reader.
func (a *app) printClass(s *class.Summary) {
	line := func(format string, args ...any) {
		a.tell("%s", text.OneLine(fmt.Sprintf(format, args...)))
	}
	section := func(heading string, items []string, most int) {
		if len(items) == 0 {
			return
		}
		line("%s", heading)
		for _, item := range items[:min(len(items), most)] {
			line("  %s", item)
		}
		if len(items) > most {
			line("  … and %d more, in report.html", len(items)-most)
		}
		line("")
	}
	var changes, suspects, looks, faults []string
	for _, c := range s.Changes {
		changes = append(changes, fmt.Sprintf("%s: %s -> %s: %s", roster.Label(c.Student, c.Name), c.From, c.To, c.Why))
	}
	for _, c := range s.Suspects {
		message, _, _ := strings.Cut(c.Message, "\n")
		suspects = append(suspects, fmt.Sprintf("%s, case %s: %d of %d students give the same output (%s)",
			c.Problem, c.Case, c.Same, c.Ran, message))
	}
	for _, look := range s.Looks {
		looks = append(looks, look.Student+look.File+": "+look.Reason)
	}
	for _, f := range s.Faults {
		who := f.Students[0]
		if len(f.Students) > 1 {
			who += fmt.Sprintf(" and %d more", len(f.Students)-1)
		}
		faults = append(faults, who+": "+f.Reason)
	}
	section(text.Count(len(changes), "grade")+" moved:", changes, len(changes))
	section("Suspect cases, whose answers may be wrong:", suspects, mostListed)
	section("Needs a look:", looks, mostListed)
	section("Judge errors, which hold the grade until the cause is fixed and the command is run again:", faults, mostListed)

	if s.Acceptable > 0 {
		line("To settle a held grade, give --decisions a file with cases: {NAME: keep} or {NAME: drop}, or students: {ID: {accept: yes}}.")
	}
	line("%s", classTotals(s))
	if s.Mean != nil {
		line("Mean %s, median %s, out of %s, of the %d graded.", results.Number(*s.Mean),
			results.Number(*s.Median), results.Number(s.MaxScore), s.Counts.Graded)
	}
	for _, words := range markingLines(s) {
		line("%s", words)
	}
	if s.Unmatched > 0 && s.Counts.Missing > 0 {
		line("The roster has nobody for %s, and a missing student scores 0: settle that before uploading.", text.Count(s.Unmatched, "submission"))
	}
	if words := similarLine(s.Alike); words != "" {
		line("%s", words)
	}
	if s.Ran+s.Reused > 0 {
		line("Ran %s; %d needed no run.", text.Count(s.Ran, "program"), s.Reused)
	}
	line("Wrote %s", strings.Join(s.Files, ", "))
	for _, upload := range s.Uploads {
		line("")
		line("Upload %s to %s.", upload.File, upload.Where)
		for _, note := range upload.Notes {
			line("  %s", note)
		}
	}
}

// markingLines say how far marking has come, and what the feedback gives away.
func markingLines(s *class.Summary) (lines []string) {
	for i, mark := range s.Manual {
		if total := s.Marked[i]; total.Students > 0 {
			lines = append(lines, fmt.Sprintf("Marked for %s: %s, mean %s out of %s.", mark.Name, text.Count(total.Students, "student"),
				results.Number(rounding.Score(total.Points/float64(total.Students), mark.Max)), results.Number(mark.Max)))
		}
	}
	if s.Commented > 0 {
		lines = append(lines, "Comments for "+text.Count(s.Commented, "student")+" are in their feedback.")
	}
	if len(s.Unmarked) > 0 {
		lines = append(lines, "Still to mark: "+text.List(s.Unmarked)+". Mark them in report.html, and run this again with --marks marks.csv.")
	}
	if s.Revealed {
		lines = append(lines, "The feedback shows the hidden cases.")
	}
	return lines
}

func classTotals(s *class.Summary) string {
	title := s.Title
	if s.Shard != nil {
		title += fmt.Sprintf(", shard %d/%d", s.Shard.Index, s.Shard.Count)
	}
	totals := fmt.Sprintf("%s: %s, %d graded", title, text.Count(s.Counts.Students, "student"), s.Counts.Graded)
	for _, rest := range []struct {
		count int
		words string
	}{{s.Counts.Missing, "missing"}, {s.Counts.Excused, "excused"}, {s.Counts.Unmarked, "held until marked"},
		{s.Counts.NeedsLook - s.Counts.Unmarked, "held for a look"}, {s.Counts.Held, "held by a judge error"}} {
		if rest.count > 0 {
			totals += fmt.Sprintf(", %d %s", rest.count, rest.words)
		}
	}
	return totals + "."
}
