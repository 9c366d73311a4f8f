//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// call is a system call: its number, then its arguments.
type call [5]uintptr

type failedCall struct {
	errno  syscall.Errno
	number uintptr
}

// vfork starts a child that makes the calls in order; the last must be execve or
// exit_group. The child runs no Go code and leaves the stack alone. If a call fails
// it fills in failed and exits. The result is its pid, or a negated errno.
//
// Go's own ForkExec cannot set limits or enter a Landlock domain between fork and exec.
// Setting them afterwards is a race, and a second exec would double the cost of a case.
//
//go:noescape
func vfork(calls *call, failed *failedCall) int

// spawner starts programs, each the same way but for its arguments and files.
type spawner struct {
	confine []call // between the child's files and its exec
	env     []uintptr
	pinned  []any // what the calls point to

	calls  []call
	argv   []uintptr
	failed failedCall
}

// pin keeps a value alive on the heap, where it does not move, and returns its address.
func pin[T any](s *spawner, value *T) uintptr {
	s.pinned = append(s.pinned, value)
	return uintptr(unsafe.Pointer(value))
}

func (s *spawner) cString(text string) uintptr { return pin(s, &append([]byte(text), 0)[0]) }

func (s *spawner) add(c ...uintptr) {
	var padded call
	copy(padded[:], c)
	s.confine = append(s.confine, padded)
}

// limit sets a resource limit, or the host's hard limit when that is lower.
func (s *spawner) limit(resource int, value int64) {
	var host unix.Rlimit
	if unix.Getrlimit(resource, &host) == nil {
		capped := min(uint64(value), host.Max)
		s.add(unix.SYS_PRLIMIT64, 0, uintptr(resource), pin(s, &unix.Rlimit{Cur: capped, Max: capped}))
	}
}

// becomeUser changes to user, unless it is 0, and drops every capability but kept.
func (s *spawner) becomeUser(user int, kept uint32) {
	if id := uintptr(user); id != 0 {
		s.add(unix.SYS_SETRESGID, id, id, id)
		s.add(unix.SYS_SETRESUID, id, id, id)
	}
	header := capabilityHeader()
	s.add(unix.SYS_CAPSET, pin(s, &header), pin(s, &[2]unix.CapUserData{{Effective: kept, Permitted: kept, Inheritable: kept}}))
}

func (s *spawner) setEnv(env []string) {
	for _, variable := range env {
		s.env = append(s.env, s.cString(variable))
	}
	s.env = append(s.env, 0)
}

// start runs the NUL-ended args, which must be on the heap, with fds as descriptors 0, 1, 2, ...
func (s *spawner) start(args []byte, fds []int32, more ...call) (pid int, failed failedCall) {
	s.argv = s.argv[:0]
	for ; len(args) > 0; args = args[bytes.IndexByte(args, 0)+1:] {
		s.argv = append(s.argv, uintptr(unsafe.Pointer(&args[0])))
	}
	s.argv = append(s.argv, 0)
	s.calls = s.calls[:0]
	for target, fd := range fds {
		s.calls = append(s.calls, call{unix.SYS_DUP3, uintptr(fd), uintptr(target)})
	}
	s.calls = append(s.calls, more...)
	return s.fork(call{unix.SYS_EXECVE, s.argv[0], uintptr(unsafe.Pointer(&s.argv[0])), uintptr(unsafe.Pointer(&s.env[0]))})
}

// fork runs s.calls, the confinement and then last in a child. A child that fails is reaped.
func (s *spawner) fork(last call) (pid int, failed failedCall) {
	s.calls = append(append(s.calls, s.confine...), last)
	s.failed = failedCall{}
	pid = vfork(&s.calls[0], &s.failed)
	if pid < 0 {
		return 0, failedCall{syscall.Errno(-pid), unix.SYS_CLONE}
	}
	if s.failed.errno != 0 {
		_, _ = unix.Wait4(pid, nil, 0, nil)
	}
	return pid, s.failed
}

// fixAddresses turns address randomisation off for this thread's children, so that a program that
// depends on its addresses behaves alike each time. Where a container refuses, we do without.
func fixAddresses() {
	const query, noRandomize = 0xffffffff, 0x40000
	if current, _, errno := unix.RawSyscall(unix.SYS_PERSONALITY, query, 0, 0); errno == 0 {
		_, _, _ = unix.RawSyscall(unix.SYS_PERSONALITY, current|noRandomize, 0, 0)
	}
}
