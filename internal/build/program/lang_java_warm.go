package program

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"grader/internal/base/digest"
	"grader/internal/lang/java/jvm"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// serverClasses returns the folder that holds the classes of both warm JVMs, or "" if they cannot be compiled.
func (h *Host) serverClasses(ctx context.Context, tool *toolchain) string {
	spec := &prebuiltSpec{
		key:   digest.Of("java servers", tool, submission.Digest(jvm.Sources())),
		files: jvm.Sources(),
		make: func(ctx context.Context, h *Host, dir string) error {
			return h.runSteps(ctx, tool, dir, compileOwn(tool, jvm.Sources()))
		},
	}
	h.lockOf(spec.key).Lock()
	defer h.lockOf(spec.key).Unlock()
	_ = h.makePrebuilt(ctx, spec) // without them, every case and build takes a new JVM
	if pre := h.findPrebuilt(spec); pre != nil {
		return filepath.Join(pre.dir, outFolder)
	}
	return ""
}

// dieAtOnce keeps a JVM that crashes from writing its report into the output of a run that another thread then finishes.
const dieAtOnce = "-XX:+SuppressFatalErrorMessage"

// Under these limits, starting a JVM may itself decide a verdict.
const (
	leastWarmTime   = time.Second
	leastWarmMemory = 128 << 20
)

// javaServer returns a JVM for all of a program's cases, if the allow-list admits the program.
func javaServer(p *Program, c sandbox.Command) *sandbox.Server {
	dir, plan := c.Read[0], p.plan
	if c.Limits.CPU < leastWarmTime || c.Limits.Memory < leastWarmMemory || len(plan.Jars) > 0 ||
		!slices.Equal(plan.language.Env, builtinLanguages().byID(plan.Language).Env) || p.admitJava(dir) != nil {
		return nil
	}
	classes := p.host.serverClasses(context.Background(), plan.tool)
	if classes == "" {
		return nil
	}
	jvmFlags := c.Args[:slices.Index(c.Args, "-cp")]
	return &sandbox.Server{
		// Short cases gain nothing from the second JIT compiler, which would also widen the gap to a new JVM.
		Args: slices.Concat(jvmFlags, []string{"-XX:TieredStopAtLevel=1", dieAtOnce, "-cp", classes,
			jvm.RunnerClass, filepath.Join(dir, outFolder), plan.Class, strconv.FormatBool(plan.driverClass() == callsClass)}),
		Read: []string{classes},
		// A new JVM must also start, and its stack frames may be larger.
		Within: sandbox.Limits{CPU: c.Limits.CPU / 4, Wall: c.Limits.Wall / 2, Memory: c.Limits.Memory / 2},
		Doubt: func(u sandbox.Usage) bool {
			// It must compile the JDK's code again too: 43 ms of String.format here were 780 ms there.
			slow := !u.FirstOfServer && u.CPU > (c.Limits.CPU-leastWarmTime/2)/20
			return slow || u.Stderr.Omitted > 0 || slices.ContainsFunc([][]byte{u.Stdout, u.Stderr.Text(), u.Reply}, jvm.ShowsRunner)
		},
	}
}

// callsClass is the driver that package calls adds to a submission.
const callsClass = "GraderCalls"

func (p *Program) admitJava(dir string) error {
	p.mu.Lock()
	names := slices.Sorted(maps.Keys(p.built.Sizes))
	p.mu.Unlock()
	var classFiles [][]byte
	for _, name := range filter(names, func(name string) bool { return path.Ext(name) == ".class" }) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		classFiles = append(classFiles, data)
	}
	return jvm.Admit(classFiles, p.plan.driverClass())
}

// driverClass returns the class that starts a program, unless that is the student's.
func (p *Plan) driverClass() string {
	mentions := func(f submission.File) bool { return bytes.Contains(f.Data, []byte(p.Class)) }
	if (p.Driver || p.Class == callsClass || p.Class == "GraderStart") && !slices.ContainsFunc(p.written, mentions) {
		return p.Class
	}
	return ""
}

// compileJavaWarm puts a build's classes in the draft, and returns javac's messages. If
// it is not done, the build is left to a plain javac, which is the only one to refuse a program.
func compileJavaWarm(ctx context.Context, h *Host, p *Plan, d *draft) (log []byte, done bool) {
	builtin := builtinLanguages().byID(p.Language)
	if builtin == nil || p.made != nil || !slices.EqualFunc(p.language.Build, builtin.Build, slices.Equal) ||
		!slices.Equal(p.language.Env, builtin.Env) || !plainJavacFlags(p.language.Flags, builtin.Flags) {
		return nil, false
	}
	named := func(names []string) []submission.File {
		files := make([]submission.File, len(names))
		for i, name := range names {
			if at := p.index(name); at >= 0 {
				files[i] = p.files[at]
			} else { // a jar that is installed on this machine
				files[i] = submission.File{Path: name, Data: []byte(stampOf(name))}
			}
		}
		return files
	}
	sources, jars := named(p.Packages[0].Files), named(p.Jars)
	server := h.javacServer(ctx, p.tool)
	if server == nil || slices.ContainsFunc(sources, func(f submission.File) bool { return !utf8.Valid(f.Data) || !jvm.IsASCII(f.Path) }) {
		return nil, false
	}
	c := sandbox.Command{Args: server.Replaces, Server: server, Read: p.tool.Read, Limits: buildLimits,
		Stdin: sandbox.Input{Data: jvm.CompileRequest(p.language.Flags, sources, jars)}}
	for _, jar := range filter(jars, func(f submission.File) bool { return !path.IsAbs(f.Path) }) {
		c.Given = append(c.Given, sandbox.Given{Name: jar.Path, Input: sandbox.Input{Data: jar.Data}})
	}
	usage, _, _ := h.Pool.Serve(ctx, c) // one that is not served has no output
	log, classes, ok := jvm.ReadCompiled(usage.Stdout)
	const longLog = 4 << 10 // a plain javac's is clipped beyond this
	if !ok || len(log) > longLog || len(usage.Stderr.Head) > 0 {
		return nil, false
	}
	for _, class := range classes {
		if writeFile(filepath.Join(d.dir, outFolder, class.Path), class.Data) != nil {
			return nil, false
		}
	}
	return log, true
}

// plainJavacFlags reports whether flags are the built-in ones, and others that neither name a file nor load code.
func plainJavacFlags(flags, builtin []string) bool {
	harmless := func(flag string) bool {
		option, _, _ := strings.Cut(flag, ":")
		return slices.Contains(builtin, flag) || slices.Contains([]string{"-g", "-Xlint", "-Werror", "-parameters", "-deprecation"}, option)
	}
	return slices.Contains(flags, "-proc:none") && slices.Contains(flags, "UTF-8") && len(filter(flags, harmless)) == len(flags)
}

// javacServer returns the one server of a toolchain. It is nil for a run's first build, which may be its only one.
func (h *Host) javacServer(ctx context.Context, tool *toolchain) *sandbox.Server {
	if h.javaBuilds.Add(1) == 1 {
		return nil
	}
	server, _ := h.compilers.Get(ctx, tool.Stamp, func() (*sandbox.Server, error) {
		classes := h.serverClasses(ctx, tool)
		if classes == "" {
			return nil, ctx.Err()
		}
		// Its stack and heap are a fraction of a plain javac's, so it gives up first.
		return &sandbox.Server{
			Args: javaCommand(tool.Home, "-XX:TieredStopAtLevel=1", "-XX:+ExitOnOutOfMemoryError", "-Xms48m", "-Xmn24m", "-Xss4m", "-Xlog:disable",
				dieAtOnce, "-cp", classes, jvm.CompilerClass),
			Read: []string{classes}, Replaces: []string{tool.Path},
			Within: sandbox.Limits{CPU: buildLimits.CPU / 4, Wall: buildLimits.Wall / 4, Memory: buildLimits.Memory / 4},
		}, nil
	})
	return server
}
