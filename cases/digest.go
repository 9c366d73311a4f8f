package cases

import (
	"context"
	"io"
	"maps"
	"slices"

	"grader/internal/digest"
	"grader/internal/submission"
	"grader/problems"
)

// CaseDigest names a case's input and answer by their content.
func (s *Suite) CaseDigest(ctx context.Context, c *Case) (string, error) {
	return c.digest.Get(ctx, func() (string, error) {
		both := ""
		for _, get := range []func(context.Context, *Case) (Data, error){s.Input, s.Answer} {
			data, err := get(ctx, c)
			if err != nil {
				return "", err
			}
			sum, err := data.Digest()
			if err != nil {
				return "", err
			}
			both += sum
		}
		return both, nil
	})
}

// Digest names the problem's version: all that can change a grade. It is the same on every
// machine, whatever the line ends of the problem's files, and runs no program.
func (s *Suite) Digest(ctx context.Context) (string, error) {
	return s.digest.Get(ctx, func() (string, error) {
		p, d := s.Problem, describer{suite: s, programs: map[string]string{}}
		d.add(p.Allow, p.Withheld, p.DeriveTime)
		d.limits(p.Limits)
		d.program(p.Reference)
		d.program(p.Generator)
		d.program(p.Interactor)
		d.rule(&p.Compare)
		for _, id := range slices.Sorted(maps.Keys(p.Languages)) {
			language := p.Languages[id]
			d.add(id)
			d.limits(language.Limits)
			d.program(&problems.Program{Path: language.Driver})
			d.program(&problems.Program{Path: language.Include})
		}
		for _, g := range p.Groups {
			d.add(g.Name, g.Points, g.Hidden, g.Scoring, g.Requires, len(g.Cases))
		}
		for _, c := range s.cases {
			d.add(c.Name, c.Raw, c.Generate, c.CheckerArgs)
			d.rule(c.Compare)
			d.data(ctx, c, c.Input, s.Input)
			d.data(ctx, c, c.Answer, s.Answer)
		}
		return digest.Of(d.parts...), d.err
	})
}

// describer lists what a problem's digest covers.
type describer struct {
	suite    *Suite
	parts    []any
	programs map[string]string
	err      error
}

func (d *describer) add(parts ...any) { d.parts = append(d.parts, parts...) }

func (d *describer) limits(l problems.Limits) {
	// A derived limit differs from machine to machine. A language's own is not derived.
	if p := d.suite.Problem; p.DeriveTime != nil && l.Time == p.Limits.Time {
		l.Time, l.Wall = 0, 0
	}
	d.add(l)
}

func (d *describer) rule(rule *problems.Compare) {
	if rule == nil {
		return
	}
	d.add(*rule)
	for i := range rule.Checkers {
		d.program(&rule.Checkers[i])
	}
}

func (d *describer) program(p *problems.Program) {
	if d.add(p); p == nil || p.Path == "" {
		return
	}
	if _, seen := d.programs[p.Path]; !seen {
		d.programs[p.Path] = "unusable" // which is reported if a case needs the program
		if source, err := submission.ReadProgram(d.suite.Problem.FS, p.Path); err == nil {
			d.programs[p.Path] = source.Digest()
		}
	}
	d.add(d.programs[p.Path])
}

func (d *describer) data(ctx context.Context, c *Case, stored problems.Data, get func(context.Context, *Case) (Data, error)) {
	if stored.Absent() {
		d.add(nil)
		return
	}
	data, err := get(ctx, c)
	if err != nil && stored.File != "" { // the case itself reports that, and the others still run
		data.Open = func() (io.ReadCloser, error) { return d.suite.Problem.FS.Open(stored.File) }
	}
	sum, err := data.Digest()
	if d.add(sum); err != nil {
		d.err = err
	}
}
