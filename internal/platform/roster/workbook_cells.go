package roster

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"grader/internal/base/text"
)

var errLargeSheet = errors.New("it has too many cells; save the list alone as CSV")

// rows returns the rows of a sheet that have a letter or digit, all of one width.
func (w *workbook) rows(part string) ([]Row, error) {
	var rows []Row
	line, column, width, size := 0, 0, 0, 0
	err := w.each(part, func(d *xml.Decoder, e *xml.StartElement) error {
		if e.Name.Local == "row" {
			stated, _ := strconv.Atoi(attribute(e, "r"))
			line, column = max(line+1, stated), 0
		}
		if e.Name.Local != "c" {
			return nil
		}
		column = max(column+1, columnOf(attribute(e, "r")))
		value, err := w.cell(d, e)
		if value == "" || err != nil {
			return err
		}
		if len(rows) == 0 || rows[len(rows)-1].Line != line {
			rows = append(rows, Row{Line: line})
		}
		width, size = max(width, column), size+len(value)
		if len(rows)*width > maxCells || size > maxUnpacked {
			return errLargeSheet
		}
		last := &rows[len(rows)-1]
		last.pad(column)
		last.Cells[column-1] = value
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range rows {
		rows[i].pad(width)
	}
	return slices.DeleteFunc(rows, Row.isEmpty), nil
}

// columnOf counts from 1: "AB12" is in column 28.
func columnOf(reference string) (column int) {
	for _, letter := range reference[:min(len(reference), 3)] {
		if letter < 'A' || letter > 'Z' {
			break
		}
		column = column*26 + int(letter-'A') + 1
	}
	return column
}

func (w *workbook) cell(d *xml.Decoder, e *xml.StartElement) (string, error) {
	var c struct {
		Type    string   `xml:"t,attr"`
		Style   int      `xml:"s,attr"`
		Value   string   `xml:"v"`
		Formula string   `xml:"f"`
		Inline  richText `xml:"is"`
	}
	if err := d.DecodeElement(&c, e); err != nil {
		return "", err
	}
	switch {
	case c.Type == "inlineStr":
		return c.Inline.String(), nil
	case c.Value == "" && c.Formula != "" && c.Type != "str":
		return "", fmt.Errorf("the formula in %s has no result yet; open the workbook in a spreadsheet, and save it",
			cmp.Or(attribute(e, "r"), "a cell"))
	case c.Value == "":
		return "", nil
	case c.Type == "s":
		i, err := strconv.Atoi(c.Value)
		if err != nil || i < 0 || i >= len(w.strings) {
			return "", fmt.Errorf("the workbook is damaged: it lacks text number %q", c.Value)
		}
		return w.strings[i], nil
	case c.Type == "b":
		return strings.ToUpper(strconv.FormatBool(c.Value != "0")), nil
	case c.Type != "" && c.Type != "n":
		return richText{Plain: c.Value}.String(), nil
	case c.Style >= 0 && c.Style < len(w.formats):
		return w.shown(c.Value, w.formats[c.Style]), nil
	}
	return w.shown(c.Value, ""), nil
}

var formatLiteral = text.Pattern(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// shown writes a number without the noise of binary fractions. A format counts only where it changes the
// meaning: the zeros of an ID, a percentage, and a date, which is what a spreadsheet makes of a mark typed as 7/10.
func (w *workbook) shown(stored, Format string) string {
	const longestFormat, lastDay = 255, 2958465
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil {
		return stored
	}
	suffix := ""
	Format = strings.ToLower(formatLiteral().ReplaceAllString(Format[:min(len(Format), longestFormat)], ""))
	switch {
	case strings.ContainsAny(Format, "dy") && value >= 0 && value <= lastDay:
		days, part := math.Modf(value)
		when := time.Date(1899, 12, 30+w.epoch+int(days), 0, 0, int(math.Round(part*24*60*60)), 0, time.UTC)
		return strings.TrimSuffix(when.Format(time.DateTime), " 00:00:00")
	case strings.Contains(Format, "%"):
		value, suffix = value*100, "%"
	}
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	digits := strconv.FormatFloat(value, 'f', -1, 64)
	if strings.Trim(Format, "0") == "" && !strings.ContainsAny(digits, "-.") {
		digits = strings.Repeat("0", max(0, len(Format)-len(digits))) + digits
	}
	return digits + suffix
}
