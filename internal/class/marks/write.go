package marks

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/results"
)

// The files that an output folder keeps.
const (
	KeptFile     = "all-marks.csv"
	PreviousFile = "all-marks.previous.csv"
)

// line is a row being written, by column.
type line map[string]string

// Write writes the whole book as a file of marks. works has the present work of each student who gets a row in any case.
func (b *Book) Write(w io.Writer, class *results.Class, works map[string]string) error {
	header := []string{results.StudentColumn}
	for _, mark := range class.Manual {
		header = append(header, mark.Name)
	}
	header = append(header, results.CommentColumn)
	var lines, remarks []line
	var gone []string // the marks that the assignment no longer has
	for _, student := range union(slices.Collect(maps.Keys(works)), slices.Collect(maps.Keys(b.cells))...) {
		var own []line
		if work, listed := works[student]; listed {
			own = []line{{results.WorkColumn: work}}
		}
		for field, c := range sorted(b.cells[student]) {
			column, id := columnOf(field)
			if id == "" && !slices.Contains(header, field) {
				column = "#" + field
				gone = union(gone, column)
			}
			own = c.writeTo(own, column, id, works[student])
		}
		if len(own) > 1 && len(own[0]) == 1 && own[1][remarkColumn] == "" { // all was given for other work
			own = own[1:]
		}
		for _, l := range own {
			l[results.StudentColumn] = Guarded(student)
			if l[remarkColumn] == "" {
				lines = append(lines, l)
			} else {
				remarks = append(remarks, l)
			}
		}
	}
	slices.SortStableFunc(remarks, func(a, b line) int { return strings.Compare(a[remarkColumn], b[remarkColumn]) })
	header = slices.Concat(header, gone, []string{remarkColumn, textColumn, pointsColumn, placeColumn, results.WorkColumn, basesColumn})
	return writeLines(w, header, slices.Concat(lines, remarks))
}

func columnOf(field string) (column, remark string) {
	for prefix, column := range map[string]string{givenField: placeColumn, textField: textColumn, pointsField: pointsColumn} {
		if id, found := strings.CutPrefix(field, prefix); found {
			return column, id
		}
	}
	return field, ""
}

// writeTo puts each of the cell's values in the first line that has room for it, so a conflict has a line for each.
func (c *cell) writeTo(lines []line, column, remark, present string) []line {
	for _, value := range c.values() {
		work := ""
		if works := c.works(); value == "" || slices.Contains(works, present) {
			work = present
		} else if len(works) > 0 {
			work = works[0]
		}
		i := slices.IndexFunc(lines, func(l line) bool {
			return l[column] == "" && l[remarkColumn] == remark && l[results.WorkColumn] == work
		})
		if i < 0 {
			i, lines = len(lines), append(lines, line{remarkColumn: remark, results.WorkColumn: work})
		}
		l := lines[i]
		switch {
		case value == "" || column == pointsColumn:
			l[column] = cmp.Or(value, removal)
		case column == results.CommentColumn || column == textColumn:
			l[column] = GuardedText(value)
		default:
			l[column] = Guarded(value)
		}
		chain := strings.Join(c.ids(func(v results.MarkVersion) bool { return v.Value == value }), "+")
		if len(c.Past) > 0 {
			chain = strings.Join(c.Past, "+") + ">" + chain
		}
		l[basesColumn] = strings.TrimPrefix(l[basesColumn]+" | "+c.Field+"="+chain, " | ")
	}
	return lines
}

func writeLines(w io.Writer, header []string, lines []line) error {
	records := [][]string{nil}
	for _, column := range header {
		records[0] = append(records[0], Guarded(column))
	}
	for _, l := range lines {
		l[basesColumn] = Guarded(l[basesColumn])
		record := make([]string, len(header))
		for i, column := range header {
			record[i] = l[column]
		}
		records = append(records, record)
	}
	if _, err := io.WriteString(w, text.BOM); err != nil { // Excel reads UTF-8 only after it
		return err
	}
	return csv.NewWriter(w).WriteAll(records)
}
