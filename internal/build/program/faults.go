package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/internal/base/digest"
	"grader/internal/base/text"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// machineFaults are what compilers print when the trouble is not in the source.
var machineFaults = []string{
	"No space left on device", "no space left on device", "Disk quota exceeded", "Input/output error",
	"Cannot allocate memory", "Resource temporarily unavailable", "insufficient memory for the Java Runtime",
	"unable to create native thread",
	"signal terminated program", "terminated with signal", "internal compiler error", "An exception has occurred in the compiler",
}

// machineFault returns an error when a failed build is the machine's fault and not the source's.
func (h *Host) machineFault(ctx context.Context, plan *Plan, log string) error {
	for line := range strings.Lines(log) {
		for _, sign := range machineFaults {
			// A compiler may also be quoting the source.
			quoted := func(f submission.File) bool { return strings.Contains(string(f.Data), sign) }
			if strings.Contains(line, sign) && !slices.ContainsFunc(plan.Files, quoted) {
				return errors.New(text.OneLine(strings.TrimSpace(line)))
			}
		}
	}
	if m := plan.made; m != nil {
		if err := m.fault(log); err != nil {
			return err
		}
		return h.trySample(ctx, m.direct, plan.Tool)
	}
	if plan.Missing != "" && strings.HasSuffix(log, plan.Missing) {
		return nil
	}
	return h.trySample(ctx, plan.Spec, plan.Tool)
}

// checkRuntime makes sure, once for each toolchain and set of flags, that an interpreter or
// virtual machine starts. One that refuses a flag would otherwise look like every student's crash.
func (h *Host) checkRuntime(ctx context.Context, p *Plan) error {
	if len(p.Spec.Run) == 1 {
		return nil
	}
	note := "toolchains/" + digest.Of(p.Spec, p.Tool)
	if len(h.cache.readNote(note)) > 0 {
		return nil
	}
	err := h.trySample(ctx, p.Spec, p.Tool)
	if err == nil {
		h.cache.writeNote(note, []byte("runs"))
	}
	return err
}

// CheckFlags builds and runs a language's sample with the flags in force. It passes over a language that
// make builds, and one whose toolchain is missing, which is the machine's fault and not that of the flags.
func (h *Host) CheckFlags(ctx context.Context, id string) error {
	l := h.languages.byID(id)
	if l == nil || l.Make {
		return nil
	}
	tool, err := h.toolchain(ctx, l)
	if err != nil {
		return ctx.Err()
	}
	return h.trySample(ctx, l, tool)
}

func (l *Spec) sourceOf(code string) *submission.Source {
	name := "sample" + l.Extensions[0]
	return &submission.Source{Name: name, Files: []submission.File{{Path: name, Data: []byte(code)}}}
}

// trySample builds and runs the language's sample, which is known to be right.
func (h *Host) trySample(ctx context.Context, l *Spec, tool *Toolchain) error {
	if l.Sample == "" || len(l.Run) == 0 {
		return nil
	}
	_, err := h.checked.Get(ctx, digest.Of(l), func() (bool, error) {
		w := newWorkspace(l, l.sourceOf(l.Sample), []*Spec{l}, Settings{})
		err := h.buildAndRun(ctx, Start{Workspace: w, Unit: w.Units[0]}.plan(tool))
		if failure, ok := errors.AsType[*CompileError](err); ok {
			err = fmt.Errorf("%s fails on a program that is known to be right; check the installation and the course's flags:\n%s",
				tool.Path, failure.Log)
		}
		return true, err
	})
	return err
}

// buildAndRun stores nothing. A failure of either step is a *CompileError.
func (h *Host) buildAndRun(ctx context.Context, plan *Plan) error {
	var pre *madePrebuilt
	if spec := buildPrebuilt(plan); spec != nil && spec.Required {
		var err error
		if pre, err = h.makePrebuilts(ctx, plan); err != nil {
			return err
		}
	}
	d, err := h.cache.draft(plan.Files)
	if err != nil {
		return err
	}
	defer d.discard()
	result, err := h.compile(ctx, plan, d, pre)
	if err == nil && result.Failed {
		err = &CompileError{Log: result.Log}
	}
	if err == nil {
		err = h.runDraft(ctx, plan, d)
	}
	if err != nil && !d.holds(plan) {
		return errCacheDeleted
	}
	return err
}

func (h *Host) runDraft(ctx context.Context, plan *Plan, d *draft) error {
	if _, err := publish(d.dir); err != nil {
		return err
	}
	limits := sandbox.Limits{CPU: time.Minute, Wall: 10 * time.Minute, Memory: 1 << 30}
	usage, err := h.runTool(ctx, plan.command(d.dir, nil, limits, nil))
	if err == nil && !usage.OK() {
		err = &CompileError{Log: clipLog(usage.Failure(limits) + "\n" +
			string(plan.tidy(append(usage.Stdout, usage.Stderr.Head...), d.dir)))}
	}
	return err
}

// HostFault returns an error when the host may be why a run of the program failed.
func (p *Program) HostFault(c sandbox.Command, u sandbox.Usage) error {
	if lacks := p.plan.Spec.traits().Lacks; lacks != nil {
		if err := lacks(p.plan, u.Stderr.Text()); err != nil {
			return err
		}
	}
	return p.host.Pool.Shortage(c, u)
}

// runTool runs a compiler or the like. A failure that the host may have caused is an error, so that it is never cached.
func (h *Host) runTool(ctx context.Context, c sandbox.Command) (sandbox.Usage, error) {
	usage, err := h.Pool.Run(ctx, c)
	if err == nil && !usage.OK() {
		err = h.Pool.Shortage(c, usage)
	}
	return usage, err
}
