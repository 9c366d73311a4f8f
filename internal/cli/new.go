package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/author/classroom"
	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/explain/hint"
	"grader/problems"
)

func (a *app) newCommand() *cli.Command {
	return &cli.Command{
		Name:      "new",
		Usage:     "start a problem to edit",
		ArgsUsage: "DIR",
		Description: describe("DIR must be new or empty. It gets a small, commented problem whose programs are in Python,\n"+
			"or a copy of another. A Kattis package, a plain folder or a teacher's repository is converted.",
			"grader new hw1",
			"grader new hw1 --kind functions",
			"grader new hw2 --from two-cart",
			"grader new hw3 --from different.zip",
			"grader new hw4 --from hw4-template"),
		Flags: withHostFlags(
			&cli.StringFlag{Name: "kind", Value: author.DefaultKind, Usage: "start a problem of `KIND`: " + strings.Join(author.Kinds(), ", ")},
			&cli.StringFlag{Name: "from", Usage: "copy or convert `PROBLEM`"}),
		Action: a.newProblem,
	}
}

func (a *app) newProblem(c *cli.Context) error {
	dir := c.Args().First()
	if c.IsSet("kind") && c.IsSet("from") {
		return usage(errors.New("--kind picks a starter and --from copies a problem; give one of them"))
	}
	if c.IsSet("from") && classroom.Takes(c.String("from")) {
		return a.moveIn(c, c.String("from"), dir)
	}
	from, err := a.original(c)
	if err != nil {
		return err
	}
	defer a.release(from)
	if err := author.New(dir, from); err != nil {
		return err
	}
	if !c.IsSet("from") {
		a.readyStarter(c, dir)
	}
	fmt.Fprintf(a.stdout, "Made %s. Edit its problem.yaml, and check it with:\n  %s\n",
		text.ShellQuote(dir), text.ShellQuote(a.again(c, "verify", dir)...))
	return nil
}

// original opens the problem that new copies.
func (a *app) original(c *cli.Context) (*problems.Problem, error) {
	if c.IsSet("from") {
		return a.openProblem(c.String("from"))
	}
	if err := choice("kind", c.String("kind"), author.Kinds()); err != nil {
		return nil, err
	}
	return author.Starter(c.String("kind"))
}

// moveIn converts a teacher's repository.
func (a *app) moveIn(c *cli.Context, from, dir string) error {
	if err := author.CheckNew(dir); err != nil {
		return err
	}
	done, err := classroom.Convert(c.Context, from, dir, func(draft string) (*assignment.Work, func(), error) {
		return a.openWork(c, draft)
	})
	for _, note := range done.Notes {
		a.warn(note)
	}
	if err != nil {
		return usage(err)
	}
	made := "a problem"
	if len(done.Problems) > 0 {
		made = "an assignment of " + text.Count(len(done.Problems), "problem")
	}
	next := "Try a solution with:\n  " + text.ShellQuote(a.again(c, "run", dir, "SOLUTION")...)
	if done.Unmet {
		next = "It needs packages that are not installed, so its tests were listed and tried without them. " +
			"Install them, and then remove it and convert again:\n  " + text.ShellQuote(a.again(c, "setup", dir)...)
	}
	a.tell("Made %s, %s, with %d of %s and %.10g of %s, in %s. %s", text.ShellQuote(dir), made, done.Tests,
		text.Count(done.AllTests, "test"), done.Points, pointsText(done.AllPoints), text.Count(done.Cases, "case"), next)
	return nil
}

// readyStarter records the starter's hints. The folder is of use without them, so trouble is only a warning.
func (a *app) readyStarter(c *cli.Context, dir string) {
	s, err := a.open(c, dir)
	if err != nil {
		a.warn(err.Error())
		return
	}
	defer s.close()
	if !s.Host.Installed(c.Context, "python") {
		a.warn("the starter's programs are in Python, and python3 was not found; install it, or rewrite them in a language that " +
			"grader doctor lists")
	} else if _, err := hint.Record(c.Context, s.Suite); err != nil {
		a.warn(err.Error())
	}
}
