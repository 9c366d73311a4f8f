package c

import (
	"context"
	_ "embed"
	"errors"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/judge/memcheck"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

var (
	//go:embed build_support/watch.c.txt
	watchSource string
	//go:embed build_support/compiler.sh
	compilerScript string
)

// watchFolder holds the stand-ins for the compilers.
const watchFolder = program.OutFolder + "/watch"

// watchMemory puts stand-ins before the compilers, so that a Makefile's commands get the tool's flags too.
func watchMemory(ctx context.Context, h *program.Host, p *program.Plan, tool memcheck.Tool, flags []string) error {
	l := p.Spec
	link := ""
	if tool == memcheck.Sanitizers {
		source := submission.File{Path: "watch.c", Data: []byte(watchSource)}
		unit, err := h.BuildOwn(ctx, "c", p.Tool, source, "-x", "c", "-c", "-O1", "-fPIC", "-fno-builtin", "-fno-omit-frame-pointer")
		if err != nil {
			return errors.New("the sanitizers need Linux with the GNU C library: " + diagnostic.ErrorLine(err.Error()))
		}
		p.Put(watchFolder+"/watch.o", unit)
		p.Sanitized = true
		// Older sanitizers crash at random when Linux puts the program at a high address.
		// -u finds a main that lies in a library, as GoogleTest's does. Checking the sanitizers' own libraries is a third of a link.
		link = `-no-pie -x none "$here/watch.o" -Wl,-u,main,--wrap=main,--wrap=mmap,--allow-shlib-undefined -pthread -ldl`
	} else {
		valgrind, err := program.FindValgrind()
		if err != nil {
			return err
		}
		at := max(0, slices.IndexFunc(l.Run, func(word string) bool { return word == "{main}" || strings.HasPrefix(word, "{out}/") }))
		l.Run = slices.Concat(l.Run[:at], memcheck.UnderValgrind(valgrind), l.Run[at:])
	}
	own := path.Base(p.Tool.Path)
	for _, name := range []string{"cc", "gcc", "clang", "c99", "c++", "g++", "clang++", own} {
		compiler := program.FindSystemTool([]string{name})
		if name == own {
			compiler = p.Tool.Path
		}
		if compiler != "" {
			filled := strings.NewReplacer("@COMPILER@", text.ShellQuote(compiler), "@LINK@", link, "@ROOT@", memcheck.Root,
				"@FLAGS@", text.ShellQuote(append(tool.Flags(), flags...)...))
			p.Put(watchFolder+"/"+name, []byte(filled.Replace(compilerScript)))
		}
	}
	const standInsFirst = `PATH="$PWD/` + watchFolder + `:$PATH:."; exec "$@"`
	l.Build = slices.Clone(l.Build)
	for i, step := range l.Build {
		first := step[0]
		if first == "{tool}" {
			first = own
		}
		l.Build[i] = slices.Concat([]string{"/bin/sh", "-c", standInsFirst, "sh", first}, step[1:])
	}
	p.Env = lists.Map(p.Env, func(v string) string { return strings.Replace(v, "="+p.Tool.Path, "="+own, 1) })
	if p.Header != "" || p.Parts != nil { // it is precompiled with the language's flags, and must have the tool's too
		l.Flags = slices.Concat(l.Flags, tool.Flags(), flags)
	}
	return nil
}
