//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The filter leaves some calls to the helper, which refuses them and notes the lack, lets them go on, or makes them
// for the program. A call goes on only if its registers decide that, since a program can change its memory meanwhile.
// The filter binds the helper's own thread too, so it makes such calls in offThread.

// ownCall marks a call of the helper's own that is not to be asked about, in an argument that the call does not use.
const ownCall = 0x6f776e21

// supervisor is the helper's state for those calls.
type supervisor struct {
	listener    int      // -1 when the filter cannot ask
	root        string   // the programs' root, as the helper names it
	scratchPath string   // as programs name it
	ownFolders  []string // beneath which they may change a file's mode and times
	programDir  string
	exposed     []exposure
	stdoutLink  int // /dev/stdout itself, or -1
	output      int // the standard output of this run

	loopbackUp bool
	connecting atomic.Int32
	objects    int64 // bytes that System V objects may take
}

// question is the kernel's struct seccomp_notif.
type question struct {
	id           uint64
	thread       uint32
	_            uint32
	number, arch uint32
	_            uint64
	args         [6]uint64
}

// response is the kernel's struct seccomp_notif_resp.
type response struct {
	id    uint64
	value int64
	errno int32
	flags uint32
}

var goOn = response{flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}

// result gives a program the outcome of a call that was made or refused for it.
func result(err error) response {
	if err == nil {
		return response{}
	}
	errno, ok := err.(unix.Errno) //nolint:errorlint // the calls return bare numbers
	if !ok {
		errno = unix.EACCES
	}
	return response{errno: -int32(errno)}
}

// installFilter tries the best way first. Linux before 5.19 lacks the second flag, and a container may have the one listener.
func (h *helper) installFilter(traced bool) error {
	const listen = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER
	var errno unix.Errno
	for _, flags := range []uintptr{listen | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, listen, 0} {
		program := compileFilter(func(f *filter) {
			f.supervised = flags != 0
			h.baseRules(f)
			if traced && f.supervised {
				f.traceRules(h.Level != Namespaces)
			}
		})
		var fd uintptr
		fd, _, errno = unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(program)))
		if errno != 0 {
			continue
		}
		if flags != 0 {
			h.listener = int(fd)
		}
		return nil
	}
	return fmt.Errorf("installing the seccomp filter: %w", errno)
}

func (h *helper) tell(request uintptr, argument unsafe.Pointer) (uintptr, unix.Errno) {
	value, _, errno := unix.RawSyscall(unix.SYS_IOCTL, uintptr(h.listener), request, uintptr(argument))
	return value, errno
}

func (h *helper) respond(q *question, r response) {
	r.id = q.id
	_, _ = h.tell(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r)) // the program may have ended
}

// supervise answers one question.
func (h *helper) supervise() {
	q := new(question)
	if _, errno := h.tell(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(q)); errno != 0 {
		return
	}
	number := q.number
	if q.arch == unix.AUDIT_ARCH_I386 {
		number = nativeNumber(number)
		for i, arg := range q.args {
			q.args[i] = uint64(uint32(arg))
		}
	}
	if number == unix.SYS_CONNECT {
		h.connect(q)
	} else {
		h.respond(q, h.decide(q, number))
	}
}

func (h *helper) decide(q *question, number uint32) response {
	switch number {
	case unix.SYS_SOCKET, unix.SYS_SOCKETPAIR:
		return h.allowSocket(int32(q.args[0]), int32(q.args[1]), int32(q.args[2]))
	case unix.SYS_BIND, unix.SYS_LISTEN:
		return h.lack(LackSockets, unix.EACCES)
	case narrowSocketcall:
		return h.refuseSocketcall(q)
	case narrowIPC:
		return h.lack(LackSockets32, unix.ENOSYS)
	case unix.SYS_SHMGET:
		return h.allowObject(int64(min(q.args[1], 1<<40)))
	case unix.SYS_SEMGET:
		return h.allowObject(64 * int64(uint32(q.args[1])))
	case unix.SYS_MSGGET:
		const fullQueue = 1 << 20
		return h.allowObject(fullQueue)
	case unix.SYS_MQ_OPEN: // RLIMIT_MSGQUEUE bounds these
		return h.allowObject(0)
	case unix.SYS_MEMFD_CREATE:
		return h.lack(LackMemoryFiles, unix.ENOSYS)
	case unix.SYS_KILL:
		return h.allowKill(int32(q.args[0]))
	case unix.SYS_TRUNCATE:
		return h.lack(LackTruncate, unix.EPERM)
	case unix.SYS_PTRACE:
		return h.lack(LackTracing, unix.EPERM)
	case unix.SYS_INOTIFY_ADD_WATCH:
		return h.lack(LackWatching, unix.EPERM)
	case unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_UTIMENSAT:
		return result(h.setAttribute(q, number))
	}
	if slices.Contains(legacyModeCalls, number) {
		q.fromWorkingFolder()
		return result(h.setAttribute(q, unix.SYS_FCHMODAT))
	}
	return h.trace(q, number)
}

func (h *helper) lack(what Lack, errno unix.Errno) response {
	h.reply.Lack |= what
	return result(errno)
}

// allowObject lets a program have an object in its sandbox's own namespace. That outlives the run, so the sandbox does not.
// No process is charged for the object's memory, so all that a run asks for must fit the limit.
func (h *helper) allowObject(size int64) response {
	h.reply.Spoilt = true
	h.objects += size + int64(os.Getpagesize())
	if h.Level != Namespaces || h.objects > h.limits.Memory {
		return h.lack(LackMessages, unix.ENOSYS)
	}
	return goOn
}

// fromWorkingFolder turns the arguments of a call such as open into those of openat.
func (q *question) fromWorkingFolder() {
	copy(q.args[1:], q.args[:])
	here := int64(unix.AT_FDCWD)
	q.args[0] = uint64(here)
}

// memory returns up to size bytes of the asking program's memory.
func (h *helper) memory(q *question, address uint64, size int) []byte {
	var fd int
	var errno unix.Errno
	h.tree.asUser(func() { fd, errno = openAt(h.tree.proc, fmt.Appendf(nil, "%d/mem\x00", q.thread), unix.O_RDONLY) })
	if errno != 0 {
		return nil
	}
	defer closeRaw(fd)
	data := make([]byte, size)
	n, _ := unix.Pread(fd, data, int64(address))
	return data[:max(n, 0)]
}

func cText(data []byte) string {
	text, _, _ := bytes.Cut(data, []byte{0})
	return string(text)
}

// linkTarget reads a link in /proc to a file, and returns the path by which programs know that. It is empty on failure.
func (h *helper) linkTarget(link string) string {
	buffer := h.tree.buffer[:]
	n, err := unix.Readlinkat(h.tree.proc, link, buffer)
	if err != nil {
		h.tree.asUser(func() { n, err = unix.Readlinkat(h.tree.proc, link, buffer) })
	}
	if err != nil || !within(string(buffer[:n]), h.root) {
		return ""
	}
	return path.Join("/", string(buffer[len(h.root):n]))
}

// absolute returns the path that a program means by a name and a folder's descriptor. An empty name means that descriptor.
func (h *helper) absolute(q *question, dir int32, name string) string {
	if rest, inProc := strings.CutPrefix(name, "/proc/"); inProc { // the helper follows none of the links there
		_, rest, _ = strings.Cut(rest, "/")
		if inRoot, found := strings.CutPrefix(rest, "root/"); found {
			return "/" + inRoot
		}
		if fd, err := strconv.Atoi(strings.TrimPrefix(rest, "fd/")); err == nil {
			dir, name = int32(fd), ""
		}
	}
	if path.IsAbs(name) {
		return name
	}
	link := fmt.Sprintf("%d/fd/%d", q.thread, dir)
	if dir == unix.AT_FDCWD {
		link = fmt.Sprintf("%d/cwd", q.thread)
	}
	start := h.linkTarget(link)
	if start == "" || name == "" {
		return start
	}
	return start + "/" + name
}

// openOwn finds a file as a program would. The descriptor is -1 unless the file lies in one of the program's own folders.
func (h *helper) openOwn(absolute string, flags uint64) (int, error) {
	root, errno := openAt(unix.AT_FDCWD, []byte(h.root+"/\x00"), unix.O_PATH)
	if errno != 0 {
		return -1, errno
	}
	defer closeRaw(root)
	how := unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC | flags, Resolve: unix.RESOLVE_IN_ROOT | unix.RESOLVE_NO_MAGICLINKS}
	fd, err := unix.Openat2(root, absolute, &how)
	for tries := 0; err == unix.EAGAIN && tries < 100; tries++ { // something was renamed meanwhile
		fd, err = unix.Openat2(root, absolute, &how)
	}
	if err != nil {
		return -1, err
	}
	found := h.linkTarget(ownDescriptor(fd))
	inside := slices.ContainsFunc(h.ownFolders, func(dir string) bool { return found != dir && within(found, dir) })
	// What is exposed beneath /tmp is on another file system.
	var own, stat unix.Stat_t
	if inside && fstat(h.scratch, &own) && fstat(fd, &stat) && stat.Dev == own.Dev {
		return fd, nil
	}
	closeRaw(fd)
	return -1, nil
}

// ownDescriptor is a path in /proc.
func ownDescriptor(fd int) string { return "self/fd/" + strconv.Itoa(fd) }
