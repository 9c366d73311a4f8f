package stress

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"grader/internal/author"
	"grader/internal/base/parallel"
	"grader/internal/explain/hint"
	"grader/runner"
)

// explain turns the failures into few findings: first for the submissions that get through the suite, then for the rest.
func (s *session) explain(ctx context.Context) {
	var through, caught []*subject
	for _, sub := range s.with(Failed) {
		if sub.FailsCase == "" {
			through = append(through, sub)
		} else {
			caught = append(caught, sub)
		}
	}
	hints := hint.New(s.suite)
	for _, left := range [][]*subject{through, caught} {
		for len(left) > 0 && ctx.Err() == nil {
			in, targets := s.widest(ctx, left)
			small, cutShort := s.shrink(ctx, in, targets)
			// The small input may catch more than it was made for.
			targets = s.failing(ctx, left, small)
			left = slices.DeleteFunc(left, func(sub *subject) bool { return slices.Contains(targets, sub) })
			finding := &Finding{Data: small.data, Args: append([]string{}, in.call.Args...), Seed: in.call.Seed,
				OriginalBytes: len(in.data), Shrunk: small != in, CutShort: cutShort, raw: in.call.model.Raw,
				call: author.CallOf(*small.trial.Case)}
			s.describe(ctx, finding, small, targets, hints)
			s.report.Findings = append(s.report.Findings, finding)
		}
	}
}

func (s *session) describe(ctx context.Context, finding *Finding, in *input, targets []*subject, hints *hint.Finder) {
	if utf8.Valid(in.data) {
		finding.Text = new(string(in.data))
	} else {
		finding.Binary = in.data
	}
	finding.Validated, finding.Vote = s.inputs.validated(), in.vote
	if in.call.tweaked {
		finding.TweakOf = in.call.model.Name
		finding.Unusual = !finding.Validated && !s.inputs.tweaks.For(in.call.model).IsUsual(string(in.data))
	}
	if s.suite.Problem.Reference != nil && s.suite.HasAnswer(in.trial) {
		finding.trial = in.trial
	}
	var outcomes []runner.CaseResult
	for _, sub := range targets {
		finding.Wanted = sub.FailsCase == "" || len(s.subjects) == 1
		outcome := sub.outcomes[in]
		if sub.onSuite == nil && !slow(outcome.Verdict) {
			s.screen(ctx, sub)
		}
		failure := Failure{Submission: sub.Name, Result: outcome}
		if outcome.Verdict == runner.WA {
			failure.Hint = hints.Find(ctx, &runner.Result{Cases: sub.onSuite}, hint.Run{Case: in.trial, Outcome: &outcome})
		}
		finding.Failures, outcomes = append(finding.Failures, failure), append(outcomes, outcome)
	}
	if finding.Wanted {
		finding.Dissenters = s.dissenters(outcomes)
	}
}

// slow verdicts are costly to get, so a submission that has one is run no more than it must be.
func slow(verdict runner.Verdict) bool { return verdict == runner.TLE }

// compared is how many inputs are tried on a whole class to choose one.
const compared = 16

// widest is the greedy step of a set cover: of the inputs that these submissions failed first, the one that most of them fail.
func (s *session) widest(ctx context.Context, left []*subject) (best *input, targets []*subject) {
	// The mistakes that took longest to find have the fewest inputs to choose from.
	rarest := slices.SortedStableFunc(slices.Values(left), func(a, b *subject) int { return b.Inputs - a.Inputs })
	var pool []*input
	for _, sub := range rarest {
		if len(pool) < compared && !slices.Contains(pool, sub.failed) {
			pool = append(pool, sub.failed)
		}
	}
	s.tryAll(ctx, left, pool)
	for _, in := range pool {
		failing := s.failing(ctx, left, in)
		if best == nil || cmp.Or(len(failing)-len(targets), len(best.data)-len(in.data)) > 0 {
			best, targets = in, failing
		}
	}
	return best, targets
}

func (s *session) tryAll(ctx context.Context, subjects []*subject, pool []*input) {
	parallel.Each(ctx, s.jobs, len(subjects), func(i int) {
		sub := subjects[i]
		for _, in := range pool {
			if _, known := sub.outcomes[in]; !known && !slow(sub.outcomes[sub.failed].Verdict) {
				sub.outcomes[in] = sub.program.Try(ctx, in.trial)
			}
		}
	})
}

func (s *session) failing(ctx context.Context, subjects []*subject, in *input) []*subject {
	s.tryAll(ctx, subjects, []*input{in})
	return slices.DeleteFunc(slices.Clone(subjects), func(sub *subject) bool {
		return slices.Contains([]runner.Verdict{"", runner.AC, runner.JE}, sub.outcomes[in].Verdict)
	})
}

// dissenters counts the commonest wrong output, when most of at least three submissions that pass the suite give it.
func (s *session) dissenters(outcomes []runner.CaseResult) int {
	votes, most, voters := map[string]int{}, 0, 0
	for _, outcome := range outcomes {
		if output := cmp.Or(outcome.OutputDigest, outcome.Message); outcome.Verdict == runner.WA {
			votes[output]++
			most = max(most, votes[output])
		}
	}
	for _, sub := range s.subjects {
		if sub.PassesSuite != nil && *sub.PassesSuite {
			voters++
		}
	}
	if voters < 3 || 2*most <= voters {
		return 0
	}
	return most
}
