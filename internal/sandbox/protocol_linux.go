//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"errors"
	"io"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The grader and a helper talk over a packet socket. The grader sends a setup and
// then a view, as JSON, and gets an acknowledgement of each. After that each request
// gets a reply, and another view may come between two. Both ends are one binary, so a reply travels as its bytes in memory.

// helperName is the argument 0 that makes this binary act as a helper.
const helperName = "grader-sandbox"

const controlFD = 3

// setup is what a helper must know before it knows its program.
type setup struct {
	Level Level
	// User is the id that programs run as, or 0 when it cannot be changed.
	User int
	// RespectModes denies programs the right to pass file modes; see prepareUser.
	RespectModes bool
	// MaxABI lowers the Landlock version that is used, to test what older kernels get.
	MaxABI int
	// FalseScope is added to the scopes, to test a kernel that rejects them.
	FalseScope uint64
}

// The first byte of a message.
const (
	acknowledged = 'k'
	refused      = 'e' // then the reason
	runRequest   = 'r' // the start of a request
	stopRequest  = 's'
)

const largestMessage = 128 << 10

// request asks for a run. NUL-ended arguments follow it.
type request struct {
	Kind   byte
	OnDisk bool      // one of its files is
	LetGo  bool      // close standard output once the program has it
	Step   Step      // unless AllAtOnce, the last file is for the log of waits
	Given  folderUse // what the scratch folder already holds

	Serve, Forks bool // see Server; the first such request starts it
	Within       Limits
}

func requestIn(message []byte) *request { return (*request)(unsafe.Pointer(&message[0])) }

type reply struct {
	measures
	Wall, Waited time.Duration
	Status       syscall.WaitStatus
	Stop         Stop
	Killed       bool
	Dirty        bool // the scratch folder is not empty
	Spoilt       bool // something may outlive the run, as in a temporary folder that could not be emptied
	Paused       bool // the program or the helper stood still
	Blind        bool // the input could not be given in steps
	Served       bool // by the server, which lives on
	Lack         Lack
	Startup      time.Duration
	Weight       int64
	// Errno is set when the program could not be started, by system call number FailedCall.
	Errno      syscall.Errno
	FailedCall uintptr
	Stderr     endsBuffer // last, as only its used part is sent
}

func (r *reply) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(r)), unsafe.Sizeof(*r)) }

func (r *reply) clear() {
	clear(r.bytes()[:unsafe.Offsetof(r.Stderr)])
	r.Stderr.Total = 0
}

func (r *reply) usedBytes() []byte {
	all := r.bytes()
	return all[:len(all)-len(r.Stderr.Data)+r.Stderr.kept()]
}

func send(socket int, message []byte, fds ...int) error {
	var rights []byte
	if len(fds) > 0 {
		rights = unix.UnixRights(fds...)
	}
	for {
		if err := unix.Sendmsg(socket, message, rights, nil, unix.MSG_NOSIGNAL); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// mailbox receives messages and their descriptors without allocating.
type mailbox struct {
	header unix.Msghdr
	vector unix.Iovec
	rights struct {
		unix.Cmsghdr
		fds [2 + maxFiles]int32
	}
}

// systemCall is unix.Syscall6 in the grader. The helper has no other goroutine to yield to, and uses the raw form.
type systemCall func(number, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2 uintptr, err syscall.Errno)

// receive waits for a message. The descriptors are valid until the next call.
func (m *mailbox) receive(call systemCall, socket int, buffer []byte) (message []byte, fds []int32, err error) {
	m.vector = unix.Iovec{Base: &buffer[0], Len: uint64(len(buffer))}
	for {
		m.header = unix.Msghdr{Iov: &m.vector, Iovlen: 1,
			Control: (*byte)(unsafe.Pointer(&m.rights)), Controllen: uint64(unsafe.Sizeof(m.rights))}
		// m lives on the heap, so its address holds still.
		n, _, errno := call(unix.SYS_RECVMSG, uintptr(socket), uintptr(unsafe.Pointer(&m.header)), unix.MSG_CMSG_CLOEXEC, 0, 0, 0)
		switch {
		case errno == unix.EINTR:
			continue
		case errno != 0:
			return nil, nil, errno
		case n == 0:
			return nil, nil, io.EOF
		case m.header.Flags&(unix.MSG_TRUNC|unix.MSG_CTRUNC) != 0:
			return nil, nil, unix.EMSGSIZE
		case m.header.Controllen > 0:
			fds = m.rights.fds[:(m.rights.Len-unix.SizeofCmsghdr)/4]
		}
		return buffer[:n], fds, nil
	}
}
