package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/internal/submission"
)

// Submission is a student's program, ready to be tried on cases.
type Submission struct {
	*build
	suite   *cases.Suite
	source  *submission.Source
	options Options

	way    program.Way
	choice *program.Choice
	rivals []string // files that were tried, and could as well be the work
	passed int      // of the first cases, while choosing

	doesNotCompile bool // while choosing

	warmth warmth // see compareWarm

	refusal error                      // of the first build, when others work
	others  memo.Map[*build]           // the builds that tests ask for
	tried   map[*cases.Case]CaseResult // while choosing how to run it
}

// build is one way in which a submission is built.
type build struct {
	jury     *jury.Jury
	plan     *program.Plan
	language string
	log      string
	notes    []string
	built    memo.Once[*jury.Player]
}

func (b *build) player(ctx context.Context) (*jury.Player, error) {
	return b.built.Get(ctx, func() (*jury.Player, error) {
		player, err := b.jury.Build(ctx, b.plan)
		if err == nil {
			context.AfterFunc(ctx, player.Rest)
		}
		return player, err
	})
}

// Prepare builds a submission, and chooses how to run one that could run several ways.
// With a compile error it returns the submission too.
func Prepare(ctx context.Context, suite *cases.Suite, source *submission.Source, options Options) (*Submission, error) {
	if err := SettleLimits(ctx, suite); err != nil {
		return nil, err
	}
	return prepare(ctx, suite, source, options)
}

func prepare(ctx context.Context, suite *cases.Suite, source *submission.Source, options Options) (s *Submission, err error) {
	j, choice := suite.Jury, options.Choice
	if choice == nil {
		if choice, err = j.Ways(ctx, source, options.Language, nil); err != nil {
			return nil, err
		}
	}
	options.Jobs = cmp.Or(options.Jobs, j.Jobs())
	ways := make([]*Submission, len(choice.Ways))
	for i, way := range choice.Ways {
		ways[i] = (&Submission{suite: suite, source: source, options: options, choice: choice, way: way}).with(way.Plan)
	}
	s = ways[0]
	if bare, _ := s.plan.WithoutOwnData(); len(ways) == 1 && bare == nil {
		err = s.compile(ctx, s.build)
	} else {
		s, err = choose(ctx, ways)
	}
	if _, refused := errors.AsType[*program.CompileError](err); refused && s.compilesOtherwise(ctx) {
		s.refusal, s.log, err = err, "", nil
	}
	return s, err
}

// compilesOtherwise reports whether some case has a build that works, though the first does not.
func (s *Submission) compilesOtherwise(ctx context.Context) bool {
	return slices.ContainsFunc(s.suite.Cases(), func(c *cases.Case) bool {
		if s.jury.BuildOf(c.Case) == s.jury.FirstBuild() {
			return false
		}
		_, _, err := s.testAndBuild(ctx, c)
		_, refused := errors.AsType[*program.CompileError](err)
		return !refused
	})
}

// with returns the submission as a plan builds it.
func (s *Submission) with(plan *program.Plan) *Submission {
	return &Submission{suite: s.suite, source: s.source, options: s.options, choice: s.choice, way: s.way,
		build: &build{jury: s.suite.Jury, plan: plan, language: plan.Language, notes: slices.Concat(s.source.Notes, plan.Notes)}}
}

// testAndBuild returns a case's test, and the build of the submission that it runs.
func (s *Submission) testAndBuild(ctx context.Context, c *cases.Case) (*jury.Test, *build, error) {
	t, err := s.suite.Test(ctx, c)
	if err != nil || t.Call.Build == s.jury.FirstBuild() {
		return t, s.build, cmp.Or(err, s.refusal)
	}
	b, err := s.others.Get(ctx, fmt.Sprintf("%p", t.Call.Build), func() (*build, error) {
		choice, err := s.jury.Ways(ctx, s.source, s.language, cmp.Or(t.Call.Build, &jury.Build{}))
		if unusable, ok := errors.AsType[*submission.UnusableError](err); ok { // it serves other cases
			return nil, &program.CompileError{Log: unusable.Reason}
		} else if err != nil {
			return nil, err
		}
		chosen := max(0, slices.IndexFunc(choice.Ways, func(w program.Way) bool { return w.File == s.way.File && w.Driver == s.plan.Driver }))
		b := &build{jury: s.jury, plan: choice.Ways[chosen].Plan, language: s.language}
		if bare, _ := b.plan.WithoutOwnData(); bare != nil && s.plan != s.way.Plan {
			b.plan = bare
		}
		return b, s.compile(ctx, b)
	})
	return t, b, err
}

// compile learns whether a build works. When the store knows, nothing is built until a case must run.
func (s *Submission) compile(ctx context.Context, b *build) error {
	var known buildOutcome
	if !s.load(buildKey(b.plan), &known) {
		built, err := b.player(ctx)
		refused := new(program.CompileError)
		switch {
		case errors.As(err, &refused):
			known = buildOutcome{Log: text.Visible(refused.Log), Failed: true}
		case err != nil:
			return err
		default:
			known = buildOutcome{Log: text.Visible(built.Log), Language: built.Language,
				Notes: slices.DeleteFunc(slices.Clone(built.Notes), func(note string) bool { return slices.Contains(b.plan.Notes, note) })}
		}
		if !refused.OverLimit {
			s.save(buildKey(b.plan), known)
		}
	}
	b.log = known.Log
	if known.Failed {
		return &program.CompileError{Log: known.Log}
	}
	b.language, b.notes = cmp.Or(known.Language, b.language), append(b.notes, known.Notes...)
	return nil
}
