package roster

import (
	"slices"
	"strings"
	"testing"
)

func fill(t *testing.T, content string, a Assignment, grades ...Grade) *Filled {
	t.Helper()
	filled, err := parse(t, content).Fill(a, grades)
	if err != nil {
		t.Fatal(err)
	}
	return filled
}

func expectFilled(t *testing.T, got *Filled, data string, warnings ...string) {
	t.Helper()
	if string(got.Data) != data || !slices.Equal(got.Warnings, warnings) {
		t.Errorf("got\n%s%q\nwant\n%s%q", got.Data, got.Warnings, data, warnings)
	}
}

func TestFillCanvas(t *testing.T) {
	// Canvas takes every cell as a change, so the other assignments and the students without a new grade are left out.
	const head = "Student,ID,SIS User ID,SIS Login ID,Section,HW 2 (702)\n\"    Points Possible\",,,,,40.00\n"
	a := Assignment{Title: "hw 2", MaxScore: 30}
	expectFilled(t, fill(t, gradebook, a, Grade{Student: 0, Score: 10}, Grade{Student: 1, Held: true}, Grade{Student: 2, Score: 30}, Grade{Student: 3, Missing: true}),
		head+"\"One, A\",11,0071,a1,S1,13.33\n",
		`the scores were scaled from 30 points to the 40 of "HW 2 (702)"`,
		"nothing was handed in, so the earlier grade was kept for 14", "the excused mark was kept for 13")

	a.MaxScore = 40
	expectFilled(t, fill(t, gradebook, a, Grade{Student: 0, Missing: true}, Grade{Student: 1, Score: 12}, Grade{Student: 3, Score: 0}),
		head+"\"One, A\",11,0071,a1,S1,0\n\"Two, B\",12,0072,b2,S1,12.00\n\"Four, D\",14,0074,d4,S2,0\n", "an earlier grade was replaced for 14")
}

func TestScalingGivesNoFullMarksToFailingWork(t *testing.T) {
	const head = "Student,ID,Section,Lab (5)\nPoints Possible,,,1\n"
	got := fill(t, head+"A,1,S,\nB,2,S,\n", Assignment{Title: "Lab", MaxScore: 100}, Grade{Student: 0, Score: 99.6}, Grade{Student: 1, Score: 100})
	if want := head + "A,1,S,0.99\nB,2,S,1\n"; string(got.Data) != want {
		t.Errorf("got\n%swant\n%s", got.Data, want)
	}
}

func TestCanvasColumn(t *testing.T) {
	const head = "Student,ID,Section,"
	for _, test := range []struct{ roster, column, want string }{
		{gradebook, "701", "HW 1 (701)"},
		{gradebook, " hw 1", "HW 1 (701)"},
		{gradebook, "HW 2 (702)", "HW 2 (702)"},
		{gradebook, "", "Mazes"},
		{head + "Lab (5)\nA,1,,\n", "", "Lab (5)"},
		{head + "Lab (5)\nA,1,,7\n", "", "Mazes"}, // it holds another assignment's grades
		{head + "Mazes (5),Mazes (6)\nA,1,,,\n", "", "Mazes (new)"},
		{gradebook, "HW 3", `the gradebook has no assignment "HW 3"; its assignments are: "HW 1 (701)", "HW 2 (702)"`},
		{gradebook, "ID", `the gradebook has no assignment "ID"`},
		{gradebook, "Current Score", `"Current Score" is worked out by Canvas`},
		{head + "Lab (5),Lab (6)\nA,1,,,\n", "Lab", `"Lab" fits several assignments`},
		{list, "", "the roster is neither"},
		{worksheet, "Identifier", `the worksheet has no column "Identifier" for grades`},
		{strings.Replace(worksheet, "Maximum Grade", "Scale", 1), "", "the worksheet's assignment is graded on a scale"},
	} {
		filled, err := parse(t, test.roster).Fill(Assignment{Title: "Mazes", MaxScore: 10, Column: test.column}, nil)
		if err != nil && !strings.HasPrefix(err.Error(), test.want) || err == nil && filled.Column != test.want {
			t.Errorf("%q: got %+v, %v; want %s", test.column, filled, err, test.want)
		}
		if err == nil && test.column == "" && len(filled.Warnings) == 0 {
			t.Errorf("%s was chosen without a warning", filled.Column)
		}
	}
}

func TestNewCanvasColumn(t *testing.T) {
	got := fill(t, "Exported today\r\nStudent;ID;Section;Lab (5)\r\nPoints Possible;;;10,00\r\nA;1;;7,5\r\n", Assignment{Title: "Mazes", MaxScore: 20}, Grade{Score: 2.5})
	expectFilled(t, got, "Student;ID;Section;Mazes\r\nPoints Possible;;;20\r\nA;1;;2.5\r\n",
		`the grades went into a new column "Mazes", for which Canvas will offer a new assignment; to fill an existing one, name its column: "Lab (5)"`)
}

func TestUnknownMaximumIsSaid(t *testing.T) {
	expectFilled(t, fill(t, "Student,ID,Section,Lab (5)\nA,1,,\n", Assignment{Title: "Lab", MaxScore: 20}, Grade{Score: 2.5}),
		"Student,ID,Section,Lab (5)\nA,1,,2.5\n", `the roster gives no maximum for "Lab (5)", so the scores are out of 20`)
}

func TestFillMoodle(t *testing.T) {
	got := fill(t, worksheet, Assignment{MaxScore: 100}, Grade{Student: 0, Score: 105}, Grade{Student: 1, Held: true}, Grade{Student: 2, Missing: true})
	expectFilled(t, got, "\ufeff"+`Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade),Feedback comments
Participant 51,A One,a@example.edu,Submitted for grading - 2 hours late,Red,100,100.00,Yes,"Sunday, 1 March 2026, 9:00 AM",-,"- good
- short"
Participant 52,B Two,b@example.edu,Submitted for grading,Red,60.00,100.00,Yes,-,-,
Participant 53,'=C Three,c@example.edu,No submission,Blue,0,100.00,No,-,-,
`, "Moodle will skip a locked grade for 53", "Moodle takes only grades from 0 to the maximum, so the score was cut to fit for 51",
		"Moodle's worksheet has comments as plain text, so the upload keeps a marker's words and drops any formatting for 51")
}

func TestDecimalCommas(t *testing.T) {
	got := fill(t, germanWorksheet, Assignment{MaxScore: 100}, Grade{Score: 87.5})
	if want := "\nTeilnehmer/in51,A One,a@example.edu,Abgegeben,\"17,5\",\"20,00\",Ja,-,-\n"; !strings.HasSuffix(string(got.Data), want) {
		t.Errorf("got %s", got.Data)
	}
	for maximum, want := range map[string]string{"1,000.00": "500.5", "1.000,00": "500,5", "1 000,00": "500,5", "1,000": "500.5", "1000": "500.5", "1.000E+03": "500.5", "１０００": "500.5"} {
		got := fill(t, "Student;ID;Section;Lab (5)\nPoints Possible;;;"+maximum+"\nA;1;;\n", Assignment{Title: "Lab", MaxScore: 100}, Grade{Score: 50.05})
		if !strings.HasSuffix(string(got.Data), ";"+want+"\n") {
			t.Errorf("out of %s: got %s, want %s", maximum, got.Data, want)
		}
	}
}
