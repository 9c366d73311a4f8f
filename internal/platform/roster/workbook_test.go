package roster

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// LibreOffice Calc 7.4 wrote it: a sheet of notes, a hidden list, the class, and another list.
const libreOffice = "testdata/libreoffice.xlsx"

func TestAWorkbookFromLibreOffice(t *testing.T) {
	l, err := ReadTable(libreOffice)
	testkit.Must(t, err)
	got := fmt.Sprintf("%d %q", l.HeaderLine, l.Header)
	for _, r := range l.Rows {
		got += fmt.Sprintf("\n%d %q", r.Line, r.Cells)
	}
	const want = `3 ["student" "name" "style" "comment" "" ""]
4 ["007" "홍길동" "7.5" "Good.\nUse <b> & _x0041_" "" ""]
5 ["202312345678" "B Two" "0.3" "" "" "a note"]
6 ["0042" "" "80%" "" "" ""]
7 ["s4" "D Four" "2026-07-10" "#DIV/0!" "" ""]`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	r, err := Read(libreOffice)
	testkit.Must(t, err)
	if got := fmt.Sprint(describe(r), r.Warnings); got != `plain; 007 (홍길동); 202312345678 (B Two); 0042; s4 (D Four)[the roster has several lists; the sheet "Class" was read, and "Dropped" was not]` {
		t.Errorf("got %s", got)
	}
}

func workbookOf(t testing.TB, rows string) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, content := range map[string]string{
		"xl/workbook.xml": `<workbook xmlns:r="r"><workbookPr date1904="1"/><sheet name="S" r:id="1"/></workbook>`,
		"xl/_rels/workbook.xml.rels": `<r><r Id="1" Type="a/worksheet" Target="/xl/S.xml"/><r Type="a/sharedStrings" Target="text.xml"/>` +
			`<r Type="a/styles" Target="styles.xml"/></r>`,
		"xl/styles.xml": `<s><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></s>`,
		"xl/text.xml":   `<sst><si><t>id</t></si><si><t>山田</t><rPh><t>ヤマダ</t></rPh></si><si><t>` + strings.Repeat("a", 1<<16) + `</t></si></sst>`,
		"xl/s.xml":      `<sheet><row><c t="s"><v>0</v></c><c t="inlineStr"><is><t>name</t></is></c></row>` + rows + `</sheet>`,
	} {
		f, err := w.Create(name)
		testkit.Must(t, err)
		_, err = f.Write([]byte(content))
		testkit.Must(t, err)
	}
	testkit.Must(t, w.Close())
	return out.Bytes()
}

func TestOtherWorkbooks(t *testing.T) {
	for rows, want := range map[string]string{
		`<row><c><v>2.0231234E7</v></c><c t="s"><v>1</v></c></row>`: "plain; 20231234 (山田)",
		`<row><c><v>7</v></c><c s="1"><v>44620</v></c></row>`:       "plain; 7 (2026-03-01)", // counted from 1904
		`<row><c r="A2"><f>1+1</f></c></row>`:                       `sheet "S": the formula in A2 has no result yet`,
		`<row r="9"><c t="e"><v>#N/A</v></c></row>`:                 "line 9: a spreadsheet has turned an ID into #N/A",
		`<row><c t="s"><v>3</v></c></row>`:                          "the workbook is damaged",
		`<row><c>`:                                                  "the workbook is damaged",
		strings.Repeat(`<row><c r="XFD1"><v>1</v></c></row>`, 300):  "too many cells",
		strings.Repeat(`<row><c t="s"><v>2</v></c></row>`, 1100):    "too many cells",
	} {
		r, err := Parse("r.xlsx", workbookOf(t, rows))
		got := fmt.Sprint(err)
		if err == nil {
			got = describe(r)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.80s: got %.200s, want %s", rows, got, want)
		}
	}
}

func TestADateKeepsItsTime(t *testing.T) { // Moodle reads it back
	if got := new(workbook).shown("46082.375", `dddd\, d mmmm yyyy\, h:mm AM/PM`); got != "2026-03-01 09:00:00" {
		t.Errorf("got %s", got)
	}
}

func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="3"><c r="B3" t="s"><v>1</v></c><c s="1"><v>1e3</v></c><c r="A3" t="b"><v>1</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		if sheet, err := readTable(workbookOf(t, rows)); err == nil {
			for _, r := range sheet.Rows {
				if len(r.Cells) < len(sheet.Header) || r.isEmpty() {
					t.Fatalf("got the row %q under %q", r.Cells, sheet.Header)
				}
			}
		}
	})
}
