// Package compare decides whether an output is right, and explains the first difference.
package compare

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"grader/internal/base/text"
	"grader/problems"
)

// Difference is the first place where an output is wrong. Its two excerpts
// have equally many lines before the line that differs.
type Difference struct {
	Line, Column  int // in the output, from 1; the column counts characters
	Message       string
	Expected, Got Excerpt
}

// Check returns nil when output is right. The rule's mode must not be Checker.
func Check(rule problems.Compare, answer, output []byte) *Difference {
	if rule.Mode == problems.Checker {
		panic("compare: a checker must be run, not compared with")
	}
	if rule.Mode != problems.Exact && !rule.KeepBOM {
		answer = bytes.TrimPrefix(answer, []byte(text.BOM))
		output = bytes.TrimPrefix(output, []byte(text.BOM))
	}
	if rule.Mode == problems.Trimmed { // the output stays whole, so that a difference has its place in it
		answer = slices.Concat(output[:skipSpace(output, 0)], answer[skipSpace(answer, 0):])
	}
	if bytes.Equal(answer, output) {
		return nil
	}
	switch rule.Mode {
	case problems.Exact:
		at := commonPrefix(answer, output)
		return mismatch{want: place{answer, at}, got: place{output, at}, strict: true}.explain()
	case problems.Tokens, problems.Float:
		return checkTokens(rule, answer, output)
	default:
		return checkLines(answer, output)
	}
}

func checkLines(answer, output []byte) *Difference {
	if _, _, same := scanLines(answer, output); same {
		return nil
	}
	// Only now pay for copies, in which a lone CR ends a line too.
	answer, output = tidy(text.LF(answer)), tidy(text.LF(output))
	i, j, same := scanLines(answer, output)
	if same {
		return nil
	}
	// Blanks before the end of a line would have been fine, so point past them.
	switch wantEnd, gotEnd := skipBlanks(answer, i), skipBlanks(output, j); {
	case i == len(answer):
		j = skipSpace(output, j)
	case j > 0 && !isSpace(output[j-1]) && (!endsToken(answer, i) || !endsToken(output, j)):
		// One token is the start of the other.
	case endsLine(answer, wantEnd), endsLine(output, gotEnd):
		return mismatch{want: place{answer, wantEnd}, got: place{output, gotEnd}, aligned: true}.explain()
	}
	return mismatch{want: place{answer, i}, got: place{output, j}, aligned: i == len(answer)}.explain()
}

// scanLines finds the first difference that is not at the end of a line or of the text.
func scanLines(a, b []byte) (i, j int, same bool) {
	for {
		n := commonPrefix(a[i:], b[j:])
		i, j = i+n, j+n
		endA, endB := skipBlanks(a, i), skipBlanks(b, j)
		if endA == len(a) || endB == len(b) {
			return i, j, len(bytes.TrimLeft(a[endA:], ignoredAtEnd))+len(bytes.TrimLeft(b[endB:], ignoredAtEnd)) == 0
		}
		if a[endA] != '\n' || b[endB] != '\n' {
			return i, j, false
		}
		i, j = endA+1, endB+1
	}
}

const ignoredAtEnd = " \t\r\n"

// tidy ends a text with exactly one line break, unless it is blank.
func tidy(data []byte) []byte {
	n := len(bytes.TrimRight(data, ignoredAtEnd))
	switch {
	case n == 0:
		return nil
	case n < len(data) && data[n] == '\n':
		return data[:n+1]
	}
	return append(data[:n:n], '\n')
}

func commonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for ; i+8 <= n; i += 8 {
		if x := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); x != 0 {
			return i + bits.TrailingZeros64(x)/8
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

func isSpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }

func endsLine(data []byte, i int) bool { return i == len(data) || data[i] == '\n' }

func endsToken(data []byte, i int) bool { return i == len(data) || isSpace(data[i]) }

func skipBlanks(data []byte, i int) int {
	for i < len(data) && (data[i] == ' ' || data[i] == '\r' || data[i] == '\t') {
		i++
	}
	return i
}

func skipSpace(data []byte, i int) int {
	for i < len(data) && isSpace(data[i]) {
		i++
	}
	return i
}

func skipToken(data []byte, i int) int {
	for i < len(data) && !isSpace(data[i]) {
		i++
	}
	return i
}
