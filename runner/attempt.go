package runner

import (
	"context"
	"errors"
	"time"

	"grader/cases"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
)

// attempt runs a case once. It is a close call when a run alone might turn out otherwise.
func (s *Submission) attempt(ctx context.Context, c *cases.Case, options jury.RunOptions) (result CaseResult, closeCall bool) {
	t, b, err := s.testAndBuild(ctx, c)
	if refused, ok := errors.AsType[*program.CompileError](err); ok {
		return CaseResult{Verdict: CE, Message: "the submission does not compile for this case", Detail: &Detail{Stderr: refused.Log}}, false
	} else if err != nil {
		return judgeError(err), false
	}
	player, err := b.player(ctx)
	if err != nil {
		return judgeError(err), false
	}
	o, ruling, err := s.jury.Try(ctx, player, t, options)
	if err != nil {
		return judgeError(err), false
	}
	result = CaseResult{Verdict: ruling.Verdict, Credit: ruling.Credit, Message: ruling.Message, StaffMessage: ruling.StaffMessage,
		Hold: ruling.Hold, Timing: Timing{millis(o.CPU), millis(o.Wall)}, MemoryKiB: o.Memory >> 10, MemoryAtMost: o.MemoryAtMost}
	if result.Verdict != AC && (result.Verdict != WA || t.Expect.Exit != "") {
		result.ExitCode, result.Signal = o.ExitCode, o.SignalName()
	}
	if result.Verdict != AC || options.Record {
		if err := result.addEvidence(player, t, o, ruling); err != nil {
			return judgeError(err), false
		}
	}
	if o.Warm {
		result.warm = &warmRun{Unsure: o.Unsure}
	}
	s.keepOutput(ctx, &result, t, o, ruling)
	s.explainNewline(ctx, c, player, t, &result)
	busy := o.Shared || o.Waited > o.Wall/20
	return result, result.Verdict == TLE && (o.Stop == sandbox.CPULimit || busy) || o.Stop == sandbox.Starved
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
