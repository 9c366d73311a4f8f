// Package text turns files, however an editor saved them, into plain UTF-8,
// and any bytes into text that is safe to show.
package text

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"
)

// LF ends every line with a line feed alone. CRs before an LF are dropped, and any other CR ends a line.
func LF(data []byte) []byte {
	if bytes.IndexByte(data, '\r') < 0 {
		return data
	}
	out := make([]byte, 0, len(data))
	for {
		line, rest, found := bytes.Cut(data, []byte{'\r'})
		out = append(out, line...)
		if !found {
			return out
		}
		data = bytes.TrimLeft(rest, "\r")
		if len(data) == 0 || data[0] != '\n' {
			out = append(out, bytes.Repeat([]byte{'\n'}, 1+len(rest)-len(data))...)
		}
	}
}

// ErrNotText marks data that is neither UTF-8 nor UTF-16.
var ErrNotText = errors.New("not UTF-8 or UTF-16 text")

// Normalize returns test data as programs get it: UTF-8, LF, and a final newline unless empty.
func Normalize(data []byte) ([]byte, error) {
	data, _ = Decode(data)
	data = LF(data)
	if !utf8.Valid(data) {
		return nil, fmt.Errorf("line %d is %w", FirstInvalidLine(data), ErrNotText)
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		data = append(data[:len(data):len(data)], '\n')
	}
	return data, nil
}

// FirstInvalidLine returns the number, from 1, of the first line that is not UTF-8, or 0.
func FirstInvalidLine(data []byte) int {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return number
		}
	}
	return 0
}

// AsText tidies data, unless it is binary. That may pass for UTF-8 or UTF-16, but seldom without a NUL or a broken character.
func AsText(data []byte) (tidy []byte, isText bool) {
	tidy, err := Normalize(data)
	broken := !utf8.Valid(data) && bytes.Contains(tidy, []byte(string(utf8.RuneError)))
	return tidy, err == nil && !broken && bytes.IndexByte(tidy, 0) < 0
}
