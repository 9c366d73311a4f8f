package program

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/judge/memcheck"
	"grader/internal/lang/diagnostic"
	"grader/internal/submission"
)

// watchFolder holds the stand-ins for the compilers.
const watchFolder = outFolder + "/watch"

// CanBeWatched reports whether the plan is of C or C++, whose use of memory a tool can check.
func (p *Plan) CanBeWatched() bool { return p.language.traits().headers }

// Watched returns the plan of the same program for a run under a tool. The flags follow the problem's and the tool's.
func (h *Host) Watched(ctx context.Context, plan *Plan, tool memcheck.Tool, flags ...string) (*Plan, error) {
	p, l := *plan, *plan.language
	p.language, p.files, p.fallback, p.builtAs, p.Obstacles = &l, slices.Clone(p.files), nil, "", nil
	l.Sample, l.Build = "", nil
	link := ""
	if tool == memcheck.Sanitizers {
		unit, err := h.supportBinary(ctx, plan.tool, "watch.c", "-x", "c", "-c", "-O1", "-fPIC", "-fno-builtin", "-fno-omit-frame-pointer")
		if err != nil {
			return nil, errors.New("the sanitizers need Linux with the GNU C library: " + diagnostic.ErrorLine(err.Error()))
		}
		p.put(watchFolder+"/watch.o", unit)
		p.sanitized = true
		// Older sanitizers crash at random when Linux puts the program at a high address.
		// -u finds a main that lies in a library, as GoogleTest's does.
		link = `-no-pie -x none "$here/watch.o" -Wl,-u,main,--wrap=main,--wrap=mmap -pthread -ldl`
	} else {
		valgrind, err := FindValgrind()
		if err != nil {
			return nil, err
		}
		at := max(0, slices.IndexFunc(l.Run, func(word string) bool { return word == "{main}" || strings.HasPrefix(word, "{out}/") }))
		l.Run = slices.Concat(l.Run[:at], memcheck.UnderValgrind(valgrind), l.Run[at:])
	}
	own := path.Base(p.tool.Path)
	for _, name := range []string{"cc", "gcc", "clang", "c99", "c++", "g++", "clang++", own} {
		compiler := findSystemTool([]string{name})
		if name == own {
			compiler = p.tool.Path
		}
		if compiler != "" {
			filled := strings.NewReplacer("@COMPILER@", text.ShellQuote(compiler), "@LINK@", link, "@ROOT@", memcheck.Root,
				"@FLAGS@", text.ShellQuote(append(tool.Flags(), flags...)...))
			p.put(watchFolder+"/"+name, []byte(filled.Replace(string(embeddedFile("support/compiler.sh")))))
		}
	}
	for _, step := range plan.language.Build {
		first := step[0]
		if first == "{tool}" {
			first = own
		}
		l.Build = append(l.Build, slices.Concat([]string{"/bin/sh", "-c", `PATH="$PWD/` + watchFolder + `:$PATH:."; exec "$@"`, "sh", first}, step[1:]))
	}
	p.Env = wordsOf(p.Env, func(v string) string { return strings.Replace(v, "="+p.tool.Path, "="+own, 1) })
	if p.Header != "" { // it is precompiled with the language's flags, and must have the tool's too
		l.Flags = slices.Concat(l.Flags, tool.Flags(), flags)
	}
	return h.keyedByHost(p.withKey()), nil
}

// ProbeSanitizers says why a C program cannot be built with them here, or returns nil.
func (h *Host) ProbeSanitizers(ctx context.Context) error {
	sample := submission.File{Path: "main.c", Data: []byte("int main(void) { return 0; }\n")}
	plans, err := h.Plan(ctx, &submission.Source{Name: sample.Path, Files: []submission.File{sample}}, Settings{})
	if err != nil {
		return err
	}
	plan, err := h.Watched(ctx, plans[0], memcheck.Sanitizers)
	if err != nil {
		return err
	}
	_, err = h.Build(ctx, plan)
	if refusal, refused := errors.AsType[*CompileError](err); refused {
		return errors.New("install the compiler's libraries (for Clang on Debian and Ubuntu: apt install libclang-rt-dev): " + diagnostic.ErrorLine(refusal.Log))
	}
	return err
}

// FindValgrind returns the path of a valgrind that the sandbox shows.
func FindValgrind() (string, error) {
	if found := findSystemTool([]string{"valgrind"}); found != "" {
		return found, nil
	}
	return "", errors.New("valgrind is not among this system's programs; install it (Debian and Ubuntu: apt install valgrind)")
}

// supportBinary builds a C file of ours like any program, but with none of the course's flags.
func (h *Host) supportBinary(ctx context.Context, tool *toolchain, name string, flags ...string) ([]byte, error) {
	l := *builtinLanguages().byID("c")
	l.Flags, l.Sample = flags, ""
	plan := &Plan{Language: l.ID, language: &l, tool: tool}
	plan.Main = name
	plan.put(name, embeddedFile("support/"+name+".txt"))
	plan.compile(name)
	built, err := h.build(ctx, plan.withKey())
	if err != nil {
		return nil, errors.New(err.Error()) // a *CompileError would pass for the student's
	}
	dir, _ := built.place()
	return os.ReadFile(filepath.Join(dir, outFolder, "program"))
}

// Sources returns the plan's source files under the names that messages give them: the student's, and those that the problem adds.
func (p *Plan) Sources(settings Settings) (own, provided []submission.File) {
	names, given := strings.NewReplacer(p.Renames...), p.Provided(settings)
	for _, f := range p.files {
		shown := submission.File{Path: names.Replace(f.Path), Data: f.Data}
		switch {
		case !p.language.hasCode([]submission.File{f}) && path.Ext(f.Path) != ".c":
		case given.named(f.Path) != nil:
			provided = append(provided, shown)
		default:
			own = append(own, shown)
		}
	}
	return own, provided
}
