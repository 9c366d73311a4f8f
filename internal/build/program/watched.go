package program

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/internal/base/lists"
	"grader/internal/judge/memcheck"
	"grader/internal/lang/diagnostic"
)

// CanBeWatched reports whether a tool can check the program's use of memory.
func (p *Plan) CanBeWatched() bool { return p.Spec.traits().Watch != nil }

// RestartsCalls is that of the plan's language.
func (p *Plan) RestartsCalls() bool { return p.Spec.traits().RestartsCalls }

// Watched returns the plan of the same program for a run under a tool. The flags follow the problem's and the tool's.
func (h *Host) Watched(ctx context.Context, plan *Plan, tool memcheck.Tool, flags ...string) (*Plan, error) {
	if !plan.CanBeWatched() {
		return nil, fmt.Errorf("no tool checks how %s uses memory", plan.Spec.Name)
	}
	p, l := *plan, *plan.Spec
	p.Spec, p.Files, p.fallback, p.builtAs, p.Obstacles, l.Sample = &l, slices.Clone(p.Files), nil, "", nil, ""
	p.unwatched = plan
	if err := l.traits().Watch(ctx, h, &p, tool, flags); err != nil {
		return nil, err
	}
	return h.keyedByHost(p.withKey()), nil
}

// ProbeSanitizers says why a program cannot be built with them here, or returns nil.
func (h *Host) ProbeSanitizers(ctx context.Context) error {
	l := lists.Filter(builtinLanguages(), func(l *Spec) bool { return l.traits().Watch != nil })[0]
	plans, err := h.Plan(ctx, l.sourceOf(l.Sample), Settings{})
	if err != nil {
		return err
	}
	plan, err := h.Watched(ctx, plans[0], memcheck.Sanitizers)
	if err != nil {
		return err
	}
	_, err = h.Build(ctx, plan)
	if refusal, refused := errors.AsType[*CompileError](err); refused {
		return fmt.Errorf("install the compiler's libraries (for Clang on Debian and Ubuntu: apt install libclang-rt-dev): %s",
			diagnostic.ErrorLine(refusal.Log))
	}
	return err
}

// FindValgrind returns the path of a valgrind that the sandbox shows.
func FindValgrind() (string, error) {
	if found := FindSystemTool([]string{"valgrind"}); found != "" {
		return found, nil
	}
	return "", errors.New("valgrind is not among this system's programs; install it (Debian and Ubuntu: apt install valgrind)")
}
