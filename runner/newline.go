package runner

import (
	"context"

	"grader/cases"
	"grader/internal/jury"
)

// mostMisses is how many wrong answers of one submission are run again in vain, before the newline is ruled out.
const mostMisses = 2

// explainNewline says so when a wrong answer is right for the input as the problem stores it, without the
// final newline that programs get. That changes no verdict: only staff can say which input was meant.
func (s *Submission) explainNewline(ctx context.Context, c *cases.Case, player *jury.Player, t *jury.Test, result *CaseResult) {
	if result.Verdict != WA || t.Interactor != nil || !s.suite.GainsNewline(c) || s.newlineMisses.Load() >= mostMisses {
		return
	}
	input, err := t.Call.Input.Bytes()
	if err != nil {
		return
	}
	stored := *t
	stored.Call.Input = jury.InMemory(input[:len(input)-1])
	if _, ruling, err := s.jury.Try(ctx, player, &stored, jury.RunOptions{}); err != nil || ruling.Verdict != jury.AC {
		s.newlineMisses.Add(1)
		return
	}
	s.newlineMisses.Store(-int64(len(s.suite.Cases())))
	result.Message += "; " + jury.NewlineNote
	result.StaffMessage = jury.NewlineCure
}
