package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"syscall"
	"time"
)

// ErrDisturbed says that something outside the grader spoilt a run, and that a new start may work.
var ErrDisturbed = errors.New("the run was disturbed from outside")

var errHelperDied = fmt.Errorf("%w: the sandbox helper ended unexpectedly", ErrDisturbed)

// endedBy also knows the status with which a shell or a JVM reports the signal.
func (u Usage) endedBy(signal syscall.Signal) bool {
	return u.Signal == int(signal) || u.ExitCode == 128+int(signal)
}

// signalled reports an end by a signal that comes from another process, not from a program's mistake.
func (u Usage) signalled() bool {
	return u.Stop == NotStopped && !u.OK() && slices.ContainsFunc([]syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT,
		syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGALRM, syscall.SIGXCPU}, u.endedBy)
}

func (u Usage) disturbed() bool { return u.paused || u.signalled() }

// undisturbed calls run, and once more if a signal or a pause may have spoilt it. The
// second run counts, since a program can also signal or stop itself.
func (p *Pool) undisturbed(ctx context.Context, run func() (disturbed, killed bool, err error)) error {
	disturbed, _, err := run()
	died := errors.Is(err, errHelperDied)
	if ctx.Err() != nil || !died && (err != nil || !disturbed) {
		return err
	}
	if died {
		p.discardIdle() // the same hand may have ended them
	}
	before := memoryKills()
	_, killed, err := run()
	if err == nil && killed && !bytes.Equal(before, memoryKills()) {
		return errors.New("the machine ran out of memory, and its kernel killed the program")
	}
	return err
}

// memoryKills is the number of processes that Linux has killed for lack of memory.
func memoryKills() []byte {
	stats, _ := os.ReadFile("/proc/vmstat")
	_, rest, _ := bytes.Cut(stats, []byte("\noom_kill "))
	count, _, _ := bytes.Cut(rest, []byte("\n"))
	return count
}

// longPause is a gap in our own running that no ordinary load explains.
const longPause = 500 * time.Millisecond

// watchForPause returns a function that ends the watch, and reports whether this process stood still meanwhile.
func watchForPause() (paused func() bool) {
	var mu sync.Mutex
	var timer *time.Timer
	last, longest, ended := time.Now(), time.Duration(0), false
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(longPause/10, func() {
		mu.Lock()
		defer mu.Unlock()
		if !ended {
			last, longest = time.Now(), max(longest, time.Since(last))
			timer.Reset(longPause / 10)
		}
	})
	return func() bool {
		mu.Lock()
		defer mu.Unlock()
		ended = true
		timer.Stop()
		return max(longest, time.Since(last)) > longPause
	}
}
