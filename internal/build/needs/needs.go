// Package needs installs the packages that a problem asks for into the cache, and finds them there.
// Only Install runs an installer, which works outside the sandbox with the user's own settings.
package needs

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission/junk"
)

// Tool is a package manager.
type Tool struct {
	Name    string // its key under needs
	Example string // of a package's name
	For     string // the interpreter or compiler that its packages are for

	isFile    func(name string) bool // or else a lone word names a package
	isPackage func(name string) bool
	// local lists what a file of needs names on disk, as paths from its folder.
	local   func(fsys fs.FS, file string, data []byte) ([]reference, error)
	install func(ctx context.Context, j job) error
	offer   func(m *Met, dir string, files []string)
}

// reference is a file or folder that a file of needs names.
type reference struct {
	path     string
	optional bool
	follow   bool // it is a file of needs too
}

// Tools are those that setup runs.
var Tools = []*Tool{pip, npm, maven}

// Named returns the tool with a name, or nil.
func Named(name string) *Tool {
	if i := slices.IndexFunc(Tools, func(t *Tool) bool { return t.Name == name }); i >= 0 {
		return Tools[i]
	}
	return nil
}

// IsFile reports whether a lone word is meant as a file of needs.
func (t *Tool) IsFile(word string) bool { return t.isFile(word) }

// IsPackage reports whether a word names a package, and so could not pass for an option or a path.
func (t *Tool) IsPackage(word string) bool { return t.isPackage(word) }

// IsDebianPackage is IsPackage for apt, which would take a final - as an order to remove.
func IsDebianPackage(word string) bool { return debianName().MatchString(word) }

var debianName = text.Pattern(`^[a-z0-9][a-z0-9+.-]*[a-z0-9+]$`)

const largestList = 16 << 20

// readList returns a file of needs as plain text.
func readList(fsys fs.FS, file string) ([]byte, error) {
	data, err := fspath.ReadAtMost(fsys.Open, file, largestList+1)
	if len(data) > largestList {
		return nil, fmt.Errorf("%s is larger than %s", file, text.Size(largestList))
	}
	data, _ = text.Decode(data)
	return text.LF(data), err
}

// Files lists a file of needs, and then each file of the problem that installing it reads.
func (t *Tool) Files(fsys fs.FS, file string) ([]string, error) {
	files, lists := []string{file}, []string{file}
	add := func(name string) error {
		if !slices.Contains(files, name) {
			files = append(files, name)
		}
		return nil
	}
	for i := 0; i < len(lists); i++ {
		data, err := readList(fsys, lists[i])
		if err != nil {
			return nil, err
		}
		named, err := t.local(fsys, lists[i], data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lists[i], err)
		}
		for _, r := range named {
			name := path.Join(path.Dir(lists[i]), r.path)
			_, err := fs.Stat(fsys, name)
			switch {
			case err != nil && r.optional:
				continue
			case !fs.ValidPath(name):
				return nil, fmt.Errorf("%s names %q, which is outside the problem's folder", lists[i], r.path)
			case name == "." || fspath.Within(path.Dir(file), name):
				return nil, fmt.Errorf("%s names its own folder as %q, so submissions could read all that is in it", lists[i], r.path)
			case err != nil:
				return nil, fmt.Errorf("%s names %q: %w", lists[i], r.path, fspath.Cause(err))
			case r.follow && !slices.Contains(lists, name):
				lists = append(lists, name)
			}
			if err := fspath.EachFile(fsys, name, junk.Generated, add); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// Need is what one tool is to install on this machine.
type Need struct {
	Tool     *Tool
	Packages []string // by name; or else
	Files    []string // as Tool.Files gives them
	FS       fs.FS

	Runtime Runtime
}

// Runtime is the interpreter or compiler that the packages are for.
type Runtime struct {
	Path, Version string
	Read          []string // what a sandbox must show to run it
}

// place is where the cache keeps the need once it is installed. Problems that ask for the same share it.
func (n Need) place(cache string) (string, error) {
	parts := []any{n.Packages, n.Runtime.Path, n.Runtime.Version}
	for _, file := range n.Files {
		sum, err := digest.Stream(func() (io.ReadCloser, error) { return n.FS.Open(file) })
		if err != nil {
			return "", err
		}
		parts = append(parts, file, sum)
	}
	return filepath.Join(cache, "needs", n.Tool.Name+"-"+digest.Of(parts...)), nil
}

// Met is how builds and runs reach what is installed. The zero value adds nothing.
type Met struct {
	Key         string   // covers the content
	Read        []string // for the sandbox to show
	Jars        []string
	NodeModules string

	paths []searchPath
}

// searchPath is a folder in a variable such as PATH.
type searchPath struct{ variable, folder string }

// Env returns an environment with the installed folders in its search paths, behind any that it sets itself.
func (m Met) Env(env []string) []string {
	env = slices.Clone(env)
	for _, p := range m.paths {
		if i := slices.IndexFunc(env, func(set string) bool { return strings.HasPrefix(set, p.variable+"=") }); i >= 0 {
			env[i] += ":" + p.folder
		} else {
			env = append(env, p.variable+"="+p.folder)
		}
	}
	return env
}

// Find gathers what Install has put in the cache, and lists the needs that are absent or damaged.
// systemPath is where a sandbox looks for programs otherwise.
func Find(cache string, all []Need, systemPath []string) (m Met, unmet []Need, err error) {
	for _, n := range all {
		place, err := n.place(cache)
		if err != nil {
			return m, nil, err
		}
		r := readRecord(place)
		if r == nil {
			unmet = append(unmet, n)
			continue
		}
		dir := filepath.Join(place, filesFolder)
		m.Key = digest.Of(m.Key, dir, r.Content)
		m.Read = slices.Concat(m.Read, []string{dir}, n.Runtime.Read)
		n.Tool.offer(&m, dir, r.names())
		if folder := filepath.Dir(n.Runtime.Path); !slices.Contains(systemPath, folder) {
			m.paths = append(m.paths, searchPath{"PATH", folder}) // so that a case's command gets the same interpreter
		}
	}
	if len(m.paths) > 0 {
		m.paths = append(m.paths, searchPath{"PATH", strings.Join(systemPath, ":")})
	}
	return m, unmet, nil
}
