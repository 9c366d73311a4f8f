package release

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

// TestCommandsAgree takes what run says of a right and a wrong submission, and holds the other commands to it.
func TestCommandsAgree(t *testing.T) {
	for i, row := range agreements {
		t.Run(row.name, func(t *testing.T) {
			if i > 0 {
				testkit.Slow(t)
			}
			t.Parallel()
			testkit.Need(t, row.needs...)
			c := newCourse(t, row)
			c.checkVerify()
			c.checkStress()
			c.checkHandout()
			c.checkAutograder()
			c.checkCopy()
			c.checkAuthoring()
			c.checkRegrade()
		})
	}
}

// course is a folder with a row's problem in p.
type course struct {
	agreement
	t   *testing.T
	dir testkit.Dir
	// byRun is what run said of right and of wrong, by their paths within the problem.
	byRun map[string]*runner.Result
}

func newCourse(t *testing.T, row agreement) *course {
	t.Helper()
	row.right, row.wrong = cmp.Or(row.right, "submissions/right.sh"), cmp.Or(row.wrong, "submissions/minus.sh")
	c := &course{agreement: row, t: t, dir: testkit.Folder(t, nil)}
	testkit.Must(t, os.CopyFS(c.dir.Join("p"), os.DirFS("testdata/sum")))
	if row.spec != "" {
		c.dir.Write(testkit.Files{"p/problem.yaml": row.spec})
	}
	for name, content := range row.files {
		c.dir.Write(testkit.Files{"p/" + name: content})
	}
	c.runBoth()
	if right, wrong := c.byRun[c.right], c.byRun[c.wrong]; right.Verdict != runner.AC || wrong.Verdict != runner.WA {
		t.Fatalf("run gives right %v, and wrong %v", verdicts(right, true), verdicts(wrong, true))
	}
	return c
}

func (c *course) run(problem, submission string) *runner.Result {
	c.t.Helper()
	var result runner.Result
	c.dir.Grader("run", problem, "p/"+submission, "--format", "json", "--reveal").JSON(&result)
	return &result
}

func (c *course) runBoth() {
	c.t.Helper()
	c.byRun = map[string]*runner.Result{c.right: c.run("p", c.right), c.wrong: c.run("p", c.wrong)}
}

func verdicts(result *runner.Result, withHidden bool) (list []string) {
	for _, c := range result.Cases {
		if withHidden || !c.Hidden {
			list = append(list, c.Name+" "+string(c.Verdict))
		}
	}
	return list
}

func (c *course) wantAsRun(command, submission string, got *runner.Result) {
	c.t.Helper()
	want := c.byRun[submission]
	if !slices.Equal(verdicts(got, true), verdicts(want, true)) || !reflect.DeepEqual(got.Score, want.Score) {
		c.t.Errorf("%s: %s gives %q, but run %q, or their scores differ", submission, command, verdicts(got, true), verdicts(want, true))
	}
}

func (c *course) checkVerify() {
	var report struct {
		Problems []struct {
			Submissions []struct {
				Path     string
				Verdicts map[runner.Verdict]int
			}
		}
	}
	c.dir.Grader("verify", "p", "--full", "--format", "json").Want(0).JSON(&report)
	got := map[string]map[runner.Verdict]int{}
	for _, s := range report.Problems[0].Submissions {
		got[s.Path] = s.Verdicts
	}
	for submission, result := range c.byRun {
		want := map[runner.Verdict]int{}
		for _, outcome := range result.Cases {
			want[outcome.Verdict]++
		}
		if !maps.Equal(got[submission], want) {
			c.t.Errorf("%s: verify counts %v, but run %v", submission, got[submission], want)
		}
	}
}

func (c *course) checkStress() {
	c.dir.Grader("stress", "p", "p/"+c.wrong, "--seed", "1", "--time", "2m", "--shrink-time", "0").Want(1, "WA")
	// A busy machine may try nothing in a short search, which would prove nothing.
	for _, time := range []string{"300ms", "2s", "20s"} {
		var report struct{ Inputs int }
		got := c.dir.Grader("stress", "p", "p/"+c.right, "--seed", "1", "--time", time, "--shrink-time", "0", "--format", "json")
		got.Want(0).JSON(&report)
		if got.Status != 0 || report.Inputs >= 3 {
			return
		}
	}
	c.t.Error("stress tried hardly any input")
}

func (c *course) checkHandout() {
	c.dir.Grader("export", "student", "p", "--out", "handout").Want(0)
	for submission, result := range c.byRun {
		if got, want := verdicts(c.run("handout", submission), true), verdicts(result, false); !slices.Equal(got, want) {
			c.t.Errorf("%s: the students' copy gives %q, but run %q", submission, got, want)
		}
	}
}

// checkAutograder judges by the problem that a Gradescope autograder carries.
func (c *course) checkAutograder() {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		return // it compresses the running binary, which must suit Gradescope
	}
	c.dir.Grader("export", "gradescope", "p", "--out", "autograder.zip").Want(0)
	archive, err := zip.OpenReader(c.dir.Join("autograder.zip"))
	testkit.Must(c.t, err)
	problem, err := fs.Sub(archive, "problem")
	testkit.Must(c.t, err)
	testkit.Must(c.t, os.CopyFS(c.dir.Join("carried"), problem))
	testkit.Must(c.t, archive.Close())
	for submission := range c.byRun {
		c.wantAsRun("the autograder", submission, c.run("carried", submission))
	}
}

func (c *course) checkCopy() {
	c.dir.Grader("new", "copy", "--from", "p").Want(0)
	for submission, result := range c.byRun {
		got := c.run("copy", submission)
		c.wantAsRun("new --from", submission, got)
		if got.ProblemDigest != result.ProblemDigest {
			c.t.Error("new --from changed the problem's digest")
		}
	}
}

// checkAuthoring edits the copy. A case that is added or refreshed must still tell right from wrong.
func (c *course) checkAuthoring() {
	if c.input == "" {
		return
	}
	c.dir.Stdin(c.input).Grader(append([]string{"solve", "copy"}, c.call...)...).Want(0)
	c.dir.Grader("case", "refresh", "copy").Want(0)
	if c.dir.Read("copy/problem.yaml") != c.dir.Read("p/problem.yaml") {
		c.t.Errorf("case refresh changed answers that verify accepts:\n%s", c.dir.Read("copy/problem.yaml"))
	}
	add := append([]string{"case", "add", "copy", "--name", "added"}, c.call...)
	if c.answer != "" {
		add = append(add, "--answer", c.answer)
	}
	c.dir.Stdin(c.input).Grader(add...).Want(0)
	c.dir.Grader("run", "copy", "p/"+c.right).Want(0)
	c.dir.Grader("run", "copy", "p/"+c.wrong, "--case", "added").Want(1, "WA")
}

func (c *course) checkRegrade() {
	ids := map[string]string{c.right: "right", c.wrong: "wrong"}
	for submission, id := range ids {
		c.dir.Write(testkit.Files{"class/" + id + path.Ext(submission): c.dir.Read("p/" + submission)})
	}
	grade := func(step string, status int, texts ...string) {
		c.dir.Grader("grade", "p", "class", "--out", "graded").Want(status, texts...)
		graded := students(c.t, c.dir.Read("graded/results.json"))
		for submission, id := range ids {
			var student struct{ Results []*runner.Result }
			testkit.Must(c.t, json.Unmarshal([]byte(graded[id]), &student))
			c.wantAsRun(step, submission, student.Results[0])
		}
	}
	grade("grade", 0)
	grade("a regrade", 0, "2 needed no run")

	before := c.byRun[c.right]
	c.dir.Write(testkit.Files{"p/problem.yaml": strings.Replace(c.dir.Read("p/problem.yaml"), c.from, c.to, 1)})
	c.runBoth()
	after := c.byRun[c.right]
	if after.Verdict == runner.AC || after.ProblemDigest == before.ProblemDigest {
		c.t.Fatalf("%q in place of %q must fail right and change the digest, but run gives %+v", c.to, c.from, after)
	}
	status := 0
	if after.Verdict == runner.JE { // the problem's own solution fails now
		status = 3
	}
	grade("a regrade after a change", status, "moved")
}
