package roster

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"grader/internal/base/text"
	"grader/internal/submission/archive"
)

// Workbooks are read here because excelize imports net/http, which links the C library, and xlsxreader sets no bound on what it unpacks.

// The most that a workbook may hold. docs/downloads.md states these.
const (
	maxUnpacked = 64 << 20 // of the parts that are read, and again of a sheet's text
	maxCells    = 4 << 20  // of a sheet's rows times its columns
	maxParts    = 10_000
)

var errNoWorkbook = errors.New("it is an archive, or a workbook of another kind; save the sheet as .xlsx or CSV")

// workbook is an .xlsx file: a zip of XML parts.
type workbook struct {
	parts   map[string]archive.Entry
	left    int64    // bytes that may still be unpacked
	strings []string // which cells share
	formats []string // the number format of each style
	epoch   int      // day 0 of its dates, in days after 30 December 1899
}

// readWorkbook reads the first visible sheet that has a header, or else the first that has rows.
func readWorkbook(data []byte) (*Table, error) {
	limits := archive.Limits{Entries: maxParts, FileSize: maxUnpacked, TotalSize: maxUnpacked}
	entries, err := archive.List(bytes.NewReader(data), int64(len(data)), limits)
	if err != nil {
		return nil, fmt.Errorf("it %w", err)
	}
	w := &workbook{parts: map[string]archive.Entry{}, left: maxUnpacked}
	for _, e := range entries {
		w.parts[strings.ToLower(e.Path)] = e
	}
	sheets, err := w.open()
	if err != nil {
		return nil, err
	}
	var chosen *Table
	var name string
	for _, sheet := range sheets {
		rows, err := w.rows(sheet.part)
		if err != nil {
			return nil, fmt.Errorf("sheet %q: %w", sheet.name, err)
		}
		if len(rows) == 0 {
			continue
		}
		header, _ := bestHeader(rows)
		t := &Table{delimiter: ','}
		if err := t.take(rows, header); err != nil {
			return nil, err
		}
		switch {
		case chosen == nil || chosen.Header == nil && t.Header != nil:
			chosen, name = t, sheet.name
		case t.Header != nil:
			chosen.Warnings = append(chosen.Warnings,
				fmt.Sprintf("has several lists; the sheet %q was read, and %q was not", name, sheet.name))
		}
	}
	if chosen == nil {
		return nil, errors.New("it is empty")
	}
	return chosen, nil
}

// each calls visit at the start of every element of a part.
func (w *workbook) each(part string, visit func(d *xml.Decoder, e *xml.StartElement) error) error {
	entry, found := w.parts[strings.ToLower(part)]
	if !found {
		return fmt.Errorf("the workbook is damaged: it lacks %q", part)
	}
	if w.left -= entry.Size; w.left < 0 {
		return fmt.Errorf("the workbook unpacks to more than %s; save the sheet as CSV", text.Size(maxUnpacked))
	}
	data, err := entry.Read()
	for d := xml.NewDecoder(bytes.NewReader(data)); err == nil; {
		var token xml.Token
		token, err = d.Token()
		if e, ok := token.(xml.StartElement); ok {
			err = visit(d, &e)
		}
	}
	if _, syntax := errors.AsType[*xml.SyntaxError](err); syntax {
		return fmt.Errorf("the workbook is damaged: %q: %w", part, err)
	} else if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func attribute(e *xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// daysTo1904 leads to where Excel for the Mac starts counting.
const daysTo1904 = 1462

type sheetPart struct{ name, part string }

// open reads what the sheets share, and lists the visible ones.
func (w *workbook) open() (sheets []sheetPart, err error) {
	if _, found := w.parts["xl/workbook.xml"]; !found {
		return nil, errNoWorkbook
	}
	targets := map[string]string{}
	err = w.each("xl/_rels/workbook.xml.rels", func(_ *xml.Decoder, e *xml.StartElement) error {
		target, absolute := strings.CutPrefix(attribute(e, "Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		switch path.Base(attribute(e, "Type")) {
		case "worksheet":
			targets[attribute(e, "Id")] = target
		case "sharedStrings":
			return w.readStrings(target)
		case "styles":
			return w.readFormats(target)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = w.each("xl/workbook.xml", func(_ *xml.Decoder, e *xml.StartElement) error {
		if from1904, _ := strconv.ParseBool(attribute(e, "date1904")); from1904 && e.Name.Local == "workbookPr" {
			w.epoch = daysTo1904
		}
		part, state := targets[attribute(e, "id")], attribute(e, "state")
		if e.Name.Local == "sheet" && part != "" && (state == "" || state == "visible") {
			sheets = append(sheets, sheetPart{attribute(e, "name"), part})
		}
		return nil
	})
	return sheets, err
}

// richText leaves out the reading aids (rPh) that Japanese names carry.
type richText struct {
	Plain string   `xml:"t"`
	Runs  []string `xml:"r>t"`
}

var escapedCharacter = text.Pattern(`_x[0-9A-Fa-f]{4}_`)

func (t richText) String() string {
	s := escapedCharacter().ReplaceAllStringFunc(t.Plain+strings.Join(t.Runs, ""), func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
	return string(text.LF([]byte(s)))
}

func (w *workbook) readStrings(part string) error {
	return w.each(part, func(d *xml.Decoder, e *xml.StartElement) error {
		if e.Name.Local != "si" {
			return nil
		}
		var t richText
		err := d.DecodeElement(&t, e)
		w.strings = append(w.strings, t.String())
		return err
	})
}

func (w *workbook) readFormats(part string) error {
	codes := map[string]string{"9": "0%", "10": "0.00%", "14": "d", "15": "d", "16": "d", "17": "d", "22": "d"} // built in
	ofCells := false
	return w.each(part, func(_ *xml.Decoder, e *xml.StartElement) error {
		switch e.Name.Local {
		case "numFmt":
			codes[attribute(e, "numFmtId")] = attribute(e, "formatCode")
		case "cellXfs", "cellStyleXfs":
			ofCells = e.Name.Local == "cellXfs"
		case "xf":
			if ofCells {
				w.formats = append(w.formats, codes[attribute(e, "numFmtId")])
			}
		}
		return nil
	})
}
