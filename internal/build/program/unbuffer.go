package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/sandbox"
)

// Unbuffered changes a command of the program so that it prints at once what it would show on a terminal.
// A buffer that the program itself sets up in Go, Java or Rust needs Flushing too.
func (p *Program) Unbuffered(ctx context.Context, c sandbox.Command) (sandbox.Command, error) {
	c.Env = append(slices.Clip(c.Env), "PYTHONUNBUFFERED=1")
	isC := slices.Contains([]string{"c", "cpp"}, p.plan.language.Syntax)
	if !isC && (p.plan.language.Syntax != "" || !p.host.Installed(ctx, "c")) {
		return c, nil
	}
	if isC && isStatic(p.Command(c.Limits).Args[0]) {
		return c, errors.New("a program that is linked statically keeps its output in a buffer")
	}
	library, err := p.host.unbufferingLibrary(ctx)
	if err != nil {
		return c, fmt.Errorf("building the library that turns buffering off: %w", err)
	}
	// A sanitiser refuses to start unless it is loaded first, or is told not to mind.
	const anyOrder = "verify_asan_link_order=0"
	if i := slices.IndexFunc(c.Env, func(v string) bool { return strings.HasPrefix(v, "ASAN_OPTIONS=") }); i >= 0 {
		c.Env[i] += ":" + anyOrder
	} else {
		c.Env = append(c.Env, "ASAN_OPTIONS="+anyOrder)
	}
	c.Env = append(c.Env, "LD_PRELOAD="+sandbox.FilePath(len(c.Files)))
	c.Files = append(slices.Clip(c.Files), sandbox.Input{Data: library})
	return c, nil
}

// isStatic reports whether a file is a binary that names no loader.
func isStatic(name string) bool {
	head, _ := fspath.ReadAtMost(func(name string) (io.ReadCloser, error) { return os.Open(name) }, name, 4<<10)
	return bytes.HasPrefix(head, []byte("\x7fELF")) && !bytes.Contains(head, []byte("/ld-"))
}

func (h *Host) unbufferingLibrary(ctx context.Context) ([]byte, error) {
	tool, err := h.toolchain(ctx, h.languages.byID("c"))
	if err != nil {
		return nil, err
	}
	return h.supportBinary(ctx, tool, "unbuffer.c", "-shared", "-fPIC", "-ldl")
}
