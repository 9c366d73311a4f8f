//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"
)

// newRoot is where programs' root is built, in the helper's own mount namespace. Every host
// has this folder, and no toolchain lives in it, so nothing is made on disk and nothing is lost.
const newRoot = "/sys"

// nobody is the programs' id in a user namespace.
const nobody = 65534

// innerScratch returns a path for the scratch folder under which nothing has to be exposed.
func innerScratch(list []exposure) string {
	path := "/scratch"
	for slices.ContainsFunc(list, func(e exposure) bool { return within(e.path, path) }) {
		path += "_"
	}
	return path
}

// mountBase builds the part of the root that all programs have. Each step is one that some host refuses.
func mountBase() error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("making mounts private: %w", err)
	}
	if err := mountEmpty(""); err != nil {
		return err
	}
	for _, device := range devices {
		if err := bind(device, false); err != nil {
			return err
		}
	}
	for name, target := range map[string]string{"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"} {
		if err := os.Symlink("/proc/self/fd"+target, newRoot+"/dev/"+name); err != nil {
			return err
		}
	}
	return mountNew("proc", "/proc", "")
}

func mountNew(kind, path, options string) error {
	err := os.MkdirAll(newRoot+path, 0o755)
	if err == nil {
		flags := uintptr(unix.MS_NOSUID | unix.MS_NODEV)
		if kind == "proc" {
			flags |= unix.MS_NOEXEC
		}
		err = unix.Mount(kind, newRoot+path, kind, flags, options)
	}
	if err != nil {
		return fmt.Errorf("mounting %s: %w", kind, err)
	}
	return nil
}

// accountFiles give the programs' user a name. The host's own accounts stay unseen.
func accountFiles(user int, home string) map[string]string {
	return map[string]string{
		"/etc/passwd": fmt.Sprintf("%s:x:%d:%[2]d::%s:/bin/sh\n", userName, user, home),
		"/etc/group":  fmt.Sprintf("%s:x:%d:\n", userName, user),
	}
}

const hostName = "localhost"

// nameFiles name the programs' user, and their machine.
func nameFiles(user int, home string) map[string]string {
	files := accountFiles(user, home)
	files["/etc/hosts"] = "127.0.0.1 " + hostName + "\n::1 " + hostName + "\n"
	files["/etc/nsswitch.conf"] = "hosts: files\n"
	return files
}

func writeNames(user int, home string) error {
	_ = unix.Sethostname([]byte(hostName)) // where a container refuses, only looking up that name fails
	errs := []error{os.MkdirAll(newRoot+"/etc", 0o755)}
	for name, text := range nameFiles(user, home) {
		errs = append(errs, os.WriteFile(newRoot+name, []byte(text), 0o644))
	}
	return errors.Join(errs...)
}

func mountEmpty(path string) error { return mountNew("tmpfs", path, "mode=755,size=1m") }

func bind(path string, write bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	inner := newRoot + path
	if info.IsDir() {
		err = os.MkdirAll(inner, 0o755)
	} else if err = os.MkdirAll(filepath.Dir(inner), 0o755); err == nil {
		if err = unix.Mknod(inner, unix.S_IFREG, 0); errors.Is(err, unix.EEXIST) {
			err = nil
		}
	}
	if err == nil {
		err = unix.Mount(path, inner, "", unix.MS_BIND|unix.MS_REC, "")
	}
	if err == nil && !write {
		err = unix.MountSetattr(unix.AT_FDCWD, inner, unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
	}
	if err != nil {
		return fmt.Errorf("exposing %s: %w", path, err)
	}
	return nil
}
