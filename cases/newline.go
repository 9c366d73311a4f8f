package cases

import (
	"bytes"
	"context"
	"io"
	"strings"

	"grader/internal/judge/jury"
)

// GainsNewline reports whether a case stores its answer, and has an input in the YAML that programs get with a final newline added.
func (c *Case) GainsNewline() bool {
	typed := c.Input.Text
	ended := typed == "" || strings.HasSuffix(typed, "\n") || strings.HasSuffix(typed, "\r")
	return c.Input.Inline && !c.Raw && !c.Answer.Absent() && !ended
}

// OtherEnding returns a case's input without the final newline that it gained, or with the one that its file lacks.
// It is nil for any other input.
func (s *Suite) OtherEnding(ctx context.Context, c *Case) []byte {
	if !c.GainsNewline() && (c.Raw || c.Input.File == "") {
		return nil
	}
	input, err := s.Input(ctx, c)
	if err != nil || input.Len() == 0 || !c.GainsNewline() && endsLine(input) {
		return nil
	}
	data, err := input.Bytes()
	switch {
	case err != nil: // the case itself reports that
		return nil
	case c.GainsNewline():
		return bytes.TrimSuffix(data, []byte("\n"))
	}
	return append(data[:len(data):len(data)], '\n')
}

// endsLine reads as little of the data as it can.
func endsLine(d jury.Data) bool {
	if d.Open == nil {
		return bytes.HasSuffix(d.Data, []byte("\n"))
	}
	r, err := d.Open()
	if err != nil {
		return false
	}
	defer r.Close() //nolint:errcheck // only read
	if seeker, ok := r.(io.Seeker); ok {
		_, _ = seeker.Seek(-1, io.SeekEnd) // otherwise it is read whole
	}
	end, _ := io.ReadAll(r)
	return bytes.HasSuffix(end, []byte("\n"))
}

// What students and staff are told of an answer that was made for text in the YAML, before that gained a final newline.
const (
	NewlineNote = "a final newline was added to the input, and without it the output is right"
	NewlineCure = "to give programs the input as it is written, set raw: true on the case; or store the answer for the input with a newline"
)

// What they are told of a program that needs the final newline that an input file lacks.
const (
	NoNewlineNote = "the input has no final newline, and with one the program passes"
	NoNewlineCure = "if programs need not handle that, end the input files with a newline"
)
