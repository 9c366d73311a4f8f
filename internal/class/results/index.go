package results

import (
	"context"
	"os"

	"grader/internal/base/digest"
)

// Index finds the students of a results.json by the digests of their lines, so that a reader decodes only those it needs.
type Index struct {
	Class *Class
	Lines map[string]Span

	file *os.File
}

// Span is where a line lies in a file.
type Span struct {
	Offset int64
	Length int
}

// In reads the line.
func (s Span) In(file *os.File) ([]byte, error) {
	line := make([]byte, s.Length)
	_, err := file.ReadAt(line, s.Offset)
	return line, err
}

// OpenIndex reads through a results.json.
func OpenIndex(ctx context.Context, path string) (index *Index, err error) {
	index = &Index{Lines: map[string]Span{}}
	index.Class, err = eachLine(path, func(line []byte, offset int64) error {
		index.Lines[digest.Bytes(line)] = Span{offset, len(line)}
		return ctx.Err()
	})
	if err == nil {
		index.file, err = os.Open(path)
	}
	return index, err
}

// Student returns the student who has that line.
func (x *Index) Student(at Span) (student *Student, err error) {
	line, err := at.In(x.file)
	if err == nil {
		student, err = Decode(x.Class, line)
	}
	if err != nil {
		return nil, damaged(x.file.Name(), err)
	}
	return student, nil
}

// Close closes the file.
func (x *Index) Close() { _ = x.file.Close() }
