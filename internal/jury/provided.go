package jury

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/program"
	"grader/internal/submission"
	"grader/problems"
)

// A failure is blamed on the problem's included files or driver in two cases: the error lies in one of them and
// no student could have caused it, or the problem's own solutions in that language fail in the same way.

// ErrProvided is the Cause of an *Error when an included file or a driver is broken.
var ErrProvided = errors.New("a file that the problem provides is broken")

// failing is how a build or a run failed: its messages, and for a run how it ended.
type failing struct{ log, end string }

// blameProvided returns an *Error if the failure of a plan is the problem's. repeat builds or runs another plan likewise.
func (j *Jury) blameProvided(ctx context.Context, plan *program.Plan, f failing, repeat func(*program.Plan) *failing) error {
	settings, err := j.Settings(ctx)
	provided := plan.Provided(settings)
	if err != nil || !provided.HasCode() {
		return err
	}
	complaint, inside := provided.Complaint(f.log)
	if !inside && complaint.File != "" {
		return nil
	}
	if inside && j.host.IsBroken(ctx, provided, complaint) {
		return &Error{Summary: fmt.Sprintf("the problem's own file %s is broken at line %s", complaint.File, complaint.Line), Log: message([]byte(f.log)), Cause: ErrProvided}
	}
	var alike error
	for _, s := range j.solutionsIn(ctx, plan.Language) {
		if s.Plan.Driver != plan.Driver {
			continue
		}
		own := repeat(s.Plan)
		if own == nil {
			return nil
		}
		if c, _ := provided.Complaint(own.log); c == complaint && own.end == f.end && (inside || f.end != "" || lastError(own.log) == lastError(f.log)) {
			alike = &Error{Summary: "the files that the problem adds to a submission may be broken: its own solution " + s.Path + " fails in the same way",
				Log: message([]byte(own.log)), Cause: ErrProvided}
		}
	}
	return alike
}

// lastError is the last line of a log, or what a linker did not find.
func lastError(log string) string {
	_, rest, found := strings.Cut(log, "undefined reference to")
	if !found {
		rest = log[strings.LastIndexByte(log, '\n')+1:]
	}
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

// blameBuild turns a compile error into the problem's, if it is.
func (j *Jury) blameBuild(ctx context.Context, plan *program.Plan, err error) error {
	refused, ok := errors.AsType[*program.CompileError](err)
	if !ok {
		return err
	}
	blame := j.blameProvided(ctx, plan, failing{log: refused.Log}, func(other *program.Plan) *failing {
		_, err := j.host.Build(ctx, other)
		if refused, ok := errors.AsType[*program.CompileError](err); ok {
			return &failing{log: refused.Log}
		}
		return nil
	})
	if blame != nil {
		return blame
	}
	return err
}

// blameCrash returns an error if a submission's crash on a test is the problem's.
func (j *Jury) blameCrash(ctx context.Context, p *Player, t *Test, o Outcome) error {
	crash := func(p *Player, o Outcome) *failing {
		return &failing{log: string(p.Tidy(o.Stderr.Text())), end: o.Failure(o.Limits)}
	}
	return j.blameProvided(ctx, p.Plan(), *crash(p, o), func(other *program.Plan) *failing {
		key, err := t.Key()
		if err != nil {
			return nil
		}
		f, _ := j.crashes.Get(ctx, other.Key+key, func() (*failing, error) { // a solution that cannot be run shows nothing
			built, err := j.player(ctx, other)
			if err != nil {
				return &failing{}, nil
			}
			o, ruling, err := j.try(ctx, built, t, RunOptions{})
			if err != nil || ruling.Verdict != RE {
				return nil, err
			}
			return crash(built, o), nil
		})
		return f
	})
}

// solution is one way to build a program that the problem holds to be right.
type solution struct {
	Path string
	Plan *program.Plan
}

// solutionsIn lists the reference and the accepted submissions that are in a language.
func (j *Jury) solutionsIn(ctx context.Context, language string) []solution {
	all, _ := j.solutions.Get(ctx, func() (all []solution, _ error) { // one that cannot be planned is verify's to report
		if r := j.problem.Reference; r != nil && r.Path != "" {
			if plan, err := j.plan(ctx, role{referenceTitle, *r}); err == nil {
				all = append(all, solution{r.Path, plan})
			}
		}
		for _, listed := range j.problem.Submissions {
			all = append(all, j.waysOfAccepted(ctx, listed)...)
		}
		return all, ctx.Err()
	})
	return slices.DeleteFunc(slices.Clone(all), func(s solution) bool { return s.Plan.Language != language })
}

func (j *Jury) waysOfAccepted(ctx context.Context, listed problems.Submission) (ways []solution) {
	if !slices.Equal(listed.Expect, []string{string(AC)}) {
		return nil
	}
	source, err := submission.ReadFS(j.problem.FS, listed.Path)
	if err != nil {
		return nil
	}
	plans, _ := j.Plan(ctx, source, listed.Language, nil)
	for _, plan := range plans {
		ways = append(ways, solution{listed.Path, plan})
	}
	return ways
}

// Proves reports whether a solution passes a test with the included files of a language, or with its driver.
// If none does, the error is an ErrProvided that one of them met, or nil.
func (j *Jury) Proves(ctx context.Context, t *Test, language string, driver bool) (proven bool, fault error) {
	for _, s := range j.solutionsIn(ctx, language) {
		if driver && !s.Plan.Driver {
			continue
		}
		var ruling Ruling
		player, err := j.Build(ctx, s.Plan)
		if err == nil {
			_, ruling, err = j.Try(ctx, player, t, RunOptions{})
		}
		if err == nil && ruling.Verdict == AC {
			return true, nil
		}
		if errors.Is(err, ErrProvided) {
			fault = err
		}
	}
	return false, fault
}
