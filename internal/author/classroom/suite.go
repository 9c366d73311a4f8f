package classroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"grader/internal/author/spec"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/unittest"
	"grader/problems"
)

// orTrue ends a line that passes whatever its tests do.
var orTrue = text.Pattern(`\|\|\s*true\s*$`)

// frameworkRun returns the tests that a line runs, if all else in it only prepares for them.
func (c *converter) frameworkRun(folder, line string, scriptsLeft int) (chosen []selection) {
	all, _ := steps(orTrue().ReplaceAllString(line, "")) // a line that is too hard has none
	for _, s := range all {
		words := texts(s.command())
		found := c.repository.selections(folder, words)
		script := cmp.Or(c.repository.npmScript(folder, words), c.repository.shellScript(folder, words))
		if words[0] == "make" && len(words) == 2 && !isBuild(words) {
			if needs, recipe := c.repository.rule(folder, words[1]); !c.repository.anyRuns(folder, needs) {
				script = recipe
			}
		}
		if script != "" && scriptsLeft > 0 {
			found = c.frameworkRun(folder, script, scriptsLeft-1)
		}
		switch {
		case s.piped, slices.ContainsFunc(texts(s.words), mayChangeTests):
			return nil
		case len(found) > 0:
			chosen = append(chosen, found...)
		case words[0] == "cd" && len(words) == 2:
			folder = path.Join(folder, words[1])
		case !c.prepares(folder, words):
			return nil
		}
	}
	return chosen
}

// prepares reports whether a framework's tests can do without a command.
func (c *converter) prepares(folder string, words []string) bool {
	return c.repository.installs(folder, words) || isBuild(words) || slices.Contains([]string{"cd", "chmod", "echo", "mkdir", "set"}, words[0])
}

func (c *converter) onlyPrepares(line string, scriptsLeft int) bool {
	all, err := calls(line)
	return err == nil && !slices.ContainsFunc(all, func(s step) bool {
		words := texts(s.command())
		if script := c.repository.shellScript(".", words); script != "" && scriptsLeft > 0 {
			return !c.onlyPrepares(script, scriptsLeft-1)
		}
		return !c.prepares(".", words)
	})
}

var usualVariable = text.Pattern(`^(CI|PYTHONPATH|NODE_OPTIONS|NODE_ENV)=`)

func mayChangeTests(word string) bool {
	return variable().MatchString(word) && !usualVariable().MatchString(word)
}

// fileOfTests is what a framework runs of one file.
type fileOfTests struct {
	cases     []problems.Case
	byStarter bool // so the problem must state the list
	err       error
}

var errNoTests = errors.New("it has no tests")

// list learns a file's tests: from the solution, or else from the source, unless a run on the starter code shows more.
func (c *converter) list(ctx context.Context, s selection) fileOfTests {
	key := s.file + "\n" + s.framework
	if known, ok := c.listed[key]; ok {
		return known
	}
	var f fileOfTests
	if s.file, f.err = c.ownFile(s); f.err == nil {
		f.err = c.completeStarter(s)
	}
	if f.err != nil {
		return f
	}
	f.cases, f.err = c.load(ctx, s, c.repository.solution)
	if c.repository.solution == "" {
		run, err := c.load(ctx, s, starterCopy)
		isNew := func(one problems.Case) bool {
			return !slices.ContainsFunc(f.cases, func(read problems.Case) bool {
				return unittest.WithoutRow(read.Unit.ID) == unittest.WithoutRow(one.Unit.ID)
			})
		}
		if slices.ContainsFunc(run, isNew) {
			f = fileOfTests{cases: run, byStarter: true}
			if c.isNew("listed") {
				c.note("there is no solution, so a run on the starter code gave the tests under listed, without any that it skips; " +
					"to have the list follow the files, add reference: and remove listed")
			}
		} else if f.err != nil && !errors.Is(f.err, errNoTests) && err != nil {
			f.err = err
		}
	}
	c.listed[key] = f
	return f
}

// load opens a problem of one file's tests.
func (c *converter) load(ctx context.Context, s selection, solution string) ([]problems.Case, error) {
	draft := c.draft(c.project, true)
	draft.Reference, draft.Allow, draft.Languages = nil, nil, c.libraries(draft.Limits)
	if solution != "" {
		draft.Reference = &problems.Program{Path: solution}
	}
	draft.Groups = []problems.Group{{Name: "cases", Points: 1, Cases: []problems.Case{entryFor(s, nil, nil)}}}
	work, closeWork, err := c.openDraft(draft)
	if err != nil {
		if strings.Contains(err.Error(), "no test was found") || strings.Contains(err.Error(), "show no test framework") {
			return nil, errNoTests
		}
		return nil, errors.New(c.withoutStage(err.Error()))
	}
	defer closeWork()
	var cases []problems.Case
	for _, g := range work.Suites[0].Problem.Groups {
		cases = append(cases, g.Cases...)
	}
	if why := cases[0].Unlisted; why != "" {
		return nil, errors.New(c.withoutStage(strings.Replace(why, "the problem's solution", "the repository's code", 1)))
	}
	return cases, ctx.Err()
}

// entryFor names a file of tests, with some further keys.
func entryFor(s selection, cases []problems.Case, more []problems.Field) problems.Case {
	e := spec.Entry{Fields: append([]problems.Field{{Key: "tests", Value: s.file}, {Key: "framework", Value: s.framework}}, more...)}
	if e.Files = []string{s.file}; len(cases) == 0 {
		return problems.Case{Own: problems.Own{Data: e}}
	}
	e.Files = cases[0].Unit.Files
	return problems.Case{Own: problems.Own{Data: e}, Weight: new((&problems.Group{Cases: cases}).Weight())}
}

// addSuite makes a group of the tests that a framework runs.
func (c *converter) addSuite(ctx context.Context, t *test, chosen []selection) error {
	g := problems.Group{Points: t.points, Hidden: t.hidden, Scoring: problems.All}
	var without []string
	for i, s := range chosen {
		sameFile := func(other selection) bool { return other.file == s.file }
		if slices.ContainsFunc(chosen[:i], sameFile) {
			continue
		}
		f := c.list(ctx, s)
		if errors.Is(f.err, errNoTests) {
			without = append(without, s.file)
			continue
		} else if f.err != nil {
			return f.err
		}
		taken := lists.Filter(f.cases, func(one problems.Case) bool {
			return slices.ContainsFunc(chosen, func(s2 selection) bool { return sameFile(s2) && (s2.takes == nil || s2.takes(one.Unit.ID)) })
		})
		if len(taken) > 0 {
			if s.framework == c.repository.framework(s.file) {
				s.framework = ""
			}
			s.file = taken[0].Unit.Suite.File.Path
			g.Cases = append(g.Cases, entryFor(s, taken, f.keysFor(taken)))
			c.project.allow(taken[0].Unit.Suite.Framework().Language)
		}
	}
	if len(g.Cases) == 0 {
		return errors.New("none of the tests that it names is found")
	}
	if without = lists.Filter(without, c.looksLikeTests); len(without) > 0 {
		c.say(t, "takes nothing from %s, where no test of a known framework is found", text.List(without))
	}
	if t.output != "" || t.input != "" {
		c.say(t, "runs a framework, so its tests decide, and not its input and expected output")
	}
	if orTrue().MatchString(t.run) {
		c.say(t, "could not fail, as it ends in || true; now its tests decide")
	}
	if t.shared || !c.pointed {
		g.Scoring = problems.Each
	} else if g.Weight() > 1 && c.isNew("all") {
		c.note("as before, a step earns its points only if all its tests pass; remove scoring: all to give each test a share")
	}
	if !c.pointed {
		g.Points = g.Weight()
		c.AllPoints, t.points = c.AllPoints+g.Points-t.points, g.Points
	}
	g.Name = t.name
	c.project.addGroup(g, t)
	return nil
}

// looksLikeTests is false for a helper among the tests.
func (c *converter) looksLikeTests(file string) bool {
	return testFile().MatchString(withoutExtension(path.Base(file))) && c.isNew("empty "+file)
}

// keysFor says which of a file's tests an entry takes.
func (f fileOfTests) keysFor(taken []problems.Case) []problems.Field {
	switch {
	case f.byStarter:
		return []problems.Field{problems.ListedField(lists.Map(taken, func(one problems.Case) problems.Listed {
			t := one.Unit.Found
			return problems.Listed{ID: t.ID, Weight: t.Weight, Visibility: t.Visibility, Failure: t.Failure}
		}))}
	case len(taken) < len(f.cases):
		return []problems.Field{{Key: "only", Value: lists.Map(taken, func(one problems.Case) string { return one.Unit.ID })}}
	}
	return nil
}

// foundSuite stands for a list of tests, in a repository that has none.
func (c *converter) foundSuite(ctx context.Context) error {
	files := c.repository.suite()
	t := &test{name: "cases", place: c.top, limit: triedFor, points: 1}
	c.AllTests, c.AllPoints = 1, 1
	if len(files) == 0 {
		return fmt.Errorf("%s has no tests: none is listed in %s or %s, and no file is written for a known framework",
			c.top, usualListing, usualWorkflow)
	}
	chosen := whole(files, "", nil)
	err := c.checkBrowser(t, chosen)
	if err == nil {
		if err = c.addSuite(ctx, t, chosen); err != nil && c.Unmet { // setup takes a problem, so one must be written
			cases := lists.Map(chosen, func(s selection) problems.Case {
				s.framework = c.repository.framework(s.file)
				return entryFor(s, nil, nil)
			})
			c.project.addGroup(problems.Group{Name: t.name, Points: t.points, Cases: cases}, t)
			err = nil
		}
	}
	if err != nil {
		return fmt.Errorf("the tests in %s cannot be converted: %w", text.List(files), err)
	}
	c.Tests, c.Points = 1, t.points
	return nil
}
