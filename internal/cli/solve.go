package cli

import (
	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/judge/jury"
)

func (a *app) solveCommand() *cli.Command {
	return &cli.Command{
		Name:      "solve",
		Usage:     "print the reference's answer to standard input",
		ArgsUsage: "PROBLEM",
		Description: describe("The input is validated first. Illegal input is refused with status 1.",
			`printf '3 2\n1 4\n0 0\n2 3\n' | grader solve two-cart`,
			"grader solve maze-path < maze.txt",
			"echo hello | grader solve caesar --args 13"),
		Flags:  withHostFlags(startFlags()...),
		Action: a.solve,
	}
}

func (a *app) solve(c *cli.Context) error {
	s, err := a.open(c, c.Args().First())
	if err != nil {
		return err
	}
	defer s.close()
	if s.Problem.Reference == nil {
		return jury.ErrNoReference
	}
	call, err := a.call(c, s.Problem)
	if err != nil {
		return err
	}
	var input, answer []byte
	if !call.IsSet() || !isTerminal(a.stdin) {
		if input, err = a.readStdin(c.Context); err != nil {
			return err
		}
	}
	if call.IsSet() {
		answer, err = author.Solve(c.Context, s.Suite, call, input)
	} else {
		answer, err = s.Solve(c.Context, input)
	}
	if err != nil {
		return err
	}
	_, err = a.stdout.Write(answer)
	return err
}
