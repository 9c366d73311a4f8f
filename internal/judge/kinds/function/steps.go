package function

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"grader/internal/judge/calls"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
)

// Each top-level statement of a script has the time limit to itself, and so has the call. The driver's own time is not counted.
// A first run has the usual limits. When it ends early, the steps that the driver announced show what a further run needs.
const (
	mostCallRuns = 24
	// The limits grow by at most this many times themselves, and by driversTime.
	mostExtraLimits = 3
	driversTime     = 5 * time.Second
)

// skippedStep is a top-level statement that ended a run.
type skippedStep struct {
	name, place string
	ruling      jury.Ruling
}

// skippedSteps spares a program's other cases the wait for a statement that never ends.
type skippedSteps struct {
	mu      sync.Mutex
	byGiven map[string][]skippedStep // a statement may read the given files
}

// add returns all that are known.
func (s *skippedSteps) add(given string, found ...skippedStep) []skippedStep {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, step := range found {
		if s.byGiven == nil {
			s.byGiven = map[string][]skippedStep{}
		}
		if !isSkipped(s.byGiven[given], step.name) {
			s.byGiven[given] = append(s.byGiven[given], step)
		}
	}
	return s.byGiven[given]
}

func isSkipped(skipped []skippedStep, name string) bool {
	return slices.ContainsFunc(skipped, func(s skippedStep) bool { return s.name == name })
}

func givenKey(call jury.Call) (key string, err error) {
	for _, f := range call.Given {
		sum, err := f.Data.Digest()
		if err != nil {
			return "", err
		}
		key += f.Name + "\x00" + sum
	}
	return key, nil
}

// settle makes a call, and again for as long as something other than the call is what ended the run.
func (j caller) settle(ctx context.Context, p *jury.Player, t *jury.Test, call calls.Call, want calls.Effect, alone bool) (outcome, error) {
	c, err := p.CommandFor(t.Call)
	if err != nil {
		return outcome{}, err
	}
	given, err := givenKey(t.Call)
	if err != nil {
		return outcome{}, err
	}
	c.Alone, c.Reply = alone, true
	known := jury.Kept[skippedSteps](&p.State)
	var lengths calls.List
	for runs := 1; ; runs++ {
		skipped, retry := known.add(given), calls.Retry{Lengths: lengths}
		for _, s := range skipped {
			retry.Skip = append(retry.Skip, s.name)
		}
		c.Files = []sandbox.Input{{Data: t.Call.Build.Calls.Request(call, retry)}}
		o, steps, err := j.callOnce(ctx, c, call, want)
		if err != nil {
			return o, err
		}
		o.call.skipped, o.Limits, o.OutOfMemory = skipped, p.Limits, p.OutOfMemory(o.Usage)
		var last calls.Step
		if len(steps) > 0 {
			last = steps[len(steps)-1]
		}
		file, line := last.Statement()
		endedInStatement := line > 0 && o.call.unfinished && o.Stop != sandbox.Starved && o.Stop != sandbox.Stopped
		wider := widened(c.Limits, p.Limits, o.Usage, last)
		switch {
		case runs == mostCallRuns:
		case o.call.NeedsLengths && lengths == nil && want.Returns:
			lengths = calls.Lengths(want.Value)
			continue
		case wider != c.Limits:
			c.Limits, c.Server = wider, nil
			continue
		case endedInStatement && isTimeout(o.Stop) && o.Shared && !c.Alone: // a busy machine must not cost a statement
			c.Alone = !isSkipped(known.add(given), last.Name)
			continue
		case endedInStatement && !isSkipped(skipped, last.Name):
			ruling := o.Failed()
			if o.OK() {
				ruling.Message = "it ended the program"
			}
			known.add(given, skippedStep{last.Name, place(p, file, line), ruling})
			c.Alone, c.Limits = alone, p.Limits
			continue
		}
		countStudentsTime(&o.Usage, steps, p.Limits)
		return o, nil
	}
}

func (j caller) callOnce(ctx context.Context, c sandbox.Command, call calls.Call, want calls.Effect,
) (o outcome, steps []calls.Step, err error) {
	if o.Usage, err = j.Pool().Run(ctx, c); err != nil {
		return o, nil, err
	}
	steps, reply := calls.ReadSteps(o.Reply)
	o.call.ranStatements = slices.ContainsFunc(steps, func(s calls.Step) bool { _, line := s.Statement(); return line > 0 })
	o.call.Reply, err = call.ReadReply(reply, want)
	if o.call.unfinished = errors.Is(err, calls.ErrNoReply); err != nil && !o.call.unfinished {
		return o, nil, &jury.Error{Summary: "the case's call cannot be run", Log: err.Error()}
	}
	return o, steps, nil
}

func isTimeout(stop sandbox.Stop) bool { return stop == sandbox.CPULimit || stop == sandbox.WallLimit }

// widened returns the limits for another run, when time ran out before the last step had had its own. Otherwise it returns those used.
func widened(used, own sandbox.Limits, u sandbox.Usage, last calls.Step) sandbox.Limits {
	hadItsTime := u.CPU-last.CPU >= own.CPU*19/20 || u.Wall-last.Wall >= own.Wall*19/20
	if !isTimeout(u.Stop) || last.Name == "" || hadItsTime && !last.IsDrivers() {
		return used
	}
	cpu, wall := last.CPU*3/2, last.Wall*3/2 // the next run may be slower
	if last.IsDrivers() {
		cpu, wall = 2*u.CPU, 2*u.Wall
	}
	used.CPU = max(used.CPU, own.CPU+min(cpu, mostExtraLimits*own.CPU+driversTime))
	used.Wall = max(used.Wall, own.Wall+min(wall, mostExtraLimits*own.Wall+driversTime))
	return used
}

// countStudentsTime gives a run the times of its longest step of the student's, and holds those to the limits.
func countStudentsTime(u *sandbox.Usage, steps []calls.Step, limits sandbox.Limits) {
	if len(steps) == 0 {
		return
	}
	var longest calls.Step
	var call time.Duration
	for i, next := range append(steps[1:], calls.Step{CPU: u.CPU, Wall: u.Wall}) {
		if !steps[i].IsDrivers() {
			longest.CPU, longest.Wall = max(longest.CPU, next.CPU-steps[i].CPU), max(longest.Wall, next.Wall-steps[i].Wall)
		}
		if steps[i].Name == "call" {
			call = next.CPU - steps[i].CPU
		}
	}
	u.CPU, u.Wall = longest.CPU, max(longest.Wall, longest.CPU) // the clocks of a busy machine can leave no wall time
	if call > limits.CPU && u.Stop == sandbox.NotStopped {
		u.Stop = sandbox.CPULimit
	}
}

// passesWithInput reports whether a call that failed passes once the top-level code can read numbers,
// as when it sizes a table by one. Larger numbers are tried only for as long as the input changes the run.
func (j caller) passesWithInput(ctx context.Context, p *jury.Player, t *jury.Test,
	call calls.Call, want calls.Effect, o outcome) (bool, error) {
	const lines = 200
	if ruling, err := j.evaluateCall(ctx, t, o); err != nil || ruling.Verdict == jury.AC || ruling.Hold != "" {
		return false, nil // an error comes up again when the outcome is evaluated
	}
	c, err := p.CommandFor(t.Call)
	if err != nil {
		return false, err
	}
	var retry calls.Retry
	for _, s := range o.call.skipped {
		retry.Skip = append(retry.Skip, s.name)
	}
	c.Reply, c.Files = true, []sandbox.Input{{Data: t.Call.Build.Calls.Request(call, retry)}}
	for _, number := range []string{"5", "100", "10000"} {
		c.Stdin = sandbox.Input{Data: bytes.Repeat([]byte(number+"\n"), lines)}
		typed, _, err := j.callOnce(ctx, c, call, want)
		if err != nil || typed.call.unfinished {
			return false, err
		}
		typed.takeEffect(p, call, want)
		if ruling, err := j.evaluateCall(ctx, t, typed); err == nil && ruling.Verdict == jury.AC {
			return true, nil
		}
		if bytes.Equal(typed.Stdout, o.Stdout) && bytes.Equal(typed.call.printed, o.call.printed) {
			break
		}
	}
	return false, nil
}
