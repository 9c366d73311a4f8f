package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"grader/internal/base/text"
	"grader/internal/submission"
)

var missingLibraryForm = text.Pattern(`(?m)` + strings.Join([]string{
	`ModuleNotFoundError: No module named '([\w.]+)'(?:$|[^;])`,              // Python
	`Cannot find (?:module|package) '([\w@][^']*)'`,                          // Node
	`:\d+: fatal error: ([^./]\S*): No such file or directory$`,              // GCC
	`:\d+: fatal error: '([^./]\S*)' file not found$`,                        // Clang
	`ld: (?:cannot find|library not found for) (-l[\w+.-]+)`,                 // linkers
	`error while loading shared libraries: (\S+): cannot open`,               // the loader
	`: error: package ([a-z]\w*(?:\.\w+)+) does not exist$`,                  // Java
	`: could not import (\S+)`,                                               // Go
	"^error.*: (?:can't find crate for|unresolved import) `([a-z_0-9]+)[`:]", // Rust
	"(?:undeclared|unlinked) crate[a-z ]* `([a-z_0-9]+)`",                    // Rust
	`Could not (?:find|load) module ['‘` + "`" + `]([\w.]+)`,                 // Haskell
	`there is no package called ['‘]([\w.]+)`,                                // R
	`cannot load such file -- (\w[\w/-]*)`,                                   // Ruby
	`Can't locate (\w\S*\.pm) in @INC`,                                       // Perl
}, "|"))

var includedByC = text.Pattern(`\.c:\d+:\d+: fatal error: `)

// MissingLibrary names the module, package or header for lack of which a build or a run failed, or returns "".
// It may also be a file that the student did not hand in.
func MissingLibrary(log string) string {
	// Compiling the pattern is spared for most failures.
	if !text.ContainsAny(log, "odule", "package", "fatal error", "ld: ", "libraries", "import", "crate", "such file", "@INC") {
		return ""
	}
	m := missingLibraryForm().FindStringSubmatch(log)
	if m == nil {
		return ""
	}
	name := strings.Join(m[1:], "")
	// Nothing that can be installed has the language's own names, and rustc says when a path is only mistyped or lacks its `use`.
	reserved := slices.Contains([]string{"std", "core", "crate", "self", "super"}, name) || strings.HasPrefix(name, "java.")
	cppHeaderInC := !strings.Contains(name, ".") && includedByC().MatchString(log)
	if reserved || cppHeaderInC || text.ContainsAny(log, "help: consider importing", "crate or module with a similar name") {
		return ""
	}
	return name
}

// HasModule reports whether one of the files, or a folder of them, is the module or header, in any letter case.
func HasModule(files []submission.File, module string) bool {
	return slices.ContainsFunc(files, func(f submission.File) bool { return editsBetween(f.Path, module) == 0 })
}

// IsOwnModule reports whether a program's files show that what it lacks is a part of it, and no library:
// it is there under a path or a spelling that is slightly off, or it is included as C includes a program's own headers.
func IsOwnModule(files []submission.File, module string) bool {
	slip := 1
	if len(module) > 5 {
		slip = 2
	}
	return slices.ContainsFunc(files, func(f submission.File) bool {
		if isHeader(module) && !strings.Contains(module, "/") && bytes.Contains(f.Data, []byte(`"`+module+`"`)) {
			return true
		}
		// A file that uses a library is often named after it.
		edits := editsBetween(f.Path, module)
		return len(files) > 1 && (edits == 0 || edits <= slip && !bytes.Contains(f.Data, []byte(module)))
	})
}

// editsBetween is the fewest edits that make a module's name of some consecutive parts of a file's path.
func editsBetween(file, module string) int {
	file, module = strings.ToLower(file), strings.ToLower(module)
	if isHeader(module) != isHeader(file) {
		return len(module)
	}
	if !isHeader(module) {
		file, module = strings.TrimSuffix(file, path.Ext(file)), strings.ReplaceAll(module, ".", "/")
	}
	parts, length, fewest := strings.Split(file, "/"), strings.Count(module, "/")+1, len(module)
	for i := 0; i+length <= len(parts); i++ {
		fewest = min(fewest, levenshtein.ComputeDistance(strings.Join(parts[i:i+length], "/"), module))
	}
	return fewest
}
