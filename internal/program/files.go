package program

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"grader/internal/text"
)

func isBlank(data []byte) bool { return len(bytes.TrimSpace(data)) == 0 }

// safePath changes the characters that a compiler's command line, a quoted
// string or a module loader would take for something else.
func safePath(name string) string {
	const longest = 200 // bytes of one name, leaving room for what compilers append
	parts := strings.Split(name, "/")
	for i, part := range parts {
		part = strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ._-+()", r) {
				return r
			}
			return '_'
		}, part)
		if len(part) > longest {
			part = strings.ToValidUTF8(part[len(part)-longest:], "")
		}
		if part == "" || strings.ContainsAny(part[:1], "-+. ") {
			part = "_" + part[min(1, len(part)):]
		}
		parts[i] = part
	}
	return strings.Join(parts, "/")
}

// interpreterOf returns the program that a script's #! line names, looking through env.
func interpreterOf(data []byte) string {
	line, _, _ := bytes.Cut(bytes.TrimPrefix(data[:min(len(data), 256)], []byte(text.BOM)), []byte("\n"))
	rest, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return ""
	}
	for word := range strings.FieldsSeq(string(rest)) {
		if path.Base(word) != "env" && word[0] != '-' && !strings.Contains(word, "=") {
			return word
		}
	}
	return ""
}
