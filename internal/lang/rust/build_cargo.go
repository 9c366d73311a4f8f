package rust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"grader/internal/base/fspath"
	"grader/internal/base/lists"
	"grader/internal/base/text"
	"grader/internal/build/program"
	"grader/internal/submission"
)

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

	DevDependencies map[string]any `toml:"dev-dependencies"`
	Profile         map[string]struct {
		Level any `toml:"opt-level"`
	}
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
		holds := c.folder == "." || fspath.Within(file, c.folder)
		if holds && c.name() != "" && (found == nil || len(c.folder) >= len(found.folder)) {
			found = c
		}
	}
	return found
}

func asString(value any) string {
	s, _ := value.(string)
	return s
}

func crateName(name string) string {
	return strings.ReplaceAll(program.SafePath(path.Base(name)), "-", "_")
}

func (c *crate) name() string { return asString(c.Package.Name) }

func (c *crate) buildScript() string {
	return path.Join(c.folder, cmp.Or(asString(c.Package.Build), "build.rs"))
}

// defaultProgram returns the file that default-run names.
func (c *crate) defaultProgram(units []*program.Unit) *program.Unit {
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

func (c *crate) unitAt(units []*program.Unit, files ...string) *program.Unit {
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
		features = append(features, lists.Filter(c.Features[features[i]], func(f string) bool { return !slices.Contains(features, f) })...)
	}
	return flags
}

// environment returns the variables that env! commonly asks Cargo for.
func (c *crate) environment() []string {
	authors, _ := c.Package.Authors.([]any)
	return lists.Map([]string{"PKG_NAME=" + c.name(), "PKG_VERSION=" + cmp.Or(asString(c.Package.Version), "0.0.0"),
		"PKG_DESCRIPTION=" + asString(c.Package.Description),
		"PKG_AUTHORS=" + strings.Join(lists.Map(authors, asString), ":"), "MANIFEST_DIR=" + c.folder},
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
