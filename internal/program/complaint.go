package program

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"grader/internal/text"
)

// Complaint is the error that ended a build or a run. File is empty when no place was given.
type Complaint struct{ File, Line, Message string }

func (c Complaint) String() string { return c.File + ":" + c.Line + ": " + c.Message }

// complaintForms are how compilers and runtimes place an error, by syntax. Under "" is the form that most compilers share.
var complaintForms = sync.OnceValue(func() map[string]*regexp.Regexp {
	const place, usual = `(?P<file>[^\s:"()][^:"()\n]*):(?P<line>\d+)`, `(?::\d+)?: (?:fatal )?error: (?P<message>.*)`
	return map[string]*regexp.Regexp{
		"":           regexp.MustCompile(`(?m)^` + place + usual),
		"go":         regexp.MustCompile(`(?m)^` + place + `(?::\d+)?: (?P<message>.*)`),
		"rust":       regexp.MustCompile(`(?m)^(?P<message>error.*)\n *--> ` + place),
		"javascript": regexp.MustCompile(`(?m)^` + place + `\n(?s:.*?)^(?P<message>\w*Error\b.*)`),
		// The last frame of the last traceback.
		"python": regexp.MustCompile(`(?m)(?s:.*)^ {0,2}File "(?P<file>.*)", line (?P<line>\d+).*\n(?: .*\n)*(?P<message>\w.*)`),
	}
})

// ComplaintIn finds the error in a build's log, or in a run's tidied standard error.
func ComplaintIn(language, log string) (c Complaint) {
	form := complaintForms()[language]
	if form == nil {
		form = complaintForms()[""]
	}
	if m := form.FindStringSubmatch(log); m != nil {
		c = Complaint{path.Clean(m[form.SubexpIndex("file")]), m[form.SubexpIndex("line")], m[form.SubexpIndex("message")]}
	}
	return c
}

var missingLibraryForm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)` + strings.Join([]string{
		`^ModuleNotFoundError: No module named '([\w.]+)'$`,                             // Python
		`^Error.*: Cannot find (?:module|package) '([\w@][^']*)'`,                       // Node
		`: fatal error: (\S+): No such file or directory$`,                              // GCC
		`: fatal error: '(\S+)' file not found$`,                                        // Clang
		`: error: package ([a-z]\w*(?:\.\w+)+) does not exist$`,                         // Java
		`: could not import (\S+)`,                                                      // Go
		"^error.*: (?:can't find crate for|unresolved import) `([a-z_0-9]+)[`:]",        // Rust
		"^error.*: failed to resolve: .*(?:undeclared|unlinked) crate.* `([a-z_0-9]+)`", // Rust
	}, "|"))
})

// MissingLibrary names the module, package or header for lack of which a build or a run failed, or returns "".
// It may also be a file that the student did not hand in.
func MissingLibrary(log string) string {
	// Compiling the pattern is spared for most failures.
	if !text.ContainsAny(log, "No module", "Cannot find", "fatal error", "does not exist", "import", "crate") {
		return ""
	}
	m := missingLibraryForm().FindStringSubmatch(log)
	if m == nil {
		return ""
	}
	switch name := strings.Join(m[1:], ""); name {
	case "std", "core", "crate", "self", "super": // a mistake in a path of Rust's
		return ""
	default:
		return name
	}
}
