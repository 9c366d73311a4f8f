package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/base/version"
)

func (a *app) manCommand() *cli.Command {
	return &cli.Command{
		Name:   "man",
		Usage:  "print the manual page",
		Hidden: true,
		Action: func(*cli.Context) error {
			root := a.root()
			fmt.Fprintf(a.stdout, ".TH GRADER 1 \"\" \"grader %s\"\n.SH NAME\ngrader \\- %s\n", version.Version, root.Usage)
			fmt.Fprint(a.stdout, ".SH SYNOPSIS\n.B grader\nCOMMAND [ARGUMENT...] [flags]\n")
			fmt.Fprintf(a.stdout, ".SH DESCRIPTION\n%s.SH COMMANDS\n", verbatim(root.Description))
			manSections(a.stdout, []*cli.Command{root})
			fmt.Fprintf(a.stdout, ".SH EXIT STATUS\n%s.SH ENVIRONMENT\n%s", verbatim(exitStatuses), verbatim(environment))
			return nil
		},
	}
}

const environment = `  GRADER_CACHE      where builds and answers are kept; deleting it is safe
  GRADER_ENCODING   the default of --encoding
  GRADER_ISOLATION  the default of --isolation
  GRADER_LANGUAGES  the default of --languages
  NO_COLOR          plain text on a terminal
  GITHUB_ACTIONS    when true, run adds annotations and a step summary
`

func manSections(out io.Writer, path []*cli.Command) {
	c := &call{path: path}
	if command := c.command(); command.Action != nil {
		fmt.Fprintf(out, ".SS %s\n%s.\n", roff(c.synopsis()), roff(strings.ToUpper(command.Usage[:1])+command.Usage[1:]))
		for _, flag := range command.VisibleFlags() {
			form, about := explainFlag(flag)
			fmt.Fprintf(out, ".TP\n.B %s\n%s\n", roff(form), roff(about))
		}
		if command.Description != "" {
			fmt.Fprintf(out, ".PP\n%s", verbatim(command.Description))
		}
	}
	for _, sub := range c.command().VisibleCommands() {
		manSections(out, append(slices.Clip(path), sub))
	}
}

func verbatim(s string) string { return ".nf\n" + roff(strings.TrimRight(s, "\n")) + "\n.fi\n" }

func roff(s string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "\n", "\n\\&").Replace(s)
}
