package sandbox

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"grader/internal/base/text"
)

// hostLimit is a resource limit that programs inherit from whoever started the grader.
type hostLimit struct {
	resource int
	name     string
	flag     string // of ulimit
	enough   int64  // for any correct program
	show     func(int64) string
}

func number(n int64) string { return strconv.FormatInt(n, 10) }

// Each thread reserves a stack as large as the memory limit, and a runtime reserves gigabytes.
const enoughAddresses = 64 << 30

func hostLimits() []hostLimit {
	return []hostLimit{
		{unix.RLIMIT_AS, "address space", "v", enoughAddresses, text.Size},
		{unix.RLIMIT_DATA, "the data segment", "d", enoughAddresses, text.Size},
		{unix.RLIMIT_STACK, "the stack", "s", 256 << 20, text.Size},
		{unix.RLIMIT_FSIZE, "a file's size", "f", 512 << 20, text.Size},
		{unix.RLIMIT_NOFILE, "open files", "n", 1024, number},
		{unix.RLIMIT_NPROC, "processes and threads", "u", 256, number},
		{unix.RLIMIT_CPU, "CPU time", "t", 600, func(n int64) string { return number(n) + " s" }},
	}
}

func (l hostLimit) hard() int64 {
	var limit unix.Rlimit
	if unix.Getrlimit(l.resource, &limit) != nil {
		return 1 << 62
	}
	return int64(min(limit.Max, 1<<62))
}

func (l hostLimit) String() string {
	return fmt.Sprintf("this host limits %s to %s (ulimit -H%s)", l.name, l.show(l.hard()), l.flag)
}

// raiseLimits lifts the inherited limits as far as this process may, and returns those that stay too low.
var raiseLimits = sync.OnceValue(func() (low []hostLimit) {
	for _, l := range hostLimits() {
		var limit unix.Rlimit
		if unix.Getrlimit(l.resource, &limit) != nil {
			continue
		}
		if l.resource == unix.RLIMIT_NPROC && l.hard() < 1<<14 {
			l.enough += ownTasks()
		}
		if l.hard() < l.enough {
			lifted := unix.Rlimit{Cur: limit.Cur, Max: unix.RLIM_INFINITY}
			if l.resource == unix.RLIMIT_NOFILE { // it has a ceiling
				lifted.Max = 1 << 16
			}
			if unix.Setrlimit(l.resource, &lifted) == nil { // only root may
				limit = lifted
			}
		}
		if l.resource == unix.RLIMIT_STACK { // each program gets its own
			limit.Cur = min(max(limit.Cur, 8<<20), limit.Max)
		} else {
			limit.Cur = limit.Max
		}
		_ = unix.Setrlimit(l.resource, &limit) // macOS refuses this for open files, which Go has raised already
		if l.hard() < l.enough {
			low = append(low, l)
		}
	}
	return low
})

// ownTasks counts this user's threads, which share the limit with the programs'. Root's programs run as other users.
func ownTasks() (count int64) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		var stat unix.Stat_t
		if unix.Stat("/proc/"+entry.Name()+"/task", &stat) == nil && stat.Uid != 0 && int(stat.Uid) == os.Getuid() {
			count += int64(stat.Nlink) - 2
		}
	}
	return count
}

// couldFail reports whether the limit may be why a run failed. Most leave no trace, since the program sees only a failed call.
func (l hostLimit) couldFail(limits Limits, u Usage) bool {
	switch hard := l.hard(); l.resource {
	case unix.RLIMIT_CPU:
		return hard <= int64(limits.CPU/time.Second)+1
	case unix.RLIMIT_STACK:
		// Every Mac has a low limit, so there a crash counts only when the stack may have filled.
		overflowed := u.endedBy(syscall.SIGSEGV) && (runtime.GOOS != "darwin" || u.Memory > hard/2)
		return hard < 1<<20 || hard < limits.Memory && overflowed
	}
	return true
}

// enoughSpace is the least that a folder for programs' files should have free.
const enoughSpace = 64 << 20

// checkSpace returns an error when a folder has less than the bytes free, or can take few more files.
func checkSpace(title, dir string, bytes int64) error {
	var stat unix.Statfs_t
	if unix.Statfs(dir, &stat) != nil || stat.Blocks == 0 {
		return nil
	}
	if free := int64(stat.Bavail) * int64(stat.Bsize); free < bytes { //nolint:unconvert // the types differ between systems
		return fmt.Errorf("%s has only %s free", title, text.Size(free))
	}
	if stat.Files > 0 && stat.Ffree < 1000 {
		return fmt.Errorf("%s has room for only %d more files", title, stat.Ffree)
	}
	return nil
}

const tempTitle = "the temporary folder (TMPDIR)"

func (p *Pool) checkTemp() error {
	if p.level == Namespaces { // scratch folders are in memory
		return nil
	}
	return checkSpace(tempTitle, os.TempDir(), enoughSpace)
}

// Shortage returns an error when something that the host lacks may be why a command failed.
// Call it for every failure that would count against a program, a wrong answer included.
func (p *Pool) Shortage(c Command, u Usage) error {
	var causes []string
	note := func(err error) {
		if err != nil {
			causes = append(causes, err.Error())
		}
	}
	for _, l := range raiseLimits() {
		if l.couldFail(c.Limits, u) {
			causes = append(causes, l.String())
		}
	}
	note(p.checkTemp())
	for _, dir := range c.Write {
		note(checkSpace("the cache folder", dir, enoughSpace))
	}
	if len(causes) == 0 {
		return nil
	}
	return errors.New("the failure may not be the program's: " + strings.Join(causes, "; "))
}

// checkWhole returns an error when the host may have cut a program's output short, which the program need not notice.
func checkWhole(stdout file, size int) error {
	for _, l := range raiseLimits() {
		if l.resource == unix.RLIMIT_FSIZE && int64(size) >= l.hard() {
			return errors.New("the output was cut short: " + l.String())
		}
	}
	if stdout.onDisk {
		return checkSpace(tempTitle, os.TempDir(), 64<<10)
	}
	return nil
}

// Warnings say what staff should know about this host before grading.
func (p *Pool) Warnings() []string {
	var warnings []string
	if p.level == None {
		warnings = append(warnings, "no isolation: programs can read and change your files, answers included, and use the network")
	}
	const effect = ", so a failure that this may have caused is a judge error; "
	for _, l := range raiseLimits() {
		warnings = append(warnings, l.String()+effect+"raise it to "+l.show(l.enough)+" or more")
	}
	if err := p.checkTemp(); err != nil {
		warnings = append(warnings, err.Error()+effect+"make room, or name another")
	}
	return warnings
}
