package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"grader/cases"
	"grader/internal/build/dpkg"
	"grader/problems"
)

func (a *app) setupCommand() *cli.Command {
	return &cli.Command{
		Name:      "setup",
		Usage:     "install the packages that a problem needs",
		ArgsUsage: "PROBLEM...",
		Description: describe("Runs pip, npm and Maven on the problem's needs, and keeps the packages in the cache.\n"+
			"They run outside the sandbox, as does any code that installs a package, so set up only a problem that you trust.\n"+
			"An assignment stands for all its problems.",
			"grader setup hw1"),
		Flags:  []cli.Flag{languagesFlag()},
		Action: a.setup,
	}
}

func (a *app) setup(c *cli.Context) error {
	for _, arg := range a.eachProblem(c.Args().Slice()) {
		if err := a.setupOne(c, arg); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) setupOne(c *cli.Context, arg string) error {
	problem, err := a.openProblem(arg)
	if err != nil {
		return err
	}
	defer a.release(problem)
	host, err := a.openHost(c, []*problems.Problem{problem})
	if err != nil {
		return err
	}
	defer a.release(host)
	adapted, err := cases.HostFor(host, problem)
	if err != nil {
		return usage(err)
	}
	tell := func(tool, state string) { a.say("%s: %s: %s", problem.Name, tool, cell(state)) }
	if err := adapted.Setup(c.Context, tell); err != nil {
		return err
	}
	switch needs := problem.Needs; {
	case len(needs.Apt) > 0 && dpkg.Here():
		tell("apt", "ready")
	case len(needs.Apt) > 0:
		tell("apt", "this system has no apt; install the like of "+strings.Join(needs.Apt, ", "))
	case len(needs.Setup) == 0:
		a.say("%s needs no packages", problem.Name)
	}
	return nil
}
