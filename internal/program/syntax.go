package program

import (
	"bytes"
	"path"
	"slices"

	"grader/internal/submission"
	"grader/internal/syntax"
)

// traits are the part of a language that cannot be data: finding the entry point and laying out the working copy.
type traits struct {
	outline func(src string) syntax.Outline
	// candidates lists the paths that a file's imports may mean, when the program starts in the folder root.
	candidates func(o syntax.Outline, file, root string) []string
	// link sets what each unit needs.
	link func(w *workspace)
	// arrange fills in the recipe, and returns the units that it uses.
	arrange func(st start, p *Plan) []*unit

	headers bool
	script  bool // any file could be run
}

func syntaxOf(name string) (s traits, known bool) {
	switch name {
	case "c", "cpp":
		return traits{outline: syntax.C, candidates: syntax.ByID(name).Candidates, link: linkC, arrange: arrangeC, headers: true}, true
	case "go":
		return traits{outline: syntax.Go, arrange: arrangeGo}, true
	case "java":
		return traits{outline: syntax.Java, link: linkJava, arrange: arrangeJava}, true
	case "python":
		return traits{outline: syntax.Python, candidates: syntax.ByID(name).Candidates, link: linkByPath, arrange: arrangePython, script: true}, true
	case "javascript":
		return traits{outline: syntax.JavaScript, candidates: syntax.ByID(name).Candidates, link: linkByPath, arrange: arrangeJavaScript, script: true}, true
	case "rust":
		return traits{outline: syntax.Rust, candidates: syntax.ByID(name).Candidates, link: linkByPath, arrange: arrangeRust}, true
	}
	opaque := func(string) syntax.Outline { return syntax.Outline{Entry: true} }
	return traits{outline: opaque, arrange: arrangeOpaque, script: true}, name == ""
}

// linkByPath resolves imports against each folder from a file's own up to the top.
func linkByPath(w *workspace) {
	byPath := map[string]*unit{}
	for _, u := range w.units {
		byPath[u.Path] = u
	}
	for _, u := range w.units {
		for root := path.Dir(u.Path); ; root = path.Dir(root) {
			for _, name := range w.syntax.candidates(u.Outline, u.Path, root) {
				if needed := byPath[name]; needed != nil && needed != u && !slices.Contains(u.needs, needed) {
					u.needs = append(u.needs, needed)
				}
			}
			if root == "." {
				break
			}
		}
	}
}

// arrangeOpaque serves a course's language, of which nothing is known.
func arrangeOpaque(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	files := pathsOf(st.units)
	if st.driver != nil {
		p.addDriver(st, path.Ext(st.driver.Path))
		files = append(files, p.Main)
	}
	p.compile(files...)
	return st.units
}

func arrangePython(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	used := closure(st.unit)
	files := pathsOf(used)
	if st.driver != nil {
		p.addDriver(st, ".py")
		files = append(files, p.Main)
	}
	p.compile(files...)
	launcher := embeddedFile("support/launch.py")
	if len(used) == 1 {
		launcher = bytes.Replace(launcher, []byte("STANDARD_FIRST: bool = False"), []byte("STANDARD_FIRST: bool = True"), 1)
	}
	p.put(outFolder+"/launch.py", launcher)
	p.put(outFolder+"/check.py", embeddedFile("support/check.py"))
	return used
}

func arrangeJavaScript(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	used := closure(st.unit)
	// Node goes by the nearest package.json, which may be missing or say otherwise than the code does.
	p.files = slices.DeleteFunc(p.files, func(f submission.File) bool { return path.Base(f.Path) == "package.json" })
	kind := "commonjs"
	if slices.ContainsFunc(used, func(u *unit) bool { return u.Module && path.Ext(u.Path) == ".js" }) {
		kind = "module"
	}
	p.put("package.json", []byte(`{"type": "`+kind+`"}`))
	if st.driver != nil {
		extension := ".cjs"
		if syntax.JavaScript(string(st.driver.Data)).Module {
			extension = ".mjs"
		}
		p.addDriver(st, extension)
	}
	p.compile(pathsOf(used)...)
	return used
}

func arrangeRust(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	if st.driver != nil {
		p.addDriver(st, ".rs")
	}
	p.compile(p.Main)
	return closure(st.unit)
}
