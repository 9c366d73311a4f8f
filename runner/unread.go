package runner

import "grader/problems"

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
