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

// Prebuilt says how to make files, once for a toolchain, that speed up every build or run:
// a precompiled header, a class-data archive or Go's compiled standard library.
type Prebuilt struct {
	Key      string
	Required bool // no build works without it

	Files []submission.File                           // what its folder starts with
	Steps func(dir string) [][]string                 // run in the sandbox, so that they see what later builds see
	Make  func(ctx context.Context, dir string) error // in place of Steps
	Read  []string                                    // what Steps need beyond the toolchain

	Flags func(dir string) []string // what {warm} becomes
	Home  string                    // a folder of it that stands in for {home} in a run

	JarsFirst bool // a run's class path must start with the jars

	Patience int       // how many more builds than usual must want it, since it saves less
	Lesser   *Prebuilt // serves a build until this one is made
}

// madePrebuilt is a Prebuilt that has been made.
type madePrebuilt struct {
	*Prebuilt
	*entry
}

// usesWarm reports whether a command has {warm}, the place for a prebuilt's flags.
func usesWarm(commands ...[]string) bool {
	return slices.Contains(slices.Concat(commands...), "{warm}")
}

func buildPrebuilt(p *Plan) *Prebuilt {
	if forBuild := p.Spec.traits().ForBuild; forBuild != nil && usesWarm(p.Spec.Build...) {
		return forBuild(p)
	}
	return nil
}

// runPrebuilt returns the best spec that the toolchain has not refused, and its prebuilt if that is made.
func (h *Host) runPrebuilt(p *Plan) (*Prebuilt, *madePrebuilt) {
	specs := p.Spec.traits().ForRun
	if specs == nil || !usesWarm(p.Spec.Run) {
		return nil, nil
	}
	for _, spec := range specs(p) {
		if e := h.cache.find(spec.Key); e == nil {
			return spec, nil
		} else if !e.Failed {
			return spec, &madePrebuilt{spec, e}
		}
	}
	return nil, nil
}

func (h *Host) findPrebuilt(spec *Prebuilt) *madePrebuilt {
	for ; spec != nil; spec = spec.Lesser {
		if e := h.cache.find(spec.Key); e != nil && !e.Failed {
			return &madePrebuilt{spec, e}
		}
	}
	return nil
}

// makePrebuilts makes what a plan requires or what is now worth making, and returns the one for its build.
func (h *Host) makePrebuilts(ctx context.Context, p *Plan) (*madePrebuilt, error) {
	forBuild := buildPrebuilt(p)
	forRun, _ := h.runPrebuilt(p)
	specs := []*Prebuilt{forRun, forBuild}
	if forBuild != nil && h.findPrebuilt(forBuild) == nil {
		specs = append(specs, forBuild.Lesser)
	}
	for _, spec := range specs {
		switch {
		case spec == nil || h.cache.find(spec.Key) != nil:
			continue
		case spec.Required:
			h.lockOf(spec.Key).Lock()
		case !h.worthMaking(spec) || !h.lockOf(spec.Key).TryLock(): // while another build makes it, this one does without
			continue
		}
		err := h.makePrebuilt(ctx, p.Tool, spec)
		h.lockOf(spec.Key).Unlock()
		if err != nil && (spec.Required || ctx.Err() != nil) {
			return nil, err
		}
	}
	return h.findPrebuilt(forBuild), nil
}

// worthMaking counts one more build that could use a prebuilt. Making it costs about two plain
// builds, so it is made for the third, or for the second of one run, which is likely a class.
func (h *Host) worthMaking(spec *Prebuilt) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.wanted[spec.Key]++
	earlier := h.cache.readNote("wanted/" + spec.Key)
	needed := 2 + spec.Patience
	if len(earlier) < needed {
		h.cache.writeNote("wanted/"+spec.Key, append(earlier, '.'))
	}
	const attempts = 8 // after which a run stops trying to make what it cannot store
	return (len(earlier) >= needed || h.wanted[spec.Key] >= needed) && h.wanted[spec.Key] <= spec.Patience+attempts
}

// errRefused says that a toolchain cannot make a prebuilt, so that it is not asked again.
var errRefused = errors.New("the toolchain refused")

func (h *Host) makePrebuilt(ctx context.Context, tool *Toolchain, spec *Prebuilt) error {
	if h.cache.find(spec.Key) != nil {
		return nil
	}
	d, err := h.cache.draft(spec.Files)
	if err != nil {
		return err
	}
	defer d.discard()
	var e entry
	if err := h.fill(ctx, tool, spec, d.dir); errors.Is(err, errRefused) {
		e = entry{Failed: true, Log: clipLog(err.Error())}
	} else if err != nil {
		return err
	}
	_, err = h.cache.commit(d, spec.Key, e)
	return err
}

// Prebuild makes a prebuilt now, unless it is there, and returns its folder. That is "" if it cannot be made.
func (h *Host) Prebuild(ctx context.Context, tool *Toolchain, spec *Prebuilt) string {
	h.lockOf(spec.Key).Lock()
	defer h.lockOf(spec.Key).Unlock()
	_ = h.makePrebuilt(ctx, tool, spec) // the caller does without
	if pre := h.findPrebuilt(spec); pre != nil {
		return pre.dir
	}
	return ""
}

// fill makes a prebuilt's files in dir.
func (h *Host) fill(ctx context.Context, tool *Toolchain, spec *Prebuilt, dir string) error {
	if spec.Make != nil {
		return spec.Make(ctx, dir)
	}
	for _, args := range spec.Steps(dir) {
		if _, err := publish(dir); err != nil { // in the sandbox, the step before could not mark a program executable
			return err
		}
		command := sandbox.Command{Args: args, Dir: dir, Read: slices.Concat(tool.Read, spec.Read), Write: []string{dir}, Limits: buildLimits}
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
