package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"grader/cases"
	"grader/internal/jury"
	"grader/internal/memo"
	"grader/internal/program"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/internal/text"
)

// Submission is a student's program, ready to be tried on cases.
type Submission struct {
	suite    *cases.Suite
	options  Options
	plan     *program.Plan
	language string
	limits   sandbox.Limits
	log      string
	notes    []string

	program  memo.Once[*program.Program]
	prepared atomic.Pointer[sandbox.Command]
	tried    map[*cases.Case]CaseResult // while choosing how to run it
}

// Prepare builds a submission, and chooses how to run one that could run two ways.
// With a compile error it returns the submission too.
func Prepare(ctx context.Context, suite *cases.Suite, source *submission.Source, options Options) (*Submission, error) {
	if err := SettleLimits(ctx, suite); err != nil {
		return nil, err
	}
	return prepare(ctx, suite, source, options)
}

func prepare(ctx context.Context, suite *cases.Suite, source *submission.Source, options Options) (*Submission, error) {
	settings, err := suite.Jury.Settings(ctx)
	if err != nil {
		return nil, err
	}
	settings.Language = options.Language
	plans, err := suite.Host.Plan(ctx, source, settings)
	if err != nil {
		return nil, err
	}
	options.Jobs = cmp.Or(options.Jobs, suite.Host.Pool.Jobs())
	ways := make([]*Submission, len(plans))
	for i, plan := range plans {
		ways[i] = &Submission{suite: suite, options: options, plan: plan, language: plan.Language, notes: slices.Concat(source.Notes, plan.Notes)}
	}
	if len(ways) == 1 {
		return ways[0], ways[0].compile(ctx)
	}
	return choose(ctx, ways[0], ways[1])
}

// compile learns whether the submission builds. When the store knows, nothing is built until a case must run.
func (s *Submission) compile(ctx context.Context) error {
	var known buildOutcome
	if !s.load(buildKey(s.plan), &known) {
		built, err := s.build(ctx)
		refused := new(program.CompileError)
		switch {
		case errors.As(err, &refused):
			known = buildOutcome{Log: text.Visible(refused.Log), Failed: true}
		case err != nil:
			return err
		default:
			known = buildOutcome{Log: text.Visible(built.Log), Language: built.Language,
				Notes: slices.DeleteFunc(slices.Clone(built.Notes), func(note string) bool { return slices.Contains(s.plan.Notes, note) })}
		}
		if !refused.OverLimit {
			s.save(buildKey(s.plan), known)
		}
	}
	if s.log = known.Log; known.Failed {
		return &program.CompileError{Log: known.Log}
	}
	s.language, s.notes = cmp.Or(known.Language, s.language), append(s.notes, known.Notes...)
	l := s.suite.Problem.LimitsFor(s.language)
	s.limits = sandbox.Limits{CPU: l.Time, Wall: l.Wall, Memory: l.Memory, Output: l.Output}
	return nil
}

func (s *Submission) build(ctx context.Context) (*program.Program, error) {
	return s.program.Get(ctx, func() (*program.Program, error) { return s.suite.Host.Build(ctx, s.plan) })
}

// auditionCases is more than a scratch main is likely to match by printing its examples.
const auditionCases = 5

// choose keeps the way that passes more of the first visible cases; the file's own entry point on a tie.
func choose(ctx context.Context, own, driven *Submission) (*Submission, error) {
	all := own.suite.Cases()
	first := slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool { return c.Group.Hidden })
	if len(first) == 0 {
		first = all
	}
	first = first[:min(len(first), auditionCases)]

	ownPassed, ownErr := own.audition(ctx, first)
	if ownErr != nil && ownPassed != doesNotCompile {
		return own, ownErr
	}
	if ownPassed == len(first) {
		own.notes = append(own.notes, "ran as a program, not through the driver: it passes the first cases that way")
		return own, nil
	}
	drivenPassed, err := driven.audition(ctx, first)
	if err != nil && drivenPassed != doesNotCompile {
		return driven, err
	}
	tally := fmt.Sprintf("as a program it %s, and through the driver it %s", passes(ownPassed, len(first)), passes(drivenPassed, len(first)))
	if drivenPassed > ownPassed {
		driven.notes = append(driven.notes, "ran as a function: "+tally)
		return driven, nil
	}
	if ownErr == nil {
		own.notes = append(own.notes, "ran as a program: "+tally)
	}
	return own, ownErr
}

const doesNotCompile = -1

func passes(passed, of int) string {
	if passed == doesNotCompile {
		return "does not compile"
	}
	return fmt.Sprintf("passes %d of the first %s", passed, text.Count(of, "case"))
}

// audition counts the cases that this way passes. A judge error leaves the choice, and so the grade, open.
func (s *Submission) audition(ctx context.Context, first []*cases.Case) (passed int, err error) {
	if err := s.compile(ctx); err != nil {
		if refused := new(program.CompileError); errors.As(err, &refused) {
			passed = doesNotCompile
		}
		return passed, err
	}
	tried := map[*cases.Case]CaseResult{}
	for i, outcome := range s.judgeAll(ctx, first, nil) {
		switch tried[first[i]] = outcome; outcome.Verdict {
		case AC:
			passed++
		case JE:
			return 0, &jury.Error{Summary: fmt.Sprintf("case %s could not be judged%s", outcome.Name, ifVisible(outcome)),
				Log: strings.TrimSpace(outcome.Message + "\n" + outcome.StaffMessage)}
		}
	}
	s.tried = tried
	return passed, ctx.Err()
}

func ifVisible(outcome CaseResult) string {
	if outcome.Hidden {
		return ""
	}
	return ": " + outcome.Message
}
