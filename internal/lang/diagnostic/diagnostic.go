// Package diagnostic reads what compilers and crashed programs print.
package diagnostic

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// Pattern is a regular expression that is compiled at its first use, as text.Pattern gives.
type Pattern = func() *regexp.Regexp

// Format is how one language's tools word their messages. Any part may be left out.
type Format struct {
	// Position matches a line that only names a place, where the compiler does not write FILE:LINE:COLUMN: TEXT.
	// Its groups are the file, the line and the column, which may be empty.
	Position  Pattern
	TextAbove bool // the message stands above that line, and not below it
	// Unindented says that the lines which continue a message may start in the first column.
	Unindented bool

	Crash Pattern // matches the error that ended a program, in its only group that is not empty
	Frame Pattern // matches the file and the line of a call in a stack trace
	// CausedBy starts the trace of an error's cause. OutermostFirst is the heading of a trace that ends with the innermost call.
	CausedBy, OutermostFirst string

	Unknown Pattern // matches a name that nothing defines, in its only group that is not empty. All quotes are '
	Missing Pattern // matches the name of a library that is not installed, in its only group that is not empty
	// NoLibrary reports whether a log shows that installing something of that name would not help.
	NoLibrary func(name, log string) bool
}

var (
	formats []*Format // a log is tried with all, since a build may run any language's tools
	byID    = map[string]*Format{}
)

// Register adds a built-in language.
func Register(id string, f *Format) {
	byID[id] = f
	if !slices.Contains(formats, f) {
		formats = append(formats, f)
	}
}

// Source returns the file that a compiler means: the one whose path ends most like it, or "".
func Source(named string, files []string) string {
	for rest, more := path.Clean(named), true; more; _, rest, more = strings.Cut(rest, "/") {
		if slices.Contains(files, rest) {
			return rest
		}
		for _, file := range files {
			if strings.HasSuffix(file, "/"+rest) {
				return file
			}
		}
	}
	return ""
}

// PlainQuotes evens out messages, since some builds of GCC use typographic quotes and others do not.
func PlainQuotes(log string) string { return strings.NewReplacer("‘", "'", "’", "'").Replace(log) }
