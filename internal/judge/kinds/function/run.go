package function

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/calls"
	"grader/internal/judge/compare"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
	"grader/problems"
)

// caller puts calls to programs.
type caller struct{ *jury.Jury }

// outcome is one in which what the call did, written as a calls.Effect, stands in for the output.
type outcome struct {
	jury.Outcome
	call callEnd
}

func outcomeOf(o jury.Outcome) outcome {
	end, _ := o.Own.(callEnd) // a stored answer has none
	return outcome{o, end}
}

// callEnd is the driver's side of an outcome.
type callEnd struct {
	calls.Reply
	unfinished bool   // the program ended before the call did
	printed    []byte // its standard output
	skipped    []skippedStep
	language   string
	// ranStatements says that top-level code ran before the call, and needsInput that the call passes once that code has input.
	ranStatements, needsInput bool
}

// parseCall returns the call, and what is expected of it so far. Either may have come from a program of the problem's.
func parseCall(t *jury.Test) (call calls.Call, want calls.Effect, err error) {
	input, err := t.Call.Input.Bytes()
	if err != nil {
		return call, want, err
	}
	if call, err = t.Call.Build.Calls.Parse(string(input)); err != nil {
		return call, want, &jury.IllegalError{Reason: err.Error()}
	}
	answer, err := t.Answer().Bytes()
	if err == nil {
		want, err = calls.ParseEffect(string(answer))
	}
	if err == nil {
		want, err = call.Expected(want)
	}
	return call, want, err
}

func (j caller) run(ctx context.Context, p *jury.Player, t *jury.Test, options jury.RunOptions) (outcome, error) {
	call, want, err := parseCall(t)
	if err != nil {
		return outcome{}, err
	}
	o, err := j.settle(ctx, p, t, call, want, options.Alone)
	if err != nil {
		return o, err
	}
	o.takeEffect(p, call, want)
	if o.call.ranStatements && t.Expect.Answer != nil && o.Stop == sandbox.NotStopped {
		o.call.needsInput, err = j.passesWithInput(ctx, p, t, call, want, o)
	}
	return o, err
}

// takeEffect puts what the call did in the place of the output.
func (o *outcome) takeEffect(p *jury.Player, call calls.Call, want calls.Effect) {
	reply := &o.call.Reply
	// An array that is not what the case is about may be changed freely.
	reply.Leaves = slices.DeleteFunc(reply.Leaves, func(left calls.Left) bool {
		return call.Returns.Base != "void" && !slices.ContainsFunc(want.Leaves, func(l calls.Left) bool { return l.Name == left.Name })
	})
	if reply.Line > 0 {
		reply.Exception += " (" + place(p, reply.File, reply.Line) + ")"
	}
	o.call.language = p.Plan().Syntax()
	o.call.printed, o.Stdout = o.Stdout, []byte(reply.String())
}

// place names a line of the build as the student knows it.
func place(p *jury.Player, file string, line int) string {
	tidied := p.Tidy(fmt.Appendf(nil, "(%s:%d)", file, line))
	return path.Clean(strings.Trim(string(tidied), "()"))
}

func (j caller) evaluate(ctx context.Context, t *jury.Test, o outcome) (jury.Ruling, error) {
	ruling, err := j.evaluateCall(ctx, t, o)
	if o.call.needsInput {
		ruling.Hold = "the call passes when the top-level code is given input, of which a call has none"
	}
	for _, s := range o.call.skipped {
		said := text.Visible("the statement at " + s.place + " did not finish: " + s.ruling.Message)
		if s.name == o.call.Skipped {
			return jury.Ruling{Verdict: s.ruling.Verdict, Message: said}, err
		} else if ruling.Verdict != jury.AC {
			ruling.Message += "; before that, " + said
		}
	}
	return ruling, err
}

func (j caller) evaluateCall(ctx context.Context, t *jury.Test, o outcome) (jury.Ruling, error) {
	call, want, err := parseCall(t)
	if err != nil {
		return jury.Ruling{}, err
	}
	if ruling, failed := callFailure(call, want, o); failed {
		return ruling, nil
	}
	if t.UsesChecker() {
		return j.CheckOutput(ctx, t, o.Stdout)
	}
	got, err := calls.ParseEffect(string(o.Stdout))
	if err != nil {
		return jury.Ruling{}, fmt.Errorf("reading what %s did: %w", call.Brief(), err)
	}
	wrong := calls.InWordsOf(o.call.language, call.Mismatch(want, got, tolerance(t.Compare)))
	if wrong == "" {
		return jury.Ruling{Verdict: jury.AC}, nil
	}
	if want.Returns && got.Value == nil && printsInstead(want.Value, o.call.printed) {
		wrong += ". It printed the result: return it instead"
	} else if len(want.Leaves) == 1 && tolerance(t.Compare).Equal(want.Leaves[0].Value, o.call.Unasked) {
		wrong += ". It returned the result: change " + want.Leaves[0].Name + " in place instead"
	}
	return jury.Ruling{Verdict: jury.WA, Message: text.Visible(wrong), Got: o.Stdout}, nil
}

// callFailure rules on a call that neither returned nor raised as it may.
func callFailure(call calls.Call, want calls.Effect, o outcome) (ruling jury.Ruling, failed bool) {
	ruling.Verdict = jury.RE
	switch end := o.call; {
	case o.Stop != sandbox.NotStopped || end.unfinished && !o.OK():
		ruling = o.Failed()
		ruling.Message = call.Brief() + ": " + ruling.Message
	case end.unfinished:
		ruling.Message = call.Brief() + " ended the program, and did not return"
	case end.Refusal != "":
		ruling = jury.Ruling{Verdict: jury.WA, Message: end.Refusal}
		if end.Unserved {
			ruling.Hold = "the grader cannot call " + call.Name + " as it is written, and it may be right"
		}
	case end.Unloaded:
		ruling.Message = "before " + call.Brief() + " could be called, loading the submission raised " + end.Exception
	case end.FailedAssertion() && call.Function == nil && !want.Raises:
		ruling.Verdict = jury.WA
		ruling.Message = "an assertion before " + call.Brief() + " failed" + strings.TrimPrefix(end.Exception, "AssertionError")
	case end.Raises && !want.Raises:
		ruling.Message = call.Brief() + " raised " + end.Exception
	case end.Raises && end.IsAccident(want):
		ruling.Verdict = jury.WA
		ruling.Message = call.Brief() + " raised " + end.Exception + ", which shows a mistake or unwritten code"
	default:
		return ruling, false
	}
	ruling.Message = text.Visible(ruling.Message)
	return ruling, true
}

func tolerance(rule problems.Compare) (t calls.Tolerance) {
	switch rule.Mode {
	case problems.Exact:
	case problems.Float:
		if rule.Absolute != nil {
			t.Absolute = *rule.Absolute
		}
		if rule.Relative != nil {
			t.Relative = *rule.Relative
		}
	default:
		t = calls.Tolerance{Absolute: 1e-6, Relative: 1e-6}
	}
	return t
}

// printsInstead reports whether a value was printed, in whatever brackets and quotes.
func printsInstead(want calls.Value, printed []byte) bool {
	bare := strings.NewReplacer("[", " ", "]", " ", "(", " ", ")", " ", ",", " ", `"`, " ", "'", " ")
	words := strings.TrimSpace(bare.Replace(calls.Format(want)))
	return words != "" && compare.Contains(problems.Compare{IgnoreCase: true}, []byte(words), []byte(bare.Replace(string(printed))))
}

// wrongAnswer says why the reference's outcome cannot be a call's answer, or returns "".
func wrongAnswer(t *jury.Test, o outcome) string {
	call, _, err := parseCall(t)
	if ruling, failed := callFailure(call, calls.Effect{}, o); err == nil && failed {
		if o.call.Raises && !o.call.Unloaded {
			ruling.Message += "; if that is meant, write raises: true"
		} else if o.call.NeedsLengths {
			ruling.Message += "; give it a last parameter int *length, or state returns"
		}
		return ruling.Message
	} else if err == nil {
		_, err = call.Expected(o.call.Effect)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}
