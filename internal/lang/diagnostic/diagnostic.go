// Package diagnostic reads what compilers and crashed programs print.
package diagnostic

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Message is an error or a warning of a compiler.
type Message struct {
	File         string // as the compiler names it
	Line, Column int    // from 1; Column may be 0
	Text         string // with the compiler's own label, such as "error: "
	Warning      bool
}

// positionPatterns match a file, a line and perhaps a column, and then the message if it is on the same line.
var positionPatterns = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^\s*--> (.+?):(\d+):(\d+)()$`),                // rustc
		regexp.MustCompile(`^\s*File "(.+?)", line (\d+)()()`),            // Python
		regexp.MustCompile(`^([^\s:][^:]*):(\d+)(?::(\d+))?(?:: (.+))?$`), // gcc, javac, go, node
	}
})

// Messages returns the errors and warnings of a build log that name a line, in order.
func Messages(log string) []Message {
	var found []Message
	lines := strings.Split(log, "\n")
	for i := range lines {
		m, ok := messageAt(lines, i)
		if ok && m.Text != "" && !m.isAside() {
			found = append(found, m)
		}
	}
	return found
}

func (m Message) isAside() bool {
	return slices.ContainsFunc([]string{"note", "help", " "}, func(label string) bool { return strings.HasPrefix(m.Text, label) })
}

func messageAt(lines []string, at int) (Message, bool) {
	for _, pattern := range positionPatterns() {
		parts := pattern.FindStringSubmatch(lines[at])
		if parts == nil {
			continue
		}
		m := Message{File: parts[1], Text: parts[4]}
		m.Line, _ = strconv.Atoi(parts[2])
		m.Column, _ = strconv.Atoi(parts[3])
		if m.Text == "" {
			m.Text = textNear(lines, at)
		}
		m.Warning = strings.HasPrefix(m.Text, "warning")
		return m, true
	}
	return Message{}, false
}

// textNear finds the message of a position that has a line to itself: rustc puts it above, the others below.
func textNear(lines []string, at int) string {
	if at > 0 && strings.Contains(lines[at], "--> ") {
		return lines[at-1]
	}
	for _, line := range lines[at+1 : min(len(lines), at+8)] {
		if strings.Contains(line, "Error: ") {
			return line
		}
	}
	return ""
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

// FirstError returns the first error of a failed build without its file and line, or "" if it finds none.
func FirstError(log string) string {
	for _, m := range Messages(log) {
		if !m.Warning {
			return m.Text
		}
	}
	for line := range strings.Lines(log) {
		for _, start := range []string{"undefined reference", "multiple definition", "error"} {
			if at := strings.Index(line, start); at >= 0 {
				cause, _, _ := strings.Cut(line[at:], "; ") // the linker goes on to name object files
				return strings.TrimSpace(cause)
			}
		}
	}
	return ""
}

// crashPattern matches the error of a crash in its only group that is not empty.
var crashPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:` + strings.Join([]string{
		`Exception in thread "[^"]*" (.+)`,                  // Java
		`((?:panic|fatal error): .+)`,                       // Go
		`thread '.*panicked at .*:\d+:\n(.+)`,               // Rust
		`thread '.*panicked at '(.+)', .*`,                  // Rust before 1.73
		`([\w.]*(?:Error|Exception)(?: \[\w+\])?(?:: .*)?)`, // Python, Node
	}, "|") + `)$`)
})

// Crash returns the error that ended a program, without the trace around it. Failing that it is the last line of standard error.
func Crash(stderr string) string {
	if all := crashPattern().FindAllStringSubmatch(stderr, -1); len(all) > 0 {
		return strings.Join(all[len(all)-1][1:], "")
	}
	stderr = strings.TrimSpace(stderr)
	return strings.TrimSpace(stderr[strings.LastIndexByte(stderr, '\n')+1:])
}
