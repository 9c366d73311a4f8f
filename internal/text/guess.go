package text

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"
)

// Guess returns a file as UTF-8. One that is not UTF-8 already is read as "CP949" or "Windows-1252", and assumed says which.
func Guess(data []byte) (decoded []byte, assumed string) {
	return guess(data, charmap.Windows1252, "Windows-1252")
}

// GuessName is Guess for the name of a file, where the Western encoding is zip's own CP437.
func GuessName(name string) string {
	decoded, _ := guess([]byte(name), charmap.CodePage437, "CP437")
	return string(decoded)
}

func guess(data []byte, western *charmap.Charmap, westernName string) ([]byte, string) {
	if utf8.Valid(data) {
		return data, ""
	}
	decoded, err := korean.EUCKR.NewDecoder().Bytes(data)
	if err == nil && !bytes.ContainsRune(decoded, utf8.RuneError) && looksKorean(data) {
		return decoded, "CP949"
	}
	decoded, _ = western.NewDecoder().Bytes(data) // every byte has a character
	return decoded, westernName
}

// looksKorean judges valid CP949, which Western text often is by chance: °C is a rare syllable, and çã a Chinese
// character. Korean text has two everyday syllables in a row, or at least half of its characters are everyday ones.
func looksKorean(data []byte) bool {
	everyday, all, syllableEnd := 0, 0, -1
	for i := 0; i+1 < len(data); i++ {
		if data[i] < utf8.RuneSelf {
			continue
		}
		first, second, next := data[i], data[i+1], byte(0)
		if i+2 < len(data) {
			next = data[i+2]
		}
		all++
		switch {
		case first < 0xa1 || second < 0xa1 || first > 0xc8: // a rare syllable or a Chinese character
		case first < 0xb0: // a symbol, unless it starts a word as ¡É does in ¡Éxito!
			if next|0x20 < 'a' || next|0x20 > 'z' {
				everyday++
			}
		case syllableEnd == i:
			return true
		case first >= 0xc0 && second >= 0xc0 && second < 0xdf && 'A' <= next && next <= 'Z': // capitals, as ÇÃ in OPÇÃO
		default:
			everyday, syllableEnd = everyday+1, i+2
		}
		i++
	}
	return 2*everyday >= all
}
