package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/sandbox"
	"grader/internal/submission"
)

// prebuiltSpec says how to make a prebuilt: files made once for a toolchain that speed up every
// build or run, such as a precompiled header, a class-data archive or Go's compiled standard library.
type prebuiltSpec struct {
	key      string
	required bool // no build works without it
	files    []submission.File
	make     func(ctx context.Context, h *Host, dir string) error
	flags    func(dir string) []string // what {warm} becomes
	home     string                    // a folder of the prebuilt that stands in for {home} in a run

	patience int           // how many more builds than usual must want it, since it saves less
	lesser   *prebuiltSpec // serves a build until this one is made
}

// prebuilt is a prebuiltSpec that has been made.
type prebuilt struct {
	*prebuiltSpec
	*entry
}

// usesWarm reports whether a command has {warm}, the place for a prebuilt's flags.
func usesWarm(commands ...[]string) bool {
	return slices.Contains(slices.Concat(commands...), "{warm}")
}

func buildPrebuilt(p *Plan) *prebuiltSpec {
	if forBuild := p.language.traits().forBuild; forBuild != nil && usesWarm(p.language.Build...) {
		return forBuild(p)
	}
	return nil
}

// runPrebuilt returns the best spec that the toolchain has not refused, and its prebuilt if that is made.
func (h *Host) runPrebuilt(p *Plan) (*prebuiltSpec, *prebuilt) {
	specs := p.language.traits().forRun
	if specs == nil || !usesWarm(p.language.Run) {
		return nil, nil
	}
	for _, spec := range specs(p) {
		if e := h.cache.find(spec.key); e == nil {
			return spec, nil
		} else if !e.Failed {
			return spec, &prebuilt{spec, e}
		}
	}
	return nil, nil
}

func (h *Host) findPrebuilt(spec *prebuiltSpec) *prebuilt {
	for ; spec != nil; spec = spec.lesser {
		if e := h.cache.find(spec.key); e != nil && !e.Failed {
			return &prebuilt{spec, e}
		}
	}
	return nil
}

// makePrebuilts makes what a plan requires or what is now worth making, and returns the one for its build.
func (h *Host) makePrebuilts(ctx context.Context, p *Plan) (*prebuilt, error) {
	forBuild := buildPrebuilt(p)
	forRun, _ := h.runPrebuilt(p)
	specs := []*prebuiltSpec{forRun, forBuild}
	if forBuild != nil && h.findPrebuilt(forBuild) == nil {
		specs = append(specs, forBuild.lesser)
	}
	for _, spec := range specs {
		switch {
		case spec == nil || h.cache.find(spec.key) != nil:
			continue
		case spec.required:
			h.lockOf(spec.key).Lock()
		case !h.worthMaking(spec) || !h.lockOf(spec.key).TryLock(): // while another build makes it, this one does without
			continue
		}
		err := h.makePrebuilt(ctx, spec)
		h.lockOf(spec.key).Unlock()
		if err != nil && (spec.required || ctx.Err() != nil) {
			return nil, err
		}
	}
	return h.findPrebuilt(forBuild), nil
}

// worthMaking counts one more build that could use a prebuilt. Making it costs about two plain
// builds, so it is made for the third, or for the second of one run, which is likely a class.
func (h *Host) worthMaking(spec *prebuiltSpec) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wanted[spec.key]++
	earlier := h.cache.readNote("wanted/" + spec.key)
	needed := 2 + spec.patience
	if len(earlier) < needed {
		h.cache.writeNote("wanted/"+spec.key, append(earlier, '.'))
	}
	const attempts = 8 // after which a run stops trying to make what it cannot store
	return (len(earlier) >= needed || h.wanted[spec.key] >= needed) && h.wanted[spec.key] <= spec.patience+attempts
}

// errRefused says that a toolchain cannot make a prebuilt, so that it is not asked again.
var errRefused = errors.New("the toolchain refused")

func (h *Host) makePrebuilt(ctx context.Context, spec *prebuiltSpec) error {
	if h.cache.find(spec.key) != nil {
		return nil
	}
	d, err := h.cache.draft(spec.files)
	if err != nil {
		return err
	}
	defer d.discard()
	var e entry
	if err := spec.make(ctx, h, d.dir); errors.Is(err, errRefused) {
		e = entry{Failed: true, Log: clipLog(err.Error())}
	} else if err != nil {
		return err
	}
	_, err = h.cache.commit(d, spec.key, e)
	return err
}

// runSteps runs commands that make a prebuilt. They run in the sandbox so that they see what later builds see.
func (h *Host) runSteps(ctx context.Context, tool *toolchain, dir string, steps ...[]string) error {
	for _, args := range steps {
		command := sandbox.Command{Args: args, Dir: dir, Read: tool.Read, Write: []string{dir}, Limits: buildLimits}
		usage, err := h.runTool(ctx, command)
		switch output := string(usage.Stdout) + string(usage.Stderr.Head); {
		case err != nil:
			return err
		case usage.Stop != sandbox.NotStopped || usage.Signal != 0 || strings.Contains(output, "No space left"):
			return errors.New(usage.Failure(command.Limits))
		case usage.ExitCode != 0:
			return fmt.Errorf("%w: %s", errRefused, output)
		}
	}
	return nil
}
