package program

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/sandbox"
	"grader/internal/submission"
)

// aid is something made once for a toolchain that speeds up every build or run:
// a precompiled header, a class-data archive, Go's compiled standard library.
type aid struct {
	key      string
	required bool // no build works without it
	files    func() []submission.File
	make     func(ctx context.Context, h *Host, dir string) error
	flags    func(dir string) []string // what {warm} becomes
	home     string                    // a folder of the aid that stands in for {home} in a run
}

type readyAid struct {
	*entry
	flags []string
	home  string
}

func usesWarm(commands ...[]string) bool {
	return slices.Contains(slices.Concat(commands...), "{warm}")
}

func buildAid(p *Plan) *aid {
	switch l := p.language; {
	case !usesWarm(l.Build...):
	case l.Syntax == "cpp" && p.Header != "":
		return precompiledHeader(p)
	case l.Syntax == "java":
		return compilerArchive(p)
	case l.Syntax == "go":
		return standardLibrary(p)
	}
	return nil
}

// runAid returns the best aid for running that the toolchain has not refused, and its entry if it is made.
func (h *Host) runAid(p *Plan) (*aid, *readyAid) {
	if p.language.Syntax != "java" || !usesWarm(p.language.Run) {
		return nil, nil
	}
	for _, a := range runtimeArchives(p) {
		if e := h.cache.find(a.key); e == nil {
			return a, nil
		} else if !e.Failed {
			return a, a.ready(e)
		}
	}
	return nil, nil
}

func (a *aid) ready(e *entry) *readyAid {
	r := &readyAid{entry: e, flags: a.flags(e.dir)}
	if a.home != "" {
		r.home = filepath.Join(e.dir, a.home)
	}
	return r
}

func (h *Host) findAid(a *aid) *readyAid {
	if a == nil {
		return nil
	}
	e := h.cache.find(a.key)
	if e == nil || e.Failed {
		return nil
	}
	return a.ready(e)
}

// aidsFor makes the aids that a plan needs or that have come to pay, and returns the one for its build.
func (h *Host) aidsFor(ctx context.Context, p *Plan) (*readyAid, error) {
	forBuild := buildAid(p)
	forRun, _ := h.runAid(p)
	for _, a := range []*aid{forRun, forBuild} {
		switch {
		case a == nil || h.cache.find(a.key) != nil:
			continue
		case a.required:
			if err := h.building.lock(ctx, a.key); err != nil {
				return nil, err
			}
		case !h.pays(a) || !h.building.tryLock(a.key): // while another build makes it, this one does without
			continue
		}
		err := h.makeAid(ctx, a)
		h.building.unlock(a.key)
		if err != nil && (a.required || ctx.Err() != nil) {
			return nil, err
		}
	}
	return h.findAid(forBuild), nil
}

// pays counts a build that an aid would have helped. An aid costs about two plain
// builds, so it is made for the third, or for the second of one run, which is likely a class.
func (h *Host) pays(a *aid) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wanted[a.key]++
	earlier := h.cache.readNote("wanted/" + a.key)
	if len(earlier) < 2 {
		h.cache.writeNote("wanted/"+a.key, append(earlier, '.'))
	}
	const attempts = 8 // after which a run stops trying to make what it cannot store
	return (len(earlier) >= 2 || h.wanted[a.key] >= 2) && h.wanted[a.key] <= attempts
}

// errAidRefused says that a toolchain cannot make an aid, so that it is not asked again.
var errAidRefused = errors.New("the toolchain refused")

func (h *Host) makeAid(ctx context.Context, a *aid) error {
	if h.cache.find(a.key) != nil {
		return nil
	}
	d, err := h.cache.draft(a.files())
	if err != nil {
		return err
	}
	defer d.discard()
	var e entry
	if err := a.make(ctx, h, d.dir); errors.Is(err, errAidRefused) {
		e = entry{Failed: true, Log: clipLog(err.Error())}
	} else if err != nil {
		return err
	}
	_, err = h.cache.commit(d, a.key, e)
	return err
}

// runSteps runs commands that make an aid. They run in the sandbox so that they see what later builds see.
func (h *Host) runSteps(ctx context.Context, tool *toolchain, dir string, steps ...[]string) error {
	for _, args := range steps {
		command := sandbox.Command{Args: args, Dir: dir, Read: tool.Read, Write: []string{dir}, Limits: buildLimits()}
		usage, err := h.Pool.Run(ctx, command)
		switch output := string(usage.Stdout) + string(usage.Stderr.Head); {
		case err != nil:
			return err
		case usage.Stop != sandbox.NotStopped || usage.Signal != 0 || strings.Contains(output, "No space left"):
			return errors.New(usage.Failure(command.Limits))
		case usage.ExitCode != 0:
			return fmt.Errorf("%w: %s", errAidRefused, output)
		}
	}
	return nil
}
