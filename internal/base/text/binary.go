package text

import (
	"bytes"
	"unicode/utf8"
)

// AsText tidies data, unless it is binary. That may pass for UTF-8 or UTF-16, but seldom without a NUL or a broken character.
func AsText(data []byte) (tidy []byte, isText bool) {
	tidy, err := Normalize(data)
	broken := !utf8.Valid(data) && bytes.Contains(tidy, []byte(string(utf8.RuneError)))
	return tidy, err == nil && !broken && bytes.IndexByte(tidy, 0) < 0
}
