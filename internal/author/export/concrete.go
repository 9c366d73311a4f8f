package export

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"

	"grader/cases"
	"grader/internal/author/spec"
	"grader/internal/base/lists"
	"grader/internal/base/parallel"
	"grader/internal/judge/jury"
	"grader/problems"
	"grader/runner"
)

// Data is written in problem.yaml while it is easy to read there.
const (
	largestInline = 2 << 10
	totalInline   = 1 << 20
)

// standalone returns a copy of the problem that has a fixed time limit, and none of the programs that make or test its cases.
func standalone(ctx context.Context, suite *cases.Suite, options Options) (*problems.Problem, error) {
	if err := runner.SettleLimits(ctx, suite); err != nil {
		return nil, err
	}
	from := suite.Problem
	limits, languages := suite.Jury.Limits(""), maps.Clone(from.Languages)
	for id, language := range languages {
		language.Limits = suite.Jury.Limits(id)
		languages[id] = language
	}
	if from.DeriveTime != nil {
		options.Tell("the time limit is fixed at %s, as measured on this machine", limits.Time)
	}
	// Listing what is copied keeps a field that is added later out of students' hands.
	return &problems.Problem{
		Name: from.Name, Title: from.Title, Statement: from.Statement, FS: from.FS,
		Limits: limits, Interactor: from.Interactor, Compare: from.Compare,
		Allow: from.Allow, Functions: from.Functions, Languages: languages, Groups: slices.Clone(from.Groups), Withheld: from.Withheld,
		Public: from.Public, Needs: from.Needs,
	}, nil
}

// keptCases lists those of the suite's cases that a standalone copy has, and the copy's group of each by its name.
func keptCases(suite *cases.Suite, p *problems.Problem) ([]*cases.Case, map[string]*problems.Group) {
	groups := map[string]*problems.Group{}
	for i, g := range p.Groups {
		for _, c := range g.Cases {
			groups[c.Name] = &p.Groups[i]
		}
	}
	return lists.Filter(suite.Cases(), func(c *cases.Case) bool { return groups[c.Name] != nil }), groups
}

// checkSolvable returns an error for a case of p, a standalone copy, that the suite's solutions fail.
// The copy has no solutions, so there the failure would be taken for a student's.
func checkSolvable(ctx context.Context, suite *cases.Suite, p *problems.Problem) error {
	list, _ := keptCases(suite, p)
	return parallel.Try(ctx, suite.Jury.Jobs(), len(list), func(ctx context.Context, i int) error {
		if err := runner.CheckSolvable(ctx, suite, list[i]); err != nil {
			return fmt.Errorf("case %s: %w", list[i].Name, err)
		}
		return nil
	})
}

// writeConcrete writes p, a standalone copy with any of the suite's cases, with every input
// and answer stored. It returns the data files that it made.
func writeConcrete(ctx context.Context, suite *cases.Suite, p *problems.Problem, dir string) (map[string]bool, error) {
	list, kept := keptCases(suite, p)
	for i := range p.Groups {
		p.Groups[i].Cases = nil
	}
	tests := make([]*jury.Test, len(list))
	err := parallel.Try(ctx, suite.Jury.Jobs(), len(list), func(ctx context.Context, i int) (err error) {
		if tests[i], err = suite.Test(ctx, list[i]); err != nil {
			return fmt.Errorf("case %s: %w", list[i].Name, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	made := map[string]bool{}
	return made, withDraft(func(files draft) error {
		inline := 0
		store := func(name string, d jury.Data) (problems.Data, error) {
			content, err := d.Bytes()
			if err != nil {
				return problems.Data{}, err
			}
			// An input in the YAML would gain a final newline.
			wouldChange := path.Ext(name) == ".in" && len(content) > 0 && content[len(content)-1] != '\n'
			if len(content) <= largestInline && inline < totalInline && !wouldChange {
				inline += len(content)
				return problems.Data{Inline: true, Text: string(content)}, nil
			}
			made[name] = true
			return problems.Data{File: name}, files.add(map[string][]byte{name: content})
		}
		for i, c := range list {
			stem := fmt.Sprintf("cases/%0*d-%s", len(fmt.Sprint(len(list))), i+1, slug(c.Name))
			stored, err := concrete(*c.Case, tests[i], stem, store)
			if err != nil {
				return err
			}
			kept[c.Name].Cases = append(kept[c.Name].Cases, stored)
		}
		if !slices.ContainsFunc(list, func(c *cases.Case) bool { return c.Compare == nil }) {
			p.Compare = problems.Compare{Mode: problems.Lines}
		}
		p.FS = overlay{FS: p.FS, top: os.DirFS(string(files)), names: made}
		return spec.Write(p, dir)
	})
}

// concrete returns a case with all that its generator and the reference made stored.
func concrete(c problems.Case, t *jury.Test, stem string, store func(string, jury.Data) (problems.Data, error)) (problems.Case, error) {
	var errs []error
	put := func(into *problems.Data, suffix string, d jury.Data) {
		if c.Traits().Values { // it has no form in a file
			content, err := d.Bytes()
			*into, errs = problems.Data{Inline: true, Text: string(content)}, append(errs, err)
			return
		}
		stored, err := store(stem+suffix, d)
		*into, errs = stored, append(errs, err)
	}
	if c.Generate != nil || !c.Input.Absent() {
		put(&c.Input, ".in", t.Call.Input)
	}
	if t.Expect.Answer != nil && c.Match.Kind == "" {
		put(&c.Answer, ".ans", *t.Expect.Answer)
	}
	c.Generate, c.ValidatorArgs, c.Writes = nil, nil, slices.Clone(c.Writes)
	for i, w := range c.Writes {
		if w.Match.Kind == "" {
			put(&c.Writes[i].Data, fmt.Sprintf(".%d.out", i+1), t.Expect.Writes[i].Data)
		}
	}
	return c, errors.Join(errs...)
}

// overlay takes the named files from top.
type overlay struct {
	fs.FS
	top   fs.FS
	names map[string]bool
}

func (o overlay) Open(name string) (fs.File, error) {
	if o.names[name] {
		return o.top.Open(name)
	}
	return o.FS.Open(name)
}

// programPaths lists the file or folder of each of a problem's own programs, once.
func programPaths(p *problems.Problem) []string {
	paths, _ := spec.NamedPaths(p)
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" }) // a built-in one has none
}

// judgePaths is programPaths for the checkers and the interactor alone.
func judgePaths(p *problems.Problem) []string {
	return programPaths(&problems.Problem{Compare: p.Compare, Interactor: p.Interactor, Groups: p.Groups})
}
