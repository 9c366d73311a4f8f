package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"grader/internal/class"
	"grader/internal/platform/git"
	"grader/internal/report"
)

func (a *app) returnCommand() *cli.Command {
	return &cli.Command{
		Name:      "return",
		Usage:     "push each student's feedback to their Git repository",
		ArgsUsage: "GRADES CLASS",
		Description: describe("GRADES is what grader grade wrote for CLASS, which grader collect made.\n"+
			"Feedback that has changed is added to the branch "+git.FeedbackBranch+", as "+git.FeedbackFile+". No push is forced.",
			"grader return grades class --dry-run",
			"grader return grades class"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Usage: "list who would get new feedback, and push nothing"},
			&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Usage: fmt.Sprintf("push `N` at once (default: %d)", defaultFetches)},
		},
		Action: a.returnFeedback,
	}
}

func (a *app) returnFeedback(c *cli.Context) error {
	jobs, err := integer(c, "jobs", defaultFetches, 1, maxJobs)
	if err != nil {
		return err
	}
	update, finish := a.progress("returning", "repositories")
	sender := git.Sender{Class: c.Args().Get(1), DryRun: c.Bool("dry-run")}
	deliveries, err := class.Return{Sender: sender, Grades: c.Args().First(), Jobs: int(jobs), Progress: update,
		Notify: func(message string) { a.say("%s", message) }}.Run(c.Context)
	finish()
	if is[class.InputError](err) {
		return usage(err)
	} else if err != nil {
		return err
	}
	return a.printDeliveries(deliveries, sender.DryRun)
}

func (a *app) printDeliveries(deliveries []class.Delivery, dryRun bool) error {
	verb := "sent"
	if dryRun {
		verb = "to send"
	}
	var sent, same, skipped, failed int
	for _, d := range deliveries {
		line := func(what string) { a.tell("%s", report.Inert(d.Students+": "+what)) }
		switch {
		case d.Err != nil:
			failed++
			line("failed: " + d.Err.Error())
		case d.Skipped != "":
			skipped++
			line("skipped, as " + d.Skipped)
		case d.Changed:
			sent++
			line(verb)
		default:
			same++
		}
		if d.Unlike {
			line("the members' feedback differs, so their repository gets no grade; give each their own from the grades' folder")
		}
	}
	a.tell("Feedback: %d %s, %d unchanged, %d skipped, %d failed.", sent, verb, same, skipped, failed)
	if failed > 0 {
		return errFailed
	}
	return nil
}
