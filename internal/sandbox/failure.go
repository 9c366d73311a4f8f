package sandbox

import (
	"cmp"
	"fmt"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"grader/internal/base/text"
)

// Failure says in words what went wrong, or returns "" when nothing did.
func (u Usage) Failure(l Limits) string {
	l = l.withDefaults()
	switch u.Stop {
	case OutputLimit:
		return "printed more than the output limit of " + text.Size(l.Output)
	case ScratchLimit:
		return fmt.Sprintf("wrote more than %s of files, more than %d files, or a folder that cannot be read",
			text.Size(l.Scratch), maxScratchFiles)
	case MemoryLimit:
		return "used more than the memory limit of " + text.Size(l.Memory)
	case TaskLimit:
		return fmt.Sprintf("started more than %d processes and threads", l.Tasks)
	case CPULimit:
		return "used more than the time limit of " + seconds(l.CPU) + " of CPU time"
	case WallLimit:
		if u.CPU*2 > l.Wall {
			return "still running at the wall-clock limit of " + seconds(l.Wall)
		}
		return fmt.Sprintf("idle: stopped after %s on the clock, with only %s of CPU time used; it was sleeping or waiting",
			seconds(l.Wall), seconds(u.CPU))
	case Starved:
		return fmt.Sprintf("the machine was too busy: the program got %s of CPU time in %s", seconds(u.CPU), seconds(u.Wall))
	case Stopped:
		return "stopped by the grader"
	}
	switch {
	case u.Signal != 0:
		return fmt.Sprintf("killed by %s: %s", u.SignalName(), explain(syscall.Signal(u.Signal)))
	case u.ExitCode != 0:
		return fmt.Sprintf("exited with status %d", u.ExitCode)
	}
	return ""
}

// SignalName is "SIGSEGV" or the like, or "" when no signal ended the command.
func (u Usage) SignalName() string {
	if u.Signal == 0 {
		return ""
	}
	return cmp.Or(unix.SignalName(syscall.Signal(u.Signal)), "signal "+strconv.Itoa(u.Signal))
}

func explain(signal syscall.Signal) string {
	switch signal {
	case syscall.SIGSEGV, syscall.SIGBUS:
		return "invalid memory access, such as an index out of range, a null pointer or endless recursion"
	case syscall.SIGABRT:
		return "the program aborted, as on a failed assertion, an uncaught exception or a damaged heap"
	case syscall.SIGFPE:
		return "arithmetic error, usually an integer divided by zero"
	case syscall.SIGILL, syscall.SIGTRAP:
		return "illegal instruction, as from a division by zero, a null pointer or a function that ends without returning its value"
	case syscall.SIGPIPE:
		return "wrote to a pipe that nobody reads"
	}
	return "the program was ended by a signal"
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) + " s"
}

// passed returns the first limit that the measurements exceed. Output and memory
// come first, as a flood or a leak also burns time.
func (l Limits) passed(m *measures) Stop {
	switch {
	case m.Output > l.Output:
		return OutputLimit
	case m.Scratch > l.Scratch:
		return ScratchLimit
	case m.Tasks > l.Tasks:
		return TaskLimit
	case m.Memory > l.Memory:
		return MemoryLimit
	case m.CPU > l.CPU:
		return CPULimit
	}
	return NotStopped
}

// measures are the highest readings of one run.
type measures struct {
	CPU                     time.Duration
	Memory, Output, Scratch int64
	Tasks                   int
}

const maxScratchFiles = 10000

func (u *Usage) setStatus(status syscall.WaitStatus) {
	switch {
	case u.Killed: // the signal is ours, and says nothing of the program
	case status.Signaled():
		u.Signal = int(status.Signal())
	default:
		u.ExitCode = status.ExitStatus()
	}
}

// Text joins the two ends, with a marker where bytes were left out.
func (e Ends) Text() []byte {
	if e.Omitted == 0 {
		return e.Head
	}
	return fmt.Appendf(nil, "%s\n… %s left out …\n%s", e.Head, text.Size(e.Omitted), e.Tail)
}
