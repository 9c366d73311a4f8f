package javascript

import (
	"context"
	_ "embed"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/build/program"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

var (
	//go:embed build_support/fork.c.txt
	forkSource string
	//go:embed build_support/serve.cjs
	serveSource string
)

// Server returns a Node that forks for each case, for a command whose last word is the program. A class shares it.
// A child has none of V8's threads, so one that waits for them runs out of time, and takes a new process.
func Server(h *program.Host, p *program.Plan, c sandbox.Command) *sandbox.Server {
	var preload []string
	if p.Suite() != nil {
		modules := p.Suite().Library().Preload
		if len(modules) == 0 || p.Needs.NodeModules == "" || h.IsFirst(digest.Of(p.Needs.Key, modules)) {
			return nil
		}
		preload = append([]string{p.Needs.NodeModules}, modules...)
	}
	server := forking(context.Background(), h, p.Tool, slices.Concat(c.Args, preload))
	if server == nil {
		return nil
	}
	server.Within = p.WithinFork(c.Limits)
	key := digest.Of(p.Tool.Stamp, strings.ReplaceAll(strings.Join(server.Args, "\n"), c.Read[0], ""))
	server.Sharing = &sandbox.Sharing{Key: key, Args: []string{c.Args[len(c.Args)-1]}}
	return server
}

// forking returns the server for a command of Node's, or nil if there is no C compiler to build its library.
// After the program, the command may name a node_modules folder and the modules to load from it.
func forking(ctx context.Context, h *program.Host, tool *program.Toolchain, command []string) *sandbox.Server {
	if runtime.GOOS != "linux" {
		return nil
	}
	dir := h.Prebuild(ctx, tool, &program.Prebuilt{
		Key:   digest.Of("node fork", tool.Stamp, forkSource, serveSource),
		Files: []submission.File{{Path: "serve.cjs", Data: []byte(serveSource)}},
		Make: func(ctx context.Context, dir string) error {
			library, err := h.BuildOwn(ctx, "c", nil, submission.File{Path: "fork.c", Data: []byte(forkSource)}, "-O1", "-shared", "-fPIC", "-ldl")
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(dir, "fork.so"), library, 0o644)
		},
	})
	if dir == "" {
		return nil
	}
	start := []string{"/usr/bin/env", "LD_PRELOAD=" + dir + "/fork.so", command[0], "--single-threaded", "--require", dir + "/serve.cjs"}
	return &sandbox.Server{Args: slices.Concat(start, command[1:]), Read: []string{dir}, Forks: true}
}

// checkWarm has children of the toolchain's one server check the syntax. A build that has something to say is left to a new process.
func checkWarm(ctx context.Context, h *program.Host, p *program.Plan, command []string) (log []byte, made []submission.File, done bool) {
	sources, check := p.Packages[len(p.Packages)-1].Files, slices.Clip(command[:len(command)-1])
	c := sandbox.Command{Env: p.Spec.Env}
	for _, f := range p.Files {
		if path.Base(f.Path) == "package.json" || slices.Contains(sources, f.Path) {
			c.Given = append(c.Given, sandbox.Given{Name: f.Path, Input: sandbox.Input{Data: f.Data}})
		}
	}
	newServer := func() *sandbox.Server {
		server := forking(ctx, h, p.Tool, append(check, "any.js"))
		if server != nil {
			server.Replaces = check
		}
		return server
	}
	for _, source := range sources {
		c.Args = append(check, source)
		if usage := h.AskCompiler(ctx, p.Tool, c, newServer); !usage.Warm || len(usage.Stderr.Head) > 0 {
			return nil, nil, false
		}
	}
	return nil, nil, true
}
