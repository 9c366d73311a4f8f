package cases

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/judge/jury"
	"grader/internal/submission"
	"grader/problems"
)

// inFirstDigest lists the fields that the digest of format 1 had. They keep their form and their places.
// Any other field counts once it is set, so a problem that uses no new key keeps its digest.
var inFirstDigest = []string{"Problem.Allow", "Problem.Withheld", "DerivedTime.Multiplier", "DerivedTime.Resolution",
	"Limits.Time", "Limits.Wall", "Limits.Memory", "Limits.Output", "Program.Path", "Program.Builtin", "Program.Protocol", "Program.Args",
	"Compare.Mode", "Compare.Absolute", "Compare.Relative", "Compare.IgnoreCase", "Compare.ExactSpace", "Compare.KeepBOM",
	"Compare.Checkers", "Compare.AnswerIsData", "Language.Driver", "Language.Include", "Generate.Args", "Generate.Seed",
	"Group.Name", "Group.Points", "Group.Hidden", "Group.Scoring", "Group.Requires",
	"Case.Name", "Case.Raw", "Case.CheckerArgs", "Case.Input", "Case.Answer"}

// outsideDigest lists the fields that cannot change a result. Manual marks are added to a class's grades afterwards.
var outsideDigest = []string{"Problem.Name", "Problem.Title", "Problem.Statement", "Problem.FS", "Problem.Path", "Problem.Spec",
	"Problem.Validators", "Problem.Submissions", "Problem.Manual", "Problem.Warnings", "Case.Line", "Case.ValidatorArgs"}

// Digest names the problem's version: all that can change a grade. It is the same on every
// machine, whatever the line ends of the problem's files, and runs no program.
func (s *Suite) Digest(ctx context.Context) (string, error) {
	return s.digest.Get(ctx, func() (string, error) {
		p, d := s.Problem, describer{suite: s, programs: map[string]string{}}
		d.add(p.Allow, p.Withheld, firstFields(p.DeriveTime))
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
			d.add(c.Name, c.Raw, firstFields(c.Generate), c.CheckerArgs)
			d.anyRaw = d.anyRaw || c.Raw
			d.rule(c.Compare)
			d.data(ctx, c, c.Input, s.Input)
			d.data(ctx, c, c.Answer, s.Answer)
		}
		later, err := digest.Fields{Skip: slices.Concat(inFirstDigest, outsideDigest), Replace: d.content(ctx)}.Set(p)
		if later != nil {
			d.add(later)
		}
		return digest.Of(d.parts...), cmp.Or(d.err, err)
	})
}

// describer lists what a problem's digest covers.
type describer struct {
	suite    *Suite
	parts    []any
	programs map[string]string
	anyRaw   bool // line ends may matter
	err      error
}

func (d *describer) add(parts ...any) { d.parts = append(d.parts, parts...) }

func (d *describer) limits(l problems.Limits) {
	// A derived limit differs from machine to machine. A language's own is not derived.
	if p := d.suite.Problem; p.DeriveTime != nil && l.Time == p.Limits.Time {
		l.Time, l.Wall = 0, 0
	}
	d.add(firstFields(&l))
}

func (d *describer) rule(rule *problems.Compare) {
	if rule == nil {
		return
	}
	d.add(firstFields(rule))
	for i := range rule.Checkers {
		d.program(&rule.Checkers[i])
	}
}

func (d *describer) program(p *problems.Program) {
	d.add(firstFields(p))
	if p == nil || p.Path == "" {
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

func (d *describer) data(ctx context.Context, c *Case, stored problems.Data, get func(context.Context, *Case) (jury.Data, error)) {
	if stored.Absent() {
		d.add(nil)
		return
	}
	data, err := get(ctx, c)
	if err != nil && stored.File != "" { // the case itself reports that, and the others still run
		data = d.suite.streamed(stored.File, 0)
	}
	sum, err := data.Digest()
	d.add(sum)
	d.err = cmp.Or(d.err, err)
}

// content stands a file's content in for its name, whichever line ends a checkout gave it.
func (d *describer) content(ctx context.Context) func(any) (any, bool, error) {
	return func(v any) (any, bool, error) {
		if own, ok := v.(interface{ InDigest() any }); ok {
			set, err := digest.Fields{}.Set(own.InDigest())
			return set, true, err
		}
		stored, ok := v.(problems.Data)
		if !ok || stored.File == "" {
			return nil, false, nil
		}
		data, err := d.suite.given(ctx, &Case{Case: &problems.Case{Raw: d.anyRaw}}, stored)
		if err != nil {
			return nil, true, err
		}
		sum, err := data.Digest()
		return sum, true, err
	}
}

// firstFields is a struct as JSON, with only the fields that format 1 had.
func firstFields[T any](p *T) json.RawMessage {
	if p == nil {
		return nil
	}
	var members []string
	for field, value := range reflect.ValueOf(*p).Fields() {
		whole, short := digest.Tag(reflect.TypeFor[T](), field)
		if !slices.Contains(inFirstDigest, whole) {
			continue
		}
		plain := value.Interface()
		if programs, ok := plain.([]problems.Program); ok && programs != nil {
			list := make([]json.RawMessage, len(programs))
			for i := range programs {
				list[i] = firstFields(&programs[i])
			}
			plain = list
		}
		data, _ := json.Marshal(plain) // numbers and text only
		members = append(members, fmt.Sprintf("%q:%s", short, data))
	}
	return json.RawMessage("{" + strings.Join(members, ",") + "}")
}
