//go:build !linux || !(amd64 || arm64) || portable

package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// box runs programs with no isolation, by the means that every Unix has: a process
// group and the shell's ulimit. Memory is judged when the program has ended.
type box struct {
	view   *view
	vacant bool
	tenant
}

const canServe = false

func newStandingInput() (standingInput, error) { return standingInput{}, errors.ErrUnsupported }

func startBox(level Level) (*box, error) {
	if level != None {
		return nil, errors.New("it needs Linux on amd64 or arm64")
	}
	return new(box), nil
}

func (b *box) configure(v view) error {
	b.view = &v
	return nil
}

func (b *box) close() error { return nil }

func (b *box) run(ctx context.Context, c Command, files []file, given *layout) (usage Usage, reusable bool, err error) {
	if c.Step != AllAtOnce {
		return Usage{}, true, ErrCannotStep
	}
	if _, err := exec.LookPath(c.Args[0]); err != nil {
		return Usage{}, false, &StartError{Path: c.Args[0], Err: errors.Unwrap(err)}
	}
	scratch, err := os.MkdirTemp("", "grader-")
	if err != nil {
		return Usage{}, false, err
	}
	defer func() { err = errors.Join(err, removeTree(scratch)) }()
	dir, err := unix.Open(scratch, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return Usage{}, false, err
	}
	defer file{fd: dir}.close()
	if err := given.place(dir, 0); err != nil {
		return Usage{}, false, err
	}

	streams := make([]*os.File, len(files))
	for i, f := range files {
		fd, err := unix.FcntlInt(uintptr(f.fd), unix.F_DUPFD_CLOEXEC, 0)
		if err != nil {
			return Usage{}, false, err
		}
		streams[i] = os.NewFile(uintptr(fd), "")
		defer func() { _ = streams[i].Close() }()
	}
	if len(c.Files) > 0 {
		var named string
		if named, err = os.MkdirTemp("", "grader-"); err != nil {
			return Usage{}, false, err
		}
		defer func() { err = errors.Join(err, removeTree(named)) }()
		if c.Args, err = withRealPaths(c, named); err != nil {
			return Usage{}, false, err
		}
	}
	limits := fmt.Sprintf(`ulimit -c 0; ulimit -t %d; ulimit -f %d; ulimit -s %d 2>/dev/null || ulimit -s "$(ulimit -Hs)"; exec "$@"`,
		c.Limits.CPU/time.Second+2, c.Limits.largestFile()/512+1, c.Limits.Memory>>10)
	var stderr endsBuffer
	cmd := exec.Command("/bin/sh", append([]string{"-c", limits, "sh"}, c.Args...)...)
	cmd.Dir, cmd.Env = cmp.Or(c.Dir, scratch), b.view.environment(scratch)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = streams[0], streams[1], &stderr, streams[2:]
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.WaitDelay = 100 * time.Millisecond // a child may hold standard error open
	if usage, err = follow(ctx, cmd, c, streams[1]); err != nil {
		return Usage{}, false, err
	}
	usage.Stderr = stderr.ends()
	err = usage.collect(dir, c, given)
	return usage, true, err
}

// withRealPaths returns the arguments, with a copy in dir for each that names one of Files.
// On macOS, opening /dev/fd/N again does not start at the file's beginning.
func withRealPaths(c Command, dir string) ([]string, error) {
	args := slices.Clone(c.Args)
	for i, input := range c.Files {
		at := slices.Index(args, FilePath(i))
		if at < 0 {
			continue
		}
		f, err := os.Create(filepath.Join(dir, strconv.Itoa(i)))
		if err != nil {
			return nil, err
		}
		if err := errors.Join(input.writeTo(f), f.Close()); err != nil {
			return nil, err
		}
		args[at] = f.Name()
	}
	return args, nil
}

// lastingFolder returns a temporary folder and the way to remove it.
func lastingFolder() (dir string, remove func() error, err error) {
	dir, err = os.MkdirTemp("", "grader-")
	return dir, func() error { return removeTree(dir) }, err
}

func follow(ctx context.Context, cmd *exec.Cmd, c Command, stdout *os.File) (usage Usage, err error) {
	limits, start, paused := c.Limits, time.Now(), watchForPause()
	defer func() { usage.paused = paused() }()
	if err := cmd.Start(); err != nil {
		return Usage{}, err
	}
	if c.letGo != nil {
		c.letGo()
		_ = stdout.Close()
	}
	killGroup := func() { _ = unix.Kill(-cmd.Process.Pid, unix.SIGKILL) }
	defer killGroup()
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	wall := time.NewTimer(limits.Wall)
	defer wall.Stop()
	select {
	case err = <-ended:
	case <-ctx.Done():
		usage.Stop = Stopped
	case <-wall.C:
		usage.Stop = WallLimit
	}
	if usage.Killed = usage.Stop != NotStopped; usage.Killed {
		killGroup()
		err = <-ended
	}
	state := cmd.ProcessState
	if state == nil {
		return Usage{}, err
	}
	usage.Wall, usage.CPU = time.Since(start), state.UserTime()+state.SystemTime()
	usage.Memory = int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS != "darwin" {
		usage.Memory <<= 10
	}
	usage.setStatus(state.Sys().(syscall.WaitStatus))
	used := measures{CPU: usage.CPU, Memory: usage.Memory}
	if c.letGo == nil {
		info, err := stdout.Stat()
		if err != nil {
			return Usage{}, err
		}
		used.Output = info.Size()
	}
	usage.Stop = cmp.Or(limits.passed(&used), usage.Stop)
	return usage, nil
}

func sealedFile(fill func(io.Writer) error) (file, error) { return diskFile(os.O_RDONLY, fill) }

func newOutput() (file, error) {
	return diskFile(os.O_RDWR|os.O_APPEND, func(io.Writer) error { return nil })
}

func newPipe() (r, w file, err error) {
	var fds [2]int
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := unix.Pipe(fds[:]); err != nil {
		return r, w, err
	}
	unix.CloseOnExec(fds[0])
	unix.CloseOnExec(fds[1])
	return file{fd: fds[0]}, file{fd: fds[1]}, nil
}
