package classroom

import (
	"context"
	"errors"
	"slices"

	"grader/internal/author/spec"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/judge/kinds/results"
	"grader/internal/submission"
	"grader/problems"
)

// This file divides a kept command into its tests, by the report that its framework writes when asked.

// reporting is a kept command that has a group to itself.
type reporting struct {
	*test
	group      int
	line, bare string // with its setup, and without
}

const reportFile = "grader-report.xml"

// With a least coverage, a run can fail though all its tests pass.
var startsPytest, leastCoverage = text.Pattern(`^(python[\d.]* -m )?py\.?test(-?3)?( |$)`), text.Pattern(`fail.under`)

// canReport is true where pytest alone decides a test, as the last of its commands.
func (c *converter) canReport(t *test) bool {
	all, _ := steps(t.run) // a line that is too hard has none
	if len(all) == 0 || t.input+t.output+string(t.exit) != "" || slices.ContainsFunc(all, func(s step) bool { return s.piped }) {
		return false
	}
	settings := slices.Concat([]string{t.run}, lists.Map(append([]string{".coveragerc"}, pytestConfig...), c.repository.text))
	return startsPytest().MatchString(text.ShellQuote(texts(all[len(all)-1].command())...)) &&
		!slices.ContainsFunc(settings, leastCoverage().MatchString)
}

// toTheEnd makes the pytest that ends a line go on after a failure, as its report would lack the later tests.
func toTheEnd(line string) string {
	all, _ := calls(line) // it has been read before
	words := all[len(all)-1].words
	end := words[len(words)-1].end
	return line[:end] + " --maxfail=0" + line[end:]
}

// reportEntry runs a line among all the student's files, as a kept command is. The teacher's are there first.
func (c *converter) reportEntry(line string, ids []string) problems.Case {
	command := `cp -Rn ../submission/. .; export PYTEST_ADDOPTS="--junitxml=$HOME/` + reportFile + `"; ` + toTheEnd(line)
	return problems.Case{Weight: new(float64(len(ids))), Own: problems.Own{Data: spec.Entry{Files: []string{c.courseFolder()},
		Fields: []problems.Field{
			{Key: "command", Value: problems.Text(command)},
			{Key: "results", Value: []problems.Field{{Key: "junit", Value: reportFile}}},
			{Key: "folder", Value: c.courseFolder()},
			problems.ListedField(lists.Map(ids, func(id string) problems.Listed { return problems.Listed{ID: id} })),
		}}}}
}

// divide gives each test in a command's report a case. The tests must all pass, as before.
func (c *converter) divide(ctx context.Context, r reporting) {
	ids, err := c.reported(ctx, r.line)
	if err != nil && r.bare != r.line { // the starter code may fail in the setup
		ids, err = c.reported(ctx, r.bare)
	}
	if err != nil {
		c.say(r.test, "is one case, which passes or fails whole, since %s", c.withoutStage(err.Error()))
		return
	}
	g := &c.project.groups[r.group]
	g.Cases, g.Scoring = []problems.Case{c.reportEntry(r.line, ids)}, problems.All
	if r.shared {
		g.Scoring = problems.Each
	}
	c.say(r.test, "has a case for each test that its command reports on the repository's code")
}

// reported runs a line on the solution, or else on the starter code, and lists the tests in its report.
func (c *converter) reported(ctx context.Context, line string) ([]string, error) {
	r := c.repository
	if c.Unmet {
		return nil, errors.New("its tests cannot be listed without the packages")
	}
	files := c.filesFor(c.project, r.starter, r.starterFiles())
	if r.solution != "" {
		files = c.filesFor(c.project, r.solution, r.answers)
	}
	source, err := submission.FromFiles("the code", files)
	if err != nil {
		return nil, err
	}
	draft := c.draft(c.project, true)
	draft.Reference = nil
	draft.Groups = []problems.Group{{Name: "cases", Points: 1, Cases: []problems.Case{c.reportEntry(line, []string{"any"})}}}
	work, closeWork, err := c.openDraft(draft)
	if err != nil {
		return nil, err
	}
	defer closeWork()
	suite := work.Suites[0]
	test, err := suite.Unanswered(ctx, suite.Cases()[0])
	if err != nil {
		return nil, err
	}
	return results.Reported(ctx, suite.Jury, test, source, r.solution != "")
}
