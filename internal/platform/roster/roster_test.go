package roster

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"
)

const gradebook = `Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (701),HW 2 (702),Current Score
,,,,,Manual Posting,,
"    Points Possible",,,,,10.00,40.00,(read only)
"One, A",11,0071,a1,S1,9.50,,95
"Two, B",12,0072,b2,S1,8.00,12.00,80
"Three, C",13,0073,c3,S2,,EX,
"Four, D",14,0074,d4,S2,7.00,30.00,70
"Student, Test",99,,5f3a,S1,,,
`

const worksheet = "\ufeff" + `Identifier,"Full name","Email address",Status,Group,Grade,"Maximum Grade","Grade can be changed","Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 51","A One",a@example.edu,"Submitted for grading - 2 hours late",Red,,100.00,Yes,"Sunday, 1 March 2026, 9:00 AM",-,"- good
- short"
"Participant 52","B Two",b@example.edu,"Submitted for grading",Red,60.00,100.00,Yes,-,-,
"Participant 53","=C Three",c@example.edu,"No submission",Blue,,100.00,No,-,-,
`

const germanWorksheet = `ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)
Teilnehmer/in51;A One;a@example.edu;Abgegeben;;20,00;Ja;-;-
`

func parse(t testing.TB, content string) *Roster {
	t.Helper()
	r, err := Parse("r.csv", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func describe(r *Roster) string {
	s := cmp.Or(r.Platform.ID, "plain")
	for i := range r.Students {
		s += "; " + r.label(i)
	}
	return s
}

func inUTF16(s string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestRostersAsPeopleSaveThem(t *testing.T) {
	const two = "plain; 007 (홍길동); 8 (B Two)"
	for name, test := range map[string]struct{ content, want string }{
		"commas":                {"id,name\n007,홍길동\n8,B Two", two},
		"semicolons and mark":   {"\ufeffStudent ID;FULL_NAME\r\n007;홍길동\r\n8;B Two\r\n;\r\n", two},
		"UTF-16 with tabs":      {inUTF16("Name\tSID\r\n홍길동\t007\r\nB Two\t8\r\n"), two},
		"CP949":                 {"\xc7\xd0\xb9\xf8,\xc0\xcc\xb8\xa7\n007,\xc8\xab\xb1\xe6\xb5\xbf\n8,B Two\n", two},
		"Windows-1252":          {"id,name\n1,\xc1ngel \xc9t\n", "plain; 1 (Ángel Ét)"},
		"title and total":       {"Class list, spring\nName,CS 101\n\nid,name\n007,홍길동\n\n8,B Two\nTotal,2\n", two},
		"Excel's hint":          {"sep=;\nid;name\n007;홍길동\n8;B Two\n", two},
		"spaces, old Mac":       {" id , name \r 007 , \"홍길동\"\r8,B\u00a0Two\r", two},
		"decomposed":            {"id,name\n1,\u1100\u1175\u11b7\n", "plain; 1 (김)"},
		"IDs kept as text":      {"id,name\n\"=\"\"007\"\"\",홍길동\n'8,B Two\n", two},
		"IDs taken as numbers":  {"id\n12.0\n\"20,231,234\"\n", "plain; 12; 20231234"},
		"IDs in other dress":    {"id\n20 231 234\n20.231.235\n2.0231236E+07\n２０２３\n#77\n-\n", "plain; 20231234; 20231235; 20231236; 2023; 77"},
		"Canvas, columns moved": {"Section,ID,Student\n,,Points Possible\nS1,8,B Two\n", "plain; 8 (B Two)"},
		"no header":             {"007,홍길동\n8,B Two\n", two},
		"no header, one":        {"s1\ns2\n", "plain; s1; s2"},
		"two name columns":      {"Nachname,Vorname,Matrikelnummer\nTwo,B,8\n", "plain; 8 (B Two)"},
		"student is the name":   {"Student,ID,Section\nB Two,8,S1\n", "plain; 8 (B Two)"},
		"student is the ID":     {"student,name\ns8,B Two\n", "plain; s8 (B Two)"},
		"only addresses":        {"E-mail\nb@example.edu\n", "plain; b@example.edu"},
		"in two sections":       {"id,name,section\n8,B Two,1\n8,B Two,2\n", "plain; 8 (B Two)"},
		"escape code":           {"id,name\n1,\x1b[2J\n", "plain; 1 (⟨ESC⟩[2J)"},
		"Canvas":                {gradebook, "canvas; 11 (One, A); 12 (Two, B); 13 (Three, C); 14 (Four, D)"},
		"Canvas, split names":   {"LastName,FirstName,ID,SIS Login ID,Section\nPoints Possible,,,,\nOne,A,11,a1,\n", "canvas; 11 (A One)"},
		"Moodle":                {worksheet, "moodle; 51 (A One); 52 (B Two); 53 (=C Three)"},
		"Moodle in German":      {germanWorksheet, "moodle; 51 (A One)"},
	} {
		if r, err := Parse("r.csv", []byte(test.content)); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(r); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestBadRostersAreExplained(t *testing.T) {
	for content, want := range map[string]string{
		"\n\n":                        "it is empty",
		"id,name\n":                   "it lists no students",
		"PK\x03\x04sheet":             "it is damaged, or was cut short",
		"colour,size\nred,big\n":      "a column headed id, login, email or name",
		"id,name\n1,A\n\n1,B\n":       "lines 2 and 4 both have 1",
		"name\nA One\nA One\n":        "lines 2 and 3 both have A One",
		"id,name\n2.02E+09,A\n":       "line 2: a spreadsheet has turned an ID into 2.02E+09",
		"id,name\n#REF!,A\n":          "line 2: a spreadsheet has turned an ID into #REF!",
		"name,id\nOne, A,1\n":         "line 2 has 3 cells, but the header has 2",
		"id,name\n1,\"A\n2,B\n3,C\n":  "line 2 opens a quote that is not closed",
		"id,name\n1,\"A\n2,\"B\"\n3,": "line 2 opens a quote that is not closed",
	} {
		if _, err := Parse("r.csv", []byte(content)); err == nil || !strings.HasPrefix(err.Error(), "roster r.csv: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestReadKeepsTheBytes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "r.csv")
	if _, err := Read(path); err == nil || err.Error() != "roster "+path+": no such file or directory" {
		t.Errorf("got %v", err)
	}
	if err := os.WriteFile(path, []byte(inUTF16(gradebook)), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Read(path)
	if err != nil || string(r.Data) != inUTF16(gradebook) || describe(r) != describe(parse(t, gradebook)) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestCell(t *testing.T) {
	for given, want := range map[string]string{
		"=1+1": "'=1+1", "+cmd": "'+cmd", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "＝1": "'＝1",
		"\t=1": "⟨TAB⟩=1", "\r=1": "⟨CR⟩=1", "-2.5": "-2.5", "-": "-", "": "", "007": "007", "a=b": "a=b",
	} {
		if got := Cell(given); got != want {
			t.Errorf("Cell(%q) = %q, want %q", given, got, want)
		}
	}
}

// FuzzParse wants any roster that is accepted to come back from Fill with the same rows, or with only the graded one's.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{gradebook, worksheet, germanWorksheet, brightspace, "id,name\n1,A\n", "1;a@b\n", "a (b),c (d)\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		r, err := Parse("r.csv", []byte(content))
		if err != nil {
			return
		}
		ids := map[string]bool{"": true}
		for _, s := range r.Students {
			if ids[s.ID] || strings.ContainsAny(s.ID+s.Name, "\x1b\n") {
				t.Fatalf("got the student %+v", s)
			}
			ids[s.ID] = true
		}
		if filled, err := r.Fill(Assignment{Title: "HW 2", MaxScore: 7}, []Grade{{Score: 3, Feedback: content}}); err == nil {
			delimiter := ','
			if r.Platform.Gradebook.Semicolons && r.Table.delimiter == ';' {
				delimiter = ';'
			}
			rows, err := split(filled.Data, delimiter, -1)
			if err == nil && (r.Platform.ID == "moodle" && len(rows) != len(r.Table.Rows)+1 || r.Platform.ID != "moodle" && len(rows) > len(r.Students[0].Rows)+2) {
				err = fmt.Errorf("%d rows", len(rows))
			}
			if err != nil {
				t.Fatalf("%v in %q", err, filled.Data)
			}
		}
	})
}
