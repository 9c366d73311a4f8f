package rust

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"grader/internal/base/lists"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
)

// testBuild plans what cargo test would compile for one file of the teacher's tests, which is the entry point.
type testBuild struct {
	cargoBuild
	crate *crate
}

func (b testBuild) arrange() []*program.Unit {
	p, module := b.plan, b.Runner.Module
	for _, u := range b.Units {
		if !u.Driving {
			p.Put(u.Path, withoutTests(u.Data, u.Path == module))
		}
	}
	if module != b.Path {
		b.add(module, fmt.Sprintf("include!(%q);", path.Base(b.Path)))
	}
	root, names := b.rootOf(module)
	files := b.declare(root, names)
	library, roots := b.libraryFile(), []string{root}
	if root != library && p.Index(library) >= 0 && !b.read(root).declares("lib") {
		roots = append(roots, library)
	}
	if b.crate.Dependencies == nil {
		b.crate.Dependencies = map[string]any{}
	}
	maps.Copy(b.crate.Dependencies, b.crate.DevDependencies)
	kept := b.prune(roots, append(files, b.Path))

	tests := b.target(b.crate, "grader_tests", root)
	if len(roots) > 1 {
		if name, file := b.library(b.crate); file != "" {
			tests.Flags = append(tests.Flags, "--extern", name+"="+file)
		}
	}
	for i := range p.Packages {
		p.Packages[i].Flags = slices.Concat(p.Packages[i].Flags, b.profile(), []string{"-Zallow-features="})
	}
	prefix := strings.Join(append(names, ""), "::")
	b.add(root, fmt.Sprintf("fn grader_run(tests: &[&grader_driver::Test]) { grader_driver::run(tests, %q, %q, &[%s]) }",
		b.Path, prefix, b.Runner.Doubts))
	// Only an unstable feature lets a runner of ours have the tests. The student's code is allowed no other.
	tests.Flags = slices.Concat(tests.Flags, b.profile(), []string{"--test", "--extern", "grader_driver=" + b.addDriver(),
		"-Zallow-features=custom_test_frameworks", "-Zcrate-attr=feature(custom_test_frameworks)",
		"-Zcrate-attr=test_runner(crate::grader_run)", "-o", program.OutFolder + "/program"})
	p.Packages, p.Env = append(p.Packages, tests), append(b.crate.environment(), "RUSTC_BOOTSTRAP=1")
	return program.Closure(slices.Concat(b.used, lists.Filter(b.Units, func(u *program.Unit) bool { return kept[u.Path] }))...)
}

func (b testBuild) addDriver() (output string) {
	const file = program.OutFolder + "/driver.rs"
	output = program.OutFolder + "/libgrader_driver.rlib"
	b.plan.Put(file, b.Runner.Driver.Data)
	flags := []string{"--edition=2021", "--crate-type=rlib", "-o", program.OutFolder + "/program"}
	b.plan.Parts = []program.Part{{Package: program.Package{Package: "grader_driver", Files: []string{file}, Flags: flags},
		Env: []string{"RUSTC_BOOTSTRAP=1"}, Reads: []string{file}, Output: output, Ours: true}}
	return output
}

// profile returns the optimisation that the manifest asks for in tests, unless the problem has flags of its own.
func (b testBuild) profile() []string {
	level := cmp.Or(b.crate.Profile["test"].Level, b.crate.Profile["dev"].Level)
	if level == nil || b.ProblemFlags {
		return nil
	}
	return []string{fmt.Sprint("-Copt-level=", level)}
}

func (b testBuild) libraryFile() string {
	return path.Join(b.crate.folder, cmp.Or(b.crate.Lib.Path, "src/lib.rs"))
}

func (b testBuild) read(file string) source {
	if i := b.plan.Index(file); i >= 0 {
		return parse(b.plan.Files[i].Data)
	}
	return source{}
}

// add puts a line at the end of a file, which need not exist.
func (b testBuild) add(file, line string) {
	b.plan.Put(file, slices.Concat(b.read(file).data, []byte("\n"+line+"\n")))
}

// rootOf returns the root of the crate that a file belongs to, and the modules that lead from there to it.
func (b testBuild) rootOf(file string) (root string, names []string) {
	root = b.libraryFile()
	main := path.Join(b.crate.folder, "src/main.rs")
	below, inside := strings.CutPrefix(file, path.Join(b.crate.folder, "src")+"/")
	if !inside || file == root || file == main || strings.HasPrefix(below, "bin/") {
		return file, nil
	}
	names = strings.Split(strings.TrimSuffix(strings.TrimSuffix(below, ".rs"), "/mod"), "/")
	lacksLibrary := b.plan.Index(root) < 0 && b.plan.Index(main) >= 0
	if lacksLibrary || !b.read(root).declares(names[0]) && b.read(main).declares(names[0]) {
		root = main
	}
	return root, names
}

// declare makes sure that each module on the way to the tests is there, and returns their files.
// A student may have handed in one folder of the crate, or taken the tests' line out.
func (b testBuild) declare(root string, names []string) []string {
	files, folder := []string{root}, path.Dir(root)
	for i, name := range names {
		parent := files[i]
		if b.plan.Index(parent) < 0 {
			for _, f := range b.plan.Files {
				stem, isCode := strings.CutSuffix(path.Base(f.Path), ".rs")
				if isCode && path.Dir(f.Path) == folder && f.Path != b.Path && !slices.Contains([]string{"main", "lib", "mod"}, stem) {
					b.add(parent, "pub mod "+stem+";")
				}
			}
		}
		s, own := b.read(parent), cmp.Or(b.fileOf(folder, name), path.Join(folder, name, "mod.rs"))
		if own == b.Path || !s.declares(name) {
			others := lists.Filter(s.items, func(it item) bool { declared, _ := s.module(it); return declared == name })
			b.plan.Put(parent, syntax.Edited(s.data, lists.Map(others, s.turnOff)...))
			b.add(parent, "pub mod "+name+";")
		}
		files, folder = append(files, own), path.Join(folder, name)
	}
	return files
}

func (b testBuild) fileOf(folder, module string) string {
	for _, file := range []string{path.Join(folder, module+".rs"), path.Join(folder, module, "mod.rs")} {
		if b.plan.Index(file) >= 0 {
			return file
		}
	}
	return ""
}

// prune turns off the modules that were not handed in. If the package depends on crates that are not here, it also
// turns off those that the tests do not lead to, since one crate may hold all of a course's assignments.
func (b testBuild) prune(roots, needed []string) (kept map[string]bool) {
	lacksCrates := slices.ContainsFunc(slices.Collect(maps.Keys(b.crate.Dependencies)), func(name string) bool {
		return b.crate.dependency(b.crates, name) == nil
	})
	type declaration struct {
		parent, name, file string
		edit               syntax.Edit
	}
	var declared []declaration
	var uses mentions
	kept = map[string]bool{}
	for queue := slices.Concat(roots, needed); len(queue) > 0; {
		for _, file := range queue {
			if kept[file] {
				continue
			}
			kept[file] = true
			s, folder := b.read(file), strings.TrimSuffix(file, ".rs")
			if slices.Contains(roots, file) || path.Base(file) == "mod.rs" {
				folder = path.Dir(file)
			}
			for _, it := range s.items {
				marks := s.code[it.from:it.head]
				if name, apart := s.module(it); !apart || marks.Has("path") {
					uses.add(s.code[it.from:it.to])
				} else {
					declared = append(declared, declaration{file, name, b.fileOf(folder, name), s.turnOff(it)})
				}
			}
		}
		queue = nil
		for _, d := range declared {
			if d.file != "" && !kept[d.file] && (!lacksCrates || uses.words[d.name] || uses.mayNeed(b.read(d.file))) {
				queue = append(queue, d.file)
			}
		}
	}
	edits := map[string][]syntax.Edit{}
	for _, d := range declared {
		if !kept[d.file] && (d.file != "" || !uses.words[d.name]) {
			edits[d.parent] = append(edits[d.parent], d.edit)
		}
	}
	for file, list := range edits {
		b.plan.Put(file, syntax.Edited(b.read(file).data, list...))
	}
	return kept
}

// mentions is what some code mentions, and the types that it defines.
type mentions struct{ words, types map[string]bool }

func (n *mentions) add(code syntax.Tokens) {
	if n.words == nil {
		n.words, n.types = map[string]bool{}, map[string]bool{}
	}
	for i, t := range code {
		n.words[t.Text] = true
		if code.Get(i-1).Is("struct", "enum", "trait") {
			n.types[t.Text] = true
		}
	}
}

// mayNeed reports whether the code may use a module without naming it: through an impl, or a macro.
func (n *mentions) mayNeed(s source) bool {
	return slices.ContainsFunc(s.items, func(it item) bool {
		code := s.code[it.head:it.to]
		head := code[:max(0, slices.IndexFunc(code, func(t syntax.Token) bool { return t.Is("{") }))]
		extends := code.Are(0, "impl") && slices.ContainsFunc(head, func(t syntax.Token) bool { return n.types[t.Text] })
		return extends || code.Are(0, "macro_rules") && n.words[code.Get(2).Text]
	})
}
