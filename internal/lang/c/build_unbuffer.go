package c

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/build/program"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

//go:embed build_support/unbuffer.c.txt
var unbufferSource string

// unbuffer turns off the C library's buffering, which an executable or a course's language may use too.
func unbuffer(ctx context.Context, h *program.Host, p *program.Program, c sandbox.Command) (sandbox.Command, error) {
	id := p.Plan().Syntax()
	isC := id == "c" || id == "cpp"
	if !isC && (id != "" || !h.Installed(ctx, "c")) {
		return c, nil
	}
	if isC && isStatic(p.Command(c.Limits).Args[0]) {
		return c, errors.New("a program that is linked statically keeps its output in a buffer")
	}
	library, err := h.BuildOwn(ctx, "c", nil, submission.File{Path: "unbuffer.c", Data: []byte(unbufferSource)}, "-shared", "-fPIC", "-ldl")
	if err != nil {
		return c, fmt.Errorf("building the library that turns buffering off: %w", err)
	}
	c.Env = slices.Clone(c.Env)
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
