package java

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/base/memo"
	"grader/internal/build/program"
	"grader/internal/judge/unittest"
	"grader/internal/lang/java/jvm"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// compileJavaWarm returns javac's messages and a build's classes. If it is not
// done, the build is left to a plain javac, which is the only one to refuse a program.
func compileJavaWarm(ctx context.Context, h *program.Host, p *program.Plan, _ []string) (log []byte, made []submission.File, done bool) {
	named := func(names []string) []submission.File {
		files := make([]submission.File, len(names))
		for i, name := range names {
			if at := p.Index(name); at >= 0 {
				files[i] = p.Files[at]
			} else { // a jar that is installed on this machine
				files[i] = submission.File{Path: name, Data: []byte(program.StampOf(name))}
			}
		}
		return files
	}
	sources, jars := named(p.Packages[0].Files), named(p.Jars)
	isForeign := func(f submission.File) bool { return !utf8.Valid(f.Data) || !jvm.IsASCII(f.Path) }
	if !plainJavacFlags(p.Spec.Flags, p.Spec.BuiltinFlags()) || slices.ContainsFunc(sources, isForeign) {
		return nil, nil, false
	}
	at := loneDriver(p, sources)
	if at < 0 || !h.ExpectsMany() {
		return askJavac(ctx, h, p, sources, jars)
	}
	driver := sources[at : at+1]
	key := digest.Of(p.Tool.Stamp, p.Spec.Flags, submission.Digest(driver), submission.Digest(jars))
	classes, _ := compiledDrivers.Get(ctx, key, func() ([]submission.File, error) {
		if log, classes, done := askJavac(ctx, h, p, driver, jars); done && len(log) == 0 {
			return classes, nil
		}
		return nil, errors.ErrUnsupported
	})
	if classes == nil {
		return askJavac(ctx, h, p, sources, jars)
	}
	log, made, done = askJavac(ctx, h, p, slices.Concat(sources[:at], sources[at+1:]), jars)
	return log, append(made, classes...), done
}

// compiledDrivers holds the classes of each driver of unit tests, which is most of what such a build compiles.
var compiledDrivers memo.Map[[]submission.File]

// loneDriver returns the place among the sources of a driver of unit tests that compiles to the same without the others, or -1.
func loneDriver(p *program.Plan, sources []submission.File) int {
	const home = unittest.DriverFolder // which is also its package
	if p.Suite() == nil || !strings.HasPrefix(p.Class, home+".") || !hasOnlyInstalledJars(p) || sharesPackage(p, jarStamps(p)) {
		return -1
	}
	isAtHome := func(f submission.File) bool { return bytes.Contains(f.Data, []byte(home)) }
	if len(lists.Filter(sources, isAtHome)) != 1 {
		return -1
	}
	return slices.IndexFunc(sources, isAtHome)
}

func askJavac(ctx context.Context, h *program.Host, p *program.Plan, sources, jars []submission.File) ([]byte, []submission.File, bool) {
	c := sandbox.Command{Args: []string{p.Tool.Path}, Stdin: sandbox.Input{Data: jvm.CompileRequest(p.Spec.Flags, sources, jars)}}
	for _, jar := range lists.Filter(jars, func(f submission.File) bool { return !path.IsAbs(f.Path) }) {
		c.Given = append(c.Given, sandbox.Given{Name: jar.Path, Input: sandbox.Input{Data: jar.Data}})
	}
	usage := h.AskCompiler(ctx, p.Tool, c, func() *sandbox.Server { return javacServer(ctx, h, p) })
	log, classes, ok := jvm.ReadCompiled(usage.Stdout)
	const longLog = 4 << 10 // a plain javac's is clipped beyond this
	if !ok || len(log) > longLog || len(usage.Stderr.Head) > 0 {
		return nil, nil, false
	}
	for i, class := range classes {
		classes[i].Path = program.OutFolder + "/" + class.Path
	}
	return log, classes, true
}

// plainJavacFlags reports whether flags are the built-in ones, and others that neither name a file nor load code.
func plainJavacFlags(flags, builtin []string) bool {
	harmless := func(flag string) bool {
		option, _, _ := strings.Cut(flag, ":")
		return slices.Contains(builtin, flag) || slices.Contains([]string{"-g", "-Xlint", "-Werror", "-parameters", "-deprecation"}, option)
	}
	return slices.Contains(flags, "-proc:none") && slices.Contains(flags, "UTF-8") && len(lists.Filter(flags, harmless)) == len(flags)
}

// javacServer has a fraction of a plain javac's stack and heap, so it gives up first.
func javacServer(ctx context.Context, h *program.Host, p *program.Plan) *sandbox.Server {
	classes := serverClasses(ctx, h, p.Tool)
	if classes == "" {
		return nil
	}
	args := javaCommand(p.Tool.Home, "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError", "-Xms48m", "-Xmn24m", "-Xss4m",
		"-Xlog:disable", dieAtOnce)
	read := []string{classes}
	if archive := h.Prebuild(ctx, p.Tool, compilerArchive(p)); archive != "" {
		args, read = append(args, useArchive(archive)...), append(read, archive)
	}
	return &sandbox.Server{Args: append(args, "-cp", classes, jvm.CompilerClass), Read: read, Replaces: []string{p.Tool.Path}}
}
