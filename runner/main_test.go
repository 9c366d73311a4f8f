package runner

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"grader/cases"
	"grader/internal/build/program"
	"grader/internal/submission"
	"grader/problems"
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "runner-test")
	if err != nil || os.Setenv("GRADER_CACHE", cache) != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(cache)
	os.Exit(status)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func need(t testing.TB, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// openSuite takes a specification, then the names and texts of its files. A name with no extension is a shell script.
func openSuite(t testing.TB, jobs int, spec string, files ...string) *cases.Suite {
	t.Helper()
	fsys := fstest.MapFS{"problem.yaml": {Data: []byte(spec)}}
	for i := 0; i < len(files); i += 2 {
		f := file(files[i], files[i+1])
		fsys[f.Path] = &fstest.MapFile{Data: f.Data, Mode: 0o755}
	}
	p, err := problems.Load(fsys, "problem.yaml")
	must(t, err)
	host, err := program.Open(program.Options{Jobs: jobs})
	must(t, err)
	suite, err := cases.Open(host, p)
	must(t, err)
	t.Cleanup(func() {
		must(t, suite.Close())
		must(t, host.Close())
	})
	return suite
}

func file(name, text string) submission.File {
	if filepath.Ext(name) == "" {
		return submission.File{Path: name, Data: []byte("#!/bin/sh\n" + text + "\n"), Executable: true}
	}
	return submission.File{Path: name, Data: []byte(text)}
}

func source(t testing.TB, name, text string) *submission.Source {
	t.Helper()
	s, err := submission.FromFiles(name, []submission.File{file(name, text)})
	must(t, err)
	return s
}

func judge(t testing.TB, suite *cases.Suite, name, text string) *Result {
	t.Helper()
	return judgeWith(t, suite, source(t, name, text), Options{})
}

func judgeWith(t testing.TB, suite *cases.Suite, s *submission.Source, options Options) *Result {
	t.Helper()
	result, err := Judge(t.Context(), suite, s, options)
	must(t, err)
	return result
}

func verdicts(r *Result) string {
	var list []string
	for _, c := range r.Cases {
		list = append(list, string(c.Verdict))
	}
	return strings.Join(list, " ")
}

// want checks the cases' verdicts and the score; a negative score stands for none.
func want(t testing.TB, r *Result, wantVerdicts string, wantScore float64) {
	t.Helper()
	score := -1.0
	if r.Score != nil {
		score = *r.Score
	}
	if verdicts(r) != wantVerdicts || score != wantScore {
		t.Errorf("got %s and score %g, want %s and %g; %s %s %+v", verdicts(r), score, wantVerdicts, wantScore, r.Message, r.BuildLog, r.Cases[0])
	}
}
