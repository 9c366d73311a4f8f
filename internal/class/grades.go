package class

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/class/marks"
	"grader/internal/class/results"
	"grader/internal/platform/roster"
)

// cell is blank for a score that is held.
func cell(points *float64) string {
	if points == nil {
		return ""
	}
	return results.Number(*points)
}

func markCell(given map[string]float64, name string) string {
	if points, found := given[name]; found {
		return results.Number(points)
	}
	return ""
}

func (s *sheet) writeGrades(w io.Writer) error {
	header := []string{"student", "name", "score", "max_score", "status", "earned", "late", "notes"}
	for _, p := range s.class.Problems {
		header = append(header, roster.Cell(text.OneLine(p.Name)+" points"), roster.Cell(text.OneLine(p.Name)+" verdict"))
	}
	for _, mark := range s.class.Manual {
		header = append(header, roster.Cell(mark.Name))
	}
	commented := len(s.class.Manual) > 0 || s.class.Inputs.Marks != ""
	if commented {
		header = append(header, results.CommentColumn)
	}
	records := [][]string{header}
	for _, r := range s.rows {
		late, notes := "", []string{r.Reason, outdatedNote(&r.Student)}
		if r.Late {
			late = "late"
		}
		if r.Attempt != nil {
			notes = append(notes, r.Attempt.Summary)
		}
		if points := r.RemarkPoints(); points != 0 {
			notes = append(notes, "remarks: "+withSign(points))
		}
		for _, a := range r.Adjustments {
			notes = append(notes, explained(a))
		}
		record := []string{roster.Cell(r.ID), roster.Cell(r.Name), cell(r.Score), results.Number(r.MaxScore), roster.Cell(string(r.Status)),
			cell(r.Earned), late, roster.Cell(joinReasons(notes...))}
		for _, p := range r.Parts {
			record = append(record, cell(p.Points), roster.Cell(string(p.Verdict)))
		}
		for _, mark := range s.class.Manual {
			record = append(record, markCell(r.Marks, mark.Name))
		}
		if commented {
			record = append(record, marks.GuardedText(r.Comment)) // with its lines, so that a copy of grades.csv is a file of marks
		}
		records = append(records, record)
	}
	var out bytes.Buffer
	if err := csv.NewWriter(&out).WriteAll(records); err != nil {
		return err
	}
	data := out.Bytes()
	// Excel garbles UTF-8 that has no mark, and some scripts trip over one, so it is there only when needed.
	if utf8.RuneCount(data) < len(data) {
		data = slices.Concat([]byte(text.BOM), data)
	}
	_, err := w.Write(data)
	return err
}

// explained is an adjustment with the staff's reason.
func explained(a results.Adjustment) string {
	if a.Reason == "" {
		return a.Summary
	}
	return a.Summary + " (" + a.Reason + ")"
}
