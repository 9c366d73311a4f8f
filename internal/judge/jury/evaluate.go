package jury

import (
	"cmp"
	"context"

	"grader/internal/base/text"
	"grader/internal/judge/compare"
	"grader/internal/judge/rules"
	"grader/internal/sandbox"
)

// Verdict is how a run ends. The runner adds those of a case that is not run.
type Verdict string

// The verdicts of a run.
const (
	AC  Verdict = "AC"
	WA  Verdict = "WA"
	TLE Verdict = "TLE"
	MLE Verdict = "MLE"
	OLE Verdict = "OLE"
	RE  Verdict = "RE"
	JE  Verdict = "JE"
)

// Outcome is what a program did on a test.
type Outcome struct {
	sandbox.Usage
	Limits      sandbox.Limits
	OutOfMemory bool   // its runtime gave up for lack of memory
	Transcript  []byte // of a dialogue that was recorded
	Own         any    // what only the test's kind reads

	paused   bool // its last wait only kept it from ending
	dialogue dialogueEnd
	caught   bool // it printed a traceback itself
}

// Ruling says whether an outcome meets a test.
type Ruling struct {
	Verdict      Verdict
	Credit       *float64 // from 0 to 1, when a checker or an interactor gave a score
	Message      string
	StaffMessage string
	Hold         string              // why the verdict, even an AC, may not be right: the grade then waits for staff
	Difference   *compare.Difference // of a built-in comparison
	Places       []rules.Breach      // of broken rules, or a memory error
	// NothingToTest says that the program lacks the tests which this test would grade. A solution may, and so proves nothing.
	NothingToTest bool

	// Under WA: what was wrong, when that is not standard output; what it held; and the text that it lacked.
	Subject   string
	Got, Want []byte
	Binary    bool
}

// RunOptions say how to make one run.
type RunOptions struct {
	Alone  bool // nothing else runs meanwhile
	Record bool // a dialogue goes through a relay, which is too slow to judge by
}

// Try puts a test to a program, and evaluates the outcome. An error is the problem's failure, or ours.
func (j *Jury) Try(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, Ruling, error) {
	o, ruling, err := j.try(ctx, p, t, options)
	if err == nil {
		ruling, err = j.checkMemory(ctx, p, t, ruling)
	}
	return o, ruling, err
}

func (j *Jury) try(ctx context.Context, p *Player, t *Test, options RunOptions) (o Outcome, ruling Ruling, err error) {
	lost := p.retryIfDeleted(func() bool {
		o, ruling, err = j.runAndEvaluate(ctx, p, t, options)
		return err != nil || ruling.Verdict != AC
	})
	if err = cmp.Or(lost, err); err == nil && ruling.Verdict != AC {
		err = p.HostFault(*p.command(), o.Usage)
	}
	if err == nil && ruling.Verdict != AC {
		o, ruling = j.allowForSandbox(ctx, p, t, o, ruling)
	}
	return o, ruling, err
}

// Evaluate is the one place that says whether an outcome meets a test.
func (j *Jury) Evaluate(ctx context.Context, t *Test, o Outcome) (Ruling, error) {
	if t.Interactor != nil {
		return interactive{j}.evaluate(ctx, t, o)
	}
	return t.Kind().Evaluate(ctx, j, t, o)
}

func (j *Jury) run(ctx context.Context, p *Player, t *Test, options RunOptions) (Outcome, error) {
	if t.Interactor != nil {
		return interactive{j}.run(ctx, p, t, options)
	}
	return t.Kind().Run(ctx, j, p, t, options)
}

// Failed is the ruling on a run that did not end well. Limits come first: a program that met one often crashes too.
func (o Outcome) Failed() Ruling {
	ruling := Ruling{Verdict: RE, Message: o.Failure(o.Limits)}
	switch o.Stop {
	case sandbox.OutputLimit, sandbox.ScratchLimit:
		ruling.Verdict = OLE
	case sandbox.MemoryLimit:
		ruling.Verdict = MLE
	case sandbox.CPULimit, sandbox.WallLimit:
		ruling.Verdict = TLE
	case sandbox.Starved, sandbox.Stopped:
		ruling.Verdict = JE
	case sandbox.NotStopped:
		if o.OutOfMemory {
			ruling.Verdict, ruling.Message = MLE, "ran out of memory under the limit of "+text.Size(o.Limits.Memory)
		}
	}
	return ruling
}
