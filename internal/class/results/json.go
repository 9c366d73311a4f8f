package results

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"grader/internal/base/text"
)

// Encode returns a student as the one line that results.json gives them.
func Encode(student *Student) ([]byte, error) { return text.JSON(student, "") }

// Write writes results.json. The students come last, each from line, which returns what Encode gave.
func Write(w io.Writer, class *Class, line func(i int) ([]byte, error)) error {
	head, err := text.JSON(class, "  ")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	_, _ = out.Write(bytes.TrimSuffix(head, []byte("\n}")))
	_, _ = out.WriteString(",\n  \"students\": [")
	for i := range class.Counts.Students {
		student, err := line(i)
		if err != nil {
			return err
		}
		if i > 0 {
			_ = out.WriteByte(',')
		}
		_, _ = out.WriteString("\n    ")
		_, _ = out.Write(student)
	}
	_, _ = out.WriteString("\n  ]\n}\n")
	return out.Flush()
}

// Read reads the head of a results.json. The students are read from the file each time they are ranged over.
func Read(path string) (*Class, Students, error) {
	file, class, _, err := open(path)
	if err != nil {
		return nil, nil, err
	}
	return class, func(yield func(*Student, error) bool) {
		if err := eachStudent(path, func(s *Student) bool { return yield(s, nil) }); err != nil {
			yield(nil, err)
		}
	}, file.Close()
}

// ReadMarkings reads only each student's Marking, by ID, which is far quicker than all of them.
func ReadMarkings(ctx context.Context, path string) (map[string]*Marking, error) {
	file, _, decoder, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	markings := map[string]*Marking{}
	for decoder.More() && ctx.Err() == nil {
		var student struct {
			ID string `json:"student"`
			Marking
		}
		if err := decoder.Decode(&student); err != nil {
			return markings, damaged(path, err)
		}
		markings[student.ID] = &student.Marking
	}
	return markings, ctx.Err()
}

func eachStudent(path string, visit func(*Student) bool) error {
	file, class, decoder, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read
	count := 0
	for ; decoder.More(); count++ {
		student := new(Student)
		if err := decoder.Decode(student); err != nil {
			return damaged(path, err)
		}
		if err := student.fits(class); err != nil {
			return damaged(path, err)
		}
		if !visit(student) {
			return nil
		}
	}
	if _, err := decoder.Token(); err != nil {
		return damaged(path, err)
	}
	if count != class.Counts.Students {
		return damaged(path, fmt.Errorf("it holds %d of its %d students", count, class.Counts.Students))
	}
	return nil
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
func open(path string) (*os.File, *Class, *json.Decoder, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, nil, err
	}
	decoder := json.NewDecoder(bufio.NewReaderSize(file, 64<<10))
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

func readHead(decoder *json.Decoder) (*Class, error) {
	class, fields := new(Class), map[string]json.RawMessage{}
	if token, err := decoder.Token(); token != json.Delim('{') {
		return class, errors.Join(err, errors.New("it is not a JSON object"))
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return class, err
		}
		if key == "students" {
			head, _ := json.Marshal(fields) // they were just parsed
			if err = json.Unmarshal(head, class); err == nil {
				_, err = decoder.Token()
			}
			return class, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return class, err
		}
		fields[fmt.Sprint(key)] = value
	}
	return class, errors.New("it has no students")
}
