//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Any binary that can open a pool can also be its helper.
func init() {
	if len(os.Args) == 1 && os.Args[0] == helperName {
		// The filter and the capabilities belong to a thread, and programs are its children.
		runtime.LockOSThread()
		h := &helper{buffer: make([]byte, largestMessage)}
		h.listener, h.stdoutLink = -1, -1
		h.serve()
		h.endServer()
		h.removeScratch()
		unix.Exit(0)
	}
}

// helper is the process that starts and watches the programs of one sandbox. It is their
// parent, and the reaper of all their orphans. It ends when its control socket closes.
type helper struct {
	setup
	supervisor
	abi      int
	keptCaps uint32
	limits   Limits
	builds   bool // its commands have folders to write
	rules    *ruleset
	spawner  spawner
	tree     processTree
	weight   ownWeight
	scratch  int
	home     string // the scratch folder, as programs are told
	tempDir  string
	temps    []tempFolder
	mounted  mounts
	server   serverProcess

	inodesWhenNew uint64 // free in the scratch folder, or 0 when that count proves nothing

	mailbox mailbox
	buffer  []byte
	reply   reply
	fds     []int32
	spent   []int32
	// stderr is a pipe. We hold its write end too, so that a program's end wakes us once, not twice.
	stderr [2]int32
}

func (h *helper) serve() {
	message, _, err := h.mailbox.receive(unix.RawSyscall6, controlFD, h.buffer)
	if err != nil || !h.step(message, &h.setup, h.prepareHost) {
		return
	}
	for h.reload() == 0 {
		message, fds := h.nextRun()
		if message == nil {
			return
		}
		h.run(*requestIn(message), message[unsafe.Sizeof(request{}):], fds)
		if _, errno := raw(unix.SYS_WRITE, controlFD, h.reply.usedBytes()); errno != 0 {
			return
		}
		if !h.builds { // nobody reads the memory of a build
			h.weight.check(h.reply.Wall < tick)
		}
	}
}

// nextRun takes each view that comes before a request to run. It returns nil when the helper must end.
func (h *helper) nextRun() (message []byte, fds []int32) {
	for {
		message, fds, err := h.mailbox.receive(unix.RawSyscall6, controlFD, h.buffer)
		if err != nil {
			return nil, nil
		}
		switch message[0] {
		case runRequest:
			return message, fds
		case stopRequest: // it came after its program had ended
		default:
			var v view
			if !h.step(message, &v, func() error { return h.takeView(&v) }) {
				return nil, nil
			}
			if !h.builds {
				h.weight.settle()
			}
		}
	}
}

// step acts on a set-up message, and acknowledges or refuses it.
func (h *helper) step(message []byte, into any, act func() error) bool {
	err := json.Unmarshal(message, into)
	if err == nil {
		err = act()
	}
	if err != nil {
		_ = send(controlFD, append([]byte{refused}, err.Error()...)) // we end either way
		return false
	}
	var fds []int
	if h.scratch != 0 {
		fds = append(fds, h.scratch)
	}
	return send(controlFD, append([]byte{acknowledged}, h.tempDir...), fds...) == nil
}

// prepareHost does all that a host might refuse, so that it doubles as the probe of a level.
func (h *helper) prepareHost() (err error) {
	unix.Umask(0o022)
	if err := sealDescriptors(); err != nil {
		return err
	}
	h.weight.open()
	fixAddresses()
	heedSignals()
	if h.Level != None {
		if h.abi, err = landlockABI(); err != nil {
			return err
		}
		h.abi = min(h.abi, cmp.Or(h.MaxABI, h.abi))
		h.rules, err = newRuleset(h.abi, h.FalseScope)
		if err != nil && h.abi >= signalScopeABI { // some vendors' kernels claim the version and lack its scopes
			h.abi = signalScopeABI - 1
			h.rules, err = newRuleset(h.abi, 0)
		}
		if err != nil {
			return err
		}
	}
	proc := "/proc"
	if h.Level == Namespaces {
		if err := mountBase(); err != nil {
			return err
		}
		proc = newRoot + proc
	}
	if err := h.tree.open(proc, h.User); err != nil {
		return err
	}
	if err := errors.Join(unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0), unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)); err != nil {
		return fmt.Errorf("prctl: %w", err)
	}
	if h.User != 0 {
		if h.keptCaps, err = prepareUser(h.Level != Namespaces && !h.RespectModes); err != nil {
			return err
		}
	}
	if h.Level != None {
		// The filter comes last. A kernel that takes one finds fault with the address.
		if _, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, 0); errno != unix.EFAULT {
			return fmt.Errorf("installing a seccomp filter: %w", errno)
		}
	}
	trial := new(spawner)
	h.confine(trial, "/")
	pid, failed := trial.fork(call{unix.SYS_EXIT_GROUP})
	if failed.errno != 0 {
		return fmt.Errorf("confining a process: system call %d: %w", failed.number, failed.errno)
	}
	_, err = unix.Wait4(pid, nil, 0, nil)
	return err
}

// sealDescriptors keeps inherited descriptors from programs, and fills the numbers that
// programs' own files get, so that moving one there never overwrites another.
func sealDescriptors() error {
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if fd, err := strconv.Atoi(entry.Name()); err == nil {
			unix.CloseOnExec(fd)
		}
	}
	for fd := 0; fd <= rulesetFD; {
		if fd, err = unix.FcntlInt(controlFD, unix.F_DUPFD_CLOEXEC, 0); err != nil {
			return err
		}
	}
	return nil
}

// confine adds the calls that shut a child in.
func (h *helper) confine(s *spawner, dir string) {
	s.add(unix.SYS_SETPGID)
	s.add(unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, pin(s, new(uint64)), 0, 8)
	if h.Level == Namespaces {
		s.add(unix.SYS_CHROOT, s.cString(newRoot))
	}
	s.add(unix.SYS_CHDIR, s.cString(dir))
	s.becomeUser(h.User, h.keptCaps)
	s.add(unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL)) // a change of user would clear it
	if h.Level == None {
		return
	}
	s.add(unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(h.rules.fd))
	if h.abi < signalScopeABI {
		old := compileFilter(func(f *filter) {
			f.oldKernelRules(h.abi, h.signalsOpen(), os.Getpid(), os.Getppid())
		})
		s.add(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, pin(s, old))
	}
}

func (h *helper) makeTempDir() (dir string, err error) {
	// The name is in programs' environment, and its length moves their stack.
	dir = filepath.Join(os.TempDir(), "grader-"+rand.Text()[:12])
	if err = os.Mkdir(dir, 0o700); err != nil {
		return "", err
	}
	if h.tempDir = dir; h.User != 0 {
		err = os.Chown(dir, h.User, h.User)
	}
	return dir, err
}

// harmedScratch reports whether a program has removed its scratch folder or changed its mode, which any isolation prevents.
func (h *helper) harmedScratch() bool {
	var stat unix.Stat_t
	return h.Level == None && (!fstat(h.scratch, &stat) || stat.Nlink == 0 || stat.Mode&0o700 != 0o700)
}

func (h *helper) removeScratch() {
	if h.tempDir != "" {
		offThread(func() { _ = removeTree(h.tempDir) }) // the grader tries again, and reports
	}
}

// offThread runs work on a thread that the seccomp filter does not bind.
func offThread(work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	<-done
}
