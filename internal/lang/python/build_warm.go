package python

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/build/program"
	"grader/internal/lang/python/pyfork"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// pythonServer returns an interpreter that starts once, and forks for each case.
func pythonServer(_ *program.Host, plan *program.Plan, c sandbox.Command) *sandbox.Server {
	code, names := map[string][]byte{}, map[string]bool{}
	for _, f := range plan.Files {
		if slices.ContainsFunc(plan.Packages, func(pkg program.Package) bool { return slices.Contains(pkg.Files, f.Path) }) {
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
	own := []string{"--serve", serveSource, strings.Join(preload, " "), strings.Join(slices.Sorted(maps.Keys(names)), "/")}
	// A new process also loads its libraries and frees its objects, and neither takes as much as the rest.
	within := sandbox.Limits{CPU: c.Limits.CPU / 3, Wall: c.Limits.Wall / 3, Memory: c.Limits.Memory / 2}
	return &sandbox.Server{Args: slices.Concat(c.Args[:launch], own, c.Args[launch:]), Within: within, Forks: true,
		MayDiffer: showsAddress, Unsure: hashing}
}

// showsAddress finds the likes of <map object at 0x7ffff7a3c130>, which a new process would print otherwise.
func showsAddress(u sandbox.Usage) bool {
	written := slices.AppendSeq([][]byte{u.Stdout, u.Stderr.Head, u.Stderr.Tail, u.Reply}, maps.Values(u.Collected))
	return slices.ContainsFunc(written, func(data []byte) bool { return bytes.Contains(data, []byte(" at 0x")) })
}

// checkPythonWarm runs check.py in a child of the toolchain's one server, on copies of the files. It runs none of a program's code.
// A build that has something to say is left to a new process.
func checkPythonWarm(ctx context.Context, h *program.Host, p *program.Plan, args []string) (log []byte, made []submission.File, done bool) {
	c := sandbox.Command{Args: args, Env: p.Spec.Env}
	script := slices.Index(args, program.OutFolder+"/check.py")
	for _, f := range p.Files {
		if f.Path == program.OutFolder+"/launch.py" || slices.Contains(args[script+1:], f.Path) {
			c.Given = append(c.Given, sandbox.Given{Name: f.Path, Input: sandbox.Input{Data: f.Data}})
		}
	}
	usage := h.AskCompiler(ctx, p.Tool, c, func() *sandbox.Server {
		return &sandbox.Server{Args: slices.Concat(args[:script], []string{"-c", serveSource, checkSource}),
			Replaces: args[:script], Forks: true}
	})
	if len(usage.Stdout) == 0 || len(usage.Stderr.Head) > 0 {
		return nil, nil, false
	}
	for rest := usage.Stdout; len(rest) > 0; {
		head, body, _ := bytes.Cut(rest, []byte{0})
		digits, name, _ := strings.Cut(string(head), " ")
		size, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || int(size) > len(body) {
			return nil, nil, false
		}
		made, rest = append(made, submission.File{Path: name, Data: body[:size]}), body[size:]
	}
	return nil, made, true
}
