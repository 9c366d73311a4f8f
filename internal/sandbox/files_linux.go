//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"fmt"
	"io"

	"golang.org/x/sys/unix"
)

// sealedFile returns a file in memory that nobody can change.
func sealedFile(fill func(io.Writer) error) (file, error) {
	fd, err := unix.MemfdCreate("input", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return file{}, err
	}
	f := file{fd: fd}
	if err = fill(f); err == nil {
		// F_SEAL_WRITE would refuse a shared read-only map before Linux 6.7. Where seals fail, the copy is still private.
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_ADD_SEALS, unix.F_SEAL_FUTURE_WRITE|unix.F_SEAL_GROW|unix.F_SEAL_SHRINK)
		_, err = unix.Seek(fd, 0, io.SeekStart)
	}
	if err != nil {
		f.close()
	}
	return f, err
}

// newOutput returns a file, not a pipe, so that nobody has to wake while the program prints.
func newOutput() (file, error) {
	fd, err := unix.MemfdCreate("output", unix.MFD_CLOEXEC)
	if err != nil {
		return file{}, fmt.Errorf("making a file for a program's output: %w", err)
	}
	// Threads that print at once must not overwrite each other.
	if _, err := unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_APPEND); err != nil {
		_ = unix.Close(fd)
		return file{}, fmt.Errorf("making a file for a program's output: %w", err)
	}
	return file{fd: fd}, nil
}

// newPipe returns a pipe that a program running as another user can open again as /dev/stdin or /dev/stdout.
func newPipe() (r, w file, err error) {
	var fds [2]int
	if err := unix.Pipe2(fds[:], unix.O_CLOEXEC); err != nil {
		return r, w, err
	}
	return file{fd: fds[0]}, file{fd: fds[1]}, unix.Fchmod(fds[0], 0o666)
}

// newStandingInput returns a file in memory that only we can write.
func newStandingInput() (standingInput, error) {
	ours, err := newOutput()
	if err != nil {
		return standingInput{}, err
	}
	theirs := -1
	if err = unix.Fchmod(ours.fd, 0o444); err == nil {
		theirs, err = unix.Open(fmt.Sprint("/proc/self/fd/", ours.fd), unix.O_RDONLY|unix.O_CLOEXEC, 0)
	}
	if err != nil {
		ours.close()
	}
	return standingInput{ours, file{fd: theirs}}, err
}
