package runner

import (
	"context"
	"slices"

	"grader/cases"
	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/memo"
	"grader/internal/base/text"
	"grader/internal/explain/advice"
	"grader/internal/explain/examine"
	"grader/internal/explain/experiment"
	"grader/internal/explain/tweak"
	"grader/internal/judge/jury"
	"grader/problems"
)

// testsOf returns the tests of those cases that run a build, and their keys.
func (s *Submission) testsOf(ctx context.Context, b *build, list []*cases.Case) (tests []*jury.Test, keys []string) {
	for _, c := range list {
		if t, own, err := s.testAndBuild(ctx, c); err == nil && own == b && c.Runs() {
			tests, keys = append(tests, t), append(keys, s.caseKey(ctx, c))
		}
	}
	return tests, keys
}

// examine takes a second look at one case, unless the store knows what that shows.
func (s *Submission) examine(ctx context.Context, work advice.Work, c *cases.Case, failure *advice.Case,
	failed, passed []*cases.Case) (seen advice.Findings) {
	const mostChecks = 4 // failing cases, and passing ones, against which a finding is checked
	t, b, err := s.testAndBuild(ctx, c)
	if err != nil {
		return seen
	}
	subject := examine.Subject{Jury: s.jury, Test: t, Case: failure}
	var failedKeys, passedKeys []string
	if b.plan.CanBeWatched() {
		subject.Failed, failedKeys = s.testsOf(ctx, b, spread(failed, mostChecks))
		subject.Passed, passedKeys = s.testsOf(ctx, b, spread(passed, mostChecks))
	}
	key := digest.Of("advice", advice.Version, s.caseKey(ctx, c), failedKeys, passedKeys)
	if s.load(key, &seen) {
		return seen
	}
	if subject.Player, err = b.player(ctx); err != nil {
		return seen
	}
	if seen = examine.Failure(ctx, work, subject); ctx.Err() == nil {
		s.save(key, seen)
	}
	return seen
}

// spread picks at most so many cases, from the first to the last.
func spread(list []*cases.Case, most int) (picked []*cases.Case) {
	for i := 0; i < most && len(list) > 0; i++ {
		picked = append(picked, list[i*(len(list)-1)/(most-1)])
	}
	return slices.Compact(picked)
}

// furtherTests are those of one problem, by the cases that are dropped.
type furtherTests struct{ memo.Map[[]*jury.Test] }

// experiment looks for an edit that mends a program, unless the store knows the answer.
func (s *Submission) experiment(ctx context.Context, work advice.Work, failed *cases.Case) (found *Edit) {
	p := s.suite.Problem
	_, b, err := s.testAndBuild(ctx, failed)
	if err != nil || p.Reference == nil || p.Interactor != nil || b.plan.Suite() != nil {
		return nil
	}
	visible := lists.Filter(withoutDropped(s.suite.Cases(), s.options.Drop), func(c *cases.Case) bool { return !c.Group.Hidden && c.Runs() })
	others := lists.Filter(visible, func(c *cases.Case) bool { return c != failed })
	tests, keys := s.testsOf(ctx, b, append([]*cases.Case{failed}, others...))
	if len(tests) != len(visible) { // some take another build
		return nil
	}
	programs := slices.Concat([]problems.Program{*p.Reference}, p.Validators)
	if p.Generator != nil {
		programs = append(programs, *p.Generator)
	}
	for _, own := range programs {
		keys = append(keys, digest.Of(own, s.jury.SourceKey(ctx, own.Path)))
	}
	key := digest.Of("experiment", experiment.Version, tweak.Version, keys)
	if s.load(key, &found) {
		return found
	}
	subject := experiment.Subject{Jury: s.jury, Code: advice.ReadCode(work.Syntax, work.Files), Visible: tests}
	subject.Further = func() ([]*jury.Test, error) {
		return jury.Kept[furtherTests](&s.jury.State).Get(ctx, digest.Of(s.options.Drop), func() ([]*jury.Test, error) {
			return experiment.Further(ctx, s.suite, visible)
		})
	}
	if subject.Player, err = b.player(ctx); err != nil {
		return nil
	}
	edit, err := experiment.Find(ctx, subject)
	if edit != nil {
		found = &Edit{File: edit.File, Line: edit.Line, Text: text.Visible(edit.Text)}
	}
	if err == nil && ctx.Err() == nil {
		s.save(key, found)
	}
	return found
}
