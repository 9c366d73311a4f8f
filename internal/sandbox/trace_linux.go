//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"
)

// traceRules show the helper each path that a program opens or makes. They decide nothing.
func (f *filter) traceRules(readsToo bool) {
	if !readsToo {
		f.onIf(unix.SYS_OPENAT, 2, anyBit, unix.O_ACCMODE|unix.O_CREAT, false, unix.SockFilter{Code: answer, K: unix.SECCOMP_RET_ALLOW})
	}
	f.onIf(unix.SYS_OPENAT, 4, equal, ownCall, false, f.question(0))
	f.ask(0, slices.Concat(legacyOpenCalls, legacyMakeCalls, []uint32{unix.SYS_MKDIRAT, unix.SYS_MKNODAT})...)
}

// trace notes a path that the program could have used in a shell.
func (h *helper) trace(q *question, number uint32) response {
	legacyOpen := slices.Contains(legacyOpenCalls, number)
	if legacyOpen || slices.Contains(legacyMakeCalls, number) {
		q.fromWorkingFolder()
	}
	opens := legacyOpen || number == unix.SYS_OPENAT
	writes := !opens || q.args[2]&(unix.O_ACCMODE|unix.O_CREAT) != 0
	name := cText(h.memory(q, q.args[1], unix.PathMax))
	if !writes {
		if h.Level != Namespaces && (name == "/etc/passwd" || name == "/etc/group") {
			return h.lendAccounts(q, name)
		}
		return goOn
	}
	if opens && slices.Contains([]string{"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"}, name) {
		return h.lendStdout(q)
	}
	name = path.Clean(h.absolute(q, int32(q.args[0]), name))
	beneath := func(dir string) bool { return dir != "" && name != dir && within(name, dir) }
	switch {
	case within(name, h.scratchPath), isRuntimeCache(name):
	case name == "/dev/ptmx":
		h.reply.Lack |= LackTerminals
	case beneath(h.programDir):
		h.reply.Lack |= LackOwnFolder
	case slices.ContainsFunc(h.exposed, func(e exposure) bool { return e.access == readable && beneath(e.path) }):
	case h.Level != Namespaces && slices.ContainsFunc(tempPaths, func(dir string) bool { return within(name, dir) }):
		if opens || !slices.Contains(tempPaths, name) && !within(h.scratchPath, name) { // mkdir -p passes through these
			h.reply.Lack |= LackTemp
		}
	}
	return goOn
}

// isRuntimeCache knows what Python and Java try to write by themselves, and do without.
func isRuntimeCache(name string) bool {
	return strings.Contains(name, "/__pycache__") || strings.HasPrefix(name, "/tmp/hsperfdata_")
}

// lendAccounts opens for a program the file that it would find at the level namespaces.
func (h *helper) lendAccounts(q *question, name string) response {
	text := accountFiles(cmp.Or(h.User, os.Getuid()), h.scratchPath)[name]
	var lent file
	var err error
	offThread(func() {
		lent, err = sealedFile(func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	})
	if err != nil {
		return goOn
	}
	defer lent.close()
	return h.lend(q, lent.fd, LackAccounts)
}

// lendStdout opens standard output as if it were a pipe or a terminal, which opening does not empty.
func (h *helper) lendStdout(q *question) response {
	var ours, theirs unix.Stat_t
	var err error
	h.tree.asUser(func() { err = unix.Fstatat(h.tree.proc, fmt.Sprintf("%d/fd/1", q.thread), &theirs, 0) })
	if redirected := err != nil || !fstat(h.output, &ours) || ours.Dev != theirs.Dev || ours.Ino != theirs.Ino; redirected {
		return goOn
	}
	return h.lend(q, h.output, LackStdout)
}

// watchStdoutLink makes /dev/stdout look unused. Following a link sets its time of access.
func (h *helper) watchStdoutLink() {
	const link = newRoot + "/dev/stdout"
	if unix.UtimesNanoAt(unix.AT_FDCWD, link, make([]unix.Timespec, 2), unix.AT_SYMLINK_NOFOLLOW) == nil && h.stdoutLink < 0 {
		h.stdoutLink, _ = openAt(unix.AT_FDCWD, []byte(link+"\x00"), unix.O_PATH)
	}
}

// followedStdoutLink reports whether a program has opened /dev/stdout since watchStdoutLink.
func (h *helper) followedStdoutLink() bool {
	var stat unix.Stat_t
	return h.stdoutLink >= 0 && fstat(h.stdoutLink, &stat) && stat.Atim.Sec != 0
}

// lend makes a descriptor of ours the result of a program's open.
func (h *helper) lend(q *question, fd int, what Lack) response {
	request := struct { // the kernel's struct seccomp_notif_addfd
		id                             uint64
		flags, source, target, fdFlags uint32
	}{id: q.id, source: uint32(fd), fdFlags: uint32(q.args[2]) & unix.O_CLOEXEC}
	theirs, errno := h.tell(unix.SECCOMP_IOCTL_NOTIF_ADDFD, unsafe.Pointer(&request))
	if errno != 0 {
		return goOn
	}
	h.reply.Lack |= what
	return response{value: int64(theirs)}
}
