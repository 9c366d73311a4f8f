package advice

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/internal/judge/jury"
	"grader/internal/lang/syntax"
	"grader/internal/sandbox"
)

// Findings are what a second look at one failure showed. They are stored, so they name no case.
type Findings struct {
	Faults   []Advice `json:"faults,omitempty"`
	Warnings []Advice `json:"warnings,omitempty"`
	Built    bool     `json:"built,omitempty"` // with all the warnings on
	Unsteady []Advice `json:"unsteady,omitempty"`
	WayOut   []Advice `json:"way_out,omitempty"` // of a function whose result is wrong
	Values   string   `json:"values,omitempty"`  // at an exception, as a clause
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

// Examine makes at most one more build and three more runs. What cannot be built or run here is left out.
func Examine(ctx context.Context, w Work, s Subject) (seen Findings) {
	c := readCode(w.Syntax, w.Files)
	var verdict jury.Verdict
	if s.Case != nil && s.Test.Interactor == nil {
		verdict = s.Case.Verdict
	}
	var plain *jury.Outcome
	if verdict == jury.WA {
		plain, seen.Unsteady = s.repeat(ctx, c)
	}
	switch {
	case s.Player.Plan().CanBeWatched():
		s.sanitize(ctx, c, plain, &seen)
	case verdict == jury.TLE || verdict == jury.OLE:
		seen.Faults = s.interrupt(ctx, c)
	case verdict == jury.RE && c.language == "python":
		seen.Values = s.valuesAtException(ctx, c)
	case verdict == jury.WA && c.language == "python" && seen.Unsteady == nil:
		seen.WayOut = s.wayOut(ctx, c)
	}
	if verdict != "" && s.Test.Call.Build == nil && (verdict == jury.TLE || s.Case.Signal != "") && (c.isC() || c.language == "python") {
		seen.Printed, seen.Right = s.unbuffer(ctx)
	}
	return seen
}

// patience is how long a program that ran out of time is run again.
func (s Subject) patience() time.Duration { return min(s.Player.Limits.CPU, 2*time.Second) }

func (s Subject) idle() bool { return strings.Contains(s.Case.Message, "it was sleeping or waiting") }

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
	outer, nested := block{}, false
	if inLoop {
		outer, nested = loop.outermost(c)
	}
	switch {
	case !inLoop && failure.Verdict == jury.OLE:
		return nil
	case !inLoop:
		return at.say("timeout", "in case %s the program was at %s when its time was up", thisCase, c.statement(at))
	case failure.InputSize <= MostText && c.isC() && loop.alwaysReads():
		return loop.place().say("end-of-input", "in case %s this loop goes on reading after the input has ended. It must stop when the read gives EOF", thisCase)
	case c.frozen(loop) != "":
		return loop.place().say("timeout", "in case %s the program is stuck in the loop %s, as nothing in it changes %s", thisCase, c.statement(loop.place()), c.frozen(loop))
	case nested: // any of them may be the one that does not end
		return outer.place().say("timeout", "in case %s the program was stopped at line %d, inside the loop %s: that loop, or one in it, never ends or takes too many steps",
			thisCase, at.line, c.statement(outer.place()))
	case failure.Verdict == jury.OLE:
		return loop.place().say("timeout", "in case %s the program floods its output, and was in the loop %s: check that it ends", thisCase, c.statement(loop.place()))
	}
	return loop.place().say("timeout", "in case %s the program was in the loop %s when its time was up: it never ends, or takes too many steps",
		thisCase, c.statement(loop.place()))
}

// outermost is the first loop that holds this one, if any does.
func (b block) outermost(c code) (block, bool) {
	for i := 0; i < b.i; i++ {
		if outer, isLoop := c.loop(spot{b.source, i}); isLoop && outer.end > b.i {
			return outer, true
		} else if isLoop {
			i = outer.end - 1
		}
	}
	return block{}, false
}

// frozen lists the variables of a while's condition, if it has only those and the loop changes none, nor has another way out.
func (c code) frozen(loop block) string {
	all := loop.all()
	end := slices.IndexFunc(all, func(t syntax.Token) bool { return t.Is(":", "{", ";") })
	if c.language != "python" && all.Get(1).Is("(") {
		end = loop.near(1).Close - loop.i
	}
	if !loop.token().Is("while") || end < 0 || end >= len(all) || holds(all, "break", "return", "goto", "raise", "throw", "yield", "cin") {
		return ""
	}
	var names []string
	for i, t := range all {
		isName := t.Kind == syntax.Word && !syntax.ByID(c.language).Keywords()[t.Text]
		switch {
		case isName && all.Get(i+1).Is("(") && !t.Is("print", "printf", "println", "putchar", "puts"), i < end && t.Is("[", "*", "in"):
			return ""
		case !isName || i >= end || slices.Contains(names, t.Text):
		case assigns(all, t.Text) || holds(all[end:], "[", "*"): // a pointer or an index may reach it
			return ""
		default:
			names = append(names, t.Text)
		}
	}
	return strings.Join(names, " or ")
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

// repeat runs a wrong answer again. It returns the outcome if that is the same as before.
func (s Subject) repeat(ctx context.Context, c code) (*jury.Outcome, []Advice) {
	once := *s.Test
	once.Call.Memcheck = ""
	o, again, err := s.Jury.Try(ctx, s.Player, &once, jury.RunOptions{})
	got := string(again.Got)
	if s.Case.Function != "" {
		got = returned(got)
	}
	switch {
	case err != nil || again.Verdict != jury.AC && again.Verdict != jury.WA:
		return nil, nil
	case again.Verdict == jury.WA && (!s.Case.Comparable || got == s.Case.Got || strings.Contains(got, " at 0x")):
		return &o, nil
	}
	cause := "random numbers, the clock, threads, or the order of a hash table"
	if c.isC() {
		cause = "a variable that was never set, an address, random numbers or the clock"
	}
	return nil, nowhere.say("unsteady", "a second run of case %s gave something else, so the result depends on more than the input: look for %s", thisCase, cause)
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
