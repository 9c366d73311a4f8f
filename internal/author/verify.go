package author

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"grader/cases"
	"grader/internal/base/parallel"
	"grader/internal/base/text"
	"grader/internal/explain/hint"
	"grader/problems"
)

// VerifyOptions adjust Verify.
type VerifyOptions struct {
	// Full runs every submission on every case, however many time out.
	Full bool
	// Progress is called as each case and each submission is done with, one call at a time.
	Progress func(done, total int)
}

type verifier struct {
	*cases.Suite
	report *Report
	step   func()
	// usable holds the cases with no fault so far that would only fail again in the next check.
	usable []*cases.Case
}

// Verify checks that a problem is sound and its cases strong. It writes nothing to the problem, and its only error is the context's.
func Verify(ctx context.Context, suite *cases.Suite, options VerifyOptions) (*Report, error) {
	p := suite.Problem
	v := verifier{Suite: suite, usable: slices.Clone(suite.Cases()), report: &Report{
		Problem: p.Name, Status: OK, Cases: len(suite.Cases()), Ignored: p.Warnings, Submissions: []Listed{}, Limits: []Headroom{},
	}}
	var mu sync.Mutex
	done := 0
	v.step = func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		if options.Progress != nil {
			options.Progress(done, len(suite.Cases())+len(p.Submissions))
		}
	}
	if !v.needs(ctx) { // every other check would only repeat that
		return v.report, ctx.Err()
	}
	v.inputs(ctx)
	v.duplicates(ctx)
	v.answers(ctx)
	v.unitTests(ctx)
	v.checks(ctx)
	v.submissions(ctx, options.Full)
	v.provided(ctx)
	v.limits()
	v.generator(ctx) // late, so that a generator seeded by the clock has time to differ
	v.hints(ctx)
	return v.report, ctx.Err()
}

// each runs a check on the usable cases, side by side.
func (v *verifier) each(ctx context.Context, check func(c *cases.Case) *Finding) []*Finding {
	findings := make([]*Finding, len(v.usable))
	parallel.Each(ctx, v.Jury.Jobs(), len(v.usable), func(i int) { findings[i] = check(v.usable[i]) })
	return findings
}

func (v *verifier) drop(findings []*Finding, unusable ...Status) {
	var kept []*cases.Case
	for i, f := range findings {
		if f == nil || !slices.Contains(unusable, f.Status) {
			kept = append(kept, v.usable[i])
		}
	}
	v.usable = kept
}

func (v *verifier) count(matches func(*cases.Case) bool) (n int) {
	for _, c := range v.usable {
		if matches(c) {
			n++
		}
	}
	return n
}

func (v *verifier) inputs(ctx context.Context) {
	findings := v.each(ctx, func(c *cases.Case) *Finding {
		defer v.step()
		if err := CheckLegal(ctx, v.Suite, c); err != nil {
			return fault(c, err)
		}
		return nil
	})
	v.drop(findings, Failed, Broken)
	if len(v.Problem.Validators) == 0 && len(v.usable) == len(findings) {
		v.report.skip("inputs", "there is no validator")
		return
	}
	inputs := v.count((*cases.Case).TakesInput)
	v.report.add("inputs", fmt.Sprintf("%d legal", inputs),
		fmt.Sprintf("%d of %d unusable, and left out of the other checks", len(findings)-len(v.usable), len(findings)), findings...)
}

func (v *verifier) duplicates(ctx context.Context) {
	digests, findings := make([]string, len(v.usable)), make([]*Finding, len(v.usable))
	parallel.Each(ctx, v.Jury.Jobs(), len(v.usable), func(i int) {
		var err error
		if digests[i], err = question(ctx, v.Suite, v.usable[i]); err != nil {
			findings[i] = fault(v.usable[i], err)
		}
	})
	// Groups that are scored as a whole share cases by design, and a sample is often scored again.
	type key struct {
		digest string
		group  *problems.Group
	}
	first := map[key]*cases.Case{}
	for i, c := range v.usable {
		k := key{digests[i], nil}
		if c.Group.Scoring != problems.Each || c.Group.Points == 0 {
			k.group = c.Group
		}
		if other := first[k]; other == nil {
			first[k] = c
		} else if findings[i] == nil {
			findings[i] = finding(Warning, c, "has the same input as "+other.Name)
		}
	}
	v.report.add("duplicates", "none", "some inputs are repeated", findings...)
}

func (v *verifier) generator(ctx context.Context) {
	count := v.count(func(c *cases.Case) bool { return c.Generate != nil })
	if count == 0 {
		return
	}
	findings := v.each(ctx, func(c *cases.Case) *Finding {
		if c.Generate == nil {
			return nil
		}
		var digests [2]string
		for i, made := range []*cases.Case{c, cases.Trial(*c.Case)} { // the second is not taken from the cache
			input, err := v.Input(ctx, made)
			if err == nil {
				digests[i], err = input.Digest()
			}
			if err != nil {
				return fault(c, err)
			}
		}
		if digests[0] != digests[1] {
			return finding(Failed, c, "the same arguments and seed gave another input")
		}
		return nil
	})
	v.report.add("generator", "repeats "+text.Count(count, "input"),
		"does not repeat itself; take all randomness from the seed, its last argument", findings...)
}

func (v *verifier) hints(ctx context.Context) {
	file := hint.File(v.Problem)
	if _, err := fs.Stat(v.Problem.FS, file); err != nil || !hint.Offered(v.Problem) || len(v.usable) < len(v.Cases()) {
		return
	}
	check := Check{Name: "hints", Status: OK, Summary: file + " is up to date"}
	if stale, err := hint.Stale(ctx, v.Suite); err != nil {
		check.Status, check.Summary = Warning, text.Visible(file+" could not be checked: "+err.Error())
	} else if stale {
		check.Status, check.Summary = Warning, file+" is out of date; grader case refresh writes it again"
	}
	v.report.note(check)
}
