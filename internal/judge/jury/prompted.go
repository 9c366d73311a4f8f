package jury

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"grader/internal/judge/prompt"
	"grader/internal/sandbox"
	"grader/problems"
)

// prompted is the kind of test that leaves a program's prompts out of its output. To find them the program
// is run again, and gets its input a step at a time, as from a person at a terminal.
type prompted struct{ batch }

func (j prompted) run(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	o, err := j.runFindingWaits(ctx, p, t, options)
	if err != nil || !t.mayHavePaused(o) {
		return o, err
	}
	if t.endedWell(o) && t.Expect.Answer != nil {
		if ruling, err := j.evaluate(ctx, t, o); err != nil || ruling.Verdict == AC {
			return o, err
		}
	}
	return j.runPastPause(ctx, p, t, o, options)
}

// Steps of a word show each prompt of a program that takes several values from one line. Some programs need whole lines.
var steps = []sandbox.Step{sandbox.ByWord, sandbox.ByLine}

func (j prompted) runFindingWaits(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	plain, err := j.batch.run(ctx, p, t, options)
	if err != nil || plain.Stop != sandbox.NotStopped || plain.Signal != 0 || p.OutOfMemory(plain.Usage) {
		return plain, err
	}
	// A prompt could meet a loose expectation, and a test that the reference is to answer expects nothing yet.
	answered := len(t.Expect.Writes) == len(t.Call.Collect) && (t.Expect.Answer != nil || t.Expect.Match.Kind == problems.Any)
	steps, lacking := steps, "prompts: ignore cannot find the prompts"
	needsWaits := t.answerExpectation().loose()
	if t.Call.Transcript {
		steps, lacking, needsWaits = steps[1:], "prompts: transcript cannot see when the program reads", true
	}
	if answered && !needsWaits {
		if ruling, err := j.batch.evaluate(ctx, t, plain); err != nil || ruling.Verdict == AC {
			return plain, err
		}
	}
	showsWaits := func(o Outcome, step sandbox.Step) bool {
		same := o.Stop == sandbox.NotStopped && o.Signal == 0 && o.ExitCode == plain.ExitCode && bytes.Equal(o.Stdout, plain.Stdout)
		return same && (step == sandbox.ByLine || len(o.Waits) < sandbox.MostWaits)
	}
	flushing, err := p.flushing(ctx)
	if err != nil {
		return plain, fmt.Errorf("%s: %w", lacking, err)
	}
	// That build is never the one to judge, as it would mend a program that forgets to flush.
	for i := 0; flushing != p && i < len(steps); i++ {
		if o, err := j.runStepped(ctx, flushing, t, steps[i], options); err == nil && showsWaits(o, steps[i]) {
			plain.Waits = o.Waits
			return plain, nil
		}
	}
	for _, step := range steps {
		o, err := j.runStepped(ctx, p, t, step, options)
		if err != nil {
			return plain, fmt.Errorf("%s: %w", lacking, err)
		}
		switch {
		case showsWaits(o, step):
			plain.Waits = o.Waits
			return plain, nil
		case step == sandbox.ByWord:
		case o.Stop != sandbox.NotStopped && t.endedWell(plain):
			return plain, fmt.Errorf("%s: with its input in steps, the program %s", lacking, o.Failure(o.Limits))
		case t.endedWell(o):
			// It works only at a person's pace, as with Node's readline or a second Scanner, so this run is the one to judge.
			return p.underOwnLimit(o), nil
		}
	}
	if t.endedWell(plain) && needsWaits {
		return plain, errors.New(lacking + ": the program fails when its input is a pipe")
	}
	return plain, nil
}

// flushing returns the player with no buffers of its own, which is p if it has none.
func (p *Player) flushing(ctx context.Context) (*Player, error) {
	built, err := p.Flushing(ctx)
	if err != nil || built == p.Program {
		return p, err
	}
	return &Player{Program: built, Limits: p.Limits, args: p.args}, nil
}

// underOwnLimit takes back the extra time that a run in steps is allowed.
func (p *Player) underOwnLimit(o Outcome) Outcome {
	if o.Stop == sandbox.NotStopped && o.CPU > p.Limits.CPU {
		o.Stop = sandbox.CPULimit
	}
	return o
}

func (t *Test) endedWell(o Outcome) bool {
	return !o.crashed() && (t.Expect.Exit != "" || o.ExitCode == 0)
}

func (j prompted) runStepped(ctx context.Context, p *Player, t *Test, step sandbox.Step, options RunOptions) (Outcome, error) {
	c, err := p.CommandFor(t.Call)
	if err == nil {
		c, err = p.Unbuffered(ctx, c)
	}
	if err != nil {
		return Outcome{}, err
	}
	// The steps and the unbuffered output take time that is not the program's.
	const allowance = 5 * time.Second
	c.Limits.CPU, c.Limits.Wall = 2*c.Limits.CPU+allowance, 2*c.Limits.Wall+4*allowance
	c.Step = step
	o, err := j.runCommand(ctx, c, t, options)
	o.Limits = c.Limits
	return o, err
}

func (j prompted) evaluate(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	want := t.answerExpectation()
	if len(o.Waits) == 0 || want.Match.Kind == problems.Any {
		return j.batch.evaluate(ctx, t, o)
	}
	answer, err := want.Data.Bytes()
	if err != nil {
		return Ruling{}, err
	}
	if want.Match.Kind == problems.Regex {
		answer = nil
	}
	output, err := t.findPrompts(o, answer)
	if err != nil {
		return Ruling{}, err
	}
	switch {
	case want.loose():
		o.Stdout = output.ToSearch(answer, func(text []byte) bool {
			ruling, _ := want.meets("", text, t.Compare) // an error comes up again below
			return ruling.Verdict == AC
		})
	case t.UsesChecker() || want.Match.Kind == Bytes:
		// Neither says where an output goes wrong, so the lines in doubt stay or go together.
		o.Stdout = output.Answer()
		if ruling, err := j.batch.evaluate(ctx, t, o); err != nil || ruling.Verdict == AC || bytes.Equal(o.Stdout, output.Bare()) {
			return ruling, err
		}
		o.Stdout = output.Bare()
	default:
		o.Stdout = output.Nearest(t.Compare, answer)
	}
	ruling, err := j.batch.evaluate(ctx, t, o)
	if err == nil && ruling.Verdict == WA {
		err = allFound(o, output)
	}
	if err == nil && ruling.Verdict == WA && !want.loose() {
		ruling.Hold = j.unseenPrompt(ctx, t, o, output, answer)
	}
	return ruling, err
}

// unseenPrompt is the reason to hold an output that is right but for words that read like a prompt, though no wait followed them.
func (j prompted) unseenPrompt(ctx context.Context, t *Test, o Outcome, output prompt.Output, answer []byte) string {
	for _, text := range output.WithoutUnseen(o.Stdout, answer) {
		o.Stdout = text
		if ruling, err := j.batch.evaluate(ctx, t, o); err == nil && ruling.Verdict == AC {
			return "the output is right but for words that may be a prompt, though the program did not wait for input there"
		}
	}
	return ""
}

func (t *Test) findPrompts(o Outcome, answer []byte) (prompt.Output, error) {
	var read int64
	if len(o.Waits) > 0 {
		read = o.Waits[len(o.Waits)-1].Read
	}
	input, err := t.Call.Input.Head(int(read) + 1) // one more shows whether any was left
	return prompt.Find(o.Stdout, input, answer, o.Waits, o.paused), err
}

// allFound fails when a program that keeps prompting outlasted the steps, so that its later prompts are unknown.
func allFound(o Outcome, output prompt.Output) error {
	if len(o.Waits) == sandbox.MostWaits && output.Prompts() > 1 {
		return fmt.Errorf("prompts: ignore follows a program through %d lines of input, and this case has more", sandbox.MostWaits)
	}
	return nil
}

// shown is an output as an answer would have it: with the typed input, or without the prompts.
func (t *Test) shown(o Outcome) ([]byte, error) {
	switch {
	case len(o.Waits) == 0:
		return o.Stdout, nil
	case t.Call.Transcript && len(o.Waits) == sandbox.MostWaits:
		return nil, fmt.Errorf("prompts: transcript follows a program through %d lines of input, and this case has more", sandbox.MostWaits)
	case t.Call.Transcript:
		input, err := t.Call.Input.Bytes()
		return prompt.Transcript(o.Stdout, input, o.Waits), err
	}
	output, err := t.findPrompts(o, nil)
	if err != nil {
		return nil, err
	}
	return output.Answer(), allFound(o, output)
}
