package runner

import (
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/problems"
)

// Held is a grade that may not be right, and so waits for staff. Its result is a JE with no score.
type Held struct {
	Reasons []string `json:"reasons"` // for staff: they may quote hidden cases

	// These are what the result earned.
	Verdict Verdict       `json:"verdict"`
	Score   float64       `json:"score"`
	Message string        `json:"message,omitempty"`
	Groups  []GroupResult `json:"groups"`
}

const heldForStaff = "the grade is held for staff to look at: "

// Hold takes the score from a result that has been scored, for a reason that students may read. A judge error stays as it is.
func (r *Result) Hold(reason string) { r.hold(reason, reason) }

// HoldCase holds a result for a reason to doubt one of its cases. Students read it only if the case is visible.
func (r *Result) HoldCase(i int, reason string) {
	c := &r.Cases[i]
	c.Hold = reason
	reason = "case " + c.Name + ": " + reason
	if c.Hidden || c.StudentMessage != "" {
		r.hold("a hidden case may not have been judged rightly", reason)
	} else {
		r.hold(reason, reason)
	}
}

func (r *Result) hold(forStudent, forStaff string) {
	if r.Score != nil {
		r.Held = &Held{Verdict: r.Verdict, Score: *r.Score, Message: r.Message, Groups: slices.Clone(r.Groups)}
		r.Verdict, r.Score, r.Message = JE, nil, heldForStaff+text.OneLine(forStudent)
		for i := range r.Groups {
			r.Groups[i].Score = nil
		}
	}
	if forStaff = text.OneLine(forStaff); r.Held != nil && !slices.Contains(r.Held.Reasons, forStaff) {
		r.Held.Reasons = append(r.Held.Reasons, forStaff)
		if forStaff != text.OneLine(forStudent) && r.StaffMessage == "" {
			r.StaffMessage = forStaff
		}
	}
}

// holdCases holds a result once for each reason that its cases give.
func (r *Result) holdCases() {
	seen := map[string]bool{"": true}
	for i, c := range r.Cases {
		if !seen[c.Hold] {
			seen[c.Hold] = true
			r.HoldCase(i, c.Hold)
		}
	}
}

// IsHeld reports, of a student's view too, whether a JE is only a grade that waits for staff.
func (r *Result) IsHeld() bool {
	return strings.HasPrefix(r.Message, heldForStaff) || slices.ContainsFunc(r.Parts, func(p Part) bool { return p.IsHeld() })
}

// Accept lets a held result stand as it was earned.
func (r *Result) Accept() {
	if h := r.Held; h != nil {
		r.Verdict, r.Score, r.Message, r.StaffMessage, r.Groups, r.Held = h.Verdict, &h.Score, h.Message, "", h.Groups, nil
	}
}

// holdUnread holds a failure that a checker or limits, which a plain folder has and we do not read, might have passed.
func (r *Result) holdUnread(unread problems.Unread) {
	for _, c := range r.Cases {
		var file string
		switch c.Verdict {
		case WA:
			file = unread.Checker
		case TLE, MLE:
			file = unread.Limits
		default:
		}
		if file != "" {
			r.Hold("the problem's " + file + " is not read, and might change the verdict " + string(c.Verdict) + "; write a problem.yaml")
			return
		}
	}
}
