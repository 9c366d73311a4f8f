package platform_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"strings"
	"testing"

	_ "grader/internal/builtin"
	"grader/internal/cli"
	"grader/internal/e2e/testkit"
	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// tiny names each file LOGIN.tiny.FILE, and its gradebook has the columns "Tiny login" and "Tiny mark".
var tiny = platform.Platform{
	ID: "tiny", Name: "Tiny",
	Download: intake.Layout{
		Fits: func(n *intake.Entry) bool { return strings.Contains(n.Name, ".tiny.") },
		Read: func(c *intake.Class, entries []*intake.Entry) {
			for _, n := range entries {
				login, file, ok := strings.Cut(n.Name, ".tiny.")
				if !ok {
					c.Misnamed(n, "login.tiny.file")
					continue
				}
				s := &intake.Submission{ID: login, Origin: n.Name, ReturnAs: platform.PlainName(login, "") + ".txt"}
				s.Add(n, file)
				c.Submissions = append(c.Submissions, s)
			}
		},
	},
	Gradebook: &roster.Gradebook{
		Called: "list of marks", File: "tiny-marks.csv", Page: "Marks",
		Recognise: func(t *roster.Table, c *roster.Columns) bool {
			c.ShowID(t.Named("Tiny login"))
			return c.IDs[0] >= 0
		},
		Choose: func(r *roster.Roster, s *roster.Sheet, _ roster.Assignment) error {
			s.Column, s.Maximum = r.Table.Named("Tiny mark"), "10"
			return nil
		},
	},
	Feedback: &platform.Feedback{Page: "Feedback", Note: "It is shown at once."},
}

func TestMain(m *testing.M) {
	platform.Register(tiny)
	testkit.Main(m)
}

func TestAPlatformIsOneValue(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{
		"sum/problem.yaml":    "cases: [{input: 1 2, answer: 3}, {input: 2 2, answer: 4}]",
		"class/ann.tiny.a.sh": testkit.Script("read a b; echo $((a + b))"),
		"class/ben.tiny.a.sh": testkit.Script("echo 4"),
		"marks.csv":           "Name,Tiny login,Tiny mark\nA One,ann,\nB Two,ben,\n",
	})
	t.Chdir(dir.Path)
	t.Setenv("GRADER_CACHE", t.TempDir())
	grader := func(args ...string) string {
		var out strings.Builder
		if status := cli.Main(append([]string{"grader"}, args...), nil, &out, &out); status != 0 {
			t.Fatalf("got status %d and\n%s", status, &out)
		}
		return out.String()
	}
	said := grader("grade", "sum", "class", "--roster", "marks.csv", "--out", "out") + grader("grade", "--help")
	for _, want := range []string{"Tiny: Marks", "Tiny: Feedback", "It is shown at once.", " or Tiny."} {
		if !strings.Contains(said, want) {
			t.Errorf("want %q in\n%s", want, said)
		}
	}
	if got := dir.Read("out/tiny-marks.csv"); got != "Name,Tiny login,Tiny mark\nA One,ann,10\nB Two,ben,5\n" {
		t.Errorf("got the gradebook\n%s", got)
	}
	feedback, err := zip.OpenReader("out/tiny-feedback.zip")
	testkit.Must(t, err)
	got, err := fs.ReadFile(feedback, "ben.txt")
	if testkit.Must(t, errors.Join(err, feedback.Close())); string(got) != dir.Read("out/feedback/ben.txt") {
		t.Errorf("got the feedback\n%s", got)
	}
}
