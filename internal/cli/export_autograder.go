package cli

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/author/export"
	"grader/internal/report"
	"grader/runner"
)

// autograderCommand is what the scripts of a Gradescope export call.
func (a *app) autograderCommand() *cli.Command {
	return &cli.Command{
		Name:      "__autograder",
		Usage:     "judge in a Gradescope container",
		ArgsUsage: "PROBLEM",
		Hidden:    true,
		Flags: withHostFlags(budgetFlag(),
			&cli.StringFlag{Name: "submission", Usage: "judge the folder `DIR`"},
			&cli.StringFlag{Name: "results", Usage: "keep `FILE` current"},
			&cli.StringFlag{Name: "warm", Usage: "only try the languages in `LIST`, and fill the cache"}),
		Action: a.autograde,
	}
}

func (a *app) autograde(c *cli.Context) error {
	budget, err := readBudget(c)
	if err != nil {
		return err
	}
	autograder := export.Autograder{Submission: c.String("submission"), Results: c.String("results"), Budget: budget}
	work, closeWork, err := a.openWork(c, c.Args().First(), autograder.Submission, filepath.Dir(autograder.Results))
	if err != nil {
		return err
	}
	defer closeWork()
	if c.IsSet("warm") {
		for _, suite := range work.Suites {
			if err := export.Warm(c.Context, suite.Host, suite.Problem, strings.Split(c.String("warm"), ",")); err != nil {
				return err
			}
		}
		return nil
	}
	autograder.Work, autograder.Pool = work, work.Suites[0].Host.Pool
	result, err := autograder.Run(c.Context)
	if result == nil {
		return err
	}
	// Only staff see this output.
	log, renderErr := report.Render(report.Text, result, report.Options{Reveal: true})
	_, _ = a.stdout.Write(log) // the stream remembers a failure
	if err := errors.Join(err, renderErr); err != nil || result.Verdict != runner.JE {
		return err
	}
	return errBroken
}
