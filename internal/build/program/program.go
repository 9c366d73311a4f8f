package program

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/sandbox"
)

// Program is a finished build. It is safe for concurrent use.
type Program struct {
	// Language and Notes are the Plan's, unless only a second way of building it
	// worked: MAIN.C as C++, or a folder without its drafts.
	Language string
	Notes    []string
	Key      string
	Log      string // the compiler's warnings

	host *Host
	plan *Plan

	mu       sync.Mutex
	built    *entry
	prebuilt *madePrebuilt

	servers servers

	spelling sync.Once
	spelled  spellings
}

// Command returns the command that runs the program. The caller adds its input, and may append to Given.
func (p *Program) Command(limits sandbox.Limits, args ...string) sandbox.Command {
	dir, pre := p.place()
	c := p.plan.command(dir, pre, limits, nil)
	c.Server = p.serverFor(c)
	c.Args = append(c.Args, args...)
	return c
}

func (p *Plan) command(dir string, pre *madePrebuilt, limits sandbox.Limits, args []string) sandbox.Command {
	l, v := p.Spec, p.Tool.values()
	read := slices.Concat([]string{dir}, p.Tool.Read, p.Needs.Read)
	if pre != nil {
		v.set("warm", pre.Flags(pre.dir)...)
		read = append(read, pre.dir)
		if pre.Home != "" {
			v.set("home", filepath.Join(pre.dir, pre.Home))
		}
	}
	main := cmp.Or(p.Class, filepath.Join(dir, p.Main))
	v.set("dir", dir).set("out", filepath.Join(dir, OutFolder)).set("main", main).set("run_flags", l.RunFlags...)
	v.set("classpath", p.classpath(dir, pre != nil && pre.JarsFirst))
	v.setMemory(limits.Memory)
	words := append(v.expand(l.Run), args...)
	if len(words) == 0 {
		words = []string{main}
	}
	words[0] = absoluteProgram(words[0], dir)
	if !fspath.IsFolder(dir) {
		// The build is gone. An interpreter would start and fail, which looks like the
		// student's crash. This command cannot start, which is reported as our error.
		words[0] = dir
	}
	return sandbox.Command{Args: words, Env: p.Needs.Env(v.expand(l.Env)), Read: read, Given: slices.Clip(p.data.given), Limits: limits}
}

// place returns where the program is, after building it again if the cache was deleted.
func (p *Program) place() (string, *madePrebuilt) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !fspath.IsFolder(p.built.dir) {
		// A new key gives a new path, since a warm sandbox still shows the deleted folder at the old one.
		if e, err := p.host.entryFor(context.Background(), p.plan, digest.Of(p.Key, rand.Text())); err == nil && !e.Failed {
			p.built, p.prebuilt = e, nil
		}
	}
	if p.prebuilt != nil && !fspath.IsFolder(p.prebuilt.dir) {
		p.prebuilt = nil
	}
	return p.built.dir, p.prebuilt
}

// Vanished reports whether the files behind a command were deleted from the
// cache. Its failure then says nothing about the program: run a new Command.
func (p *Program) Vanished(c sandbox.Command) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.built.intact() {
		p.host.cache.remove(filepath.Dir(p.built.dir))
		return true
	}
	if p.prebuilt != nil && !p.prebuilt.intact() {
		p.prebuilt = nil
	}
	// The command may name a folder that has since been replaced.
	return slices.ContainsFunc(c.Read, func(folder string) bool {
		current := folder == p.built.dir || p.prebuilt != nil && folder == p.prebuilt.dir
		return !current && fspath.Within(folder, p.host.cache.path("entries"))
	})
}

// OutOfMemory reports whether the program's runtime gave up for lack of memory.
func (p *Program) OutOfMemory(u sandbox.Usage) bool {
	if u.ExitCode == 0 && u.Signal == 0 {
		return false
	}
	stderr := slices.Concat(u.Stderr.Head, u.Stderr.Tail)
	if errorIn := p.plan.Spec.traits().ErrorIn; errorIn != nil {
		stderr = errorIn(stderr)
	}
	return slices.ContainsFunc(p.plan.Spec.OutOfMemory, func(sign string) bool { return bytes.Contains(stderr, []byte(sign)) })
}

// Tidy rewrites a program's messages to name the student's own files, with no paths of the cache.
func (p *Program) Tidy(stderr []byte) []byte {
	if len(stderr) == 0 {
		return stderr
	}
	p.mu.Lock()
	dir := p.built.dir
	p.mu.Unlock()
	return p.plan.tidy(stderr, dir)
}

func (p *Plan) tidy(message []byte, dir string, pairs ...string) []byte {
	paths := strings.NewReplacer(append(pairs, "file://"+dir+"/", "", dir+"/", "", dir, ".", filepath.Dir(dir), "..")...)
	s := p.withOwnLines(paths.Replace(string(message)))
	if tidy := p.Spec.traits().Tidy; tidy != nil {
		s = tidy(p, s)
	}
	return []byte(strings.NewReplacer(p.Renames...).Replace(s))
}

// Unbuffered changes a command of the program so that it prints at once what it would show on a terminal.
// A buffer that the program itself sets up needs Flushing too.
func (p *Program) Unbuffered(ctx context.Context, c sandbox.Command) (_ sandbox.Command, err error) {
	for _, b := range builtins {
		if b.Unbuffer != nil && err == nil {
			c, err = b.Unbuffer(ctx, p.host, p, c)
		}
	}
	return c, err
}
