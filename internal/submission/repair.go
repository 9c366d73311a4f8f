package submission

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/lang/syntax"
)

// RepairText returns source code as UTF-8 with LF line ends, and names what it was saved with.
func RepairText(data []byte) (repaired []byte, found []string) {
	data, mark := text.Decode(data)
	if mark != "" {
		found = append(found, mark)
	}
	data, assumed := text.Guess(data)
	if assumed.Name != "" {
		found = append(found, assumed.Name)
	}
	if bytes.Contains(data, []byte("\r\n")) {
		found = append(found, "CRLF line ends")
	} else if bytes.IndexByte(data, '\r') >= 0 {
		found = append(found, "CR line ends")
	}
	return text.LF(data), found
}

// Guessed returns the characters of a source that rest on an unsure guess at its encoding, and names that.
// Those in comments do not count, when the language is known.
func Guessed(data []byte, l *syntax.Language) (characters, assumed string) {
	data, _ = text.Decode(data)
	data, guess := text.Guess(data)
	if guess.Name == "" || guess.Sure {
		return "", ""
	}
	pieces := syntax.Tokens{{Text: string(data)}}
	if l != nil {
		code, comments := l.Tokenize(string(text.LF(data)))
		// A last byte that was taken for a backslash joins the next line to a comment.
		pieces = append(code, slices.DeleteFunc(comments, func(t syntax.Token) bool { return !strings.Contains(t.Text, "\\\n") })...)
	}
	var foreign []rune
	for _, t := range pieces {
		foreign = append(foreign, slices.DeleteFunc([]rune(t.Text), func(r rune) bool { return r < utf8.RuneSelf })...)
	}
	slices.Sort(foreign)
	return string(slices.Compact(foreign)), guess.Name
}

// IsText tells text, in any encoding, from binary data by its start.
func IsText(data []byte) bool {
	start, _ := text.Decode(data[:min(len(data), 4096)])
	return bytes.IndexByte(start, 0) < 0 && !bytes.HasPrefix(start, []byte("%PDF"))
}
