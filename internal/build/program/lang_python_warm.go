package program

import (
	"bytes"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"grader/internal/lang/python/pyfork"
	"grader/internal/sandbox"
)

// pythonServer returns an interpreter that starts once, and forks for each case.
func pythonServer(p *Program, c sandbox.Command) *sandbox.Server {
	plan := p.plan
	if !slices.Equal(plan.language.Env, builtinLanguages().byID(plan.language.ID).Env) { // it fixes the seed of hashes
		return nil
	}
	code, names := map[string][]byte{}, map[string]bool{}
	for _, f := range plan.files {
		if slices.ContainsFunc(plan.Packages, func(pkg sources) bool { return slices.Contains(pkg.Files, f.Path) }) {
			code[f.Path] = f.Data
		}
		for part := range strings.SplitSeq(f.Path, "/") {
			name, _, _ := strings.Cut(part, ".")
			names[name] = true
		}
	}
	preload, hashing, err := pyfork.Admit(code)
	if err != nil {
		return nil
	}
	launch := len(c.Args) - 2 // the launcher's two arguments come last
	own := []string{"--serve", string(embeddedFile("support/serve.py")), strings.Join(preload, " "), strings.Join(slices.Sorted(maps.Keys(names)), "/")}
	// A new process also loads its libraries and frees its objects, and neither takes as much as the rest.
	within := sandbox.Limits{CPU: c.Limits.CPU / 3, Wall: c.Limits.Wall / 3, Memory: c.Limits.Memory / 2}
	return &sandbox.Server{Args: slices.Concat(c.Args[:launch], own, c.Args[launch:]), Within: within, Forks: true,
		Doubt: showsAddress, Unsure: hashing}
}

// showsAddress finds the likes of <map object at 0x7ffff7a3c130>, which a new process would print otherwise.
func showsAddress(u sandbox.Usage) bool {
	written := slices.AppendSeq([][]byte{u.Stdout, u.Stderr.Head, u.Stderr.Tail, u.Reply}, maps.Values(u.Collected))
	return slices.ContainsFunc(written, func(data []byte) bool { return bytes.Contains(data, []byte(" at 0x")) })
}

// checkPythonWarm runs check.py in a child of the toolchain's one server, on copies of the files. It runs none of a program's code.
// A run's first build may be its only one, so that is left to a new process, as is any build that has something to say.
func checkPythonWarm(ctx context.Context, h *Host, p *Plan, d *draft) (log []byte, done bool) {
	builtin := builtinLanguages().byID(p.Language)
	if builtin == nil || p.made != nil || !slices.EqualFunc(p.language.Build, builtin.Build, slices.Equal) ||
		!slices.Equal(p.language.Env, builtin.Env) || h.pythonBuilds.Add(1) == 1 {
		return nil, false
	}
	args := p.tool.values().set("out", outFolder).set("sources", p.Packages[0].Files...).expand(builtin.Build[0])
	c := sandbox.Command{Args: args, Env: builtin.Env, Read: p.tool.Read, Limits: buildLimits}
	script := slices.Index(c.Args, outFolder+"/check.py")
	c.Server, _ = h.compilers.Get(ctx, p.tool.Stamp, func() (*sandbox.Server, error) {
		own := []string{"-c", string(embeddedFile("support/serve.py")), string(embeddedFile("support/check.py"))}
		return &sandbox.Server{Args: slices.Concat(c.Args[:script], own), Replaces: c.Args[:script], Forks: true,
			Within: sandbox.Limits{CPU: buildLimits.CPU / 4, Wall: buildLimits.Wall / 4, Memory: buildLimits.Memory / 4}}, nil
	})
	for _, f := range p.files {
		if f.Path == outFolder+"/launch.py" || slices.Contains(c.Args[script+1:], f.Path) {
			c.Given = append(c.Given, sandbox.Given{Name: f.Path, Input: sandbox.Input{Data: f.Data}})
		}
	}
	usage, _, _ := h.Pool.Serve(ctx, c) // one that is not served has no output
	if len(usage.Stdout) == 0 || len(usage.Stderr.Head) > 0 {
		return nil, false
	}
	for rest := usage.Stdout; len(rest) > 0; {
		head, body, _ := bytes.Cut(rest, []byte{0})
		digits, name, _ := strings.Cut(string(head), " ")
		size, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || int(size) > len(body) || !filepath.IsLocal(name) || writeFile(filepath.Join(d.dir, name), body[:size]) != nil {
			return nil, false
		}
		rest = body[size:]
	}
	return nil, true
}
