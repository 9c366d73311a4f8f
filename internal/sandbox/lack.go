package sandbox

import (
	"fmt"
	"strings"
)

// Lack is a set of things that work in a shell, and that a program asked the sandbox for in vain.
type Lack uint16

// What a program may lack. Only a Traced command shows the first four.
const (
	LackTemp Lack = 1 << iota
	LackOwnFolder
	LackTerminals
	// LackAccounts is noted when a program looks for the list of users, as most runtimes do. A Traced command is lent one.
	LackAccounts
	// LackStdout says that the program may have opened /dev/stdout, which erases what it printed unless it is Traced.
	LackStdout
	LackSockets
	LackMessages
	LackUnixDatagrams
	LackSockets32
	LackMemoryFiles
	LackTracing
	LackWatching
	LackTruncate
)

// Explain says what was lacking and what staff can do, or returns "" for the empty set.
func (l Lack) Explain(level Level) string {
	const better = LackTemp | LackAccounts | LackSockets | LackMessages
	names := []string{"/tmp or /dev/shm", "a file written beside its own source", "a pseudo-terminal", "the list of users",
		"/dev/stdout as a pipe", "sockets",
		"System V or POSIX message objects or shared memory", "Unix datagram sockets", "sockets or System V objects from 32-bit code",
		"memfd_create", "ptrace", "inotify", "truncate"}
	var lacked []string
	for i, name := range names {
		if l&(1<<i) != 0 {
			lacked = append(lacked, name)
		}
	}
	if len(lacked) == 0 {
		return ""
	}
	reason := fmt.Sprintf("the program uses %s, which the sandbox cannot offer", strings.Join(lacked, ", and "))
	if level == Landlock && l&better != 0 {
		reason += " at the isolation level landlock; grade it where grader doctor shows the level namespaces"
	}
	return reason
}
