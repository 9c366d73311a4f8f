package java

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
)

var (
	//go:embed build.yaml
	buildYAML string
	//go:embed build_support/Training.java
	trainingSource string
	//go:embed build_support/Start.java.txt
	starterSource string
)

var build = program.Builtin{
	YAML: buildYAML,
	Installer: program.Installer{
		Check:  "javac -version",
		Script: `apt_install "$(newest '^openjdk-(17|21)-jdk-headless$' || echo default-jdk-headless)"`,
	},
	Traits: langfile.Traits{ClassPath: true, KattisCodes: []string{"java"}, KattisExtensions: []string{".java"}},

	Compiled:     []string{".class", ".jar"},
	ProjectFiles: []string{"pom"},
	TestImports:  []string{"org.junit"},

	FindEntries:     inheritMains,
	Link:            linkJava,
	Arrange:         arrangeJava,
	LoadsByName:     loadsClasses,
	Definitions:     definedTypes,
	HelpersMayClash: true,

	ForBuild:    compilerArchive,
	ForRun:      runtimeArchives,
	CompileWarm: compileJavaWarm,
	Server:      javaServer,

	RestartsCalls: true,
	Flush:         flushJava,
}

func definedTypes(u *program.Unit, _ syntax.Tokens) map[string]bool {
	names := map[string]bool{}
	for _, name := range u.Types {
		names[name] = true
	}
	return names
}

// linkJava finds, for each type that a file mentions, the file that declares it.
// Only files reached so are compiled, which leaves out tests and old drafts.
func linkJava(w *program.Workspace) {
	declaring := map[string][]*program.Unit{}
	for _, u := range w.Units {
		for _, name := range u.Types {
			declaring[name] = append(declaring[name], u)
		}
	}
	for _, u := range w.Units {
		if u.Mentions["forName"] || u.Mentions["loadClass"] {
			mentionQuotedNames(u)
		}
		for _, name := range slices.Sorted(maps.Keys(u.Mentions)) {
			if declaring[name] == nil {
				continue
			}
			best := map[string]*program.Unit{} // by package
			for _, other := range declaring[name] {
				visible := other.Package == u.Package || u.Mentions[other.Package[strings.LastIndexByte(other.Package, '.')+1:]]
				if old := best[other.Package]; visible && (old == nil || preference(u, other, name) > preference(u, old, name)) {
					best[other.Package] = other
				}
			}
			u.Needs = append(u.Needs, lists.Filter(declaring[name], func(other *program.Unit) bool {
				return best[other.Package] == other
			})...)
		}
	}
	if !slices.ContainsFunc(w.Units, func(u *program.Unit) bool { return u.Driving }) { // a harness says itself what it loads
		linkByName(w)
	}
}

// preference ranks files that declare the same type. Each test outweighs all that follow it.
func preference(user, declaring *program.Unit, name string) (score int) {
	for _, good := range []bool{declaring.Given, path.Dir(user.Path) == path.Dir(declaring.Path),
		fspath.Stem(declaring.Path) == name, !declaring.Entry} {
		score *= 2
		if good {
			score++
		}
	}
	return score
}

func arrangeJava(st program.Start, p *program.Plan) []*program.Unit {
	used := program.Closure(st.Unit)
	// Each file gets a folder of its own, so that any may take the name that javac demands.
	var files []string
	add := func(name string, data []byte, shown string) {
		file := fmt.Sprintf("%s/src/%d/%s.java", program.OutFolder, len(files), name)
		files = append(files, file)
		p.Put(file, data)
		p.Renames = append(p.Renames, file, shown, "("+name+".java:", "("+path.Base(shown)+":")
	}
	for _, u := range used {
		name := javaFileName(u.Outline)
		add(name, u.Data, u.Original)
		if u.Public != "" && name != fspath.Stem(u.Path) {
			p.Notes = append(p.Notes, text.List([]string{u.Original})+" was compiled as "+name+".java, after its public class")
		}
	}
	p.BaseOnly = !slices.ContainsFunc(used, func(u *program.Unit) bool { return leavesJavaBase(u.Outline) })
	switch {
	case st.Driver != nil:
		class := chooseClass(p, st.Solutions, "solution", "Solution", st.Public)
		data := st.FilledDriver("{{class}}", class.Source(), "{{binary_class}}", class.Binary())
		driver := grammar.Outline(string(data))
		p.BaseOnly = p.BaseOnly && !leavesJavaBase(driver)
		add(javaFileName(driver), data, path.Base(st.Driver.Path))
		p.Class = javaFileName(driver)
		if driver.Entry {
			p.Class = driver.Mains[0].Binary()
		}
	case !st.Entry:
		p.Missing = st.Original + ": no class has a method `public static void main(String[] args)`"
	case len(st.Mains[0].Nesting) == 0:
		p.Class = javaFileName(st.Outline)
	default:
		p.Class = chooseClass(p, st.Mains, "main", st.Public, fspath.Stem(st.Path), "Main").Binary()
	}
	if st.Driver == nil && st.Entry {
		if starter := starterFor(p, st); starter != nil {
			add("GraderStart", starter, "GraderStart.java")
			p.Class = "GraderStart"
		}
	}
	addResources(p, st.Workspace, used)
	p.Compile(files...)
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
func chooseClass(p *program.Plan, classes []syntax.Class, method string, names ...string) syntax.Class {
	if len(classes) == 1 {
		return classes[0]
	}
	for _, name := range names {
		if i := slices.IndexFunc(classes, func(c syntax.Class) bool { return c.Simple() == name }); i >= 0 {
			p.Notes = append(p.Notes, "several classes have a "+method+" method; that of "+classes[i].Source()+" was called")
			return classes[i]
		}
	}
	p.Undecided = "the classes " + text.List(lists.Map(classes, syntax.Class.Source)) + " each have a " + method + " method"
	return classes[0]
}

// flushJava turns each new writer into a subclass that flushes.
func flushJava(code syntax.Tokens, open, end int) []syntax.Edit {
	if !code.Are(open-2, "new") && !code.Are(open-6, "new", "java", ".", "io", ".") || code.Are(end+1, "{") {
		return nil
	}
	const throws = " throws java.io.IOException"
	method := func(head, call string) string { return " public void " + head + " { super." + call + "; flush(); }" }
	var body string
	switch code[open-1].Text {
	case "PrintWriter":
		body = method("write(String s, int at, int n)", "write(s, at, n)") + method("write(int c)", "write(c)") +
			method("println()", "println()")
	case "BufferedWriter", "OutputStreamWriter":
		body = method("write(String s, int at, int n)"+throws, "write(s, at, n)") + method("write(int c)"+throws, "write(c)")
	case "BufferedOutputStream":
		body = method("write(byte[] b, int at, int n)"+throws, "write(b, at, n)")
	default:
		return nil
	}
	return []syntax.Edit{syntax.After(code[end], " {"+body+" }")}
}
