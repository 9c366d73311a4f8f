package cases

import (
	"context"
	"slices"

	"grader/internal/base/parallel"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/problems"
)

const ignoredSubmissions = "they all pass on an empty submission\n" +
	"a file of tests, or one that it brings along, may hold the code that they test; move that code to a file that students hand in"

// listTests runs a problem's probes on its solutions, and loads it again with what they show.
func listTests(ctx context.Context, host *program.Host, p *problems.Problem) error {
	probes := p.Probes()
	if len(probes) == 0 {
		return nil
	}
	s := &Suite{Problem: p, Host: host, Jury: jury.New(host, p)}
	defer s.Close() //nolint:errcheck // it only frees temporary data
	shown := make([]problems.List, len(probes))
	parallel.Each(ctx, s.Jury.Jobs(), len(probes), func(i int) {
		t, err := s.Unanswered(ctx, Trial(probes[i].Case))
		if err == nil {
			shown[i].Tests, err = s.Jury.List(ctx, t)
		}
		if err != nil {
			shown[i].Fault = err.Error()
		}
	})
	if s.ignoresSubmissions(ctx, probes, shown) {
		for i := range shown {
			shown[i] = problems.List{Fault: ignoredSubmissions, Refused: true}
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	lists := map[string]problems.List{}
	for i, probe := range probes {
		lists[probe.Key] = shown[i]
	}
	return p.TakeLists(lists)
}

// ignoresSubmissions reports a problem that has only listed tests, and gives full marks for no code.
// Where it has other cases too, such tests may rightly check no more than style.
func (s *Suite) ignoresSubmissions(ctx context.Context, probes []problems.Probe, shown []problems.List) bool {
	count := 0
	for _, g := range s.Problem.Groups {
		count += len(g.Cases)
	}
	if count > len(probes) || slices.ContainsFunc(shown, func(l problems.List) bool { return !jury.AllPassed(l.Tests) }) {
		return false
	}
	return !slices.ContainsFunc(probes, func(probe problems.Probe) bool {
		t, err := s.Unanswered(ctx, Trial(probe.Case))
		return err != nil || !s.Jury.PassesEmpty(ctx, t)
	})
}
