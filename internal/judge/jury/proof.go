package jury

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/build/program"
	"grader/internal/lang/diagnostic"
	"grader/internal/sandbox"
)

// Proof is what a problem's solutions show of a test. The zero value shows nothing.
type Proof struct {
	Passed  bool
	Failure *Failure // when one fails it, and none passes
}

// Failure is how a solution failed a test.
type Failure struct {
	Err         *Error
	Verdict     Verdict // empty when it does not compile
	ByReference bool    // and by no other solution
	OfMachine   bool    // it may come from what this machine lacks
	Answered    bool    // it gave a wrong answer, and so can take this kind of test
}

// Prove puts a test to the solutions in a frame, or to all if that is nil, until one passes. Each runs it at most once.
func (j *Jury) Prove(ctx context.Context, t *Test, frame *Frame) (proof Proof) {
	for _, s := range j.solutions(ctx, t.Call.Build) {
		ways := s.ways
		if len(ways) == 0 {
			ways = []*program.Plan{nil}
		}
		for _, plan := range ways {
			if !frame.surrounds(plan) {
				continue
			}
			once, _ := j.proofs.LoadOrStore(proofKey{t, s, plan}, new(memo.Once[Proof]))
			own, _ := once.(*memo.Once[Proof]).Get(ctx, func() (Proof, error) { return j.trySolution(ctx, s, plan, t), ctx.Err() })
			if own.Passed {
				return own
			}
			if own.Failure != nil && (proof.Failure == nil || proof.Failure.ByReference) {
				proof = own
			}
		}
	}
	return proof
}

type proofKey struct {
	test     *Test
	solution *solution
	plan     *program.Plan
}

func (j *Jury) trySolution(ctx context.Context, s *solution, plan *program.Plan, t *Test) (proof Proof) {
	switch {
	case plan == nil:
		return j.tryBuiltin(ctx, s, t)
	case t.Traits().ReadsSource:
		return j.readSolution(ctx, s, plan, t)
	}
	var args []string
	if s.isReference {
		args = j.problem.Reference.Args
	}
	test, testErr := t.Key()
	judges, judgesErr := j.JudgesKey(ctx, t)
	if testErr != nil || judgesErr != nil { // the submission's own run reports it
		return Proof{}
	}
	// Only a pass is kept for later runs, as a failure may be mended by installing something.
	key := digest.Of("passes", version.Version, j.OutcomeKey(plan), args, test, judges, j.Limits(plan.Language), j.Isolation())
	_, err := j.Remember(key, func() ([]byte, error) {
		if proof = j.runSolution(ctx, s, plan, args, t); !proof.Passed {
			return nil, errors.New("not passed")
		}
		return []byte(AC), nil
	})
	proof.Passed = err == nil
	return proof
}

func (j *Jury) runSolution(ctx context.Context, s *solution, plan *program.Plan, args []string, t *Test) Proof {
	p, err := j.solutionPlayer(ctx, plan, args)
	if refused, ok := errors.AsType[*program.CompileError](err); ok {
		return s.failed("", "does not compile with the problem's files and flags", refused.Log)
	} else if err != nil {
		return Proof{}
	}
	o, ruling, err := j.try(ctx, p, t, RunOptions{})
	if ruling.NothingToTest {
		return Proof{}
	}
	referenceMetLimit := func() bool { return s.isReference && (ruling.Verdict == TLE || ruling.Verdict == MLE) }
	if err == nil && ruling.Verdict != AC && !referenceMetLimit() { // a whole class's grades must not hang on a warm runtime or a busy machine
		o, ruling, err = j.try(sandbox.Cold(ctx), p, t, RunOptions{Alone: ruling.Verdict == TLE || ruling.Verdict == JE})
	}
	if err == nil && ruling.Verdict == AC {
		if ruling, err = j.checkMemory(ctx, p, t, ruling); s.isReference && (err != nil || ruling.Verdict != AC) {
			return Proof{}
		}
	}
	if err == nil && referenceMetLimit() {
		return Proof{}
	}
	o.Stderr = sandbox.Ends{Head: p.Tidy(o.Stderr.Text())}
	return s.ruled(t, o, ruling, err)
}

// tryBuiltin asks a built-in reference, which can only answer an input.
func (j *Jury) tryBuiltin(ctx context.Context, s *solution, t *Test) Proof {
	c, e := t.Call, t.Expect
	plain := t.Kind() == Kind(Plain{}) && c.Build == nil
	onlyInput := plain && c.Command == "" && len(c.Args)+len(c.Given)+len(c.Collect) == 0 && !c.IgnorePrompts && !c.Transcript
	if !onlyInput || t.Interactor != nil || e.Exit != "" || e.Stderr != nil {
		return Proof{}
	}
	o, err := j.RunReference(ctx, t)
	if err != nil { // an input that is not of its task
		return Proof{}
	}
	ruling, err := j.Evaluate(ctx, t, o)
	return s.ruled(t, o, ruling, err)
}

// readSolution lets the reference break rules, as it need be no model. But it must have what they are about.
func (j *Jury) readSolution(ctx context.Context, s *solution, plan *program.Plan, t *Test) Proof {
	o, err := j.Read(plan, t)
	if err != nil {
		return Proof{}
	}
	ruling, err := j.Evaluate(ctx, t, o)
	if s.isReference && ruling.Verdict != AC {
		o, _ = j.Read(plan, t.Kind().(SourceReader).Subject(t)) // it has just been read
		if ruling, err = j.Evaluate(ctx, t, o); ruling.Verdict == AC {
			return Proof{}
		}
	}
	return s.ruled(t, o, ruling, err)
}

func (s *solution) ruled(t *Test, o Outcome, ruling Ruling, err error) Proof {
	if err != nil {
		return s.failed(JE, "cannot be judged on this case", err.Error())
	}
	if ruling.Verdict == AC {
		return Proof{Passed: true}
	}
	log := strings.Join([]string{ruling.Message, ruling.StaffMessage, ruling.Hold, string(o.Stderr.Text())}, "\n")
	proof := s.failed(ruling.Verdict, fmt.Sprintf("fails this case (%s)", ruling.Verdict), strings.ReplaceAll(log, "\n\n\n", "\n"))
	proof.Failure.OfMachine = proof.Failure.OfMachine || ruling.Hold != ""
	proof.Failure.Answered = ruling.Verdict == WA && t.Kind().Answered(o)
	return proof
}

func (s *solution) failed(verdict Verdict, how, log string) Proof {
	summary := fmt.Sprintf("%s %s%s", s.title(), how, needs(log))
	err := &Error{Summary: summary, Log: message([]byte(strings.TrimSpace(log)))}
	return Proof{Failure: &Failure{Err: err, Verdict: verdict, ByReference: s.isReference, OfMachine: verdict == JE || needs(log) != ""}}
}

func (s *solution) title() string {
	return strings.TrimSuffix("the problem's own solution "+text.OneLine(s.name), " solution")
}

// needs ends the message about one of the problem's programs with the library that it lacks.
func needs(log string) string {
	if name := diagnostic.MissingLibrary(log); name != "" {
		return "; it needs " + text.OneLine(name) + ", which this machine lacks"
	}
	return ""
}

// SolutionsHave reports whether a module or header that a program lacks is a file of a solution, and so one to hand in.
func (j *Jury) SolutionsHave(ctx context.Context, build *Build, module string) bool {
	for _, s := range j.solutions(ctx, build) {
		if program.HasModule(s.files, module) {
			return true
		}
	}
	return false
}
