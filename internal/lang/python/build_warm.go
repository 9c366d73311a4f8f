package python

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/unittest"
	"grader/internal/lang/python/pyfork"
	"grader/internal/sandbox"
)

// pythonServer returns an interpreter that starts once, and forks for each case.
// In a class, or if it imports a test framework or a heavy library, it is shared by all the programs that import the same.
func pythonServer(h *program.Host, plan *program.Plan, c sandbox.Command) *sandbox.Server {
	suite, tested := plan.Suite().(*unittest.Suite)
	if tested && !slices.Contains([]string{"unittest", "pytest", "doctest"}, suite.Builtin) {
		return nil
	}
	isDriver := func(file string) bool { return tested && path.Dir(file) == unittest.DriverFolder }
	code, names := codeOf(plan, isDriver)
	needs, err := pyfork.Admit(code, isDriver)
	if err != nil {
		return nil
	}
	server := &sandbox.Server{Within: plan.WithinFork(c.Limits), Forks: true, MayDiffer: showsAddress, Unsure: needs.Unsure}
	launch := len(c.Args) - 3 // the launcher and its two arguments come last
	serve := func(modules []string, names string) []string {
		return slices.Concat(c.Args[:launch+1], []string{"--serve", serveSource, strings.Join(modules, " "), names}, c.Args[launch+1:])
	}
	// A program's own server compiles the student's functions once, and a shared one would for each call.
	makesCalls := plan.Main == callsFile
	if len(needs.Heavy) == 0 && (makesCalls || !h.ExpectsMany()) {
		server.Args = serve(needs.Light, names)
		return server
	}
	files, modules := map[string][]byte{}, needs.Heavy
	if len(modules) == 0 {
		modules = needs.Light
	}
	for _, f := range plan.Files {
		if isDriver(f.Path) && strings.HasPrefix(path.Base(f.Path), "grader_") { // these are the same for all students
			files[f.Path], modules = f.Data, append([]string{fspath.Stem(f.Path)}, modules...)
		} else if f.Path == launcherFile {
			files[f.Path] = f.Data
		}
	}
	server.Args = serve(modules, "")
	server.Args[launch] = path.Join(c.Read[0], launcherFile)
	server.Args[len(server.Args)-1] = path.Join(c.Read[0], path.Dir(plan.Main), "_") // only its folder counts, and its name is a student's
	key := digest.Of(plan.Tool.Stamp, c.Args[:launch], c.Args[launch+1], path.Dir(plan.Main), modules, files)
	if tested && h.IsFirst(key) {
		return nil
	}
	server.Sharing = &sandbox.Sharing{Key: key, Files: files, Args: []string{names, c.Args[len(c.Args)-1]}}
	return server
}

const launcherFile = program.OutFolder + "/launch.py"

var example = text.Pattern(`(?m)^[ \t]*(?:>>>|\.\.\.) (.*)`)

// codeOf returns the code that a program may run, and the names of modules that its files could stand for, with slashes between.
func codeOf(plan *program.Plan, isDriver func(file string) bool) (code map[string][]byte, names string) {
	code, found := map[string][]byte{}, map[string]bool{}
	for _, f := range plan.Files {
		compiled := slices.ContainsFunc(plan.Packages, func(pkg program.Package) bool { return slices.Contains(pkg.Files, f.Path) })
		mayBeLoaded := plan.Suite() != nil && path.Ext(f.Path) == ".py" && path.Dir(f.Path) != program.OutFolder
		switch {
		case f.Path == callsFile && f.Path == plan.Main: // ours, and it imports only what is built in
		case isDriver(f.Path) && path.Base(f.Path) == "examples.txt": // doctest's
			for _, line := range example().FindAllSubmatch(f.Data, -1) {
				code[">>>"] = append(append(code[">>>"], line[1]...), '\n')
			}
		case compiled, mayBeLoaded:
			code[f.Path] = f.Data
		}
		if isDriver(f.Path) {
			continue
		}
		for part := range strings.SplitSeq(f.Path, "/") {
			name, _, _ := strings.Cut(part, ".")
			found[name] = true
		}
	}
	return code, strings.Join(slices.Sorted(maps.Keys(found)), "/")
}

// showsAddress finds the likes of <map object at 0x7ffff7a3c130>, which a new process would print otherwise.
func showsAddress(u sandbox.Usage) bool {
	return slices.ContainsFunc(u.Written(), func(data []byte) bool { return bytes.Contains(data, []byte(" at 0x")) })
}
