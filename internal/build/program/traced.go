package program

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/sandbox"
)

// Traced changes a Python program's command so that it reports its variables at an event, as support/trace.py describes.
// It is false for a command that does not start our launcher.
func Traced(c sandbox.Command, file, event string, line int) (sandbox.Command, bool) {
	at := slices.IndexFunc(c.Args, func(word string) bool { return strings.HasSuffix(word, "/launch.pyc") })
	if at < 0 {
		return c, false
	}
	c.Args = slices.Concat(c.Args[:at], []string{"-c", string(embeddedFile("support/trace.py")), file, event, strconv.Itoa(line)}, c.Args[at:])
	return c, true
}
