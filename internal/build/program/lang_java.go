package program

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var javaTraits = traits{link: linkJava, arrange: arrangeJava, forBuild: compilerArchive, forRun: runtimeArchives,
	server: javaServer, compileWarm: compileJavaWarm}

// linkJava finds, for each type that a file mentions, the file that declares it.
// Only files reached so are compiled, which leaves out tests and old drafts.
func linkJava(w *workspace) {
	declaring := map[string][]*unit{}
	for _, u := range w.units {
		for _, name := range u.Types {
			declaring[name] = append(declaring[name], u)
		}
	}
	for _, u := range w.units {
		if u.Mentions["forName"] || u.Mentions["loadClass"] {
			mentionQuotedNames(u)
		}
		for _, name := range slices.Sorted(maps.Keys(u.Mentions)) {
			if declaring[name] == nil {
				continue
			}
			best := map[string]*unit{} // by package
			for _, other := range declaring[name] {
				visible := other.Package == u.Package || u.Mentions[other.Package[strings.LastIndexByte(other.Package, '.')+1:]]
				if old := best[other.Package]; visible && (old == nil || preference(u, other, name) > preference(u, old, name)) {
					best[other.Package] = other
				}
			}
			u.needs = append(u.needs, filter(declaring[name], func(other *unit) bool { return best[other.Package] == other })...)
		}
	}
}

// preference ranks files that declare the same type. Each test outweighs all that follow it.
func preference(user, declaring *unit, name string) (score int) {
	for _, good := range []bool{declaring.given, path.Dir(user.Path) == path.Dir(declaring.Path), fspath.Stem(declaring.Path) == name, !declaring.Entry} {
		score *= 2
		if good {
			score++
		}
	}
	return score
}

func arrangeJava(st start, p *Plan) []*unit {
	used := closure(st.unit)
	// Each file gets a folder of its own, so that any may take the name that javac demands.
	var files []string
	add := func(name string, data []byte, shown string) {
		file := fmt.Sprintf("%s/src/%d/%s.java", outFolder, len(files), name)
		files = append(files, file)
		p.put(file, data)
		p.Renames = append(p.Renames, file, shown, "("+name+".java:", "("+path.Base(shown)+":")
	}
	for _, u := range used {
		name := javaFileName(u.Outline)
		add(name, u.Data, u.original)
		if u.Public != "" && name != fspath.Stem(u.Path) {
			p.Notes = append(p.Notes, text.List([]string{u.original})+" was compiled as "+name+".java, after its public class")
		}
	}
	p.BaseOnly = !slices.ContainsFunc(used, func(u *unit) bool { return leavesJavaBase(u.Outline) })
	switch {
	case st.driver != nil:
		class := chooseClass(p, st.Solutions, "solution", "Solution", st.Public)
		data := st.filledDriver("{{class}}", class.Source(), "{{binary_class}}", class.Binary())
		driver := syntax.Java(string(data))
		p.BaseOnly = p.BaseOnly && !leavesJavaBase(driver)
		add(javaFileName(driver), data, path.Base(st.driver.Path))
		p.Class = javaFileName(driver)
		if driver.Entry {
			p.Class = driver.Mains[0].Binary()
		}
	case !st.Entry:
		p.Missing = st.original + ": no class has a method `public static void main(String[] args)`"
	case len(st.Mains[0].Nesting) == 0:
		p.Class = javaFileName(st.Outline)
	default:
		p.Class = chooseClass(p, st.Mains, "main", st.Public, fspath.Stem(st.Path), "Main").Binary()
	}
	if st.driver == nil && st.Entry {
		if starter := p.starterFor(st); starter != nil {
			add("GraderStart", starter, "GraderStart.java")
			p.Class = "GraderStart"
		}
	}
	p.addResources(st.workspace, used)
	p.compile(files...)
	return used
}

func javaFileName(o syntax.Outline) string {
	switch unnamed := o.Entry && len(o.Mains[0].Nesting) == 0; {
	case unnamed || len(o.Types) == 0 || len(o.Public) > 200 || len(o.Types[0]) > 200:
		return "Main"
	case o.Public != "":
		return o.Public
	}
	return o.Types[0]
}

// chooseClass picks among the classes of one file that have a method, by the first of the names that one bears.
func chooseClass(p *Plan, classes []syntax.Class, method string, names ...string) syntax.Class {
	if len(classes) == 1 {
		return classes[0]
	}
	for _, name := range names {
		if i := slices.IndexFunc(classes, func(c syntax.Class) bool { return c.Simple() == name }); i >= 0 {
			p.Notes = append(p.Notes, "several classes have a "+method+" method; that of "+classes[i].Source()+" was called")
			return classes[i]
		}
	}
	p.undecided = "the classes " + text.List(wordsOf(classes, syntax.Class.Source)) + " each have a " + method + " method"
	return classes[0]
}

// trainingProgram uses what solutions commonly do. The archives hold the classes that it loads.
func trainingProgram() []submission.File {
	return []submission.File{{Path: "Training.java", Data: embeddedFile("support/Training.java")}}
}

// compileOwn is the command that compiles Java files of the grader's.
func compileOwn(tool *toolchain, files []submission.File, flags ...string) []string {
	return slices.Concat([]string{tool.Path, "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"}, flags,
		[]string{"-encoding", "UTF-8", "-proc:none", "-XDstringConcat=inline", "-d", outFolder},
		wordsOf(files, func(f submission.File) string { return f.Path }))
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
		files: trainingProgram(),
		make: func(ctx context.Context, h *Host, dir string) error {
			return h.runSteps(ctx, p.tool, dir, compileOwn(p.tool, trainingProgram(), "-J-XX:DumpLoadedClassList=classes.txt"), dumpClasses(p.tool.Home))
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
		files: trainingProgram(),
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
			return h.runSteps(ctx, tool, dir, compileOwn(tool, trainingProgram()),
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
