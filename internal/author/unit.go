package author

import (
	"context"
	"slices"

	"grader/cases"
	"grader/internal/base/text"
)

// unitTests checks that a solution passes each of the teacher's unit tests, and that the visible ones need nothing hidden.
func (v *verifier) unitTests(ctx context.Context) {
	count := v.count(func(c *cases.Case) bool { return c.Traits().SelfChecking })
	if count == 0 {
		return
	}
	findings := v.each(ctx, func(c *cases.Case) *Finding {
		if !c.Traits().SelfChecking {
			return nil
		}
		t, err := v.Test(ctx, c)
		if err == nil {
			err = v.Host.CheckLibrary(ctx, c.Needs())
		}
		if err != nil {
			return finding(Broken, c, err.Error())
		}
		switch proof := v.Jury.Prove(ctx, t, nil); {
		case proof.Failure != nil:
			return finding(Failed, c, proof.Failure.Err.Error())
		case !proof.Passed:
			return finding(Warning, c, "no solution shows that it can be passed; give the problem a reference")
		}
		return nil
	})
	var shared []*Finding
	for _, c := range v.usable {
		if c.Traits().SelfChecking && !c.Group.Hidden && len(c.Secrets().Files) > 0 {
			shared = append(shared, &Finding{Status: Warning, Message: text.Visible(c.Origin() + " needs the hidden " +
				text.List(c.Secrets().Files) + ", so students see only its verdicts, and export student leaves it out; " +
				"list a helper that they may read under public:, and move hidden tests and their data to files of their own")})
		}
	}
	v.drop(findings, Failed, Broken)
	// A file that does not load fails all its tests alike.
	findings = slices.DeleteFunc(append(findings, shared...), func(f *Finding) bool { return f == nil })
	findings = slices.CompactFunc(findings, func(a, b *Finding) bool { return a.Message == b.Message })
	v.report.add("unit tests", "a solution passes all "+text.Count(count, "test"), "some need attention", findings...)
}
