package roster

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/internal/platform/intake"
)

const list = `id,login,email,name
007,a1,a.one@example.edu,A One
7,b2,b@example.edu,"Two, B"
20231234,12,c@example.edu,홍길동
12,d4,d@example.edu,Same Name
13,e5,e@example.edu,Name Same
14,f6,f@example.edu,C Three
`

func from(layout, id, name string, aliases ...string) *intake.Submission {
	return &intake.Submission{Layout: layout, ID: id, Name: name, Aliases: aliases}
}

func TestMatch(t *testing.T) {
	for _, test := range []struct {
		why, roster string
		submission  *intake.Submission
		want        string // an ID, or the error
	}{
		{"zeros count", list, from(intake.Plain, "007", ""), "007"},
		{"zeros count", list, from(intake.Plain, "7", ""), "7"},
		{"ID before login", list, from(intake.Plain, "12", ""), "12"},
		{"login in any case", list, from(intake.Plain, "B2", ""), "7"},
		{"start of an address", list, from(intake.Plain, "a.one", ""), "007"},
		{"a name as the file's", list, from(intake.Plain, "b_two", ""), "7"},
		{"number and name", list, from(intake.Plain, "20231234_홍길동", ""), "20231234"},
		{"a problem's number", list, from(intake.Plain, "zz_12", ""), "zz_12 is not on the roster"},
		{"repository", list, from(intake.Repositories, "hw-d4", "", "d4"), "12"},
		{"address before name", list, from("gradescope", "999", "A One", "b@example.edu"), "7"},
		{"ID and address disagree", list, from("gradescope", "007", "B Two", "b@example.edu"), "007 (B Two) fits more than one student on the roster: 007 (A One) and 7 (Two, B)"},
		{"a namesake with an ID and address of their own", list, from("gradescope", "999", "A One", "z@example.edu"), "999 (A One) is not on the roster, which has 007 (A One); if they are one student, correct the roster"},
		{"Canvas's number is no student number", list, from("canvas", "12", "onea"), "007"},
		{"nor is Moodle's", list, from("moodle", "12", "홍 길동"), "20231234"},
		{"unless the name agrees", list, from("canvas", "12", "namesame"), "12"},
		{"two of a name", list, from("canvas", "500", "namesame"), "500 (namesame) fits more than one student on the roster: 12 (Same Name) and 13 (Name Same)"},
		{"anonymous Moodle", "id\n12\n", from("moodle", "12", "Participant"), "12 (Participant) is not on the roster"},
		{"dropped zeros", "id\n71\n", from(intake.Plain, "0071", ""), "0071 is not on the roster, which has 71; a spreadsheet may have dropped leading zeros"},
		{"Canvas by its ID", gradebook, from("canvas", "12", "team"), "12"},
		{"another section's namesake", gradebook, from("canvas", "500", "onea"), "500 (onea) is not on the roster, which has 11 (One, A); if they are one student, correct the roster"},
		{"files by student number", gradebook, from(intake.Plain, "0073", ""), "13"},
		{"Moodle by its number", worksheet, from("moodle", "52", "Red-B Two"), "52"},
		{"names revealed since", worksheet, from("moodle", "52", "Participant"), "52"},
		{"a team among the nameless", strings.Replace(worksheet, "Full name", "Other", 1), from("moodle", "53", "Red"), "53 (Red) is not on the roster"},
		{"wrong worksheet", worksheet, from("moodle", "52", "A One"), "52 (A One) is not on the roster, which has 51 (A One); is it the worksheet of another assignment?"},
		{"a participant's number is no student number", worksheet, from("gradescope", "52", "A One", "a@example.edu"), "51"},
	} {
		r := parse(t, test.roster)
		i, err := r.Match(test.submission)
		got := fmt.Sprint(err)
		if err == nil {
			got = r.Students[i].ID
		}
		if got != test.want {
			t.Errorf("%s: got %s, want %s", test.why, got, test.want)
		}
	}
}

func TestCompleteSharesOutATeamsWork(t *testing.T) {
	r, team := parse(t, worksheet), from("moodle", "53", "Red") // the team's number is also a participant's
	var got []string
	for _, s := range r.Complete([]*intake.Submission{team}) {
		i, err := r.Match(s)
		got = append(got, fmt.Sprint(i, err, s.Late, s.Notes))
	}
	if want := []string{"0 <nil> true [handed in by the team Red]", "1 <nil> false [handed in by the team Red]"}; !slices.Equal(got, want) || team.Notes != nil {
		t.Errorf("got %q, want %q", got, want)
	}
	if !r.Complete([]*intake.Submission{from("moodle", "51", "A One")})[0].Late {
		t.Error("the worksheet's late mark was lost")
	}
}

func TestCanvasGroupsGiveNobodyAZero(t *testing.T) {
	r := parse(t, gradebook)
	all := r.Complete([]*intake.Submission{from("canvas", "11", "red")})
	if len(all) != 4 || len(all[0].Notes) != 1 || all[0].Problem != "" {
		t.Fatalf("got %d submissions, the first %+v", len(all), all[0])
	}
	for want, s := range all {
		if got, err := r.Match(s); got != want || (s.Problem == "") != (want == 0) {
			t.Errorf("%+v: got %d, %v", s, got, err)
		}
	}
	if all = r.Complete([]*intake.Submission{from("canvas", "11", "renamed"), from("canvas", "12", "twob")}); len(all) != 2 {
		t.Errorf("one changed name gave %d submissions", len(all))
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, students := range []int{100, 10000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			var content strings.Builder
			content.WriteString("id,name\n")
			for i := range students {
				fmt.Fprintf(&content, "%d,Student %d\n", i, i)
			}
			r, s := parse(b, content.String()), from("moodle", "3", "Student 77")
			for b.Loop() {
				if i, _ := r.Match(s); i != 77 {
					b.Fatal(i)
				}
			}
		})
	}
}
