//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// setAttribute changes the mode or times of one of a program's own files. For any other file it succeeds and does nothing.
func (h *helper) setAttribute(q *question, number uint32) error {
	name, mode, flags := "", q.args[1], uint64(0)
	if number != unix.SYS_FCHMOD && q.args[1] != 0 {
		name, mode = cText(h.memory(q, q.args[1], unix.PathMax)), q.args[2]
	}
	takesFlags := number == unix.SYS_FCHMODAT2 || number == unix.SYS_UTIMENSAT
	if takesFlags && q.args[3]&unix.AT_SYMLINK_NOFOLLOW != 0 {
		flags = unix.O_NOFOLLOW
	}
	fd, err := h.openOwn(h.absolute(q, int32(q.args[0]), name), flags)
	if fd < 0 {
		if name == "" { // a pipe, or a file that has no name any more
			return nil
		}
		return err
	}
	defer closeRaw(fd)
	if number == unix.SYS_UTIMENSAT {
		times := h.timesAt(q, q.args[2])
		offThread(func() { err = unix.UtimesNanoAt(h.tree.proc, ownDescriptor(fd), times, 0) })
		return err
	}
	const plainBits = 0o1777 // nothing may run as the file's owner
	offThread(func() { err = unix.Fchmodat(h.tree.proc, ownDescriptor(fd), uint32(mode)&plainBits, 0) })
	return err
}

// timesAt reads the two times of utimensat. None stands for now.
func (h *helper) timesAt(q *question, address uint64) []unix.Timespec {
	const narrowUtimensat = 320
	width := 8
	if q.arch == unix.AUDIT_ARCH_I386 && q.number == narrowUtimensat {
		width = 4
	}
	data := h.memory(q, address, 4*width)
	if len(data) < 4*width {
		return nil
	}
	times := make([]unix.Timespec, 2)
	for i := range times {
		seconds, nanoseconds := data[2*i*width:], data[(2*i+1)*width:]
		times[i].Sec = int64(int32(binary.NativeEndian.Uint32(seconds)))
		times[i].Nsec = int64(binary.NativeEndian.Uint32(nanoseconds))
		if width == 8 {
			times[i].Sec = int64(binary.NativeEndian.Uint64(seconds))
		}
	}
	return times
}
