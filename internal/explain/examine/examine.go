// Package examine builds and runs a failing program again, to see what advice cannot read from the source and the output.
package examine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/internal/explain/advice"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
)

// Subject is a failure to examine.
type Subject struct {
	Jury   *jury.Jury
	Player *jury.Player
	Test   *jury.Test
	Case   *advice.Case
	// A few visible tests of the same build, against which a finding is checked.
	Failed, Passed []*jury.Test
}

// Failure takes a second look. What cannot be built or run here is left out.
func Failure(ctx context.Context, w advice.Work, s Subject) (seen advice.Findings) {
	c, verdict := advice.ReadCode(w.Syntax, w.Files), s.Case.Verdict
	if s.Test.Interactor != nil {
		verdict = ""
	}
	switch {
	case s.Player.Plan().CanBeWatched() && c.Language.Warnings != nil:
		if s.Player.Plan().Suite() == nil { // a test framework's header takes seconds to compile
			s.sanitize(ctx, c, &seen)
		}
	case verdict == jury.TLE || verdict == jury.OLE:
		seen.Faults = s.interrupt(ctx, c)
	case verdict == jury.RE && c.Language.Values != nil:
		seen.Values = c.Language.Values(c, s.Case, s.rerun(ctx))
	}
	cutShort := verdict == jury.TLE || verdict != "" && s.Case.Signal != ""
	if cutShort && s.Test.Call.Build == nil && c.Language.Buffered {
		seen.Printed, seen.Right = s.unbuffer(ctx)
	}
	return seen
}

// rerunTime is how long a program that ran out of time is run again.
func (s Subject) rerunTime() time.Duration { return min(s.Player.Limits.CPU, 2*time.Second) }

func (s Subject) wasWaiting() bool {
	return strings.Contains(s.Case.Message, "it was sleeping or waiting")
}

func (s Subject) rerun(ctx context.Context) advice.Rerun {
	return func(change func(sandbox.Command) (sandbox.Command, bool)) string {
		o, err := s.Jury.Observe(ctx, s.Player, s.Test, func(command sandbox.Command) (sandbox.Command, error) {
			command, ok := change(command)
			if !ok {
				return command, errors.ErrUnsupported
			}
			command.Limits.CPU = s.rerunTime()
			return command, nil
		})
		if err != nil || o.Stop != sandbox.NotStopped {
			return ""
		}
		return string(o.Stderr.Text())
	}
}

// interrupt finds where a program spends its time.
func (s Subject) interrupt(ctx context.Context, c advice.Code) []advice.Advice {
	if c.Language.StackSignal == "" {
		return nil
	}
	wait := max(s.rerunTime(), time.Second/2)
	script := fmt.Sprintf(`(sleep %.1f; kill -%s $$; sleep 0.5; kill -KILL $$) >/dev/null 2>&1 & exec "$@" >/dev/null`,
		wait.Seconds(), c.Language.StackSignal)
	o, err := s.Jury.Observe(ctx, s.Player, s.Test, func(command sandbox.Command) (sandbox.Command, error) {
		command.Args = slices.Concat([]string{"/bin/sh", "-c", script, "sh"}, command.Args)
		command.Env = slices.Concat(command.Env, strings.Fields(c.Language.StackEnv))
		command.Limits.CPU, command.Limits.Wall = wait+2*time.Second, wait+2*time.Second
		return command, nil
	})
	// On a busy machine the program may not have got as far as the slow part.
	if err != nil || o.Wall < wait || o.CPU < wait/5 && !s.wasWaiting() {
		return nil
	}
	at := c.Innermost(string(s.Player.Tidy(o.Stderr.Text())))
	switch {
	case at == advice.Nowhere:
		return nil
	case s.wasWaiting():
		return at.Say("waiting", "in case %s the program was waiting in %s when its time was up", advice.ThisCase, c.QuoteLine(at))
	}
	return c.Stuck(at, s.Case)
}

// unbuffer recovers what a program printed and never flushed.
func (s Subject) unbuffer(ctx context.Context) (printed []byte, right bool) {
	o, err := s.Jury.Observe(ctx, s.Player, s.Test, func(command sandbox.Command) (sandbox.Command, error) {
		command.Limits.CPU = min(command.Limits.CPU, time.Second/2)
		command.Limits.Wall = min(command.Limits.Wall, time.Second)
		return s.Player.Unbuffered(ctx, command)
	})
	if err != nil || o.OK() || !bytes.HasPrefix(o.Stdout, []byte(s.Case.Got)) {
		return nil, false
	}
	return o.Stdout[:min(len(o.Stdout), advice.MostText)], s.Jury.PrintedRight(ctx, s.Test, o)
}
