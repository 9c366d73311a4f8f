package program

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/sandbox"
)

// servers are a program's warm runtimes, one for each way in which it is started.
type servers struct {
	mu    sync.Mutex
	byKey map[string]*sandbox.Server
}

// serverFor returns the server that may stand in for a command, or nil.
func (p *Program) serverFor(c sandbox.Command) *sandbox.Server {
	l := p.plan.Spec
	newServer := l.traits().Server
	if newServer == nil || p.host.noWarm || !l.runsAsBuiltIn() {
		return nil
	}
	key := digest.Of(c.Args, c.Limits)
	p.servers.mu.Lock()
	defer p.servers.mu.Unlock()
	s, known := p.servers.byKey[key]
	if known {
		return s
	}
	if s = newServer(p.host, p.plan, c); s != nil {
		s.Replaces = slices.Clone(c.Args)
		if s.Sharing != nil {
			s.Sharing.Parent = p.host.cache.path("tmp")
		}
	}
	if p.servers.byKey == nil {
		p.servers.byKey = map[string]*sandbox.Server{}
	}
	p.servers.byKey[key] = s
	return s
}

// WithinFork returns the part of some limits in which a forked run counts.
// A new process also loads its libraries and frees its objects, and neither takes as much as the rest.
func (p *Plan) WithinFork(limits sandbox.Limits) sandbox.Limits {
	if p.suite != nil {
		startup := p.suite.Library().Startup
		limits.CPU, limits.Wall = limits.CPU+startup, limits.Wall+startup
	}
	return sandbox.Limits{CPU: limits.CPU / 3, Wall: limits.Wall / 3, Memory: limits.Memory / 2}
}

// runsAsBuiltIn and buildsAsBuiltIn hold for the commands that a warm runtime or compiler is known to match.
func (l *Spec) runsAsBuiltIn() bool {
	b := l.builtin
	return b != nil && slices.Equal(l.Env, b.Env) && slices.Equal(l.Run, b.Run) &&
		slices.Equal(l.RunFlags, slices.Concat(b.RunFlags, l.suiteFlags))
}

func (l *Spec) buildsAsBuiltIn() bool {
	b := l.builtin
	return b != nil && slices.Equal(l.Env, b.Env) && slices.EqualFunc(l.Build, b.Build, slices.Equal)
}

// NoWarm reports whether every case takes a new process.
func (h *Host) NoWarm() bool { return h.noWarm }

// Rest ends the program's warm runtimes, and gives up its sandboxes. It can still be run.
func (p *Program) Rest() {
	p.mu.Lock()
	p.host.Pool.Vacate(p.built.dir)
	p.mu.Unlock()
	p.servers.mu.Lock()
	defer p.servers.mu.Unlock()
	for _, s := range p.servers.byKey {
		p.host.Pool.Retire(s)
	}
}

// compileWarm builds a plan with a compiler that stays alive, if its language has one that takes the plan.
func (h *Host) compileWarm(ctx context.Context, plan *Plan, d *draft) (built entry, done bool) {
	compile := plan.Spec.traits().CompileWarm
	if compile == nil || h.noWarm || plan.Missing != "" {
		return entry{}, false
	}
	if plan.made != nil || !plan.Spec.buildsAsBuiltIn() {
		return entry{}, false
	}
	commands := plan.commands(d.dir, nil)
	if len(commands) == 0 {
		return entry{}, false
	}
	log, made, done := compile(ctx, h, plan, commands[0])
	for _, f := range made {
		if !filepath.IsLocal(f.Path) || writeFile(filepath.Join(d.dir, f.Path), f.Data) != nil {
			return entry{}, false
		}
	}
	return entry{Log: clipLog(strings.TrimSpace(string(plan.tidy(log, d.dir))))}, done
}

// IsFirst reports whether this run asks about some work for the first time. What is done only once gains nothing from a server.
func (h *Host) IsFirst(work string) bool {
	_, again := h.compiled.LoadOrStore(work, true)
	return !again && !h.ExpectsMany()
}

// ExpectMany says that this run is of a class, so that no work is taken to be the only one.
func (h *Host) ExpectMany() { h.many.Store(true) }

// ExpectsMany reports whether a program that this host builds is likely one of many alike.
func (h *Host) ExpectsMany() bool { return h.many.Load() && !h.isPlain }

// AskCompiler sends a command to the toolchain's one compiler that stays alive, which newServer describes or else is nil.
// A command that is not served has no output. A run's first build may be its only one, so that is never served.
func (h *Host) AskCompiler(ctx context.Context, tool *Toolchain, c sandbox.Command, newServer func() *sandbox.Server) sandbox.Usage {
	if h.IsFirst(tool.Stamp) {
		return sandbox.Usage{}
	}
	c.Server, _ = h.compilers.Get(ctx, tool.Stamp, func() (*sandbox.Server, error) {
		server := newServer()
		if server == nil {
			return nil, ctx.Err()
		}
		server.Within = sandbox.Limits{CPU: buildLimits.CPU / 4, Wall: buildLimits.Wall / 4, Memory: buildLimits.Memory / 4}
		return server, nil
	})
	if c.Server == nil {
		return sandbox.Usage{}
	}
	c.Read, c.Limits = tool.Read, buildLimits
	h.compiling <- struct{}{}
	defer func() { <-h.compiling }()
	usage, _, _ := h.Pool.Serve(ctx, c)
	return usage
}

// WarmUp builds programs that start as a built-in language's submissions usually do, so that its prebuilt files are made.
func (h *Host) WarmUp(ctx context.Context, id string) error {
	l := h.languages.byID(id)
	if l == nil || l.builtin == nil {
		return nil
	}
	samples := builtinByID(id).WarmUps
	if samples == nil {
		samples = []string{l.builtin.Sample}
	}
	for _, code := range samples {
		for _, end := range []string{"", "\n"} { // they are made at the second build that they would help
			plans, err := h.Plan(ctx, l.sourceOf(code+end), Settings{Language: id})
			if err == nil {
				_, err = h.Build(ctx, plans[0])
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
