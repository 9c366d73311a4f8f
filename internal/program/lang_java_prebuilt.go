package program

import (
	"context"
	"path/filepath"
	"slices"

	"grader/internal/digest"
	"grader/internal/submission"
	"grader/internal/syntax"
)

func trainingProgram() []submission.File {
	return []submission.File{{Path: "Training.java", Data: embeddedFile("support/Training.java")}}
}

func compileTraining(tool *toolchain, flags ...string) []string {
	return slices.Concat([]string{tool.Path, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"}, flags,
		[]string{"-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-d", outFolder, "Training.java"})
}

func javaCommand(home string, args ...string) []string {
	return append([]string{home + "/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"}, args...)
}

// dumpClasses turns the list classes.txt into the archive classes.jsa.
func dumpClasses(home string) []string {
	return javaCommand(home, "-Xshare:dump", "-XX:SharedClassListFile=classes.txt", "-XX:SharedArchiveFile=classes.jsa")
}

// compilerArchive holds javac's own classes, already parsed and verified.
func compilerArchive(p *Plan) *prebuiltSpec {
	return &prebuiltSpec{
		key:   digest.Of("javac", p.tool, submission.Digest(trainingProgram())),
		files: trainingProgram,
		make: func(ctx context.Context, h *Host, dir string) error {
			return h.runSteps(ctx, p.tool, dir, compileTraining(p.tool, "-J-XX:DumpLoadedClassList=classes.txt"), dumpClasses(p.tool.Home))
		},
		flags: func(dir string) []string {
			return []string{"-J-XX:SharedArchiveFile=" + dir + "/classes.jsa", "-J-Xlog:disable"}
		},
	}
}

// runtimeArchives returns the prebuilts that could start a program, best first. A JVM spends
// a third of its start on modules that few solutions use, so the best is a runtime without them.
func runtimeArchives(p *Plan) []*prebuiltSpec {
	whole := runtimeArchive(p.tool, "")
	if p.BaseOnly && len(p.language.RunFlags) == 0 && isProgram(p.tool.Home+"/bin/jlink") {
		return []*prebuiltSpec{runtimeArchive(p.tool, "base"), whole}
	}
	return []*prebuiltSpec{whole}
}

// runtimeArchive holds the library classes that solutions load: Scanner, formatting, collections,
// streams and lambdas. If smallHome is set, that folder gets a runtime of the base module alone.
func runtimeArchive(tool *toolchain, smallHome string) *prebuiltSpec {
	return &prebuiltSpec{
		key:   digest.Of("java", tool, submission.Digest(trainingProgram()), smallHome),
		home:  smallHome,
		files: trainingProgram,
		make: func(ctx context.Context, h *Host, dir string) error {
			home := tool.Home
			if smallHome != "" {
				home = filepath.Join(dir, smallHome)
				err := h.runSteps(ctx, tool, dir, []string{tool.Home + "/bin/jlink", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
					"-J-XX:-UsePerfData", "--add-modules", "java.base,jdk.charsets", "--no-header-files", "--no-man-pages", "--output", home})
				if err == nil {
					_, err = publish(dir) // in the sandbox, jlink could not mark its programs executable
				}
				if err != nil {
					return err
				}
			}
			return h.runSteps(ctx, tool, dir, compileTraining(tool),
				javaCommand(home, "-XX:DumpLoadedClassList=classes.txt", "-cp", outFolder, "Training"), dumpClasses(home))
		},
		flags: func(dir string) []string { return []string{"-XX:SharedArchiveFile=" + dir + "/classes.jsa"} },
	}
}

// leavesJavaBase reports whether code may need another module than java.base. It errs towards yes.
func leavesJavaBase(o syntax.Outline) bool {
	return slices.ContainsFunc([]string{
		"javax", "jdk", "sun", "org", "netscape", "module", // packages outside java, and import module
		"applet", "awt", "beans", "http", "instrument", "logging", "management", "prefs", "rmi", "sql",
		"Locale", "RandomGenerator", "RandomGeneratorFactory", "ServiceLoader", "ToolProvider", "FileSystems", "security", // served by other modules
	}, func(name string) bool { return o.Mentions[name] })
}
