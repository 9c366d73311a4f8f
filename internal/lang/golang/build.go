package golang

import (
	_ "embed"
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
	//go:embed build_support/stack.go.txt
	stackSource string
)

const installScript = `# The plain golang package is too old on Ubuntu 22.04, which has newer ones under their own names.
local package
package=$(newest '^golang-1\.[0-9]+-go$')
apt_install "$package"
package=${package%-go}
as_root ln -sf "/usr/lib/go-${package#golang-}/bin/go" /usr/local/bin/go`

var build = program.Builtin{
	YAML:         buildYAML,
	Installer:    program.Installer{Check: "go version", Script: installScript},
	Traits:       langfile.Traits{KattisCodes: []string{"go"}, KattisExtensions: []string{".go"}},
	ProjectFiles: []string{"go"},

	Link:        dropOtherPlatforms,
	Arrange:     arrangeGo,
	Definitions: definedNames,

	EnvIsForRuns:    true,
	RunsToolOutside: true, // to list the standard packages
	Leniencies:      goLeniencies,
	ForBuild:        standardLibrary,
	Flush:           flushGo,
}

// definedNames counts methods too, though they do not clash.
func definedNames(_ *program.Unit, code syntax.Tokens) map[string]bool {
	names := map[string]bool{}
	for i, t := range code {
		switch before := code.Get(i - 1); {
		case t.Kind != syntax.Word || t.Depth > 0 || t.Is("init"):
		case before.Is("func", "type", "var", "const"):
			names[t.Text] = true
		case before.Is(")") && !t.First && code.Are(i+1, "(") && !names[t.Text]:
			names[t.Text] = false
		}
	}
	return names
}

func arrangeGo(st program.Start, p *program.Plan) []*program.Unit {
	siblings := lists.Filter(goFilesIn(st, path.Dir(st.Path)), func(u *program.Unit) bool {
		return u.Package == st.Package && !u.ClashesWith(st.Unit)
	})
	drafts := lists.Filter(siblings, func(u *program.Unit) bool { return !u.Given })
	if len(drafts) > 0 && !st.Given {
		// As with go run FILE, the other files may be drafts that do not compile, or that define the same names.
		alone := *p
		used := arrangeGoMain(st, &alone, lists.Filter(siblings, func(u *program.Unit) bool { return u.Given }))
		alone.Record(used)
		alone.Notes = append(alone.Notes, "built without "+text.List(program.PathsOf(drafts)))
		p.FallBackOn(&alone)
	}
	return arrangeGoMain(st, p, siblings)
}

// goFilesIn returns the files that a package in a folder may have, besides an entry point.
func goFilesIn(st program.Start, folder string) []*program.Unit {
	return lists.Filter(st.Units, func(u *program.Unit) bool {
		isPart := !u.Entry && u.Package != "" && !strings.HasSuffix(u.Path, "_test.go")
		return isPart && path.Dir(u.Path) == folder && u != st.Unit
	})
}

// arrangeGoMain plans the package main, of the entry point and its siblings, and what it imports.
func arrangeGoMain(st program.Start, p *program.Plan, siblings []*program.Unit) []*program.Unit {
	var used []*program.Unit
	modules := goModules(st.Others)
	seen := map[string]bool{}
	// visit adds a package after those that it imports.
	var visit func(name string, units []*program.Unit)
	visit = func(name string, units []*program.Unit) {
		// The order of the files is that of their init functions.
		units = slices.SortedFunc(slices.Values(units), func(a, b *program.Unit) int { return strings.Compare(a.Path, b.Path) })
		for _, u := range units {
			used = append(used, u)
			p.Put(u.Path, u.Data)
			for _, imported := range u.Imports {
				if seen[imported] {
					continue
				}
				seen[imported] = true
				if importGo(p, imported) {
					continue
				}
				var files []*program.Unit
				for _, folder := range goFolders(modules, imported) {
					if len(files) == 0 {
						files = goFilesIn(st, folder)
					}
				}
				if len(files) > 0 && imported != "main" && program.SafePath(imported) == imported {
					p.Put(path.Join(program.OutFolder, imported+".a"), nil) // makes the folder that the compiler writes in
					visit(imported, files)
				} else {
					lackGo(p, modules, imported)
				}
			}
		}
		flags := embedFlags(p, st.Workspace, units)
		if st.Driver == nil {
			flags = append(flags, goVersionFlag(modules, units[0].Path, p.Tool)...)
		}
		p.Packages = append(p.Packages, program.Package{Package: name, Files: program.PathsOf(units), Flags: flags})
	}
	own := append([]*program.Unit{st.Unit}, siblings...)
	visit("main", own)

	for _, u := range own {
		code := string(u.Data)
		if st.Driver != nil && u.Entry && u.MainAt > u.PackageAt {
			code = code[:u.MainAt] + "student_" + code[u.MainAt:]
		}
		if u.Package != "" {
			code = code[:u.PackageAt] + "main" + code[u.PackageAt+len(u.Package):]
		}
		p.Put(u.Path, []byte(code))
	}
	if st.Package != "main" && st.Package != "" {
		p.Notes = append(p.Notes, "the package "+st.Package+" was compiled as main")
	}
	main := &p.Packages[len(p.Packages)-1]
	p.Put(program.OutFolder+"/stack.go", []byte(stackSource))
	if st.Package != "" {
		main.Files = append(main.Files, program.OutFolder+"/stack.go")
	}
	if st.Driver != nil {
		p.AddDriver(st, ".go")
		main.Files = append(main.Files, p.Main)
		for _, imported := range grammar.Outline(string(st.FilledDriver())).Imports {
			importGo(p, imported)
		}
	}
	slices.Sort(p.Imports)
	p.Imports = slices.Compact(p.Imports)
	return used
}

// lackGo records why an import cannot be had, unless it is a mistake, which the compiler reports.
func lackGo(p *program.Plan, modules []goModule, imported string) {
	host, _, _ := strings.Cut(imported, "/")
	own := slices.ContainsFunc(modules, func(m goModule) bool { return m.name != "" && fspath.Within(imported, m.name) })
	if imported == "C" {
		p.HoldIf("could not import C ", "the program uses cgo, which is not supported here")
	} else if !own && strings.Contains(host, ".") {
		p.HoldIf("could not import "+imported+" ",
			"the program imports "+imported+", and nothing is downloaded here; go mod vendor would put it in the submission")
	}
}

func flushGo(code syntax.Tokens, open, end int) []syntax.Edit {
	switch {
	case code.Are(open-3, "bufio", ".", "NewWriter"):
		return []syntax.Edit{syntax.After(code[open-1], "Size"), syntax.Before(code[end], ", 1")}
	case code.Are(open-3, "bufio", ".", "NewWriterSize"):
		for i := end - 1; i > open; i-- {
			if code[i].Is(",") && code[i].Depth == code[open+1].Depth {
				return []syntax.Edit{syntax.After(code[i], " 1+0*("), syntax.Before(code[end], ")")}
			}
		}
	}
	return nil
}
