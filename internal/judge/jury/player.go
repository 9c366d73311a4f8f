package jury

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"grader/internal/base/fspath"
	"grader/internal/base/memo"
	"grader/internal/build/program"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
)

// Player is a built program with its limits: a submission, or the reference in a submission's place.
type Player struct {
	*program.Program
	Limits sandbox.Limits
	State  State

	args     []string
	watched  memo.Map[*Watched] // by tool
	traced   memo.Map[*Player]  // by the folder of the build
	prepared atomic.Pointer[sandbox.Command]
}

func (p *Player) command() *sandbox.Command {
	c := p.prepared.Load()
	if c == nil {
		c = new(p.Command(p.Limits, p.args...))
		p.prepared.Store(c)
	}
	return c
}

// retryIfDeleted repeats a run when it failed because the program was deleted from the cache, which is always allowed.
func (p *Player) retryIfDeleted(run func() (failed bool)) error {
	for range 2 {
		used := p.command()
		if !run() || !p.Vanished(*used) {
			return nil
		}
		p.prepared.Store(nil)
	}
	return errors.New("the program keeps being deleted from the cache while it runs")
}

// Plan returns the ways to build a submission to this problem. An empty language is detected, and a nil build is FirstBuild.
func (j *Jury) Plan(ctx context.Context, source *submission.Source, language string, build *Build) ([]*program.Plan, error) {
	settings, err := j.Settings(ctx)
	if err != nil {
		return nil, err
	}
	settings.Language = language
	return j.host.Plan(ctx, source, cmp.Or(build, j.FirstBuild()).applied(settings))
}

// Ways is Plan with every candidate of a submission that is worth a try.
func (j *Jury) Ways(ctx context.Context, source *submission.Source, language string, build *Build) (*program.Choice, error) {
	settings, err := j.Settings(ctx)
	if err != nil {
		return nil, err
	}
	settings.Language = language
	return j.host.Ways(ctx, source, cmp.Or(build, j.FirstBuild()).applied(settings))
}

// Build builds a submission's plan, and gives it the limits of its language.
func (j *Jury) Build(ctx context.Context, plan *program.Plan) (*Player, error) {
	p, err := j.player(ctx, plan)
	suite, tested := plan.Suite().(*unittest.Suite)
	if !tested || !suite.Secret {
		return p, err
	}
	if refused, ok := errors.AsType[*program.CompileError](err); ok {
		log := plan.WithoutQuotes(refused.Log, suite.Files()) +
			"\nthe hidden tests do not compile with the submission; messages about their files are left out"
		err = &program.CompileError{Log: strings.TrimSpace(log), OverLimit: refused.OverLimit}
	} else if err == nil {
		p.Log = plan.WithoutQuotes(p.Log, suite.Files())
	}
	return p, err
}

func (j *Jury) player(ctx context.Context, plan *program.Plan) (*Player, error) {
	built, err := j.host.Build(ctx, plan)
	if err != nil {
		return nil, err
	}
	l := j.Limits(built.Language)
	return &Player{Program: built, Limits: sandbox.Limits{CPU: l.Time, Wall: l.Wall, Memory: l.Memory, Output: l.Output}}, nil
}

func (b *Build) applied(settings program.Settings) program.Settings {
	if b == nil {
		return settings
	}
	if b.Calls != nil {
		settings.Harness = b.Calls
	}
	if b.Suite != nil {
		settings.Harness = b.Suite
	}
	settings.Whole, settings.Includes = b.Whole, maps.Clone(settings.Includes)
	for id, files := range b.Include {
		kept := slices.DeleteFunc(slices.Clone(settings.Includes[id]), func(old submission.File) bool {
			return slices.ContainsFunc(files, func(f submission.File) bool { return f.Path == old.Path })
		})
		settings.Includes[id] = append(kept, files...)
	}
	return settings
}

// Settings are the problem's rules for building submissions.
func (j *Jury) Settings(ctx context.Context) (program.Settings, error) {
	return j.settings.Get(ctx, func() (program.Settings, error) { return readSettings(j.problem) })
}

func readSettings(p *problems.Problem) (program.Settings, error) {
	settings := program.Settings{Allow: p.Allow, Functions: map[string]string{},
		Drivers: map[string]submission.File{}, Includes: map[string][]submission.File{}}
	settings.Jars = map[string][]submission.File{}
	for _, g := range p.Groups {
		for _, c := range g.Cases {
			if c.Command != "" {
				settings.Commands = append(settings.Commands, c.Command)
			}
		}
	}
	for id, language := range p.Languages {
		settings.OwnCommands = settings.OwnCommands || language.Keys["build"] != nil || language.Keys["run"] != nil
		for _, jar := range language.Classpath {
			data, err := fs.ReadFile(p.FS, jar.File)
			if err != nil {
				return settings, fmt.Errorf("reading the class path: %w", err)
			}
			settings.Jars[id] = append(settings.Jars[id], submission.File{Path: jar.File, Data: data})
		}
		if language.Function != "" {
			settings.Functions[id] = language.Function
		}
		if language.Driver != "" {
			data, err := fs.ReadFile(p.FS, language.Driver)
			if err != nil {
				return settings, fmt.Errorf("reading the %s driver: %w", id, err)
			}
			settings.Drivers[id] = submission.File{Path: path.Base(language.Driver), Data: data}
		}
		if language.Include == "" {
			continue
		}
		err := fspath.EachFile(p.FS, language.Include, func(string) bool { return false }, func(name string) error {
			data, err := fs.ReadFile(p.FS, name)
			settings.Includes[id] = append(settings.Includes[id], submission.File{Path: strings.TrimPrefix(name, language.Include+"/"), Data: data})
			return err
		})
		if err != nil {
			return settings, fmt.Errorf("reading the files included with %s submissions: %w", id, err)
		}
	}
	return settings, nil
}
