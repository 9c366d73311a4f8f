package advice

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/internal/jury"
	"grader/internal/memcheck"
	"grader/internal/sandbox"
	"grader/internal/syntax"
)

// Findings are what a second look at one failure showed. They are stored, so they name no case.
type Findings struct {
	Faults   []Advice `json:"faults,omitempty"`
	Warnings []Advice `json:"warnings,omitempty"`
	Unsteady []Advice `json:"unsteady,omitempty"`
	// Printed is the start of the output that a crash or a timeout left in the program's buffer.
	Printed []byte `json:"printed,omitempty"`
	Right   bool   `json:"right,omitempty"`
}

// thisCase stands for the examined case's name in a finding.
const thisCase = "{case}"

// Subject is a failure to examine. Without a Test and a Case, the source alone is.
type Subject struct {
	Jury   *jury.Jury
	Player *jury.Player
	Test   *jury.Test
	Case   *Case
}

// Examine makes at most one more build and two more runs. What cannot be built or run here is left out.
func Examine(ctx context.Context, w Work, s Subject) (seen Findings) {
	c := readCode(w.Syntax, w.Files)
	stopped := s.Case != nil && (s.Case.Verdict == jury.TLE || s.Case.Verdict == jury.OLE)
	switch {
	case s.Player.Plan().CanBeWatched():
		seen.Faults, seen.Warnings = s.sanitize(ctx, c)
	case stopped && s.Test.Interactor == nil:
		seen.Faults = s.interrupt(ctx, c)
	}
	switch {
	case s.Case == nil || s.Test.Interactor != nil:
	case s.Case.Verdict == jury.WA && len(seen.Faults) == 0:
		seen.Unsteady = s.repeat(ctx, c)
	case s.Test.Call.Build == nil && (s.Case.Verdict == jury.TLE || s.Case.Signal != "") && (c.isC() || c.language == "python"):
		seen.Printed, seen.Right = s.unbuffer(ctx)
	}
	return seen
}

// patience is how long a program that ran out of time is run again.
func (s Subject) patience() time.Duration { return min(s.Player.Limits.CPU, 2*time.Second) }

func (s Subject) idle() bool { return strings.Contains(s.Case.Message, "it was sleeping or waiting") }

// sanitize gets the warnings and the run-time checks from one build. GCC finds unset variables only when it optimises.
func (s Subject) sanitize(ctx context.Context, c code) (faults, warnings []Advice) {
	watched, err := s.Jury.Watch(ctx, s.Player, memcheck.Sanitizers, "-Og", "-fno-inline", "-Wall", "-Wempty-body", "-Wno-unused-variable",
		"-Wno-unused-but-set-variable", "-Wno-unused-result", "-Wno-sign-compare", "-fno-diagnostics-color")
	if err != nil {
		return nil, nil
	}
	warnings = c.warnings(watched.Log)
	if s.Case == nil || s.idle() || s.Case.Verdict == jury.MLE {
		return nil, warnings
	}
	options := memcheck.Options{Stack: min(s.Player.Limits.Memory, 512<<20)}
	if s.Case.Verdict == jury.TLE {
		options.StopAfter = s.patience()
	}
	watched.Limits.CPU = 3*s.patience() + time.Second
	watched.Limits.Wall = 2 * watched.Limits.CPU
	found, o, _ := s.Jury.Inspect(ctx, watched, s.Test, options) // an error comes with no findings
	if len(found) == 0 && s.Case.Verdict == jury.OLE {           // stop it before the limit does, which leaves no trace
		options.StopAfter, watched.Limits.Output = 40*time.Millisecond, max(watched.Limits.Output, 64<<20)
		found, o, _ = s.Jury.Inspect(ctx, watched, s.Test, options)
	}
	for _, f := range found {
		at := c.locate(f.File, fmt.Sprint(f.Line))
		switch {
		case at == nowhere:
		case f.Kind == memcheck.Stopped:
			if s.Case.Verdict == jury.TLE || len(o.Stdout) > MostText {
				faults = append(faults, c.stuck(at, s.Case)...)
			}
		case f.Kind == memcheck.StackOverflow && s.Case.Verdict == jury.WA: // the checks make frames larger
		default:
			faults = append(faults, at.say(string(f.Kind), "%s (case %s)", f.Message, thisCase)...)
		}
	}
	return best(faults), warnings
}

// interrupts are the signals at which a runtime prints its stack. Rust has none.
var interrupts = map[string]struct{ signal, env string }{
	"python":     {"ABRT", "PYTHONFAULTHANDLER=1"},
	"java":       {signal: "QUIT"},
	"go":         {signal: "QUIT"},
	"javascript": {"INT", "NODE_OPTIONS=--trace-sigint"},
}

// interrupt finds where a program spends its time.
func (s Subject) interrupt(ctx context.Context, c code) []Advice {
	how, known := interrupts[c.language]
	if !known {
		return nil
	}
	wait := max(s.patience(), time.Second/2)
	script := fmt.Sprintf(`(sleep %.1f; kill -%s $$; sleep 0.5; kill -KILL $$) >/dev/null 2>&1 & exec "$@" >/dev/null`, wait.Seconds(), how.signal)
	o, err := s.Jury.Observe(ctx, s.Player, s.Test, func(command sandbox.Command) (sandbox.Command, error) {
		command.Args = slices.Concat([]string{"/bin/sh", "-c", script, "sh"}, command.Args)
		command.Env = slices.Concat(command.Env, strings.Fields(how.env))
		command.Limits.CPU, command.Limits.Wall = wait+2*time.Second, wait+2*time.Second
		return command, nil
	})
	// On a busy machine the program may not have got as far as the slow part.
	if err != nil || o.Wall < wait || o.CPU < wait/5 && !s.idle() {
		return nil
	}
	at := c.innermost(string(s.Player.Tidy(o.Stderr.Text())))
	switch {
	case at == nowhere:
		return nil
	case s.idle():
		return at.say("waiting", "in case %s the program was waiting in %s when its time was up", thisCase, c.statement(at))
	}
	return c.stuck(at, s.Case)
}

// stuck words where a program was when it was stopped.
func (c code) stuck(at place, failure *Case) []Advice {
	loop, inLoop := c.loopAround(at)
	switch {
	case !inLoop && failure.Verdict == jury.OLE:
		return nil
	case !inLoop:
		return at.say("timeout", "in case %s the program was at %s when its time was up", thisCase, c.statement(at))
	case failure.InputSize <= MostText && c.isC() && loop.alwaysReads():
		return loop.place().say("end-of-input", "in case %s this loop goes on reading after the input has ended. It must stop when the read gives EOF", thisCase)
	case failure.Verdict == jury.OLE:
		return loop.place().say("timeout", "in case %s the program floods its output, and was in the loop %s: check that it ends", thisCase, c.statement(loop.place()))
	}
	return loop.place().say("timeout", "in case %s the program was in the loop %s when its time was up: it never ends, or takes too many steps",
		thisCase, c.statement(loop.place()))
}

// alwaysReads reports whether each round of a loop reads: in its header, or in a statement that nothing guards.
func (b block) alwaysReads() bool {
	depth, guarded := b.token().Depth, false
	header := b.near(1).Close
	for i := b.i + 1; i < b.end; i++ {
		switch t := b.tokens[i]; {
		case t.Is("continue"), t.Is("for", "while") && t.Depth > depth: // the time may go there
			return false
		case t.Is("if", "else", "?", "&", "|") && t.Depth <= depth+1 && !b.tokens.Get(i-1).Is(","):
			guarded = true
		case t.Is(";", "}") && t.Depth <= depth+1:
			guarded = false
		case t.Is("getchar", "scanf", "cin") || t.Is("stdin") && t.Kind == syntax.Word:
			inFirstPart := b.token().Is("for") && i < header && !slices.ContainsFunc(b.tokens[b.i:i], func(t syntax.Token) bool { return t.Is(";") })
			if !inFirstPart && !guarded && (t.Depth <= depth+1 || i < header && !b.token().Is("do")) {
				return true
			}
		}
	}
	return false
}

// repeat runs a wrong answer again.
func (s Subject) repeat(ctx context.Context, c code) []Advice {
	if !s.Case.Comparable || s.Case.Function != "" {
		return nil
	}
	_, again, err := s.Jury.Try(ctx, s.Player, s.Test, jury.RunOptions{})
	if err != nil || again.Verdict != jury.AC && (again.Verdict != jury.WA || bytes.Equal(again.Got, []byte(s.Case.Got))) {
		return nil
	}
	cause := "random numbers, the clock, threads, or the order of a hash table"
	if c.isC() {
		cause = "a variable that was never set, an address, random numbers or the clock"
	}
	return nowhere.say("unsteady", "a second run of case %s printed something else, so the output depends on more than the input: look for %s", thisCase, cause)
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
	return o.Stdout[:min(len(o.Stdout), MostText)], s.Jury.PrintedRight(ctx, s.Test, o)
}
