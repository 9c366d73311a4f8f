package sandbox

import (
	"fmt"
	"slices"
)

// take returns an idle sandbox that suits a command, or makes one.
func (p *Pool) take(c *Command, given *layout) (*box, error) {
	read := append(slices.Clip(c.Read), given.links()...)
	v := view{Env: c.Env, Dir: c.Dir, Read: read, Room: given.room(), Write: c.Write, Limits: c.Limits, Hidden: p.hidden, Traced: c.Traced}
	if c.Server.isShared() {
		v.Shared = c.Server.Sharing.Key
	}
	if b := p.takeWithView(c, &v); b != nil {
		return b, nil
	}
	if b := p.takeIdle(func(b *box) bool { return b.view == nil || b.vacant && b.view.hasShapeOf(&v) }); b != nil {
		if b.prepare(v, c.Server) == nil {
			return b, nil
		}
		p.discard(b) // a lasting fault shows in a new one
	}
	b, err := startBox(p.level)
	if err != nil {
		return nil, fmt.Errorf("starting a sandbox: %w", err)
	}
	if err := b.prepare(v, c.Server); err != nil {
		p.discard(b)
		return nil, fmt.Errorf("preparing a sandbox: %w", err)
	}
	return b, nil
}

// takeWithView returns the idle sandbox that needs the least work to run a command, among those that have its view. It may be nil.
func (p *Pool) takeWithView(c *Command, v *view) *box {
	for _, suits := range []func(*box) bool{
		func(b *box) bool { return b.hosts(c) && (v.Shared == "" || b.of == c.Read[0]) },
		func(b *box) bool { return b.hosts(c) },
		func(b *box) bool { return b.server == nil },
	} {
		if b := p.takeIdle(func(b *box) bool { return b.view != nil && suits(b) && b.view.equal(v) }); b != nil {
			return b
		}
	}
	return nil
}

// Vacate offers the sandboxes of the program in a folder to other programs.
func (p *Pool) Vacate(dir string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range p.idle {
		if b.view != nil && b.server == nil && slices.Contains(b.view.Read, dir) {
			b.vacant = true
		}
	}
}

// prepare gives a sandbox its view.
func (b *box) prepare(v view, s *Server) error {
	if s.isShared() {
		if err := b.create(s.Sharing.Parent, v.Read[0]); err != nil {
			return err
		}
		v.Read = append([]string{b.dir}, v.Read[1:]...)
	}
	return b.configure(v)
}

func (p *Pool) takeIdle(suits func(*box) bool) *box {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, b := range slices.Backward(p.idle) {
		if suits(b) {
			p.idle, b.vacant = slices.Delete(p.idle, i, i+1), false
			return b
		}
	}
	return nil
}

// boxesPerJob lets a job alternate between a generator, validator, reference, submission and checker.
const boxesPerJob = 6

func (p *Pool) keep(b *box) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, b)
	if len(p.idle) > boxesPerJob*p.jobs {
		older := p.idle[:len(p.idle)/2]
		i := max(0, slices.IndexFunc(older, func(b *box) bool { return b.server == nil })) // a server costs more to replace
		p.discard(p.idle[i])
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	p.trimServers()
}

func (p *Pool) discardIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.discardIf(func(*box) bool { return true })
}

// discardIf visits the idle sandboxes, least recently used first. The caller holds mu.
func (p *Pool) discardIf(ends func(*box) bool) {
	kept := p.idle[:0]
	for _, b := range p.idle {
		if ends(b) {
			p.discard(b)
		} else {
			kept = append(kept, b)
		}
	}
	p.idle = kept
}

// discard does not wait, as taking namespaces down is slow. The command's outcome is already known.
func (p *Pool) discard(b *box) {
	p.closing.Go(func() { _ = b.close() })
}
