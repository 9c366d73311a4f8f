//go:build !portable

package sandbox

import "golang.org/x/sys/unix"

var (
	epollCalls  = []uint32{unix.SYS_EPOLL_PWAIT, unix.SYS_EPOLL_PWAIT2}
	pollCalls   = []uint32{unix.SYS_PPOLL}
	selectCalls = []uint32{unix.SYS_PSELECT6}
)
