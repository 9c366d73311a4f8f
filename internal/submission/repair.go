package submission

import (
	"bytes"

	"grader/internal/text"
)

// RepairText returns source code as UTF-8 with LF line ends, and names what it was saved with.
func RepairText(data []byte) (repaired []byte, found []string) {
	data, mark := text.Decode(data)
	if mark != "" {
		found = append(found, mark)
	}
	data, assumed := text.Guess(data)
	if assumed != "" {
		found = append(found, assumed)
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
