package runner

import (
	"context"

	"grader/cases"
	"grader/internal/judge/jury"
)

// explainNewline says so when a failing program passes with the other ending of the input.
// That changes no verdict: only staff can say which input was meant.
func (s *Submission) explainNewline(ctx context.Context, c *cases.Case, player *jury.Player, t *jury.Test, result *CaseResult) {
	if result.Verdict == AC || result.Verdict == JE || t.Interactor != nil {
		return
	}
	note, cure := cases.NoNewlineNote, cases.NoNewlineCure
	if c.GainsNewline() {
		if result.Verdict != WA || !s.isAmongFirstToGainNewline(c) {
			return
		}
		note, cure = cases.NewlineNote, cases.NewlineCure
	}
	input := s.suite.OtherEnding(ctx, c)
	if input == nil {
		return
	}
	other := *t
	other.Call.Input = jury.InMemory(input)
	if _, ruling, err := s.jury.Try(ctx, player, &other, jury.RunOptions{}); err == nil && ruling.Verdict == jury.AC {
		result.Message, result.StaffMessage = result.Message+"; "+note, cure
	}
}

// isAmongFirstToGainNewline is true of the first two cases whose input gains a newline. Most text in the YAML does, and to no harm.
func (s *Submission) isAmongFirstToGainNewline(c *cases.Case) bool {
	left := 2
	for _, other := range s.suite.Cases() {
		if other == c || left == 0 {
			break
		} else if other.GainsNewline() {
			left--
		}
	}
	return left > 0
}
