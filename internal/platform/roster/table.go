package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"grader/internal/base/fspath"
	"grader/internal/base/text"
	"grader/internal/submission/archive"
)

// Table is a CSV file or a workbook's sheet, from its header on.
type Table struct {
	Header     []string // nil when the file has none
	HeaderLine int
	Rows       []Row // none is empty, or shorter than the header
	delimiter  rune
	marked     bool // it began with a byte-order mark
	crlf       bool
	Warnings   []string // each follows the file's name
}

// Row is a row of a Table.
type Row struct {
	Line  int
	Cells []string // as they were written
}

// At returns a cell as the person who typed it meant it, or "" for column -1.
func (r Row) At(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return Tidy(r.Cells[column])
}

func (r *Row) pad(width int) {
	r.Cells = append(r.Cells, make([]string, max(0, width-len(r.Cells)))...)
}

func (r Row) isEmpty() bool {
	return !slices.ContainsFunc(r.Cells, func(cell string) bool { return Squash(cell) != "" })
}

// Tidy returns a cell on one line, without what spreadsheets add.
func Tidy(cell string) string {
	cell = strings.Map(func(r rune) rune {
		if r == '\u200b' || r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, cell)
	cell = strings.Join(strings.Fields(norm.NFC.String(width.Fold.String(cell))), " ")
	// The two ways to make a spreadsheet keep the zeros of 007.
	if inner, ok := strings.CutPrefix(cell, `="`); ok && strings.HasSuffix(inner, `"`) {
		return strings.TrimSuffix(inner, `"`)
	}
	if len(cell) > 1 && cell[0] == '\'' && strings.IndexByte("0123456789=+-@", cell[1]) >= 0 {
		return cell[1:]
	}
	return cell
}

// ReadTable reads any table about students, such as their marks, as a roster is read. Its errors start with the path.
func ReadTable(path string) (*Table, error) {
	data, err := fspath.ReadAtMost(os.Open, path, maxSize+1)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, fspath.Cause(err))
	}
	t, err := readTable(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// readTable reads a list of students, however a spreadsheet saved it.
func readTable(data []byte) (*Table, error) {
	switch {
	case len(data) > maxSize:
		return nil, fmt.Errorf("it is larger than %s", text.Size(maxSize))
	case archive.Is(data):
		return readWorkbook(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("it is an old .xls workbook, or has a password; save the sheet as .xlsx without one, or as CSV")
	}
	t := &Table{delimiter: ',', marked: bytes.HasPrefix(data, []byte(text.BOM))}
	data, _ = text.Decode(data)
	data = bytes.TrimRight(data, "\x00\x1a")
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("it is not text; save the sheet as CSV")
	}
	data, assumed := text.Guess(data)
	if assumed.Name != "" {
		t.Warnings = append(t.Warnings,
			"is not UTF-8, and was read as "+assumed.Name+"; if names look wrong, save it as CSV UTF-8, or give --encoding")
	}
	return t, t.readCSV(data)
}

const headerWithin = 30 // rows

// bestHeader returns the first row with the most known headings, or -1.
func bestHeader(rows []Row) (header, known int) {
	header = -1
	for i, r := range rows[:min(len(rows), headerWithin)] {
		if n := knownHeadings(r.Cells); n > known {
			header, known = i, n
		}
	}
	return header, known
}

// readCSV finds the delimiter and the header: those that give the most known headings.
func (t *Table) readCSV(data []byte) error {
	t.crlf = bytes.Contains(data, []byte("\r\n"))
	data = text.LF(data)
	if len(data) > 4 && bytes.EqualFold(data[:4], []byte("sep=")) { // Excel's hint; its line still counts
		data = data[max(0, bytes.IndexByte(data, '\n')):]
	}
	header, known, widest := -1, 0, 0
	for _, delimiter := range ",;\t|" {
		rows, _ := split(data, delimiter, headerWithin)
		if i, n := bestHeader(rows); n > known {
			t.delimiter, header, known = delimiter, i, n
		}
		if known == 0 && len(rows) > 0 && len(rows[len(rows)-1].Cells) > widest {
			t.delimiter, widest = delimiter, len(rows[len(rows)-1].Cells)
		}
	}
	rows, err := split(fromPHP(data, t.delimiter), t.delimiter, -1)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return errors.New("it is empty")
	}
	return t.take(rows, header)
}

// take keeps the header, which may be -1, and the rows below it.
func (t *Table) take(rows []Row, header int) error {
	if header < 0 {
		header = slices.IndexFunc(rows, func(r Row) bool {
			knows := func(p *Platform) bool { return p.Gradebook.IsHeader != nil && p.Gradebook.IsHeader(r.Cells) }
			return slices.ContainsFunc(gradebooks, knows)
		})
	}
	t.Rows = rows[header+1:]
	if header >= 0 {
		t.Header, t.HeaderLine = rows[header].Cells, rows[header].Line
	}
	for i, r := range t.Rows {
		if t.Header != nil && Tidy(strings.Join(r.Cells[min(len(r.Cells), len(t.Header)):], "")) != "" {
			return fmt.Errorf("line %d has %d cells, but the header has %d; put quotes round a cell that holds %q",
				r.Line, len(r.Cells), len(t.Header), t.delimiter)
		}
		t.Rows[i].pad(len(t.Header))
	}
	return nil
}

// split returns the first rows that have a letter or digit; all of them if most is negative.
func split(data []byte, delimiter rune, most int) ([]Row, error) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = delimiter, -1, true
	reader.TrimLeadingSpace = delimiter != '\t' && bytes.Contains(data, []byte(string(delimiter)+` "`))
	var rows []Row
	for len(rows) != most {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return rows, err
		}
		line, _ := reader.FieldPos(0)
		// A stray quote within a line is harmless, but one that runs on would swallow students.
		if raw := bytes.Trim(data[start:reader.InputOffset()], "\n"); bytes.Contains(raw, []byte("\n")) {
			strict := csv.NewReader(bytes.NewReader(raw))
			strict.Comma, strict.TrimLeadingSpace = delimiter, reader.TrimLeadingSpace
			if _, err := strict.Read(); err != nil {
				return rows, fmt.Errorf("line %d opens a quote that is not closed", line)
			}
		}
		if r := (Row{line, cells}); !r.isEmpty() {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// encode writes rows as UTF-8, with the file's own mark and line ends.
func (t *Table) encode(rows [][]string, delimiter rune) ([]byte, error) {
	var out bytes.Buffer
	if t.marked {
		out.WriteString(text.BOM)
	}
	w := csv.NewWriter(&out)
	w.Comma, w.UseCRLF = delimiter, t.crlf
	err := w.WriteAll(rows)
	return out.Bytes(), err
}

// Cell makes text safe for a CSV cell: a spreadsheet shows it, and never runs it as a formula.
func Cell(s string) string {
	s = text.OneLine(s)
	if isFormula(s) {
		return "'" + s
	}
	return s
}

func isFormula(s string) bool {
	s = strings.TrimSpace(s)
	first, size := utf8.DecodeRuneInString(s)
	if _, isNumber := Number(s); isNumber || size == len(s) {
		return false
	}
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

// fromPHP doubles the quotes that PHP left single, if that is what makes a file CSV.
// To PHP, a backslash takes the meaning from a quote that follows it.
func fromPHP(data []byte, delimiter rune) []byte {
	isCSV := func(data []byte) bool {
		reader := csv.NewReader(bytes.NewReader(data))
		reader.Comma = delimiter
		_, err := reader.ReadAll()
		return err == nil
	}
	if doubled := bytes.ReplaceAll(data, []byte(`\"`), []byte(`\""`)); len(doubled) > len(data) && !isCSV(data) && isCSV(doubled) {
		return doubled
	}
	return data
}
