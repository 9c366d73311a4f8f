package compare

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/text"
)

// tokenWidth is how many characters of a token a message quotes.
const tokenWidth = 32

// place is a position in a text.
type place struct {
	data []byte
	at   int
}

func (p place) rest() []byte  { return p.data[p.at:] }
func (p place) atEnd() bool   { return p.at == len(p.data) }
func (p place) inToken() bool { return !endsToken(p.data, p.at) }
func (p place) line() int     { return bytes.Count(p.data[:p.at], []byte{'\n'}) + 1 }

// lineStart goes back in blocks, as only the forward search is vectorised and one line may be megabytes long.
func (p place) lineStart() int {
	const block = 4096
	end := p.at
	for end > block && bytes.IndexByte(p.data[end-block:end], '\n') < 0 {
		end -= block
	}
	return bytes.LastIndexByte(p.data[:end], '\n') + 1
}

// mismatch is where the answer and the output part ways.
type mismatch struct {
	want, got place
	strict    bool // all white space counts
	aligned   bool // both places start a token, or end a line
	tokens    tokenRule
	remark    string
}

func (m mismatch) explain() *Difference {
	want, got := m.want, m.got
	if !m.aligned {
		back := m.sharedStart()
		want.at, got.at = want.at-back, got.at-back
	}
	// Within two tokens, the focus is the first character that differs.
	shared, twoTokens := 0, want.inToken() && got.inToken()
	if twoTokens {
		shared = sharedCharacters(want.rest(), got.rest(), m.tokens.commonPrefix(want.rest(), got.rest()))
	}
	wantFocus, gotFocus := place{want.data, want.at + shared}, place{got.data, got.at + shared}

	d := &Difference{Line: got.line(), Column: countCharacters(got.data[got.lineStart():got.at]) + 1}
	where := fmt.Sprintf("line %d", d.Line)
	if d.Column > 1 || !got.atEnd() && (!fillsLine(want) || !fillsLine(got)) {
		where += fmt.Sprintf(", column %d", d.Column)
	}
	if shared > tokenWidth/2 { // the token's start is too far away to be of use
		d.Column += countCharacters(got.rest()[:shared])
		where = fmt.Sprintf("line %d, column %d", d.Line, d.Column)
	}
	d.Message = fmt.Sprintf("%s: expected %s, got %s", where, describe(want, shared), describe(got, shared))

	wantChar, gotChar := character(wantFocus.rest()), character(gotFocus.rest())
	withinTokens := twoTokens && wantFocus.inToken() && gotFocus.inToken()
	spell := withinTokens && (confusable(wantChar) || confusable(gotChar))
	if spell {
		m.remark = codePoints(wantChar) + " against " + codePoints(gotChar)
	}
	if m.remark != "" {
		d.Message += " (" + m.remark + ")"
	}
	style := excerptStyle{before: min(linesBefore, want.line()-1, d.Line-1), strict: m.strict, spell: spell}
	d.Expected, d.Got = style.around(wantFocus), style.around(gotFocus)
	if i := style.before; i < min(len(d.Expected.Lines), len(d.Got.Lines)) && d.Expected.Lines[i] == d.Got.Lines[i] {
		// Tokens that are out of step can part at different places of two equal lines.
		style.before, style.fromFocus = 0, true
		d.Expected, d.Got = style.around(want), style.around(got)
	}
	return d
}

// sharedStart counts the bytes before the mismatch that belong to the token, or the run of spaces, that it lies in.
func (m mismatch) sharedStart() int {
	before := m.got.data[:m.got.at]
	before = before[len(before)-min(m.want.at, m.got.at):]
	if bytes.HasPrefix(m.want.rest(), []byte{' '}) || bytes.HasPrefix(m.got.rest(), []byte{' '}) {
		spaces := len(before) - len(bytes.TrimRight(before, " "))
		if spaces > 0 && bytes.HasSuffix(m.want.data[:m.want.at], before[len(before)-spaces:]) {
			return spaces
		}
	}
	n := 0
	if m.want.inToken() || m.got.inToken() {
		for n < len(before) && !isSpace(before[len(before)-1-n]) {
			n++
		}
	}
	return n
}

// sharedCharacters moves the end n of a common prefix back, so that it splits no character and no letter from its accents.
func sharedCharacters(a, b []byte, n int) int {
	for start := max(0, n-utf8.UTFMax+1); start < n; start++ {
		_, sizeA := utf8.DecodeRune(a[start:])
		_, sizeB := utf8.DecodeRune(b[start:])
		if start+max(sizeA, sizeB) > n {
			n = start
		}
	}
	accent := func(data []byte) bool {
		r, _ := utf8.DecodeRune(data[n:])
		return unicode.IsMark(r)
	}
	for limit := max(0, n-maxCharacter/2); n > limit && (accent(a) || accent(b)); {
		_, size := utf8.DecodeLastRune(a[:n])
		n -= size
	}
	return n
}

// maxCharacter bounds the bytes of a letter with its accents.
const maxCharacter = 16

// character returns the first character of data, with its combining marks.
func character(data []byte) []byte {
	_, n := utf8.DecodeRune(data)
	for n < len(data) && n < maxCharacter {
		r, size := utf8.DecodeRune(data[n:])
		if !unicode.IsMark(r) {
			break
		}
		n += size
	}
	return data[:n]
}

// confusable reports whether a character is outside ASCII and yet shown as itself, so that it may pass for another.
func confusable(char []byte) bool {
	return len(char) > 1 && text.Visible(char) == string(char)
}

func codePoints(char []byte) string {
	if !utf8.Valid(char) {
		return fmt.Sprintf("0x%X", char)
	}
	var names []string
	for _, r := range string(char) {
		names = append(names, fmt.Sprintf("U+%04X", r))
	}
	return strings.Join(names, " ")
}

// fillsLine reports whether a column would add nothing: the line holds this token and no more.
func fillsLine(p place) bool {
	return p.at == p.lineStart() && endsLine(p.data, skipBlanks(p.data, skipToken(p.data, p.at)))
}

// describe names what stands at p. A long token is clipped around its byte number focus.
func describe(p place, focus int) string {
	switch rest := p.rest(); {
	case len(p.data) == 0:
		return "no output"
	case len(rest) == 0:
		return "the end of the output"
	case rest[0] == '\n' && p.at == p.lineStart():
		return "an empty line"
	case rest[0] == '\n':
		return "a line break"
	case rest[0] == '\t':
		return "a tab"
	case rest[0] == ' ':
		return text.Count(len(rest)-len(bytes.TrimLeft(rest, " ")), "space")
	case isSpace(rest[0]):
		return text.Visible(rest[:1])
	}
	token := p.data[p.at:skipToken(p.data, p.at)]
	focus = min(focus, len(token))
	shown := lastCharacters(token[:focus], tokenWidth/2)
	shown += firstCharacters(token[focus:], tokenWidth-min(focus, tokenWidth/2))
	if strings.IndexFunc(shown, needsQuotes) >= 0 {
		return `"` + shown + `"`
	}
	return shown
}

// needsQuotes leaves numbers bare. Words are quoted, so that none is read as part of the message.
func needsQuotes(r rune) bool { return !strings.ContainsRune("0123456789+-.", r) }
