package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"grader/internal/author/export"
	"grader/internal/class/assignment"
)

func (a *app) exportCommand() *cli.Command {
	return &cli.Command{
		Name:  "export",
		Usage: "write a problem for students, GitHub, GitLab or Gradescope",
		Description: describe("PROBLEM may be an assignment. An export replaces an earlier one, and never a file of yours.",
			"grader export student hw1 --out handout",
			"grader export github hw1 --out template-repo --submission src",
			"grader export gitlab hw1 --out . --staff",
			"grader export gradescope hw1 --out autograder.zip"),
		Subcommands: []*cli.Command{
			a.exportStudentCommand(),
			a.exportPipelineCommand(export.GitHub, "a GitHub Actions workflow"),
			a.exportPipelineCommand(export.GitLab, "a GitLab CI job"),
			a.exportGradescopeCommand(),
		},
	}
}

func publishFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "publish", KeepSpace: true,
		Usage: "let students have the problem's `FILE`, though it looks secret (repeatable)"}
}

func binaryFlag() cli.Flag {
	return &cli.StringFlag{Name: "binary", Usage: "carry `FILE`, a static grader for Linux on amd64 (default: this one)"}
}

func (a *app) exportStudentCommand() *cli.Command {
	return &cli.Command{
		Name:      "student",
		Usage:     "write the statement, drivers and visible cases as a problem",
		ArgsUsage: "PROBLEM",
		Description: describe("Hidden cases, the reference, generator, validators and listed submissions are left out.",
			"grader export student two-cart --out handout",
			"grader run handout solution.py"),
		Flags:  withHostFlags(&cli.StringFlag{Name: "out", Required: true, Usage: "write to the folder `DIR`"}, publishFlag()),
		Action: func(c *cli.Context) error { return a.export(c, export.Student) },
	}
}

func (a *app) exportPipelineCommand(platform export.Platform, what string) *cli.Command {
	return &cli.Command{
		Name:      string(platform),
		Usage:     "add " + what + " to a student's or the staff's repository",
		ArgsUsage: "PROBLEM",
		Description: describe("Nothing in a student's repository is secret, so it gets only the visible cases.",
			fmt.Sprintf("grader export %s two-cart --out template-repo --submission src", platform),
			fmt.Sprintf("grader export %s problems/hw1 --out . --staff", platform),
			fmt.Sprintf("grader export %s hw1 --out . --class --roster roster.csv --url 'https://example.edu/cs1/hw1-{login}.git'", platform)),
		Flags: withHostFlags(
			&cli.StringFlag{Name: "out", Required: true, Usage: "write to the repository at `DIR`"},
			&cli.StringFlag{Name: "submission", Value: ".", Usage: "judge the file or folder at `PATH` in the repository"},
			&cli.BoolFlag{Name: "staff", Usage: "run grader verify on the problem, which must be in the repository"},
			&cli.BoolFlag{Name: "class", Usage: "collect, grade and return a class on a schedule, from the staff's private repository"},
			&cli.StringFlag{Name: "url", Usage: "with --class: collect each repository from `ADDRESS`"},
			&cli.StringFlag{Name: "roster", Usage: "with --class: collect and grade everyone in `FILE`"},
			&cli.StringFlag{Name: "decisions", Usage: "with --class: apply the staff's decisions in `FILE`"},
			&cli.StringSliceFlag{Name: "marks", KeepSpace: true, Usage: "with --class: add the marks in `FILE` (repeatable)"},
			binaryFlag(), publishFlag()),
		Action: func(c *cli.Context) error {
			class, err := pipelineClass(c)
			if err != nil {
				return err
			}
			pipeline := export.Pipeline{Platform: platform, Staff: c.Bool("staff") || class != nil, Class: class, Submission: c.String("submission")}
			if pipeline.Staff && (c.IsSet("submission") || c.IsSet("publish")) {
				return usagef("--submission and --publish are for a student's repository, and do not go with --staff or --class")
			}
			return a.export(c, pipeline.Write)
		},
	}
}

// pipelineClass is nil without --class.
func pipelineClass(c *cli.Context) (*export.Class, error) {
	for _, flag := range []string{"url", "roster", "decisions", "marks"} {
		if c.IsSet(flag) && !c.Bool("class") {
			return nil, usagef("--%s needs --class", flag)
		}
	}
	switch {
	case !c.Bool("class"):
		return nil, nil
	case c.Bool("staff"):
		return nil, usagef("--class and --staff each write a pipeline; export once for each")
	case c.String("url") == "" || c.String("roster") == "":
		return nil, usagef("--class needs --roster and --url, as grader collect does")
	case c.IsSet("decisions") && c.String("decisions") == "":
		return nil, usagef("--decisions is empty")
	}
	return &export.Class{URL: c.String("url"), Roster: c.String("roster"), Decisions: c.String("decisions"), Marks: c.StringSlice("marks")}, nil
}

func (a *app) exportGradescopeCommand() *cli.Command {
	return &cli.Command{
		Name:      "gradescope",
		Usage:     "write an autograder zip",
		ArgsUsage: "PROBLEM",
		Description: describe("The zip holds the hidden cases. Keep --budget below the assignment's autograder timeout.",
			"grader export gradescope two-cart --out autograder.zip",
			"grader export gradescope hw1 --out hw1.zip --budget 38m"),
		Flags: withHostFlags(&cli.StringFlag{Name: "out", Required: true, Usage: "write the zip `FILE`"}, budgetFlag(), binaryFlag()),
		Action: func(c *cli.Context) error {
			budget, err := readBudget(c)
			if err != nil {
				return err
			}
			return a.export(c, func(ctx context.Context, work *assignment.Work, options export.Options) error {
				return export.Gradescope(ctx, work, budget, options)
			})
		},
	}
}

func budgetFlag() cli.Flag {
	return &cli.StringFlag{Name: "budget", Value: "9m", Usage: "stop judging a submission after `TIME`"}
}

func readBudget(c *cli.Context) (time.Duration, error) {
	budget, err := time.ParseDuration(c.String("budget"))
	if err != nil || budget < time.Second {
		return 0, usagef("--budget is %q, and must be a time of a second or more, such as 90s or 9m", c.String("budget"))
	}
	return budget, nil
}

func (a *app) export(c *cli.Context, write func(context.Context, *assignment.Work, export.Options) error) error {
	if c.String("out") == "" {
		return usagef("--out is empty")
	}
	work, closeWork, err := a.openWork(c, c.Args().First())
	if err != nil {
		return err
	}
	defer closeWork()
	var notes []string // held back until the export succeeds
	err = write(c.Context, work, export.Options{
		Out: c.String("out"), Publish: c.StringSlice("publish"), Binary: c.String("binary"), Languages: work.Suites[0].Host.Course,
		Tell: func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) },
	})
	if is[export.RefusedError](err) {
		return usage(err)
	} else if err != nil {
		return err
	}
	for _, note := range notes {
		a.say("%s", note)
	}
	a.say("exported %s to %s", work.Name, c.String("out"))
	return nil
}
