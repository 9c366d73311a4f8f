//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"math"
	"slices"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A program is looked at every tick. A build's limits need not be exact, and looking so often would slow it by a twentieth.
const tick, buildTick = 5 * time.Millisecond, 30 * time.Millisecond

// watch is the state of one run. A run that ends before the first tick allocates nothing.
type watch struct {
	*helper
	limits     Limits
	serving    bool // pidfd is the pipe of a server's answers
	pid, pidfd int
	stdout     int
	given      folderUse
	start      time.Time
	reapedCPU  time.Duration
	nextWalk   time.Duration // of the scratch folder
	gaps       int
	ended      bool
	stepper    *stepper // nil when the program gets all its input at once
}

// run starts a program on the received descriptors, follows it to its end, and fills in the reply.
func (h *helper) run(asked request, args []byte, received []int32) {
	r := &h.reply
	r.clear()
	if asked.Serve {
		h.runOnServer(asked, args, received)
		return
	}
	if asked.OnDisk && h.rules != nil {
		for _, fd := range received {
			// Lets the program open /dev/stdin. Files in memory and pipes need no rule, and take none.
			_ = h.rules.allowFD(int(fd), unix.LANDLOCK_ACCESS_FS_READ_FILE)
		}
	}
	h.fds = append(append(h.fds[:0], received[0], received[1], h.stderr[1]), received[2:]...)
	h.spent = append(h.spent, h.fds...)
	h.spent = append(h.spent, h.stderr[0])

	w := watch{helper: h, limits: h.limits, given: asked.Given, stdout: int(received[1]), start: time.Now()}
	if asked.Step != AllAtOnce {
		last := len(h.fds) - 1
		var err error
		if w.stepper, err = newStepper(&h.tree, asked.Step, received[0], received[1], h.fds[last]); err != nil {
			r.Blind = true
			return
		}
		defer w.stepper.close()
		h.fds[0], h.fds = int32(w.stepper.pipe[0]), h.fds[:last]
	}
	var failed failedCall
	if w.pid, failed = h.spawner.start(args, h.fds); failed.errno != 0 {
		r.Errno, r.FailedCall = failed.errno, failed.number
		return
	}
	if asked.LetGo {
		h.spent = slices.DeleteFunc(h.spent, func(fd int32) bool { return fd == received[1] })
		closeRaw(w.stdout)
		w.stdout = -1
	}
	w.pidfd = -1
	if fd, _, errno := unix.RawSyscall(unix.SYS_PIDFD_OPEN, uintptr(w.pid), 0, 0); errno == 0 {
		w.pidfd = int(fd)
		h.spent = append(h.spent, int32(fd))
	}
	h.tree.reset()
	w.follow()
	w.finish()
}

// reload closes the last run's descriptors and makes the next one's pipe, while the grader reads the reply.
func (h *helper) reload() (errno unix.Errno) {
	for _, fd := range h.spent {
		closeRaw(int(fd))
	}
	h.spent = h.spent[:0]
	if h.server.pid != 0 { // it keeps its pipe
		return 0
	}
	if errno = h.newPipe(&h.stderr); errno == 0 {
		_, _, errno = unix.RawSyscall(unix.SYS_FCNTL, uintptr(h.stderr[0]), unix.F_SETFL, unix.O_NONBLOCK)
	}
	return errno
}

// newPipe makes a pipe as the programs' user, who may then open it again, as through /dev/stderr.
func (h *helper) newPipe(ends *[2]int32) (errno unix.Errno) {
	h.tree.asUser(func() {
		_, _, errno = unix.RawSyscall(unix.SYS_PIPE2, uintptr(unsafe.Pointer(ends)), unix.O_CLOEXEC, 0)
	})
	return errno
}

// follow returns when the program has ended or answered, or must be stopped.
func (w *watch) follow() {
	r := &w.reply
	events := [4]unix.PollFd{{Fd: int32(w.pidfd)}, {Fd: w.stderr[0]}, {Fd: controlFD}, {Fd: int32(w.listener)}}
	for i := range events {
		events[i].Events = unix.POLLIN
	}
	nextLook := tick
	if w.builds {
		nextLook = buildTick
	}
	for {
		wait := max(nextLook-time.Since(w.start), 0)
		if w.pidfd < 0 { // an old kernel does not wake us
			wait = min(wait, tick/10)
		}
		if w.stepper != nil {
			wait = min(wait, w.stepper.pause)
		}
		timeout := unix.NsecToTimespec(int64(wait))
		_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&events)),
			uintptr(len(events)), uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
		w.readClock()
		if w.serving && events[0].Revents != 0 {
			return
		}
		due := r.Wall >= nextLook
		if events[0].Revents != 0 || w.pidfd < 0 || due {
			if childless := w.reap(); w.ended {
				if !childless {
					w.killAll()
				}
				return
			}
		}
		if events[1].Revents != 0 {
			w.readStderr()
		}
		if events[3].Revents&unix.POLLIN != 0 {
			w.output = w.stdout
			w.supervise()
		}
		w.tendConnections()
		r.Blind = w.stepper != nil && !w.stepper.advance()
		if events[2].Revents != 0 || r.Blind { // a request to stop, or the grader is gone
			r.Stop = Stopped
		} else if due {
			r.Stop = w.look()
			w.readClock()
			nextLook = r.Wall + w.pause()
		}
		if r.Stop != NotStopped {
			r.Killed = true
			w.killAll()
			return
		}
	}
}

// readClock leaves out the time for which the helper stood still, as under docker pause.
// A program might find a way to cause such gaps, so their number is bounded.
func (w *watch) readClock() {
	r := &w.reply
	if gap := time.Since(w.start) - r.Wall; gap > longPause/5 && w.gaps < 100 {
		w.start, w.gaps = w.start.Add(gap), w.gaps+1
		r.Paused = r.Paused || gap > longPause
	}
	r.Wall = time.Since(w.start)
}

// pause is the time to the next look: shorter when the program could pass its limit sooner.
func (w *watch) pause() time.Duration {
	if w.builds {
		return buildTick
	}
	left := (w.limits.CPU - w.reply.CPU) / time.Duration(max(w.reply.Tasks, 1))
	return min(max(left, tick/5), tick)
}

// look measures the running program, and returns the limit that it has passed.
func (w *watch) look() Stop {
	r := &w.reply
	peak := r.Memory
	if w.builds { // only more than the limit is worth measuring with care
		peak = w.limits.Memory
	}
	now := w.tree.measure(peak, w.limits.Memory)
	r.CPU = max(r.CPU, now.CPU+w.reapedCPU, w.tree.everSeenCPU())
	r.Memory, r.Tasks = max(r.Memory, now.Memory), max(r.Tasks, now.Tasks)
	r.Paused = r.Paused || w.tree.sawStopped
	w.measureOutput()
	if r.Wall >= w.nextWalk && !w.isFarFromFull() { // a project's hundreds of files take long to walk
		began := time.Now()
		w.measureFiles()
		w.nextWalk = r.Wall + min(40*time.Since(began), 10*tick)
	}
	if stop := w.limits.passed(&r.measures); stop != NotStopped {
		return stop
	}
	// Time spent waiting for a core is not the program's fault, and moves its deadline.
	if r.Wall-r.Waited > w.limits.Wall {
		if r.Waited = max(r.Waited, w.tree.longestWait()); r.Wall-r.Waited > w.limits.Wall {
			return WallLimit
		}
	}
	if r.Wall > patience*w.limits.Wall {
		return Starved
	}
	return NotStopped
}

func (w *watch) measureOutput() {
	var stat unix.Stat_t
	if fstat(w.stdout, &stat) {
		w.reply.Output = max(w.reply.Output, stat.Size)
	}
}

// measureFiles reports whether the program may have made any.
func (w *watch) measureFiles() (made bool) {
	r := &w.reply
	if w.madeNoFile() {
		r.Dirty = false
		return false
	}
	used := folderUse{-w.given.Bytes, -w.given.Files}
	r.Dirty = !isEmpty(w.scratch)
	measured := !r.Dirty || used.add(w.scratch, 0, nil)
	for _, t := range w.temps {
		measured = measured && used.add(t.fd, 0, t.fixtures)
	}
	if r.Scratch = max(r.Scratch, used.Bytes); !measured {
		r.Scratch = math.MaxInt64
	}
	return true
}

// reap collects every child that has ended, and reports whether none is left.
func (w *watch) reap() (childless bool) {
	for {
		var status syscall.WaitStatus
		var usage unix.Rusage
		pid, _, errno := unix.RawSyscall6(unix.SYS_WAIT4, ^uintptr(0), uintptr(unsafe.Pointer(&status)),
			unix.WNOHANG|unix.WALL, uintptr(unsafe.Pointer(&usage)), 0, 0)
		if errno != 0 || pid == 0 {
			return errno == unix.ECHILD
		}
		w.reapedCPU += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		w.reply.Memory = max(w.reply.Memory, w.ownPeak(usage.Maxrss<<10))
		if int(pid) == w.pid && !w.ended {
			w.ended, w.reply.Status = true, status
		}
	}
}

// ownPeak keeps a child within its limit if its peak may be the helper's, which the kernel counts in. See ownWeight.
func (w *watch) ownPeak(peak int64) int64 {
	const uncounted = 512 << 10 // the kernel adds up pages in batches
	if peak > w.limits.Memory && peak <= w.tree.peak(w.tree.self)+uncounted {
		return w.limits.Memory
	}
	return peak
}

// killAll ends every descendant. Orphans come to us, so when no child is left, none is.
func (w *watch) killAll() {
	for pause := 50 * time.Microsecond; ; pause = min(2*pause, time.Millisecond) {
		w.tree.kill()
		if w.reap() {
			return
		}
		timeout := unix.NsecToTimespec(int64(pause))
		_, _, _ = unix.RawSyscall(unix.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&timeout)), 0, 0)
	}
}

func (w *watch) readStderr() (more bool) {
	n, errno := raw(unix.SYS_READ, int(w.stderr[0]), w.buffer[:16<<10])
	if errno != 0 || n == 0 {
		return false
	}
	_, _ = w.reply.Stderr.Write(w.buffer[:n])
	return true
}

// finish checks the limits again, since a program can pass one and end between two looks.
func (w *watch) finish() {
	r := &w.reply
	for w.readStderr() {
		continue
	}
	w.measureOutput()
	if made := w.measureFiles(); made {
		for i := range w.temps {
			r.Spoilt = r.Spoilt || !w.temps[i].empty()
		}
	}
	r.Spoilt = r.Spoilt || w.usedNetwork() || w.harmedScratch()
	if w.followedStdoutLink() {
		r.Lack |= LackStdout
		offThread(w.watchStdoutLink) // on a shared server, the next run may be another student's
	}
	if !r.Killed { // else the total would include taking its memory apart
		r.CPU = max(r.CPU, w.reapedCPU)
	}
	if stop := w.limits.passed(&r.measures); stop != NotStopped {
		r.Stop = stop
	}
}
