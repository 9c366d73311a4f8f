package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/fspath"
	"grader/internal/sandbox"
)

// Unbuffered changes a command of the program so that it prints at once what it would show on a terminal.
// Go, Java, JavaScript and Rust do so already.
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

// unbufferingLibrary is built like any program, but with none of the course's flags.
func (h *Host) unbufferingLibrary(ctx context.Context) ([]byte, error) {
	l := *builtinLanguages().byID("c")
	l.Flags = []string{"-shared", "-fPIC"}
	tool, err := h.toolchain(ctx, h.languages.byID(l.ID))
	if err != nil {
		return nil, err
	}
	plan := &Plan{Language: l.ID, language: &l, tool: tool}
	plan.Main = "unbuffer.c"
	plan.put(plan.Main, embeddedFile("support/unbuffer.c.txt"))
	plan.compile(plan.Main)
	built, err := h.build(ctx, plan.withKey())
	if err != nil {
		return nil, errors.New(err.Error()) // a *CompileError would pass for the student's
	}
	dir, _ := built.place()
	return os.ReadFile(filepath.Join(dir, outFolder, "program"))
}
