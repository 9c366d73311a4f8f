package jury

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"grader/internal/sandbox"
	"grader/problems"
)

// interactive is the kind of test in which a program talks with the interactor.
type interactive struct{ *Jury }

// dialogueEnd is the interactor's side of an outcome.
type dialogueEnd struct {
	ruling  Ruling
	decided bool   // it rejected before the submission ended, whatever that did next
	output  []byte // what a testlib interactor wrote for the checker
}

const interactorOutput = "interactor.out"

func (j interactive) run(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	r := role{"interactor", *t.Interactor}
	args := []string{sandbox.FilePath(0), sandbox.FilePath(1), "./"}
	if r.Protocol == problems.Testlib {
		args = []string{sandbox.FilePath(0), interactorOutput, sandbox.FilePath(1)}
	}
	peer, err := j.command(ctx, r, slices.Concat(args, r.Args, t.CheckerArgs)...)
	if err != nil {
		return Outcome{}, err
	}
	peer.Files, peer.Collect = []sandbox.Input{t.Call.Input.Input, t.Answer().Input}, append([]string{interactorOutput}, kattisFeedback...)
	own, err := p.CommandFor(t.Call)
	if err != nil {
		return Outcome{}, err
	}
	dialogue := sandbox.Dialogue{Program: own, Peer: peer, Record: options.Record,
		Final: func(usage sandbox.Usage) bool {
			ruling, err := j.ruling(r, usage, t.Worth)
			return err != nil || ruling.earnsNothing()
		}}
	dialogue.Program.Alone = options.Alone
	talk, err := j.host.Pool.Converse(ctx, dialogue)
	// The interactor's thinking is not the submission's delay.
	if err == nil && talk.Program.Stop == sandbox.WallLimit && talk.Peer.CPU > p.Limits.Wall/5 {
		dialogue.Program.Limits.Wall += j.ownLimits.CPU
		talk, err = j.host.Pool.Converse(ctx, dialogue)
	}
	if err != nil {
		return Outcome{}, fmt.Errorf("running %s: %w", r, err)
	}
	ruling, err := j.ruling(r, talk.Peer, t.Worth)
	// An interactor that trips over the end of its input is no reason to excuse a submission that had already failed.
	if err != nil && (talk.PeerFirst || talk.Program.OK() || talk.Peer.Stop != sandbox.NotStopped) {
		return Outcome{}, err
	}
	return Outcome{Usage: talk.Program, Transcript: bytes.TrimSuffix(talk.Transcript.Text(), []byte("\n")),
		dialogue: dialogueEnd{ruling, talk.PeerFirst && ruling.earnsNothing(), talk.Peer.Collected[interactorOutput]}}, nil
}

func (j interactive) evaluate(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	end := o.dialogue
	if !end.decided && !o.OK() {
		ruling := o.Failed()
		if o.Stop == sandbox.WallLimit {
			ruling.Message += ". Flush standard output after each message, or both programs wait for each other"
		}
		return ruling, nil
	}
	checkerFollows := t.Compare.Mode == problems.Checker && t.Interactor.Protocol == problems.Testlib
	if end.ruling.Verdict == AC && end.ruling.Credit == nil && checkerFollows {
		return j.CheckOutput(ctx, t, end.output)
	}
	return end.ruling.explained("the interactor rejected the answers"), nil
}

// earnsNothing is false for partial credit, which a submission can still lose by failing afterwards.
func (r Ruling) earnsNothing() bool { return r.Verdict != AC && (r.Credit == nil || *r.Credit == 0) }
