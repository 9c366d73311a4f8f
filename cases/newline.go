package cases

import (
	"bytes"
	"io"
	"strings"
)

// GainsNewline reports whether a case stores its answer, and an input that programs get with a final newline added.
func (s *Suite) GainsNewline(c *Case) bool {
	if c.Raw || c.Answer.Absent() || c.Input.Absent() {
		return false
	}
	end := c.Input.Text
	if !c.Input.Inline {
		end = s.endOf(c.Input.File)
	}
	return end != "" && !strings.HasSuffix(end, "\n") && !strings.HasSuffix(end, "\r")
}

// endOf returns the last bytes of a file, without the NUL that ends a line of UTF-16.
func (s *Suite) endOf(name string) string {
	file, err := s.Problem.FS.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // only read
	if seeker, ok := file.(io.Seeker); ok {
		_, _ = seeker.Seek(-2, io.SeekEnd) // a shorter file is read whole
	}
	end, _ := io.ReadAll(file) // the case itself reports a file that cannot be read
	return string(bytes.TrimSuffix(end[max(0, len(end)-2):], []byte{0}))
}
