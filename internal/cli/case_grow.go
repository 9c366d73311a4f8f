package cli

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/base/text"
	"grader/internal/explain/stress"
)

func (a *app) caseGrowCommand() *cli.Command {
	return &cli.Command{
		Name:      "grow",
		Usage:     "append varied cases, from tweaks of the problem's inputs and from its generator",
		ArgsUsage: "PROBLEM",
		Description: describe("The validator checks each input and the reference answers it. One problem and seed always give the same cases.",
			"grader case grow hw1",
			"grader case grow hw1 --count 30 --group secret --hidden --points 80"),
		Flags: withPlacementFlags(
			&cli.StringFlag{Name: "count", Usage: "add `N` cases (default: 20)"},
			&cli.StringFlag{Name: "seed", Usage: "choose them by the seed `N` (default: 1)"},
			&cli.StringSliceFlag{Name: "args", KeepSpace: true,
				Usage: "call the generator with these `WORDS` (repeatable; default: the problem's own, and smaller ones)"}),
		Action: a.editing(a.caseGrow),
	}
}

func (a *app) caseGrow(c *cli.Context, s *session) error {
	count, countErr := integer(c, "count", 20, 1, 500)
	seed, seedErr := integer(c, "seed", 1, math.MinInt64, math.MaxInt64)
	where, placeErr := placement(c)
	if err := errors.Join(countErr, seedErr, placeErr); err != nil {
		return err
	}
	options := stress.Options{Seed: seed, Args: generatorArgs(c)}
	if err := stress.CheckGrowth(c.Context, s.Suite, options); err != nil {
		return usage(err)
	}
	_, finish := a.progress("trying inputs", "")
	growth, err := stress.Grow(c.Context, s.Suite, int(count), options)
	finish()
	if err != nil {
		return err
	}
	a.warn(growth.Warnings...)
	for i := range growth.Additions {
		growth.Additions[i].Stem, growth.Additions[i].Placement = cmp.Or(c.String("name"), "grown"), where
	}
	var added []author.Added
	if len(growth.Additions) > 0 {
		if added, err = author.Add(c.Context, s.Suite, growth.Additions); err != nil {
			return err
		}
	}
	added = slices.DeleteFunc(added, func(one author.Added) bool { return one.Duplicate })
	if len(added) == 0 {
		return statusError{statusFailed, errors.New("nothing was added, as no new input was found that is legal and has an answer")}
	}
	names := added[0].Name
	if len(added) > 1 {
		names += " to " + added[len(added)-1].Name
	}
	a.tell("Added %s, %s, to %s.", text.Count(len(added), "case"), names, groupOf(added[0]))
	if len(added) < int(count) {
		a.warn("no more inputs were found that are legal and different")
	}
	a.tellCatches(c, s, added)
	return nil
}
