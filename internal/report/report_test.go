package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"grader/internal/base/text"
	"grader/internal/judge/compare"
	"grader/problems"
	"grader/runner"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var options = Options{
	Rerun:   []string{"grader", "run", "maze", "my work/Main.java"},
	Sources: []string{"my work/Main.java"},
	Classroom: Classroom{
		Classroom: "cs1", Assignment: "maze", AssignmentType: "individual", Owner: "student", Submission: "submit/1",
		Commit: "https://example.org/commit", Release: "https://example.org/release", Review: "https://example.org/commit",
		Time: time.Date(2025, 1, 2, 3, 4, 5, 6, time.UTC),
	},
}

func ran(name, group string, verdict runner.Verdict) runner.CaseResult {
	return runner.CaseResult{Name: name, Group: group, Verdict: verdict, Timing: runner.Timing{CPUMillis: 41.2, WallMillis: 44}, MemoryKiB: 38112}
}

func wrong(name, input, answer, output string) runner.CaseResult {
	d := compare.Check(problems.Compare{Mode: problems.Lines}, []byte(answer), []byte(output))
	c := ran(name, "rules", runner.WA)
	c.Message = d.Message
	c.Detail = &runner.Detail{
		Input: runner.Excerpt(compare.Head([]byte(input))), Line: d.Line, Column: d.Column,
		Expected: new(runner.Excerpt(d.Expected)), Got: new(runner.Excerpt(d.Got)),
	}
	return c
}

// judged scores each group at 10 points, in equal shares.
func judged(cases ...runner.CaseResult) *runner.Result {
	r := &runner.Result{
		Format: 1, GraderVersion: "1.2.3", Problem: "maze", Submission: "Main.java", Language: "java",
		Verdict: runner.AC, Score: new(0.0), Isolation: "namespaces", Cases: cases,
	}
	passed, total := map[string]float64{}, map[string]float64{}
	for _, c := range cases {
		if total[c.Group]++; total[c.Group] == 1 {
			r.Groups = append(r.Groups, runner.GroupResult{Name: c.Group, MaxScore: 10, Hidden: c.Hidden})
		}
		if c.Verdict == runner.AC {
			passed[c.Group]++
		} else if r.Verdict == runner.AC {
			r.Verdict = c.Verdict
		}
	}
	for i, g := range r.Groups {
		r.Groups[i].Score = new(10 * passed[g.Name] / total[g.Name])
		*r.Score += *r.Groups[i].Score
		r.MaxScore += 10
	}
	return r
}

func mixed() *runner.Result {
	crash := ran("deep end", "rules", runner.RE)
	crash.Message, crash.ExitCode = "exited with status 1", 1
	crash.Detail = &runner.Detail{Stderr: "java.lang.StackOverflowError\n" + strings.Repeat("\tat Main.walk(Main.java:9)\n", 40) + "\tat Main.main(Main.java:3)\n"}
	near := ran("near", "samples", runner.AC)
	near.FirstRun, near.CPUMillis = &runner.Timing{CPUMillis: 1020, WallMillis: 1100}, 980
	secret := wrong("big", "SECRET", "SECRET 1", "SECRET 2")
	secret.Group, secret.Hidden, secret.StaffMessage, secret.Detail.Stderr = "large", true, "SECRET", "SECRET"
	r := judged(ran("small", "samples", runner.AC), near,
		wrong("swap", "1 4\n4 1 2 3\n", "0\n", "3\n"), crash,
		wrong("grid", "3 3\n0 0 0\n0 1 0\n0 0 0\n", "YES\n3 3 3\n0 1 3\n0 0 3\n", "YES\n3 3 3\n0 1 2\n0 0 3\n"),
		wrong("short", "", "1\n2\n", "1\n"), ran("fine", "rules", runner.AC), secret)
	r.Hints, r.Notes = []string{"The carts may not trade places."}, []string{"Compiled as Main.java."}
	return r
}

func uncompiled() *runner.Result {
	r := judged(runner.CaseResult{Name: "small", Group: "samples", Verdict: runner.Skip})
	r.Verdict, r.Withheld, r.Isolation = runner.CE, 12, "none"
	r.BuildLog = "Main.java:3: error: ';' expected\n    int x = 1\n             ^\n1 error\n"
	return r
}

func broken() *runner.Result {
	c := runner.CaseResult{Name: "big", Group: "rules", Verdict: runner.JE, Message: "the checker crashed", StaffMessage: "SECRET"}
	r := judged(ran("small", "samples", runner.AC), c)
	r.Score, r.Groups[1].Score = nil, nil
	return r
}

func render(t testing.TB, format Format, r *runner.Result, o Options) string {
	t.Helper()
	out, err := Render(format, r, o)
	if err != nil {
		t.Fatalf("%s: %v", format, err)
	}
	return string(out)
}

// everything returns each report that can be made of a result, by name.
func everything(t testing.TB, r *runner.Result, o Options) map[string]string {
	t.Helper()
	all := map[string]string{"annotations": string(Annotations(r, o))}
	for _, name := range FormatNames() {
		if r.Score != nil || Format(name) != Classroom50 {
			all[name] = render(t, Format(name), r, o)
		}
	}
	return all
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(path); err != nil || string(want) != got {
		t.Errorf("%s differs (%v); if this is right, run with -update:\n%s", path, err, got)
	}
}

func TestGoldenReports(t *testing.T) {
	for name, r := range map[string]*runner.Result{"mixed": mixed(), "uncompiled": uncompiled(), "broken": broken()} {
		for format, out := range everything(t, r, options) {
			golden(t, name+"."+format, out)
			if !Recognize([]byte(out)) {
				t.Errorf("%s.%s is not recognised as a report", name, format)
			}
			if strings.Contains(out, "SECRET") {
				t.Errorf("%s.%s shows what is hidden", name, format)
			}
		}
	}
}

func TestGoldenEvidence(t *testing.T) {
	count := func(from, to int) (s string) {
		for i := from; i <= to; i++ {
			s += fmt.Sprintln(i)
		}
		return s
	}
	row := strings.Repeat("0 ", 300)
	talk := ran("interaction", "rules", runner.WA)
	talk.Message, talk.StaffMessage, talk.Credit = "too many guesses", "the number was 7", new(0.25)
	talk.Detail = &runner.Detail{Input: runner.Excerpt{Lines: []string{"7"}}, Transcript: "> 5\n< higher\n> 6\n< higher\n"}
	var out strings.Builder
	for _, c := range []runner.CaseResult{
		wrong("missing line", "", count(1, 50), count(1, 20)+count(22, 50)),
		wrong("extra line", "", count(1, 50), "debug\n"+count(1, 50)),
		wrong("goes on", "", "1\n", "1\n2\n"),
		wrong("silent", "", count(1, 50), ""),
		wrong("far along", "", row+"1 "+row, row+"2 "+row),
		wrong("wide letters", "", "답은 3 입니다", "답은 4 입니다"),
		wrong("look-alike", "", "a\tYES", "a\tYЕS"),
		talk,
	} {
		v := newView(judged(c), Options{Reveal: true})
		out.WriteString(v.plain(func(p *page) { p.failures(v.all.failures) }) + "\n\n")
	}
	golden(t, "evidence.text", out.String())
}

func TestRevealShowsHiddenCasesToStaffOnly(t *testing.T) {
	r := mixed()
	r.Cases = r.Cases[len(r.Cases)-1:]
	staff := options
	staff.Reveal = true
	for format, out := range everything(t, r, staff) {
		if format != string(Classroom50) && !strings.Contains(out, "SECRET") {
			t.Errorf("%s lacks the hidden case", format)
		}
	}
	var results gradescopeResults
	if err := json.Unmarshal([]byte(render(t, Gradescope, r, staff)), &results); err != nil || results.Tests[2].Visibility != "hidden" {
		t.Errorf("a revealed group is visible in Gradescope: %+v, %v", results, err)
	}
}

func TestColourOnlyAddsCodes(t *testing.T) {
	colored := options
	colored.Color = true
	out := render(t, Text, mixed(), colored)
	if plain := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(out, ""); plain == out || plain != render(t, Text, mixed(), options) {
		t.Errorf("got\n%s", out)
	}
}

func TestAnyBytesLeaveEveryReportValidAndInert(t *testing.T) {
	const odd = "\xff\x00\x1b[31m\uffff]]></failure>|`````\n  ::error::forged\n\r::add-mask::x ##[error]forged %0A"
	c := wrong(odd, odd, "1", odd)
	c.Group, c.Message, c.Detail.Stderr, c.Detail.Transcript = odd, odd, odd, odd
	r := judged(c)
	r.Problem, r.Submission, r.BuildLog, r.Message, r.Hints, r.Notes = odd, odd, odd, odd, []string{odd}, []string{odd}
	for format, out := range everything(t, r, options) {
		if !utf8.ValidString(out) || strings.ContainsAny(out, "\x00\x1b\r") || strings.Contains(out, "##[") {
			t.Errorf("%s holds raw bytes or a command:\n%s", format, out)
		}
		for line := range strings.Lines(out) {
			ours := strings.HasPrefix(line, "::error title=") || strings.HasPrefix(line, "::notice title=")
			if strings.HasPrefix(strings.TrimSpace(line), "::") != (format == "annotations" && ours) {
				t.Errorf("%s has the line %q", format, line)
			}
		}
		switch Format(format) {
		case JSON, Gradescope, Classroom50:
			if !json.Valid([]byte(out)) {
				t.Errorf("%s is not JSON", format)
			}
		case JUnit:
			if err := xml.Unmarshal([]byte(out), new(struct{})); err != nil {
				t.Error(err)
			}
		case Markdown:
			if !strings.Contains(out, "\n``````text\n") || !strings.Contains(out, `\</failure\>\|`) {
				t.Errorf("the text can leave its fence or its cell:\n%s", out)
			}
		}
	}
}

func TestJSONKeepsMeasurementsOfZero(t *testing.T) {
	r := judged(runner.CaseResult{Name: "instant", Verdict: runner.AC}, runner.CaseResult{Verdict: runner.Skip}, runner.CaseResult{Verdict: runner.AC, Hidden: true})
	out := render(t, JSON, r, options)
	for _, key := range []string{`"cpu_ms":0`, `"wall_ms":0`, `"memory_kib":0`, `"hints": []`} {
		if strings.Count(out, key) != 1 {
			t.Errorf("want %s once in %s", key, out)
		}
	}
}

func manyFailures(n int) *runner.Result {
	grid := strings.Repeat(strings.Repeat("0 ", 30)+"\n", 30)
	c := wrong("", grid, grid, strings.ReplaceAll(grid, "0", "<"))
	c.Detail.Stderr = strings.Repeat("a line of debugging\n", 50)
	cases := make([]runner.CaseResult, n)
	for i := range cases {
		cases[i] = c
		cases[i].Name, cases[i].Group = fmt.Sprint("case-", i), fmt.Sprint("group-", i*10/n)
	}
	return judged(cases...)
}

func TestReportsStayWithinTheirLimits(t *testing.T) {
	r := manyFailures(10_000)
	for format, limit := range map[Format]int{Text: 16 << 10, Markdown: 16 << 10, Gradescope: 300 << 10, JUnit: 10 << 20} {
		if out := render(t, format, r, options); len(out) > limit {
			t.Errorf("%s takes %s", format, text.Size(int64(len(out))))
		}
	}
	annotations := string(Annotations(r, options))
	if n := strings.Count(annotations, "::error "); n != annotationCount {
		t.Errorf("got %d annotations", n)
	}
	for line := range strings.Lines(annotations) {
		if utf8.RuneCountInString(line) > annotationChars {
			t.Errorf("an annotation has %d bytes", len(line))
		}
	}
	for room, want := range map[int64]string{summaryBytes: "Failures", 200: "score 0/100", 10: ""} {
		if out := StepSummary(r, options, summaryBytes-room); int64(len(out)) > room || !bytes.Contains(out, []byte(want)) {
			t.Errorf("with room for %d bytes, got %s", room, out)
		}
	}
}

func TestCompileErrorsArePlacedInTheRepository(t *testing.T) {
	sources := Options{Sources: []string{"hw/a.c", "hw/lib/a.c", "hw/a.go", "hw/a.py", "hw/a.rs", "hw/a,b.js"}}
	for log, want := range map[string]string{
		"a.c: In function 'main':\na.c:1:2: warning: unused\nlib/a.c:4:5: error: 100% wrong": "file=hw/lib/a.c,line=4,col=5,title=Compile error::error: 100%25 wrong\n",
		"./a.go:3:2: undefined: x":                                       "file=hw/a.go,line=3,col=2,title=Compile error::undefined: x\n",
		"  File \"a.py\", line 7\n    if\n      ^\nSyntaxError: no":      "file=hw/a.py,line=7,title=Compile error::SyntaxError: no\n",
		"warning: x\n --> a.rs:1:1\nerror[E0425]: lost\n --> a.rs:2:9":   "file=hw/a.rs,line=2,col=9,title=Compile error::error[E0425]: lost\n",
		"/build/a,b.js:5\nif\n^\n\nSyntaxError: Unexpected end of input": "file=hw/a%2Cb.js,line=5,title=Compile error::SyntaxError: Unexpected end of input\n",
		"driver.c:4:5: error: not the student's file":                    "title=maze%3A Main.java (java)%3A compile error::",
	} {
		r := uncompiled()
		r.BuildLog = log
		if got := string(Annotations(r, sources)); !strings.HasPrefix(got, "::error "+want) || strings.Count(got, "::error ") != 1 {
			t.Errorf("for %q got\n%s", log, got)
		}
	}
}

func TestClassroomScoresAreWholeAndAddUp(t *testing.T) {
	for _, c := range []struct {
		scores, points []float64
		score, most    int64
	}{
		{[]float64{10.0 / 3, 10.0 / 3, 10.0 / 3}, []float64{10, 10, 10}, 10, 30},
		{[]float64{9.99}, []float64{10}, 9, 10},
		{[]float64{0.1, 0.2, 1.25}, []float64{0.1, 0.2, 2.5}, 155, 280},
	} {
		r := judged()
		for i := range c.scores {
			r.Groups = append(r.Groups, runner.GroupResult{Name: fmt.Sprint(i), Score: &c.scores[i], MaxScore: c.points[i]})
		}
		var got struct {
			classroomTest
			Tests []classroomTest
		}
		if err := json.Unmarshal([]byte(render(t, Classroom50, r, options)), &got); err != nil {
			t.Fatal(err)
		}
		var sum int64
		for _, test := range got.Tests {
			sum += test.Score
		}
		if got.Score != c.score || sum != c.score || got.MaxScore != c.most {
			t.Errorf("%v of %v gave %+v", c.scores, c.points, got)
		}
	}
	if _, err := Render(Classroom50, broken(), options); !errors.Is(err, ErrNoScore) {
		t.Errorf("a judge error gave %v", err)
	}
}

func TestAlmostFullMarksDoNotLookFull(t *testing.T) {
	if got := fraction(new(99.999), 100); got != "99.999/100" {
		t.Errorf("got %s", got)
	}
}

func TestShellQuoteSurvivesAShell(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", "$HOME", "*", "~", "a;b", "#1", "과제"}
	out, err := exec.Command("sh", "-c", `printf '%s|' `+text.ShellQuote(words...)).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("got %q (%v), want %q", out, err, want)
	}
}

func BenchmarkAllReports10000Cases(b *testing.B) {
	failing := manyFailures(10_000)
	passing := manyFailures(10_000)
	for i, c := range passing.Cases {
		passing.Cases[i] = ran(c.Name, c.Group, runner.AC)
	}
	for name, r := range map[string]*runner.Result{"failing": failing, "passing": judged(passing.Cases...)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				everything(b, r, options)
				StepSummary(r, options, 0)
			}
		})
	}
}
