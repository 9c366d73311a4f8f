// Package memcheck knows the tools that watch a C or C++ program's use of memory: how to
// call them, and how to put their reports in plain words at the student's line.
package memcheck

import (
	"fmt"
	"strconv"
	"time"
)

// Tool is a way to watch a program.
type Tool string

// The tools.
const (
	Sanitizers Tool = "sanitizers" // AddressSanitizer and UBSan, with our own search for leaks
	Valgrind   Tool = "valgrind"
)

const (
	// Root stands for the submission's folder in debugging information, so that no file of a library is taken for the student's.
	Root = "/submission"
	// Log is the file in the working folder to which a tool adds its reports. It must exist.
	Log = ".grader/memory"
)

// Flags are what the compiler needs. Optimisation would remove the very accesses and allocations that are wrong.
func (t Tool) Flags() []string {
	flags := []string{"-g", "-gdwarf-4", "-O0", "-U_FORTIFY_SOURCE", "-fno-omit-frame-pointer"}
	if t == Sanitizers {
		flags = append(flags, "-fsanitize=address,undefined", "-fno-sanitize=vptr,alignment,object-size", "-fno-common",
			"-D_GLIBCXX_SANITIZE_VECTOR")
	}
	return flags
}

// UnderValgrind returns the words that go before a program's own.
func UnderValgrind(valgrind string) []string {
	return []string{"/bin/sh", "-c", `exec "$@" 9>>"$HOME/` + Log + `"`, "sh", valgrind}
}

// Options say how to make one run.
type Options struct {
	Leaks     bool          // look for memory that nothing points to at exit
	Stack     int64         // bytes; deeper recursion is a StackOverflow. It must be under the run's memory limit
	StopAfter time.Duration // with Sanitizers: the CPU time after which the program is Stopped, to see where it is
	Thorough  bool          // with Sanitizers: trace allocations through libraries too, which is slow
}

// Env is the environment of a run.
func (t Tool) Env(o Options) []string {
	if t == Valgrind {
		leaks := "no"
		if o.Leaks {
			leaks = "full"
		}
		return []string{fmt.Sprintf("VALGRIND_OPTS=--log-fd=9 --vgdb=no --fullpath-after= --num-callers=30 --read-inline-info=no "+
			"--error-exitcode=1 --exit-on-first-error=yes --child-silent-after-fork=yes --leak-check=%s --show-leak-kinds=definite "+
			"--errors-for-leak-kinds=definite --main-stacksize=%d --max-stackframe=%[2]d", leaks, o.Stack)}
	}
	env := []string{"UBSAN_OPTIONS=print_stacktrace=1:print_summary=0", "GRADER_STACK_BYTES=" + strconv.FormatInt(o.Stack, 10),
		"ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1:detect_stack_use_after_return=1:handle_abort=1:handle_sigill=1:" +
			"print_legend=0:quarantine_size_mb=64:fast_unwind_on_malloc=" + strconv.FormatBool(!o.Thorough)}
	if o.Leaks {
		env = append(env, "GRADER_LEAKS=1")
	}
	if o.StopAfter > 0 {
		env = append(env, fmt.Sprint("GRADER_STOP_MS=", o.StopAfter.Milliseconds()))
	}
	return env
}

// Kind is a class of Finding.
type Kind string

// The kinds.
const (
	Access        Kind = "access"         // outside an object, through a bad pointer, or a wrong free
	Leak          Kind = "leak"           // memory that nothing points to at exit
	Unset         Kind = "unset"          // a value that was never set decides something; only Valgrind sees it
	Crash         Kind = "crash"          // a signal for another reason, such as abort
	Undefined     Kind = "undefined"      // undefined behaviour that is not about memory, such as overflow
	StackOverflow Kind = "stack-overflow" // past Options.Stack
	Stopped       Kind = "stopped"        // at Options.StopAfter
)

// Finding is one thing that a tool saw.
type Finding struct {
	Kind    Kind
	Message string // with the program as its subject: "writes a[10], and a has 10 elements"

	File     string // the student's innermost, or else the problem's; empty when the trace has neither
	Line     int
	Function string
	Provided bool // File is one of the problem's
}

func (f Finding) String() string {
	if f.File == "" {
		return "the program " + f.Message
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}
