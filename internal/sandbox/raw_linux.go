//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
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
	fd, _, errno := unix.RawSyscall6(unix.SYS_OPENAT, uintptr(dir), uintptr(unsafe.Pointer(&name[0])), flags|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0, 0, 0)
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

// folderSize is the space that a folder's files take beyond what was given. One that cannot be measured is too large.
func folderSize(dir int, given folderUse) int64 {
	size, files := -given.Bytes, -given.Files
	if !addSizes(dir, 0, &size, &files) {
		return math.MaxInt64
	}
	return size
}

func addSizes(dir, depth int, size, files *int64) bool {
	const deepest = 64
	return depth < deepest && eachEntry(dir, func(name []byte, _ uint64) bool {
		fd, errno := openAt(dir, name, unix.O_PATH)
		if errno != 0 {
			return errno == unix.ENOENT
		}
		var stat unix.Stat_t
		fstat(fd, &stat)
		closeRaw(fd)
		*size += stat.Size
		if *files++; *files > maxScratchFiles || stat.Mode&unix.S_IFMT != unix.S_IFDIR {
			return *files <= maxScratchFiles
		}
		if fd, errno = openAt(dir, name, unix.O_RDONLY|unix.O_DIRECTORY); errno != 0 {
			return errno != unix.EACCES
		}
		defer closeRaw(fd)
		// A folder that is removed while we read it is no offence.
		return addSizes(fd, depth+1, size, files) || fstat(fd, &stat) && stat.Nlink == 0
	})
}
