package prompt

import (
	"bytes"
	"strings"
)

// WithoutUnseen returns a text without the prompts at which the program never waited: those that it printed only after reading,
// and a closing "press Enter" that a leftover line break answered. These are guessed from their words, so they must not earn a pass.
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
	isSentence := hasLetter(words) && strings.Contains(words, " ") && !number().MatchString(words)
	return isSentence && (isOpen || namesKey)
}
