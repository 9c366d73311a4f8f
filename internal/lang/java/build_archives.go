package java

import (
	"path/filepath"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// trainingProgram uses what solutions commonly do. The archives hold the classes that it loads.
func trainingProgram() []submission.File {
	return []submission.File{{Path: "Training.java", Data: []byte(trainingSource)}}
}

// compileOwn is the command that compiles Java files of the grader's.
func compileOwn(tool *program.Toolchain, files []submission.File, flags ...string) []string {
	return slices.Concat([]string{tool.Path, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"}, flags,
		[]string{"-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-d", program.OutFolder},
		lists.Map(files, func(f submission.File) string { return f.Path }))
}

func javaCommand(home string, args ...string) []string {
	return append([]string{home + "/bin/java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xmx256m"}, args...)
}

// dumpClasses turns the list classes.txt into the archive classes.jsa.
func dumpClasses(home string) []string {
	return javaCommand(home, "-Xshare:dump", "-XX:SharedClassListFile=classes.txt", "-XX:SharedArchiveFile=classes.jsa")
}

// compilerArchive holds javac's own classes, already parsed and verified.
func compilerArchive(p *program.Plan) *program.Prebuilt {
	return &program.Prebuilt{
		Key:   digest.Of("javac", p.Tool, submission.Digest(trainingProgram())),
		Files: trainingProgram(),
		Steps: func(string) [][]string {
			return [][]string{compileOwn(p.Tool, trainingProgram(), "-J-XX:DumpLoadedClassList=classes.txt"), dumpClasses(p.Tool.Home)}
		},
		Flags: func(dir string) []string {
			return []string{"-J-XX:SharedArchiveFile=" + dir + "/classes.jsa", "-J-Xlog:disable"}
		},
	}
}

// runtimeArchives returns the prebuilts that could start a program, best first. A JVM spends
// a third of its start on modules that few solutions use, so the best is a runtime without them.
func runtimeArchives(p *program.Plan) []*program.Prebuilt {
	whole := runtimeArchive(p.Tool, "")
	if tests := frameworkArchive(p); tests != nil {
		return []*program.Prebuilt{tests, whole}
	}
	if p.BaseOnly && len(p.Spec.RunFlags) == 0 && program.StampOf(p.Tool.Home+"/bin/jlink") != "" {
		return []*program.Prebuilt{runtimeArchive(p.Tool, "base"), whole}
	}
	return []*program.Prebuilt{whole}
}

// runtimeArchive holds the library classes that solutions load: Scanner, formatting, collections,
// streams and lambdas. If smallHome is set, that folder gets a runtime of the base module alone.
func runtimeArchive(tool *program.Toolchain, smallHome string) *program.Prebuilt {
	return &program.Prebuilt{
		Key:   digest.Of("java", tool, submission.Digest(trainingProgram()), smallHome),
		Home:  smallHome,
		Files: trainingProgram(),
		Steps: func(dir string) (steps [][]string) {
			home := tool.Home
			if smallHome != "" {
				home = filepath.Join(dir, smallHome)
				steps = append(steps, []string{tool.Home + "/bin/jlink", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
					"-J-XX:-UsePerfData", "--add-modules", "java.base,jdk.charsets", "--no-header-files",
					"--no-man-pages", "--output", home})
			}
			return append(steps, compileOwn(tool, trainingProgram()),
				javaCommand(home, "-XX:DumpLoadedClassList=classes.txt", "-cp", program.OutFolder, "Training"), dumpClasses(home))
		},
		Flags: useArchive,
	}
}

func useArchive(dir string) []string {
	return []string{"-XX:SharedArchiveFile=" + dir + "/classes.jsa"}
}

// leavesJavaBase reports whether code may need another module than java.base. It errs towards yes.
func leavesJavaBase(o syntax.Outline) bool {
	return slices.ContainsFunc([]string{
		"javax", "jdk", "sun", "org", "netscape", "module", // packages outside java, and import module
		"applet", "awt", "beans", "http", "instrument", "logging", "management", "prefs", "rmi", "sql",
		"Locale", "RandomGenerator", "RandomGeneratorFactory", "ServiceLoader", "ToolProvider",
		"FileSystems", "security", // served by other modules
	}, func(name string) bool { return o.Mentions[name] })
}
