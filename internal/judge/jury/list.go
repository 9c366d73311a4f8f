package jury

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/version"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
	"grader/problems"
)

// Lister is a kind whose entries stand for the tests that a run on a solution shows.
type Lister interface {
	// List runs a probe on a solution, which has the limits of the problem's own programs.
	List(ctx context.Context, j *Jury, p *Player, t *Test) ([]problems.Listed, error)
}

// ErrNeedsTime is what a Lister returns when the tests were getting on, but all of them together passed the time limit.
var ErrNeedsTime = errors.New("the tests together passed the time limit")

const longestListing = 10 * time.Minute

// List returns the tests that a probe shows on the first solution that shows any.
func (j *Jury) List(ctx context.Context, t *Test) ([]problems.Listed, error) {
	var failure error
	ran := false
	for _, s := range j.solutions(ctx, t.Call.Build) {
		for _, plan := range s.ways {
			tests, err := j.listOn(ctx, s, plan, t)
			if slices.ContainsFunc(tests, func(t problems.Listed) bool { return !t.Skipped }) {
				return tests, nil
			}
			ran, failure = true, cmp.Or(failure, err)
		}
	}
	if ran {
		return nil, failure
	}
	if r := j.problem.Reference; r != nil && r.Path != "" {
		_, failure = j.planAs(ctx, role{referenceTitle, *r}, t.Call.Build)
	}
	return nil, cmp.Or(failure, errors.New("the problem has no solution that can run them here"))
}

// AllPassed reports whether a list has tests, and the program that it was made on passed each.
func AllPassed(tests []problems.Listed) bool {
	return len(tests) > 0 && !slices.ContainsFunc(tests, func(t problems.Listed) bool { return !t.Passed && !t.Skipped })
}

// PassesEmpty reports whether all of a probe's tests pass on the first solution with its files emptied.
func (j *Jury) PassesEmpty(ctx context.Context, t *Test) bool {
	solutions := j.solutions(ctx, t.Call.Build)
	if len(solutions) == 0 {
		return false
	}
	files := lists.Map(solutions[0].files, func(f submission.File) submission.File {
		if l := syntax.ByExtension(f.Path); l != nil { // a file with nothing in it is refused
			return submission.File{Path: f.Path, Data: []byte(l.LineComment + " empty\n")}
		}
		return submission.File{Path: f.Path}
	})
	plans, err := j.Plan(ctx, &submission.Source{Name: "empty", Files: files}, "", t.Call.Build)
	test, keyErr := t.Key()
	if err != nil || keyErr != nil {
		return false
	}
	data, _ := j.Remember(digest.Of("passes empty", version.Version, plans[0].Key, test, j.Isolation()), func() ([]byte, error) {
		tests, _ := j.runProbe(ctx, plans[0], nil, t, 0) // most cannot even be built
		return []byte(strconv.FormatBool(AllPassed(tests))), ctx.Err()
	})
	return string(data) == "true"
}

// listOn keeps only a list, as a failure may be mended by installing something.
func (j *Jury) listOn(ctx context.Context, s *solution, plan *program.Plan, t *Test) (tests []problems.Listed, err error) {
	test, err := t.Key()
	if err != nil {
		return nil, err
	}
	var args []string
	if s.isReference {
		args = j.problem.Reference.Args
	}
	data, err := j.Remember(digest.Of("lists", version.Version, plan.Key, args, test, j.Isolation()), func() ([]byte, error) {
		tests, err := j.runProbe(ctx, plan, args, t, longestListing)
		if err != nil {
			return nil, err
		}
		return json.Marshal(tests)
	})
	if err == nil {
		err = json.Unmarshal(data, &tests)
		return tests, err
	}
	failure := &Error{Summary: "the run failed", Log: err.Error()}
	if refused, ok := errors.AsType[*program.CompileError](err); ok {
		failure = &Error{Summary: "it does not compile", Log: message([]byte(refused.Log))}
	} else if own, ok := errors.AsType[*Error](err); ok {
		failure = own
	}
	summary := fmt.Sprintf("on %s, %s%s", s.title(), failure.Summary, needs(failure.Log))
	return nil, &Error{Summary: summary, Log: failure.Log}
}

// runProbe gives tests that need it more time, up to longest.
func (j *Jury) runProbe(ctx context.Context, plan *program.Plan, args []string, t *Test, longest time.Duration) ([]problems.Listed, error) {
	built, err := j.host.Build(ctx, plan)
	if err != nil {
		return nil, err
	}
	limits := j.ownLimits
	limits.Wall = max(limits.Wall, 3*limits.CPU, j.Limits(plan.Language).Wall)
	for {
		tests, err := t.Kind().(Lister).List(ctx, j, &Player{Program: built, Limits: limits, args: args}, t)
		if !errors.Is(err, ErrNeedsTime) || limits.CPU >= longest {
			return tests, err
		}
		limits.CPU, limits.Wall = min(8*limits.CPU, longest), 8*limits.Wall
	}
}
