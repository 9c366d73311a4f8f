package runner

import (
	"bytes"
	"context"
	"errors"
	"time"

	"grader/cases"
	"grader/internal/compare"
	"grader/internal/digest"
	"grader/internal/jury"
	"grader/internal/program"
	"grader/internal/sandbox"
	"grader/internal/text"
)

// attempt runs a case once. It is doubtful when a run alone might turn out otherwise.
func (s *Submission) attempt(ctx context.Context, c *cases.Case, options jury.RunOptions) (result CaseResult, doubtful bool) {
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
	result = CaseResult{Verdict: Verdict(ruling.Verdict), Credit: ruling.Credit, Message: ruling.Message, StaffMessage: ruling.StaffMessage,
		Timing: Timing{millis(o.CPU), millis(o.Wall)}, MemoryKiB: o.Memory >> 10}
	if result.Verdict != AC && result.Verdict != WA {
		result.ExitCode, result.Signal = o.ExitCode, o.SignalName()
	}
	if result.Verdict != AC || options.Record {
		if err := result.addEvidence(player, t, o, ruling); err != nil {
			return judgeError(err), false
		}
	}
	busy := o.Shared || o.Waited > o.Wall/20
	return result, result.Verdict == TLE && (o.Stop == sandbox.CPULimit || busy) || o.Stop == sandbox.Starved
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// shownBytes is more than an excerpt shows.
const shownBytes = 64 << 10

// addEvidence keeps what a report needs of a failure, so that the output itself can be dropped.
func (r *CaseResult) addEvidence(player *jury.Player, t *jury.Test, o jury.Outcome, ruling jury.Ruling) error {
	head, err := t.Call.Input.Head(shownBytes)
	if err != nil {
		return err
	}
	r.Detail = &Detail{Input: Excerpt(compare.Head(head)), Stderr: text.Visible(player.Tidy(o.Stderr.Text())), Transcript: text.Visible(o.Transcript)}
	r.Detail.Input.More = r.Detail.Input.More || t.Call.Input.Len() > shownBytes
	if r.Verdict != WA || t.Interactor != nil {
		return nil
	}
	r.OutputDigest = wordsDigest(o.Stdout)
	if d := ruling.Difference; d != nil {
		r.Detail.Line, r.Detail.Column, r.Detail.Expected, r.Detail.Got = d.Line, d.Column, new(Excerpt(d.Expected)), new(Excerpt(d.Got))
	} else {
		r.Detail.Got = new(Excerpt(compare.Head(o.Stdout)))
	}
	return nil
}

func wordsDigest(output []byte) string {
	words := make([]byte, 0, len(output)+1)
	for word := range bytes.FieldsSeq(output) {
		words = append(append(words, word...), ' ')
	}
	return digest.Bytes(words)[:16]
}
