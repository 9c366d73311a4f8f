//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"encoding/binary"
	"errors"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// At the level namespaces a sandbox has a network of its own, which holds only loopback and the abstract Unix sockets.
// That leaves the host's socket files, which a read-only mount does not protect. A new Landlock does, and under
// an older one the helper makes each connection itself.
//
// At the level landlock the network is the host's. Runtimes make sockets as they start, to see what the system has,
// so a program may make one that is useless without bind, listen or connect. Only then does it lack something.

func (h *helper) guardsSocketFiles() bool { return h.Level == Namespaces && h.abi >= socketFileABI }

func (h *helper) socketRules(f *filter) {
	f.ask(unix.EACCES, unix.SYS_SOCKET)
	f.denyIf(unix.SYS_SOCKETPAIR, 0, equal, unix.AF_UNIX, false)
	if !h.guardsSocketFiles() {
		f.onIf(unix.SYS_SOCKETPAIR, 1, anyBit, unix.SOCK_DGRAM, true, f.question(unix.EPERM)) // it could send to any name
	}
	switch {
	case h.Level != Namespaces:
		f.ask(unix.EACCES, unix.SYS_BIND, unix.SYS_LISTEN)
		f.deny(unix.EACCES, unix.SYS_CONNECT)
		f.denyIf(unix.SYS_SENDTO, 3, anyBit, unix.MSG_FASTOPEN, true) // that connects too
		f.denyIf(unix.SYS_SENDMSG, 2, anyBit, unix.MSG_FASTOPEN, true)
		f.denyIf(unix.SYS_SENDMMSG, 3, anyBit, unix.MSG_FASTOPEN, true)
	case !h.guardsSocketFiles():
		f.ask(unix.EACCES, unix.SYS_CONNECT)
	}
}

func (h *helper) allowSocket(family, kind, protocol int32) response {
	kind &^= unix.SOCK_CLOEXEC | unix.SOCK_NONBLOCK
	internet := family == unix.AF_INET || family == unix.AF_INET6
	tcp := internet && kind == unix.SOCK_STREAM && (protocol == 0 || protocol == unix.IPPROTO_TCP)
	udp := internet && kind == unix.SOCK_DGRAM && (protocol == 0 || protocol == unix.IPPROTO_UDP)
	switch {
	case family == unix.AF_UNIX && (kind == unix.SOCK_STREAM || kind == unix.SOCK_SEQPACKET || h.guardsSocketFiles()):
		return goOn
	case family == unix.AF_UNIX:
		return h.lack(LackUnixDatagrams, unix.EACCES)
	case !tcp && !udp:
		return result(unix.EACCES)
	case h.Level != Namespaces && tcp:
		return goOn
	case h.Level != Namespaces || h.raiseLoopback() != nil:
		return h.lack(LackSockets, unix.EACCES)
	}
	return goOn
}

// refuseSocketcall notes no lack for a Unix socket, which the C library makes whenever it looks for a user's name.
func (h *helper) refuseSocketcall(q *question) response {
	const makeSocket = 1
	family := h.memory(q, q.args[1], 4)
	if q.args[0] == makeSocket && len(family) == 4 && binary.NativeEndian.Uint32(family) == unix.AF_UNIX {
		return result(unix.EACCES)
	}
	return h.lack(LackSockets32, unix.EACCES)
}

// raiseLoopback is left until a program wants it, which few do.
func (h *helper) raiseLoopback() (err error) {
	if h.loopbackUp {
		return nil
	}
	offThread(func() {
		var fd int
		if fd, err = unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0); err != nil {
			return
		}
		defer closeRaw(fd)
		var request *unix.Ifreq
		if request, err = unix.NewIfreq("lo"); err == nil {
			request.SetUint16(unix.IFF_UP)
			err = unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, request)
		}
	})
	h.loopbackUp = err == nil
	return err
}

// usedNetwork reports whether a connection may outlive the run, as a closed one does for a minute. It would hold its port.
func (h *helper) usedNetwork() bool {
	if !h.loopbackUp {
		return h.connecting.Load() > 0
	}
	_, counts, found := bytes.Cut(h.tree.read(0, "net/dev"), []byte(" lo:"))
	var received [1]int64
	parseNumbers(counts, received[:])
	return !found || received[0] > 0 || h.connecting.Load() > 0
}

// connect connects a program's socket for it. That may block, and the program must still be watched meanwhile.
func (h *helper) connect(q *question) {
	const longestAddress = 128
	address := h.memory(q, q.args[1], int(min(uint32(q.args[2]), longestAddress)))
	if len(address) < 2 || int(h.connecting.Load()) > h.limits.Tasks {
		h.respond(q, result(unix.EINVAL))
		return
	}
	target := -1
	if binary.NativeEndian.Uint16(address) == unix.AF_UNIX && len(address) > 2 && address[2] != 0 {
		var err error
		if target, err = h.openOwn(h.absolute(q, unix.AT_FDCWD, cText(address[2:])), 0); target < 0 {
			if err == nil {
				err = unix.EACCES
			}
			h.respond(q, result(err))
			return
		}
		address = append(address[:2], h.root+"/proc/"+ownDescriptor(target)...)
	}
	_, rest, _ := bytes.Cut(h.tree.read(int(q.thread), "status"), []byte("\nTgid:"))
	var pid [1]int64
	parseNumbers(rest, pid[:])
	done := make(chan struct{})
	h.connecting.Add(1)
	go func() {
		defer close(done)
		err := connectFor(int(pid[0]), int(int32(q.args[0])), address)
		closeRaw(target)
		h.connecting.Add(-1)
		h.respond(q, result(err))
	}()
	select {
	case <-done:
	case <-time.After(tick / 5):
	}
}

func connectFor(pid, theirs int, address []byte) error {
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return err
	}
	defer closeRaw(process)
	socket, err := unix.PidfdGetfd(process, theirs, 0)
	if err != nil {
		return err
	}
	defer closeRaw(socket)
	for {
		_, _, errno := unix.Syscall(unix.SYS_CONNECT, uintptr(socket), uintptr(unsafe.Pointer(&address[0])), uintptr(len(address)))
		if errno == 0 {
			return nil
		}
		if !errors.Is(errno, unix.EINTR) {
			return errno
		}
	}
}

// tendConnections lets those that blocked go on. The helper's own thread never yields otherwise.
func (h *helper) tendConnections() {
	if h.connecting.Load() > 0 {
		runtime.Gosched()
	}
}
