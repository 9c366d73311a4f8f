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

// mounts are the exposures that take a mount or a link of their own, parents first.
type mounts []exposure

func mountsFor(exposures []exposure) (list mounts) {
	for _, e := range exposures {
		above, covered := list.above(e.path)
		// The way through a temporary folder is a mount, which a program can neither change nor remove.
		if branch := tempBranch(e.path); branch != "" && !covered && e.access != hidden {
			list = append(list, exposure{path: branch, access: hidden})
		}
		if e.access != above && (e.access != linked || above == hidden) {
			list = append(list, e)
		}
	}
	return list
}

// above returns the access that a path inherits. What lies beneath no mount is absent.
func (list mounts) above(path string) (inherited access, covered bool) {
	for _, parent := range slices.Backward(list) {
		if within(path, parent.path) {
			return parent.access, true
		}
	}
	return hidden, false
}

// replace makes the new root show this list instead of the old one. What they have in common stays.
func (list mounts) replace(old mounts) error {
	var differing mounts
	for _, e := range slices.Concat(old, list) {
		if !slices.Contains(old, e) || !slices.Contains(list, e) {
			differing = append(differing, e)
		}
	}
	changes := func(e exposure) bool {
		_, covered := differing.above(e.path)
		return covered
	}
	if err := old.seal(unix.MountAttr{Attr_clr: unix.MOUNT_ATTR_RDONLY}); err != nil {
		return err
	}
	for i, e := range slices.Backward(old) {
		if changes(e) {
			if err := e.unmount(old[:i]); err != nil {
				return fmt.Errorf("taking away %s: %w", e.path, err)
			}
		}
	}
	for _, e := range list {
		if changes(e) {
			if err := e.mount(); err != nil {
				return err
			}
		}
	}
	return list.seal(unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
}

// seal sets whether the empty folders that stand for hidden ones can be written.
func (list mounts) seal(attributes unix.MountAttr) error {
	for _, e := range list {
		if e.access != hidden {
			continue
		}
		if err := unix.MountSetattr(unix.AT_FDCWD, newRoot+e.path, 0, &attributes); err != nil {
			return fmt.Errorf("hiding %s: %w", e.path, err)
		}
	}
	return nil
}

func (e exposure) mount() error {
	inner := newRoot + e.path
	switch e.access {
	case linked:
		return errors.Join(os.MkdirAll(filepath.Dir(inner), 0o755), os.Symlink(e.target, inner))
	case hidden:
		return mask(e.path)
	}
	return bind(e.path, e.access == writable)
}

// unmount also removes the mount point and the folders that lead to it, if we made them.
func (e exposure) unmount(parents mounts) error {
	inner := newRoot + e.path
	if e.access != linked {
		if err := unix.Unmount(inner, unix.MNT_DETACH|unix.UMOUNT_NOFOLLOW); err != nil {
			return err
		}
	}
	_, coveredOurs := nameFiles(nobody, "")[e.path] // the next program needs that file
	if above, _ := parents.above(e.path); above == hidden && !coveredOurs {
		for os.Remove(inner) == nil { // it ends at a mount, or at a folder that holds more
			inner = filepath.Dir(inner)
		}
	}
	return nil
}

// mask covers a hidden folder with an empty one, and a hidden file with the null device.
func mask(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return mountEmpty(path)
	}
	if err := unix.Mount("/dev/null", newRoot+path, "", unix.MS_BIND, ""); err != nil {
		return fmt.Errorf("hiding %s: %w", path, err)
	}
	return nil
}
