//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ownWeight keeps the helper's resident memory low. The kernel counts the peak of the process
// that calls vfork into the peak of the program, so this is the least that a program can read.
type ownWeight struct {
	statm, clearRefs int
	code             [][2]uintptr // start and length of what can be read from the binary again
	lean             int64        // resident bytes after the last shedding and the run that followed
	runs             int
	buffer           [128]byte
}

func (o *ownWeight) open() {
	// Without these files small programs read a few MiB high, and nothing else changes.
	o.statm, _ = unix.Open("/proc/self/statm", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	o.clearRefs, _ = unix.Open("/proc/self/clear_refs", unix.O_WRONLY|unix.O_CLOEXEC, 0)
	maps, _ := os.ReadFile("/proc/self/smaps")
	var current [2]uintptr
	for line := range strings.Lines(string(maps)) {
		first, rest, _ := strings.Cut(line, " ")
		if from, to, isRange := strings.Cut(first, "-"); isRange {
			start, _ := strconv.ParseUint(from, 16, 64)
			end, _ := strconv.ParseUint(to, 16, 64)
			current = [2]uintptr{}
			if strings.HasPrefix(rest, "r-") && strings.Contains(rest, "/") {
				current = [2]uintptr{uintptr(start), uintptr(end - start)}
			}
		} else if first == "Anonymous:" && current[1] > 0 && strings.TrimSpace(rest) == "0 kB" { // never relocated
			o.code = append(o.code, current)
			splitMapping(current[0], current[1])
		}
	}
}

// splitMapping gives a page in each 2 MiB other advice than its neighbours. The kernel may cache a file
// in pieces of that size, and where one fits in a single mapping, touching a byte makes all of it resident.
func splitMapping(start, length uintptr) {
	const piece = 2 << 20
	for at := start&^(piece-1) + piece/2; at < start+length; at += piece {
		if at >= start {
			_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, at, 1, unix.MADV_RANDOM)
		}
	}
}

// shed gives back the code and the heap that start-up used, and resets the peak.
func (o *ownWeight) shed(heapToo bool) {
	if heapToo {
		debug.FreeOSMemory()
	}
	for _, span := range o.code {
		_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, span[0], span[1], unix.MADV_DONTNEED)
	}
	o.buffer[0] = '5'
	_, _ = raw(unix.SYS_WRITE, o.clearRefs, o.buffer[:1])
	o.lean = 0
}

// settle follows the set-up of a view.
func (o *ownWeight) settle() {
	if o.runs == 0 {
		o.shed(false)
	} else {
		o.check(false)
	}
}

// check sheds again once the helper has grown. A quick run allocates nothing, and is seldom checked.
func (o *ownWeight) check(quick bool) {
	if o.runs++; quick && o.lean != 0 && o.runs%64 != 0 {
		return
	}
	n, _, errno := unix.RawSyscall6(unix.SYS_PREAD64, uintptr(o.statm), uintptr(unsafe.Pointer(&o.buffer)), uintptr(len(o.buffer)), 0, 0, 0)
	if errno != 0 {
		return
	}
	var pages [2]int64
	parseNumbers(o.buffer[:n], pages[:])
	const allowed, growth = 3800 << 10, 256 << 10
	resident := pages[1] * int64(os.Getpagesize())
	if o.lean == 0 {
		o.lean = resident
	} else if resident > max(allowed, o.lean+growth) {
		o.shed(true)
	}
}
