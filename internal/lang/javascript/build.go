package javascript

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

var (
	//go:embed build.yaml
	buildYAML string
	//go:embed build_support/install.sh
	installScript string
)

var build = program.Builtin{
	YAML:      buildYAML,
	Installer: program.Installer{Check: "node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)'", Script: installScript},
	Traits:    langfile.Traits{KattisCodes: []string{"javascript"}, KattisExtensions: []string{".js"}},

	Script:       true,
	ProjectFiles: []string{"package", "package-lock"},
	TestImports:  []string{"node:test"},

	Link:        linkJavaScript,
	Arrange:     arrangeJavaScript,
	LoadsByName: loadsModules,

	CompileWarm: checkWarm,
	Server:      Server,

	RestartsCalls: true,

	Lacks: absentDependency,
	Tidy:  withoutNodeDetails,
}

func loadsModules(code syntax.Tokens) bool {
	for i, t := range code {
		name := code.Get(i + 2)
		spelledOut := name.Kind == syntax.Literal && code.Are(i+3, ")") && !strings.Contains(name.Text, "${")
		computed := t.Is("require", "import") && code.Are(i+1, "(") && !spelledOut
		if computed || t.Is("exec", "runInThisContext", "runInNewContext") {
			return true
		}
	}
	return false
}

// linkJavaScript first gives a file the name by which it is imported, where only the case of letters differs. Windows and macOS allow that.
func linkJavaScript(w *program.Workspace) {
	asked := map[string]bool{}
	for _, u := range w.Units {
		for _, name := range grammar.Candidates(u.Outline, u.Path, path.Dir(u.Path)) {
			asked[name] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		alike := lists.Filter(w.Units, func(u *program.Unit) bool { return strings.EqualFold(u.Path, name) })
		if len(alike) == 1 && !asked[alike[0].Path] && !alike[0].Given && !alike[0].Entry {
			alike[0].Path = name
			alike[0].Notes = append(alike[0].Notes, text.List([]string{alike[0].Original})+" was copied as "+name)
		}
	}
	program.LinkByPath(w)
}

// warningStart holds the process's id, which depends on what its sandbox ran before.
var warningStart = text.Pattern(`(?m)^\(node:\d+\) `)

// withoutNodeDetails drops the lines of a stack trace that lie inside Node itself, and the process's id from a warning.
func withoutNodeDetails(_ *program.Plan, message string) string {
	message = warningStart().ReplaceAllString(message, "(node) ")
	return strings.Join(slices.DeleteFunc(strings.SplitAfter(message, "\n"), func(line string) bool {
		return strings.HasPrefix(line, "    at ") && strings.Contains(line, "node:internal/")
	}), "")
}

func arrangeJavaScript(st program.Start, p *program.Plan) []*program.Unit {
	p.CopyAll(st.Workspace)
	used := program.Closure(st.Unit)
	if st.AsIs {
		p.Compile()
		return used
	}
	settleModuleTypes(p, st, used)
	if st.Driver != nil {
		extension := ".cjs"
		if grammar.Outline(string(st.Driver.Data)).Module {
			extension = ".mjs"
		}
		p.AddDriver(st, extension)
	}
	p.Compile(program.PathsOf(used)...)
	return used
}

// settleModuleTypes writes each package.json's type. Node goes by the nearest, which may be
// missing or say otherwise than the code does.
func settleModuleTypes(p *program.Plan, st program.Start, used []*program.Unit) {
	if p.Index("package.json") < 0 {
		p.Put("package.json", nil)
	}
	manifests := lists.Filter(p.Files, func(f submission.File) bool { return path.Base(f.Path) == "package.json" })
	nearest := func(file string) string {
		for folder := path.Dir(file); ; folder = path.Dir(folder) {
			if name := path.Join(folder, "package.json"); p.Index(name) >= 0 {
				return name
			}
		}
	}
	for _, f := range manifests {
		var manifest map[string]any
		if data, _ := submission.RepairText(f.Data); json.Unmarshal(data, &manifest) != nil || manifest == nil {
			manifest = map[string]any{}
		}
		governed := lists.Filter(used, func(u *program.Unit) bool { return path.Ext(u.Path) == ".js" && nearest(u.Path) == f.Path })
		switch {
		case slices.ContainsFunc(governed, func(u *program.Unit) bool { return u.Module }):
			manifest["type"] = "module"
		case len(governed) == 0 && manifest["type"] == "module":
		case st.Driver == nil && slices.ContainsFunc(governed, needsModule) && !slices.ContainsFunc(governed, isCommonJS):
			manifest["type"] = "module"
		default:
			manifest["type"] = "commonjs"
		}
		data, _ := json.Marshal(manifest) // it was read as JSON
		p.Put(f.Path, data)
	}
}

func isCommonJS(u *program.Unit) bool {
	return text.ContainsAny(string(u.Data), "require(", "module.exports", "__dirname")
}

// needsModule reports whether a file has import.meta, or an await outside any async function.
func needsModule(u *program.Unit) bool {
	tokens, _ := grammar.Tokenize(string(u.Data))
	hasAsync := slices.ContainsFunc(tokens, func(t syntax.Token) bool { return t.Is("async") })
	for i, t := range tokens {
		outsideAsync := !hasAsync || t.Depth == 0 && !tokens.Are(i-1, "=>")
		if tokens.Are(i, "import", ".", "meta") || t.Is("await") && outsideAsync {
			return true
		}
	}
	return false
}

// absentDependency names the package that Node could not find, if a package.json asks for it.
func absentDependency(p *program.Plan, stderr []byte) error {
	for _, f := range p.Files {
		var manifest struct{ Dependencies, DevDependencies map[string]string }
		if path.Base(f.Path) != "package.json" || json.Unmarshal(f.Data, &manifest) != nil {
			continue
		}
		for _, declared := range []map[string]string{manifest.Dependencies, manifest.DevDependencies} {
			for _, name := range slices.Sorted(maps.Keys(declared)) {
				if text.ContainsAny(string(stderr), "Cannot find module '"+name+"'", "Cannot find module '"+name+"/",
					"Cannot find package '"+name+"'") {
					return fmt.Errorf("package.json depends on %s, which is not installed here; node_modules is ignored", name)
				}
			}
		}
	}
	return nil
}
