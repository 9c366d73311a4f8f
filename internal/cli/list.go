package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"grader/internal/base/text"
	"grader/problems"
)

func (a *app) listCommand() *cli.Command {
	return &cli.Command{
		Name:        "list",
		Usage:       "list the bundled problems",
		Description: describe("", "grader list"),
		Action:      a.list,
	}
}

func (a *app) list(*cli.Context) error {
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	for _, name := range problems.Bundled() {
		problem, err := a.openProblem(name)
		if err != nil {
			return err
		}
		points, _ := problem.Points()
		count := 0
		for _, group := range problem.Groups {
			count += len(group.Cases)
		}
		fmt.Fprintf(table, "%s\t%s\t%s, %s\n", name, text.OneLine(problem.Title), text.Count(count, "case"), pointsText(points))
		a.release(problem)
	}
	return table.Flush()
}

func pointsText(points float64) string {
	if points == 1 {
		return "1 point"
	}
	return fmt.Sprintf("%.10g points", points)
}
