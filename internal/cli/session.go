package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"grader/cases"
	"grader/internal/base/linkfs"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/class/assignment"
	"grader/internal/sandbox"
	"grader/problems"
)

const maxJobs = 1024

// withHostFlags adds the flags that openHost reads to a command's own.
func withHostFlags(own ...cli.Flag) []cli.Flag {
	return append(own,
		&cli.StringFlag{Name: "jobs", Aliases: []string{"j"}, Usage: "run `N` programs at once (default: what cores and memory allow)"},
		&cli.StringFlag{Name: "isolation", EnvVars: []string{"GRADER_ISOLATION"},
			Usage: "insist on `LEVEL`: namespaces, landlock or none (default: the best here)"},
		&cli.BoolFlag{Name: "no-warm", Usage: "start a new process for every case and every build"},
		languagesFlag(), encodingFlag())
}

func encodingFlag() cli.Flag {
	return &cli.StringFlag{Name: "encoding", EnvVars: []string{"GRADER_ENCODING"},
		Usage: "read files that are not Unicode as `NAME`, such as cp949 or windows-1252"}
}

func languagesFlag() cli.Flag {
	return &cli.StringFlag{Name: "languages", EnvVars: []string{"GRADER_LANGUAGES"}, Usage: "change or add languages from a YAML `FILE`"}
}

func isolationLevels() (names []string) {
	for _, level := range sandbox.Levels {
		names = append(names, string(level))
	}
	return names
}

// session is one problem, ready for programs to be judged on it.
type session struct {
	*cases.Suite
	close func()
}

// open loads PROBLEM as the user typed it, for a command that works on one problem.
func (a *app) open(c *cli.Context, arg string, private ...string) (*session, error) {
	problem, err := a.openProblem(arg)
	if err != nil {
		return nil, err
	}
	suites, closeAll, err := a.openSuites(c, []*problems.Problem{problem}, private...)
	if err != nil {
		a.release(problem)
		return nil, err
	}
	return &session{suites[0], func() { closeAll(); a.release(problem) }}, nil
}

// openWork is open for a command that also takes an assignment.
func (a *app) openWork(c *cli.Context, arg string, private ...string) (work *assignment.Work, closeWork func(), err error) {
	loaded, err := assignment.Open(arg)
	if err != nil {
		return nil, nil, usage(err)
	}
	var all []*problems.Problem
	for _, part := range loaded.Parts {
		a.warn(part.Problem.Warnings...)
		all = append(all, part.Problem)
	}
	suites, closeAll, err := a.openSuites(c, all, append(slices.Clip(private), loaded.Path)...)
	if err != nil {
		a.release(loaded)
		return nil, nil, err
	}
	return &assignment.Work{Assignment: loaded, Suites: suites}, func() { closeAll(); a.release(loaded) }, nil
}

// openSuites readies problems on one host. Programs cannot see their folders, nor the private paths.
func (a *app) openSuites(c *cli.Context, all []*problems.Problem, private ...string) ([]*cases.Suite, func(), error) {
	host, err := a.openHost(c, all, private...)
	if err != nil {
		return nil, nil, err
	}
	var suites []*cases.Suite
	closeAll := func() {
		for _, suite := range suites {
			a.warn(suite.Warnings...)
			a.release(suite)
		}
		a.release(host)
	}
	for _, problem := range all {
		suite, err := a.openSuite(c, host, problem)
		if err != nil {
			closeAll()
			return nil, nil, err
		}
		suites = append(suites, suite)
	}
	return suites, closeAll, nil
}

func (a *app) openProblem(arg string) (*problems.Problem, error) {
	problem, err := problems.Open(arg)
	if err != nil && assignment.Is(arg) {
		var names []string
		if names, err = a.problemsOf(arg); err == nil {
			err = fmt.Errorf("%s is an assignment, and this command works on one problem; name one of: %s", arg, text.ShellQuote(names...))
		}
	}
	if err != nil {
		return nil, usage(err)
	}
	a.warn(problem.Warnings...)
	return problem, nil
}

// problemsOf names the problems of an assignment as a command takes them.
func (a *app) problemsOf(arg string) (names []string, err error) {
	loaded, err := assignment.Open(arg)
	if err != nil {
		return nil, err
	}
	defer a.release(loaded)
	for _, part := range loaded.Parts {
		names = append(names, part.Where)
	}
	return names, nil
}

// openHost opens a sandbox that suits the problems, and hides them and the private paths.
func (a *app) openHost(c *cli.Context, all []*problems.Problem, private ...string) (*program.Host, error) {
	options := program.Options{Isolation: sandbox.Level(c.String("isolation")), LanguageFile: c.String("languages"), NoWarm: c.Bool("no-warm")}
	if options.Isolation != "" {
		if err := choice("isolation level", c.String("isolation"), isolationLevels()); err != nil {
			return nil, err
		}
	}
	if options.LanguageFile == "" {
		var err error
		if options.Carried, err = carriedLanguages(all); err != nil {
			return nil, err
		}
	}
	var memory int64
	private = slices.Clone(private)
	for _, problem := range all {
		private = append(private, problem.Path)
		if folder, ok := problem.FS.(*linkfs.FS); ok {
			private = append(private, folder.Shared()...)
		}
		memory = max(memory, problem.Limits.Memory)
		for _, language := range problem.Languages {
			memory = max(memory, language.Limits.Memory)
		}
	}
	for _, path := range private {
		if absolute, err := filepath.Abs(path); err == nil && path != "" {
			options.Hidden = append(options.Hidden, absolute)
		}
	}
	jobs, err := integer(c, "jobs", 0, 1, maxJobs)
	if err != nil {
		return nil, err
	}
	options.Jobs, options.MemoryPerJob = int(jobs), memory
	if jobs == 0 {
		options.Jobs = sandbox.DefaultJobs(memory)
	}
	host, err := program.Open(options)
	if err != nil {
		return nil, err
	}
	a.warn(host.Pool.Warnings()...)
	return host, nil
}

func (a *app) openSuite(c *cli.Context, host *program.Host, problem *problems.Problem) (*cases.Suite, error) {
	suite, err := cases.OpenContext(c.Context, host, problem)
	if errors.Is(err, context.Canceled) {
		return nil, err
	}
	if err != nil {
		return nil, usage(err)
	}
	a.warn(suite.Warnings...)
	return suite, nil
}

// release closes things in order. Trouble in cleaning up changes no result, so it is only a warning.
func (a *app) release(all ...io.Closer) {
	for _, closer := range all {
		if err := closer.Close(); err != nil {
			a.warn("while cleaning up: " + err.Error())
		}
	}
}
