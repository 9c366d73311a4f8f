package marks

import (
	"math"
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

var (
	remarkPattern = text.Pattern(`^[\pL\pN][\pL\pN_-]{0,39}$`)
	chainPattern  = text.Pattern(`^>?[0-9a-f]{16}([+>][0-9a-f]{16})*$`)
	placePattern  = text.Pattern(`^(.+):([1-9][0-9]{0,8})$`)
)

const (
	removal   = "-"   // in a cell, removes its value
	wholeWork = "all" // the place of a remark that has no line
)

// entry is what one cell of a file says.
type entry struct {
	row          *Row
	field, value string
	chain        [][]string // the IDs of the versions that it follows, oldest first
	implied      bool       // a remark was given with no place
	moreWorks    []string   // of the entries that were joined to it
}

func (e *entry) student() string {
	if strings.HasPrefix(e.field, textField) || strings.HasPrefix(e.field, pointsField) {
		return ""
	}
	return e.row.ID
}

// base is the versions that the cell had when the file was written.
func (e *entry) base() []string {
	if len(e.chain) == 0 {
		return nil
	}
	return e.chain[len(e.chain)-1]
}

// source is the same each time that one cell of one file is edited.
func (e *entry) source() string { return e.row.file.source(e.base()) }

func (f *file) source(base []string) string { return hash(f.identity + ">" + strings.Join(base, "+")) }

func (e *entry) works() []string {
	if e.row.work == "" || e.student() == "" {
		return e.moreWorks
	}
	return union(e.moreWorks, e.row.work)
}

// rowReader turns the cells of one row into its entries.
type rowReader struct {
	*Files
	row    *Row
	cells  map[string]string // by column, as they were written
	chains map[string][][]string
}

// readRow keeps a row that says something.
func (f *Files) readRow(row *Row, cells map[string]string) {
	r := &rowReader{Files: f, row: row, cells: cells}
	r.readChains()
	for _, m := range f.class.Manual {
		r.read(m.Name, m.Name, func(e *entry, cell string) string { return r.mark(e, m, roster.Tidy(cell)) })
	}
	r.read(results.CommentColumn, results.CommentColumn, r.text)
	needsStudent := len(row.entries) > 0 || roster.Tidy(cells[placeColumn]) != ""
	r.readRemark()
	row.work = strings.ToLower(roster.Tidy(cells[results.WorkColumn]))
	switch {
	case row.Student == "" && needsStudent:
		f.Fail(row, "put the student's ID in the column "+results.StudentColumn, "this row names no student")
	case len(row.entries) == 0:
	case !workPattern().MatchString(row.work):
		f.Fail(row, "report.html writes this column, to say which version was marked; the cell may be left empty",
			"work cannot be %s", yamlfile.Quote(row.work))
	default:
		f.Rows = append(f.Rows, row)
	}
}

// read adds an entry for a cell that is not empty.
func (r *rowReader) read(column, field string, parse func(e *entry, cell string) string) {
	cell := r.cells[column]
	if strings.TrimSpace(cell) == "" {
		return
	}
	e := &entry{row: r.row, field: field, chain: r.chains[field]}
	if strings.TrimSpace(cell) != removal || allHold(e.base(), cell) {
		e.value = parse(e, cell)
	}
	r.row.entries = append(r.row.entries, e)
}

// readChains reads "style=ID+ID>ID | comment=ID".
func (r *rowReader) readChains() {
	r.chains = map[string][][]string{}
	for item := range strings.SplitSeq(unguarded(strings.TrimSpace(r.cells[basesColumn])), " | ") {
		end := strings.LastIndexByte(item, '=')
		if item == "" || end == len(item)-1 {
			continue
		}
		if end < 0 || !chainPattern().MatchString(item[end+1:]) {
			r.Fail(r.row, "the grader writes this column; take the cell from the file as it was saved",
				"%s cannot hold %s", basesColumn, yamlfile.Quote(item))
			return
		}
		for ids := range strings.SplitSeq(strings.TrimPrefix(item[end+1:], ">"), ">") {
			r.chains[item[:end]] = append(r.chains[item[:end]], strings.Split(ids, "+"))
		}
	}
}

func (r *rowReader) readRemark() {
	id := strings.ToLower(roster.Tidy(r.cells[remarkColumn]))
	if !remarkPattern().MatchString(id) {
		if id+roster.Tidy(r.cells[textColumn]+r.cells[pointsColumn]+r.cells[placeColumn]) != "" && !r.row.IsTotal() {
			r.Fail(r.row, "give the remark a short name of letters, digits, - and _, such as magic-number",
				"%s cannot be %s", remarkColumn, yamlfile.Quote(id))
		}
		return
	}
	r.row.remark = id
	r.read(textColumn, textField+id, r.text)
	r.read(pointsColumn, pointsField+id, r.remarkPoints)
	r.read(placeColumn, givenField+id, r.places)
	if r.row.Student != "" && strings.TrimSpace(r.cells[placeColumn]) == "" && r.chains[givenField+id] == nil {
		r.row.entries = append(r.row.entries, &entry{row: r.row, field: givenField + id, value: wholeWork, implied: true})
	}
}

// mark reads "7.5", "7,5" and "7.5/10". One that was given before its maximum was lowered only holds its student.
func (r *rowReader) mark(e *entry, m results.Mark, cell string) string {
	written, outOf, isFraction := strings.Cut(unguarded(cell), "/")
	points, ok := number(written)
	if isFraction {
		most, valid := number(outOf)
		ok = ok && valid && most == m.Max
	}
	switch {
	case r.row.IsTotal():
	case !ok:
		r.Fail(r.row, "write a number "+m.Range()+", or leave the cell empty",
			"%s of %s is %s, which is not a number of points", m.Name, r.row.Student, yamlfile.Quote(cell))
	case allHold(e.base(), results.Number(points)):
		return results.Number(points)
	case points < m.Min || points > m.Max:
		r.Fail(r.row, "a bonus or a deduction can be a mark of its own: manual: {extra: {max: 5, bonus: true}, penalty: {min: -5}}",
			"%s of %s is %s, and must be %s", m.Name, r.row.Student, cell, m.Range())
	}
	return results.Number(rounding.Score(points, m.Max))
}

func (r *rowReader) remarkPoints(e *entry, cell string) string {
	points, ok := number(roster.Tidy(cell))
	value, most := results.Number(results.Round(points)), r.class.MaxScore
	if !ok || math.Abs(points) > most && !allHold(e.base(), value) {
		r.Fail(r.row, "write a number such as -2, or leave the cell empty", "%s are %s, and must be from -%[3]s to %[3]s",
			FieldName(e.field), yamlfile.Quote(cell), results.Number(most))
	}
	return value
}

// text takes nothing from a cell but the apostrophe of Guarded.
func (r *rowReader) text(e *entry, cell string) string {
	cell = string(text.LF([]byte(cell)))
	value := unguarded(cell)
	if rest := strings.TrimPrefix(cell, "'"); Guarded(rest) == rest && GuardedText(rest) == cell {
		value = rest
	}
	// The version's ID tells what was written, though the apostrophe was taken off or spaces were added.
	for _, written := range []string{cell, strings.TrimPrefix(cell, "'"), strings.TrimPrefix(strings.TrimSpace(cell), "'")} {
		if allHold(e.base(), written) {
			value = written
		}
	}
	if len(value) > longestComment && !allHold(e.base(), value) {
		r.Fail(r.row, "shorten it", "%s is longer than %s", label(r.row.Student, e.field), text.Size(longestComment))
	}
	return value
}

func (r *rowReader) places(e *entry, cell string) string {
	var places []string
	for place := range strings.Lines(r.text(e, cell)) {
		place = strings.Trim(place, " \n")
		if place != wholeWork && !placePattern().MatchString(place) {
			r.Fail(r.row, "write FILE:LINE, such as main.py:12, or "+wholeWork, "%s cannot be %s", placeColumn, yamlfile.Quote(place))
		}
		places = append(places, place)
	}
	return strings.Join(places, "\n")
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
// csvCell in the page's marksfile.js does the same.
func Guarded(cell string) string {
	if strings.IndexAny(strings.TrimLeft(cell, "'"), formulaSigns) == 0 {
		return "'" + cell
	}
	return cell
}

var figuresPattern = text.Pattern(`^\PL*[0-9]\PL*$`)

// GuardedText also guards a text such as 1/2, which a spreadsheet would save as a date or a number. So does textCSV in marksfile.js.
func GuardedText(cell string) string {
	if Guarded(cell) == cell && figuresPattern().MatchString(cell) {
		return "'" + cell
	}
	return Guarded(cell)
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

// shown spells out control characters, but keeps the spaces and the invisible characters that emoji and some scripts are written with.
func shown(value string) string { return writing().Replace(text.Visible(value)) }

var writing = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, r := range "\u00a0\u2002\u2003\u2009\u202f\u3000\u200c\u200d\u200e\u200f\ufe0f" {
		pairs = append(pairs, text.Visible(string(r)), string(r))
	}
	return strings.NewReplacer(pairs...)
})
