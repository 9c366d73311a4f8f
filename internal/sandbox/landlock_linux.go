//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ruleset is a Landlock ruleset. Each program enters it anew, and so is also fenced off from every other.
type ruleset struct {
	fd      int
	handled uint64
}

const (
	readRights = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR | unix.LANDLOCK_ACCESS_FS_EXECUTE
	fileRights = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE |
		unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	// A program needs no right to reach a socket file of its own run, and gets none for any other.
	allRights = ^uint64(unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK | unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX)

	truncateABI    = 3
	signalScopeABI = 6
	socketFileABI  = 9
)

func landlockABI() (int, error) {
	abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0, fmt.Errorf("the kernel offers no Landlock (it needs Linux 5.13, with Landlock enabled): %w", errno)
	}
	return int(abi), nil
}

func newRuleset(abi int, moreScopes uint64) (*ruleset, error) {
	attributes := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER - 1}
	if abi >= 2 {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if abi >= truncateABI {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if abi >= socketFileABI {
		attributes.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
	}
	if abi >= signalScopeABI {
		attributes.Scoped = unix.LANDLOCK_SCOPE_SIGNAL | unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET | moreScopes
	}
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attributes)), unsafe.Sizeof(attributes), 0)
	if errno != 0 {
		return nil, fmt.Errorf("creating a Landlock ruleset: %w", errno)
	}
	return &ruleset{fd: int(fd), handled: attributes.Handled_access_fs}, nil
}

// allow grants rights beneath a path. A path that is missing, or closed to us too, needs no rule.
func (r *ruleset) allow(path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.EACCES) {
		return nil
	}
	if err == nil {
		err = r.allowFD(fd, rights)
		_ = unix.Close(fd)
	}
	if err != nil {
		return fmt.Errorf("exposing %s: %w", path, err)
	}
	return nil
}

func (r *ruleset) allowFD(fd int, rights uint64) error {
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileRights
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights & r.handled, Parent_fd: int32(fd)}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(r.fd), unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return errno
	}
	return nil
}

// allowExcept exposes a path but for the hidden ones in it. Landlock cannot subtract,
// so a folder that holds a hidden path is exposed entry by entry.
func (r *ruleset) allowExcept(path string, hidden []string) error {
	if slices.Contains(hidden, path) {
		return nil
	}
	if !slices.ContainsFunc(hidden, func(h string) bool { return within(h, path) }) {
		return r.allow(path, readRights)
	}
	entries, err := os.ReadDir(path)
	if err != nil && !errors.Is(err, os.ErrPermission) {
		return err
	}
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink == 0 { // a link is as open as its target
			if err := r.allowExcept(filepath.Join(path, entry.Name()), hidden); err != nil {
				return err
			}
		}
	}
	return nil
}
