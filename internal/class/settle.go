package class

import (
	"cmp"
	"slices"
	"strings"

	"grader/internal/class/decisions"
	"grader/internal/class/marks"
	"grader/internal/class/results"
	"grader/runner"
)

// settle gives a student who has been judged their marks, the staff's decisions, and so a grade or a reason
// for having none. It can be called again on its own outcome, as merge does to add marks.
func (m *member) settle(class *results.Class, book *marks.Book, decided *decisions.File, s *results.Student) {
	s.Status, s.Adjustments, s.PenaltyDue, s.Reason = results.Missing, nil, nil, ""
	if m.handedIn {
		s.Status = results.Graded
	}
	book.Apply(class, s)
	reasons := []string{m.whyUnsure, decided.Apply(s, class.Problems, m.decision)}
	if m.decision.Excuse(s) {
		return
	}
	m.decision.AdjustScore(s)
	if m.decision != nil && m.decision.Score != nil {
		s.Status = results.Graded
		return
	}
	if m.decision != nil && len(m.decision.Scores) == len(s.Results) && s.Score != nil {
		reasons = nil
	}
	if s.Status == results.Missing && (len(s.Adjustments) > 0 || s.Score != nil && *s.Score > 0) { // staff gave points all the same
		s.Status = results.Graded
	}
	failed := false
	for _, result := range s.Results {
		if result.Score == nil && s.Override(result.Problem) == nil && m.handedIn {
			failed = failed || result.Verdict == runner.JE
			if reason := whyNoScore(class, result); !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
			}
		}
	}
	if m.handedIn {
		s.Unmarked = unmarked(class, s)
	}
	if len(s.Unmarked)+len(s.Conflicts) > 0 { // the size of a penalty is not known yet
		s.PenaltyDue = dropLatePenalty(s)
	}
	if !failed { // the summary groups judge errors by their reason
		reasons = slices.Concat(reasons, s.Conflicts, []string{waitsFor(s)})
	}
	if s.Reason = joinReasons(reasons...); s.Reason != "" {
		s.Status, s.Score = results.NeedsLook, nil
		if failed {
			s.Status = results.Held
		}
	}
}

func whyNoScore(class *results.Class, result *runner.Result) string {
	why := result.Message
	if i := slices.IndexFunc(result.Cases, func(c runner.CaseResult) bool { return c.Verdict == runner.JE }); i >= 0 {
		why = "case " + result.Cases[i].Name + ": " + result.Cases[i].Message
	}
	if result.Held != nil {
		why = strings.Join(result.Held.Reasons, "; ")
	}
	why, _, _ = strings.Cut(strings.TrimSpace(why), "\n")
	if len(class.Problems) > 1 && result.Submission != "" {
		return result.Problem + ": " + why
	}
	return cmp.Or(why, "it could not be judged")
}

// dropLatePenalty returns what it dropped, or nil.
func dropLatePenalty(s *results.Student) (dropped *results.Adjustment) {
	if i := slices.IndexFunc(s.Adjustments, func(a results.Adjustment) bool { return a.Kind == results.LatePenalty }); i >= 0 {
		dropped = new(s.Adjustments[i])
		s.Adjustments = slices.Delete(s.Adjustments, i, i+1)
	}
	return dropped
}
