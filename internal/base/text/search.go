package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Pattern compiles a regular expression when it is first needed, since every sandbox's helper initialises all packages.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// ContainsAny reports whether any of the parts is in s.
func ContainsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// Mentions reports whether text holds word, not as a part of a longer one.
func Mentions(text, word string) bool {
	for from := 0; word != ""; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if !slices.ContainsFunc([]int{start - 1, end}, func(at int) bool { return at >= 0 && at < len(text) && isWordByte(text[at]) }) {
			return true
		}
		from = start + 1
	}
	return false
}

func isWordByte(b byte) bool {
	r := rune(b)
	return r == '_' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}
