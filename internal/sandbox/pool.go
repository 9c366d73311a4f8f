package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/semaphore"
)

// Pool runs commands, a fixed number at once, in sandboxes that it keeps warm.
// A sandbox shows one program at a time. It goes on to another only if no process, file or connection is left in it.
type Pool struct {
	level  Level
	jobs   int
	hidden []string
	slots  *semaphore.Weighted
	shared sharedFiles

	serverMemory func() int64 // that idle servers may hold

	mu        sync.Mutex
	idle      []*box               // least recently used first
	queued    map[*Server]int      // commands that run or wait to
	lost      map[string][]*Server // see noteShared
	crowdedAt time.Time            // see queue
	running   int
	started   uint64
	closing   sync.WaitGroup
}

// StartError says that the system refused to execute a program.
type StartError struct {
	Path string
	Err  error
}

func (e *StartError) Error() string { return fmt.Sprintf("cannot start %s: %v", e.Path, e.Err) }
func (e *StartError) Unwrap() error { return e.Err }

// Open returns a pool at the level asked for, or at the best that works here.
func Open(options Options) (*Pool, error) {
	levels := Levels
	if options.Level != "" {
		if !slices.Contains(Levels, options.Level) {
			return nil, fmt.Errorf("unknown isolation level %q", options.Level)
		}
		levels = []Level{options.Level}
	}
	raiseLimits()
	jobs := max(options.Jobs, 1)
	var failure error
	for _, level := range levels {
		// The probe is a whole sandbox, and goes on to serve the first command.
		first, err := startBox(level)
		if err == nil {
			return &Pool{level: level, jobs: jobs, hidden: options.Hidden,
				slots: semaphore.NewWeighted(int64(jobs)), idle: []*box{first}, queued: map[*Server]int{}, lost: map[string][]*Server{},
				serverMemory: sync.OnceValue(func() int64 { return spareMemory(readIfAny, jobs, options.MemoryPerJob) })}, nil
		}
		failure = fmt.Errorf("isolation level %s is not available here: %w", level, err)
	}
	return nil, failure
}

// Probe returns nil when a level works here, and otherwise the reason that it does not.
func Probe(level Level) error {
	b, err := startBox(level)
	if err != nil {
		return err
	}
	return b.close()
}

// Level is the isolation that commands get.
func (p *Pool) Level() Level { return p.level }

// Jobs is how many commands run at once.
func (p *Pool) Jobs() int { return p.jobs }

// Close ends every sandbox. No command may be running.
func (p *Pool) Close() error {
	p.mu.Lock()
	idle := p.idle
	p.idle = nil
	p.mu.Unlock()
	errs := make([]error, len(idle))
	for i, b := range idle {
		p.closing.Go(func() { errs[i] = b.close() })
	}
	p.closing.Wait()
	return errors.Join(append(errs, p.shared.close())...)
}

// Run runs a command to its end. An error is our failure, or the context's.
//
// A run that was signalled or paused is made once more. One that has folders to write
// may have left them half made, so a signal gives ErrDisturbed instead.
func (p *Pool) Run(ctx context.Context, c Command) (Usage, error) {
	c.Limits = c.Limits.withDefaults()
	usage, served, err := p.Serve(ctx, c)
	if served || err != nil {
		return usage, err
	}
	defer p.queue(nil)()
	release, err := p.acquire(ctx, c.Alone)
	if err != nil {
		return Usage{}, err
	}
	if len(c.Write) == 0 {
		err = p.undisturbed(ctx, func() (disturbed, killed bool, err error) {
			usage, err = p.runCaptured(ctx, c)
			return usage.disturbed(), usage.endedBy(syscall.SIGKILL), err
		})
	} else if usage, err = p.runCaptured(ctx, c); err == nil && usage.signalled() {
		err = fmt.Errorf("%w: %s: %s", ErrDisturbed, filepath.Base(c.Args[0]), usage.Failure(c.Limits))
	}
	usage.Shared = release()
	return usage, cmp.Or(ctx.Err(), err)
}

func (p *Pool) runCaptured(ctx context.Context, c Command) (Usage, error) {
	stdin, err := copyInput(c.Stdin)
	if err != nil {
		return Usage{}, err
	}
	defer stdin.close()
	stdout, err := newOutput()
	if err != nil {
		return Usage{}, err
	}
	defer stdout.close()
	if c.Step != AllAtOnce {
		if c.waitLog, err = newOutput(); err != nil {
			return Usage{}, err
		}
		defer c.waitLog.close()
	}
	usage, err := p.runOn(ctx, c, stdin, stdout)
	if err == nil && c.Step != AllAtOnce {
		usage.Waits, err = readWaits(c.waitLog)
	}
	if err != nil {
		return Usage{}, err
	}
	wanted := c.Limits.Output
	if usage.Stop == OutputLimit { // nobody compares a flood
		wanted = min(wanted, 64<<10)
	}
	usage.Stdout, err = stdout.read(wanted)
	return usage, cmp.Or(err, checkWhole(stdout, len(usage.Stdout)))
}

// runOn runs a command on the given streams. When ctx ends, the command is Stopped.
func (p *Pool) runOn(ctx context.Context, c Command, stdin, stdout file) (Usage, error) {
	files := []file{stdin, stdout}
	for _, input := range c.Files {
		f, err := copyInput(input)
		if err != nil {
			return Usage{}, err
		}
		defer f.close()
		files = append(files, f)
	}
	if c.Reply {
		reply, err := newOutput()
		if err != nil {
			return Usage{}, err
		}
		defer reply.close()
		files = append(files, reply)
	}
	given, err := p.shared.layOut(c)
	if err != nil {
		return Usage{}, err
	}
	c.Server = nil
	b, err := p.take(&c, &given)
	if err != nil {
		return Usage{}, err
	}
	usage, reusable, err := b.run(ctx, c, files, &given)
	if reusable && err == nil {
		b.vacant = len(c.Write) > 0
		p.keep(b)
	} else {
		p.discard(b)
	}
	if c.Reply && err == nil {
		usage.Reply, err = files[len(files)-1].read(c.Limits.largestFile())
	}
	return usage, err
}

// acquire waits for a slot, or for all of them. Its release reports whether any other was held meanwhile.
func (p *Pool) acquire(ctx context.Context, alone bool) (release func() (shared bool), err error) {
	weight := int64(1)
	if alone {
		weight = int64(p.jobs)
	}
	if err := p.slots.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running++
	p.started++
	joined, turn := p.running > 1, p.started
	return func() bool {
		defer p.slots.Release(weight)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.running--
		return joined || p.started != turn
	}, nil
}
