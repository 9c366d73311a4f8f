package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/urfave/cli/v2"
)

// describe makes a command's Description.
func describe(about string, examples ...string) string {
	return strings.TrimLeft(about+"\n\nExamples:\n  "+strings.Join(examples, "\n  "), "\n")
}

func (c *call) synopsis() string {
	command := c.command()
	if command.Action == nil {
		return c.name() + " COMMAND"
	}
	words := append([]string{c.name()}, strings.Fields(command.ArgsUsage)...)
	for _, flag := range command.VisibleFlags() {
		if isRequired(flag) {
			form, _ := explainFlag(flag)
			words = append(words, form)
		}
	}
	if len(command.VisibleFlags()) > 0 {
		words = append(words, "[flags]")
	}
	return strings.Join(words, " ")
}

func (c *call) helpText() string {
	command := c.command()
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s: %s\n\nUsage:\n  %s\n", c.name(), command.Usage, c.synopsis())
	if subcommands := command.VisibleCommands(); len(subcommands) > 0 {
		fmt.Fprint(table, "\nCommands:\n")
		for _, sub := range subcommands {
			fmt.Fprintf(table, "  %s\t%s\n", sub.Name, sub.Usage)
		}
	}
	fmt.Fprint(table, "\nFlags:\n")
	for _, flag := range command.VisibleFlags() {
		form, about := explainFlag(flag)
		fmt.Fprintf(table, "  %s\t%s\n", form, about)
	}
	fmt.Fprint(table, "  -h, --help\tshow this help\n")
	if len(c.path) == 1 {
		fmt.Fprint(table, "  --version\tshow the version\n")
	}
	if command.Description != "" {
		fmt.Fprintf(table, "\n%s\n", command.Description)
	}
	if len(c.path) == 1 {
		fmt.Fprintf(table, "\nExit status:\n%s", exitStatuses)
	}
	_ = table.Flush() // into memory
	return out.String()
}

const exitStatuses = `  0    all accepted
  1    a submission or a check failed, or a case was refused
  2    wrong use, or a bad problem file
  3    the grader's side broke: a judge error, a missing compiler
  130  interrupted
`

// explainFlag takes the name of a flag's value from the `quoted` word of its Usage.
func explainFlag(flag cli.Flag) (form, about string) {
	form = "--" + flag.Names()[0]
	for _, alias := range flag.Names()[1:] {
		form = strings.Repeat("-", min(2, len(alias))) + alias + ", " + form
	}
	documented := flag.(cli.DocGenerationFlag) // as is every flag type of the library
	about = documented.GetUsage()
	if documented.TakesValue() {
		value := "VALUE"
		if parts := strings.Split(about, "`"); len(parts) > 2 {
			value = parts[1]
		}
		form += " " + value
		if fallback := documented.GetValue(); fallback != "" {
			about += " (default " + fallback + ")"
		}
	}
	for _, variable := range documented.GetEnvVars() {
		about += " (or $" + variable + ")"
	}
	return form, strings.ReplaceAll(about, "`", "")
}
