package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"grader/internal/base/suggest"
	"grader/internal/base/text"
	"grader/internal/base/version"
)

func (a *app) root() *cli.Command {
	return &cli.Command{
		Name:  "grader",
		Usage: "judge programs against test cases",
		Description: describe("PROBLEM is a folder, a YAML file, or the name of a bundled problem.\nFlags work before and after arguments.",
			"grader list",
			"grader show two-cart",
			"grader run two-cart solution.py",
			"grader help run"),
		Subcommands: a.commands(),
	}
}

// call is a command line taken apart. The library would read a flag after an
// argument as another argument, and says little about a mistyped one.
type call struct {
	path          []*cli.Command // from the root to the command
	flags, args   []string
	help, version bool
}

func (c *call) command() *cli.Command { return c.path[len(c.path)-1] }

// name is the command as typed: "grader case add".
func (c *call) name() string {
	names := make([]string, len(c.path))
	for i, command := range c.path {
		names[i] = command.Name
	}
	return strings.Join(names, " ")
}

func (a *app) dispatch(ctx context.Context, words []string) error {
	root := a.root()
	c, err := parse(root, words)
	switch {
	case err != nil:
		return err
	case c.help:
		fmt.Fprint(a.stdout, c.helpText())
		return nil
	case c.version:
		fmt.Fprintln(a.stdout, "grader", version.Version)
		return nil
	case c.command().Action == nil:
		fmt.Fprint(a.stderr, c.helpText())
		return usagef("")
	}
	if err := c.checkArguments(); err != nil {
		return err
	}
	command := c.command()
	program := &cli.App{
		Name: c.name(), Flags: command.Flags, Action: command.Action,
		Reader: a.stdin, Writer: a.stdout, ErrWriter: a.stderr,
		Before: func(c *cli.Context) error {
			if err := text.SetEncoding(c.String("encoding")); err != nil {
				return usage(err)
			}
			return nil
		},
		HideHelp: true, HideVersion: true, DisableSliceFlagSeparator: true,
		ExitErrHandler: func(*cli.Context, error) {},
		OnUsageError: func(_ *cli.Context, err error, _ bool) error {
			return c.misuse(strings.Replace(err.Error(), "flag -", "flag --", 1), "")
		},
	}
	return program.RunContext(ctx, slices.Concat([]string{c.name()}, c.flags, []string{"--"}, c.args))
}

func parse(root *cli.Command, words []string) (*call, error) {
	c := &call{path: []*cli.Command{root}}
	for len(words) > 0 {
		word, command := words[0], c.command()
		words = words[1:]
		switch {
		case command.SkipFlagParsing:
			c.args = append(c.args, word)
		case word == "--" && command.Action != nil:
			c.args, words = append(c.args, words...), nil
		case word == "--help", word == "-h", word == "help" && command.Action == nil:
			c.help = true
		case word == "--version", word == "version" && command == root:
			c.version = true
		case len(word) > 1 && word[0] == '-':
			var err error
			if words, err = c.takeFlag(word, words); err != nil {
				return nil, err
			}
		case command.Action != nil:
			c.args = append(c.args, word)
		case command.Command(word) != nil:
			c.path = append(c.path, command.Command(word))
		default:
			return nil, c.misuse(fmt.Sprintf("unknown command %q", word), suggest.Hint(word, commandNames(command)))
		}
	}
	return c, nil
}

// takeFlag consumes a flag and its value, and returns the words that are left.
func (c *call) takeFlag(word string, rest []string) ([]string, error) {
	typed, value, hasValue := strings.Cut(word, "=")
	flag := findFlag(c.command(), typed)
	if short := findFlag(c.command(), word[:2]); flag == nil && short != nil && isJoinedValue(short, word[2:]) {
		flag, value, hasValue = short, word[2:], true
	}
	if flag == nil {
		known := append(flagNames(c.command()), "help", "version")
		hint := strings.Replace(suggest.Hint(strings.TrimLeft(typed, "-"), known), `"`, `"--`, 1)
		if hint == "" && c.command().Action == nil {
			hint = "the command comes before its flags"
		}
		return nil, c.misuse("unknown flag "+typed, hint)
	}
	name := "--" + flag.Names()[0]
	if !hasValue && flag.(cli.DocGenerationFlag).TakesValue() {
		if len(rest) == 0 || strings.HasPrefix(rest[0], "--") && findFlag(c.command(), rest[0]) != nil {
			return nil, c.misuse(name+" needs a value", "")
		}
		value, hasValue, rest = rest[0], true, rest[1:]
	}
	if hasValue {
		name += "=" + value
	}
	c.flags = append(c.flags, name)
	return rest, nil
}

// isJoinedValue reports whether what follows a one-letter flag is its value, as in -j4. A word is more likely a mistyped flag, as in -json.
func isJoinedValue(flag cli.Flag, rest string) bool {
	return flag.(cli.DocGenerationFlag).TakesValue() && strings.ContainsFunc(rest, unicode.IsDigit) && !strings.Contains(rest, "=")
}

// checkArguments checks the required flags, and the arguments against ArgsUsage, where [X] is optional and X... repeats.
func (c *call) checkArguments() error {
	wanted := strings.Fields(c.command().ArgsUsage)
	for i, name := range wanted {
		if i >= len(c.args) && !strings.HasPrefix(name, "[") {
			return c.misuse("missing "+strings.TrimSuffix(name, "..."), "")
		}
	}
	if len(c.args) > len(wanted) && !strings.Contains(c.command().ArgsUsage, "...") {
		return c.misuse(fmt.Sprintf("unexpected argument %q", c.args[len(wanted)]), "")
	}
	for _, flag := range c.command().Flags {
		name := "--" + flag.Names()[0]
		if isRequired(flag) && !slices.ContainsFunc(c.flags, func(given string) bool { return strings.HasPrefix(given, name+"=") }) {
			return c.misuse("missing "+name, "")
		}
	}
	return nil
}

func (c *call) misuse(message, hint string) error {
	if hint != "" {
		message += "; " + hint
	}
	return usagef("%s\n  usage: %s\n  more:  %s --help", message, c.synopsis(), c.name())
}

func findFlag(command *cli.Command, typed string) cli.Flag {
	for _, flag := range command.Flags {
		if slices.Contains(flag.Names(), strings.TrimPrefix(strings.TrimPrefix(typed, "-"), "-")) {
			return flag
		}
	}
	return nil
}

func isRequired(flag cli.Flag) bool { return flag.(cli.RequiredFlag).IsRequired() }

func flagNames(command *cli.Command) (names []string) {
	for _, flag := range command.VisibleFlags() {
		names = append(names, flag.Names()[0])
	}
	return names
}

func commandNames(command *cli.Command) (names []string) {
	for _, sub := range command.VisibleCommands() {
		names = append(names, sub.Name)
	}
	return names
}

// integer reads a StringFlag as a decimal number, where the library's IntFlag would take 010 for 8.
// It returns fallback when the flag is not given.
func integer(c *cli.Context, name string, fallback, least, most int64) (int64, error) {
	if !c.IsSet(name) {
		return fallback, nil
	}
	n, err := strconv.ParseInt(c.String(name), 10, 64)
	if err != nil || n < least || n > most {
		return 0, usagef("--%s is %q, and must be a whole number from %d to %d", name, c.String(name), least, most)
	}
	return n, nil
}

// choice checks that a value is one of names.
func choice(what, value string, names []string) error {
	if slices.Contains(names, value) {
		return nil
	}
	return usagef("unknown %s %q: choose from %s%s", what, value, strings.Join(names, ", "), suggest.Suffix(value, names))
}
