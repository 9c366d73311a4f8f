package export

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/cases"
	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/class/assignment"
	"grader/problems"
)

// Student writes the part of a problem or an assignment that students may have, as one of its own.
func Student(ctx context.Context, work *assignment.Work, options Options) error {
	if err := checkApart(work, options.Out); err != nil {
		return err
	}
	return withDraft(func(d draft) error {
		if err := d.addStudentCopy(ctx, work, ".", options); err != nil {
			return err
		}
		if err := d.addReadme(work, options.Out); err != nil {
			return err
		}
		return d.place(options.Out, handoutLedger, "")
	})
}

const handoutLedger = ".grader-export"

// addReadme says how to run the tests, under a name that neither the problem nor the folder out uses.
func (d draft) addReadme(work *assignment.Work, out string) error {
	var earlier ledger
	data, _ := os.ReadFile(filepath.Join(out, handoutLedger))
	_ = json.Unmarshal(data, &earlier) // place reports a damaged one
	taken, err := os.ReadDir(string(d))
	if err != nil {
		return err
	}
	present, _ := os.ReadDir(out) // it may not exist yet
	taken = append(taken, lists.Filter(present, func(e fs.DirEntry) bool { return earlier.Files[e.Name()] == "" })...)
	for _, stem := range []string{"README", "HOW-TO-RUN"} {
		if !slices.ContainsFunc(taken, func(e fs.DirEntry) bool { return strings.EqualFold(fspath.Stem(e.Name()), stem) }) {
			return d.add(map[string][]byte{stem + ".md": fill("handout.md", "@NEEDS@", handoutNeeds(work))})
		}
	}
	return nil
}

// checkApart refuses to make a folder for students out of one that holds a full problem.
func checkApart(work *assignment.Work, out string) error {
	for _, part := range work.Parts {
		if _, inside := pathWithin(out, part.Problem.Path); inside {
			return refuse("%s holds the full problem, so students must not get it; export to another folder", out)
		}
	}
	return nil
}

func (d draft) addStudentCopy(ctx context.Context, work *assignment.Work, dir string, options Options) error {
	return d.addWork(work, dir, options, func(suite *cases.Suite, dir string, options Options) (float64, error) {
		return visibleShare(suite.Problem), writeStudentCopy(ctx, work, suite, d.path(dir), options)
	})
}

func visibleShare(p *problems.Problem) float64 {
	var visible float64
	all, _ := p.Points()
	open := problems.Problem{Groups: slices.Clone(p.Groups)}
	hideSecretTests(&open)
	for _, g := range open.Groups {
		if !g.Hidden && !g.Bonus {
			visible += g.Points
		}
	}
	if visible == 0 {
		return 0
	}
	return visible / all
}

func writeStudentCopy(ctx context.Context, work *assignment.Work, suite *cases.Suite, dir string, options Options) error {
	if !slices.ContainsFunc(suite.Cases(), func(c *cases.Case) bool { return !c.Group.Hidden }) {
		return refuse("every case of %s is hidden, so students would have nothing to run; add a group without hidden: true",
			suite.Problem.Name)
	}
	p, err := standalone(ctx, suite, options)
	if err != nil {
		return err
	}
	const lifting = "list what students may read under public:, and add tests that do not hide their errors"
	files := hideSecretTests(p)
	dropHidden(p)
	if len(p.Groups) == 0 {
		return refuse("every visible test of %s needs a hidden file (%s), so students would have nothing to run; %s",
			suite.Problem.Name, text.List(files), lifting)
	} else if len(files) > 0 {
		options.Tell("warning: the visible tests that need a hidden file (%s) are left out; %s", text.List(files), lifting)
	}
	p.Public = nil
	visible, required := 0, false
	for _, g := range p.Groups {
		visible, required = visible+len(g.Cases), required || !g.Bonus
	}
	if points, _ := p.Points(); points == 0 && required { // 0/0 would look the same whatever fails
		for i, g := range p.Groups {
			if !g.Bonus {
				p.Groups[i].Points = float64(len(g.Cases))
			}
		}
		options.Tell("the visible cases are worth nothing, so in the students' copy each counts 1")
	}
	if err := checkSolvable(ctx, suite, p); err != nil { // only a warning, as this copy gives no grade
		options.Tell("warning: %v", err)
	}
	var data map[string]bool
	err = withDraft(func(copies draft) (err error) {
		if p.FS, err = copies.withTestsCut(p); err == nil {
			data, err = writeConcrete(ctx, suite, p, dir)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, other := range work.Suites {
		if err := checkNoSecrets(other.Problem, other == suite, dir, data, options.Publish); err != nil {
			return err
		}
	}
	if options.Languages.Digest() != "" {
		if err := draft(dir).add(map[string][]byte{program.CarriedFile: options.Languages.Data}); err != nil {
			return err
		}
		options.Tell("the students' copy carries the language file, as %s", program.CarriedFile)
	}
	if paths := judgePaths(p); len(paths) > 0 {
		options.Tell("warning: students get %s, without which no case can be judged; check that it gives no solution away",
			strings.Join(paths, ", "))
	}
	options.Tell("the students' copy has %s, and leaves out %s", text.Count(visible, "case"), text.Count(p.Withheld, "hidden case"))
	return nil
}

// withTestsCut returns the problem's files, with each file of tests as its visible tests see it.
func (d draft) withTestsCut(p *problems.Problem) (fs.FS, error) {
	cut, names := map[string][]byte{}, map[string]bool{}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			for _, f := range c.Kind().Copies(&c) {
				cut[f.Path], names[f.Path] = f.Data, true
			}
		}
	}
	return overlay{FS: p.FS, top: os.DirFS(string(d)), names: names}, d.add(cut)
}

// hideSecretTests withholds the visible unit tests that need a hidden file or hide their errors, and lists those files.
func hideSecretTests(p *problems.Problem) (files []string) {
	for i, g := range p.Groups {
		if g.Hidden {
			continue
		}
		open := g.Part(func(c problems.Case) bool {
			secret := c.Secrets().VerdictOnly
			if secret && len(c.Secrets().Files) == 0 {
				files = append(files, c.Origin())
			} else if secret {
				files = append(files, c.Secrets().Files...)
			}
			return !secret
		})
		switch left := len(g.Cases) - len(open.Cases); {
		case left == 0:
		case len(open.Cases) == 0:
			p.Groups[i].Hidden = true
		default:
			p.Groups[i], p.Withheld = open, p.Withheld+left
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// dropHidden removes the hidden groups. A group that required one requires what that one did.
func dropHidden(p *problems.Problem) {
	standsFor := map[string][]string{}
	var visible []problems.Group
	for _, g := range p.Groups {
		var requires []string
		for _, name := range g.Requires {
			for _, required := range standsFor[name] {
				if !slices.Contains(requires, required) {
					requires = append(requires, required)
				}
			}
		}
		g.Requires = requires
		if g.Hidden {
			standsFor[g.Name] = requires
			p.Withheld += len(g.Cases)
		} else {
			standsFor[g.Name] = []string{g.Name}
			visible = append(visible, g)
		}
	}
	p.Groups = visible
}
