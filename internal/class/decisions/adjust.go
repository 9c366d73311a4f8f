package decisions

import (
	"slices"

	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/results"
)

// readAdjust reads the keys adjust and excused, once the entry has its scores and its reason.
func (e *Entry) readAdjust(fields yamlfile.Map) {
	adjust, excused := fields.Get("adjust"), fields.Get("excused")
	e.Adjust, e.Excused = results.Round(adjust.Float(0, -maxPoints, maxPoints)), excused.Bool(false)
	switch {
	case e.Excused && (e.Score != nil || e.Scores != nil || e.Adjust != 0):
		excused.Fail("remove excused, or the points", "%s is excused, and so has no score to set or adjust", yamlfile.Quote(e.Student))
	case e.Adjust != 0 && e.Score != nil:
		adjust.Fail("keep one of them", "score sets the whole grade, so adjust would have no effect")
	case e.Adjust != 0 && e.Reason == "":
		adjust.Fail("add reason: and a few words", "the score of %s is adjusted with no reason", yamlfile.Quote(e.Student))
	}
}

// Excuse leaves a student's grade out, if the entry says so, whatever would hold it. The entry may be nil.
func (e *Entry) Excuse(s *results.Student) bool {
	if e == nil || !e.Excused {
		return false
	}
	s.Adjustments = slices.DeleteFunc(s.Adjustments, func(a results.Adjustment) bool { return a.Kind == results.LatePenalty })
	s.Adjustments = append(s.Adjustments, results.Adjustment{Kind: results.Excusal, Summary: "excused by staff",
		Reason: text.OneLine(e.Reason)})
	s.Status, s.Score = results.Excused, nil
	return true
}

// AdjustScore comes after Apply, so that no penalty takes a share of the points. The entry may be nil.
func (e *Entry) AdjustScore(s *results.Student) {
	if e == nil || e.Adjust == 0 {
		return
	}
	change, summary := e.Adjust, results.Signed(e.Adjust)+" from staff"
	if s.Score != nil {
		if *s.Score+change < 0 {
			change, summary = 0-*s.Score, summary+", but no score goes below 0"
		}
		s.Score = new(results.Round(*s.Score + change))
	}
	if change == 0 && s.Status == results.Missing { // they stay missing, so the gradebook keeps an earlier grade
		return
	}
	s.Adjustments = append(s.Adjustments, results.Adjustment{Kind: results.Adjusted, Change: change, Summary: summary,
		Reason: text.OneLine(e.Reason)})
}
