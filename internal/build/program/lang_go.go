package program

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
)

var goTraits = traits{link: dropOtherPlatforms, arrange: arrangeGo, leniencies: goLeniencies, forBuild: standardLibrary, envIsForRuns: true}

func arrangeGo(st start, p *Plan) []*unit {
	siblings := filter(st.goFilesIn(path.Dir(st.Path)), func(u *unit) bool { return u.Package == st.Package && !u.clashesWith(st.unit) })
	drafts := filter(siblings, func(u *unit) bool { return !u.given })
	if len(drafts) > 0 && !st.given {
		// As with go run FILE, the other files may be drafts that do not compile, or that define the same names.
		alone := *p
		used := arrangeGoMain(st, &alone, filter(siblings, func(u *unit) bool { return u.given }))
		alone.record(used)
		alone.Notes = append(alone.Notes, "built without "+text.List(pathsOf(drafts)))
		p.fallback = alone.withKey()
	}
	return arrangeGoMain(st, p, siblings)
}

// goFilesIn returns the files that a package in a folder may have, besides an entry point.
func (st start) goFilesIn(folder string) []*unit {
	return filter(st.units, func(u *unit) bool {
		return path.Dir(u.Path) == folder && u != st.unit && !u.Entry && u.Package != "" && !strings.HasSuffix(u.Path, "_test.go")
	})
}

// arrangeGoMain plans the package main, of the entry point and its siblings, and what it imports.
func arrangeGoMain(st start, p *Plan, siblings []*unit) []*unit {
	var used []*unit
	modules := goModules(st.others)
	seen := map[string]bool{}
	// visit adds a package after those that it imports.
	var visit func(name string, units []*unit)
	visit = func(name string, units []*unit) {
		// The order of the files is that of their init functions.
		units = slices.SortedFunc(slices.Values(units), func(a, b *unit) int { return strings.Compare(a.Path, b.Path) })
		for _, u := range units {
			used = append(used, u)
			p.put(u.Path, u.Data)
			for _, imported := range u.Imports {
				if seen[imported] {
					continue
				}
				seen[imported] = true
				if p.importGo(imported) {
					continue
				}
				var files []*unit
				for _, folder := range goFolders(modules, imported) {
					if len(files) == 0 {
						files = st.goFilesIn(folder)
					}
				}
				if len(files) > 0 && imported != "main" && safePath(imported) == imported {
					p.put(path.Join(outFolder, imported+".a"), nil) // makes the folder that the compiler writes in
					visit(imported, files)
				} else {
					p.lackGo(modules, imported)
				}
			}
		}
		flags := p.embedFlags(st.workspace, units)
		if st.driver == nil {
			flags = append(flags, goVersionFlag(modules, units[0].Path, p.tool)...)
		}
		p.Packages = append(p.Packages, sources{Package: name, Files: pathsOf(units), Flags: flags})
	}
	own := append([]*unit{st.unit}, siblings...)
	visit("main", own)

	for _, u := range own {
		code := string(u.Data)
		if st.driver != nil && u.Entry && u.MainAt > u.PackageAt {
			code = code[:u.MainAt] + "student_" + code[u.MainAt:]
		}
		if u.Package != "" {
			code = code[:u.PackageAt] + "main" + code[u.PackageAt+len(u.Package):]
		}
		p.put(u.Path, []byte(code))
	}
	if st.Package != "main" && st.Package != "" {
		p.Notes = append(p.Notes, "the package "+st.Package+" was compiled as main")
	}
	main := &p.Packages[len(p.Packages)-1]
	p.put(outFolder+"/stack.go", embeddedFile("support/stack.go.txt"))
	if st.Package != "" {
		main.Files = append(main.Files, outFolder+"/stack.go")
	}
	if st.driver != nil {
		p.addDriver(st, ".go")
		main.Files = append(main.Files, p.Main)
		for _, imported := range st.traits.Outline(string(st.filledDriver())).Imports {
			p.importGo(imported)
		}
	}
	slices.Sort(p.Imports)
	p.Imports = slices.Compact(p.Imports)
	return used
}

// lackGo records why an import cannot be had, unless it is a mistake, which the compiler reports.
func (p *Plan) lackGo(modules []goModule, imported string) {
	host, _, _ := strings.Cut(imported, "/")
	own := slices.ContainsFunc(modules, func(m goModule) bool { return m.name != "" && fspath.Within(imported, m.name) })
	if imported == "C" {
		p.Obstacles = append(p.Obstacles, obstacle{"could not import C ", "the program uses cgo, which is not supported here"})
	} else if !own && strings.Contains(host, ".") {
		p.Obstacles = append(p.Obstacles, obstacle{"could not import " + imported + " ",
			"the program imports " + imported + ", and nothing is downloaded here; go mod vendor would put it in the submission"})
	}
}

// importGo records an import if it is a standard package, and reports whether it is.
func (p *Plan) importGo(name string) bool {
	parts := strings.Split(name, "/")
	if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789/") != "" || slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"", "cmd", "internal", "vendor", "testdata", "builtin", "unsafe"}, part)
	}) {
		return false
	}
	files, _ := os.ReadDir(filepath.Join(p.tool.Home, "src", name))
	standard := slices.ContainsFunc(files, func(f os.DirEntry) bool { return path.Ext(f.Name()) == ".go" })
	if standard {
		p.Imports = append(p.Imports, name)
	}
	return standard
}

// standardLibrary is the compiled standard packages that a Go program needs, in a
// folder that the compiler and linker search. Most programs share one.
func standardLibrary(p *Plan) *prebuiltSpec {
	packages := append([]string{"bufio", "bytes", "cmp", "container/heap", "container/list", "errors", "fmt", "io", "log", "math",
		"math/bits", "os", "runtime", "runtime/debug", "slices", "sort", "strconv", "strings", "sync", "syscall", "time", "unicode"}, p.Imports...)
	slices.Sort(packages)
	packages = slices.Compact(packages)
	return &prebuiltSpec{
		key:      digest.Of("std", p.tool, packages),
		required: true,
		make: func(ctx context.Context, _ *Host, dir string) error {
			return exportPackages(ctx, p.tool, packages, dir)
		},
		flags: func(dir string) []string { return []string{dir} },
	}
}

// exportPackages runs outside the sandbox, so that it can use what the user's own Go cache already holds.
func exportPackages(ctx context.Context, tool *toolchain, packages []string, dir string) error {
	list := append([]string{tool.Path, "list", "-e", "-export", "-deps", "-f", "{{if .Export}}package {{.ImportPath}} {{.Export}}{{end}}"}, packages...)
	env := []string{"GOROOT=" + tool.Home, "GOOS=", "GOARCH=", "GOENV=off", "GOFLAGS=", "GOEXPERIMENT=", "GOWORK=off", "GOPROXY=off", "CGO_ENABLED=0"}
	out, err := runTrusted(ctx, list, env...)
	if err != nil || !strings.Contains(out, "package runtime ") {
		private := filepath.Join(dir, "cache")
		defer os.RemoveAll(private) //nolint:errcheck // it only takes space
		if out, err = runTrusted(ctx, list, append(env, "GOCACHE="+private, "GOTMPDIR="+dir)...); err != nil {
			return err
		}
	}
	found := map[string]bool{}
	for line := range strings.Lines(out) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 3)
		if len(words) < 3 || words[0] != "package" {
			continue
		}
		data, err := os.ReadFile(words[2])
		if err == nil {
			err = writeFile(filepath.Join(dir, words[1]+".a"), data)
		}
		if err != nil {
			return err
		}
		found[words[1]] = true
	}
	for _, name := range []string{"runtime", "runtime/debug", "fmt"} {
		if !found[name] {
			return fmt.Errorf("%s cannot compile its own package %s", tool.Path, name)
		}
	}
	return nil
}
