package cli

import (
	"cmp"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/class/results"
)

// showAssignment says what to hand in, and then shows each problem.
func (a *app) showAssignment(c *cli.Context, work *assignment.Work) error {
	for _, flag := range []string{"input", "answer"} {
		if c.IsSet(flag) {
			return a.showOneCase(c, work, flag)
		}
	}
	a.tell("# %s\n", text.OneLine(work.Title))
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, part := range work.Parts {
		files := part.Wanted()
		if len(work.Patterns()) == 0 {
			files = "any"
		}
		fmt.Fprintf(table, "%s\t%s\tfiles: %s\n", part.Problem.Name, pointsText(part.Worth().Points), text.OneLine(files))
	}
	for _, mark := range work.Manual {
		worth := pointsText(mark.Max)
		if mark.Min < 0 {
			worth = results.Number(mark.Min) + " to " + worth
		}
		if mark.Bonus {
			worth += ", bonus"
		}
		fmt.Fprintf(table, "%s\t%s\tmarked by staff\n", text.OneLine(mark.Name), worth)
	}
	err := table.Flush()
	for _, suite := range work.Suites {
		a.tell("")
		err = cmp.Or(err, a.showProblem(c, &session{Suite: suite}))
	}
	return err
}

// showOneCase finds the problem whose case a flag names.
func (a *app) showOneCase(c *cli.Context, work *assignment.Work, flag string) error {
	found, err := work.Cases(c.String(flag))
	if err != nil {
		return usage(err)
	}
	i := slices.IndexFunc(found, func(names []string) bool { return len(names) > 0 })
	if len(slices.Concat(found...)) > 1 {
		return usagef("%q stands for several cases; name one, as in --%s %s", c.String(flag), flag,
			text.ShellQuote(assignment.Qualified(work.Parts[i].Problem.Name, found[i][0])))
	}
	if err := c.Set(flag, found[i][0]); err != nil {
		return err
	}
	return a.showProblem(c, &session{Suite: work.Suites[i]})
}
