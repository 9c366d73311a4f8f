package program

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"grader/internal/sandbox"
)

// Excuse returns an error when the host may be why a run of the program failed.
func (p *Program) Excuse(c sandbox.Command, u sandbox.Usage) error {
	if name := p.plan.absentDependency(u.Stderr.Text()); name != "" {
		return fmt.Errorf("package.json depends on %s, which is not installed here; node_modules is ignored", name)
	}
	return p.host.Pool.Shortage(c, u)
}

func holdsAny(data []byte, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(data, []byte(sign)) })
}

// runTool runs a compiler or the like. A failure that the host may have caused is an error, so that it is never cached.
func (h *Host) runTool(ctx context.Context, c sandbox.Command) (sandbox.Usage, error) {
	usage, err := h.Pool.Run(ctx, c)
	if err == nil && !usage.OK() {
		err = h.Pool.Shortage(c, usage)
	}
	return usage, err
}
