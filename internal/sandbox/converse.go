package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Dialogue is two commands, each reading what the other prints. Their Stdin is not used.
type Dialogue struct {
	Program, Peer Command
	// Final reports whether the peer's end makes the rest of the program's run pointless.
	Final func(peer Usage) bool
	// Record keeps a transcript. That puts a relay between the two, which slows them.
	Record bool
}

// Conversation is what the two commands of a Dialogue did.
type Conversation struct {
	Program, Peer Usage
	// PeerFirst says that the peer ended without having seen the program's end.
	PeerFirst bool
	// Transcript starts the program's lines with "> " and the peer's with "< ".
	Transcript Ends
}

// lastWord is how long a peer may think about all that a failed program sent.
const lastWord = 300 * time.Millisecond

// Converse runs a dialogue in one slot.
//
// The peer does not learn of the program's end until we have noted it, since we hold both ends
// of that pipe. The program's input ends as soon as the peer closes its output, so a program
// that then fails waits for the peer. Which ended first therefore never depends on the scheduler.
func (p *Pool) Converse(ctx context.Context, d Dialogue) (c Conversation, err error) {
	release, err := p.acquire(ctx, d.Program.Alone)
	if err != nil {
		return c, err
	}
	err = p.undisturbed(ctx, func() (disturbed, killed bool, err error) {
		paused := watchForPause() // each side waits for us to pass on the other's end
		c, err = p.converse(ctx, d)
		return paused() || c.Program.disturbed() || c.Peer.disturbed(), c.Program.endedBy(syscall.SIGKILL), err
	})
	c.Program.Shared = release()
	return c, err
}

func (p *Pool) converse(ctx context.Context, d Dialogue) (c Conversation, err error) {
	var log *transcript
	if d.Record {
		log = new(transcript)
		defer func() { c.Transcript = log.buffer.ends() }()
	}
	up, err := newLine(log, "> ")
	if err != nil {
		return c, err
	}
	defer up.close()
	down, err := newLine(log, "< ")
	if err != nil {
		return c, err
	}
	defer down.close()

	d.Peer.letGo = down.hangUp
	peerTime := d.Peer.Limits.Wall
	d.Peer.Limits.Wall += patience * d.Program.Limits.Wall // it may wait as long as the program may run
	program, peer := p.begin(ctx, d.Program, down.out, up.in), p.begin(ctx, d.Peer, up.out, down.in)
	defer program.stop()
	defer peer.stop()
	select {
	case <-peer.done:
		c.PeerFirst = true
		if peer.err != nil || d.Final(peer.usage) {
			program.stop()
			<-program.done
		}
		down.hangUp()
		up.drain()
	case <-program.done:
		timer := time.AfterFunc(peerTime, peer.stop)
		defer timer.Stop()
		down.drain()
		if program.err == nil && !program.usage.OK() {
			wait := lastWord
			if down.out.poll(0)&unix.POLLHUP != 0 { // the peer may be on its way out
				wait *= patience
			}
			c.PeerFirst = peer.endsUnprompted(up.out, wait)
		}
		up.hangUp()
	}
	<-program.done
	<-peer.done
	if c.Program, c.Peer = program.usage, peer.usage; c.Peer.Stop == Stopped {
		c.Peer.Stop = WallLimit
	}
	return c, cmp.Or(ctx.Err(), program.err, peer.err)
}

// party is one running side of a dialogue.
type party struct {
	stop  context.CancelFunc
	done  chan struct{}
	usage Usage
	err   error
}

func (p *Pool) begin(ctx context.Context, c Command, stdin, stdout file) *party {
	c.Limits = c.Limits.withDefaults()
	ctx, stop := context.WithCancel(ctx)
	side := &party{stop: stop, done: make(chan struct{})}
	go func() {
		defer close(side.done)
		side.usage, side.err = p.runOn(ctx, c, stdin, stdout)
	}()
	return side
}

// endsUnprompted reports whether the party ends on what it was already sent. A program
// that sends a wrong move and then crashes is thus always judged on the move.
func (s *party) endsUnprompted(stdin file, thinking time.Duration) bool {
	for {
		wait, unread := thinking, stdin.poll(0) != 0
		if unread {
			wait = time.Millisecond
		}
		select {
		case <-s.done:
			return true
		case <-time.After(wait):
			if !unread {
				return false
			}
		}
	}
}

// line carries one direction of a dialogue from in to out.
type line struct {
	in, out file
	hangUp  func() // closes in, so that the reader sees the end
	copying sync.WaitGroup
}

func newLine(log *transcript, prefix string) (*line, error) {
	out, in, err := newPipe()
	if err != nil {
		return nil, fmt.Errorf("making a pipe: %w", err)
	}
	l := &line{in: in, out: out}
	if log != nil {
		var tap file
		if tap, l.in, err = newPipe(); err != nil {
			in.close()
			out.close()
			return nil, fmt.Errorf("making a pipe: %w", err)
		}
		l.copying.Go(func() {
			defer in.close()
			defer tap.close()
			tap.copyTo(io.MultiWriter(speaker{log, prefix}, in))
		})
	}
	l.hangUp = sync.OnceFunc(l.in.close)
	return l, nil
}

// drain takes the place of a reader that has ended, so that the writer never blocks.
func (l *line) drain() { l.copying.Go(func() { l.out.copyTo(io.Discard) }) }

func (l *line) close() {
	l.hangUp()
	l.out.copyTo(io.Discard)
	l.copying.Wait()
	l.out.close()
}

// poll returns the events of a pipe's read end.
func (f file) poll(timeoutMillis int) int16 {
	fds := []unix.PollFd{{Fd: int32(f.fd), Events: unix.POLLIN}}
	_, _ = unix.Poll(fds, timeoutMillis)
	return fds[0].Revents
}

// copyTo copies a pipe to its end. A program may have made the pipe non-blocking.
func (f file) copyTo(w io.Writer) {
	buffer := make([]byte, 16<<10)
	for {
		n, err := unix.Read(f.fd, buffer)
		switch {
		case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EINTR):
			f.poll(-1)
		case err != nil || n == 0:
			return
		default:
			_, _ = w.Write(buffer[:n]) // every reader is held open
		}
	}
}

type transcript struct {
	mu      sync.Mutex
	buffer  endsBuffer
	midLine string // the prefix of a line that has no end yet
}

type speaker struct {
	*transcript
	prefix string
}

func (s speaker) Write(data []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for text := range bytes.Lines(data) {
		if s.midLine != s.prefix {
			if s.midLine != "" {
				fmt.Fprintln(&s.buffer)
			}
			fmt.Fprint(&s.buffer, s.prefix)
		}
		_, _ = s.buffer.Write(text)
		if s.midLine = s.prefix; text[len(text)-1] == '\n' {
			s.midLine = ""
		}
	}
	return len(data), nil
}
