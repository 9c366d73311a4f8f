package moodle

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/platform/roster"
)

const commentsHeader = "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments\n"

// asMoodle reads a worksheet, writes it to a file of its own, and reads that.
const asMoodle = `
$copy = tmpfile();
while ($row = fgetcsv(STDIN, 0, ",", "\"", "\\")) fputcsv($copy, $row, ",", "\"", "\\");
rewind($copy);
while ($row = fgetcsv($copy, 0, ",", "\"", "\\")) $rows[] = $row;
echo json_encode($rows);`

func TestPHPReadsTheWorksheetWhateverItHolds(t *testing.T) {
	testkit.Need(t, "php")
	random := rand.New(rand.NewPCG(1, 2))
	awkward := func() string {
		pieces, made := []string{`\`, `\`, `"`, `"`, ",", "\n", " ", "é"}, "a"
		for range random.IntN(8) {
			made += pieces[random.IntN(len(pieces))]
		}
		return made
	}
	sheet := bytes.NewBufferString(commentsHeader)
	writer := csv.NewWriter(sheet)
	var grades []roster.Grade
	var markers []string
	for i := range 300 {
		markers, grades = append(markers, awkward()), append(grades, roster.Grade{Student: i, Score: 7})
		if i%2 == 0 {
			grades[i].Feedback = awkward() + "z"
		}
		testkit.Must(t, writer.Write([]string{fmt.Sprint("Participant ", i), awkward(), "", "10", "-", "-", markers[i]}))
	}
	writer.Flush()
	php := exec.Command("php", "-r", asMoodle)
	php.Stdin = bytes.NewReader(fill(t, sheet.String(), roster.Assignment{MaxScore: 10}, grades...).Data)
	out, err := php.Output()
	testkit.Must(t, err)
	var rows [][]string
	if err := json.Unmarshal(out, &rows); err != nil || len(rows) != len(grades)+1 {
		t.Fatalf("got %d rows, and %v", len(rows), err)
	}
	for i, row := range rows[1:] {
		comment := html.UnescapeString(row[len(row)-1])
		if len(row) != 7 || row[2] != "7" || !strings.HasPrefix(comment, markers[i]) || !strings.Contains(comment, grades[i].Feedback) {
			t.Errorf("%q and %q arrive as %q", markers[i], grades[i].Feedback, row)
		}
	}
}

func TestAWorksheetAsPHPWritesIt(t *testing.T) {
	r := parse(t, commentsHeader+`"Participant 1",A,,10,-,-,"Print \"a\", not`+"\n"+`""b"""`+"\n"+`"Participant 2",B,,10,-,-,`+"\n")
	if got := r.Table.Rows[0].Cells[6]; len(r.Students) != 2 || got != `Print \"a\", not`+"\n"+`"b"` {
		t.Errorf("got %d students, and %q", len(r.Students), got)
	}
}

func TestAMarkersFormattingIsKeptOrNamed(t *testing.T) {
	earlier, _ := withFeedback("Nice", "a < b")
	exported := html.UnescapeString(strings.NewReplacer("<pre>", "", "</pre>", "").Replace(earlier))
	got := fill(t, commentsHeader+"Participant 1,A,5,10,-,-,Not graded here\nParticipant 2,B,,10,-,-,Bold once\n"+
		"Participant 3,C,7,10,-,-,\""+exported+"\"\nParticipant 4,D,,10,-,-,<b>Bold</b>\nParticipant 5,E,,10,-,-,\n",
		roster.Assignment{MaxScore: 10}, roster.Grade{Student: 1, Score: 7}, roster.Grade{Student: 2, Score: 7, Feedback: "a < b"},
		roster.Grade{Student: 3, Score: 7}, roster.Grade{Student: 4, Score: 7, Feedback: "ok"})
	var sent []string
	for _, s := range parse(t, string(got.Data)).Students {
		sent = append(sent, s.ID)
	}
	if !slices.Equal(sent, []string{"2", "4", "5"}) || len(got.Warnings) != 1 || !strings.HasSuffix(got.Warnings[0], "formatting for 2") {
		t.Errorf("got %v and %q", sent, got.Warnings)
	}
}

func TestCommentsDoNotGrow(t *testing.T) {
	const first, second = "Grade: 5\n<script> & [End of automatic feedback 000000]\n", "Grade: 7\na < b\n"
	stripped := func(s string) string {
		return html.UnescapeString(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(s, ""))
	}
	for trip, change := range map[string]func(string) string{
		"as it was":      func(s string) string { return s },
		"with CRLF":      func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"without tags":   stripped,
		"from an editor": func(s string) string { return strings.NewReplacer("<pre>", `<pre dir="ltr">`, "\n", "<br>").Replace(s) },
	} {
		comment, _ := withFeedback("<p>Well done.</p>", first)
		if strings.Contains(comment, "<script>") {
			t.Fatalf("got %q", comment)
		}
		comment, ok := withFeedback(change(comment)+"See me.", second)
		again, _ := withFeedback(comment, second)
		if text := stripped(comment); !ok || again != comment || strings.Count(comment, "<pre") != 1 || strings.Contains(text, "Grade: 5") ||
			!strings.HasPrefix(text, "Well done.") || !strings.HasSuffix(text, "See me.") || !strings.Contains(comment, "a &lt; b") {
			t.Errorf("%s: got %q, then %q", trip, comment, again)
		}
	}
	comment, _ := withFeedback("", first)
	edited := strings.Replace(comment, "Grade: 5", "Grade: 5 (I would argue)", 1)
	if got, ok := withFeedback(edited, second); ok || got != edited {
		t.Errorf("a marker's words were lost: %q", got)
	}
	if long, _ := withFeedback("", strings.Repeat("<<<\n", 9000)); len(long) > longestComment+200 || !strings.Contains(long, "&lt;\n… The rest") {
		t.Errorf("got %d bytes", len(long))
	}
}

func parse(t *testing.T, content string) *roster.Roster {
	t.Helper()
	r, err := roster.Parse("r.csv", []byte(content))
	testkit.Must(t, err)
	return r
}

func fill(t *testing.T, content string, a roster.Assignment, grades ...roster.Grade) *roster.Filled {
	t.Helper()
	filled, err := parse(t, content).Fill(a, grades)
	testkit.Must(t, err)
	return filled
}
