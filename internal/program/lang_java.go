package program

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/fspath"
	"grader/internal/syntax"
	"grader/internal/text"
)

var javaTraits = traits{link: linkJava, arrange: arrangeJava, forBuild: compilerArchive, forRun: runtimeArchives}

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
	var all []string
	for _, c := range classes {
		all = append(all, c.Source())
	}
	p.undecided = "the classes " + text.List(all) + " each have a " + method + " method"
	return classes[0]
}
