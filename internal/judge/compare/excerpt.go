package compare

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"grader/internal/base/text"
)

const (
	excerptLines = 12
	linesBefore  = 2
	lineWidth    = 64 // characters; with a report's margin this fits 80 columns
)

// Excerpt is consecutive lines of a text, safe to show. A clipped line has "…" at the cut.
type Excerpt struct {
	FirstLine int // from 1
	Lines     []string
	More      bool // further lines follow
}

// Head returns the start of a text.
func Head(data []byte) Excerpt {
	head := Excerpt{FirstLine: 1, Lines: []string{}}
	for line := range bytes.Lines(data) {
		if head.More = len(head.Lines) == excerptLines; head.More {
			break
		}
		head.Lines = append(head.Lines, firstCharacters(bytes.TrimSuffix(line, []byte{'\n'}), lineWidth))
	}
	return head
}

type excerptStyle struct {
	before int  // lines of context
	strict bool // show white space at the ends of lines
	spell  bool // give the code points of the character in focus

	fromFocus bool // cut off all that is left of the focus
}

// around returns the lines near focus. Long ones are all cut at the same column, so that a grid stays a grid.
func (s excerptStyle) around(focus place) Excerpt {
	focusLine := focus.lineStart()
	start := focusLine
	for range s.before {
		start = place{focus.data, start - 1}.lineStart()
	}
	column := countCharacters(focus.data[focusLine:focus.at])
	skip := 0
	if s.fromFocus {
		skip = column
	} else if column > lineWidth-12 {
		skip = column - lineWidth/2
	}
	e := Excerpt{FirstLine: focus.line() - s.before, Lines: []string{}}
	for line := range bytes.Lines(focus.data[start:]) {
		if e.More = len(e.Lines) == excerptLines; e.More {
			break
		}
		at := -1
		if len(e.Lines) == s.before {
			at = focus.at - focusLine
		}
		e.Lines = append(e.Lines, s.show(line, skip, at))
	}
	return e
}

// show writes one line without its first skip characters. Focus is a byte of it, or -1.
func (s excerptStyle) show(line []byte, skip, focus int) string {
	line, ended := bytes.CutSuffix(line, []byte{'\n'})
	if !s.strict {
		line = bytes.TrimRight(line, ignoredAtEnd)
	}
	from := offset(line, skip)
	if from == len(line) && focus < 0 {
		from = 0
	}
	to := from + offset(line[from:], lineWidth)
	shown := text.Visible(line[from:to])
	if s.spell && from <= focus && focus < to {
		if char := character(line[focus:to]); confusable(char) {
			shown = text.Visible(line[from:focus]) + "⟨" + string(char) + " " +
				"" + codePoints(char) + "⟩" + text.Visible(line[focus+len(char):to])
		}
	}
	shown = strings.ReplaceAll(shown, "\t", "⟨TAB⟩")
	if from > 0 {
		shown = "…" + shown
	}
	if to < len(line) {
		return shown + "…"
	}
	if trimmed := strings.TrimRight(shown, " "); trimmed != shown {
		shown = trimmed + "⟨" + text.Count(len(shown)-len(trimmed), "space") + "⟩"
	}
	if s.strict && !ended {
		shown += "⟨no line break⟩"
	}
	return shown
}

// asciiPrefix counts leading ASCII, in whole words.
func asciiPrefix(data []byte) int {
	i := 0
	for i+8 <= len(data) && binary.LittleEndian.Uint64(data[i:])&0x8080808080808080 == 0 {
		i += 8
	}
	return i
}

func countCharacters(data []byte) int {
	n := asciiPrefix(data)
	return n + utf8.RuneCount(data[n:])
}

// offset returns how many bytes the first n characters take.
func offset(data []byte, n int) int {
	i := asciiPrefix(data[:min(n, len(data))])
	for n -= i; n > 0 && i < len(data); n-- {
		_, size := utf8.DecodeRune(data[i:])
		i += size
	}
	return i
}

func firstCharacters(data []byte, n int) string {
	if end := offset(data, n); end < len(data) {
		return text.Visible(data[:end]) + "…"
	}
	return text.Visible(data)
}

func lastCharacters(data []byte, n int) string {
	start := len(data)
	for ; n > 0 && start > 0; n-- {
		_, size := utf8.DecodeLastRune(data[:start])
		start -= size
	}
	if start > 0 {
		return "…" + text.Visible(data[start:])
	}
	return text.Visible(data)
}
