package python

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/build/program"
	"grader/internal/judge/unittest"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// compiledDrivers holds the compiled file of each driver's source, by driverKey. They are most of what a build with tests compiles.
var compiledDrivers sync.Map

// driverKey is empty for any other file.
func driverKey(p *program.Plan, f submission.File) string {
	if p.Suite() == nil || path.Dir(f.Path) != unittest.DriverFolder {
		return ""
	}
	return digest.Of(p.Tool.Stamp, f.Path, digest.Bytes(f.Data))
}

// checkPythonWarm runs check.py in a child of the toolchain's one server, on copies of the files. It runs none of a program's code.
// A build that has something to say is left to a new process.
func checkPythonWarm(ctx context.Context, h *program.Host, p *program.Plan, args []string) (log []byte, made []submission.File, done bool) {
	script := slices.Index(args, program.OutFolder+"/check.py")
	c := sandbox.Command{Args: slices.Clone(args[:script+1]), Env: p.Spec.Env}
	var keys []string // of the sources that are sent
	for _, f := range p.Files {
		key, isSource := driverKey(p, f), slices.Contains(args[script+1:], f.Path)
		if known, ok := compiledDrivers.Load(key); ok && isSource {
			made = append(made, known.(submission.File))
			continue
		}
		if isSource {
			c.Args, keys = append(c.Args, f.Path), append(keys, key)
		}
		if isSource || f.Path == launcherFile {
			c.Given = append(c.Given, sandbox.Given{Name: f.Path, Input: sandbox.Input{Data: f.Data}})
		}
	}
	usage := h.AskCompiler(ctx, p.Tool, c, func() *sandbox.Server {
		return &sandbox.Server{Args: slices.Concat(args[:script], []string{"-c", serveSource, checkSource}),
			Replaces: args[:script], Forks: true}
	})
	compiled := readCompiled(usage.Stdout)
	if len(compiled) != len(keys)+1 || len(usage.Stderr.Head) > 0 { // the launcher comes last
		return nil, nil, false
	}
	for i, key := range keys {
		if key != "" {
			compiledDrivers.Store(key, submission.File{Path: compiled[i].Path, Data: slices.Clone(compiled[i].Data)})
		}
	}
	return nil, append(made, compiled...), true
}

// readCompiled reads what the check of serve.py prints. It returns nothing if that is damaged.
func readCompiled(rest []byte) (files []submission.File) {
	for len(rest) > 0 {
		head, body, _ := bytes.Cut(rest, []byte{0})
		digits, name, _ := strings.Cut(string(head), " ")
		size, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || int(size) > len(body) {
			return nil
		}
		files, rest = append(files, submission.File{Path: name, Data: body[:size]}), body[size:]
	}
	return files
}
