package yamlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/base/text"
)

const (
	mostErrors     = 50
	longestMessage = 400
	longestQuote   = 80
)

// Error is one fault in a file that a user wrote.
type Error struct {
	File string
	Line int // 0 when the fault is not on a line
	Msg  string
	Hint string
}

func (e *Error) Error() string {
	s := e.File
	if e.Line > 0 {
		s += fmt.Sprintf(":%d", e.Line)
	}
	s = text.OneLine(s + ": " + clip(e.Msg, longestMessage))
	if e.Hint != "" {
		s += "\n  hint: " + text.OneLine(e.Hint)
	}
	return s
}

// Errors collects faults, so that all are reported at once.
type Errors struct {
	list []*Error
	seen map[Error]bool
}

// Add records a fault, once: an alias repeats the faults of its anchor.
func (es *Errors) Add(e Error) {
	if es.seen[e] {
		return
	}
	if es.seen == nil {
		es.seen = map[Error]bool{}
	}
	es.seen[e] = true
	es.list = append(es.list, &e)
}

// Any reports whether a fault was recorded.
func (es *Errors) Any() bool { return len(es.list) > 0 }

// Err returns the faults in file order, or nil.
func (es *Errors) Err() error {
	if !es.Any() {
		return nil
	}
	slices.SortStableFunc(es.list, func(a, b *Error) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return es
}

func (es *Errors) Error() string {
	var lines []string
	for _, e := range es.list[:min(len(es.list), mostErrors)] {
		lines = append(lines, e.Error())
	}
	if more := len(es.list) - mostErrors; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// Quote puts a user's text in quotes for a message, cut short if it is long.
func Quote(s string) string { return `"` + clip(s, longestQuote) + `"` }

func clip(s string, size int) string {
	if len(s) <= size {
		return s
	}
	return strings.ToValidUTF8(s[:size], "") + "..."
}
