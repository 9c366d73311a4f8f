package spec

import (
	"strings"

	"grader/internal/calls"
)

// Entry is a key, with a value that is rendered on one line.
type Entry struct{ Key, Value string }

// CallEntries writes a case that calls a function, from its input and its answer, which may be empty.
func CallEntries(input, answer string) []Entry {
	entries := []Entry{{"call", quoted(strings.TrimSpace(input))}}
	effect, _ := calls.ParseEffect(answer) // the loader or the jury wrote it
	switch {
	case len(effect.Exceptions) > 0:
		entries = append(entries, Entry{"raises", wordList(effect.Exceptions)})
	case effect.Raises:
		entries = append(entries, Entry{"raises", "true"})
	case effect.Returns:
		entries = append(entries, Entry{"returns", quoted(calls.Format(effect.Value))})
	}
	var leaves fields
	for _, left := range effect.Leaves {
		leaves.add(Word(left.Name), quoted(calls.Format(left.Value)))
	}
	if len(leaves) > 0 {
		entries = append(entries, Entry{"leaves", FlowMap(leaves)})
	}
	return entries
}

// quoted prefers the quotes that need no escapes.
func quoted(s string) string {
	if plain := oneLine(s); !strings.Contains(s, `"`) || strings.Contains(s, "'") || plain != `"`+strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(s)+`"` {
		return plain
	}
	return "'" + s + "'"
}
