package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible spells out all that a reader could not see or a terminal would obey:
// ⟨CR⟩, ⟨ESC⟩, ⟨U+200B⟩, and ⟨0xFF⟩ for a byte that is not UTF-8. Line feeds,
// tabs and spaces stay. Applying it twice changes nothing more.
func Visible[T string | []byte](data T) string {
	s := string(data)
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if c := s[i]; c >= ' ' && c < 0x7f || c == '\n' || c == '\t' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if name := spelling(r, size, s[i]); name != "" {
			out.WriteString(s[copied:i] + "⟨" + name + "⟩")
			copied = i + size
		}
		i += size
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// OneLine is Visible for a name or a cell: line feeds and tabs are spelled out too.
func OneLine(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Visible(s), "\n", "⟨LF⟩"), "\t", "⟨TAB⟩")
}

func spelling(r rune, size int, first byte) string {
	switch {
	case r == utf8.RuneError && size == 1:
		return fmt.Sprintf("0x%02X", first)
	case r == 0:
		return "NUL"
	case r == '\r':
		return "CR"
	case r == 0x1b:
		return "ESC"
	case r == 0xfeff:
		return "BOM"
	case !unicode.IsPrint(r), r == 0x2800, // the blank Braille cell
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
		return fmt.Sprintf("U+%04X", r)
	}
	return ""
}
