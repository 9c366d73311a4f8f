package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"grader/internal/class"
	"grader/internal/platform"
)

func (a *app) gradeCommand() *cli.Command {
	return &cli.Command{
		Name:      "grade",
		Usage:     "judge a whole class, and write its grades",
		ArgsUsage: "PROBLEM CLASS",
		Description: describe("CLASS is a folder or zip with a file, folder or zip for each student, or a download from\n"+
			platform.Names()+".\n"+
			"PROBLEM may be an assignment.yaml. Running it again judges only what has changed.",
			"grader grade hw1/ submissions.zip --out hw1-grades",
			"grader grade hw1/ submissions.zip --out hw1-grades --roster gradebook.csv --decisions decisions.yaml",
			"grader grade hw1/ submissions.zip --out hw1-grades --marks marks.csv --reveal",
			"grader grade assignment.yaml repos/ --out part-2 --shard 2/4"),
		Flags: withHostFlags(
			reportsFolderFlag(),
			&cli.StringFlag{Name: "roster", Usage: "account for everyone in a CSV or .xlsx `FILE`, and fill it in if it is a platform's gradebook"},
			&cli.StringFlag{Name: "column", Usage: "put the grades in the roster's column `NAME`"},
			&cli.StringFlag{Name: "decisions", Usage: "apply the late penalty, extensions and overrides in a YAML `FILE`"},
			marksFlag(), revealInFeedbackFlag(), starterFlag(), knownFlag(), noSimilarFlag(), noExplainFlag(),
			&cli.StringFlag{Name: "shard", Usage: "judge only part `I/N` of the class, counting from 1"},
			&cli.BoolFlag{Name: "fresh", Usage: "forget earlier outcomes, and judge everything again"}),
		Action: a.grade,
	}
}

func reportsFolderFlag() cli.Flag {
	return &cli.StringFlag{Name: "out", Required: true, Usage: "write the reports in the folder `DIR`"}
}

func marksFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "marks", KeepSpace: true,
		Usage: "add the manual marks and comments in a CSV or .xlsx `FILE` (repeatable)"}
}

func revealInFeedbackFlag() cli.Flag {
	return &cli.BoolFlag{Name: "reveal", Usage: "show the hidden cases in the students' feedback"}
}

// classOutput reads the flags that grade and merge share.
func (a *app) classOutput(c *cli.Context) (class.Output, error) {
	if slices.Contains(c.StringSlice("marks"), "") {
		return class.Output{}, usagef("--marks is empty")
	}
	asked, err := comparing(c)
	return class.Output{Comparing: asked, Folder: c.String("out"), Marks: c.StringSlice("marks"), Reveal: c.Bool("reveal"),
		Notify: func(message string) { a.say("%s", message) }}, err
}

func (a *app) grade(c *cli.Context) error {
	// An unset shell variable must not quietly drop the roster or the penalties.
	for _, flag := range []string{"out", "roster", "column", "decisions"} {
		if c.IsSet(flag) && c.String(flag) == "" {
			return usagef("--%s is empty", flag)
		}
	}
	output, err := a.classOutput(c)
	if err != nil {
		return err
	}
	options := class.Options{Output: output, Class: c.Args().Get(1), Roster: c.String("roster"), Column: c.String("column"),
		Decisions: c.String("decisions"), Fresh: c.Bool("fresh"), NoExplain: c.Bool("no-explain"), Watch: a.watchClass}
	if c.IsSet("shard") {
		if options.Shard, err = class.ParseShard(c.String("shard")); err != nil {
			return usage(err)
		}
	}
	private := slices.Concat([]string{options.Class, options.Folder, options.Roster, options.Decisions},
		options.Marks, options.Comparing.Known)
	work, closeWork, err := a.openWork(c, c.Args().Get(0), private...)
	if err != nil {
		return err
	}
	defer closeWork()
	if err := needIsolation(c, work.Suites[0], "the answers and the others' work"); err != nil {
		return err
	}
	summary, err := class.Grade(c.Context, work.Assignment, work.Suites, options)
	if err != nil && c.Err() != nil {
		a.say("the earlier reports stand, and what was judged is kept: run the command again, without --fresh, to carry on")
	}
	return a.finishClass(summary, err)
}

// finishClass prints the summary of grade or merge, and chooses the status.
// A class in which everyone has a grade is a success, however low the grades.
func (a *app) finishClass(summary *class.Summary, err error) error {
	if is[class.InputError](err) {
		return usage(err)
	}
	if summary != nil {
		a.printClass(summary)
	}
	switch {
	case err != nil:
		return statusError{statusBroken, err}
	case summary.Counts.Held > 0:
		return errBroken
	case summary.Counts.NeedsLook > 0 && summary.Shard == nil: // a shard has done its part, and must not hold up the merge
		return errFailed
	}
	return nil
}
