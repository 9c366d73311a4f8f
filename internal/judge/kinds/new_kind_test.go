package kinds_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"grader/cases"
	"grader/internal/author/spec"
	"grader/internal/build/program"
	_ "grader/internal/builtin"
	"grader/internal/cli"
	"grader/internal/judge/jury"
	"grader/problems"
)

// counting is a whole kind of test: with "words: 3", a program must print three words.
type counting struct{ jury.Plain }

type wanted struct {
	Words string `digest:"Counting.Words"`
}

func (counting) Keys() problems.Keys                       { return problems.Keys{Marks: []string{"words"}} }
func (counting) Traits() problems.Traits                   { return problems.Traits{SelfChecking: true} }
func (counting) Owns(c *problems.Case) bool                { return c.Own.Kind == "counting" }
func (k counting) Reader(*problems.Loader) problems.Reader { return k }
func (counting) Finish()                                   {}

func (counting) Read(e problems.Entry) []problems.Case {
	e.Refuse("%s cannot go with words", "answer")
	e.Case.Match.Kind = problems.Any
	e.Case.Own = problems.Own{Kind: "counting", Data: wanted{fmt.Sprint(e.Keys.Get("words").Int(0, 0, 100))}}
	return []problems.Case{e.Case}
}

func (counting) Evaluate(_ context.Context, _ *jury.Jury, t *jury.Test, o jury.Outcome) (jury.Ruling, error) {
	if got := fmt.Sprint(len(strings.Fields(string(o.Stdout)))); got != t.Call.Own.Data.(wanted).Words {
		return jury.Ruling{Verdict: jury.WA, Message: "the count of words is " + got}, nil
	}
	return jury.Ruling{Verdict: jury.AC}, nil
}

func (counting) Show(c *problems.Case) (string, []string) {
	return "prints " + c.Own.Data.(wanted).Words + " words", nil
}

func (counting) Comparison(problems.Compare) string { return "its words are counted" }

func (counting) Write(list []problems.Case) ([]problems.Field, int) {
	return []problems.Field{{Key: "words", Value: list[0].Own.Data.(wanted).Words}}, 1
}

func TestMain(m *testing.M) {
	jury.Register(counting{})
	cache, err := os.MkdirTemp("", "kinds-test")
	must(err)
	must(os.Setenv("GRADER_CACHE", cache))
	status := m.Run()
	_ = os.RemoveAll(cache)
	os.Exit(status)
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func get[T any](v T, err error) T {
	must(err)
	return v
}

func write(t *testing.T, name, content string) (dir string) {
	dir = t.TempDir()
	must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o755))
	return dir
}

func wantOutput(t *testing.T, wantStatus int, want []string, args ...string) {
	t.Helper()
	var out strings.Builder
	status := cli.Main(append([]string{"grader"}, args...), strings.NewReader(""), &out, &out)
	for _, part := range want {
		if status != wantStatus || !strings.Contains(out.String(), part) {
			t.Errorf("%s: got status %d, want %d and %q in:\n%s", args[0], status, wantStatus, part, &out)
		}
	}
}

const twoCounts = "cases: [{name: two, words: 2}, {name: three, words: 3}]"

func TestANewKindIsRunAndShown(t *testing.T) {
	problem := write(t, "problem.yaml", twoCounts)
	work := filepath.Join(write(t, "work", "#!/bin/sh\necho a b\n"), "work")
	wantOutput(t, 0, []string{"AC"}, "run", problem, work, "--case", "two")
	wantOutput(t, 1, []string{"three", "the count of words is 2"}, "run", problem, work)
	wantOutput(t, 0, []string{"two, prints 2 words", "Output: its words are counted"}, "show", problem)
}

func TestTheKeysOfANewKindAreChecked(t *testing.T) {
	for entry, want := range map[string]string{
		"{word: 2}":             "words",
		"{words: 2, input: a}":  "a case cannot have both words and input",
		"{words: 2, answer: a}": "answer cannot go with words",
		"{words: 2, only: a}":   "only is only for a case with tests",
	} {
		_, err := problems.Load(os.DirFS(write(t, "problem.yaml", "cases: ["+entry+"]")), "problem.yaml")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
}

func TestTheDataOfANewKindCountsInDigestsAndIsWritten(t *testing.T) {
	host := get(program.Open(program.Options{Jobs: 1}))
	defer func() { must(host.Close()) }()
	load := func(dir string) *problems.Problem { return get(problems.Load(os.DirFS(dir), "problem.yaml")) }
	keys := func(dir string) (problem, firstCase string) {
		suite := get(cases.Open(host, load(dir)))
		defer func() { must(suite.Close()) }()
		return get(suite.Digest(t.Context())), get(suite.CaseDigest(t.Context(), suite.Cases()[0]))
	}
	dir, copied := write(t, "problem.yaml", twoCounts), filepath.Join(t.TempDir(), "copy")
	problem, first := keys(dir)
	if p, c := keys(write(t, "problem.yaml", strings.Replace(twoCounts, "2", "4", 1))); p == problem || c == first {
		t.Error("another count leaves a digest as it was")
	}
	must(spec.Write(load(dir), copied))
	if p, c := keys(copied); p != problem || c != first {
		t.Errorf("the copy differs:\n%s", get(os.ReadFile(filepath.Join(copied, "problem.yaml"))))
	}
}
