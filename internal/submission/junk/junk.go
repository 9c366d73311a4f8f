// Package junk is the one list of files that tools leave behind. How much of it may be
// dropped depends on the place, so there are several tests. All ignore letter case.
package junk

import (
	"path"
	"slices"
	"strings"
)

// Generated reports whether a name is of something that nobody wrote, and that no copy of a folder needs.
func Generated(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".~lock.") ||
		slices.Contains([]string{".git", ".ds_store", "__macosx", "__pycache__", "thumbs.db", "desktop.ini"}, name)
}

// Settings reports whether a name is of an editor's or Git's settings.
func Settings(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".git") || name == ".vscode" || name == ".idea"
}

// Hidden reports whether a path is, or lies in, something Generated or with a leading dot.
func Hidden(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool { return strings.HasPrefix(name, ".") || Generated(name) })
}

// Leftover reports whether a path is, or lies in, something Hidden, a backup, or what a build made.
func Leftover(file string, isFolder bool) bool {
	names := strings.Split(strings.ToLower(file), "/")
	if last := len(names) - 1; !isFolder {
		return Hidden(file) || leftoverFile(names[last]) || slices.ContainsFunc(names[:last], leftoverFolder)
	}
	return Hidden(file) || slices.ContainsFunc(names, leftoverFolder)
}

func leftoverFile(name string) bool {
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.HasPrefix(name, "tempcoderunnerfile.") ||
		slices.Contains([]string{".o", ".obj", ".pyc", ".gch", ".pch", ".pdb", ".ilk", ".swp", ".bak", ".orig", ".iml"}, path.Ext(name))
}

func leftoverFolder(name string) bool {
	return slices.Contains([]string{"node_modules", "site-packages", "cmakefiles"}, name) ||
		strings.HasPrefix(name, "cmake-build-") || strings.HasSuffix(name, ".dsym")
}

// EnvironmentMarks are files that show their folder, whatever its name, to be a Python environment or a tool's cache.
var EnvironmentMarks = []string{"pyvenv.cfg", "CACHEDIR.TAG"}
