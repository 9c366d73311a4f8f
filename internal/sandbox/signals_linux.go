//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// signalsOpen reports whether only the filter keeps a program from signalling the user's other processes.
func (h *helper) signalsOpen() bool {
	return h.abi < signalScopeABI && h.User == 0 && h.Level != Namespaces
}

// signalOwn is the helper's kill. The process may have ended.
func signalOwn(pid int, signal syscall.Signal) {
	_, _, _ = unix.RawSyscall6(unix.SYS_KILL, uintptr(pid), uintptr(signal), 0, 0, ownCall, 0)
}

// allowKill lets a program signal a process of its own run, or a group that one leads.
func (h *helper) allowKill(target int32) response {
	if target == 0 { // its own group
		return goOn
	}
	const deepest = 1024
	pid := int(max(target, -target))
	for range deepest {
		stat, alive := h.tree.stat(pid)
		if !alive {
			break
		}
		if pid = int(stat[statParent]); pid == h.tree.self {
			return goOn
		}
		if pid <= 1 {
			return result(unix.EPERM)
		}
	}
	return result(unix.ESRCH)
}

// heedSignals keeps programs from ignoring a signal because the grader was started in the background, or by nohup.
func heedSignals() {
	var byDefault [4]uintptr
	for _, signal := range []syscall.Signal{unix.SIGHUP, unix.SIGINT} { // Go handles the others, so exec resets them
		_, _, _ = unix.RawSyscall6(unix.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&byDefault)), 0, 8, 0, 0)
	}
}
