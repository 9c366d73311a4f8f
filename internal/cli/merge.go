package cli

import (
	"github.com/urfave/cli/v2"

	"grader/internal/class"
)

func (a *app) mergeCommand() *cli.Command {
	return &cli.Command{
		Name:      "merge",
		Usage:     "join the shards of a class, and write its grades",
		ArgsUsage: "DIR...",
		Description: describe("Each DIR is the output of grader grade --shard, or only its results.json.\n"+
			"The reports are those that one run would have written.",
			"grader merge part-1 part-2 part-3 --out hw1-grades",
			"grader merge part-1 part-2 part-3 --out hw1-grades --marks marks.csv"),
		Flags: []cli.Flag{reportsFolderFlag(), marksFlag(), revealInFeedbackFlag(), starterFlag(), knownFlag(), noSimilarFlag(), encodingFlag()},
		Action: func(c *cli.Context) error {
			output, err := a.classOutput(c)
			if err != nil {
				return err
			}
			return a.finishClass(class.Merge(c.Context, c.Args().Slice(), output))
		},
	}
}
