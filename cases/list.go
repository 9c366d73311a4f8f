package cases

import (
	"context"

	"grader/internal/base/parallel"
	"grader/internal/build/program"
	"grader/internal/judge/jury"
	"grader/problems"
)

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
	if ctx.Err() != nil {
		return ctx.Err()
	}
	lists := map[string]problems.List{}
	for i, probe := range probes {
		lists[probe.Key] = shown[i]
	}
	return p.TakeLists(lists)
}
