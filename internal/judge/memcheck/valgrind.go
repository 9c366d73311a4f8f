package memcheck

import (
	"strings"
)

var (
	valgrindError = lazy(`^(?:Invalid (read|write|free)|Mismatched free|Conditional jump|Use of uninit|Syscall param|` +
		`Source and destination|Jump to the invalid|Argument '|Process terminating|Stack overflow)`)
	valgrindBlock = lazy(`is [\d,]+ bytes (before|after|inside) a block of size ([\d,]+) (alloc'd|free'd)`)
	valgrindLeak  = lazy(`^([\d,]+) (\(.*\) )?bytes in ([\d,]+) blocks are definitely lost`)
	nearNull      = lazy(`Address 0x[0-9a-f]{1,3} is not`)
)

func isValgrindError(line string) bool { return valgrindError(line) != nil }

func (r *report) explainValgrind() (Kind, string) {
	if m := valgrindLeak(r.head); m != nil {
		if m[2] != "" { // the count includes the blocks that this one points to
			return Leak, "allocates memory that the program never frees"
		}
		return Leak, leaked(m[1], "1")
	}
	m := valgrindError(r.head)
	if m == nil || len(r.stacks) == 0 {
		return "", ""
	}
	verb, in, block := m[1]+"s", r.within(), valgrindBlock(r.body)
	freed := block != nil && block[3] == "free'd"
	switch starts := func(words string) bool { return strings.HasPrefix(r.head, words) }; {
	case starts("Stack overflow"), strings.Contains(r.body, "Stack overflow in thread"):
		return StackOverflow, tooDeep
	case starts("Process terminating") && strings.Contains(r.head, "SIGFPE"):
		return Crash, "divides by zero"
	case starts("Process terminating") && strings.Contains(r.head, "SIGSEGV"):
		return Access, "uses memory at an address that it may not use" + in
	case starts("Process terminating") && strings.Contains(r.head, "SIGABRT"):
		return Crash, "aborts"
	case starts("Process terminating"):
		return "", ""
	case starts("Invalid free") && freed:
		return Access, "frees memory that was already freed" + r.at(1)
	case starts("Invalid free"):
		return Access, notAllocated
	case starts("Mismatched free"):
		return Access, mismatched
	case starts("Source and destination"):
		return Access, overlapping + in
	case starts("Argument '"):
		return Access, "passes a negative size" + in
	case strings.Contains(r.head, "uninitialised"):
		return Unset, "uses a value that was never set" + in
	case m[1] == "" || block == nil && nearNull(r.body) == nil:
		return Access, "uses memory at an address that it may not use" + in
	case block == nil:
		return Access, verb + " through a null pointer, or a small number used as a pointer" + in
	case freed:
		return Access, verb + " memory that was freed" + r.at(1) + in
	}
	return Access, outsideBlock(verb, block[1], block[2], r.at(1)) + in
}
