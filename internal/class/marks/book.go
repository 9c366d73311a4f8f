package marks

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"grader/internal/base/digest"
	"grader/internal/class/results"
)

// A remark's fields are its ID after one of these.
const (
	givenField  = "remark:" // the places at which one student has it
	textField   = "text:"
	pointsField = "points:"
)

// Book is all that an output folder has been given. Each cell knows which of its versions were replaced,
// so changes can come in any order, and any number of times.
type Book struct {
	cells   map[string]map[string]*cell // by student, then field
	names   []string                    // the base names of the files
	digests []string
}

type cell struct{ results.MarkCell }

// NewBook returns an empty book.
func NewBook() *Book { return &Book{cells: map[string]map[string]*cell{}} }

// hash is one that the page's script can compute in a few lines.
func hash(s string) string {
	sum := fnv.New32a()
	_, _ = sum.Write([]byte(s)) // it cannot fail
	return fmt.Sprintf("%08x", sum.Sum32())
}

// nextID names the change of some versions to a value. It starts with the value's hash, which shows whether a cell was edited since.
func nextID(base []string, value string) string {
	return hash(value) + hash(strings.Join(base, "+")+">"+value)
}

// allHold reports whether there are IDs, and each is that of a version with this value.
func allHold(ids []string, value string) bool {
	prefix := hash(value)
	return len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return !strings.HasPrefix(id, prefix) })
}

func union(a []string, b ...string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (b *Book) cell(student, field string) *cell {
	if b.cells[student] == nil {
		b.cells[student] = map[string]*cell{}
	}
	if b.cells[student][field] == nil {
		b.cells[student][field] = &cell{results.MarkCell{Student: student, Field: field}}
	}
	return b.cells[student][field]
}

// retire records that versions were replaced, even those that have yet to arrive.
func (c *cell) retire(ids ...string) {
	c.Past = union(c.Past, ids...)
	c.Versions = slices.DeleteFunc(c.Versions, func(v results.MarkVersion) bool { return slices.Contains(ids, v.ID) })
}

// add takes a version that was not replaced. Of one that it has, it takes the works.
func (c *cell) add(v results.MarkVersion) {
	if slices.Contains(c.Past, v.ID) {
		return
	}
	i, found := slices.BinarySearchFunc(c.Versions, v.ID, func(old results.MarkVersion, id string) int { return strings.Compare(old.ID, id) })
	if found {
		c.Versions[i].Works = union(c.Versions[i].Works, v.Works...)
	} else {
		c.Versions = slices.Insert(c.Versions, i, v)
	}
}

// values lists the cell's different values, in order. More than one is a conflict. The cell may be nil.
func (c *cell) values() (values []string) {
	if c == nil {
		return nil
	}
	for _, v := range c.Versions {
		values = union(values, v.Value)
	}
	return values
}

// ids lists those of the versions that fit.
func (c *cell) ids(fits func(results.MarkVersion) bool) (ids []string) {
	for _, v := range c.Versions {
		if fits(v) {
			ids = append(ids, v.ID)
		}
	}
	return ids
}

func (c *cell) allIDs() []string { return c.ids(func(results.MarkVersion) bool { return true }) }

func (c *cell) works() (works []string) {
	for _, v := range c.Versions {
		works = union(works, v.Works...)
	}
	return works
}

func (c *cell) onceHeld(value string) bool {
	return slices.ContainsFunc(c.Past, func(id string) bool { return allHold([]string{id}, value) })
}

// Join adds the marks of an earlier run or of a shard.
func (b *Book) Join(class *results.Class) {
	b.names, b.digests = union(b.names, class.MarkFiles...), union(b.digests, class.MarkDigests...)
	for _, kept := range class.KeptMarks {
		c := b.cell(kept.Student, kept.Field)
		c.retire(kept.Past...)
		for _, v := range kept.Versions {
			c.add(v)
		}
	}
}

// Adopt adds a student's marks from results that have no KeptMarks. If several files gave them, the comment may be several markers'.
func (b *Book) Adopt(student string, m *results.Marking, severalFiles bool) {
	adopt := func(field, value string) {
		work := cmp.Or(m.Work, results.NoWork)
		if slices.Contains(m.Outdated, field) {
			work = m.MarkedWork
		}
		b.cell(student, field).add(results.MarkVersion{ID: nextID(nil, value), Value: value, Works: []string{work}})
	}
	for name, points := range m.Marks {
		adopt(name, results.Number(points))
	}
	if m.Comment == "" {
		return
	}
	adopt(results.CommentColumn, m.Comment)
	paragraphs := strings.Split(m.Comment, paragraphGap)
	for i := 1; severalFiles && i < len(paragraphs); i++ { // so that one of those files, given alone, is known to be old
		for _, part := range [][]string{paragraphs[:i], paragraphs[i:], paragraphs[i : i+1]} {
			b.cell(student, results.CommentColumn).retire(nextID(nil, strings.Join(part, paragraphGap)))
		}
	}
}

// Knows reports whether the book has anything on a student.
func (b *Book) Knows(student string) bool { return student != "" && len(b.cells[student]) > 0 }

// Students lists those whom the book knows.
func (b *Book) Students() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(b.cells)), func(student string) bool { return student == "" })
}

// Rename moves a student's cells to their new ID.
func (b *Book) Rename(from, to string) {
	var moved results.Class
	for _, c := range b.cells[from] {
		c.Student = to
		moved.KeptMarks = append(moved.KeptMarks, c.MarkCell)
	}
	delete(b.cells, from)
	b.Join(&moved)
}

func (b *Book) hasField(field string) bool {
	return slices.ContainsFunc(b.Students(), func(student string) bool { return b.cells[student][field] != nil })
}

// IsEmpty reports whether nothing was ever typed.
func (b *Book) IsEmpty() bool { return len(b.cells) == 0 }

// Date gives a student's present work to their versions that name none.
func (b *Book) Date(student, work string) {
	for _, c := range b.cells[student] {
		for i, v := range c.Versions {
			if len(v.Works) == 0 {
				c.Versions[i].Works = []string{cmp.Or(work, results.NoWork)}
			}
		}
	}
}

// Describe says in the results what the book was given. Dating does not change that.
func (b *Book) Describe(class *results.Class) {
	class.MarkFiles, class.MarkDigests, class.Inputs.Marks = b.names, b.digests, ""
	if b.IsEmpty() {
		return
	}
	var parts []any
	for _, c := range b.Cells() {
		parts = append(parts, c.Student, c.Field, c.Past, (&cell{c}).allIDs())
	}
	class.Inputs.Marks = digest.Of(parts...)
}

// Cells returns the book in order of student and field.
func (b *Book) Cells() (cells []results.MarkCell) {
	for _, student := range slices.Sorted(maps.Keys(b.cells)) {
		for _, field := range slices.Sorted(maps.Keys(b.cells[student])) {
			cells = append(cells, b.cells[student][field].MarkCell)
		}
	}
	return cells
}
