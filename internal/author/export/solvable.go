package export

import (
	"context"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/problems"
	"grader/runner"
)

// checkSolvable returns an error for a case of p, a standalone copy, that the suite's solutions fail.
// The copy has no solutions, so there the failure would be taken for a student's.
func checkSolvable(ctx context.Context, suite *cases.Suite, p *problems.Problem) error {
	kept := map[string]bool{}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			kept[c.Name] = true
		}
	}
	list := slices.DeleteFunc(slices.Clone(suite.Cases()), func(c *cases.Case) bool { return !kept[c.Name] })
	return parallel.Try(ctx, suite.Jury.Jobs(), len(list), func(ctx context.Context, i int) error {
		if err := runner.CheckSolvable(ctx, suite, list[i]); err != nil {
			return fmt.Errorf("case %s: %w", list[i].Name, err)
		}
		return nil
	})
}
