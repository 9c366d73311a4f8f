package author

import (
	"fmt"
	"time"

	"grader/internal/judge/giveup"
)

// timeouts suggests give_up_after where an endless loop is costly. That is no doubt about the problem, so it is no warning.
func (v *verifier) timeouts() {
	if v.Problem.DeriveTime != nil && len(v.report.Submissions) == 0 { // the limit is not known
		return
	}
	if s := giveup.OfLoop(v.Problem.Groups, v.Jury.Limits("").Time); s.Pays() && v.Problem.Spec != "" && v.Problem.Path != "" {
		v.report.note(Check{Name: "timeouts", Status: OK, Summary: fmt.Sprintf("an endless loop costs %s; with give_up_after: %d it would cost %s",
			s.Total.Round(time.Second), giveup.Suggested, (s.Total - s.Saved).Round(time.Second))})
	}
}
