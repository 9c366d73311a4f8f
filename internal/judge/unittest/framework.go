// Package unittest knows the unit-test frameworks. It lists the tests of a file from its source alone,
// gives a submission the driver that runs them, and reads what that driver reports.
package unittest

import (
	"embed"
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

//go:embed frameworks.yaml drivers
var embedded embed.FS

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
	root, _ := yamlfile.Read(embedded, "frameworks.yaml", "frameworks.yaml", &errs)
	for _, entry := range root.Entries() {
		all = append(all, read(entry, Framework{Name: entry.Name}))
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
	if f.Language == "" || f.Driver == "" || f.Finder+f.Pattern == "" {
		v.Fail("add them, or start from another with like: NAME", "a framework needs language, driver, and pattern or finder")
	}
	return f
}

func read(v yamlfile.Value, f Framework) Framework {
	words := map[string]*string{"language": &f.Language, "driver": &f.Driver, "class": &f.Class, "package": &f.Package}
	lists := map[string]*[]string{"imports": &f.Imports, "needs": &f.Needs, "classpath": &f.Classpath, "link": &f.Link}
	for _, entry := range v.Map("like", "language", "imports", "finder", "pattern", "driver", "startup", "needs", "class", "classpath", "link", "package") {
		switch key := entry.Name; {
		case words[key] != nil:
			*words[key] = entry.String()
		case lists[key] != nil:
			*lists[key] = entry.Words()
		case key == "finder":
			f.Finder, f.Pattern = entry.Choice("unittest", "pytest", "junit", "go", "googletest"), ""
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
	return submission.Library{Name: f.Name, Language: f.Language, Needs: f.Needs, Class: f.Class, Classpath: f.Classpath, Link: f.Link, Package: f.Package}
}

func (f Framework) driver() string {
	if f.Source != nil {
		return string(f.Source)
	}
	data, _ := embedded.ReadFile(path.Join("drivers", f.Driver)) // a test runs each
	common, _ := embedded.ReadFile("drivers/Common.java")
	return strings.Replace(string(data), "{{common}}", string(common), 1)
}

// importsOf lists what a source file imports or includes.
func importsOf(l *syntax.Language, src string) []string {
	if l == nil {
		return nil
	}
	o := l.Outline(src)
	return slices.Concat(o.Imports, o.Headers)
}
