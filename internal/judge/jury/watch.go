package jury

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"grader/internal/build/program"
	"grader/internal/judge/memcheck"
	"grader/internal/sandbox"
)

// Watched is a C or C++ program, built for runs under a tool that checks its use of memory.
type Watched struct {
	*program.Program // its Log has the warnings of this build
	// Limits leave room for the tool. A caller that can do without an answer may lower them.
	Limits sandbox.Limits

	tool    memcheck.Tool
	args    []string
	sources memcheck.Sources
}

// Watch builds a player's program again for a tool, with further flags for the compiler. Its plan must
// be one that CanBeWatched. The program has compiled once, so no error is the student's.
func (j *Jury) Watch(ctx context.Context, p *Player, tool memcheck.Tool, flags ...string) (*Watched, error) {
	settings, err := j.Settings(ctx)
	if err != nil {
		return nil, err
	}
	build := func(flags ...string) (*program.Program, error) {
		plan, err := j.host.Watched(ctx, p.Plan(), tool, flags...)
		if err != nil {
			return nil, err
		}
		return j.host.Build(ctx, plan)
	}
	built, err := build(flags...)
	if _, refused := errors.AsType[*program.CompileError](err); refused { // C's inline functions may link only when optimised
		built, err = build(append(slices.Clip(flags), "-O2")...)
	}
	if refusal, refused := errors.AsType[*program.CompileError](err); refused {
		return nil, &Error{Summary: "the program cannot be built for " + string(tool) + " on this machine", Log: message([]byte(refusal.Log))}
	} else if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, built.Rest)
	w := &Watched{Program: built, Limits: p.Limits, tool: tool, args: p.args}
	w.sources.Own, w.sources.Provided = p.Plan().Sources(settings)
	slower := map[memcheck.Tool]time.Duration{memcheck.Sanitizers: 30, memcheck.Valgrind: 150}[tool]
	w.Limits.CPU = slower*p.Limits.CPU + 10*time.Second
	w.Limits.Wall, w.Limits.Memory = w.Limits.CPU+p.Limits.Wall, 6*p.Limits.Memory+512<<20
	return w, nil
}

// Inspect puts a test to a watched program, and returns what the tool saw. The outcome is not one to judge by.
func (j *Jury) Inspect(ctx context.Context, w *Watched, t *Test,
	options memcheck.Options) (found []memcheck.Finding, o Outcome, err error) {
	if options.Stack == 0 {
		options.Stack = min(w.Limits.Memory/2, 768<<20) // AddressSanitizer follows at most 1 GiB
	}
	logged := *t
	logged.Call.IgnorePrompts, logged.Call.Transcript = false, false
	logged.Call.Given = append(slices.Clip(t.Call.Given), File{Name: memcheck.Log})
	logged.Call.Collect = append(slices.Clip(t.Call.Collect), memcheck.Log)
	p := &Player{Program: w.Program, Limits: w.Limits, args: w.args}
	lost := p.retryIfDeleted(func() bool {
		c := p.command()
		c.Env = append(slices.Clip(c.Env), w.tool.Env(options)...)
		o, err = j.run(ctx, p, &logged, RunOptions{})
		return err != nil || !o.OK()
	})
	if err = errors.Join(lost, err); err != nil {
		return nil, o, err
	}
	o.Limits = w.Limits
	if found, err = memcheck.Read(w.Tidy(o.Collected[memcheck.Log]), w.sources); err != nil {
		return nil, o, &Error{Summary: fmt.Sprintf("the run under %s failed: %v", w.tool, err), Log: message(w.Tidy(o.Stderr.Text())), Cause: err}
	}
	return found, o, nil
}
