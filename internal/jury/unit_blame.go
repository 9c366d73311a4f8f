package jury

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/digest"
	"grader/internal/program"
	"grader/internal/submission"
	"grader/internal/unittest"
)

// A unit test is broken when none of the problem's own solutions passes it. A problem
// with no solution shows that only by an error in the file that no student could cause.

// suiteBuild returns the one build that all the tests of a suite share.
func (j *Jury) suiteBuild(suite *unittest.Suite) *Build {
	build, _ := j.suiteBuilds.LoadOrStore(suite, &Build{Suite: suite})
	return build.(*Build)
}

// suiteSolutions lists the reference and the accepted submissions, as a suite builds them.
func (j *Jury) suiteSolutions(ctx context.Context, build *Build) []solution {
	all, _ := j.tested.Get(ctx, fmt.Sprintf("%p", build), func() (all []solution, _ error) { // one that cannot be planned is verify's to report
		if r := j.problem.Reference; r != nil && r.Path != "" {
			if plan, err := j.planAs(ctx, role{referenceTitle, *r}, build); err == nil {
				all = append(all, solution{r.Path, plan})
			}
		}
		for _, listed := range j.problem.Submissions {
			if !slices.Equal(listed.Expect, []string{string(AC)}) || len(listed.Permit) > 0 {
				continue
			}
			if source, err := submission.ReadFS(j.problem.FS, listed.Path); err == nil {
				if plans, err := j.Plan(ctx, source, listed.Language, build); err == nil {
					all = append(all, solution{listed.Path, plans[0]})
				}
			}
		}
		return all, ctx.Err()
	})
	return all
}

// proveSuite looks for a solution for which works returns nil. With no solution there is neither proof nor blame.
func (j *Jury) proveSuite(ctx context.Context, build *Build, works func(*program.Plan) error) (proven bool, blame error) {
	for _, s := range j.suiteSolutions(ctx, build) {
		err := works(s.Plan)
		if err == nil {
			return true, nil
		}
		log := err.Error()
		if refused, ok := errors.AsType[*program.CompileError](err); ok {
			log = refused.Log
		}
		if blame == nil {
			blame = &Error{Summary: fmt.Sprintf("the tests in %s may be broken: the problem's own solution %s fails them", build.Suite.File.Path, s.Path),
				Log: message([]byte(log)), Cause: ErrProvided}
		}
	}
	return false, blame
}

func (j *Jury) buildSolution(ctx context.Context, plan *program.Plan) (*Player, error) {
	return j.programs.Get(ctx, "solution:"+plan.Key, func() (*Player, error) {
		built, err := j.host.Build(ctx, plan)
		return &Player{Program: built, Limits: j.ownLimits}, err
	})
}

// blameSuiteFiles returns an error if a log shows a fault in the teacher's files that no student could have caused.
func (j *Jury) blameSuiteFiles(ctx context.Context, plan *program.Plan, suite *unittest.Suite, log string) error {
	provided := plan.Provided(program.Settings{Includes: map[string][]submission.File{plan.Language: suite.Files()}})
	if complaint, inside := provided.Complaint(log); inside && j.host.IsBroken(ctx, provided, complaint) {
		return &Error{Summary: fmt.Sprintf("the problem's own file %s is broken at line %s", complaint.File, complaint.Line), Log: message([]byte(log)), Cause: ErrProvided}
	}
	return nil
}

// blameUnitTest returns an error if a submission's failure of a test is the test's.
func (j *Jury) blameUnitTest(ctx context.Context, p *Player, t *Test, o Outcome) error {
	if proven, err := j.ProveUnitTest(ctx, t); proven || err != nil {
		return err
	}
	return j.blameSuiteFiles(ctx, p.Plan(), t.Call.Build.Suite, string(p.Tidy(o.Stderr.Text())))
}

// ProveUnitTest reports whether one of the problem's solutions passes a test. If it has some and none does, that is the error.
func (j *Jury) ProveUnitTest(ctx context.Context, t *Test) (bool, error) {
	key, err := t.Key()
	if err != nil {
		return false, err
	}
	return j.proveSuite(ctx, t.Call.Build, func(plan *program.Plan) error {
		_, err := j.Remember(digest.Of("passes", plan.Key, key), func() ([]byte, error) {
			own, err := j.buildSolution(ctx, plan)
			if err != nil {
				return nil, err
			}
			o, ruling, err := j.try(ctx, own, t, RunOptions{})
			if err == nil && ruling.Verdict != AC {
				err = errors.New(ruling.Message + "\n" + string(own.Tidy(o.Stderr.Text())))
			}
			return []byte(AC), err
		})
		return err
	})
}

// buildTested is Build for a plan with unit tests.
func (j *Jury) buildTested(ctx context.Context, plan *program.Plan, suite *unittest.Suite) (*Player, error) {
	p, err := j.player(ctx, plan)
	refused, ok := errors.AsType[*program.CompileError](err)
	if !ok {
		if err == nil && suite.Secret {
			p.Log = plan.WithoutQuotes(p.Log, suite.Files())
		}
		return p, err
	}
	proven, blame := j.proveSuite(ctx, j.suiteBuild(suite), func(own *program.Plan) error {
		_, err := j.buildSolution(ctx, own)
		return err
	})
	if !proven && blame == nil {
		blame = j.blameSuiteFiles(ctx, plan, suite, refused.Log)
	}
	if blame != nil {
		return nil, blame
	}
	if suite.Secret {
		log := plan.WithoutQuotes(refused.Log, suite.Files()) + "\nthe hidden tests do not compile with the submission; messages about their files are left out"
		err = &program.CompileError{Log: strings.TrimSpace(log), OverLimit: refused.OverLimit}
	}
	return nil, err
}
