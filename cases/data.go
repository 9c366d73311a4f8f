package cases

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/judge/jury"
	"grader/problems"
)

const (
	largestHeld = 1 << 20  // one input or answer
	totalHeld   = 16 << 20 // all of a suite's
)

func (s *Suite) stored(c *Case, d problems.Data, isInput bool) (jury.Data, error) {
	typed, filed := expectedText, expectedText
	if isInput {
		typed, filed = inputText, inputFile
	}
	if d.Inline {
		return s.tidy(c, "the data of case "+c.Name, []byte(d.Text), typed)
	}
	info, err := fs.Stat(s.Problem.FS, d.File)
	if err != nil {
		return jury.Data{}, err
	}
	if info.Size() > largestHeld || s.store.full() {
		file := s.streamed(d.File, info.Size())
		if c.Raw || isTidy(file) {
			return file, nil
		}
	}
	data, err := fs.ReadFile(s.Problem.FS, d.File)
	if err != nil {
		return jury.Data{}, err
	}
	return s.tidy(c, d.File, data, filed)
}

func (s *Suite) streamed(file string, size int64) jury.Data {
	return jury.Streamed(size, func() (io.ReadCloser, error) { return s.Problem.FS.Open(file) })
}

// purpose is what data is for.
type purpose int

const (
	expectedText purpose = iota
	inputFile
	inputText // from the YAML or the generator
)

// tidy gives data the form that programs get, and keeps it. Only inputText gains a final newline: an input
// file ends as it would under program < 1.in, and an exact comparison takes an answer as it is written.
func (s *Suite) tidy(c *Case, what string, data []byte, use purpose) (jury.Data, error) {
	if !c.Raw {
		decoded, _ := text.Decode(data)
		if use == expectedText && c.isPacked(decoded) {
			return s.keep(c, data)
		}
		ended := bytes.HasSuffix(decoded, []byte("\n")) || bytes.HasSuffix(decoded, []byte("\r"))
		normal, err := text.Normalize(data)
		if err != nil {
			err = fmt.Errorf("%s: %w; save it as UTF-8, give --encoding, or set raw: true", what, err)
			if bytes.IndexByte(data, 0) >= 0 { // not text in a local encoding either
				err = &binaryError{err, data}
			}
			return jury.Data{}, err
		}
		data = normal
		if use != inputText && !ended {
			data = bytes.TrimSuffix(data, []byte("\n"))
		}
	}
	return s.keep(c, data)
}

// packedHead is how far isPacked looks.
const packedHead = 4096

// isPacked recognises an answer of numbers as fwrite leaves them, which are valid UTF-8 while they are small.
// Format 1 took those for text, so a case that it could state still does, and keeps its digest.
func (c *Case) isPacked(answer []byte) bool {
	return len(c.Args)+len(c.Given)+len(c.Command) > 0 && bytes.Contains(answer[:min(len(answer), packedHead)], []byte{0, 0})
}

// binaryError is the error of tidying data that is no text at all.
type binaryError struct {
	error
	data []byte
}

func (e *binaryError) Unwrap() error { return e.error }

func (s *Suite) keep(c *Case, data []byte) (jury.Data, error) {
	if c.temporary {
		return jury.InMemory(data), nil
	}
	return s.store.keep(data)
}

// isTidy reports, without holding the data, that tidy would leave it as it is.
func isTidy(d jury.Data) bool {
	r, err := d.Open()
	if err != nil {
		return false
	}
	defer func() { _ = r.Close() }()
	const chunk = 256 << 10
	buffered := bufio.NewReaderSize(r, chunk)
	start, _ := buffered.Peek(256)
	if _, found := text.Decode(start); found != "" {
		return false
	}
	for {
		data, err := buffered.Peek(chunk)
		if len(data) == 0 {
			return errors.Is(err, io.EOF)
		}
		end := len(data)
		if err == nil { // leave the last character, which may be cut, to the next round
			for end--; end > len(data)-utf8.UTFMax && !utf8.RuneStart(data[end]); end-- {
				continue
			}
		}
		data = data[:end]
		if bytes.IndexByte(data, '\r') >= 0 || !utf8.Valid(data) {
			return false
		}
		_, _ = buffered.Discard(end)
	}
}

// dataStore holds data in memory up to a total, and beyond it in one temporary file that has no name.
type dataStore struct {
	mu      sync.Mutex
	held    int
	file    *os.File
	written int64
}

func (s *dataStore) full() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.held >= totalHeld
}

func (s *dataStore) keep(data []byte) (jury.Data, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(data) <= largestHeld && s.held < totalHeld {
		s.held += len(data)
		return jury.InMemory(data), nil
	}
	var err error
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "grader-"); err == nil {
			err = os.Remove(s.file.Name())
		}
	}
	if err == nil {
		_, err = s.file.WriteAt(data, s.written)
	}
	if err != nil {
		return jury.Data{}, fmt.Errorf("keeping test data in a temporary file: %w", err)
	}
	file, offset, size := s.file, s.written, int64(len(data))
	s.written += size
	return jury.Streamed(size, func() (io.ReadCloser, error) {
		return io.NopCloser(io.NewSectionReader(file, offset, size)), nil
	}), nil
}

func (s *dataStore) close() error {
	if s.file == nil {
		return nil
	}
	return s.file.Close()
}
