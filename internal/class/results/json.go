package results

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json" // three times as quick to read as encoding/json
	"github.com/go-json-experiment/json/jsontext"

	"grader/internal/base/text"
)

// Encode returns a student as the one line that results.json gives them.
func Encode(student *Student) ([]byte, error) { return text.JSON(student, "") }

// Write writes results.json, and returns where each student's line is. They come last, each from line, which returns what Encode gave.
func Write(w io.Writer, class *Class, line func(i int) ([]byte, error)) ([]Span, error) {
	head, err := text.JSON(class, "  ")
	if err != nil {
		return nil, err
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	var size int64
	write := func(data []byte) {
		_, _ = out.Write(data)
		size += int64(len(data))
	}
	write(bytes.TrimSuffix(head, []byte("\n}")))
	write([]byte(",\n  \"students\": ["))
	spans := make([]Span, class.Counts.Students)
	for i := range spans {
		student, err := line(i)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			write([]byte(","))
		}
		write([]byte("\n    "))
		spans[i] = Span{size, len(student)}
		write(student)
	}
	write([]byte("\n  ]\n}\n"))
	return spans, out.Flush()
}

// Decode reads what Encode gave, for a student of this class.
func Decode(class *Class, line []byte) (*Student, error) {
	student := new(Student)
	if err := json.Unmarshal(line, student, asWritten); err != nil {
		return nil, err
	}
	return student, student.fits(class)
}

// asWritten lets an editor's slip in a student's text cost no more than that text.
var asWritten = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Read reads the head of a results.json. The students are read from the file each time they are ranged over.
func Read(path string) (*Class, Students, error) {
	file, class, _, err := open(path)
	if err != nil {
		return nil, nil, err
	}
	errEnough := errors.New("enough")
	return class, func(yield func(*Student, error) bool) {
		_, err := eachLine(path, func(line []byte, _ int64) error {
			student, err := Decode(class, line)
			if err == nil && !yield(student, nil) {
				return errEnough
			}
			return err
		})
		if err != nil && !errors.Is(err, errEnough) {
			yield(nil, err)
		}
	}, file.Close()
}

// ReadMarkings reads only each student's Marking, by ID, which is far quicker than all of them.
func ReadMarkings(ctx context.Context, path string) (map[string]*Marking, error) {
	markings := map[string]*Marking{}
	_, err := eachLine(path, func(line []byte, _ int64) error {
		var student struct {
			ID string `json:"student"`
			Marking
		}
		if err := json.Unmarshal(line, &student, asWritten); err != nil {
			return err
		}
		markings[student.ID] = &student.Marking
		return ctx.Err()
	})
	return markings, cmp.Or(ctx.Err(), err)
}

// eachLine visits each student's text, which lasts only for the call, and its place in the file.
func eachLine(path string, visit func(line []byte, offset int64) error) (*Class, error) {
	file, class, decoder, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	count := 0
	for ; decoder.PeekKind() != ']'; count++ {
		line, err := decoder.ReadValue()
		if err == nil {
			err = visit(line, decoder.InputOffset()-int64(len(line)))
		}
		if err != nil {
			return nil, damaged(path, err)
		}
	}
	if count != class.Counts.Students {
		return nil, damaged(path, fmt.Errorf("it holds %d of its %d students", count, class.Counts.Students))
	}
	return class, nil
}

// fits checks what reports rely on.
func (s *Student) fits(class *Class) error {
	ok := len(s.Results) == len(class.Problems) && (len(s.Sources) == 0 || len(s.Sources) == len(s.Results))
	for i, result := range s.Results {
		ok = ok && result != nil && (len(result.Cases) == 0 || len(result.Cases) == len(class.Problems[i].Cases))
	}
	if !ok {
		return fmt.Errorf("the results of %q are not those of its problems", s.ID)
	}
	return nil
}

func damaged(path string, cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		cause = errors.New("it is cut short")
	}
	return fmt.Errorf("%s is not as grader grade wrote it: %w", path, cause)
}

// open leaves the decoder before the first student.
func open(path string) (*os.File, *Class, *jsontext.Decoder, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, nil, err
	}
	decoder := jsontext.NewDecoder(bufio.NewReaderSize(file, 64<<10), asWritten)
	class, err := readHead(decoder)
	switch {
	case class.Format > Format:
		err = fmt.Errorf("%s has format %d, from a newer grader; this one reads format %d", path, class.Format, Format)
	case err != nil:
		err = damaged(path, err)
	case class.Format != Format || len(class.Problems) == 0:
		err = damaged(path, errors.New("its format and problems must come before its students"))
	default:
		return file, class, decoder, nil
	}
	return nil, nil, nil, errors.Join(err, file.Close())
}

func readHead(decoder *jsontext.Decoder) (*Class, error) {
	class, fields := new(Class), map[string]jsontext.Value{}
	if token, err := decoder.ReadToken(); token.Kind() != '{' {
		return class, errors.Join(err, errors.New("it is not a JSON object"))
	}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return class, err
		}
		key := token.String()
		if key == "students" {
			head, _ := json.Marshal(fields, asWritten) // they were just parsed
			if err = json.Unmarshal(head, class, asWritten); err == nil {
				_, err = decoder.ReadToken()
			}
			return class, err
		}
		value, err := decoder.ReadValue()
		if err != nil {
			return class, err
		}
		fields[key] = value.Clone()
	}
	return class, errors.New("it has no students")
}
