package cli

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/class/assignment"
	"grader/internal/report"
)

func (a *app) verifyCommand() *cli.Command {
	return &cli.Command{
		Name:      "verify",
		Usage:     "check that problems are sound and their cases strong",
		ArgsUsage: "PROBLEM...",
		Description: describe("Inputs must be legal, stored answers must agree with the reference, the generator must repeat itself,\n"+
			"and each listed submission must get its verdict. Nothing is written to the problem.\nAn assignment stands for all its problems.",
			"grader verify hw1",
			"grader verify contest/*/ --format json"),
		Flags: withHostFlags(
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print the report as `FORMAT`: text or json"},
			&cli.BoolFlag{Name: "full", Usage: "run every case, even after a submission's timeouts have decided its verdict"}),
		Action: a.verify,
	}
}

// verification is the JSON report.
type verification struct {
	Format        int              `json:"format"`
	GraderVersion string           `json:"grader_version"`
	Status        author.Status    `json:"status"`
	Problems      []*author.Report `json:"problems"`
}

func (a *app) verify(c *cli.Context) error {
	if err := choice("format", c.String("format"), []string{"text", "json"}); err != nil {
		return err
	}
	asText := c.String("format") == "text"
	all := verification{Format: 1, GraderVersion: version.Version, Status: author.OK}
	status, gap := statusOK, ""
	var unsound []string
	args := a.eachProblem(c.Args().Slice())
	for _, arg := range args {
		r, err := a.verifyOne(c, arg)
		switch {
		case c.Err() != nil, err != nil && len(args) == 1:
			return cmp.Or(err, c.Err())
		case err != nil: // the other problems are still worth a look
			a.say("%v", err)
			r = &author.Report{Problem: text.OneLine(arg), Status: author.Broken, Submissions: []author.Listed{}, Limits: []author.Headroom{},
				Checks: []author.Check{{Name: "load", Status: author.Broken, Summary: text.Visible(err.Error())}}}
		default:
			err = map[author.Status]error{author.Failed: errFailed, author.Broken: errBroken}[r.Status]
			if asText {
				fmt.Fprint(a.stdout, gap, report.Inert(r.Text(a.paintStatus)))
				gap = "\n"
			}
		}
		status = max(status, exitStatus(err))
		if err != nil {
			unsound = append(unsound, r.Problem)
		}
		all.Status, all.Problems = author.Worst(all.Status, r.Status), append(all.Problems, r)
	}
	switch {
	case !asText:
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(all); err != nil {
			return err
		}
	case len(args) > 1 && len(unsound) == 0:
		a.tell("\nAll %d problems are sound.", len(args))
	case len(args) > 1:
		a.tell("\n%d of %d problems are sound. Look at %s.", len(args)-len(unsound), len(args), author.Brief(unsound))
	}
	if status == statusOK {
		return nil
	}
	return statusError{status, errFailed}
}

// eachProblem puts its problems in the place of each assignment. A broken one stays, and opening it says why.
func (a *app) eachProblem(args []string) (all []string) {
	for _, arg := range args {
		var names []string
		if assignment.Is(arg) {
			names, _ = a.problemsOf(arg)
		}
		if names == nil {
			names = []string{arg}
		}
		all = append(all, names...)
	}
	return all
}

func (a *app) verifyOne(c *cli.Context, arg string) (*author.Report, error) {
	s, err := a.open(c, arg)
	if err != nil {
		return nil, err
	}
	defer s.close()
	update, finish := a.progress("building", "cases and submissions")
	defer finish()
	return author.Verify(c.Context, s.Suite, author.VerifyOptions{Full: c.Bool("full"), Progress: update})
}

func (a *app) paintStatus(status author.Status, words string) string {
	color := map[author.Status]string{author.OK: "32", author.Warning: "33", author.Failed: "31", author.Broken: "31"}[status]
	if color == "" || !a.stdout.styled() {
		return words
	}
	return "\x1b[" + color + "m" + words + "\x1b[0m"
}
