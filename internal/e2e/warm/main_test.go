package warm

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"grader/cases"
	grader "grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
	"grader/internal/submission"
	"grader/problems"
)

// The hosts share a cache, and GRADER_TEST_ISOLATION sets their level. classHost is warm, and shares all that it can.
var warmHost, classHost, coldHost *grader.Host

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "warm-test-")
	open := func(noWarm bool) (h *grader.Host) {
		if err = cmp.Or(err, os.Setenv("GRADER_CACHE", cache)); err == nil {
			h, err = grader.Open(grader.Options{NoWarm: noWarm, Isolation: sandbox.Level(os.Getenv("GRADER_TEST_ISOLATION"))})
		}
		return h
	}
	warmHost, classHost, coldHost = open(false), open(false), open(true)
	status := 1
	if err == nil {
		classHost.ExpectMany()
		status = m.Run()
		err = errors.Join(warmHost.Close(), classHost.Close(), coldHost.Close())
	}
	if err = errors.Join(err, os.RemoveAll(cache)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

// program is a submission that is written to show a difference, if there is one.
type program struct {
	name   string
	files  testkit.Files
	inputs []string      // by default two, so that the second may meet what the first left
	spec   string        // all of problem.yaml, in place of inputs
	given  testkit.Files // the problem's other files
	// wantWarm has a letter for each case, w for warm and n for a new process. Its last letter stands for the rest too.
	wantWarm string
	want     string // when set, the verdicts and outputs, such as "WA 1\n, RE "
}

// run is all of a case that can reach a grade or a student.
type run struct {
	Verdict                 jury.Verdict
	Message, Stdout, Stderr string
	Hold                    string
	ExitCode, Signal        int
	Collected               map[string][]byte
}

func (r run) String() string {
	return fmt.Sprintf("%s (%s; held for %q; status %d, signal %d) %.300q, errors %.600q, files %.100q",
		r.Verdict, r.Message, r.Hold, r.ExitCode, r.Signal, r.Stdout, r.Stderr, r.Collected)
}

// same runs a program both ways, as a subtest.
func same(t *testing.T, p program) {
	t.Run(p.name, func(t *testing.T) {
		runs, letters := compare(t, p.problem(t), p.source(t))
		want := p.wantWarm + strings.Repeat(p.wantWarm[len(p.wantWarm)-1:], max(len(letters)-len(p.wantWarm), 0))
		if letters != want {
			t.Errorf("ran as %s, want %s: %v", letters, want, runs)
		}
		var got []string
		for _, r := range runs {
			got = append(got, string(r.Verdict)+" "+r.Stdout)
		}
		if p.want != "" && strings.Join(got, ", ") != p.want {
			t.Errorf("got %v, want %q", runs, p.want)
		}
	})
}

func (p program) problem(t *testing.T) *problems.Problem {
	if p.inputs == nil {
		p.inputs = []string{"1\nunread\n", "2\n"}
	}
	spec := "limits: {time: 5s}\ncases:\n"
	for _, input := range p.inputs {
		spec += "  - {answer: right, input: " + strconv.Quote(input) + "}\n"
	}
	files := fstest.MapFS{"problem.yaml": {Data: []byte(cmp.Or(p.spec, spec))}}
	for name, text := range p.given {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	problem, err := problems.Load(files, "problem.yaml")
	testkit.Must(t, err)
	return problem
}

func (p program) source(t *testing.T) *submission.Source {
	var files []submission.File
	for name, text := range p.files {
		files = append(files, submission.File{Path: name, Data: []byte(text)})
	}
	source, err := submission.FromFiles("submission", files)
	testkit.Must(t, err)
	return source
}

// compare fails unless every case goes alike both ways. It returns the runs, and how each was made when it could be warm.
func compare(t *testing.T, p *problems.Problem, source *submission.Source) (runs []run, letters string) {
	t.Helper()
	runs, letters = runAll(t, warmHost, p, source)
	cold, coldLetters := runAll(t, coldHost, p, source)
	if strings.Contains(coldLetters, "w") {
		t.Errorf("with no warm runtimes, ran as %s", coldLetters)
	}
	wantAlike(t, runs, letters, cold)
	if path.Ext(source.Files[0].Path) == ".py" { // only Python runs otherwise in a class
		inClass, classLetters := runAll(t, classHost, p, source)
		wantAlike(t, inClass, classLetters, cold)
		if strings.Count(classLetters, "w") < strings.Count(letters, "w") {
			t.Errorf("ran as %s, but in a class as %s", letters, classLetters)
		}
	}
	return runs, letters
}

func wantAlike(t *testing.T, runs []run, letters string, cold []run) {
	t.Helper()
	for i := range runs {
		if !reflect.DeepEqual(runs[i], cold[i]) {
			t.Errorf("case %d differs:\n%c: %v\nn: %v", i+1, letters[i], runs[i], cold[i])
		}
	}
}

// mostCases keeps the bundled problems quick.
const mostCases = 12

func runAll(t *testing.T, host *grader.Host, p *problems.Problem, source *submission.Source) (runs []run, letters string) {
	t.Helper()
	suite, err := cases.Open(host, p)
	testkit.Must(t, err)
	defer func() { testkit.Must(t, suite.Close()) }()
	plans, err := suite.Jury.Plan(t.Context(), source, "", nil)
	testkit.Must(t, err)
	player, err := suite.Jury.Build(t.Context(), plans[0])
	testkit.Must(t, err)
	defer player.Rest()
	all := suite.Cases()
	for _, c := range all[:min(len(all), mostCases)] {
		test, err := suite.Test(t.Context(), c)
		testkit.Must(t, err)
		o, ruling, err := suite.Jury.Try(t.Context(), player, test, jury.RunOptions{})
		testkit.Must(t, err)
		runs = append(runs, run{ruling.Verdict, ruling.Message, string(o.Stdout), string(player.Tidy(o.Stderr.Text())), ruling.Hold,
			o.ExitCode, o.Signal, o.Collected})
		letters += map[bool]string{true: "w", false: "n"}[o.Warm]
	}
	return runs, letters
}

// sameOnSamples compares the bundled problems' samples of one file name, which must all run warm.
func sameOnSamples(t *testing.T, paths ...string) {
	for _, name := range problems.Bundled() {
		p, err := problems.Open(name)
		testkit.Must(t, err)
		for _, sample := range paths {
			t.Run(name+"/"+sample, func(t *testing.T) {
				source, err := submission.Read(testkit.Root(t) + "/problems/" + name + "/_submissions/" + sample)
				testkit.Must(t, err)
				runs, letters := compare(t, p, source)
				if runs[0].Verdict != jury.AC || letters[0] != 'w' {
					t.Errorf("ran as %s, and first gave %v", letters, runs[0])
				}
			})
		}
	}
}
