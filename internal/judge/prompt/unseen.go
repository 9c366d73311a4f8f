package prompt

import (
	"bytes"
	"strings"
)

// WithoutUnseen returns the ways to read a text if it has prompts that no wait gave away: those that were gathered and printed
// after the reading, and a closing pause that a leftover line break ended. Only words tell these, so they are no ground for a pass.
func (o Output) WithoutUnseen(text, answer []byte) (readings [][]byte) {
	readings = [][]byte{text}
	if rest := withoutGathered(text, answer); o.Prompts() == 0 && len(rest) < len(text) {
		readings = append(readings, rest)
	}
	for _, reading := range readings {
		if p, last := lastLine(reading, 0); mayPause(last, reading[p.start:p.end]) {
			readings = append(readings, reading[:p.start])
		}
	}
	return readings[1:]
}

// withoutGathered drops the requests and questions that start a line, unless the answer has them.
func withoutGathered(text, answer []byte) (rest []byte) {
	for line := range strings.Lines(string(text)) {
		for asked := false; line != ""; asked = true {
			end := strings.IndexAny(line, ":?") + 1
			if end == 0 && asks(line) {
				end = len(line)
			}
			words := strings.TrimSpace(line[:end])
			isPrompt := asks(words) || strings.HasSuffix(words, "?") || asked && hasLetter(words)
			if !isPrompt || bytes.Contains(answer, []byte(words)) {
				break
			}
			if line = strings.TrimLeft(line[end:], " "); strings.TrimSpace(line) == "" {
				line = ""
			}
		}
		rest = append(rest, line...)
	}
	return rest
}

// mayPause is true of several words that are left open, or that name the key.
func mayPause(words string, line []byte) bool {
	isOpen := !bytes.HasSuffix(line, []byte("\n")) || strings.HasSuffix(words, "...") || strings.HasSuffix(words, "…")
	namesKey := strings.Contains(strings.ToLower(words), "enter")
	return hasLetter(words) && strings.Contains(words, " ") && !number().MatchString(words) && (isOpen || namesKey)
}
