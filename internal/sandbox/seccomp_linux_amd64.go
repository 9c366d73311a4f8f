//go:build !portable

package sandbox

import "golang.org/x/sys/unix"

var legacyAttributeCalls = []uint32{unix.SYS_CHMOD, unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES, unix.SYS_FUTIMESAT}

var legacyOpenCalls = []uint32{unix.SYS_OPEN}

var legacyForkCalls = []uint32{unix.SYS_FORK, unix.SYS_VFORK}
