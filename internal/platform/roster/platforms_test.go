package roster

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
	"grader/internal/platform/intake"
)

func TestNotAssigned(t *testing.T) {
	const head = "Student,ID,Section,Lab (5)\nPoints\u00a0Possible,,,10\n"
	a := Assignment{Title: "Mazes", MaxScore: 10}
	expectFilled(t, fill(t, head+"A,1,,N/A\nB,2,,\nTotal,,,\n", a, Grade{Student: 0, Score: 5}, Grade{Student: 1, Score: 7}),
		"Student,ID,Section,Lab (5)\nPoints Possible,,,10\nB,2,,7\n", `the grades went into the gradebook's only assignment, "Lab (5)"`,
		"the gradebook says N/A (not assigned, or anonymous and not yet posted), so it takes no grade for 1")
	for rows, want := range map[string]bool{"A,1,,N/A\nB,2,,\n": true, "A,1,,N/A\nB,2,,N/A\n": false} {
		r := parse(t, head+rows)
		if testkit.Must(t, r.Choose(a)); r.Students[0].Unassigned != want || r.Students[1].Unassigned {
			t.Errorf("%q: got %+v", rows, r.Students)
		}
	}
}

func TestTotalsAreNobody(t *testing.T) {
	for _, test := range []struct{ content, want, label string }{
		{gradebook + "Total,,,,,24.5,42,\n", describe(parse(t, gradebook)), "Total"},
		{germanWorksheet + "Summe;;;;12\n", "moodle; 51 (A One)", "Summe"},
		{"id,name\n1,A\n,TOTAL: 1\n", "plain; 1 (A)", "TOTAL: 1"},
		{"name,id\nSum,1\nMean,\n", "plain; 1 (Sum)", "Mean"},
		{"team,id\nTotal,total1\n", "plain; total1", ""},
	} {
		r := parse(t, test.content)
		if named := len(r.Warnings) == 1 && strings.Contains(r.Warnings[0], `"`+test.label+`", is no student`); describe(r) != test.want || named != (test.label != "") {
			t.Errorf("got %s and %q, want %s", describe(r), r.Warnings, test.want)
		}
	}
}

func TestEditedExportsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		gradebook + "Checked by me,,,,,,,\n": "line 9 of the roster names no student",
		"Zuletzt geändert (Abgabe),Status,ID,Zuletzt geändert (Bewertung)\n-,,Teilnehmer/in5,-\n": "looks like a Moodle worksheet",
	} {
		if got := parse(t, content).Warnings; len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMoodleStatus(t *testing.T) {
	late := func(by time.Duration) Status { return Status{Late: true, LateBy: by} }
	for cell, want := range map[string]Status{
		"Submitted for grading - 2 days 3 hours late - Graded":                           late(51 * time.Hour),
		"Submitted for grading - 5 mins 1 sec late":                                      late(301 * time.Second),
		"Zur Bewertung abgegeben - 2 Tage 3 Stunden später":                              late(51 * time.Hour),
		"Enviado para calificar - 1 día 2 horas después":                                 late(26 * time.Hour),
		"Submetido - '3 horas 10 minutos' atrasado":                                      late(190 * time.Minute),
		"評定のため提出 - 2 日 3 時間 遅く提出":                                                        late(51 * time.Hour),
		"Submitted for grading - 2 fortnights late":                                      late(0),
		"Draft (not submitted) - 1 hour late":                                            {Late: true, LateBy: time.Hour, Draft: true},
		"Entwurf (nicht abgegeben)":                                                      {Draft: true},
		"Lähetetty - 2 päivää 3 tuntia myöhässä":                                         {Unread: "2 päivää 3 tuntia myöhässä"},
		"Submitted for grading - Extension granted until: Sunday, 1 March 2026, 9:00 AM": {},
	} {
		for _, content := range []string{strings.Replace(germanWorksheet, "Abgegeben", cell, 1), strings.Replace(worksheet, "Submitted for grading - 2 hours late", cell, 1)} {
			if got := parse(t, content).Students[0].Status; got != want {
				t.Errorf("%s: got %+v, want %+v", cell, got, want)
			}
		}
	}
}

func TestStatusUnderAnUnknownHeading(t *testing.T) {
	const head = "Tunniste,Nimi,Osoite,Tila,Ryhmä,Arvosana,Maksimi,Saa muuttaa,Muutettu (palautus),Muutettu (arvosana)\n"
	for cell, want := range map[string]Status{"Lähetetty": {}, "Lähetetty - 2 päivää myöhässä": {Unread: "2 päivää myöhässä"}} {
		if r := parse(t, head+"Osallistuja 5,A One,a.late@example.edu,"+cell+",Draft Kings,,20,Kyllä,-,-\n"); r.Platform.ID != "moodle" || r.Students[0].Status != want {
			t.Errorf("%s: got %+v", cell, r.Students[0])
		}
	}
}

func TestCommentsColumn(t *testing.T) {
	german := strings.NewReplacer("(Bewertung)\n", "(Bewertung);Feedback als Kommentar\n").Replace(germanWorksheet)
	for content, want := range map[string]string{worksheet: "- short\n<pre>[Automatic feedback]\nok\n", german: `-,-,"<pre>[Automatic feedback]`, germanWorksheet: "-,-\n"} {
		got := fill(t, content, Assignment{MaxScore: 100}, Grade{Held: true, Feedback: "ok"})
		if !strings.Contains(string(got.Data), want) || got.Comments != (content != germanWorksheet) {
			t.Errorf("got %s", got.Data)
		}
	}
	if got := fill(t, worksheet, Assignment{MaxScore: 100}, Grade{Student: 1, Missing: true, Feedback: "Grade: 0"}); strings.Contains(string(got.Data), "Grade: 0") {
		t.Errorf("a comment contradicts the grade that was kept: %s", got.Data)
	}
}

const brightspace = `OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,HW 3 Points Grade <Numeric MaxPoints:40 Weight:10 Category:Labs CategoryMaxPoints:80>,Labs Subtotal Numerator,End-of-Line Indicator
#0071,#mpark,Park,Mina,5,,5,#
#0072,#de,Park,Mina,4,,4,#
#,#asouza,de Souza,Ana,3,,3,#
`

func TestFillBrightspace(t *testing.T) {
	grades := []Grade{{Student: 0, Score: 37.5}, {Student: 1, Held: true}, {Student: 2, Missing: true}}
	expectFilled(t, fill(t, brightspace, Assignment{Title: "hw 3", MaxScore: 40}, grades...),
		"OrgDefinedId,Username,HW 3 Points Grade <Numeric MaxPoints:40 Weight:10 Category:Labs CategoryMaxPoints:80>,End-of-Line Indicator\n#0071,#mpark,37.5,#\n#,#asouza,0,#\n")
	got := fill(t, "Name,Username,End-of-Line Indicator\nA,=a1,#\n", Assignment{Title: "Mazes", MaxScore: 40}, grades[0])
	if string(got.Data) != "Username,Mazes Points Grade,End-of-Line Indicator\n#=a1,37.5,#\n" || len(got.Warnings) != 2 {
		t.Errorf("got %s%q", got.Data, got.Warnings)
	}
}

func TestMatchOnMorePlatforms(t *testing.T) {
	for _, test := range []struct {
		roster     string
		submission *intake.Submission
		want       string
	}{
		{brightspace, from("brightspace", "5", "Park Mina", "0072"), "0072"},
		{brightspace, from("brightspace", "5", "mpark Mina Park", "mpark"), "0071"},
		{brightspace, from("brightspace", "5", "de Souza, Ana", "de"), "asouza"},
		{brightspace, from("brightspace", "0071", "Mina Park"), "0071 (Mina Park) fits more than one"},
		{list, from("brightspace", "12", "other C Three", "other"), "14"},
		{list, from("autolab", "B@example.edu", ""), "7"},
		{list, from("autolab", "a1@elsewhere.edu", ""), "a1@elsewhere.edu is not on"},
		{"login\na_1\n", from("autolab", "a_1@example.edu", ""), "a_1"},
		{"S26,a@example.edu,One,A,SCS,CS,1\nS26,b@example.edu,Two,B,SCS,CS,1\n", from("autolab", "b@example.edu", ""), "b@example.edu"},
	} {
		r := parse(t, test.roster)
		i, err := r.Match(test.submission)
		if err == nil && r.Students[i].ID != test.want || err != nil && (!strings.Contains(test.want, " ") || !strings.HasPrefix(err.Error(), test.want)) {
			t.Errorf("%+v: got %d, %v; want %s", test.submission, i, err, test.want)
		}
	}
}

func TestLacks(t *testing.T) {
	r := parse(t, "id,GitHub login,email,netid\n1,a,,\n2,n/a,b@example.edu,\n3,c,c@example.edu,\n")
	got := fmt.Sprintf("%q", []string{r.Lacks(0, intake.Repositories), r.Lacks(1, intake.Repositories), r.Lacks(0, "autolab"), r.Lacks(2, intake.Plain), r.Lacks(1, "canvas")})
	if got != `["" "GitHub login" "email" "" ""]` {
		t.Errorf("got %s", got)
	}
}
