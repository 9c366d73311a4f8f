//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// box is the grader's handle on one helper process, which starts and watches programs.
type box struct {
	view    *view
	vacant  bool // its program is done with it
	process *os.Process
	control int
	user    int
	scratch int    // a descriptor of the scratch folder, or -1
	tempDir string // the scratch folder, when it is on the host
	mailbox mailbox
	reply   reply
	tenant
}

func startBox(level Level) (*box, error) {
	return startHelper(setup{Level: level, User: nextUser(), RespectModes: os.Getenv("GRADER_RESPECT_MODES") == "1"})
}

func startHelper(s setup) (*box, error) {
	sockets, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, fmt.Errorf("making the control socket: %w", err)
	}
	theirs := os.NewFile(uintptr(sockets[1]), "control")
	process, err := os.StartProcess("/proc/self/exe", []string{helperName}, &os.ProcAttr{
		Env:   []string{"GOMAXPROCS=1", "GODEBUG=asyncpreemptoff=1", "TMPDIR=" + os.TempDir()},
		Files: []*os.File{theirs, theirs, os.Stderr, theirs},
		Sys:   helperAttributes(s),
	})
	_ = theirs.Close()
	if err != nil {
		_ = unix.Close(sockets[0])
		if s.Level == Namespaces {
			return nil, fmt.Errorf("creating namespaces: %w", errors.Unwrap(err))
		}
		return nil, fmt.Errorf("starting the sandbox helper: %w", err)
	}
	b := &box{process: process, control: sockets[0], user: s.User, scratch: -1}
	if _, _, err := b.ask(s); err != nil {
		_ = b.close()
		return nil, err
	}
	return b, nil
}

func helperAttributes(s setup) *syscall.SysProcAttr {
	// In a session of its own the helper outlives a Ctrl-C, and cleans up when its socket closes.
	attributes := &syscall.SysProcAttr{Setsid: true}
	if s.Level != Namespaces {
		return attributes
	}
	attributes.Cloneflags = unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWNET | unix.CLONE_NEWIPC | unix.CLONE_NEWUTS
	if s.User == 0 {
		attributes.Cloneflags |= unix.CLONE_NEWUSER
		attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Geteuid(), Size: 1}}
		attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: nobody, HostID: os.Getegid(), Size: 1}}
		attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_CHROOT, unix.CAP_NET_ADMIN, unix.CAP_DAC_READ_SEARCH}
	}
	return attributes
}

// ask sends a set-up message and returns the acknowledgement's text and descriptors.
func (b *box) ask(question any) (string, []int32, error) {
	message, err := json.Marshal(question)
	if err != nil {
		return "", nil, err
	}
	if err := send(b.control, message); err != nil {
		return "", nil, fmt.Errorf("%w: %w", errHelperDied, err)
	}
	answer, fds, err := b.mailbox.receive(unix.Syscall6, b.control, b.reply.bytes())
	if err != nil {
		return "", nil, fmt.Errorf("%w: %w", errHelperDied, err)
	}
	if answer[0] != acknowledged {
		return "", nil, errors.New(string(answer[1:]))
	}
	return string(answer[1:]), fds, nil
}

func (b *box) configure(v view) error {
	tempDir, fds, err := b.ask(v)
	if err != nil {
		return err
	}
	if b.scratch >= 0 {
		_ = unix.Close(b.scratch)
	}
	b.view, b.tempDir, b.scratch = &v, tempDir, int(fds[0])
	return nil
}

func (b *box) close() error {
	b.leave()
	if b.scratch >= 0 {
		_ = unix.Close(b.scratch)
	}
	_ = unix.Close(b.control)
	_, err := b.process.Wait()
	err = errors.Join(err, b.remove())
	if b.tempDir != "" { // gone already, unless the helper was killed
		err = errors.Join(err, removeTree(b.tempDir))
	}
	return err
}

// run has the helper run a command, and reports whether the sandbox is fit for another.
func (b *box) run(ctx context.Context, c Command, files []file, given *layout) (usage Usage, reusable bool, err error) {
	if b.user != 0 && len(c.Write) > 0 {
		defer func() { err = errors.Join(err, chownTrees(c.Write, os.Geteuid(), os.Getegid())) }()
		if err := chownTrees(c.Write, b.user, b.user); err != nil {
			return Usage{}, false, err
		}
	}
	if err := given.place(b.scratch, b.user); err != nil {
		return Usage{}, false, err
	}
	if c.Step != AllAtOnce {
		files = append(files, c.waitLog)
	}
	asked := request{Kind: runRequest, LetGo: c.letGo != nil, Step: c.Step, Given: given.size}
	if s := b.server; s != nil {
		asked.Serve, asked.Forks, asked.Within = true, s.Forks, s.Within
	}
	onDisk, err := b.request(c.Args, files, asked)
	if err != nil {
		return Usage{}, false, err
	}
	if c.letGo != nil {
		c.letGo()
	}
	if err := b.await(ctx); err != nil {
		return Usage{}, false, err
	}
	r := &b.reply
	switch {
	case r.Blind:
		return Usage{}, false, ErrCannotStep
	case r.Errno != 0 && r.FailedCall == unix.SYS_EXECVE:
		return Usage{}, false, &StartError{Path: c.Args[0], Err: r.Errno}
	case r.Errno != 0:
		return Usage{}, false, fmt.Errorf("starting a program: system call %d: %w", r.FailedCall, r.Errno)
	}
	usage = Usage{Stop: r.Stop, Killed: r.Killed, CPU: r.CPU, Wall: r.Wall, Waited: r.Waited,
		Memory: r.Memory, Stderr: r.Stderr.ends(), paused: r.Paused}
	usage.setStatus(r.Status)
	usage.Lack = r.Lack
	usage.Warm, usage.MemoryAtMost, usage.startup, usage.weight = r.Served, r.Served && !asked.Forks, r.Startup, r.Weight
	// The rule that lets a program open a file on disk again would keep that file alive.
	reusable = !onDisk && !r.Spoilt
	if r.Dirty {
		err = usage.collect(b.scratch, c, given)
		budget := given.size.Files + mostRemoved
		reusable = reusable && emptyFolder(b.scratch, nil, &budget) && isEmpty(b.scratch)
	}
	return usage, reusable, err
}

func (b *box) request(args []string, files []file, asked request) (onDisk bool, err error) {
	message := make([]byte, unsafe.Sizeof(request{}), 256)
	for _, arg := range args {
		if strings.IndexByte(arg, 0) >= 0 {
			return false, fmt.Errorf("argument %q holds a NUL byte", arg)
		}
		message = append(append(message, arg...), 0)
	}
	if len(args) == 0 && !asked.Serve || len(message) > largestMessage || len(files) > 2+maxFiles {
		return false, errors.New("a command has no arguments, or too many arguments or files")
	}
	fds := make([]int, len(files))
	for i, f := range files {
		fds[i] = f.fd
		onDisk = onDisk || f.onDisk
	}
	asked.OnDisk = onDisk
	*requestIn(message) = asked
	if err := send(b.control, message, fds...); err != nil {
		return false, fmt.Errorf("%w: %w", errHelperDied, err)
	}
	return onDisk, nil
}

// await waits for the reply, and asks the helper to stop the program when ctx ends.
func (b *box) await(ctx context.Context) error {
	sent := make(chan struct{})
	cancel := context.AfterFunc(ctx, func() {
		_ = send(b.control, []byte{stopRequest}) // a dead helper shows in the reply
		close(sent)
	})
	_, _, err := b.mailbox.receive(unix.Syscall6, b.control, b.reply.bytes())
	if !cancel() {
		<-sent // or the request could hit the next program
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errHelperDied, err)
	}
	return nil
}

// lastingFolder returns a temporary folder and the way to remove it. It is an idle helper's
// scratch folder, so that it goes even when the grader is killed.
func lastingFolder() (dir string, remove func() error, err error) {
	b, err := startHelper(setup{Level: None})
	if err != nil {
		return "", nil, err
	}
	if err = b.configure(view{}); err == nil {
		err = os.Chmod(b.tempDir, 0o711) // programs may run as other users
	}
	if err != nil {
		return "", nil, errors.Join(err, b.close())
	}
	return b.tempDir, b.close, nil
}

func chownTrees(dirs []string, uid, gid int) error {
	for _, dir := range dirs {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			return os.Lchown(path, uid, gid)
		})
		if err != nil {
			return fmt.Errorf("handing over a build folder: %w", err)
		}
	}
	return nil
}
