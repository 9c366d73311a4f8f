package jury

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/calls"
	"grader/internal/judge/compare"
	"grader/internal/sandbox"
	"grader/problems"
)

// function is the kind of test in which a driver calls one of the program's functions. The
// input is the call. What the call does, written as a calls.Effect, stands in for the output.
type function struct{ *Jury }

// callEnd is the driver's side of an outcome.
type callEnd struct {
	calls.Reply
	unfinished bool   // the program ended before the call did
	printed    []byte // its standard output
	skipped    []skippedStep
	// ranStatements says that top-level code ran before the call, and needsInput that the call passes once that code has input.
	ranStatements, needsInput bool
}

// IsFunctionCall reports whether the test calls one function, and not the whole program.
func (t *Test) IsFunctionCall() bool { return t.Call.Build != nil && t.Call.Build.Calls != nil }

// parseCall returns the call, and what is expected of it so far. Either may have come from a program of the problem's.
func (t *Test) parseCall() (call calls.Call, want calls.Effect, err error) {
	input, err := t.Call.Input.Bytes()
	if err != nil {
		return call, want, err
	}
	if call, err = t.Call.Build.Calls.Parse(string(input)); err != nil {
		return call, want, &IllegalError{Reason: err.Error()}
	}
	answer, err := t.answer().Bytes()
	if err == nil {
		want, err = calls.ParseEffect(string(answer))
	}
	if err == nil {
		want, err = call.Expected(want)
	}
	return call, want, err
}

func (j function) run(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	call, want, err := t.parseCall()
	if err != nil {
		return Outcome{}, err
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
func (o *Outcome) takeEffect(p *Player, call calls.Call, want calls.Effect) {
	reply := &o.call.Reply
	// An array that is not what the case is about may be changed freely.
	reply.Leaves = slices.DeleteFunc(reply.Leaves, func(left calls.Left) bool {
		return call.Returns.Base != "void" && !slices.ContainsFunc(want.Leaves, func(l calls.Left) bool { return l.Name == left.Name })
	})
	if reply.Line > 0 {
		reply.Exception += " (" + p.place(reply.File, reply.Line) + ")"
	}
	o.call.printed, o.Stdout = o.Stdout, []byte(reply.String())
}

// place names a line of the build as the student knows it.
func (p *Player) place(file string, line int) string {
	tidied := p.Tidy(fmt.Appendf(nil, "(%s:%d)", file, line))
	return path.Clean(strings.Trim(string(tidied), "()"))
}

func (j function) evaluate(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	ruling, err := j.evaluateCall(ctx, t, o)
	if o.call.needsInput {
		ruling.Hold = "the call passes when the top-level code is given input, of which a call has none"
	}
	for _, s := range o.call.skipped {
		said := text.Visible("the statement at " + s.place + " did not finish: " + s.ruling.Message)
		if s.name == o.call.Skipped {
			return Ruling{Verdict: s.ruling.Verdict, Message: said}, err
		} else if ruling.Verdict != AC {
			ruling.Message += "; before that, " + said
		}
	}
	return ruling, err
}

func (j function) evaluateCall(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	call, want, err := t.parseCall()
	if err != nil {
		return Ruling{}, err
	}
	if ruling, failed := callFailure(call, want, o); failed {
		return ruling, nil
	}
	if t.usesChecker() {
		return j.checkOutput(ctx, t, o.Stdout)
	}
	got, err := calls.ParseEffect(string(o.Stdout))
	if err != nil {
		return Ruling{}, fmt.Errorf("reading what %s did: %w", call.Brief(), err)
	}
	wrong := call.Mismatch(want, got, tolerance(t.Compare))
	if wrong == "" {
		return Ruling{Verdict: AC}, nil
	}
	if want.Returns && got.Value == nil && printsInstead(want.Value, o.call.printed) {
		wrong += ". It printed the result: return it instead"
	} else if len(want.Leaves) == 1 && tolerance(t.Compare).Equal(want.Leaves[0].Value, o.call.Unasked) {
		wrong += ". It returned the result: change " + want.Leaves[0].Name + " in place instead"
	}
	return Ruling{Verdict: WA, Message: text.Visible(wrong), Got: o.Stdout}, nil
}

// callFailure rules on a call that neither returned nor raised as it may.
func callFailure(call calls.Call, want calls.Effect, o Outcome) (ruling Ruling, failed bool) {
	ruling.Verdict = RE
	switch end := o.call; {
	case o.Stop != sandbox.NotStopped || end.unfinished && !o.OK():
		ruling = failure(o)
		ruling.Message = call.Brief() + ": " + ruling.Message
	case end.unfinished:
		ruling.Message = call.Brief() + " ended the program, and did not return"
	case end.Refusal != "":
		ruling = Ruling{Verdict: WA, Message: end.Refusal}
		if end.Unserved {
			ruling.Hold = "the grader cannot call " + call.Name + " as it is written, and it may be right"
		}
	case end.Unloaded:
		ruling.Message = "before " + call.Brief() + " could be called, loading the submission raised " + end.Exception
	case end.FailedAssertion() && call.Function == nil && !want.Raises:
		ruling.Verdict = WA
		ruling.Message = "an assertion before " + call.Brief() + " failed" + strings.TrimPrefix(end.Exception, "AssertionError")
	case end.Raises && !want.Raises:
		ruling.Message = call.Brief() + " raised " + end.Exception
	case end.Raises && end.IsAccident(want):
		ruling.Verdict = WA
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
func (t *Test) wrongAnswer(o Outcome) string {
	call, _, err := t.parseCall()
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

// Printed is the program's standard output.
func (o Outcome) Printed(t *Test) []byte {
	if t.IsFunctionCall() {
		return o.call.printed
	}
	return o.Stdout
}

// BuildOf returns the build that a case needs, or nil for the submission as it is.
func (j *Jury) BuildOf(c *problems.Case) *Build {
	if c.Rules != nil { // it reads the files that the first build uses
		return j.FirstBuild()
	}
	if c.Call {
		return j.callsBuild()
	}
	if c.Unit != nil {
		return j.suiteBuild(c.Unit.Suite)
	}
	return nil
}

// FirstBuild is the build by which a submission's language and files are chosen: that of the first visible case that runs it.
func (j *Jury) FirstBuild() *Build {
	for _, hidden := range []bool{false, true} {
		for _, g := range j.problem.Groups {
			for i := range g.Cases {
				if g.Hidden == hidden && g.Cases[i].Runs() {
					return j.BuildOf(&g.Cases[i])
				}
			}
		}
	}
	return nil
}

// CallRules are what a problem says of its calls. The loader has checked them.
func CallRules(p *problems.Problem) *calls.Rules {
	rules := &calls.Rules{AnyCode: calls.TakesCode(p.Allow)}
	for _, written := range p.Functions {
		f, _ := calls.ParseFunction(written)
		rules.Functions = append(rules.Functions, f)
	}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if c.Call && len(p.Functions) == 0 && !g.Hidden { // the names go into every build
				rules.Names = append(rules.Names, calls.CalledNames(c.Input.Text)...)
			}
		}
	}
	slices.Sort(rules.Names)
	rules.Names = slices.Compact(rules.Names)
	return rules
}
