package text

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\xef\xbb\xbf"

// Marked is what Decode finds in UTF-8 that starts with a BOM.
const Marked = "a byte-order mark"

// codePage is an encoding of files that are not Unicode.
type codePage struct {
	name string
	encoding.Encoding
	reported []string // what the detector calls it
}

func (p codePage) decode(data []byte) []byte {
	decoded, _ := p.NewDecoder().Bytes(data) // a byte that has no character becomes U+FFFD
	return decoded
}

// stated is the user's --encoding. Like a locale, it holds for the whole process.
var stated codePage

// SetEncoding states the encoding of every file that is not Unicode, or with "" that it is not known.
// It is called before any file is read.
func SetEncoding(name string) error {
	stated = codePage{}
	if name == "" {
		return nil
	}
	// The web's labels lack the names that Windows gives the East Asian code pages.
	windows := map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "shift jis": "shift_jis"}
	enc, err := htmlindex.Get(cmp.Or(windows[strings.ToLower(name)], name))
	if err != nil || enc == encoding.Replacement {
		return fmt.Errorf("unknown encoding %q; use a name such as windows-1252, cp949, gbk, shift_jis or windows-1251", name)
	}
	stated = codePage{name: name, Encoding: enc}
	return nil
}

// Stated returns the name that SetEncoding was given.
func Stated() string { return stated.name }

// Decode converts to UTF-8 what has a byte-order mark or a stated encoding. It also names what it
// found: "UTF-16", Marked, the stated encoding or "". Other bytes pass unchanged.
func Decode(data []byte) (decoded []byte, found string) {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		decoded, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		return decoded, "UTF-16"
	}
	data, marked := bytes.CutPrefix(data, []byte(BOM))
	switch {
	case stated.fits(data):
		return stated.decode(data), stated.name
	case marked:
		return data, Marked
	}
	return data, ""
}

// fits is false for UTF-8, and for binary data. Only UTF-16 has text with NULs.
func (p codePage) fits(data []byte) bool {
	if p.Encoding == nil {
		return false
	}
	hasNUL := bytes.IndexByte(data, 0) >= 0
	if name, _ := htmlindex.Name(p.Encoding); strings.HasPrefix(name, "utf-16") {
		return hasNUL
	}
	return !hasNUL && !utf8.Valid(data)
}

// Assumed is the encoding that Guess took a file to have. It is zero when there was no need to guess.
type Assumed struct {
	Name string
	Sure bool // the text is long, and typical of that encoding
}

// Guess returns what Decode has left as UTF-8.
func Guess(data []byte) ([]byte, Assumed) {
	if utf8.Valid(data) {
		return data, Assumed{}
	}
	page, sure := detect(data, codePage{"Windows-1252", charmap.Windows1252, []string{"ISO-8859-1", "windows-1252"}})
	return page.decode(data), Assumed{page.name, sure}
}

// GuessName is Guess for a path, where the Western encoding is zip's own CP437.
// Each part is read by itself, so that a folder has one name whatever it holds.
func GuessName(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	if _, western := stated.Encoding.(*charmap.Charmap); stated.Encoding != nil && !western {
		return string(stated.decode([]byte(name)))
	}
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	for i, part := range parts {
		if !utf8.ValidString(part) {
			parts[i] = guessPart([]byte(part))
		}
	}
	return strings.Join(parts, "/")
}

func guessPart(name []byte) string {
	page, _ := detect(name, codePage{name: "CP437", Encoding: charmap.CodePage437})
	decoded := string(page.decode(name))
	// A name is often too short to be rated. CP437 draws boxes with the bytes that start a Korean syllable.
	if strings.ContainsFunc(decoded, func(r rune) bool { return r >= '─' && r <= '▓' }) {
		return string(codePage{Encoding: korean.EUCKR}.decode(name))
	}
	return decoded
}

// The detector rates from 0 to 100. It gives merelyValid to bytes that an encoding allows, and nothing speaks for.
const (
	merelyValid = 10
	certain     = 100
	longSample  = 60 // bytes
	fullSample  = 4096
)

// detect returns the code page that the detector rates highest, the earlier one on a tie, and the Western one if it has no opinion.
func detect(data []byte, western codePage) (best codePage, sure bool) {
	pages := []codePage{
		{"CP949", korean.EUCKR, []string{"EUC-KR"}},
		western,
		{"GBK", simplifiedchinese.GB18030, []string{"GB18030"}},
		{"Shift_JIS", japanese.ShiftJIS, []string{"Shift_JIS"}},
		{"Windows-1251", charmap.Windows1251, []string{"windows-1251"}},
	}
	// Code and numbers say nothing of the encoding, and the detector does not rate fewer than eleven characters.
	sample := foreignWords(data)
	ratings, _ := chardet.NewTextDetector().DetectAll(bytes.Repeat(sample, 1+256/len(sample))) // the error says that there is none
	best, highest := western, merelyValid
	for _, page := range pages {
		at := slices.IndexFunc(ratings, func(r chardet.Result) bool { return slices.Contains(page.reported, r.Charset) })
		if at >= 0 && ratings[at].Confidence > highest && !bytes.ContainsRune(page.decode(sample), utf8.RuneError) {
			best, highest = page, ratings[at].Confidence
		}
	}
	return best, highest == certain && len(sample) >= longSample
}

// foreignWords returns the first words that are not ASCII. No byte of a letter is below '@' in any of the code pages.
func foreignWords(data []byte) []byte {
	words := []byte{' '}
	for word := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r < '@' }) {
		if len(words) < fullSample && !IsASCII(string(word)) {
			words = append(append(words, word...), ' ')
		}
	}
	return words
}

// IsASCII reports whether s is the same in every code page.
func IsASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}
