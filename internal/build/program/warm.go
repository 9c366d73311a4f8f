package program

import (
	"context"
	"slices"
	"strings"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/sandbox"
)

// servers are a program's warm runtimes, one for each way in which it is started. No two programs share one.
type servers struct {
	mu    sync.Mutex
	byKey map[string]*sandbox.Server
}

// serverFor returns the server that may stand in for a command, or nil.
func (p *Program) serverFor(c sandbox.Command) *sandbox.Server {
	l := p.plan.language
	newServer, builtin := l.traits().server, builtinLanguages().byID(l.ID)
	if newServer == nil || p.host.noWarm || builtin == nil || !slices.Equal(l.Run, builtin.Run) || !slices.Equal(l.RunFlags, builtin.RunFlags) {
		return nil
	}
	key := digest.Of(c.Args, c.Limits)
	p.servers.mu.Lock()
	defer p.servers.mu.Unlock()
	s, known := p.servers.byKey[key]
	if known {
		return s
	}
	if s = newServer(p, c); s != nil {
		s.Replaces = slices.Clone(c.Args)
	}
	if p.servers.byKey == nil {
		p.servers.byKey = map[string]*sandbox.Server{}
	}
	p.servers.byKey[key] = s
	return s
}

// NoWarm reports whether every case takes a new process.
func (h *Host) NoWarm() bool { return h.noWarm }

// Rest ends the program's warm runtimes. It can still be run.
func (p *Program) Rest() {
	p.servers.mu.Lock()
	defer p.servers.mu.Unlock()
	for _, s := range p.servers.byKey {
		p.host.Pool.Retire(s)
	}
}

// compileWarm builds a plan with a compiler that stays alive, if its language has one that takes the plan.
func (h *Host) compileWarm(ctx context.Context, plan *Plan, d *draft) (built entry, done bool) {
	compile := plan.language.traits().compileWarm
	if compile == nil || h.noWarm || plan.Missing != "" {
		return entry{}, false
	}
	log, done := compile(ctx, h, plan, d)
	return entry{Log: clipLog(strings.TrimSpace(string(plan.tidy(log, d.dir))))}, done
}
