package marks

import (
	"slices"
	"strings"
	"sync"

	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/internal/base/yamlfile"
	"grader/internal/class/results"
	"grader/internal/platform/roster"
)

// longestComment is in bytes. A spreadsheet's cell holds no more.
const longestComment = 32 << 10

var workPattern = text.Pattern(`^(w[0-9a-f]{10}|` + results.NoWork + `)?$`)

// readRow keeps a row that gives a mark or a comment.
func (f *Files) readRow(row *Row, cells roster.Row, columns map[string]int, marks []results.Mark) {
	for _, m := range marks {
		if i, found := columns[m.Name]; found && cells.At(i) != "" {
			row.marks[m.Name] = f.points(row, m, cells.At(i))
		}
	}
	if i, found := columns[results.CommentColumn]; found {
		row.comment = comment(cells.Cells[i])
	}
	if i, found := columns[results.WorkColumn]; found {
		row.work = strings.ToLower(cells.At(i))
	}
	switch {
	case len(row.marks) == 0 && row.comment == "":
	case row.Student == "":
		f.Fail(row, "put the student's ID in the column "+results.StudentColumn, "this row names no student")
	case len(row.comment) > longestComment:
		f.Fail(row, "shorten it", "the comment for %s is longer than %s", row.Student, text.Size(longestComment))
	case !workPattern().MatchString(row.work):
		f.Fail(row, "report.html writes this column, to say which version was marked; the cell may be left empty",
			"work cannot be %s", yamlfile.Quote(row.work))
	default:
		f.Rows = append(f.Rows, row)
	}
}

// points reads "7.5", "7,5" and "7.5/10".
func (f *Files) points(row *Row, m results.Mark, cell string) float64 {
	written, outOf, isFraction := strings.Cut(cell, "/")
	points, ok := number(written)
	if isFraction {
		most, valid := number(outOf)
		ok = ok && valid && most == m.Max
	}
	switch {
	case row.IsTotal():
	case !ok:
		f.Fail(row, "write a number from 0 to "+results.Number(m.Max)+", or leave the cell empty",
			"%s of %s is %s, which is not a number of points", m.Name, row.Student, yamlfile.Quote(cell))
	case points < 0 || points > m.Max:
		f.Fail(row, "", "%s of %s is %s, and must be from 0 to %s", m.Name, row.Student, cell, results.Number(m.Max))
	}
	return max(0, rounding.Score(points, m.Max))
}

// number takes either decimal mark. No mark is so large that it has thousands.
func number(s string) (float64, bool) {
	return yamlfile.Number(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimSpace(s)))
}

// IsTotal reports whether the row looks like a sum under the students' rows.
func (r *Row) IsTotal() bool {
	return slices.Contains([]string{"total", "totals", "sum", "average", "mean", "median"},
		strings.ToLower(strings.TrimSuffix(r.Student, ":")))
}

// formulaSigns are what a spreadsheet's formula can start with.
const formulaSigns = "=+-@＝＋－＠"

// Guarded puts an apostrophe before a cell that a spreadsheet would run, or whose own would be taken for that one.
// csvCell in the page's marks.js does the same.
func Guarded(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, "'"), formulaSigns) == 0 {
		return "'" + cell
	}
	return cell
}

// unguarded undoes Guarded. It spares a quoted sign, with which a marker may begin in a spreadsheet: '=' assigns.
func unguarded(cell string) string {
	rest, found := strings.CutPrefix(cell, "'")
	afterSigns := strings.TrimLeft(rest, formulaSigns)
	quoted := afterSigns != rest && strings.HasPrefix(afterSigns, "'")
	if found && Guarded(rest) == cell && !quoted {
		return rest
	}
	return cell
}

// comment keeps a cell's lines.
func comment(cell string) string {
	cell = unguarded(strings.TrimSpace(string(text.LF([]byte(cell)))))
	return joiners().Replace(text.Visible(strings.ReplaceAll(cell, "\u00a0", " ")))
}

// joiners puts back the invisible characters that emoji and some scripts are written with.
var joiners = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(text.Visible("\u200c"), "\u200c", text.Visible("\u200d"), "\u200d", text.Visible("\ufe0f"), "\ufe0f")
})
