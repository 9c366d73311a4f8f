package dpkg

import (
	"os"
	"path"
	"slices"
	"strings"
)

// Packages describes those that a problem asks for.
type Packages struct {
	Files
	Missing []string
	Jars    []string // of the Java libraries among them, and of what those depend on
}

// Here reports whether this system keeps its packages with dpkg.
func Here() bool {
	_, err := os.Stat(statusFile)
	return err == nil
}

// Find looks packages up by name. Root is "" but in tests.
func Find(root string, names []string) (found Packages) {
	d := open(root)
	var installed, libraries []*record
	for _, name := range names {
		p := d.provider(name)
		if p == nil {
			found.Missing = append(found.Missing, name)
			continue
		}
		installed = append(installed, p)
		if strings.HasPrefix(name, "lib") && strings.HasSuffix(name, "-java") {
			libraries = append(libraries, p)
		}
	}
	for _, p := range d.withDependencies(libraries) {
		for name := range strings.SplitSeq(string(p.list), "\n") {
			if path.Dir(name) == "/usr/share/java" && path.Ext(name) == ".jar" && d.target(name) == "" {
				found.Jars = append(found.Jars, root+name)
			}
		}
	}
	found.Files = d.filesOf(d.withDependencies(installed))
	return found
}

// provider returns the installed package that has a name, or else the first that stands in for it.
func (d *database) provider(name string) (first *record) {
	if p := d.packages[name]; p != nil && p.installed {
		return p
	}
	for _, p := range d.packages {
		if p.installed && slices.Contains(p.provides, name) && (first == nil || p.name < first.name) {
			first = p
		}
	}
	return first
}
