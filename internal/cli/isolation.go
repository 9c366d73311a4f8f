package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"grader/cases"
	"grader/internal/sandbox"
	"grader/problems"
)

// needIsolation refuses to run students' programs where the host cannot isolate them, unless the user asked for that.
// exposed is what they could then read.
func needIsolation(c *cli.Context, suite *cases.Suite, exposed string) error {
	if suite.Jury.Isolation() != sandbox.None || c.String("isolation") == string(sandbox.None) {
		return nil
	}
	return fmt.Errorf("this machine has no isolation, so a student's program could read %s, and change your files\n"+
		"use Linux 5.13 or later (grader doctor says what is missing), or accept that with --isolation none or GRADER_ISOLATION=none", exposed)
}

// hasSecrets reports whether a program could find hidden cases on the disk.
func hasSecrets(suite *cases.Suite) bool {
	hides := func(g problems.Group) bool { return g.Hidden && len(g.Cases) > 0 }
	return suite.Problem.Path != "" && slices.ContainsFunc(suite.Problem.Groups, hides)
}
