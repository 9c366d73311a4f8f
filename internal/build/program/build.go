package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/lang/diagnostic"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// logLimit is the most bytes of a compiler's messages that are kept.
const logLimit = 16 << 10

var buildLimits = sandbox.Limits{CPU: time.Minute, Wall: 10 * time.Minute, Memory: 2 << 30, Output: 8 << 20, Scratch: 512 << 20, Tasks: 256}

// Build compiles a plan, or takes it from the cache.
func (h *Host) Build(ctx context.Context, plan *Plan) (*Program, error) {
	program, err := h.build(ctx, plan)
	refusal, refused := errors.AsType[*CompileError](err)
	if refused && plan.instead != nil {
		if mended := plan.mended(refusal.Log); mended != nil {
			return h.Build(ctx, mended)
		}
	}
	if refused && plan.fallback != nil {
		second, secondErr := h.Build(ctx, plan.fallback)
		if secondErr == nil {
			second.Key = plan.Key
		}
		if _, refusedAgain := errors.AsType[*CompileError](secondErr); !refusedAgain {
			return second, secondErr
		}
	}
	if !refused {
		return program, err
	}
	if err = plan.blame(refusal); errors.Is(err, refusal) {
		if whole, err := h.completed(ctx, plan, refusal.Log); whole != nil || err != nil {
			return whole, err
		}
	}
	return nil, err
}

func (h *Host) build(ctx context.Context, plan *Plan) (*Program, error) {
	e, err := h.entryFor(ctx, plan, cmp.Or(plan.builtAs, plan.Key))
	if err != nil {
		return nil, err
	}
	if e.Failed {
		return nil, &CompileError{Log: e.Log}
	}
	_, pre := h.runPrebuilt(plan)
	return &Program{Language: plan.Language, Key: plan.Key, Log: e.Log, Notes: plan.Notes,
		host: h, plan: plan, built: e, prebuilt: pre}, nil
}

func (h *Host) entryFor(ctx context.Context, plan *Plan, key string) (*entry, error) {
	h.lockOf(key).Lock()
	defer h.lockOf(key).Unlock()
	if e := h.cache.find(key); e != nil {
		return e, nil
	}
	e, err := h.compileAndStore(ctx, plan, key)
	if errors.Is(err, errCacheDeleted) || errors.Is(err, sandbox.ErrDisturbed) {
		e, err = h.compileAndStore(ctx, plan, key)
	}
	if _, refused := errors.AsType[*CompileError](err); err != nil && !refused && ctx.Err() == nil {
		err = fmt.Errorf("cannot build the %s program: %w", plan.Spec.Name, err)
	}
	return e, err
}

var errCacheDeleted = errors.New("the cache was deleted during the build")

func (h *Host) compileAndStore(ctx context.Context, plan *Plan, key string) (*entry, error) {
	if err := h.checkRuntime(ctx, plan); err != nil {
		return nil, err
	}
	pre, err := h.makePrebuilts(ctx, plan)
	if err != nil {
		return nil, err
	}
	d, err := h.cache.draft(plan.Files)
	if err != nil {
		return nil, err
	}
	defer d.discard()
	d.modules = plan.Needs.NodeModules
	if err := d.linkModules(); err != nil {
		return nil, err
	}
	result, err := h.compileWithParts(ctx, plan, d, pre)
	if failed := err != nil || result.Failed; failed && (!d.holds(plan) || pre != nil && !pre.intact()) {
		return nil, errCacheDeleted
	}
	if err != nil {
		return nil, err
	}
	if result.Failed {
		if err := h.machineFault(ctx, plan, result.Log); err != nil {
			return nil, err
		}
		if diagnostic.MissingLibrary(result.Log) != "" {
			return nil, &CompileError{Log: result.Log, OverLimit: true}
		}
	}
	e, err := h.cache.commit(d, key, result)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errCacheDeleted
	}
	return e, err
}

// holds reports whether the files to compile are still there.
func (d *draft) holds(plan *Plan) bool {
	names := []string{OutFolder}
	for _, pkg := range plan.Packages {
		names = append(names, lists.Filter(pkg.Files, func(name string) bool { return !plan.isPart(name) })...)
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(d.dir, name))
		return err != nil
	})
}

// commands returns the build's steps. One that names {source} runs for each file, and one that names {package} for each package.
func (p *Plan) commands(dir string, warm []string) [][]string {
	v := p.Tool.values()
	v.set("dir", dir).set("out", OutFolder).set("main", p.Main).set("warm", warm...).set("include", p.Include...)
	v.set("classpath", p.classpath(dir, false))
	var commands [][]string
	for _, step := range p.Spec.Build {
		packages := p.Packages[len(p.Packages)-1:]
		if slices.Contains(step, "{package}") {
			packages = p.Packages
		}
		for _, pkg := range packages {
			v.set("package", pkg.Package).set("sources", pkg.Files...).set("flags", p.Spec.Flags...).set("package_flags", pkg.Flags...)
			if slices.Contains(step, "{package_flags}") {
				v.set("flags", notSetBy(pkg.Flags, p.Spec.Flags)...)
			}
			if !slices.Contains(step, "{source}") {
				commands = append(commands, p.Spec.librariesLast(v.expand(step)))
				continue
			}
			for _, file := range pkg.Files {
				commands = append(commands, v.set("source", file).expand(step))
			}
		}
	}
	return commands
}

// librariesLast moves a C compiler's -l flags behind the sources, since a linker takes from a library only what it already lacks.
func (l *Spec) librariesLast(command []string) []string {
	isLibrary := func(word string) bool {
		return l.traits().hasHeaders() && len(word) > 2 && strings.HasPrefix(word, "-l") && slices.Contains(l.Flags, word)
	}
	libraries := lists.Filter(command, isLibrary)
	return append(slices.DeleteFunc(command, isLibrary), libraries...)
}

// compile runs the build's steps in the draft. A compiler's refusal is an entry that Failed.
func (h *Host) compile(ctx context.Context, plan *Plan, d *draft, pre *madePrebuilt) (entry, error) {
	command := sandbox.Command{Dir: d.dir, Env: plan.Needs.Env(plan.buildEnv()), Read: slices.Concat(plan.Tool.Read, plan.Needs.Read),
		Write: []string{d.dir}, Limits: buildLimits}
	var warm, hidden []string // hidden: pairs of a path and what the log shows in its place
	if pre != nil {
		command.Read, warm, hidden = append(command.Read, pre.dir), pre.Flags(pre.dir), []string{pre.dir + "/", ""}
	}
	var log []byte
	result := func(failed bool, last string) entry {
		return entry{Failed: failed, Log: clipLog(strings.TrimSpace(string(plan.tidy(log, d.dir, hidden...)) + last))}
	}
	for _, command.Args = range plan.commands(d.dir, warm) {
		if len(command.Args) == 0 {
			continue
		}
		command.Args[0] = absoluteProgram(command.Args[0], d.dir)
		usage, err := h.runTool(ctx, command)
		if err != nil {
			return entry{}, err
		}
		log = slices.Concat(log, usage.Stdout[:min(len(usage.Stdout), 4*logLimit)], usage.Stderr.Head)
		if usage.Stderr.Omitted > 0 {
			log = fmt.Appendf(log, "\n[%s left out]\n", text.Size(usage.Stderr.Omitted))
		}
		log = append(log, usage.Stderr.Tail...)
		failure := usage.Failure(command.Limits)
		switch {
		case usage.OK():
		case slices.Contains([]sandbox.Stop{sandbox.CPULimit, sandbox.MemoryLimit, sandbox.OutputLimit, sandbox.ScratchLimit}, usage.Stop):
			return entry{}, &CompileError{Log: result(true, "\nthe build was stopped: "+failure).Log, OverLimit: true}
		case usage.Stop != sandbox.NotStopped || usage.Signal != 0:
			return entry{}, fmt.Errorf("%s: %s", filepath.Base(command.Args[0]), failure)
		case isBlank(log):
			return result(true, filepath.Base(command.Args[0])+": "+failure), nil
		default:
			return result(true, ""), nil
		}
	}
	if plan.Missing != "" {
		return result(true, "\n"+plan.Missing), nil
	}
	if info, err := os.Lstat(filepath.Join(d.dir, plan.Main)); plan.Language == Executable && (err != nil || !info.Mode().IsRegular()) {
		return result(true, "\nthe build script left no file called run"), nil
	}
	if lack := plan.notMade(d.dir); lack != "" {
		return result(true, "\n"+lack), nil
	}
	return result(false, ""), nil
}

// buildEnv keeps the variables of a language that do not depend on a run's limits.
func (p *Plan) buildEnv() []string {
	if p.Spec.traits().EnvIsForRuns {
		return nil
	}
	env := lists.Filter(p.Spec.Env, langfile.NeedsOnlyTool)
	return slices.Concat(p.Spec.traits().QuickerEnv, p.Tool.values().expand(env), p.Env)
}

// absoluteProgram lets a course's command start with a bare name, such as sh, or with a file that the build made.
func absoluteProgram(name, dir string) string {
	if filepath.IsAbs(name) {
		return name
	}
	if found := findTool([]string{name}); !strings.Contains(name, "/") && found != "" {
		return found
	}
	return filepath.Join(dir, name)
}

func clipLog(log string) string {
	if len(log) > logLimit {
		const tail = logLimit / 8
		log = fmt.Sprintf("%s\n[%s left out]\n%s", log[:logLimit-tail], text.Size(int64(len(log)-logLimit)), log[len(log)-tail:])
	}
	return strings.ToValidUTF8(log, "\uFFFD")
}

// BuildOwn builds a file of ours in a built-in language, with none of the course's flags, and returns the binary.
// A nil tool stands for that language's own.
func (h *Host) BuildOwn(ctx context.Context, id string, tool *Toolchain, f submission.File, flags ...string) (_ []byte, err error) {
	if tool == nil {
		if tool, err = h.toolchain(ctx, h.languages.byID(id)); err != nil {
			return nil, err
		}
	}
	l := *builtinLanguages().byID(id)
	l.Flags, l.Sample = flags, ""
	plan := &Plan{Language: id, Spec: &l, Tool: tool, recipe: recipe{Files: []submission.File{f}, Main: f.Path}}
	plan.Compile(f.Path)
	built, err := h.build(ctx, plan.withKey())
	if err != nil {
		return nil, errors.New(err.Error()) // a *CompileError would pass for the student's
	}
	dir, _ := built.place()
	return os.ReadFile(filepath.Join(dir, OutFolder, "program"))
}
