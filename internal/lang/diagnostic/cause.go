package diagnostic

import "strings"

// FirstCause returns the place of a log's first error. For an error inside a C++ template, that is the line that used the template.
func FirstCause(log string) (cause Message, found bool) {
	var user Message
	lines := strings.Split(log, "\n")
	for i := range lines {
		m, ok := messageAt(lines, i)
		switch {
		case !ok:
		case strings.HasSuffix(m.Text, "required from here"):
			user = m
		case m.Warning:
			user = Message{}
		case m.Text == "" || m.isAside():
		case user.Line > 0:
			return user, true
		default:
			return m, true
		}
	}
	return Message{}, false
}
