//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sys/unix"
)

// takeView readies the sandbox for a program, in place of any that it had. A later view must have the shape of the first.
func (h *helper) takeView(v *view) (err error) {
	h.limits, h.builds, h.exposed = v.Limits, len(v.Write) > 0, v.exposures()
	first := h.scratch == 0
	if first {
		if err := h.makeScratch(v); err != nil {
			return err
		}
		err = h.expose()
	} else {
		offThread(func() { err = h.expose() })
	}
	if err != nil {
		return err
	}
	h.spawner = spawner{}
	s := &h.spawner
	s.setEnv(v.environment(h.home))
	// With a little to spare, endless recursion meets the memory limit and is reported as that.
	s.limit(unix.RLIMIT_STACK, v.Limits.Memory+4<<20)
	s.limit(unix.RLIMIT_FSIZE, v.Limits.largestFile())
	s.limit(unix.RLIMIT_NPROC, h.taskBackstop())
	s.limit(unix.RLIMIT_NOFILE, 1024)
	s.limit(unix.RLIMIT_CORE, 1) // unlike 0, this also keeps a dump from a crash reporter's pipe
	h.confine(s, cmp.Or(v.Dir, h.home))
	h.programDir = ""
	if v.Traced && len(v.Read) > 0 {
		h.programDir = v.Read[0]
	}
	if h.Level == None || !first {
		return nil
	}
	return h.installFilter(v.Traced)
}

// makeScratch makes the folders that programs write in.
func (h *helper) makeScratch(v *view) (err error) {
	if h.Level == Namespaces {
		h.root, h.home = newRoot, innerScratch(h.exposed)
		if h.temps, err = mountScratch(h.home, v.Limits.Scratch, v.Room, h.User); err == nil {
			err = writeNames(cmp.Or(h.User, nobody), h.home)
		}
	} else {
		h.home, err = h.makeTempDir()
	}
	if err != nil {
		return err
	}
	if h.scratch, err = unix.Open(h.root+h.home, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0); err != nil {
		return fmt.Errorf("opening the scratch folder: %w", err)
	}
	if h.Level == None {
		return nil
	}
	if h.scratchPath = h.linkTarget(ownDescriptor(h.scratch)); h.scratchPath == "" {
		return errors.New("/proc does not name the scratch folder")
	}
	h.ownFolders = []string{h.scratchPath}
	if h.Level == Namespaces {
		h.ownFolders = append(h.ownFolders, tempPaths...)
	}
	return nil
}

// expose lets programs reach the exposures, and no earlier ones.
func (h *helper) expose() (err error) {
	if h.Level == None {
		return nil
	}
	if h.Level == Namespaces {
		if err := h.mountExposures(); err != nil {
			return err
		}
	}
	closeRaw(h.rules.fd) // no rule can be taken back
	if h.rules, err = newRuleset(h.abi, 0); err != nil {
		return err
	}
	return h.addRules(h.root, h.exposed)
}

func (h *helper) mountExposures() error {
	if slices.ContainsFunc(h.exposed, func(e exposure) bool { return within(e.path, h.home) }) {
		return errors.New("a path to expose lies in the scratch folder")
	}
	list := mountsFor(h.exposed)
	if err := list.replace(h.mounted); err != nil {
		return err
	}
	h.mounted, h.inodesWhenNew = list, 0
	for i := range h.temps {
		h.temps[i].noteFixtures()
	}
	if !slices.ContainsFunc(h.exposed, exposure.replaceable) {
		h.inodesWhenNew = freeInodes(h.scratch)
	}
	h.watchStdoutLink()
	return nil
}

func (h *helper) addRules(root string, exposures []exposure) error {
	errs := []error{h.rules.allowFD(h.scratch, allRights)}
	if h.Level == Namespaces { // nothing is mounted there that may not be read
		errs = append(errs, h.rules.allow(root, readRights))
	} else {
		errs = append(errs, h.rules.allow("/proc", readRights))
	}
	for _, t := range h.temps {
		errs = append(errs, h.rules.allowFD(t.fd, allRights))
	}
	for _, device := range devices {
		errs = append(errs, h.rules.allow(root+device, fileRights))
	}
	var closed []string
	for _, e := range exposures {
		if e.access == hidden {
			closed = append(closed, e.path)
		}
	}
	for _, e := range exposures {
		switch {
		case e.access == writable:
			errs = append(errs, h.rules.allow(root+e.path, allRights))
		case e.access == readable && h.Level != Namespaces:
			errs = append(errs, h.rules.allowExcept(e.path, closed))
		}
	}
	return errors.Join(errs...)
}

// taskBackstop bounds a fork bomb between two looks at it. The limit itself is kept by counting.
func (h *helper) taskBackstop() int64 {
	const slack = 64
	if h.User != 0 || h.Level == Namespaces && h.abi >= 2 {
		return int64(h.limits.Tasks) + slack
	}
	// The kernel counts all of this user's tasks, and those of the other sandboxes.
	tasks, _ := h.tree.load()
	return cmp.Or(tasks, 4096) + int64(h.limits.Tasks) + 16*slack
}
