package cli

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
)

func (a *app) caseAddCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "validate an input, answer it by the reference, and append it",
		ArgsUsage: "PROBLEM [FILE...]",
		Description: describe("Each FILE is one input; without any, standard input is. An illegal input or a duplicate is refused "+
			"with status 1.\nLarge or binary data goes to files under data/. Beside a flag such as --args, the input is optional.",
			"echo '5 7' | grader case add hw1 --name small-primes",
			"grader case add hw1 new/*.in --group samples",
			"grader case add hw1 7.in --answer 7.ans",
			"grader case add hw2 --args 'in.txt out.txt' --given in.txt --writes out.txt"),
		Flags: withPlacementFlags(append(callFlags(),
			&cli.StringFlag{Name: "answer", Usage: "take the answer from `FILE`, or give it as text"},
			&cli.StringFlag{Name: "contains", Usage: "expect only that the output contains `TEXT`"},
			&cli.StringFlag{Name: "regex", Usage: "expect only that the output matches `PATTERN`"},
			&cli.StringFlag{Name: "shown", Usage: "show students `TEXT` in place of the pattern"},
			&cli.BoolFlag{Name: "raw", Usage: "keep line ends and encoding as they are"})...),
		Action: a.editing(a.caseAdd),
	}
}

func (a *app) caseAdd(c *cli.Context, s *session) error {
	additions, err := a.additions(c, s)
	if err != nil {
		return err
	}
	added, err := author.Add(c.Context, s.Suite, additions)
	if err != nil {
		return err
	}
	for i, one := range added {
		if one.Duplicate {
			a.say("%s was not added: it is a duplicate of the case %s", additions[i].Origin, one.Name)
			err = errFailed
			continue
		}
		a.tell("Added %s to %s.", one.Name, groupOf(one))
		if lines := bytes.Count(bytes.TrimRight(one.Answer, "\n"), []byte("\n")) + 1; lines > 1 {
			a.tell("  answer: %s … (%d lines)", lineOf(one.Answer, 1), lines)
		} else if len(one.Answer) > 0 {
			a.tell("  answer: %s", lineOf(one.Answer, 1))
		}
		if len(one.Writes) > 0 {
			a.tell("  writes: %s", strings.Join(one.Writes, ", "))
		}
		if one.Unchecked {
			a.tell("  standard output is not checked, as no --answer was given")
		}
		if len(one.Files) > 0 {
			a.tell("  files: %s", strings.Join(one.Files, ", "))
		}
	}
	a.tellCatches(c, s, slices.DeleteFunc(added, func(one author.Added) bool { return one.Duplicate }))
	return err
}

func (a *app) additions(c *cli.Context, s *session) ([]author.Addition, error) {
	files := c.Args().Tail()
	if len(files) == 0 {
		files = []string{"-"}
	}
	where, err := placement(c)
	switch {
	case err != nil:
		return nil, err
	case len(files) > 1 && (c.IsSet("name") || c.IsSet("answer")):
		return nil, usagef("--name and --answer are for one input, and %d were given", len(files))
	case files[0] == "-" && c.String("answer") == "-":
		return nil, usagef("the input and the answer cannot both come from standard input")
	}
	call, err := a.call(c, s.Problem)
	if err != nil {
		return nil, err
	}
	match, loose, err := looseAnswer(c)
	if err != nil {
		return nil, err
	}
	additions := make([]author.Addition, len(files))
	for i, file := range files {
		add := author.Addition{Name: c.String("name"), Origin: "standard input", Raw: c.Bool("raw"), Placement: where, Call: call}
		optional := call.IsSet() && c.Args().Len() == 1
		if !optional || !isTerminal(a.stdin) {
			if add.Input, err = a.readData(c, file); err != nil {
				return nil, err
			}
		}
		if file != "-" {
			add.Origin, add.Stem = file, fspath.Stem(file)
		} else if len(add.Input) == 0 && optional {
			add.Origin, add.NoInput = "the call", true
		} else if len(add.Input) == 0 {
			return nil, statusError{statusFailed, errors.New("standard input is empty, so nothing was added; to add an empty input, " +
				"name an empty file")}
		}
		if add.Answer, err = a.givenAnswer(c, file, s.Problem.Reference == nil); err != nil {
			return nil, err
		}
		if loose != nil {
			add.Answer = loose
		}
		if add.Answer != nil {
			add.Call.Match = match
		}
		additions[i] = add
	}
	return additions, nil
}

// givenAnswer reads --answer. Without that flag, lookBeside takes the input's .ans or .out file. No answer is nil.
func (a *app) givenAnswer(c *cli.Context, input string, lookBeside bool) (*[]byte, error) {
	source := c.String("answer")
	if !c.IsSet("answer") {
		for _, extension := range []string{".out", ".ans"} {
			if beside := strings.TrimSuffix(input, filepath.Ext(input)) + extension; lookBeside && beside != input && isFile(beside) {
				source = beside
			}
		}
		if source == "" {
			return nil, nil
		}
	}
	if source != "-" && !isFile(source) && !looksLikeFile(source) {
		if source != "" && !strings.HasSuffix(source, "\n") {
			source += "\n"
		}
		return new([]byte(source)), nil
	}
	answer, err := a.readData(c, source)
	return &answer, err
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// looksLikeFile keeps a mistyped file name from becoming an answer.
func looksLikeFile(word string) bool {
	dir, _ := filepath.Split(word)
	_, err := os.Stat(dir)
	return err == nil || slices.Contains([]string{".ans", ".out", ".txt", ".a", ".expected"}, strings.ToLower(filepath.Ext(word)))
}

// readData reads a file, or standard input for "-".
func (a *app) readData(c *cli.Context, name string) ([]byte, error) {
	if name == "-" {
		return a.readStdin(c.Context)
	}
	data, err := fspath.ReadAtMost(os.Open, name, maxStdin+1)
	switch {
	case is[*fs.PathError](err):
		return nil, usagef("%s %s", name, yamlfile.Cause(err))
	case len(data) > maxStdin:
		return nil, usagef("%s is longer than %s; copy it into the problem and name it with input_file", name, text.Size(maxStdin))
	}
	return data, err
}

// tellCatches says which listed wrong submissions new cases catch. The cases are saved by now, so trouble is only a warning.
func (a *app) tellCatches(c *cli.Context, s *session, added []author.Added) {
	if len(added) == 0 {
		return
	}
	var names []string
	for _, one := range added {
		names = append(names, one.Name)
	}
	fresh, done, err := author.Reload(s.Suite)
	if err != nil {
		a.warn(err.Error())
		return
	}
	defer done()
	_, finish := a.progress("trying the wrong submissions", "")
	trials, err := author.Catches(c.Context, fresh, names)
	finish()
	if err != nil {
		return
	}
	var caught []string
	tried := 0
	for _, t := range trials {
		if len(t.Verdicts) == 0 || t.Status == author.Broken || t.Verdicts["CE"] > 0 {
			a.warn(t.Path + " could not be tried: " + t.Message)
			continue
		}
		tried++
		switch {
		case len(t.CaughtBy) == 0:
		case len(names) == 1:
			caught = append(caught, "\n  "+t.Path)
		default:
			caught = append(caught, "\n  "+t.Path+", by "+author.Brief(t.CaughtBy))
		}
	}
	if len(caught) > 0 {
		a.tell("This catches %d of %s:%s", len(caught), text.Count(tried, "wrong submission"), strings.Join(caught, ""))
	} else if tried > 0 {
		a.tell("This catches none of the listed wrong submissions.")
	}
}
