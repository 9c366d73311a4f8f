package program

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var javaScriptTraits = traits{link: linkJavaScript, arrange: arrangeJavaScript, script: true, noise: isNodeFrame}

// linkJavaScript first gives a file the name by which it is imported, where only the case of letters differs. Windows and macOS allow that.
func linkJavaScript(w *workspace) {
	asked := map[string]bool{}
	for _, u := range w.units {
		for _, name := range w.traits.Candidates(u.Outline, u.Path, path.Dir(u.Path)) {
			asked[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		alike := filter(w.units, func(u *unit) bool { return strings.EqualFold(u.Path, name) })
		if len(alike) == 1 && !asked[alike[0].Path] && !alike[0].given && !alike[0].Entry {
			alike[0].Path = name
			alike[0].notes = append(alike[0].notes, text.List([]string{alike[0].original})+" was copied as "+name)
		}
	}
	linkByPath(w)
}

// isNodeFrame recognises a line of a stack trace that lies inside Node itself.
func isNodeFrame(line string) bool {
	return strings.HasPrefix(line, "    at ") && strings.Contains(line, "node:internal/")
}

func arrangeJavaScript(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	used := closure(st.unit)
	p.settleModuleTypes(st, used)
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

// settleModuleTypes writes each package.json's type. Node goes by the nearest, which may be
// missing or say otherwise than the code does.
func (p *Plan) settleModuleTypes(st start, used []*unit) {
	if p.index("package.json") < 0 {
		p.put("package.json", nil)
	}
	manifests := filter(p.files, func(f submission.File) bool { return path.Base(f.Path) == "package.json" })
	nearest := func(file string) string {
		for folder := path.Dir(file); ; folder = path.Dir(folder) {
			if name := path.Join(folder, "package.json"); p.index(name) >= 0 {
				return name
			}
		}
	}
	for _, f := range manifests {
		var manifest map[string]any
		if data, _ := submission.RepairText(f.Data); json.Unmarshal(data, &manifest) != nil || manifest == nil {
			manifest = map[string]any{}
		}
		governed := filter(used, func(u *unit) bool { return path.Ext(u.Path) == ".js" && nearest(u.Path) == f.Path })
		switch {
		case slices.ContainsFunc(governed, func(u *unit) bool { return u.Module }):
			manifest["type"] = "module"
		case len(governed) == 0 && manifest["type"] == "module":
		case st.driver == nil && slices.ContainsFunc(governed, needsModule) && !slices.ContainsFunc(governed, isCommonJS):
			manifest["type"] = "module"
		default:
			manifest["type"] = "commonjs"
		}
		data, _ := json.Marshal(manifest) // it was read as JSON
		p.put(f.Path, data)
	}
}

func isCommonJS(u *unit) bool {
	return holdsAny(u.Data, []string{"require(", "module.exports", "__dirname"})
}

// needsModule reports whether a file has import.meta, or an await outside any async function.
func needsModule(u *unit) bool {
	tokens, _ := syntax.ByID("javascript").Tokenize(string(u.Data))
	hasAsync := slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Is("async") })
	for i, t := range tokens {
		if tokens.Are(i, "import", ".", "meta") || t.Is("await") && (t.Depth == 0 && !tokens.Are(i-1, "=>") || !hasAsync) {
			return true
		}
	}
	return false
}

// absentDependency returns the package that Node could not find, if a package.json asks for it.
func (p *Plan) absentDependency(stderr []byte) string {
	for _, f := range p.files {
		var manifest struct{ Dependencies, DevDependencies map[string]string }
		if path.Base(f.Path) != "package.json" || json.Unmarshal(f.Data, &manifest) != nil {
			continue
		}
		for _, declared := range []map[string]string{manifest.Dependencies, manifest.DevDependencies} {
			for _, name := range slices.Sorted(maps.Keys(declared)) {
				if text.ContainsAny(string(stderr), "Cannot find module '"+name+"'", "Cannot find module '"+name+"/", "Cannot find package '"+name+"'") {
					return name
				}
			}
		}
	}
	return ""
}
