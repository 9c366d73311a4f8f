package submission

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/korean"

	"grader/internal/text"
)

// RepairText returns source code as UTF-8 with LF line ends, and names what it was saved with.
func RepairText(data []byte) (repaired []byte, found []string) {
	data, mark := text.Decode(data)
	if mark != "" {
		found = append(found, mark)
	}
	if !utf8.Valid(data) {
		decoded, err := korean.EUCKR.NewDecoder().Bytes(data)
		encoding := "CP949"
		if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
			decoded, _ = charmap.Windows1252.NewDecoder().Bytes(data) // every byte has a character
			encoding = "Windows-1252"
		}
		data, found = decoded, append(found, encoding)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data, found = text.LF(data), append(found, "CR line ends")
	}
	return data, found
}

// IsText tells text, in any encoding, from binary data by its start.
func IsText(data []byte) bool {
	start, _ := text.Decode(data[:min(len(data), 4096)])
	return bytes.IndexByte(start, 0) < 0 && !bytes.HasPrefix(start, []byte("%PDF"))
}
