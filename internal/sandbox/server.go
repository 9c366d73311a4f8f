package sandbox

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// Server is a runtime that stays alive in its sandbox and runs one program again and again, to save starting it.
// It only ever saves time: a run that does not end with status 0, well within its limits, is made again in a new process.
//
// The server finds a command's files at their usual descriptors. They are the same open files for all its life, refilled
// for each run. It reads requests from descriptor 20: a byte, a 4-byte big-endian length, and that much of NUL-ended
// arguments. It writes a line to descriptor 21 when it is ready and after each run. The line is "0" if all went well,
// and then, if it Forks, the run's microseconds of CPU time, its peak KiB and its wait status. Any other line ends the server.
type Server struct {
	Args     []string // starts it, in the view of the command
	Read     []string // more that it must read
	Replaces []string // the start of Command.Args that it stands for; the rest are sent to it
	Within   Limits   // the CPU, Wall and Memory past which a run is left to a new process

	// Forks says that each run is a child of the server. The child must enter the Landlock ruleset at descriptor 22,
	// if there is one, and close all three. The server gets the orphans, and must see that there are none.
	Forks bool
	// MayDiffer, when set, says of a run that a new process might behave otherwise. The run is then repeated in one.
	MayDiffer func(Usage) bool
	// Unsure says that a new process could print something else, though no run shows it.
	Unsure bool
	// Sharing, when set, lets its processes serve other programs too.
	Sharing *Sharing

	mu      sync.Mutex
	startup time.Duration // CPU time
	saved   time.Duration // by the runs that it served, less what the others wasted
	failed  bool
	turn    chan struct{} // see queue
}

// largestRequest keeps a request within the least that a pipe holds, with room for the path of a shared server's copy.
const largestRequest = 3900

type coldKey struct{}

// Cold returns a context under which every command takes a new process, for those who set limits by what they measure.
func Cold(ctx context.Context) context.Context { return context.WithValue(ctx, coldKey{}, true) }

// suits reports whether a command may go to the server.
func (s *Server) suits(ctx context.Context, c *Command) bool {
	needsNewProcess := c.Alone || c.Step != AllAtOnce || len(c.Write) > 0 || ctx.Value(coldKey{}) != nil
	if s == nil || !canServe || needsNewProcess {
		return false
	}
	if len(c.Args) < len(s.Replaces) || !slices.Equal(c.Args[:len(s.Replaces)], s.Replaces) {
		return false
	}
	large := func(input Input) bool { return input.length() > largestInMemory }
	return argsLength(s.request(c)) <= largestRequest && !large(c.Stdin) && !slices.ContainsFunc(c.Files, large) && s.pays()
}

// request returns the arguments that are sent for a command.
func (s *Server) request(c *Command) []string {
	if s.Sharing == nil {
		return c.Args[len(s.Replaces):]
	}
	return slices.Concat(s.Sharing.Args, c.Args[len(s.Replaces):])
}

func (s *Server) isShared() bool { return s != nil && s.Sharing != nil }

func argsLength(args []string) (n int) {
	for _, arg := range args {
		n += len(arg) + 1
	}
	return n
}

// pays turns false once the server has wasted more than it saved, as with a program that always crashes or loops.
func (s *Server) pays() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.failed && s.saved >= -3*s.startup
}

// account takes a run that was served to have saved one start.
func (s *Server) account(u Usage) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.startup, s.failed = cmp.Or(s.startup, u.startup), s.failed || u.startup == 0
	if u.Warm {
		s.saved += s.startup
	} else {
		s.saved -= s.startup + u.Wall
	}
}

// tenant is the server that lives in a sandbox.
type tenant struct {
	server *Server
	weight int64 // resident bytes
	standingFiles
	programCopy // it lasts as long as the sandbox
}

// hosts reports whether the tenant is the server of a command, or both have none. Of shared servers, the view tells the rest.
func (t *tenant) hosts(c *Command) bool {
	same := t.server == c.Server || t.server.isShared() && c.Server.isShared()
	return same && (t.server == nil || len(t.inputs) == 1+len(c.Files) && c.Reply == (len(t.outputs) > 1))
}

func (t *tenant) leave() {
	t.close()
	*t = tenant{programCopy: t.programCopy}
}

// Serve is Run on the command's server alone. If that does not serve it, the Usage is empty.
func (p *Pool) Serve(ctx context.Context, c Command) (usage Usage, served bool, err error) {
	c.Limits = c.Limits.withDefaults()
	if !c.Server.suits(ctx, &c) || p.hasGivenUp(c.Server) {
		return Usage{}, false, nil
	}
	defer p.queue(c.Server)()
	if !c.Server.pays() { // any longer
		return Usage{}, false, nil
	}
	release, err := p.acquire(ctx, false)
	if err != nil {
		return Usage{}, false, err
	}
	usage, err = p.runOnServer(ctx, c) // a lasting fault shows in the new process
	usage.Shared, usage.Unsure = release(), c.Server.Unsure
	usage.Warm = usage.Warm && err == nil && (c.Server.MayDiffer == nil || !c.Server.MayDiffer(usage))
	if ctx.Err() == nil {
		p.noteShared(c.Server, usage)
		c.Server.account(usage)
	}
	if !usage.Warm {
		usage = Usage{}
	}
	return usage, usage.Warm, ctx.Err()
}

// queue notes a command that wants to run, on a server or with nil in a new process. While there is other work
// for every other job, a server's commands take turns, as a second process of it would cost a start and gain nothing.
func (p *Pool) queue(s *Server) (leave func()) {
	p.mu.Lock()
	p.queued[s]++
	if len(p.queued)+max(p.queued[nil]-1, 0) >= p.jobs {
		p.crowdedAt = time.Now()
	}
	const gap = 50 * time.Millisecond // between two students, a job has nothing queued
	crowded := time.Since(p.crowdedAt) < gap
	if s != nil && s.turn == nil {
		s.turn = make(chan struct{}, 1)
	}
	p.mu.Unlock()
	takesTurn := s != nil && crowded
	if takesTurn {
		s.turn <- struct{}{}
	}
	return func() {
		if takesTurn {
			<-s.turn
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		p.queued[s]--
		if p.queued[s] == 0 {
			delete(p.queued, s)
		}
	}
}

func (p *Pool) runOnServer(ctx context.Context, c Command) (Usage, error) {
	given, err := p.shared.layOut(c)
	if err != nil {
		return Usage{}, err
	}
	c.Read = slices.Concat(c.Read, c.Server.Read)
	b, err := p.take(&c, &given)
	if err != nil {
		return Usage{}, err
	}
	usage, reusable, err := b.serve(ctx, c, &given)
	usage.endedServer = usage.endedServer || !reusable
	if reusable && err == nil {
		p.keep(b)
	} else {
		p.discard(b)
	}
	return usage, err
}

// serve has the sandbox's server make a run, and starts it if need be.
func (b *box) serve(ctx context.Context, c Command, given *layout) (usage Usage, reusable bool, err error) {
	s, first := c.Server, b.server == nil
	b.server = s
	if first {
		if usage, reusable, err = b.startServer(ctx, c); !usage.Warm || !reusable || err != nil {
			return Usage{endedServer: true}, reusable, err
		}
	}
	c.Args = s.request(&c)
	if s.isShared() {
		if err := b.fill(c.Read[0]); err != nil {
			return Usage{}, false, err
		}
		c.Args = b.inArgs(c.Args, c.Read[0])
	}
	usage, reusable, err = b.askServer(ctx, c, given)
	if s.isShared() {
		b.restorePaths(&usage)
	}
	usage.FirstOfServer = first
	return usage, reusable, err
}

// startServer uses empty files, so that the server knows nothing of any case.
func (b *box) startServer(ctx context.Context, c Command) (usage Usage, reusable bool, err error) {
	start := Command{Args: c.Server.Args, Files: make([]Input, len(c.Files)), Reply: c.Reply, Limits: c.Limits}
	if c.Server.isShared() {
		if err := b.write(c.Server.Sharing.Files); err != nil {
			return Usage{}, false, err
		}
		start.Args = b.inArgs(start.Args, c.Read[0])
	}
	return b.askServer(ctx, start, &layout{})
}

// askServer starts the sandbox's server, or has the one that it started make a run.
func (b *box) askServer(ctx context.Context, c Command, given *layout) (usage Usage, reusable bool, err error) {
	files, err := b.load(&c)
	if err != nil {
		return Usage{}, false, err
	}
	usage, reusable, err = b.run(ctx, c, files, given)
	b.weight = usage.weight
	switch {
	case !usage.Warm:
		b.leave() // the helper has ended it
		usage.endedServer = true
	case !usage.OK():
		usage.Warm = false
	case err == nil:
		usage.Stdout, usage.Reply, err = b.written(c.Limits)
	}
	return usage, reusable, err
}

// Retire ends the processes of a server that has no more to do, unless they are shared. A later command would start it again.
func (p *Pool) Retire(s *Server) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.discardIf(func(b *box) bool { return b.server == s && s != nil && !s.isShared() })
}

// trimServers ends the servers that have waited longest, until the rest are light enough.
func (p *Pool) trimServers() {
	var excess int64
	for _, b := range p.idle {
		excess += b.weight
	}
	if excess == 0 {
		return
	}
	excess -= p.serverMemory()
	p.discardIf(func(b *box) bool {
		ends := excess > 0 && b.weight > 0
		excess -= b.weight
		return ends
	})
}
