package cli

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/internal/author"
	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/submission/junk"
	"grader/problems"
)

// startFlags say how a program is started.
func startFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "args", KeepSpace: true, Usage: "pass the program these `WORDS`; repeated, each is one argument"},
		&cli.StringFlag{Name: "command", Usage: "run this `LINE` of sh, in which $PROGRAM starts the program"},
		&cli.StringSliceFlag{Name: "given", KeepSpace: true, Usage: "put `PATH`, or NAME=PATH, in the working folder (repeatable)"},
	}
}

// callFlags also say what a new case expects, besides a whole answer.
func callFlags() []cli.Flag {
	return append(startFlags(),
		&cli.StringSliceFlag{Name: "writes", KeepSpace: true, Usage: "expect the file `NAME`, as the reference writes it (repeatable)"},
		&cli.StringFlag{Name: "exit", Usage: "expect the exit `STATUS`: a number, nonzero or any"},
		&cli.StringFlag{Name: "stderr", Usage: "expect standard error to contain `TEXT`"})
}

// call reads those of callFlags that a command has.
func (a *app) call(c *cli.Context, p *problems.Problem) (call author.Call, err error) {
	for _, flag := range []string{"command", "exit", "stderr"} {
		if c.IsSet(flag) && strings.TrimSpace(c.String(flag)) == "" {
			return call, usagef("--%s is empty", flag)
		}
	}
	if c.IsSet("args") && c.IsSet("command") {
		return call, usagef("give --args or --command, not both")
	}
	call = author.Call{Command: c.String("command"), Exit: problems.Exit(c.String("exit")), Stderr: c.String("stderr")}
	if words := c.StringSlice("args"); len(words) > 1 {
		call.Args = words
	} else if c.IsSet("args") {
		call.Args = append([]string{}, strings.Fields(strings.Join(words, ""))...)
	}
	for _, name := range c.StringSlice("writes") {
		call.Writes = append(call.Writes, problems.Written{Name: name})
	}
	if call.Exit != "" || call.Stderr != "" || call.Writes != nil {
		call.Match.Kind = problems.Any // as in problem.yaml, unless an answer is stated
	}
	for _, value := range c.StringSlice("given") {
		files, err := a.givenFiles(c, p, value)
		if err != nil {
			return call, err
		}
		call.Given = append(call.Given, files...)
	}
	return call, nil
}

// givenFiles reads the file or folder of one --given. One that lies in the problem's folder is named, and not copied.
func (a *app) givenFiles(c *cli.Context, p *problems.Problem, value string) (files []problems.Given, err error) {
	name, source, named := strings.Cut(value, "=")
	if _, err := os.Stat(value); err == nil || !named {
		name, source = filepath.Base(value), value
	}
	if _, err := os.Stat(source); err != nil {
		return nil, usagef("--given: %s %s", source, yamlfile.Cause(err))
	}
	if !fs.ValidPath(path.Clean(name)) {
		return nil, usagef("--given: %q is not inside the working folder", name)
	}
	if source, err = filepath.Abs(source); err != nil {
		return nil, err
	}
	parent, base := filepath.Dir(source), filepath.Base(source)
	isJunk := func(file string) bool { return junk.Generated(path.Base(file)) }
	err = fspath.EachFile(os.DirFS(parent), base, isJunk, func(file string) error {
		g := problems.Given{Name: path.Clean(name + strings.TrimPrefix(file, base))}
		file = filepath.Join(parent, file)
		if within, err := filepath.Rel(p.Path, file); err == nil && filepath.IsLocal(within) {
			g.Data.File = filepath.ToSlash(within)
		} else if data, err := a.readData(c, file); err != nil {
			return err
		} else {
			g.Data = problems.Data{Inline: true, Text: string(data)}
		}
		files = append(files, g)
		return nil
	})
	if err == nil && len(files) == 0 {
		err = usagef("--given: %s holds no files", value)
	}
	return files, err
}

// looseAnswer reads --contains, or --regex and --shown. The text is nil when there is neither.
func looseAnswer(c *cli.Context) (match problems.Match, text *[]byte, err error) {
	stated := 0
	for _, flag := range []string{"answer", "contains", "regex"} {
		if c.IsSet(flag) {
			stated++
		}
	}
	switch {
	case stated > 1:
		err = usagef("give only one of --answer, --contains and --regex")
	case c.IsSet("shown") && !c.IsSet("regex"):
		err = usagef("--shown is what students read in place of a pattern, so it needs --regex")
	case c.IsSet("contains"):
		match.Kind, text = problems.Contained, new([]byte(c.String("contains")))
	case c.IsSet("regex"):
		match, text = problems.Match{Kind: problems.Regex, Shown: c.String("shown")}, new([]byte(c.String("regex")))
	}
	return match, text, err
}
