package compare

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"
	"unicode"
	"unicode/utf8"

	"grader/internal/text"
	"grader/problems"
)

// Contains reports whether output holds the words of want in a row, each of them whole.
// The rule may allow either letter case, and numbers that are near.
func Contains(rule problems.Compare, want, output []byte) bool {
	if rule.IgnoreCase {
		want, output = bytes.ToLower(want), bytes.ToLower(output)
	}
	want, output = spacedWords(want), spacedWords(output)
	if bytes.Contains(output, want) {
		return true
	}
	if rule.Mode != problems.Float {
		return false
	}
	tokens, wanted, got := newTokenRule(rule), bytes.Fields(want), bytes.Fields(output)
	for ; len(got) >= len(wanted); got = got[1:] {
		if tokens.startsWith(got, wanted) {
			return true
		}
	}
	return false
}

func (r *tokenRule) startsWith(got, wanted [][]byte) bool {
	for i, word := range wanted {
		if _, _, near := r.sameNumber(word, got[i]); !near && !bytes.Equal(word, got[i]) {
			return false
		}
	}
	return true
}

// spacedWords rewrites a text with one space around each word, number and mark.
func spacedWords(data []byte) []byte {
	data = bytes.TrimPrefix(data, []byte(text.BOM))
	out := append(make([]byte, 0, len(data)+len(data)/2+1), ' ')
	for afterWord := false; len(data) > 0; {
		r, size := utf8.DecodeRune(data)
		if unicode.IsSpace(r) {
			data, afterWord = data[size:], false
			continue
		}
		length := wordLength(data, afterWord)
		size, afterWord = max(length, size), length > 0
		out, data = append(append(out, data[:size]...), ' '), data[size:]
	}
	return out
}

// wordLength is 0 when data starts with a mark. A sign or a point belongs to a number, unless it follows a word, as in 2024-01.
func wordLength(data []byte, afterWord bool) int {
	digitAt := func(i int) bool { return i >= 0 && i < len(data) && data[i]-'0' <= 9 }
	n := 0
	if !afterWord {
		if data[0] == '-' || data[0] == '+' {
			n++
		}
		if n < len(data) && data[n] == '.' {
			n++
		}
		if !digitAt(n) {
			n = 0
		}
	}
	first, size := utf8.DecodeRune(data[n:])
	if isOwnWord(first) {
		return size
	}
	for n < len(data) {
		r, size := utf8.DecodeRune(data[n:])
		exponentSign := (r == '-' || r == '+') && digitAt(n-2) && data[n-1]|0x20 == 'e' && unicode.IsDigit(first)
		inNumber := (r == '.' && digitAt(n-1) || exponentSign) && digitAt(n+1)
		inWord := (r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M)) && !isOwnWord(r) &&
			unicode.Is(unicode.Hangul, r) == unicode.Is(unicode.Hangul, first) // Korean joins a unit to its number
		if !inNumber && !inWord {
			break
		}
		n += size
	}
	return n
}

// isOwnWord is true in the scripts that are written without spaces.
func isOwnWord(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

var patterns sync.Map

// Matches reports whether a pattern, which the loader has compiled once already, is found in output.
// ^ and $ match at each line.
func Matches(pattern, output []byte) (bool, error) {
	compiled, ok := patterns.Load(string(pattern))
	if !ok {
		fresh, err := regexp.Compile("(?m)" + string(pattern))
		if err != nil {
			return false, err
		}
		compiled, _ = patterns.LoadOrStore(string(pattern), fresh)
	}
	return compiled.(*regexp.Regexp).Match(text.LF(bytes.TrimPrefix(output, []byte(text.BOM)))), nil
}

// Binary says where data that is not text first differs, or returns "".
func Binary(want, got []byte) string {
	at := commonPrefix(want, got)
	sizes := fmt.Sprintf("%s where %d were expected", text.Count(len(got), "byte"), len(want))
	switch {
	case at == len(want) && at == len(got):
		return ""
	case at == len(got):
		return fmt.Sprintf("ends early, at offset %d: %s", at, sizes)
	case at == len(want):
		return fmt.Sprintf("goes on past its end, at offset %d: %s", at, sizes)
	}
	difference := fmt.Sprintf("first differs at offset %d: expected 0x%02X, got 0x%02X", at, want[at], got[at])
	if len(want) != len(got) {
		difference += "; it has " + sizes
	}
	return difference
}
