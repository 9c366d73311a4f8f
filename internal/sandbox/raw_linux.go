//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These calls neither allocate nor enter Go's scheduler, which keeps the helper small and quick.

func raw(number uintptr, fd int, buffer []byte) (int, unix.Errno) {
	n, _, errno := unix.RawSyscall(number, uintptr(fd), uintptr(unsafe.Pointer(&buffer[0])), uintptr(len(buffer)))
	return int(n), errno
}

func closeRaw(fd int) { _, _, _ = unix.RawSyscall(unix.SYS_CLOSE, uintptr(fd), 0, 0) }

func fstat(fd int, stat *unix.Stat_t) bool {
	_, _, errno := unix.RawSyscall(unix.SYS_FSTAT, uintptr(fd), uintptr(unsafe.Pointer(stat)), 0)
	return errno == 0
}

// openAt opens a name that is followed in memory by a NUL. It follows no final link.
func openAt(dir int, name []byte, flags uintptr) (int, unix.Errno) {
	flags |= unix.O_CLOEXEC | unix.O_NOFOLLOW
	fd, _, errno := unix.RawSyscall6(unix.SYS_OPENAT, uintptr(dir), uintptr(unsafe.Pointer(&name[0])), flags, 0, ownCall, 0)
	return int(fd), errno
}

// entryBuffers are reused, as a buffer that a callback sees cannot stay on the stack.
var entryBuffers = sync.Pool{New: func() any { return new([2048]byte) }}

// eachEntry visits a folder's entries until visit returns false, and reports whether it saw them all.
func eachEntry(dir int, visit func(name []byte, inode uint64) bool) bool {
	buffer := entryBuffers.Get().(*[2048]byte)
	defer entryBuffers.Put(buffer)
	_, _, _ = unix.RawSyscall(unix.SYS_LSEEK, uintptr(dir), 0, io.SeekStart)
	for {
		n, errno := raw(unix.SYS_GETDENTS64, dir, buffer[:])
		if errno != 0 || n == 0 {
			return errno == 0
		}
		for rest := buffer[:n]; len(rest) > 0; rest = rest[binary.NativeEndian.Uint16(rest[16:]):] {
			name := rest[19:]
			name = name[:bytes.IndexByte(name, 0)]
			if string(name) != "." && string(name) != ".." && !visit(name, binary.NativeEndian.Uint64(rest)) {
				return false
			}
		}
	}
}

func isEmpty(dir int) bool { return eachEntry(dir, func([]byte, uint64) bool { return false }) }

// mostRemoved is how many of a program's files are worth removing. For more a new sandbox is the quicker way.
// It must cover the links that an npm project has to its packages, or each student would cost a warm Node.
const mostRemoved = 4096

// emptyFolder removes all entries but those with the kept inodes, and reports whether the budget was enough.
func emptyFolder(dir int, kept []uint64, budget *int64) bool {
	return eachEntry(dir, func(name []byte, inode uint64) bool {
		if slices.Contains(kept, inode) {
			return true
		}
		if *budget--; *budget < 0 {
			return false
		}
		if unix.Unlinkat(dir, string(name), 0) == nil {
			return true
		}
		fd, errno := openAt(dir, name, unix.O_RDONLY|unix.O_DIRECTORY)
		if errno != 0 {
			return false
		}
		defer closeRaw(fd)
		return emptyFolder(fd, nil, budget) && unix.Unlinkat(dir, string(name), unix.AT_REMOVEDIR) == nil
	})
}

// add counts what lies beneath a folder, but for the skipped inodes. It reports whether all could be measured.
func (u *folderUse) add(dir, depth int, skipped []uint64) bool {
	const deepest = 64
	return depth < deepest && eachEntry(dir, func(name []byte, inode uint64) bool {
		if slices.Contains(skipped, inode) {
			return true
		}
		fd, errno := openAt(dir, name, unix.O_PATH)
		if errno != 0 {
			return errno == unix.ENOENT
		}
		var stat unix.Stat_t
		fstat(fd, &stat)
		closeRaw(fd)
		u.Bytes += stat.Size
		if u.Files++; u.Files > maxScratchFiles || stat.Mode&unix.S_IFMT != unix.S_IFDIR {
			return u.Files <= maxScratchFiles
		}
		if fd, errno = openAt(dir, name, unix.O_RDONLY|unix.O_DIRECTORY); errno != 0 {
			return errno != unix.EACCES
		}
		defer closeRaw(fd)
		// A folder that is removed while we read it is no offence.
		return u.add(fd, depth+1, nil) || fstat(fd, &stat) && stat.Nlink == 0
	})
}
