//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"runtime"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// filter builds one architecture's part of a seccomp program. Rules name calls by their native numbers.
// go-seccomp-bpf would not do: it cannot make a call succeed without running it.
type filter struct {
	code []unix.SockFilter
	// narrow says that this part is for 32-bit programs, whose calls have other numbers.
	narrow bool
	// supervised says that the helper can be asked about a call.
	supervised bool
}

const (
	load   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
	equal  = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
	anyBit = unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K
	answer = unix.BPF_RET | unix.BPF_K
)

func fail(errno syscall.Errno) unix.SockFilter {
	return unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
}

// compileFilter applies one set of rules to each architecture that can run here, and refuses the calls of any other.
func compileFilter(rules func(f *filter)) *unix.SockFprog {
	architectures := []uint32{unix.AUDIT_ARCH_X86_64, unix.AUDIT_ARCH_I386}
	if runtime.GOARCH == "arm64" {
		architectures = []uint32{unix.AUDIT_ARCH_AARCH64}
	}
	const x32 = 0x40000000
	code := []unix.SockFilter{{Code: load, K: 4}}
	for _, arch := range architectures {
		f := filter{narrow: arch == unix.AUDIT_ARCH_I386}
		f.add(unix.SockFilter{Code: load}, unix.SockFilter{Code: anyBit, K: x32, Jf: 1}, fail(unix.ENOSYS))
		rules(&f)
		f.add(unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW})
		skip := unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JA, K: uint32(len(f.code))}
		code = append(append(code, unix.SockFilter{Code: equal, K: arch, Jt: 1}, skip), f.code...)
	}
	code = append(code, fail(unix.ENOSYS))
	return &unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
}

func (f *filter) add(code ...unix.SockFilter) { f.code = append(f.code, code...) }

// on runs body for each of the calls. A body that gives no answer must load the call's number again.
func (f *filter) on(numbers []uint32, body ...unix.SockFilter) {
	for _, native := range numbers {
		own := []uint32{native}
		if f.narrow {
			own = narrowNumbers(native)
		}
		for _, number := range own {
			f.add(unix.SockFilter{Code: equal, K: number, Jf: uint8(len(body))})
			f.add(body...)
		}
	}
}

// onIf answers a call when the test of an argument's low half gives want.
func (f *filter) onIf(number, argument uint32, test uint16, value uint32, want bool, action unix.SockFilter) {
	check := unix.SockFilter{Code: test, K: value, Jt: 1}
	if want {
		check.Jt, check.Jf = 0, 1
	}
	f.on([]uint32{number}, unix.SockFilter{Code: load, K: 16 + 8*argument}, check, action, unix.SockFilter{Code: load})
}

// deny makes calls return errno. With errno 0 they succeed and do nothing.
func (f *filter) deny(errno syscall.Errno, numbers ...uint32) { f.on(numbers, fail(errno)) }

func (f *filter) denyIf(number, argument uint32, test uint16, value uint32, want bool) {
	f.onIf(number, argument, test, value, want, fail(unix.EPERM))
}

// question is the answer that leaves a call to the helper. Where that cannot be asked, the call returns errno.
func (f *filter) question(errno syscall.Errno) unix.SockFilter {
	if !f.supervised {
		return fail(errno)
	}
	return unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_USER_NOTIF}
}

func (f *filter) ask(errno syscall.Errno, numbers ...uint32) { f.on(numbers, f.question(errno)) }

// denyTruncatingRead refuses to empty a file that is not opened for writing, which is all that Landlock would check.
func (f *filter) denyTruncatingRead(numbers []uint32, flagsArgument uint32) {
	f.on(numbers, unix.SockFilter{Code: load, K: 16 + 8*flagsArgument},
		unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: unix.O_TRUNC | unix.O_ACCMODE},
		unix.SockFilter{Code: equal, K: unix.O_TRUNC | unix.O_RDONLY, Jt: 1},
		unix.SockFilter{Code: equal, K: unix.O_TRUNC | unix.O_ACCMODE, Jf: 1}, // a mode that neither reads nor writes
		fail(unix.EACCES), unix.SockFilter{Code: load})
}

// baseRules are installed once, on the helper's thread, and every program inherits them. They are
// a deny list: they close what Landlock and namespaces leave open, and let every language's runtime start.
func (h *helper) baseRules(f *filter) {
	h.socketRules(f)

	// Memory that no process is charged for, and state that outlives a case.
	f.ask(unix.ENOSYS, unix.SYS_MEMFD_CREATE, unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN)
	f.deny(unix.ENOSYS, unix.SYS_MEMFD_SECRET, unix.SYS_IO_URING_SETUP, unix.SYS_ADD_KEY, unix.SYS_KEYCTL, unix.SYS_REQUEST_KEY)
	if h.Level != Namespaces { // the objects are the host's
		f.deny(unix.ENOSYS, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
			unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_UNLINK)
	}
	f.deny(unix.EOPNOTSUPP, unix.SYS_FALLOCATE)
	if f.narrow { // these two take their arguments from memory, which a filter cannot read
		f.ask(unix.ENOSYS, narrowSocketcall, narrowIPC)
	}

	// Landlock does not guard a file's attributes, so the helper sets them, and only those of the program's own files.
	f.ask(0, slices.Concat(legacyModeCalls, []uint32{unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_UTIMENSAT})...)
	f.deny(0, slices.Concat(legacyAttributeCalls, []uint32{unix.SYS_FCHOWN, unix.SYS_FCHOWNAT})...)
	const fileSetattr, setXattrIoctl, narrowSetFlagsIoctl = 469, 0x401c5820, 0x40046602
	f.deny(unix.EOPNOTSUPP, unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT, unix.SYS_REMOVEXATTR,
		unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT, fileSetattr)
	for _, request := range []uint32{unix.FS_IOC_SETFLAGS, narrowSetFlagsIoctl, setXattrIoctl} {
		f.denyIf(unix.SYS_IOCTL, 1, equal, request, true)
	}

	// Other processes, and the kernel's wider surface. Without clone3, whose flags a filter cannot read, libraries use clone.
	f.deny(unix.ENOSYS, unix.SYS_CLONE3)
	f.denyIf(unix.SYS_CLONE, 0, anyBit, unix.CLONE_NEWUSER, true)
	f.ask(unix.EPERM, unix.SYS_PTRACE, unix.SYS_INOTIFY_ADD_WATCH)
	f.deny(unix.EPERM, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV,
		unix.SYS_PIDFD_GETFD, unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_FANOTIFY_INIT, unix.SYS_SYSLOG, unix.SYS_IOPRIO_SET)
	f.denyIf(unix.SYS_SECCOMP, 1, anyBit, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, true) // it could answer in the helper's place
	if h.signalsOpen() {
		f.onIf(unix.SYS_KILL, 4, equal, ownCall, false, f.question(unix.EPERM))
	}
	if h.abi < truncateABI {
		f.ask(unix.EPERM, unix.SYS_TRUNCATE)
	}
	f.denyIf(unix.SYS_PRLIMIT64, 0, equal, 0, false)
	f.denyIf(unix.SYS_SCHED_SETAFFINITY, 0, equal, 0, false)
	// A program that gives up its share of the processor would look starved, which is not its fault.
	f.deny(0, unix.SYS_SETPRIORITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETATTR, unix.SYS_SCHED_SETPARAM)
}

// oldKernelRules stand in for what Landlock lacks before its sixth version: a scope for signals,
// and at first a right to truncate. A program can still signal its own threads, as abort does.
func (f *filter) oldKernelRules(abi int, signalsOpen bool, protected ...int) {
	if abi < truncateABI {
		f.deny(unix.ENOSYS, unix.SYS_OPENAT2) // a filter cannot read its flags
		f.denyTruncatingRead([]uint32{unix.SYS_OPENAT}, 2)
		f.denyTruncatingRead(legacyOpenCalls, 1)
	}
	if !signalsOpen {
		return
	}
	f.denyIf(unix.SYS_KILL, 4, equal, ownCall, true) // only the helper may pass unasked
	f.denyOtherSignals()
	for _, pid := range protected {
		f.denyIf(unix.SYS_TGKILL, 0, equal, uint32(pid), true)
		f.denyIf(unix.SYS_SETPGID, 1, equal, uint32(pid), true)
	}
}

// denyOtherSignals closes the ways to send a signal besides kill and tgkill.
func (f *filter) denyOtherSignals() {
	f.deny(unix.EPERM, unix.SYS_TKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO, unix.SYS_PIDFD_SEND_SIGNAL)
	f.denyIf(unix.SYS_FCNTL, 1, equal, unix.F_SETOWN, true)
	f.denyIf(unix.SYS_FCNTL, 1, equal, unix.F_SETOWN_EX, true)
	const setOwnerIoctl = 0x8901
	f.denyIf(unix.SYS_IOCTL, 1, equal, setOwnerIoctl, true)
	f.denyIf(unix.SYS_IOCTL, 1, equal, unix.SIOCSPGRP, true)
}

// narrowCall is a system call, and the calls of i386 that do its work.
type narrowCall struct {
	native uint32
	narrow [2]uint32 // the second is 0 for most
}

const (
	// firstCommonCall is the number from which all architectures agree.
	firstCommonCall = 424
	// These stand for two calls that only i386 has.
	narrowSocketcall, narrowIPC = 1 << 20, 1<<20 + 1
)

// narrowNumbers panics for a call that the table lacks, so that no rule is ever left out for 32-bit programs.
func narrowNumbers(native uint32) []uint32 {
	if i := slices.IndexFunc(narrowCalls, func(c narrowCall) bool { return c.native == native }); i >= 0 {
		return slices.DeleteFunc(slices.Clone(narrowCalls[i].narrow[:]), func(number uint32) bool { return number == 0 })
	}
	if native < firstCommonCall {
		panic("a filtered system call has no 32-bit number")
	}
	return []uint32{native}
}

// nativeNumber names a 32-bit program's call. It is no call's number for one that the table lacks.
func nativeNumber(narrow uint32) uint32 {
	for _, c := range narrowCalls {
		if narrow != 0 && slices.Contains(c.narrow[:], narrow) {
			return c.native
		}
	}
	if narrow < firstCommonCall {
		return ^uint32(0)
	}
	return narrow
}
