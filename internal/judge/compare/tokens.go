package compare

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"strconv"

	"grader/problems"
)

// tokenRule is a problems.Compare made ready for the inner loop.
type tokenRule struct {
	ignoreCase, numeric bool
	absolute, relative  float64
}

func newTokenRule(rule problems.Compare) tokenRule {
	tokens := tokenRule{ignoreCase: rule.IgnoreCase, numeric: rule.Mode == problems.Float}
	if rule.Absolute != nil {
		tokens.absolute = *rule.Absolute
	}
	if rule.Relative != nil {
		tokens.relative = *rule.Relative
	}
	return tokens
}

func checkTokens(rule problems.Compare, a, b []byte) *Difference {
	tokens := newTokenRule(rule)
	for i, j := 0, 0; ; { // neither is ever inside a token here
		n := tokens.commonPrefix(a[i:], b[j:])
		if !endsToken(a, i+n) || !endsToken(b, j+n) {
			for n > 0 && !isSpace(a[i+n-1]) {
				n--
			}
		}
		i, j = i+n, j+n
		if endsToken(a, i) || endsToken(b, j) {
			nextA, nextB := skipSpace(a, i), skipSpace(b, j)
			switch {
			case rule.ExactSpace && (nextA > i || nextB > j):
				return mismatch{want: place{a, i}, got: place{b, j}, strict: true}.explain()
			case nextA == len(a) && nextB == len(b):
				return nil
			case nextA == len(a) || nextB == len(b):
				return tokens.explain(place{a, nextA}, place{b, nextB}, rule.ExactSpace)
			}
			i, j = nextA, nextB
			continue
		}
		sizeA, sizeB, same := tokens.sameNumber(a[i:], b[j:])
		if !same {
			return tokens.explain(place{a, i}, place{b, j}, rule.ExactSpace)
		}
		i, j = tokens.skipNearNumbers(a, b, i+sizeA, j+sizeB)
	}
}

// skipNearNumbers passes the numbers that follow one with other digits, as they tend to have
// other digits too. It leaves all else, and a number that looks the same, to the main loop.
func (r *tokenRule) skipNearNumbers(a, b []byte, i, j int) (int, int) {
	for i < len(a) && j < len(b) && a[i] == b[j] {
		want, sizeA := number(a[i+1:])
		got, sizeB := number(b[j+1:])
		looksTheSame := sizeA == sizeB && want == got
		if sizeA == 0 || sizeB == 0 || !r.near(want, got) || looksTheSame {
			break
		}
		i, j = i+1+sizeA, j+1+sizeB
	}
	return i, j
}

// commonPrefix counts the leading bytes that are equal, in either letter case if the rule allows.
func (r *tokenRule) commonPrefix(a, b []byte) int {
	if !r.ignoreCase {
		return commonPrefix(a, b)
	}
	n, i := min(len(a), len(b)), 0
	for ; i+8 <= n; i += 8 {
		if x := lower(binary.LittleEndian.Uint64(a[i:])) ^ lower(binary.LittleEndian.Uint64(b[i:])); x != 0 {
			return i + bits.TrailingZeros64(x)/8
		}
	}
	for i < n && lower(uint64(a[i])) == lower(uint64(b[i])) {
		i++
	}
	return i
}

// lower turns A to Z into lower case in eight bytes at once. Each sum sets the top bit of the bytes past a bound.
func lower(word uint64) uint64 {
	const each = 0x0101010101010101
	ascii := word & (0x7f * each)
	capitals := (ascii + (0x80-'A')*each) &^ (ascii + (0x7f-'Z')*each) &^ word & (0x80 * each)
	return word | capitals>>2
}

// sameNumber compares the tokens that a and b start with, which differ as text.
func (r *tokenRule) sameNumber(a, b []byte) (sizeA, sizeB int, same bool) {
	if !r.numeric {
		return 0, 0, false
	}
	want, sizeA := number(a)
	got, sizeB := number(b)
	return sizeA, sizeB, sizeA > 0 && sizeB > 0 && (r.near(want, got) || r.near(precise(a[:sizeA]), precise(b[:sizeB])))
}

func (r *tokenRule) tolerance(want float64) float64 {
	if scaled := r.relative * math.Abs(want); scaled > r.absolute {
		return scaled
	}
	return r.absolute
}

func (r *tokenRule) near(want, got float64) bool {
	off, allowed := math.Abs(got-want), r.tolerance(want)
	// A decimal that is off by exactly the tolerance must not fail for being rounded to binary.
	return off <= allowed || off <= allowed+min(0x1p-51*max(math.Abs(want), math.Abs(got)), allowed*1e-6)
}

func (r *tokenRule) explain(want, got place, strict bool) *Difference {
	m := mismatch{want: want, got: got, strict: strict, aligned: true, tokens: *r}
	if !strict {
		m.want, m.got = want.settle(got), got.settle(want)
	}
	if wanted, size := number(want.rest()); r.numeric && size > 0 && !got.atEnd() {
		m.remark = "not a number"
		if value, size := number(got.rest()); size > 0 {
			m.remark = offBy(math.Abs(value-wanted), r.tolerance(wanted))
		}
	}
	return m.explain()
}

// settle moves the end of a text to where the other side's next token would go: on its last line, or below.
func (p place) settle(other place) place {
	if !p.atEnd() {
		return p
	}
	data := tidy(p.data)
	if len(data) > 0 && skipBlanks(other.data, other.lineStart()) < other.at {
		data = data[:len(data)-1]
	}
	return place{data, len(data)}
}

// offBy uses as many digits as it takes to tell the two figures apart.
func offBy(off, allowed float64) string {
	digits := 2
	for digits < 17 && strconv.FormatFloat(off, 'g', digits, 64) == strconv.FormatFloat(allowed, 'g', digits, 64) {
		digits++
	}
	return fmt.Sprintf("off by %.*g, and %.*g is allowed", digits, off, digits, allowed)
}

// precise rounds a number once. It has the last word, so that the quick reading in number fails nobody.
func precise(token []byte) float64 {
	value, _ := strconv.ParseFloat(string(token), 64)
	return value
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// number reads the token that data starts with. The size is 0 unless it is a
// finite decimal: ParseFloat alone would take nan, inf and hexadecimal too.
func number(data []byte) (value float64, size int) {
	i, sign := 0, 1.0
	if len(data) > 0 && (data[0] == '-' || data[0] == '+') {
		if i++; data[0] == '-' {
			sign = -1
		}
	}
	var whole int64
	first := i
	for ; i < len(data) && data[i]-'0' < 10; i++ {
		whole = whole*10 + int64(data[i]-'0')
	}
	digits, decimals := i-first, 0
	if i < len(data) && data[i] == '.' {
		i++
		for first = i; i < len(data) && data[i]-'0' < 10; i++ {
			whole = whole*10 + int64(data[i]-'0')
		}
		decimals = i - first
	}
	switch digits += decimals; {
	case digits == 0:
		return 0, 0
	case digits < len(powersOfTen) && endsToken(data, i):
		return sign * float64(whole) / powersOfTen[decimals], i // exact to 15 digits, and within one unit in the last place beyond
	}
	size = skipToken(data, i)
	if len(bytes.TrimLeft(data[i:size], "eE+-0123456789")) > 0 {
		return 0, 0
	}
	value, err := strconv.ParseFloat(string(data[:size]), 64)
	if err != nil {
		return 0, 0
	}
	return value, size
}
