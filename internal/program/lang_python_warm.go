package program

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"grader/internal/pyfork"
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
	preload, err := pyfork.Admit(code)
	if err != nil {
		return nil
	}
	launch := len(c.Args) - 2 // the launcher's two arguments come last
	own := []string{"--serve", string(embeddedFile("support/serve.py")), strings.Join(preload, " "), strings.Join(slices.Sorted(maps.Keys(names)), "/")}
	// A new process also loads its libraries and frees its objects, and neither takes as much as the rest.
	within := sandbox.Limits{CPU: c.Limits.CPU / 3, Wall: c.Limits.Wall / 3, Memory: c.Limits.Memory / 2}
	return &sandbox.Server{Args: slices.Concat(c.Args[:launch], own, c.Args[launch:]), Within: within, Forks: true, Doubt: showsAddress}
}

// showsAddress finds the likes of <map object at 0x7ffff7a3c130>, which a new process would print otherwise.
func showsAddress(u sandbox.Usage) bool {
	written := slices.AppendSeq([][]byte{u.Stdout, u.Stderr.Head, u.Stderr.Tail, u.Reply}, maps.Values(u.Collected))
	return slices.ContainsFunc(written, func(data []byte) bool { return bytes.Contains(data, []byte(" at 0x")) })
}
