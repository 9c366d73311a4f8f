package author

import (
	"context"

	"grader/cases"
	"grader/internal/base/text"
)

// checks holds the reference to the rules and the memory checks. It need be no model solution,
// so that only warns, unless students would get a judge error.
func (v *verifier) checks(ctx context.Context) {
	count := v.count(func(c *cases.Case) bool { return c.Traits().ReadsSource || c.Memcheck != "" })
	if count == 0 || v.Problem.Reference == nil {
		return
	}
	findings := v.each(ctx, func(c *cases.Case) *Finding {
		t, err := v.Test(ctx, c)
		why := ""
		if err == nil {
			why, err = v.Jury.CheckReference(ctx, t)
		}
		if err != nil {
			return finding(Broken, c, err.Error())
		} else if why != "" {
			if failure := v.Jury.Prove(ctx, t, nil).Failure; failure != nil && c.Traits().ReadsSource {
				return finding(Failed, c, failure.Err.Error())
			}
			return finding(Warning, c, why)
		}
		return nil
	})
	v.report.add("checks", "the reference meets the rules and memory checks of "+text.Count(count, "case"), "the reference fails a rule or a memory check", findings...)
}
