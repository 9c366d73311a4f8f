package diagnostic

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/base/text"
)

// DefinedTwice is the linker's complaint, which it does not mark as an error.
const DefinedTwice = "multiple definition of"

// Message is an error or a warning of a compiler.
type Message struct {
	File         string // as the compiler names it
	Line, Column int    // from 1; Column may be 0
	Text         string // with the compiler's own label, such as "error: "
	Warning      bool
}

// usualPosition matches a file, a line and perhaps a column, and then the message if it is on the same line.
var usualPosition = text.Pattern(`^([^\s:][^:]*):(\d+)(?::(\d+))?(?:: (.+))?$`)

// Messages returns the errors and warnings of a build log that name a line, in order.
func Messages(log string) []Message {
	return slices.DeleteFunc(allMessages(log), Message.isAside)
}

func (m Message) isAside() bool {
	return m.Text == "" || m.Text[0] == ' ' || strings.HasPrefix(m.Text, "note") || strings.HasPrefix(m.Text, "help")
}

func allMessages(log string) (found []Message) {
	lines := strings.Split(log, "\n")
	for i, line := range lines {
		m, format := positionIn(line)
		switch {
		case format == nil:
			continue
		case format.TextAbove && i > 0:
			m.Text = lines[i-1]
		case m.Text == "":
			below := lines[i+1 : min(len(lines), i+8)]
			if at := slices.IndexFunc(below, func(line string) bool { return strings.Contains(line, "Error: ") }); at >= 0 {
				m.Text = below[at]
			}
		}
		m.Warning = strings.HasPrefix(m.Text, "warning")
		found = append(found, m)
	}
	return found
}

var usual = Format{Position: usualPosition}

// positionIn reads the place that a line names. The format is nil if it names none.
func positionIn(line string) (m Message, _ *Format) {
	for _, f := range append(slices.Clip(formats), &usual) {
		if f.Position == nil {
			continue
		}
		if parts := f.Position().FindStringSubmatch(line); parts != nil {
			m.File, m.Text = parts[1], strings.Join(parts[4:], "")
			m.Line, _ = strconv.Atoi(parts[2])
			m.Column, _ = strconv.Atoi(parts[3])
			return m, f
		}
	}
	return m, nil
}

// FirstCause returns the place of a log's first error. For an error inside a C++ template, that is the line that used the template.
func FirstCause(log string) (cause Message, found bool) {
	var user Message
	for _, m := range allMessages(log) {
		switch {
		case strings.HasSuffix(m.Text, "required from here"):
			user = m
		case m.Warning:
			user = Message{}
		case m.isAside():
		case user.Line > 0:
			return user, true
		default:
			return m, true
		}
	}
	return Message{}, false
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

// ErrorLine returns the whole line that reports a log's first error, or else the first line.
func ErrorLine(log string) string {
	lines := strings.Split(log, "\n")
	return lines[max(0, slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "error") || text.ContainsAny(line, " error: ", DefinedTwice)
	}))]
}

// Only returns the messages of a language's compiler that keep accepts, by their file and first line, with the lines that continue them.
func Only(language, log string, keep func(file, line string) bool) string {
	unindented := byID[language] != nil && byID[language].Unindented
	var kept strings.Builder
	keeping := false
	for line := range strings.SplitSeq(log, "\n") {
		if m, format := positionIn(line); format != nil {
			keeping = (m.Text != "" || unindented) && keep(m.File, line)
		} else if !unindented && !strings.HasPrefix(line, " ") {
			keeping = false
		}
		if keeping {
			kept.WriteString(line + "\n")
		}
	}
	return strings.TrimSpace(kept.String())
}
