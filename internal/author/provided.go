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
		if language.Include == "" && (language.Keys["flags"] != nil || language.Keys["run_flags"] != nil) { // they may name an included file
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
	v.report.add("provided", "every driver and included file works with a solution", "some flags, drivers or included files are not known to work", findings...)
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
	return &Finding{Status: Skipped, Message: text.Visible(fmt.Sprintf("nothing proves %s: list a submission in %s that uses it, with expect: AC", file, language))}
}
