package rust

import (
	"cmp"
	_ "embed"
	"maps"
	"path"
	"slices"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/build/langfile"
	"grader/internal/build/program"
	"grader/internal/lang/syntax"
)

//go:embed build.yaml
var buildYAML string

var build = program.Builtin{
	YAML:         buildYAML,
	Installer:    program.Installer{Check: "rustc --version && cc --version", Script: "apt_install rustc gcc libc6-dev"},
	Traits:       langfile.Traits{KattisCodes: []string{"rust"}, KattisExtensions: []string{".rs"}},
	ProjectFiles: []string{"cargo"},

	Link:       linkRust,
	Arrange:    arrangeRust,
	Leniencies: rustLeniencies,
	Flush:      flushRust,
}

// linkRust also keeps the files that cargo run would not start from being entry points.
func linkRust(w *program.Workspace) {
	program.LinkByPath(w)
	crates := cratesOf(w.Others)
	for _, u := range w.Units {
		if c := crateOf(crates, u.Path); c != nil && !u.Given {
			chosen := c.defaultProgram(w.Units)
			if u.Path == c.buildScript() || fspath.Within(u.Path, path.Join(c.folder, "benches")) || chosen != nil && chosen != u {
				u.Entry = false
			}
		}
	}
}

// cargoBuild plans the compiler's runs that Cargo would make.
type cargoBuild struct {
	program.Start
	plan      *program.Plan
	crates    []*crate
	libraries map[*crate]string // the file that each is compiled to; empty while that is being planned
	used      []*program.Unit
}

func arrangeRust(st program.Start, p *program.Plan) []*program.Unit {
	p.CopyAll(st.Workspace)
	if st.Driver != nil {
		p.AddDriver(st, ".rs")
	}
	if slices.ContainsFunc(st.Units, func(u *program.Unit) bool { return text.ContainsAny(string(u.Data), "include_bytes!") }) {
		p.Files = append(p.Files, st.Assets...)
	}
	b := cargoBuild{Start: st, plan: p, crates: cratesOf(st.Others), libraries: map[*crate]string{}, used: []*program.Unit{st.Unit}}
	if st.Runner != nil {
		return testBuild{b, cmp.Or(crateOf(b.crates, st.Path), &crate{folder: "."})}.arrange()
	}
	binary := program.Package{Package: "main", Files: []string{p.Main}}
	if c := crateOf(b.crates, st.Path); c != nil {
		binary, p.Env = b.target(c, "main", p.Main), c.environment()
		if name, file := b.library(c); file != "" {
			binary.Flags = append(binary.Flags, "--extern", name+"="+file)
		}
	}
	binary.Flags = append(binary.Flags, "-o", program.OutFolder+"/program")
	p.Packages = append(p.Packages, binary)
	return program.Closure(b.used...)
}

// target returns how to compile one root file of a package, after planning its dependencies.
func (b *cargoBuild) target(c *crate, name, root string) program.Package {
	target := program.Package{Package: name, Files: []string{root}, Flags: append(c.flags(b.crates), "-L", program.OutFolder)}
	for _, needed := range slices.Sorted(maps.Keys(c.Dependencies)) {
		if local := c.dependency(b.crates, needed); local == nil {
			b.plan.HoldIf("`"+crateName(needed)+"`",
				path.Join(c.folder, "Cargo.toml")+" depends on the crate "+needed+", and nothing is downloaded here")
		} else if _, file := b.library(local); file != "" {
			target.Flags = append(target.Flags, "--extern", crateName(needed)+"="+file)
		}
	}
	if b.plan.Index(c.buildScript()) >= 0 {
		b.plan.HoldIf("not defined at compile time", "it needs "+c.buildScript()+", and build scripts are not run here")
	}
	b.plan.HoldIf("environment variable `CARGO_", "it needs a variable that only Cargo sets, and rustc builds it here")
	return target
}

// library plans a package's library, once. The file is empty if it has none.
func (b *cargoBuild) library(c *crate) (name, file string) {
	name = crateName(cmp.Or(c.Lib.Name, c.name()))
	root := c.unitAt(b.Units, cmp.Or(c.Lib.Path, "src/lib.rs"))
	// A program that says mod lib compiles that file itself.
	if file, planned := b.libraries[c]; planned || root == nil || slices.Contains(program.Closure(b.Unit), root) {
		return name, file
	}
	b.libraries[c] = ""
	file = program.OutFolder + "/lib" + name + ".rlib"
	library := b.target(c, name, root.Path)
	library.Flags = append(library.Flags, "--crate-type=rlib", "-o", file)
	b.plan.Packages, b.used, b.libraries[c] = append(b.plan.Packages, library), append(b.used, root), file
	return name, file
}

// rustLeniencies serve files that come without a Cargo.toml to state their edition.
func rustLeniencies(p *program.Plan) []program.Leniency {
	if len(p.Env) > 0 {
		return nil
	}
	return []program.Leniency{
		{Signs: []string{"Rust 2024"}, Flags: []string{"--edition=2024"}, Warning: "built as Rust 2024"},
		{Signs: []string{"E0782", "E0783", "keyword `async`", "keyword `dyn`", "`try`"},
			Flags: []string{"--edition=2015"}, Warning: "built as Rust 2015"},
	}
}

func flushRust(code syntax.Tokens, open, end int) []syntax.Edit {
	switch name := code.Get(open - 1); {
	case name.Is("!") && code.Get(open-2).Is("print", "write") && !code.Are(open-3, "::"):
		return []syntax.Edit{syntax.Before(code[open-2], "("),
			syntax.After(code[end], ", ::std::io::Write::flush(&mut ::std::io::stdout())).0")}
	case code.Are(open-3, "BufWriter", "::", "new"):
		return []syntax.Edit{syntax.Replace(name, code[open], "with_capacity(0, ")}
	case code.Are(open-3, "BufWriter", "::", "with_capacity"):
		return []syntax.Edit{syntax.After(code[open], "0 * ")}
	}
	return nil
}
