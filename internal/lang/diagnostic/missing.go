package diagnostic

import (
	"slices"
	"strings"

	"grader/internal/base/text"
)

// others holds the words of our own drivers, and of tools that belong to no built-in language.
var others = Format{Unknown: text.Pattern(`there is no function (\w+)`), Missing: text.Pattern(strings.Join([]string{
	`ld: (?:cannot find|library not found for) (-l[\w+.-]+)`,   // linkers
	`error while loading shared libraries: (\S+): cannot open`, // the loader
	`Could not (?:find|load) module ['‘` + "`" + `]([\w.]+)`,   // Haskell
	`there is no package called ['‘]([\w.]+)`,                  // R
	`cannot load such file -- (\w[\w/-]*)`,                     // Ruby
	`Could not resolve "([\w@][^"]*)"`,                         // esbuild
	`Can't locate (\w\S*\.pm) in @INC`,                         // Perl
}, "|"))}

// MissingLibrary names the module, package or header for lack of which a build or a run failed, or returns "".
// It may also be a file that the student did not hand in.
func MissingLibrary(log string) string {
	// Compiling the patterns is spared for most failures.
	if !text.ContainsAny(log, "odule", "package", "fatal error", "ld: ", "libraries", "import", "crate", "such file", "@INC", "resolve") {
		return ""
	}
	name := firstMatch(log, func(f *Format) Pattern { return f.Missing })
	if slices.ContainsFunc(formats, func(f *Format) bool { return f.NoLibrary != nil && f.NoLibrary(name, log) }) {
		return ""
	}
	return name
}

// MissingName returns the first name that a build or a run found no definition of, or "".
func MissingName(log string) string {
	return firstMatch(strings.ReplaceAll(PlainQuotes(log), "`", "'"), func(f *Format) Pattern { return f.Unknown })
}

// firstMatch tries one pattern of each format, and returns the group of the earliest match.
func firstMatch(log string, of func(*Format) Pattern) (group string) {
	start := len(log)
	for _, f := range append(slices.Clip(formats), &others) {
		if pattern := of(f); pattern != nil {
			if at := pattern().FindStringIndex(log); at != nil && at[0] < start {
				group, start = onlyGroup(pattern, log), at[0]
			}
		}
	}
	return group
}
