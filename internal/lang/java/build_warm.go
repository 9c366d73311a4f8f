package java

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"grader/internal/base/digest"
	"grader/internal/build/program"
	"grader/internal/lang/java/jvm"
	"grader/internal/sandbox"
	"grader/internal/submission"
)

// serverClasses returns the folder that holds the classes of both warm JVMs, or "" if they cannot be compiled.
func serverClasses(ctx context.Context, h *program.Host, tool *program.Toolchain) string {
	dir := h.Prebuild(ctx, tool, &program.Prebuilt{
		Key:   digest.Of("java servers", tool, submission.Digest(jvm.Sources())),
		Files: jvm.Sources(),
		Steps: func(string) [][]string { return [][]string{compileOwn(tool, jvm.Sources())} },
	})
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, program.OutFolder)
}

// dieAtOnce keeps a JVM that crashes from writing its report into the output of a run that another thread then finishes.
const dieAtOnce = "-XX:+SuppressFatalErrorMessage"

// Under these limits, starting a JVM may itself decide a verdict.
const (
	leastWarmTime   = time.Second
	leastWarmMemory = 128 << 20
)

// javaServer returns a JVM for all of a program's cases, if the allow-list admits the program.
func javaServer(h *program.Host, plan *program.Plan, c sandbox.Command) *sandbox.Server {
	dir, tight := c.Read[0], c.Limits.CPU < leastWarmTime || c.Limits.Memory < leastWarmMemory
	if tight || len(plan.Jars) > 0 || admitClasses(plan, dir) != nil {
		return nil
	}
	classes := serverClasses(context.Background(), h, plan.Tool)
	if classes == "" {
		return nil
	}
	jvmFlags := c.Args[:slices.Index(c.Args, "-cp")]
	return &sandbox.Server{
		// Short cases gain nothing from the second JIT compiler, which would also widen the gap to a new JVM.
		Args: slices.Concat(jvmFlags, []string{"-XX:TieredStopAtLevel=1", dieAtOnce, "-cp", classes,
			jvm.RunnerClass, filepath.Join(dir, program.OutFolder), plan.Class, strconv.FormatBool(driverClass(plan) == callsClass)}),
		Read: []string{classes},
		// A new JVM must also start, and its stack frames may be larger.
		Within: sandbox.Limits{CPU: c.Limits.CPU / 4, Wall: c.Limits.Wall / 2, Memory: c.Limits.Memory / 2},
		MayDiffer: func(u sandbox.Usage) bool {
			// It must compile the JDK's code again too: 43 ms of String.format here were 780 ms there.
			slow := !u.FirstOfServer && u.CPU > (c.Limits.CPU-leastWarmTime/2)/20
			return slow || u.Stderr.Omitted > 0 || slices.ContainsFunc([][]byte{u.Stdout, u.Stderr.Text(), u.Reply}, jvm.ShowsRunner)
		},
	}
}

// callsClass is the driver that package calls adds to a submission.
const callsClass = "GraderCalls"

func admitClasses(p *program.Plan, dir string) error {
	var classFiles [][]byte
	err := filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Ext(name) != ".class" {
			return err
		}
		data, err := os.ReadFile(name)
		classFiles = append(classFiles, data)
		return err
	})
	if err != nil {
		return err
	}
	return jvm.Admit(classFiles, driverClass(p))
}

// driverClass returns the class that starts a program, unless that is the student's.
func driverClass(p *program.Plan) string {
	_, written := p.Written()
	mentions := func(f submission.File) bool { return bytes.Contains(f.Data, []byte(p.Class)) }
	if (p.Driver || p.Class == callsClass || p.Class == "GraderStart") && !slices.ContainsFunc(written, mentions) {
		return p.Class
	}
	return ""
}
