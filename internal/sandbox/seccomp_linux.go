//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// filter builds a seccomp program. It is a deny list: it closes what Landlock and
// namespaces leave open, and lets every language's runtime start.
type filter []unix.SockFilter

const (
	load   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
	equal  = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
	anyBit = unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K
	answer = unix.BPF_RET | unix.BPF_K
)

func fail(errno syscall.Errno) unix.SockFilter {
	return unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
}

// newFilter starts by refusing calls of another architecture, whose numbers mean other things.
func newFilter() filter {
	arch := uint32(unix.AUDIT_ARCH_X86_64)
	if runtime.GOARCH == "arm64" {
		arch = unix.AUDIT_ARCH_AARCH64
	}
	const x32 = 0x40000000
	return filter{
		{Code: load, K: 4}, {Code: equal, K: arch, Jt: 1}, fail(unix.ENOSYS),
		{Code: load}, {Code: anyBit, K: x32, Jf: 1}, fail(unix.ENOSYS),
	}
}

// deny makes calls return errno. With errno 0 they succeed and do nothing.
func (f *filter) deny(errno syscall.Errno, numbers ...uint32) {
	for _, number := range numbers {
		*f = append(*f, unix.SockFilter{Code: equal, K: number, Jf: 1}, fail(errno))
	}
}

// denyIf refuses a call when the test of an argument's low half gives want.
func (f *filter) denyIf(number, argument uint32, test uint16, value uint32, want bool) {
	check := unix.SockFilter{Code: test, K: value, Jt: 1}
	if want {
		check.Jt, check.Jf = 0, 1
	}
	*f = append(*f, unix.SockFilter{Code: equal, K: number, Jf: 4},
		unix.SockFilter{Code: load, K: 16 + 8*argument}, check, fail(unix.EPERM), unix.SockFilter{Code: load})
}

// denyTruncatingRead refuses to empty a file that is not opened for writing, which is all that Landlock would check.
func (f *filter) denyTruncatingRead(number, flagsArgument uint32) {
	*f = append(*f, unix.SockFilter{Code: equal, K: number, Jf: 6},
		unix.SockFilter{Code: load, K: 16 + 8*flagsArgument},
		unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: unix.O_TRUNC | unix.O_ACCMODE},
		unix.SockFilter{Code: equal, K: unix.O_TRUNC | unix.O_RDONLY, Jt: 1},
		unix.SockFilter{Code: equal, K: unix.O_TRUNC | unix.O_ACCMODE, Jf: 1}, // a mode that neither reads nor writes
		fail(unix.EACCES), unix.SockFilter{Code: load})
}

func (f filter) program() *unix.SockFprog {
	f = append(f, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW})
	return &unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
}

// baseFilter is installed once, on the helper's thread, and every program inherits it.
func baseFilter() filter {
	f := newFilter()
	// No network, and no socket by name. A stream pair is only a pipe.
	f.deny(unix.EACCES, unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND)
	f.denyIf(unix.SYS_SOCKETPAIR, 0, equal, unix.AF_UNIX, false)
	f.denyIf(unix.SYS_SOCKETPAIR, 1, anyBit, unix.SOCK_DGRAM, true)

	// Memory that no process is charged for, and state that outlives a case.
	f.deny(unix.ENOSYS, unix.SYS_MEMFD_CREATE, unix.SYS_MEMFD_SECRET, unix.SYS_IO_URING_SETUP,
		unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
		unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
		unix.SYS_ADD_KEY, unix.SYS_KEYCTL, unix.SYS_REQUEST_KEY)
	f.deny(unix.EOPNOTSUPP, unix.SYS_FALLOCATE)

	// Landlock does not guard a file's attributes. Linkers and copying set modes and times, and must see success.
	f.deny(0, append(legacyAttributeCalls, unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_UTIMENSAT,
		unix.SYS_FCHOWN, unix.SYS_FCHOWNAT)...)
	const fileSetattr, setXattrIoctl = 469, 0x401c5820
	f.deny(unix.EOPNOTSUPP, unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT, unix.SYS_REMOVEXATTR,
		unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT, fileSetattr)
	f.denyIf(unix.SYS_IOCTL, 1, equal, unix.FS_IOC_SETFLAGS, true)
	f.denyIf(unix.SYS_IOCTL, 1, equal, setXattrIoctl, true)

	// Other processes, and the kernel's wider surface. Without clone3, whose flags a filter cannot read, libraries use clone.
	f.deny(unix.ENOSYS, unix.SYS_CLONE3)
	f.denyIf(unix.SYS_CLONE, 0, anyBit, unix.CLONE_NEWUSER, true)
	f.deny(unix.EPERM, unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV,
		unix.SYS_PIDFD_GETFD, unix.SYS_OPEN_BY_HANDLE_AT, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD,
		unix.SYS_FANOTIFY_INIT, unix.SYS_INOTIFY_ADD_WATCH, unix.SYS_SYSLOG, unix.SYS_IOPRIO_SET)
	f.denyIf(unix.SYS_PRLIMIT64, 0, equal, 0, false)
	f.denyIf(unix.SYS_SCHED_SETAFFINITY, 0, equal, 0, false)
	// A program that gives up its share of the processor would look starved, which is not its fault.
	f.deny(0, unix.SYS_SETPRIORITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETATTR, unix.SYS_SCHED_SETPARAM)
	return f
}

// oldKernelFilter stands in for what Landlock lacks before its sixth version: a scope for signals,
// and at first a right to truncate. A program can still signal its own threads, as abort does.
func oldKernelFilter(abi int, signalsOpen bool, protected ...int) filter {
	f := newFilter()
	f.deny(unix.EPERM, unix.SYS_TRUNCATE)
	if abi < truncateABI {
		f.deny(unix.ENOSYS, unix.SYS_OPENAT2) // a filter cannot read its flags
		f.denyTruncatingRead(unix.SYS_OPENAT, 2)
		for _, number := range legacyOpenCalls {
			f.denyTruncatingRead(number, 1)
		}
	}
	if !signalsOpen {
		return f
	}
	f.denyIf(unix.SYS_KILL, 0, equal, 0, false)
	f.denyOtherSignals()
	for _, pid := range protected {
		f.denyIf(unix.SYS_TGKILL, 0, equal, uint32(pid), true)
		f.denyIf(unix.SYS_SETPGID, 1, equal, uint32(pid), true)
	}
	return f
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
