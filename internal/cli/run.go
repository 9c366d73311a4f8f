package cli

import (
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"grader/internal/class/assignment"
	"grader/internal/report"
	"grader/internal/submission"
	"grader/runner"
)

func (a *app) runCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "judge a submission",
		ArgsUsage: "PROBLEM SUBMISSION",
		Description: describe("SUBMISSION is a source file, an executable, a folder, a zip or a tar.\n"+
			"PROBLEM may be an assignment, whose cases and groups are named PROBLEM/NAME.\n"+
			"The formats are "+strings.Join(report.FormatNames(), ", ")+".",
			"grader run two-cart solution.py",
			"grader run two-cart Main.java --case sample-1",
			"grader run lab3/ src/ --group ex2",
			"grader run hw1/ student.zip --format json",
			"grader run hw1/ src/ --report junit=junit.xml --report markdown=summary.md"),
		Flags: withHostFlags(
			&cli.StringSliceFlag{Name: "case", KeepSpace: true, Usage: "run only the case `NAME` (repeatable)"},
			&cli.StringSliceFlag{Name: "group", KeepSpace: true, Usage: "run only the group `NAME` (repeatable)"},
			&cli.StringFlag{Name: "format", Value: string(report.Text), Usage: "print the result as `FORMAT`"},
			&cli.StringSliceFlag{Name: "report", KeepSpace: true, Usage: "also write a report: `FORMAT=FILE` (repeatable)"},
			&cli.BoolFlag{Name: "reveal", Usage: "show hidden cases and staff messages"},
			&cli.StringFlag{Name: "language", Usage: "treat the submission as the language `ID`"},
			noExplainFlag()),
		Action: a.run,
	}
}

func noExplainFlag() cli.Flag {
	return &cli.BoolFlag{Name: "no-explain", Usage: "leave out the advice that needs another build or run"}
}

func (a *app) run(c *cli.Context) error {
	problem, submission := c.Args().Get(0), c.Args().Get(1)
	format, err := report.ParseFormat(c.String("format"))
	if err != nil {
		return usage(err)
	}
	files, err := parseReports(c.StringSlice("report"))
	if err != nil {
		return err
	}
	options := report.Options{Reveal: c.Bool("reveal"), Rerun: a.again(c, "run", problem, submission), Show: a.again(c, "show", problem)}
	if format == report.Classroom50 || slices.ContainsFunc(files, func(f reportFile) bool { return f.format == report.Classroom50 }) {
		if options.Classroom, err = report.ReadClassroom(os.Getenv, time.Now()); err != nil {
			return usage(err)
		}
	}
	source, result, err := a.judge(c, problem, submission, files)
	if err != nil {
		return err
	}

	// Files come first, as a reader who closes the pipe ends this process.
	var unwritten []error
	for _, file := range files {
		unwritten = append(unwritten, file.write(result, options))
	}
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		options.Sources = repositoryPaths(submission, source)
		a.tellGitHub(result, options, files)
	}
	options.Color = a.stdout.styled()
	out, err := report.Render(format, result, options)
	_, _ = a.stdout.Write(out) // the stream remembers a failure
	if err := errors.Join(append(unwritten, err)...); err != nil {
		return err
	}
	withheld := func(c runner.CaseResult) bool { return c.Verdict == runner.JE && (c.Hidden || c.StaffMessage != "") }
	forStaff := func(part runner.Part) bool { return part.StaffMessage != "" }
	hasMoreForStaff := result.StaffMessage != "" || slices.ContainsFunc(result.Parts, forStaff) || slices.ContainsFunc(result.Cases, withheld)
	if !options.Reveal && hasMoreForStaff {
		a.say("staff can see the cause of the judge error with --reveal")
	}
	return verdictError(result.Verdict)
}

func (a *app) judge(c *cli.Context, problem, path string, files []reportFile) (*submission.Source, *runner.Result, error) {
	private := []string{path}
	for _, file := range files {
		private = append(private, file.target)
	}
	work, closeWork, err := a.openWork(c, problem, private...)
	if err != nil {
		return nil, nil, err
	}
	defer closeWork()
	if slices.ContainsFunc(work.Suites, hasSecrets) {
		if err := needIsolation(c, work.Suites[0], "the hidden cases"); err != nil {
			return nil, nil, err
		}
	}
	source, err := work.Read(path)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		if err := file.refuseOverwrite(work.Assignment, path, source, c.String("languages")); err != nil {
			return nil, nil, err
		}
	}
	update, finish := a.progress("building", "cases")
	defer finish()
	judging, err := work.Begin(source, runner.Options{
		Cases: c.StringSlice("case"), Groups: c.StringSlice("group"), Language: c.String("language"), NoExplain: c.Bool("no-explain"), Progress: update,
	})
	if is[assignment.UnknownError](err) {
		return nil, nil, usage(err)
	} else if err != nil {
		return nil, nil, err
	}
	if _, err := judging.Finish(c.Context); err != nil {
		return nil, nil, err
	}
	return source, judging.Explain(c.Context), nil
}

// again returns the words of a command with those flags of this call that can change its outcome.
func (a *app) again(c *cli.Context, command string, args ...string) []string {
	words := append(slices.Clone(a.self), command)
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			arg = "./" + arg
		}
		words = append(words, arg)
	}
	for _, flag := range []string{"language", "languages", "isolation"} {
		if c.String(flag) != "" && (command == "run" || flag != "language") {
			words = append(words, "--"+flag, c.String(flag))
		}
	}
	return words
}
