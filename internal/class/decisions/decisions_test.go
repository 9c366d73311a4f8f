package decisions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"grader/internal/class/results"
	"grader/runner"
)

var sum = []results.Problem{{Name: "sum", Points: 100, MaxScore: 100}}

func parse(t *testing.T, content string) (*File, error) {
	path := filepath.Join(t.TempDir(), "d.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path, sum, true)
}

func TestScoresAfterDecisions(t *testing.T) {
	const due, marked = "due: 2027-03-01 23:59 +09:00\n", "marked"
	const daily = due + "late: {penalty: 10%, per: day, most: 35%}\n"
	// The clocks go back on the night after the first of these, and forward after the second.
	const autumn = "due: 2026-10-31 20:00 America/New_York\nlate: {penalty: 10%, per: day}\n"
	const spring = "due: 2027-03-13 20:00 America/New_York\nlate: {penalty: 10%, per: day}\n"
	for _, c := range []struct{ file, entry, submitted, want string }{ // the student earned 80
		{daily, "", "2027-03-01T14:59:59Z", "80"},
		{daily, "", "2027-03-01T15:00:00Z", "70"},
		{daily, "", "2027-03-02T14:59:59Z", "70"},
		{daily, "", "2027-03-02T15:00:00Z", "60"},
		{daily, "", "2027-04-02T15:00:00Z", "45"},
		{due + "late: {penalty: 10%, of: earned}\n", "", "2027-03-09T00:00:00Z", "72"},
		{due + "late: {penalty: 0.5 points, per: hour, grace: 15m}\n", "", "2027-03-01T15:14:59Z", "80"},
		{due + "late: {penalty: 0.5 points, per: hour, grace: 15m}\n", "", "2027-03-01T16:15:00Z", "79"},
		{"late: {penalty: 100%}\n", "", marked, "0"},
		{due, "", "2027-03-09T00:00:00Z", "80"},
		{daily, "", marked, "held"},
		{daily, "extension: 2d", marked, "held"},
		{daily, "extension: yes", marked, "80"},
		{daily, "late: 0", marked, "80"},
		{daily, "late: 1d 1h", marked, "60"},
		{daily, "late: 3 days, extension: 2027-03-03 23:59 +09:00", marked, "70"},
		{daily, "extension: 48h", "2027-03-03T14:59:59Z", "80"},
		{daily, "extension: 2027-03-03T15:00Z", "2027-03-04T00:00:00Z", "70"},
		{autumn, "", "2026-10-31T20:00:59-04:00", "80"},
		{autumn, "", "2026-11-01T19:30:00-05:00", "70"},
		{autumn, "", "2026-11-01T20:01:00-05:00", "60"},
		{autumn, "", "2026-11-10T20:00:59-05:00", "0"},
		{autumn, "extension: 1d", "2026-11-01T19:30:00-05:00", "80"},
		{autumn, "extension: 2026-11-02", "2026-11-02T23:59:59-05:00", "80"},
		{autumn, "extension: 2026-11-01 01:30", "2026-11-01T01:30:00-05:00", "80"},
		{autumn, "extension: 2026-11-02 09:00 Asia/Seoul", "2026-11-01T19:30:00-05:00", "70"},
		{spring, "", "2027-03-14T20:00:00-04:00", "70"},
		{spring, "", "2027-03-14T20:30:00-04:00", "60"},
		{strings.Replace(autumn, "10%, per: day", "1, per: hour", 1), "", "2026-11-01T19:30:00-05:00", "55"},
		{daily, "score: 99.5, reason: appeal", marked, "99.5"},
		{daily, "scores: {sum: 90}, reason: appeal", "2027-03-01T15:00:00Z", "80"},
	} {
		if c.entry != "" {
			c.file += "students: {ann: {" + c.entry + "}}"
		}
		f, err := parse(t, c.file)
		if err != nil {
			t.Fatal(err)
		}
		s := &results.Student{Status: results.Graded, MaxScore: 100, Late: c.submitted == marked, Results: []*runner.Result{{Score: new(80.0)}}}
		s.Submitted, _ = time.Parse(time.RFC3339, c.submitted)
		got, change := "held", 0.0
		if doubt := f.Apply(s, sum, append(f.Entries, nil)[0]); doubt == "" {
			got = results.Number(*s.Score)
			for _, a := range s.Adjustments {
				change += a.Change
			}
		}
		if got != c.want || *s.Earned != 80 || s.Score != nil && *s.Score != 80+change {
			t.Errorf("%s\nfor work of %s gives %s with %+v, want %s", c.file, c.submitted, got, s.Adjustments, c.want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"format: 2":                                         ":1: format 2 is from a newer grader",
		"\ndue: 03/01/2027":                                 ":2: due cannot be",
		"due: 2027-03-01 23:59":                             "has no time zone",
		"due: 2027-03-01 23:59 America/Gotham":              "unknown time zone America/Gotham",
		"due: 2027-03-14 02:30 America/New_York":            "the clocks go forward",
		"due: 2027-03-01 23:59 +01:00 Asia/Seoul":           "due cannot be",
		"late: {per: day}":                                  "has no penalty",
		"late: {penalty: 0.1}":                              "10% or 0.1 points",
		"late: {penalty: -10%}":                             "penalty cannot be",
		"late: {penalty: 1, grace: 15}":                     "a number and a unit",
		"students:\n  ann: {score: 5}":                      ":2: the score of \"ann\" is overridden with no reason",
		"students:\n  ann: {reason: ill}":                   "nothing is decided",
		"students:\n  ann: {extension: 2}":                  "extension cannot be",
		"students:\n  ann: {extensio: yes}":                 `"extension"`,
		"students:\n  ann: {scores: {sun: 1}, reason: x}":   `"sum"`,
		"students:\n  ann: {late: 1d}\n  ann: {late: 2d}\n": "given twice",
	} {
		if _, err := parse(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", content, err, want)
		}
	}
}
