package cli

import (
	"fmt"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"

	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/build/program"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
)

func (a *app) doctorCommand() *cli.Command {
	return &cli.Command{
		Name:        "doctor",
		Usage:       "show the languages and the isolation available here",
		Description: describe("", "grader doctor", "grader doctor --languages course.yaml"),
		Flags:       []cli.Flag{languagesFlag()},
		Action:      a.doctor,
	}
}

func (a *app) doctor(c *cli.Context) error {
	host, err := a.openHost(c, nil)
	if err != nil {
		return err
	}
	defer a.release(host)
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "grader %s on %s/%s\n\nLanguages\n", version.Version, runtime.GOOS, runtime.GOARCH)
	for _, language := range host.Languages(c.Context) {
		if language.Err != nil {
			fmt.Fprintf(table, "  %s\tno\t%s\n", language.ID, cell(language.Err.Error()))
		} else {
			fmt.Fprintf(table, "  %s\tyes\t%s, at %s\n", language.ID, cell(language.Version), cell(language.Path))
		}
	}
	fmt.Fprint(table, "\nMemory checks\n")
	if err := host.ProbeSanitizers(c.Context); err != nil {
		fmt.Fprintf(table, "  sanitizers\tno\tonly memcheck: true needs them; %s\n", cell(err.Error()))
	} else {
		fmt.Fprint(table, "  sanitizers\tyes\twith the C compiler\n")
	}
	if valgrind, err := program.FindValgrind(); err != nil {
		fmt.Fprintf(table, "  valgrind\tno\tonly memcheck: valgrind needs it; %s\n", cell(err.Error()))
	} else {
		fmt.Fprintf(table, "  valgrind\tyes\tat %s\n", cell(valgrind))
	}
	fmt.Fprint(table, "\nTest frameworks\n")
	for _, f := range unittest.Builtin() {
		if err := host.CheckLibrary(c.Context, f.Library()); err != nil {
			fmt.Fprintf(table, "  %s\tno\t%s\n", f.Name, cell(err.Error()))
		} else {
			fmt.Fprintf(table, "  %s\tyes\tfor %s\n", f.Name, f.Language)
		}
	}
	fmt.Fprint(table, "\nIsolation\n")
	for _, level := range sandbox.Levels {
		switch err := sandbox.Probe(level); {
		case err != nil:
			fmt.Fprintf(table, "  %s\tno\t%s\n", level, cell(err.Error()))
		case level == host.Pool.Level():
			fmt.Fprintf(table, "  %s\tyes\tthe default here\n", level)
		default:
			fmt.Fprintf(table, "  %s\tyes\twith --isolation %s\n", level, level)
		}
	}
	fmt.Fprintf(table, "\nJobs\tup to %d\nCache\t%s\n", host.Pool.Jobs(), cell(host.CacheDir))
	return table.Flush()
}

// cell fits any text on one line of a table.
func cell(s string) string { return text.Visible(strings.Join(strings.Fields(s), " ")) }
