//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// stepper feeds a program its input through a pipe, a step each time it waits, and logs those moments.
type stepper struct {
	tree               *processTree
	step               Step
	input, stdout, log int
	pipe               [2]int // the write end is -1 once the input has ended
	inode              uint64

	sent    int64
	waits   int
	midStep bool
	pause   time.Duration // until the next look
	since   time.Duration // the program's CPU time when it was first seen reading, or 0
	buffer  [4096]byte    // a pipe takes this much whole or not at all
}

const shortestPause = 50 * time.Microsecond

func newStepper(tree *processTree, step Step, input, stdout, log int32) (*stepper, error) {
	s := &stepper{tree: tree, step: step, input: int(input), stdout: int(stdout), log: int(log), pause: shortestPause}
	var err error
	tree.asUser(func() { err = unix.Pipe2(s.pipe[:], unix.O_CLOEXEC) }) // who may then open it again as /dev/stdin
	if err != nil {
		return nil, err
	}
	var stat unix.Stat_t
	fstat(s.pipe[0], &stat)
	s.inode = stat.Ino
	return s, unix.SetNonblock(s.pipe[1], true)
}

func (s *stepper) close() {
	closeRaw(s.pipe[0])
	s.endInput()
}

func (s *stepper) endInput() {
	closeRaw(s.pipe[1])
	s.pipe[1], s.pause = -1, tick
}

// advance sends a step if the program waits for one. It returns false when that cannot be told.
func (s *stepper) advance() (sighted bool) {
	if s.pipe[1] < 0 {
		return true
	}
	s.pause = min(2*s.pause, tick)
	if !s.midStep {
		waiting, sighted := s.waiting()
		if !waiting {
			return sighted
		}
		var stat unix.Stat_t
		fstat(s.stdout, &stat)
		entry, _ := binary.Append(nil, binary.NativeEndian, Wait{Printed: stat.Size, Read: s.sent})
		if _, errno := raw(unix.SYS_WRITE, s.log, entry); errno != 0 {
			return false
		}
		s.waits, s.midStep, s.since = s.waits+1, true, 0
	}
	for first := true; s.midStep; first = false {
		n, err := unix.Pread(s.input, s.buffer[:], s.sent)
		if err != nil || n == 0 {
			// The end of the input is a step of its own.
			if s.midStep = false; first || s.waits == MostWaits {
				s.endInput()
			}
			return err == nil
		}
		n, whole := s.cut(s.buffer[:n])
		if _, errno := raw(unix.SYS_WRITE, s.pipe[1], s.buffer[:n]); errno != 0 {
			return errno == unix.EAGAIN
		}
		s.sent, s.midStep, s.pause = s.sent+int64(n), !whole, shortestPause
	}
	return true
}

// cut returns how much of data belongs to this step, and whether the step ends there.
func (s *stepper) cut(data []byte) (n int, whole bool) {
	if s.waits == MostWaits {
		return len(data), false
	}
	for i, c := range data {
		endsWord := c == ' ' && i > 0 && data[i-1] != ' '
		if c == '\n' || s.step == ByWord && endsWord {
			return i + 1, true
		}
	}
	return len(data), false
}

// busyAside is how much CPU time other threads may use while one reads, before that counts as waiting all the same.
const busyAside = 200 * time.Millisecond

// waiting is true when the pipe is empty, a thread is blocked on it, and nothing else could still print.
// It depends on no clock but the program's own, so a busy machine only makes it slower.
func (s *stepper) waiting() (waiting, sighted bool) {
	if (file{fd: s.pipe[0]}).poll(0)&unix.POLLIN != 0 {
		return false, true
	}
	t := s.tree
	t.scan()
	before, known := t.usedCPU(), len(t.members)
	var reading, running, blind bool
	t.eachThread(func(pid int, task string) {
		t.asUser(func() {
			// This is "running", or a call's number and arguments.
			words := strings.Fields(string(t.read(pid, task+"/syscall")))
			switch {
			case len(words) > 3:
				reading = reading || s.blockedOnPipe(pid, words)
			case len(words) == 0:
				// It is unreadable for a moment while a program starts, and once it has ended.
				state := t.state(pid, task)
				staysUnreadable := state == 'S' && len(t.read(pid, task+"/syscall")) == 0 && t.state(pid, task) == 'S'
				running = running || state != 'Z'
				blind = blind || staysUnreadable
				return
			}
			if state := t.state(pid, task); words[0] == "running" || state != 'S' && state != 'Z' {
				running = true
			}
		})
	})
	if !reading {
		s.since = 0
		return false, !blind
	}
	if s.since == 0 {
		s.since = before
	}
	// If no time was used meanwhile, the threads were all asleep at once, and not merely in turn.
	t.scan()
	return !running && t.usedCPU() == before && len(t.members) == known || before-s.since > busyAside, true
}

// blockedOnPipe reads the words of /proc/PID/syscall.
func (s *stepper) blockedOnPipe(pid int, words []string) bool {
	number, _ := strconv.ParseUint(words[0], 10, 32)
	first, _ := strconv.ParseUint(words[1], 0, 64)
	second, _ := strconv.ParseUint(words[2], 0, 64)
	call := uint32(number)
	// The last words are the stack pointer and the program counter. Only a 32-bit program has its stack so low.
	if stack, _ := strconv.ParseUint(words[len(words)-2], 0, 64); stack < 1<<32 && len(narrowCalls) > 0 {
		call = nativeNumber(call)
	}
	switch {
	case slices.Contains([]uint32{unix.SYS_READ, unix.SYS_READV, unix.SYS_SPLICE}, call):
		var stat unix.Stat_t
		return unix.Fstatat(s.tree.proc, fmt.Sprintf("%d/fd/%d", pid, first), &stat, 0) == nil && stat.Ino == s.inode
	case slices.Contains(epollCalls, call):
		return bytes.Contains(s.tree.read(pid, fmt.Sprintf("fdinfo/%d", first)), fmt.Appendf(nil, " ino:%x ", s.inode))
	// What these two wait for is in the program's memory. With no descriptors they only sleep.
	case slices.Contains(pollCalls, call):
		return second > 0
	case slices.Contains(selectCalls, call):
		return first > 0
	}
	return false
}

func (t *processTree) usedCPU() (total time.Duration) {
	for _, m := range t.members {
		total += cpuClock(m.pid)
	}
	return total
}

// state is a thread's letter, or 0 when it is gone.
func (t *processTree) state(pid int, task string) byte {
	data := t.read(pid, task+"/stat")
	if rest := data[bytes.LastIndexByte(data, ')')+1:]; len(rest) > 1 {
		return rest[1]
	}
	return 0
}
