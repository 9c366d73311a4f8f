//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// systemPaths hold the programs and libraries that every command may read.
var systemPaths = []string{
	"/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib32", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share", "/usr/local",
	"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store",
	"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d",
}

var devices = []string{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"}

type access uint8

// At one path the later of these wins.
const (
	linked access = iota // a name for a path elsewhere
	readable
	writable
	hidden
)

// exposure is what programs may do beneath a path, unless a deeper exposure says otherwise.
type exposure struct {
	path   string
	access access
	target string // of a link
	inode  uint64 // tells a folder from one that was deleted at the same path
}

// exposures resolves a view's paths, and lists them parents first.
func (v *view) exposures() []exposure {
	list := slices.Concat(systemExposures(), resolve(v.Read, readable), resolve(v.Write, writable), resolve(v.Hidden, hidden))
	slices.SortFunc(list, func(a, b exposure) int {
		return cmp.Or(cmp.Compare(len(a.path), len(b.path)), strings.Compare(a.path, b.path), cmp.Compare(b.access, a.access))
	})
	return slices.CompactFunc(list, func(a, b exposure) bool { return a.path == b.path })
}

var systemExposures = sync.OnceValue(func() []exposure { return resolve(systemPaths, readable) })

// resolve leaves out the paths that are missing.
func resolve(paths []string, a access) (list []exposure) {
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil || path == "" {
			continue
		}
		var stat unix.Stat_t
		resolved, err := filepath.EvalSymlinks(absolute)
		if err != nil || resolved == "/" || unix.Stat(resolved, &stat) != nil {
			continue
		}
		list = append(list, exposure{path: resolved, access: a, inode: stat.Ino})
		if resolved != absolute && a != hidden {
			list = append(list, exposure{path: absolute, access: linked, target: resolved})
		}
	}
	return list
}

// within reports whether path is dir or lies beneath it.
func within(path, dir string) bool {
	return strings.HasPrefix(path, dir) && (len(path) == len(dir) || path[len(dir)] == '/')
}
