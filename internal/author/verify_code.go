package author

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"grader/cases"
	"grader/internal/base/text"
	"grader/internal/judge/jury"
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
		if err == nil && c.Needs().Language != "" {
			err = v.Host.CheckLibrary(ctx, c.Needs())
		}
		if err != nil {
			return finding(Broken, c, err.Error())
		}
		switch proof := v.Jury.Prove(ctx, t, nil); {
		case proof.Failure != nil:
			return finding(Failed, c, proof.Failure.Err.Error())
		case !proof.Passed && c.Traits().GradesTests:
			return finding(Warning, c, "no tests are known to catch it; list your own under submissions:, with expect: AC")
		case !proof.Passed:
			return finding(Warning, c, "no solution shows that it can be passed; give the problem a reference")
		}
		return nil
	})
	var shared []*Finding
	for _, c := range v.usable {
		if c.Traits().SelfChecking && !c.Traits().GradesTests && !c.Group.Hidden && len(c.Secrets().Files) > 0 {
			shared = append(shared, &Finding{Status: Warning, Message: text.Visible(c.Origin() + " needs the hidden " +
				text.List(c.Secrets().Files) + ", so students see only its verdicts, and export student leaves it out; " +
				"list a helper that they may read under public:, and move hidden tests and their data to files of their own")})
		}
	}
	if skipped := v.Problem.Skipped(); len(skipped) > 0 {
		shared = append(shared, &Finding{Status: Warning, Message: text.Visible("the framework skips " + text.Count(len(skipped), "test") +
			", which no submission needs to pass: " + text.List(skipped) + "; turn on those that should count")})
	}
	v.drop(findings, Failed, Broken)
	// A file that does not load fails all its tests alike.
	findings = slices.DeleteFunc(append(findings, shared...), func(f *Finding) bool { return f == nil })
	findings = slices.CompactFunc(findings, func(a, b *Finding) bool { return a.Message == b.Message })
	v.report.add("unit tests", "a solution passes all "+text.Count(count, "test"), "some need attention", findings...)
}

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
	v.report.add("checks", "the reference meets the rules and memory checks of "+text.Count(count, "case"),
		"the reference fails a rule or a memory check", findings...)
}

// provided checks the code that the problem adds to submissions. Only a solution that passes with it proves it.
func (v *verifier) provided(ctx context.Context) {
	settings, err := v.Jury.Settings(ctx)
	if err != nil {
		v.report.note(Check{Name: "provided", Status: Broken, Summary: text.Visible(err.Error())})
		return
	}
	var findings []*Finding
	for _, id := range slices.Sorted(maps.Keys(v.Problem.Languages)) {
		language := v.Problem.Languages[id]
		if len(v.usable) == 0 || len(settings.Allow) > 0 && !slices.Contains(settings.Allow, id) {
			continue
		}
		hasFlags := language.Keys["flags"] != nil || language.Keys["run_flags"] != nil
		if hasFlags && language.Include == "" { // they may name an included file
			if err := v.Host.CheckFlags(ctx, id); err != nil {
				findings = append(findings, &Finding{Status: Failed, Message: text.Visible("the flags for " + id + ": " + err.Error())})
			}
		}
		if language.Driver != "" {
			findings = append(findings, v.prove(ctx, id, language.Driver, true))
		}
		if v.Host.IsCode(id, settings.Includes[id]) {
			findings = append(findings, v.prove(ctx, id, language.Include, false))
		}
	}
	if len(findings) == 0 {
		return
	}
	v.report.add("provided", "every driver and included file works with a solution",
		"some flags, drivers or included files are not known to work", findings...)
	if check := &v.report.Checks[len(v.report.Checks)-1]; check.Status == OK && len(check.Findings) > 0 {
		check.Status = Skipped
	}
}

// prove looks for a solution that passes the first case with a driver, or with the included files.
func (v *verifier) prove(ctx context.Context, language, file string, isDriver bool) *Finding {
	first := v.usable[max(0, slices.IndexFunc(v.usable, func(c *cases.Case) bool { return c.Runs() }))]
	t, err := v.Test(ctx, first)
	if err != nil {
		return fault(first, err)
	}
	switch proof := v.Jury.Prove(ctx, t, &jury.Frame{Language: language, Driver: isDriver}); {
	case proof.Passed:
		return nil
	case proof.Failure != nil:
		return &Finding{Status: Failed, Message: text.Visible(file + ": " + proof.Failure.Err.Error())}
	}
	message := fmt.Sprintf("nothing proves %s: list a submission in %s that uses it, with expect: AC", file, language)
	return &Finding{Status: Skipped, Message: text.Visible(message)}
}
