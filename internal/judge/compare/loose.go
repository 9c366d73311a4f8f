package compare

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/problems"
)

// Contains reports whether output holds the words of want in a row, each of them whole.
// The rule may allow either letter case, and numbers that are near.
func Contains(rule problems.Compare, want, output []byte) bool {
	if rule.IgnoreCase {
		want, output = bytes.ToLower(want), bytes.ToLower(output)
	}
	want, _ = spacedWords(want)
	output, grouped := spacedWords(output)
	isWhole := func(first, last int) bool { return !grouped[first] && !grouped[last] }
	for at := 0; ; at++ {
		n := bytes.Index(output[at:], want)
		if n < 0 {
			break
		} else if at += n; isWhole(at, at+len(want)-1) {
			return true
		}
	}
	if rule.Mode != problems.Float {
		return false
	}
	tokens, wanted, got := newTokenRule(rule), bytes.Fields(want), bytes.Fields(output)
	for at := 0; len(got) >= len(wanted); at, got = at+len(got[0])+1, got[1:] {
		if tokens.startsWith(got, wanted) && isWhole(at, at+len(bytes.Join(got[:len(wanted)], []byte(" ")))+1) {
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
// It also gives the places of the spaces that thus came within a number such as 1,200.
func spacedWords(data []byte) (out []byte, grouped map[int]bool) {
	data = bytes.TrimPrefix(data, []byte(text.BOM))
	out, grouped = append(make([]byte, 0, len(data)+len(data)/2+1), ' '), map[int]bool{}
	numberLeft := 0 // bytes of a grouped number
	for afterWord, inList := false, false; len(data) > 0; {
		r, size := utf8.DecodeRune(data)
		if unicode.IsSpace(r) {
			data, afterWord, inList = data[size:], false, false
			continue
		}
		length := wordLength(data, afterWord)
		size, afterWord = max(length, size), length > 0
		mayBeThousands := size <= len("-100") && len(data) > size && data[size] == ','
		if numberLeft <= 0 && !inList && mayBeThousands {
			numberLeft = groupedLength(data)
		}
		out, data, inList = append(append(out, data[:size]...), ' '), data[size:], r == ',' || r == '['
		if numberLeft -= size; numberLeft > 0 {
			grouped[len(out)-1] = true
		}
	}
	return out, grouped
}

var groupedNumber = text.Pattern(`^([-+]?[1-9]\d{0,2}(?:,\d{3})+)(?:$|[^\d,]|,\s|,$)`)

// groupedLength measures a number with commas between its thousands, up to any decimals. It is 0 for a list such as 1,200,35.
func groupedLength(data []byte) int {
	const longest = 200
	if m := groupedNumber().FindSubmatch(data[:min(len(data), longest)]); m != nil {
		return len(m[1])
	}
	return 0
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
		isSign := r == '-' || r == '+'
		exponentSign := isSign && digitAt(n-2) && data[n-1]|0x20 == 'e' && unicode.IsDigit(first)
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
