package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

func (a *app) caseCommand() *cli.Command {
	return &cli.Command{
		Name:  "case",
		Usage: "add, grow, generate, remove or refresh a problem's cases",
		Description: describe("Each command edits problem.yaml in place, and keeps its comments and layout.\n"+
			"An edit is made whole or not at all.",
			"echo '5 7' | grader case add hw1",
			"grader case gen hw1 1000 --count 10",
			"grader case rm hw1 negative",
			"grader case refresh hw1"),
		Subcommands: []*cli.Command{
			a.caseAddCommand(),
			a.caseGrowCommand(),
			{
				Name:      "gen",
				Usage:     "append cases that the generator makes",
				ArgsUsage: "PROBLEM [ARG...]",
				Description: describe("The generator gets each ARG and then a seed. Only the call is stored, once each input is found legal.\n"+
					"Put -- before an ARG that starts with a dash.",
					"grader case gen hw1 1000 --count 10",
					"grader case gen hw2 '4 4' --seed 7 --name large"),
				Flags: withPlacementFlags(append(callFlags(),
					&cli.StringFlag{Name: "count", Usage: "make `N` cases, with consecutive seeds (default: 1)"},
					&cli.StringFlag{Name: "seed", Usage: "start at the seed `N` (default: the next unused)"})...),
				Action: a.editing(a.caseGen),
			},
			{
				Name:      "rm",
				Usage:     "remove cases",
				ArgsUsage: "PROBLEM NAME...",
				Description: describe("Data files that only these cases use are deleted. The name of an entry with a count stands for all its cases.",
					"grader case rm hw1 negative",
					"grader case rm hw1 random"),
				Flags:  withHostFlags(),
				Action: a.editing(a.caseRemove),
			},
			{
				Name:      "refresh",
				Usage:     "replace stored answers with the reference's",
				ArgsUsage: "PROBLEM [NAME...]",
				Description: describe("Only answers and written files that differ are rewritten, and each is shown. A contains or a regex stays.\n"+
					"The record for hints is brought up to date too.",
					"grader case refresh hw1"),
				Flags:  withHostFlags(),
				Action: a.editing(a.caseRefresh),
			},
		},
	}
}

func withPlacementFlags(own ...cli.Flag) []cli.Flag {
	return withHostFlags(slices.Concat([]cli.Flag{
		&cli.StringFlag{Name: "name", Usage: "call the case `NAME`"},
		&cli.StringFlag{Name: "group", Usage: "put it in the group `NAME`, which may be new (default: the last)"},
	}, own, []cli.Flag{
		&cli.StringFlag{Name: "points", Usage: "make the new group worth `N` (default: 0)"},
		&cli.BoolFlag{Name: "hidden", Usage: "make the new group hidden"},
		&cli.BoolFlag{Name: "new-group", Usage: "make the group, though its name is close to another's"},
	})...)
}

func placement(c *cli.Context) (author.Placement, error) {
	where := author.Placement{Group: c.String("group"), NewGroup: c.Bool("new-group"), Hidden: c.Bool("hidden")}
	if c.IsSet("points") {
		points, ok := yamlfile.Number(c.String("points"))
		if !ok || points < 0 {
			return where, usagef("--points is %q, and must be a number, 0 or more", c.String("points"))
		}
		where.Points = &points
	}
	return where, nil
}

// editing opens the first argument as a problem that can be edited.
func (a *app) editing(action func(*cli.Context, *session) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		s, err := a.open(c, c.Args().First())
		if err != nil {
			return err
		}
		defer s.close()
		if err := author.Editable(s.Problem); err != nil {
			return err
		}
		err = action(c, s)
		if is[*author.RefusedError](err) {
			return statusError{statusFailed, err}
		}
		return err
	}
}

func groupOf(added author.Added) string {
	if added.Hidden {
		return "the hidden group " + added.Group
	}
	return "the group " + added.Group
}

func (a *app) caseGen(c *cli.Context, s *session) error {
	g := author.Generation{Name: c.String("name"), Args: c.Args().Tail()}
	if len(g.Args) == 1 {
		g.Args = strings.Fields(g.Args[0]) // as generate: reads it
	}
	count, err := integer(c, "count", 1, 1, 100_000)
	if err != nil {
		return err
	}
	g.Count = int(count)
	if c.IsSet("seed") {
		seed, err := integer(c, "seed", 0, math.MinInt64, math.MaxInt64)
		if err != nil {
			return err
		}
		g.Seed = &seed
	}
	if g.Placement, err = placement(c); err != nil {
		return err
	}
	if g.Call, err = a.call(c, s.Problem); err != nil {
		return err
	}
	added, err := author.Generate(c.Context, s.Suite, g)
	if err != nil {
		return err
	}
	names := added[0].Name
	if len(added) > 1 {
		names = fmt.Sprintf("%d cases, %s to %s,", len(added), names, added[len(added)-1].Name)
	}
	a.tell("Added %s to %s.", names, groupOf(added[0]))
	a.tellCatches(c, s, added)
	return nil
}

func (a *app) caseRemove(c *cli.Context, s *session) error {
	removal, err := author.Remove(c.Context, s.Suite, c.Args().Tail())
	if err != nil {
		return err
	}
	a.tell("Removed %s.", author.Brief(removal.Cases))
	for _, file := range removal.Files {
		a.tell("  deleted %s", file)
	}
	return nil
}

func (a *app) caseRefresh(c *cli.Context, s *session) error {
	changes, checked, err := author.Refresh(c.Context, s.Suite, c.Args().Tail())
	if err != nil {
		return err
	}
	for _, change := range changes {
		what := strings.TrimSuffix(change.Case+", "+change.File, ", ")
		if change.Line == 0 {
			a.tell("%s: binary, now %s", what, text.Size(int64(len(change.New))))
			continue
		}
		a.tell("%s, line %d:\n  - %s\n  + %s", what, change.Line, lineOf(change.Old, change.Line), lineOf(change.New, change.Line))
	}
	a.tell("Changed %d of %s.", len(changes), text.Count(checked, "stored answer"))
	return nil
}

// lineOf returns a line by its number from 1, clipped.
func lineOf(data []byte, number int) string {
	for line := range strings.Lines(string(data)) {
		number--
		if number > 0 {
			continue
		}
		line = strings.TrimSuffix(line, "\n")
		if clipped := fmt.Sprintf("%.100s", line); clipped != line {
			return clipped + "…"
		}
		return line
	}
	return "(no such line)"
}
