// Package unittest knows the unit-test frameworks. It gives a program the driver that runs a file's tests, and reads what
// that driver reports. A run on a solution lists the tests; with no solution, a finder reads them from the source.
// Each family of frameworks has a folder below this one, and a line in internal/builtin/frameworks.go.
package unittest

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Framework is one entry of frameworks.yaml, or a problem's own description.
type Framework struct {
	Name     string        `digest:"Framework.Name"`
	Path     string        `digest:"Framework.Path"`     // of a problem's own description
	Language string        `digest:"Framework.Language"` // an id of the language table
	Imports  []string      `digest:"Framework.Imports"`  // the starts of the imports that give it away
	Finder   string        `digest:"Framework.Finder"`   // one of finders; or else
	Pattern  string        `digest:"Framework.Pattern"`  // whose first group is the name of a test
	Driver   string        `digest:"Framework.Driver"`   // a file of drivers/, or a path in the problem
	Source   []byte        `digest:"Framework.Source"`   // of a driver that is the problem's
	Startup  time.Duration `digest:"Framework.Startup"`

	Needs     []string `digest:"Framework.Needs"` // patterns, of which one must match a file of this machine
	Class     string   `digest:"Framework.Class"` // a class by which a jar of the problem's is known to hold the framework
	Classpath []string `digest:"Framework.Classpath"`
	Link      []string `digest:"Framework.Link"`
	Package   string   `digest:"Framework.Package"` // Debian's name for it
}

// Builtin lists the built-in frameworks, in the order in which a file is tried.
var Builtin = sync.OnceValue(func() (all []Framework) {
	var errs yamlfile.Errors
	for _, family := range families {
		if family.Files == nil {
			continue
		}
		root, _ := yamlfile.Read(family.Files, "frameworks.yaml", "frameworks.yaml", &errs)
		for _, entry := range root.Entries() {
			all = append(all, read(entry, Framework{Name: entry.Name}))
		}
	}
	if errs.Any() {
		panic(errs.Err())
	}
	return all
})

// Names lists the built-in frameworks.
func Names() (names []string) {
	for _, f := range Builtin() {
		names = append(names, f.Name)
	}
	return names
}

// Named returns a built-in framework, or the zero value.
func Named(name string) Framework {
	if i := slices.Index(Names(), name); i >= 0 {
		return Builtin()[i]
	}
	return Framework{}
}

// Describe reads a problem's description of a framework. readFile gets the value that names its driver.
func Describe(file string, v yamlfile.Value, readFile func(yamlfile.Value) []byte) Framework {
	m := v.Entries()
	f := Named(m.Get("like").Choice(Names()...))
	f.Name, f.Path = fspath.Stem(file), file
	f = read(v, f)
	if driver := m.Get("driver"); driver.Present() {
		f.Source = readFile(driver)
	}
	if !regexp.MustCompile(`^([a-z0-9][a-z0-9.+-]*[a-z0-9+])?$`).MatchString(f.Package) { // an export hands it to a shell
		m.Get("package").Fail("write one name, such as python3-pytest", "package is not the name of a Debian package")
	}
	if f.Language == "" || f.Driver == "" {
		v.Fail("add them, or start from another with like: NAME", "a framework needs language and driver")
	}
	return f
}

func read(v yamlfile.Value, f Framework) Framework {
	words := map[string]*string{"language": &f.Language, "driver": &f.Driver, "class": &f.Class, "package": &f.Package}
	lists := map[string]*[]string{"imports": &f.Imports, "needs": &f.Needs, "classpath": &f.Classpath, "link": &f.Link}
	keys := []string{"like", "language", "imports", "finder", "pattern", "driver", "startup",
		"needs", "class", "classpath", "link", "package"}
	for _, entry := range v.Map(keys...) {
		switch key := entry.Name; {
		case words[key] != nil:
			*words[key] = entry.String()
		case lists[key] != nil:
			*lists[key] = entry.Words()
		case key == "finder":
			var names []string
			for _, finder := range finders() {
				names = append(names, finder.Name)
			}
			f.Finder, f.Pattern = entry.Choice(names...), ""
		case key == "pattern":
			f.Finder, f.Pattern = "", entry.String()
			if pattern, err := regexp.Compile(f.Pattern); err != nil || pattern.NumSubexp() == 0 {
				entry.Fail(`write one such as 'test\("([^"]+)"'`, "pattern must be an RE2 pattern whose first group is a test's name")
				f.Pattern = ""
			}
		case key == "startup":
			var err error
			if f.Startup, err = time.ParseDuration(entry.String()); err != nil || f.Startup < 0 || f.Startup > time.Minute {
				entry.Fail("write a time such as 500ms", "startup must be a time of at most a minute")
			}
		}
	}
	return f
}

// Library is what a build needs of the machine.
func (f Framework) Library() submission.Library {
	return submission.Library{Name: f.Name, Language: f.Language, Needs: f.Needs,
		Class: f.Class, Classpath: f.Classpath, Link: f.Link, Package: f.Package, Runtime: f.Support().Runtime,
		Startup: f.Startup, Training: builtinDriver("Training" + f.Driver)}
}

func (f Framework) driver() string {
	if f.Source != nil {
		return string(f.Source)
	}
	return builtinDriver(f.Driver)
}

// builtinDriver returns a file of some family's drivers/, or "".
func builtinDriver(name string) string {
	for _, family := range families {
		if family.Files == nil {
			continue
		}
		if data, err := fs.ReadFile(family.Files, path.Join("drivers", name)); err == nil {
			common, _ := fs.ReadFile(family.Files, path.Join("drivers", family.Common)) // most have none
			return strings.Replace(string(data), "{{common}}", string(common), 1)
		}
	}
	return ""
}

// finder is the zero value for a framework with a pattern.
func (f Framework) finder() Finder {
	for _, finder := range finders() {
		if finder.Name == f.Finder {
			return finder
		}
	}
	return Finder{}
}

// NeedsScope reports whether the name of a test means little without its suite.
func (f Framework) NeedsScope() bool { return f.finder().NeedScope }

// ImportsOf lists what a source file imports or includes.
func ImportsOf(l *syntax.Language, src string) []string {
	if l == nil {
		return nil
	}
	o := l.Outline(src)
	return slices.Concat(o.Imports, o.Headers)
}
