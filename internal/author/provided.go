package author

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"grader/cases"
	"grader/internal/jury"
	"grader/internal/submission"
	"grader/internal/text"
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
		if !v.Host.IsCode(id, settings.Includes[id]) {
			continue
		}
		f := v.prove(ctx, id, language.Include, false)
		if f != nil && f.Status == Skipped {
			// The files can stand in for a submission, as they are laid over it anyway.
			plans, _ := v.Jury.Plan(ctx, &submission.Source{Name: language.Include, Files: settings.Includes[id]}, id, nil)
			for _, plan := range plans {
				if _, err := v.Jury.Build(ctx, plan); errors.Is(err, jury.ErrProvided) {
					f = &Finding{Status: Failed, Message: text.Visible(language.Include + ": " + err.Error())}
				}
			}
		}
		findings = append(findings, f)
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
	proven, err := v.Jury.Proves(ctx, t, language, isDriver)
	switch {
	case proven:
		return nil
	case err != nil:
		return &Finding{Status: Failed, Message: text.Visible(file + ": " + err.Error())}
	}
	return &Finding{Status: Skipped, Message: text.Visible(fmt.Sprintf("nothing proves %s: list a submission in %s that uses it, with expect: AC", file, language))}
}
