package page

import (
	"bytes"
	"encoding/json"
	"hash/crc32"
	"io"

	"grader/internal/base/digest"
	"grader/internal/class/results"
)

// Roll is the students of a page, in its order.
type Roll struct {
	IDs  []string
	Read func(places []int) results.Students

	// With these, a regrade of a large class makes only the sections that changed. Each of Sums names all of one student.
	Sums     []string
	Remember func(key string, build func() ([]byte, error)) ([]byte, error)
}

// section is some of the students, with a pool of their own. Most classes have only one.
type section struct {
	index, of int
	places    []int // in the roll
	most      limits
}

// divide goes by the IDs alone, so that a student who comes or goes changes one section.
func divide(ids []string, most limits) []section {
	count := 1
	for count*most.students < len(ids) {
		count *= 2
	}
	most.details, most.source = most.details/count, most.source/count
	sections := make([]section, count)
	for i := range sections {
		sections[i] = section{index: i, of: count, most: most}
	}
	for place, id := range ids {
		s := &sections[crc32.ChecksumIEEE([]byte(id))%uint32(count)]
		s.places = append(s.places, place)
	}
	return sections
}

func (s section) newPool(out io.Writer) *pool { return newPool(out, s.most.details, s.index, s.of) }

// rows returns each student's row, and adds the rest of them to the pool.
func (s section) rows(class *results.Class, roll Roll, details *pool) (rows []json.RawMessage, err error) {
	room := &sourceRoom{bytes: s.most.source, students: len(s.places)}
	for student, err := range roll.Read(s.places) {
		if err != nil {
			return nil, err
		}
		row, err := json.Marshal(newRow(class, student, details, room))
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// writeWhole writes the section's pool, and returns its rows.
func (s section) writeWhole(out io.Writer, class *results.Class, roll Roll) ([]json.RawMessage, error) {
	// The bytes are a line for each row, and then the pool.
	build := func() ([]byte, error) {
		var chunks, whole bytes.Buffer
		details := s.newPool(&chunks)
		rows, err := s.rows(class, roll, details)
		if err == nil {
			err = details.close()
		}
		for _, row := range rows {
			whole.Write(row)
			whole.WriteByte('\n')
		}
		return append(whole.Bytes(), chunks.Bytes()...), err
	}
	var whole []byte
	var err error
	if roll.Remember == nil {
		whole, err = build()
	} else {
		whole, err = roll.Remember(s.key(class, roll), build)
	}
	if err != nil {
		return nil, err
	}
	rows := make([]json.RawMessage, len(s.places))
	for i := range rows {
		var row []byte
		row, whole, _ = bytes.Cut(whole, []byte("\n"))
		rows[i] = bytes.Clone(row) // or it would keep the pool in memory
	}
	_, err = out.Write(whole)
	return rows, err
}

func (s section) key(class *results.Class, roll Roll) string {
	sums := make([]string, len(s.places))
	for i, place := range s.places {
		sums[i] = roll.Sums[place]
	}
	return digest.Of(s.index, s.of, class.Problems, sums)
}
