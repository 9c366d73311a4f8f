package author

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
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
	v := verifier{Suite: suite, usable: slices.Clone(suite.Cases()),
		report: &Report{Problem: p.Name, Status: OK, Cases: len(suite.Cases()), Ignored: p.Warnings, Submissions: []Listed{}, Limits: []Headroom{}}}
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
	v.inputs(ctx)
	v.duplicates(ctx)
	v.answers(ctx)
	v.unitTests(ctx)
	v.checks(ctx)
	v.submissions(ctx, options.Full)
	v.provided(ctx)
	v.limits()
	v.timeouts()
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
	inputs := v.count(func(c *cases.Case) bool { return c.TakesInput() })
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

func (v *verifier) answers(ctx context.Context) {
	stored, running := v.count(statesOutcome), v.count(func(c *cases.Case) bool { return c.TakesInput() })
	if running == 0 && v.count(func(c *cases.Case) bool { return c.Traits().SelfChecking }) > 0 {
		return
	}
	checked := v.Problem.Interactor == nil && slices.ContainsFunc(v.usable, func(c *cases.Case) bool {
		return v.Rule(c).Mode == problems.Checker && v.HasAnswer(c) && !v.Rule(c).AnswerIsData
	})
	findings := v.each(ctx, func(c *cases.Case) *Finding {
		f, err := v.answer(ctx, c)
		if err != nil {
			return finding(Broken, c, err.Error())
		}
		return f
	})
	summary := fmt.Sprintf("%d stored and agreeing with the reference, %d given by it", stored, running-stored)
	v.drop(findings, Broken)
	switch {
	case hasReference(v.Problem) || slices.ContainsFunc(findings, func(f *Finding) bool { return f != nil }):
	case checked:
		summary = fmt.Sprintf("%d accepted by the checker; there is no reference", stored)
	default:
		v.report.skip("answers", "there is no reference to compare them with")
		return
	}
	faulty := "some check too little"
	if len(v.usable) < len(findings) {
		faulty = "some cannot be used"
	}
	if slices.ContainsFunc(findings, func(f *Finding) bool { return f != nil && f.Status == Failed }) {
		faulty = "the reference disagrees; if it is right, grader case refresh stores its answers"
	}
	v.report.add("answers", summary, faulty, findings...)
}

func (v *verifier) answer(ctx context.Context, c *cases.Case) (*Finding, error) {
	t, err := v.Test(ctx, c)
	if err != nil || t.Interactor != nil || !c.TakesInput() {
		return nil, err
	}
	if t.Expect.Answer != nil && t.Expect.Answer.Len() > v.Problem.Limits.Output && t.Compare.Mode != problems.Checker {
		return finding(Failed, c, "its answer is over the output limit of "+text.Size(v.Problem.Limits.Output)), nil
	}
	if why, err := objection(ctx, v.Suite, t); err != nil {
		return nil, err
	} else if why != "" {
		return finding(Broken, c, "the checker rejects the case's own answer: "+why), nil
	}
	if statesOutcome(c) && hasReference(v.Problem) {
		if why, err := disagreement(ctx, v.Suite, c); err != nil {
			return nil, err
		} else if why != "" {
			why += v.endingNote(ctx, c)
			return finding(Failed, c, "the reference's output does not match the stored answer: "+why), nil
		}
	}
	if file := c.Answer.File; file != "" && slices.ContainsFunc(c.Given, func(g problems.Given) bool { return g.Data.File == file && !namesFile(c, g.Name) }) {
		return finding(Warning, c, "the program is given its answer, "+text.OneLine(file)+"; keep answers out of a given folder"), nil
	}
	if what := t.MetByNothing(); what != "" {
		return finding(Warning, c, what+" is met by empty output"), nil
	}
	if t.Expect.Match.Kind == problems.Any && t.Expect.Stderr == nil && len(c.Writes) == 0 && (c.Exit == "" || c.Exit == problems.AnyExit) && c.Command == "" && c.Memcheck == "" {
		return finding(Warning, c, "a program that does nothing passes it"), nil
	}
	return nil, nil
}

// namesFile reports whether a case tells the program of a file. One that is told to copy it may well have it as its answer.
func namesFile(c *cases.Case, name string) bool {
	return strings.Contains(strings.Join(c.Args, " ")+c.Command+c.Input.Text, name)
}

// statesOutcome reports whether a case expects anything that the reference did not give.
func statesOutcome(c *cases.Case) bool {
	return !c.Answer.Absent() || c.Match.Kind != "" && c.TakesInput() || slices.ContainsFunc(c.Writes, func(w problems.Written) bool { return !w.ByReference() })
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
	v.report.add("generator", "repeats "+text.Count(count, "input"), "does not repeat itself; take all randomness from the seed, its last argument", findings...)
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
