//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// processTree finds and measures the helper's descendants through /proc.
type processTree struct {
	proc int
	self int
	user int
	// forker is a server that waits for its child. Its memory does not count, as the child's size has that part too.
	forker int

	members    []member       // parents before their children
	strangers  map[int]uint64 // pid to its inode in /proc, which a new process of that pid does not share
	goneCPU    time.Duration
	lastPID    int64
	looks      int
	sawStopped bool

	lastShare int64
	nextShare time.Time

	path   [64]byte
	buffer [2048]byte
}

type member struct {
	pid int
	cpu time.Duration
}

func (t *processTree) open(proc string, user int) (err error) {
	t.self, t.user, t.strangers = os.Getpid(), user, map[int]uint64{}
	if t.proc, err = unix.Open(proc, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err != nil {
		return fmt.Errorf("opening /proc: %w", err)
	}
	// Pids read from another namespace's /proc would name the wrong processes.
	n, err := unix.Readlinkat(t.proc, "self", t.path[:])
	if err != nil || string(t.path[:n]) != strconv.Itoa(t.self) {
		return fmt.Errorf("%s belongs to another pid namespace", proc)
	}
	return nil
}

func (t *processTree) reset() {
	t.members, t.goneCPU, t.lastPID, t.looks, t.lastShare = t.members[:0], 0, 0, 0, 0
	t.sawStopped = false
}

// read returns a file of /proc/PID, or of /proc when pid is 0. It is valid until the next read.
func (t *processTree) read(pid int, name string) []byte {
	path := t.path[:0]
	if pid != 0 {
		path = append(strconv.AppendInt(path, int64(pid), 10), '/')
	}
	fd, errno := openAt(t.proc, append(append(path, name...), 0), unix.O_RDONLY)
	if errno != 0 {
		return nil
	}
	defer closeRaw(fd)
	n, errno := raw(unix.SYS_READ, fd, t.buffer[:])
	if errno != 0 {
		return nil
	}
	return t.buffer[:n]
}

// Fields of /proc/PID/stat, counted from the one after the name.
const (
	statState             = 0 // a letter
	statParent, statGroup = 1, 2
	statTicks             = 11 // user, system, then the same of children waited for
	statThreads, statRSS  = 17, 21

	clockTick = 10 * time.Millisecond
)

type statFields [statRSS + 1]int64

func (t *processTree) stat(pid int) (fields statFields, ok bool) {
	data := t.read(pid, "stat")
	rest := data[bytes.LastIndexByte(data, ')')+1:]
	if parseNumbers(rest, fields[:]); len(rest) > 1 {
		fields[statState] = int64(rest[1])
	}
	return fields, len(data) > 0
}

// load returns the host's number of tasks and the pid last given out; 0 when unknown.
func (t *processTree) load() (tasks, lastPID int64) {
	data := t.read(0, "loadavg")
	var fields [2]int64
	parseNumbers(data[bytes.IndexByte(data, '/')+1:], fields[:])
	return fields[0], fields[1]
}

func (t *processTree) has(pid int) bool {
	for _, m := range t.members {
		if m.pid == pid {
			return true
		}
	}
	return pid == t.self
}

// scan adds new descendants. A process stays undecided until its parent is known.
func (t *processTree) scan() {
	if len(t.strangers) > 1<<15 {
		clear(t.strangers)
	}
	for again := true; again; {
		decided, undecided := false, false
		eachEntry(t.proc, func(name []byte, inode uint64) bool {
			var number [1]int64
			parseNumbers(name, number[:])
			pid := int(number[0])
			if pid == 0 || t.strangers[pid] == inode || t.has(pid) {
				return true
			}
			delete(t.strangers, pid)
			stat, ok := t.stat(pid)
			parent := int(stat[statParent])
			_, strange := t.strangers[parent]
			switch {
			case !ok:
			case t.has(parent):
				t.members, decided = append(t.members, member{pid: pid}), true
			case parent == 0 || strange && t.isStranger(parent):
				t.strangers[pid], decided = inode, true
			default:
				undecided = true
			}
			return true
		})
		again = decided && undecided && len(t.members) < 1024
	}
}

// isStranger checks that a pid still names the process that was found not to be ours.
func (t *processTree) isStranger(pid int) bool {
	fd, errno := openAt(t.proc, append(strconv.AppendInt(t.path[:0], int64(pid), 10), 0), unix.O_PATH)
	if errno != 0 {
		return false
	}
	defer closeRaw(fd)
	var stat unix.Stat_t
	return fstat(fd, &stat) && stat.Ino == t.strangers[pid]
}

// each visits the living descendants, and forgets the rest.
func (t *processTree) each(visit func(m *member, stat statFields)) {
	living := t.members[:0]
	for i := range t.members {
		m := &t.members[i]
		stat, ok := t.stat(m.pid)
		if !ok {
			t.goneCPU += m.cpu
			continue
		}
		visit(m, stat)
		living = append(living, *m)
	}
	t.members = living
}

// measure sums over the living descendants. Memory may be low when it would not raise peak.
func (t *processTree) measure(peak, limit int64) (now measures) {
	if _, last := t.load(); last != t.lastPID || last == 0 || t.looks%20 == 0 {
		t.lastPID = last
		t.scan()
	}
	t.looks++
	var resident int64
	t.each(func(m *member, stat statFields) {
		m.cpu = max(m.cpu, cpuClock(m.pid), time.Duration(stat[statTicks]+stat[statTicks+1])*clockTick)
		now.CPU += m.cpu + time.Duration(stat[statTicks+2]+stat[statTicks+3])*clockTick
		t.sawStopped = t.sawStopped || stat[statState] == 'T'
		now.Tasks += int(stat[statThreads])
		if m.pid != t.forker {
			size := stat[statRSS] * int64(os.Getpagesize())
			resident, now.Memory = resident+size, max(now.Memory, size)
		}
	})
	if resident > max(peak, now.Memory) {
		now.Memory = max(now.Memory, t.sharedMemory(resident > limit))
	} else {
		t.lastShare = 0
	}
	return now
}

// sharedMemory counts a page that several processes share once. That is slow, so it gets a
// twentieth of the time unless urgent. A vfork child shows all of its parent's memory for
// a moment, so a figure counts only when two in a row reach it.
func (t *processTree) sharedMemory(urgent bool) int64 {
	began := time.Now()
	if !urgent && began.Before(t.nextShare) {
		return 0
	}
	var total int64
	t.each(func(m *member, stat statFields) {
		var data []byte
		t.asUser(func() { data = t.read(m.pid, "smaps_rollup") })
		share := [1]int64{stat[statRSS] * int64(os.Getpagesize()) >> 10}
		if _, rest, found := bytes.Cut(data, []byte("\nPss:")); found {
			parseNumbers(rest, share[:])
		} else if _, alive := t.stat(m.pid); !alive {
			share[0] = 0
		}
		total += share[0] << 10
	})
	t.nextShare = began.Add(20 * time.Since(began))
	confirmed := min(total, t.lastShare)
	t.lastShare = total
	return confirmed
}

// asUser opens and makes files as the programs' user. Root in a container may not read their memory maps.
func (t *processTree) asUser(work func()) {
	if t.user == 0 {
		work()
		return
	}
	gid, _, _ := unix.RawSyscall(unix.SYS_SETFSGID, uintptr(t.user), 0, 0)
	uid, _, _ := unix.RawSyscall(unix.SYS_SETFSUID, uintptr(t.user), 0, 0)
	work()
	_, _, _ = unix.RawSyscall(unix.SYS_SETFSUID, uid, 0, 0)
	_, _, _ = unix.RawSyscall(unix.SYS_SETFSGID, gid, 0, 0)
}

// everSeenCPU also covers children that the kernel reaped, and so added to nobody's account.
func (t *processTree) everSeenCPU() time.Duration {
	total := t.goneCPU
	for _, m := range t.members {
		total += m.cpu
	}
	return total
}

func cpuClock(pid int) time.Duration {
	var now unix.Timespec
	const scheduledTime = 2
	_, _, _ = unix.RawSyscall(unix.SYS_CLOCK_GETTIME, uintptr(^pid<<3|scheduledTime), uintptr(unsafe.Pointer(&now)), 0)
	return time.Duration(now.Nano())
}

// longestWait is the most time that any one thread has spent runnable without a core.
func (t *processTree) longestWait() (longest time.Duration) {
	t.eachThread(func(pid int, task string) {
		var fields [2]int64
		parseNumbers(t.read(pid, task+"/schedstat"), fields[:])
		longest = max(longest, time.Duration(fields[1]))
	})
	return longest
}

// eachThread visits the folder of each thread, which is named from its process's.
func (t *processTree) eachThread(visit func(pid int, task string)) {
	for _, m := range t.members {
		tasks, errno := openAt(t.proc, append(strconv.AppendInt(t.path[:0], int64(m.pid), 10), "/task\x00"...), unix.O_RDONLY)
		if errno != 0 {
			continue
		}
		eachEntry(tasks, func(name []byte, _ uint64) bool {
			visit(m.pid, "task/"+string(name))
			return true
		})
		closeRaw(tasks)
	}
}

// kill sends SIGKILL to every descendant that can be found now.
func (t *processTree) kill() {
	t.scan()
	t.each(func(m *member, stat statFields) {
		// Their groups are within the helper's session or their own, and a group dies at once, however fast it forks.
		if group := int(stat[statGroup]); group > 1 && group != t.self {
			signalOwn(-group, unix.SIGKILL)
		}
		signalOwn(m.pid, unix.SIGKILL)
	})
}

// parseNumbers reads blank-separated fields. One that is no number reads as 0.
func parseNumbers(data []byte, into []int64) {
	for i := range into {
		for len(data) > 0 && data[0] <= ' ' {
			data = data[1:]
		}
		into[i] = 0
		for digits := true; len(data) > 0 && data[0] > ' '; data = data[1:] {
			if digits = digits && data[0] >= '0' && data[0] <= '9'; digits {
				into[i] = into[i]*10 + int64(data[0]-'0')
			}
		}
	}
}
