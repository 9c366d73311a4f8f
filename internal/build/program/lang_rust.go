package program

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission"
)

var rustTraits = traits{link: linkRust, arrange: arrangeRust, leniencies: rustLeniencies}

// crate is a folder with a Cargo.toml.
type crate struct {
	folder  string
	Package struct {
		Name, Description       any // each may be a table that points to the workspace
		Edition, Version, Build any
		Authors                 any
		DefaultRun              string `toml:"default-run"`
	}
	Workspace struct {
		Package      struct{ Edition string }
		Dependencies map[string]any
	}
	Lib          struct{ Name, Path string }
	Bin          []struct{ Name, Path string }
	Features     map[string][]string
	Dependencies map[string]any
}

// cratesOf reads the manifests. One that Cargo would refuse counts as absent.
func cratesOf(files []submission.File) (crates []*crate) {
	for _, f := range files {
		if path.Base(f.Path) != "Cargo.toml" {
			continue
		}
		c := &crate{folder: path.Dir(f.Path)}
		if data, _ := submission.RepairText(f.Data); toml.Unmarshal(data, c) == nil {
			crates = append(crates, c)
		}
	}
	return crates
}

// crateOf returns the innermost package that holds a file, or nil.
func crateOf(crates []*crate, file string) (found *crate) {
	for _, c := range crates {
		if c.name() != "" && (c.folder == "." || fspath.Within(file, c.folder)) && (found == nil || len(c.folder) >= len(found.folder)) {
			found = c
		}
	}
	return found
}

func asString(value any) string {
	s, _ := value.(string)
	return s
}

func crateName(name string) string { return strings.ReplaceAll(safePath(path.Base(name)), "-", "_") }

func (c *crate) name() string { return asString(c.Package.Name) }

func (c *crate) buildScript() string {
	return path.Join(c.folder, cmp.Or(asString(c.Package.Build), "build.rs"))
}

// defaultProgram returns the file that default-run names.
func (c *crate) defaultProgram(units []*unit) *unit {
	name := c.Package.DefaultRun
	files := []string{"src/bin/" + name + ".rs", "src/bin/" + name + "/main.rs"}
	if name == c.name() {
		files = append(files, "src/main.rs")
	}
	for _, bin := range c.Bin {
		if bin.Name == name {
			files = append(files, bin.Path)
		}
	}
	return c.unitAt(units, files...)
}

func (c *crate) unitAt(units []*unit, files ...string) *unit {
	for _, u := range units {
		if slices.ContainsFunc(files, func(file string) bool { return u.Path == path.Join(c.folder, file) }) {
			return u
		}
	}
	return nil
}

// flags returns what Cargo tells the compiler of a package's edition and default features.
func (c *crate) flags(crates []*crate) []string {
	edition := asString(c.Package.Edition)
	if c.Package.Edition == nil {
		edition = "2015"
	}
	for _, outer := range crates {
		edition = cmp.Or(edition, outer.Workspace.Package.Edition)
	}
	flags := []string{"--edition=" + text.OneLine(cmp.Or(edition, "2021"))}
	features := slices.Clone(c.Features["default"])
	for i := 0; i < len(features); i++ {
		if !strings.ContainsAny(features[i], ":/\"\\\x00") {
			flags = append(flags, "--cfg", `feature="`+features[i]+`"`)
		}
		features = append(features, filter(c.Features[features[i]], func(f string) bool { return !slices.Contains(features, f) })...)
	}
	return flags
}

// environment returns the variables that env! commonly asks Cargo for.
func (c *crate) environment() []string {
	authors, _ := c.Package.Authors.([]any)
	return wordsOf([]string{"PKG_NAME=" + c.name(), "PKG_VERSION=" + cmp.Or(asString(c.Package.Version), "0.0.0"),
		"PKG_DESCRIPTION=" + asString(c.Package.Description), "PKG_AUTHORS=" + strings.Join(wordsOf(authors, asString), ":"), "MANIFEST_DIR=" + c.folder},
		func(variable string) string { return "CARGO_" + text.OneLine(variable) })
}

// dependency returns the package of the submission that a dependency's path leads to, or nil.
func (c *crate) dependency(crates []*crate, name string) *crate {
	for _, from := range slices.Concat([]*crate{c}, crates) {
		declared := from.Workspace.Dependencies[name]
		if from == c && declared == nil {
			declared = c.Dependencies[name]
		}
		table, _ := declared.(map[string]any)
		for _, other := range crates {
			if table["path"] != nil && other.folder == path.Join(from.folder, asString(table["path"])) {
				return other
			}
		}
	}
	return nil
}

// linkRust also keeps the files that cargo run would not start from being entry points.
func linkRust(w *workspace) {
	linkByPath(w)
	crates := cratesOf(w.others)
	for _, u := range w.units {
		if c := crateOf(crates, u.Path); c != nil && !u.given {
			chosen := c.defaultProgram(w.units)
			if u.Path == c.buildScript() || fspath.Within(u.Path, path.Join(c.folder, "benches")) || chosen != nil && chosen != u {
				u.Entry = false
			}
		}
	}
}

// cargoBuild plans the compiler's runs that Cargo would make.
type cargoBuild struct {
	start
	plan      *Plan
	crates    []*crate
	libraries map[*crate]string // the file that each is compiled to; empty while that is being planned
	used      []*unit
}

func arrangeRust(st start, p *Plan) []*unit {
	p.copyAll(st.workspace)
	if st.driver != nil {
		p.addDriver(st, ".rs")
	}
	if slices.ContainsFunc(st.units, func(u *unit) bool { return holdsAny(u.Data, []string{"include_bytes!"}) }) {
		p.files = append(p.files, st.assets...)
	}
	b := cargoBuild{start: st, plan: p, crates: cratesOf(st.others), libraries: map[*crate]string{}, used: []*unit{st.unit}}
	program := sources{Package: "main", Files: []string{p.Main}}
	if c := crateOf(b.crates, st.Path); c != nil {
		program, p.Env = b.target(c, "main", p.Main), c.environment()
		if name, file := b.library(c); file != "" {
			program.Flags = append(program.Flags, "--extern", name+"="+file)
		}
	}
	program.Flags = append(program.Flags, "-o", outFolder+"/program")
	p.Packages = append(p.Packages, program)
	return closure(b.used...)
}

// target returns how to compile one root file of a package, after planning its dependencies.
func (b *cargoBuild) target(c *crate, name, root string) sources {
	target := sources{Package: name, Files: []string{root}, Flags: append(c.flags(b.crates), "-L", outFolder)}
	for _, needed := range slices.Sorted(maps.Keys(c.Dependencies)) {
		if local := c.dependency(b.crates, needed); local == nil {
			b.plan.Obstacles = append(b.plan.Obstacles, obstacle{"`" + crateName(needed) + "`",
				path.Join(c.folder, "Cargo.toml") + " depends on the crate " + needed + ", and nothing is downloaded here"})
		} else if _, file := b.library(local); file != "" {
			target.Flags = append(target.Flags, "--extern", crateName(needed)+"="+file)
		}
	}
	if b.plan.index(c.buildScript()) >= 0 {
		b.plan.Obstacles = append(b.plan.Obstacles, obstacle{"not defined at compile time", "it needs " + c.buildScript() + ", and build scripts are not run here"})
	}
	b.plan.Obstacles = append(b.plan.Obstacles, obstacle{"environment variable `CARGO_", "it needs a variable that only Cargo sets, and rustc builds it here"})
	return target
}

// library plans a package's library, once. The file is empty if it has none.
func (b *cargoBuild) library(c *crate) (name, file string) {
	name = crateName(cmp.Or(c.Lib.Name, c.name()))
	root := c.unitAt(b.units, cmp.Or(c.Lib.Path, "src/lib.rs"))
	// A program that says mod lib compiles that file itself.
	if file, planned := b.libraries[c]; planned || root == nil || slices.Contains(closure(b.unit), root) {
		return name, file
	}
	b.libraries[c] = ""
	file = outFolder + "/lib" + name + ".rlib"
	library := b.target(c, name, root.Path)
	library.Flags = append(library.Flags, "--crate-type=rlib", "-o", file)
	b.plan.Packages, b.used, b.libraries[c] = append(b.plan.Packages, library), append(b.used, root), file
	return name, file
}

// rustLeniencies serve files that come without a Cargo.toml to state their edition.
func rustLeniencies(p *Plan) []leniency {
	if len(p.Env) > 0 {
		return nil
	}
	return []leniency{
		{signs: []string{"Rust 2024"}, flags: []string{"--edition=2024"}, warning: "built as Rust 2024"},
		{signs: []string{"E0782", "E0783", "keyword `async`", "keyword `dyn`", "`try`"}, flags: []string{"--edition=2015"}, warning: "built as Rust 2015"},
	}
}
