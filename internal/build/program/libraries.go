package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"grader/internal/base/digest"
	"grader/internal/base/fspath"
	"grader/internal/base/lists"
)

// How many entries of each folder of libraries are looked at. Every command pays for the
// quick look, which sees what an installer does. The close look also sees most edits by hand.
const quickLook, closeLook = 150, 3000

// packageLists are the files that the system's package managers write whenever they install something.
var packageLists = []string{"/var/lib/dpkg/status", "/var/lib/rpm/rpmdb.sqlite", "/var/lib/rpm/Packages",
	"/usr/lib/sysimage/rpm/Packages.db", "/lib/apk/db/installed", "/var/lib/pacman/local", "/opt/homebrew/opt", "/usr/local/opt"}

// OutcomeKey is the plan's key, with a closer look at the libraries that its program could use.
func (h *Host) OutcomeKey(p *Plan) string { return digest.Of(p.Key, h.libraries(p, closeLook)) }

// libraries changes when a library that the plan's toolchain can reach is installed, upgraded or removed. It looks once in a run.
func (h *Host) libraries(p *Plan, entries int) string {
	pattern := p.Spec.traits().Packages
	stamp, _ := h.folderStamps.Get(context.Background(), fmt.Sprint(p.Tool.Home, p.Tool.Read, pattern, entries), func() (string, error) {
		sum := sha256.New()
		for _, folder := range libraryFolders(p.Tool, pattern) {
			stampTree(sum, folder, entries)
		}
		return digest.Of(sum.Sum(nil), lists.Map(packageLists, StampOf)), nil
	})
	return stamp
}

// libraryFolders lists where libraries may be put by other means than the system's package manager.
func libraryFolders(tool *Toolchain, pattern string) (folders []string) {
	for _, top := range slices.Concat([]string{"/usr/local", tool.Home}, tool.Read) {
		if pattern != "" && top != "" {
			found, _ := filepath.Glob(filepath.Join(top, pattern))
			folders = append(folders, found...)
		}
		switch {
		case top == "/usr", top == "/", top == "":
		case top == tool.Home, fspath.IsFolder(filepath.Join(top, "bin")): // its other folders may hold anything, even the grades
			folders = append(folders, top+"/lib", top+"/lib64", top+"/include", top+"/share")
		default:
			folders = append(folders, top)
		}
	}
	folders = lists.Map(folders, realPath)
	slices.Sort(folders)
	return slices.Compact(folders)
}

// stampTree writes the sizes and dates of at most so many entries below a path, and returns how many it took. Folders
// share what is left evenly, so that a large library cannot hide a small one. One that is over its share gives its own date.
func stampTree(to io.Writer, path string, most int) (taken int) {
	entries, whole := readAtMost(path, most)
	if !whole {
		_, _ = io.WriteString(to, StampOf(path)) // into a hash
		return 0
	}
	var folders []string
	for _, entry := range entries {
		name := filepath.Join(path, entry)
		switch info, err := os.Stat(name); {
		case err != nil, entry == "__pycache__": // which Python writes as it runs
		case info.IsDir():
			folders = append(folders, name)
		default:
			fmt.Fprintln(to, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	taken = len(entries)
	for i, folder := range folders {
		taken += stampTree(to, folder, (most-taken)/(len(folders)-i))
	}
	return taken
}

// readAtMost returns a folder's names in order, unless it has more than so many or cannot be read.
func readAtMost(folder string, most int) (names []string, whole bool) {
	if most == 0 || !fspath.IsFolder(folder) {
		return nil, false
	}
	file, err := os.Open(folder)
	if err != nil {
		return nil, false
	}
	defer file.Close() //nolint:errcheck // only read
	names, _ = file.Readdirnames(most + 1)
	slices.Sort(names)
	return names, len(names) <= most
}
