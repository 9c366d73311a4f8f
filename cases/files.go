package cases

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"unicode"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/problems"
)

// given reads a file for the working folder once, however many cases get it. Unless the case
// is raw, a text file loses the CR line ends, the byte-order mark and the UTF-16 that an editor gave it.
func (s *Suite) given(ctx context.Context, c *Case, d problems.Data) (jury.Data, error) {
	if d.File == "" {
		return jury.InMemory([]byte(d.Text)), nil
	}
	return s.files.Get(ctx, fmt.Sprint(c.Raw, d.File), func() (jury.Data, error) {
		file, head, err := s.peek(d.File)
		if err != nil {
			return jury.Data{}, err
		}
		hasEditorsMarks := isUTF16(head) || bytes.HasPrefix(head, []byte(text.BOM)) || bytes.Contains(head, []byte("\r\n"))
		edited := !c.Raw && !isBinary(head) && hasEditorsMarks
		if !edited && (file.Size > largestHeld || s.store.full()) {
			return file, nil
		}
		data, err := file.Bytes()
		if err != nil {
			return jury.Data{}, err
		}
		if edited && !isBinary(data) {
			data, _ = text.Decode(data)
			data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
		return s.store.keep(data)
	})
}

// peek returns a file of the problem, and its first whole lines.
func (s *Suite) peek(name string) (file jury.Data, head []byte, err error) {
	info, err := fs.Stat(s.Problem.FS, name)
	if err != nil {
		return jury.Data{}, nil, err
	}
	file = s.streamed(name, info.Size())
	head, err = file.Head(64 << 10)
	if int64(len(head)) < file.Size && !isUTF16(head) { // the last character may be cut
		head = bytes.TrimRightFunc(head, func(r rune) bool { return r == utf8.RuneError })
	}
	return file, head, err
}

func isBinary(data []byte) bool {
	return !isUTF16(data) && (bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data))
}

// isUTF16 recognises text as PowerShell and Notepad save it. Pixels and samples may start with the same mark, so more is asked.
func isUTF16(data []byte) bool {
	if !bytes.HasPrefix(data, []byte("\xff\xfe")) && !bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return false
	}
	decoded, _ := text.Decode(data)
	decoded = bytes.TrimSuffix(decoded, []byte(string(utf8.RuneError))) // the head of a file may end within a character
	isOdd := func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r) }
	isASCII := len(decoded) > 0 && utf8.RuneCount(decoded) == len(decoded)
	return len(data)%2 == 0 && !bytes.ContainsFunc(decoded, isOdd) && (isASCII || bytes.IndexByte(decoded, '\n') >= 0)
}

// expectation makes what a case states of standard error or a written file concrete.
func (s *Suite) expectation(c *Case, e problems.Expectation) (jury.Expectation, error) {
	if e.Data.Absent() {
		return jury.Expectation{Match: e.Match}, nil
	}
	if e.Data.Inline {
		return s.expected(c, []byte(e.Data.Text), e.Match)
	}
	file, head, err := s.peek(e.Data.File)
	if err != nil || isBinary(head) {
		return jury.Expectation{Data: file, Match: problems.Match{Kind: jury.Bytes}}, err
	}
	data, err := file.Bytes()
	if err != nil {
		return jury.Expectation{}, err
	}
	return s.expected(c, data, e.Match)
}

// expected tidies text as an answer is tidied. Other data is compared by its bytes.
func (s *Suite) expected(c *Case, data []byte, match problems.Match) (e jury.Expectation, err error) {
	if isBinary(data) && match.Kind == "" {
		e.Match.Kind = jury.Bytes
		e.Data, err = s.keep(c, data)
		return e, err
	}
	e.Match = match
	e.Data, err = s.tidy(c, "the data of case "+c.Name, data, expectedText)
	return e, err
}
