package jury

import (
	"context"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/judge/unittest"
)

// unearned says why a unit test's points may come from a trick, or returns "". What a solution does too is no trick.
func (j unit) unearned(ctx context.Context, t *Test, doubts []unittest.Doubt) string {
	if len(doubts) == 0 {
		return ""
	}
	doubts = slices.Clone(doubts)
	for _, s := range j.solutions(ctx, t.Call.Build) {
		for _, plan := range s.ways {
			p, err := j.programs.Get(ctx, digest.Of("solution", plan.Key, []string(nil)), func() (*Player, error) { return j.player(ctx, plan) })
			if err != nil {
				continue
			}
			own, _ := j.run(ctx, p, t, RunOptions{}) // one that cannot run excuses nothing
			doubts = slices.DeleteFunc(doubts, func(d unittest.Doubt) bool {
				return slices.ContainsFunc(own.unit.Doubts, func(shared unittest.Doubt) bool { return shared.Kind == d.Kind })
			})
			if len(doubts) == 0 {
				return ""
			}
		}
	}
	return brief(doubts[0].Reason)
}
