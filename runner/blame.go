package runner

import (
	"context"
	"errors"
	"slices"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
)

// This file decides whose fault a failure is, from the problem's solutions and from what the machine lacks. It reads outcomes
// as they were observed, and its findings are never stored. A class adds its own evidence when all of it has been judged.

func (r CaseResult) failed() bool { return r.Verdict != AC && r.Verdict != JE && r.Verdict != Skip }

// blame turns the failures that are the problem's into judge errors, and marks those that hold the grade.
func (s *Submission) blame(ctx context.Context, r *Result, selected []*cases.Case) {
	if r.Verdict != CE && !slices.ContainsFunc(r.Cases, CaseResult.failed) {
		return
	}
	passed, loads := false, map[*jury.Build]bool{} // a test file loads if some test of it gets as far as an answer
	for i, c := range selected {
		passed = passed || c.Runs() && r.Cases[i].Verdict == AC
		if c.Traits().SelfChecking && (r.Cases[i].Verdict == AC || r.Cases[i].Verdict == WA) {
			loads[s.jury.BuildOf(c.Case)] = true
		}
	}
	parallel.Each(ctx, s.options.Jobs, len(selected), func(i int) {
		if c := selected[i]; r.Cases[i].failed() {
			r.Cases[i] = s.blameCase(ctx, c, r.Cases[i], !passed, loads[s.jury.BuildOf(c.Case)])
		}
	})
	if i := slices.IndexFunc(selected, func(c *cases.Case) bool { return c.Runs() }); i >= 0 && !passed {
		r.UnprovenFiles = s.hasUnprovenFiles(ctx, selected[i])
	}
}

func (s *Submission) blameCase(ctx context.Context, c *cases.Case, outcome CaseResult, passesNothing, suiteLoads bool) CaseResult {
	if !slices.Contains(s.options.Keep, c.Name) {
		proof := s.prove(ctx, c, passesNothing || outcome.Verdict == RE || outcome.Verdict == CE, suiteLoads)
		if proof.Failure != nil {
			blamed := judgeError(proof.Failure.Err).of(c)
			blamed.Timing, blamed.MemoryKiB, blamed.MemoryAtMost = outcome.Timing, outcome.MemoryKiB, outcome.MemoryAtMost
			return blamed
		}
		outcome.Solved = proof.Passed
	}
	if outcome.Hold == "" {
		outcome.Hold = s.libraryLacked(ctx, outcome.complaints())
	}
	if outcome.Hold == "" && !outcome.Solved {
		outcome.Hold = s.dataLacked(c, outcome)
	}
	return outcome
}

// prove asks the solutions about a case. Where the problem's driver or included files
// may be the cause, a solution that is built with them counts for more than one that is not.
func (s *Submission) prove(ctx context.Context, c *cases.Case, suspectFrame, suiteLoads bool) jury.Proof {
	t, err := s.suite.Test(ctx, c)
	if err != nil {
		return jury.Proof{}
	}
	proof := proveCase(ctx, s.suite, c, t, suiteLoads)
	if frame := s.jury.FrameOf(ctx, s.plan); frame != nil && suspectFrame && proof.Passed && c.Runs() {
		framed := s.jury.Prove(ctx, t, frame)
		if f := framed.Failure; f != nil && f.Verdict != jury.TLE && f.Verdict != jury.MLE {
			return framed
		}
	}
	return proof
}

func proveCase(ctx context.Context, suite *cases.Suite, c *cases.Case, t *jury.Test, suiteLoads bool) jury.Proof {
	proof := suite.Jury.Prove(ctx, t, nil)
	// A test file that nothing can load is likelier to be broken than to be beyond the reference.
	f, mayBeBeyond := proof.Failure, !c.Traits().SelfChecking || suiteLoads
	unanswered := f != nil && f.ByReference && !f.Answered
	if unanswered && mayBeBeyond && isBeyondReference(ctx, suite, c) {
		return jury.Proof{}
	}
	return proof
}

// CheckSolvable returns an error if the solutions fail a case, and not for want of something on this machine.
// It is for a copy of the problem that has no solutions, where that failure would be taken for a student's.
func CheckSolvable(ctx context.Context, suite *cases.Suite, c *cases.Case) error {
	t, err := suite.Test(ctx, c)
	if err != nil {
		return err
	}
	if f := proveCase(ctx, suite, c, t, true).Failure; f != nil && !f.OfMachine {
		return f.Err
	}
	return nil
}

// isBeyondReference reports whether the reference is made for another kind of case, as a whole program is not made
// for calls: it answers no case of this kind, and passes one of another.
func isBeyondReference(ctx context.Context, suite *cases.Suite, c *cases.Case) bool {
	takes := func(same bool) bool {
		return slices.ContainsFunc(suite.Cases(), func(other *cases.Case) bool {
			if !other.Runs() || (other.Kind() == c.Kind()) != same {
				return false
			}
			t, err := suite.Test(ctx, other)
			if err != nil {
				return false
			}
			proof := suite.Jury.Prove(ctx, t, nil)
			return proof.Passed || proof.Failure != nil && proof.Failure.Answered
		})
	}
	return takes(false) && !takes(true)
}

// hasUnprovenFiles reports whether the problem adds code to the submission with which no solution passes a case.
func (s *Submission) hasUnprovenFiles(ctx context.Context, c *cases.Case) bool {
	frame := s.jury.FrameOf(ctx, s.plan)
	if frame == nil || slices.Contains(s.options.Keep, c.Name) {
		return false
	}
	t, err := s.suite.Test(ctx, c)
	return err == nil && !s.jury.Prove(ctx, t, frame).Passed
}

// blameBuild is blame for a submission that does not compile.
func (s *Submission) blameBuild(ctx context.Context, r *Result, selected []*cases.Case) {
	if s == nil || r.Verdict != CE {
		return
	}
	solved, err := s.proveBuild(ctx, selected)
	if err != nil {
		r.skipAll(selected, err)
		return
	}
	s.blame(ctx, r, selected) // its rules
	for i, c := range selected {
		if c.Runs() {
			r.Cases[i].Solved = solved
		}
	}
}

// holdBuild holds a result that has been scored, if it does not compile for lack of a library.
func (s *Submission) holdBuild(ctx context.Context, r *Result) {
	if s == nil || r.Verdict != CE {
		return
	}
	if lacks := s.libraryLacked(ctx, r.BuildLog); lacks != "" {
		r.Hold(lacks)
	}
}

// proveBuild returns the problem's error if the solutions do not compile either. Otherwise solved says whether one does.
func (s *Submission) proveBuild(ctx context.Context, selected []*cases.Case) (solved bool, err error) {
	i := slices.IndexFunc(selected, func(c *cases.Case) bool {
		return c.Runs() && s.jury.BuildOf(c.Case) == s.jury.FirstBuild() && !slices.Contains(s.options.Keep, c.Name)
	})
	if i < 0 {
		return false, nil
	}
	proof := s.prove(ctx, selected[i], true, false)
	if proof.Failure != nil && proof.Failure.Verdict == "" {
		return false, proof.Failure.Err
	}
	return proof.Passed || proof.Failure != nil, nil
}

// TryAndBlame is Try for a caller that keeps no score: a failure that may not be the submission's is a judge error.
func (s *Submission) TryAndBlame(ctx context.Context, c *cases.Case) CaseResult {
	outcome := s.Try(ctx, c)
	if outcome.failed() && slices.Contains(s.suite.Cases(), c) { // a trial's answer is the reference's own
		outcome = s.blameCase(ctx, c, outcome, false, outcome.Verdict == WA)
	} else if outcome.failed() && outcome.Hold == "" {
		outcome.Hold = s.libraryLacked(ctx, outcome.complaints())
	}
	if outcome.failed() && outcome.Hold != "" {
		return CaseResult{Verdict: JE, Message: outcome.Hold}.of(c)
	}
	return outcome
}

// BlameRefusal is TryAndBlame for the error of Prepare. It returns another if a compile error may not be the submission's.
func (s *Submission) BlameRefusal(ctx context.Context, err error) error {
	refused, ok := errors.AsType[*program.CompileError](err)
	if !ok || s == nil {
		return err
	}
	if _, ours := s.proveBuild(ctx, s.suite.Cases()); ours != nil {
		return ours
	}
	if lacks := s.libraryLacked(ctx, refused.Log); lacks != "" {
		return errors.New(lacks)
	}
	return err
}
