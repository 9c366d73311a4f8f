//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"encoding/binary"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const canServe = true

// A server's own descriptors.
const (
	requestsFD = 20 + iota
	answersFD
	rulesetFD
)

// serverProcess is the helper's hold on its server.
type serverProcess struct {
	pid      int
	requests [2]int32 // we hold the read end too, so that a write never fails
	answers  int
	startup  time.Duration
	weight   int64
	children time.Duration // the CPU time of the runs that it forked
	figures  [4]int64      // of its last answer
}

// runOnServer starts the server, or has it make a run. Unless the reply is Served, the server has been ended.
func (h *helper) runOnServer(asked request, args []byte, received []int32) {
	h.spent = append(h.spent, received...)
	w := watch{helper: h, given: asked.Given, stdout: int(received[1]), serving: true}
	r := &h.reply
	if h.server.pid == 0 {
		r.Served = w.startServer(asked, args, received)
	} else {
		r.Served = w.serveOne(asked, args)
	}
	r.Startup, r.Weight = h.server.startup, h.server.weight
	if r.Served {
		return
	}
	w.killAll()
	w.finish()
	h.spent = append(h.spent, h.stderr[0], h.stderr[1], h.server.requests[0], h.server.requests[1], int32(h.server.answers))
	h.server, h.tree.forker = serverProcess{}, 0
}

func (w *watch) startServer(asked request, args []byte, received []int32) bool {
	s, forks := &w.server, asked.Forks
	s.requests, s.answers = [2]int32{-1, -1}, -1
	var answers [2]int32
	if w.newPipe(&s.requests) != 0 || w.newPipe(&answers) != 0 {
		return false
	}
	s.answers = int(answers[0])
	more := []call{{unix.SYS_DUP3, uintptr(s.requests[0]), requestsFD}, {unix.SYS_DUP3, uintptr(answers[1]), answersFD},
		{unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, pin(&w.spawner, serverFilter(forks))}}
	if forks {
		more = append(more, call{unix.SYS_PRCTL, unix.PR_SET_CHILD_SUBREAPER, 1})
	}
	if forks && w.rules != nil { // whoever holds a ruleset can add to it, so no student's code may
		more = append(more, call{unix.SYS_DUP3, uintptr(w.rules.fd), rulesetFD})
	}
	w.fds = append(append(w.fds[:0], received[0], received[1], w.stderr[1]), received[2:]...)
	pid, failed := w.spawner.start(args, w.fds, more...)
	closeRaw(int(answers[1]))
	if failed.errno != 0 {
		return false
	}
	const patient = 10 * time.Second
	s.pid, w.limits = pid, w.helper.limits
	w.limits.CPU, w.limits.Wall = max(w.limits.CPU, patient), max(w.limits.Wall, patient)
	if !w.awaitAnswer() {
		return false
	}
	s.startup, s.weight = max(cpuClock(pid), 1), w.tree.peak(pid)
	w.measureOutput()
	w.measureFiles()
	leftTrace := w.readStderr() || w.reply.Stderr.Total > 0 || w.reply.Output > 0 || forks && w.reply.Dirty
	if forks && (s.startup/2 >= asked.Within.CPU || s.weight > asked.Within.Memory) { // no run could count
		return false
	}
	return !leftTrace
}

func (w *watch) serveOne(asked request, args []byte) bool {
	s, r := &w.server, &w.reply
	within := w.helper.limits
	within.CPU, within.Wall = min(within.CPU, asked.Within.CPU), min(within.Wall, asked.Within.Wall)
	within.Memory, within.Tasks = min(within.Memory, asked.Within.Memory), within.Tasks/2
	if asked.Forks { // a new process would have to start too, which varies less than a run does
		within.CPU, within.Wall = within.CPU-s.startup/2, within.Wall-s.startup/2
		w.tree.forker = s.pid
	}
	before := cpuClock(s.pid)
	w.limits = within
	w.limits.CPU += before + s.children
	r.Memory = within.Memory // only more than this is worth measuring with care

	// The arguments lie behind the request in the buffer, so there is room before them.
	message := w.buffer[cap(w.buffer)-cap(args)-5:][:5+len(args)]
	binary.BigEndian.PutUint32(message[1:], uint32(len(args)))
	message[0] = runRequest
	if !asked.Forks {
		signalOwn(s.pid, unix.SIGCONT)
	}
	if _, errno := raw(unix.SYS_WRITE, int(s.requests[1]), message); errno != 0 || !w.awaitAnswer() {
		return false
	}
	if asked.Forks {
		// A child has not touched all the pages that starting did.
		r.CPU, r.Memory = time.Duration(s.figures[1])*time.Microsecond, max(s.figures[2]<<10, s.weight)
		s.children, r.Status = s.children+r.CPU, syscall.WaitStatus(s.figures[3])
	} else {
		signalOwn(s.pid, unix.SIGSTOP) // nobody watches it between runs
		s.weight = w.tree.peak(s.pid)
		r.CPU, r.Memory = cpuClock(s.pid)-before, s.weight
	}
	w.limits = within
	w.finish()
	return r.Stop == NotStopped && s.weight > 0
}

// awaitAnswer watches the server as any program is watched, and reports whether it answered that all went well.
func (w *watch) awaitAnswer() bool {
	s := &w.server
	w.pid, w.pidfd, w.start = s.pid, s.answers, time.Now()
	w.tree.reset()
	w.follow()
	if w.ended || w.reply.Stop != NotStopped {
		return false
	}
	line := w.tree.buffer[:64]
	n, errno := raw(unix.SYS_READ, s.answers, line)
	if errno != 0 || n < 2 || line[0] != '0' || bytes.IndexByte(line[:n], '\n') != n-1 {
		return false
	}
	parseNumbers(line[:n], s.figures[:])
	return true
}

// endServer is for when the grader has closed the sandbox, or is gone.
func (h *helper) endServer() {
	if h.server.pid != 0 {
		signalOwn(h.server.pid, unix.SIGKILL)
		(&watch{helper: h}).killAll()
	}
}

// peak is the most resident memory that a process has had, or 0.
func (t *processTree) peak(pid int) int64 {
	_, rest, _ := bytes.Cut(t.read(pid, "status"), []byte("\nVmHWM:"))
	var kib [1]int64
	parseNumbers(rest, kib[:])
	return kib[0] << 10
}

// serverFilter kills a run that does what only a new process may, so that it gets one. A child
// must not signal the server that forked it, and a server that does not fork must stay alone.
func serverFilter(forks bool) *unix.SockFprog {
	return compileFilter(func(f *filter) {
		if forks {
			f.deny(unix.EPERM, unix.SYS_KILL, unix.SYS_TGKILL, unix.SYS_FLOCK)
			f.denyOtherSignals()
		} else {
			f.deny(unix.EPERM, legacyForkCalls...)
			f.denyIf(unix.SYS_CLONE, 0, anyBit, unix.CLONE_THREAD, false)
		}
		for i := range f.code {
			if f.code[i] == fail(unix.EPERM) {
				f.code[i].K = unix.SECCOMP_RET_KILL_PROCESS
			}
		}
	})
}
