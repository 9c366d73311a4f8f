package jury

import (
	"bytes"
	"context"
	"slices"

	"grader/internal/sandbox"
)

// mayHavePaused reports whether a run looks like that of a program that waits for Enter before it ends.
// At the end of the input, such a program goes on, crashes or spins.
func (t *Test) mayHavePaused(o Outcome) bool {
	const longestInput = 1 << 20
	switch {
	case t.Call.Input.Len() > longestInput || o.Signal != 0 && o.Stop == sandbox.NotStopped:
		return false
	case o.Stop != sandbox.NotStopped:
		return o.Stop == sandbox.CPULimit
	case len(o.Waits) == 0:
		return !t.endedWell(o)
	}
	last := o.Waits[len(o.Waits)-1]
	return last.Read == t.Call.Input.Len() && o.silentAfter(last)
}

func (o Outcome) silentAfter(wait sandbox.Wait) bool {
	return len(bytes.TrimSpace(o.Stdout[min(int(wait.Printed), len(o.Stdout)):])) == 0
}

// runPastPause gives a program one more line than the case has. If it then ends without another word, whatever
// that line holds, it had only paused. Otherwise the outcome stands, as it does for a loop that misses the end of its input.
func (j prompted) runPastPause(ctx context.Context, p *Player, t *Test, o Outcome, options RunOptions) (Outcome, error) {
	input, err := t.Call.Input.Bytes()
	if err != nil {
		return o, err
	}
	input = bytes.TrimSuffix(input, []byte("\n"))
	lastLine := input[bytes.LastIndexByte(input, '\n')+1:]
	with := func(line []byte) *Test {
		longer, data := *t, slices.Concat(line, []byte("\n"))
		if t.Call.Input.Len() > 0 {
			data = slices.Concat(input, []byte("\n"), data)
		}
		longer.Call.Input = InMemory(data)
		return &longer
	}
	pausesFor := func(p *Player, line []byte) (past Outcome, paused bool, err error) {
		longer := with(line)
		for _, step := range steps {
			if past, err = j.runStepped(ctx, p, longer, step, options); err != nil {
				return past, false, err
			}
			if t.endedWell(past) {
				break
			}
		}
		at := slices.IndexFunc(past.Waits, func(w sandbox.Wait) bool { return w.Read >= longer.Call.Input.Len()-int64(len(line))-1 })
		if !t.endedWell(past) || at < 0 || !past.silentAfter(past.Waits[at]) || past.Waits[len(past.Waits)-1].Read == longer.Call.Input.Len() {
			return past, false, nil
		}
		past.Waits, past.paused = past.Waits[:at+1], true
		return past, true, nil
	}

	if t.endedWell(o) {
		flushing, err := p.flushing(ctx)
		if err != nil {
			return o, err
		}
		past, paused, err := pausesFor(flushing, lastLine)
		o.paused = paused && bytes.Equal(past.Stdout, o.Stdout)
		return o, err
	}
	if o.Stop == sandbox.CPULimit { // spares a slow program the longer runs
		if plain, err := j.batch.run(ctx, p, with(nil), options); err != nil || !t.endedWell(plain) {
			return o, err
		}
	}
	if _, paused, err := pausesFor(p, lastLine); err != nil || !paused {
		return o, err
	}
	past, paused, err := pausesFor(p, nil)
	if err != nil || !paused {
		return o, err
	}
	return p.underOwnLimit(past), nil
}
