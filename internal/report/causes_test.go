package report

import (
	"strings"
	"testing"

	"grader/runner"
)

func TestAdviceAndOutputReachEveryFormat(t *testing.T) {
	result := &runner.Result{Problem: "p", Verdict: runner.RE, Score: new(0.0), Groups: []runner.GroupResult{{Name: "g", Score: new(0.0)}},
		Advice: []runner.Advice{{Kind: "index", Message: "writes too far", File: "a.c", Line: 7}}}
	for _, name := range []string{"one", "two"} {
		result.Cases = append(result.Cases, runner.CaseResult{Name: name, Group: "g", Verdict: runner.RE,
			Detail: &runner.Detail{Got: &runner.Excerpt{FirstLine: 1, Lines: []string{"half done"}}}})
	}
	for _, name := range []string{"text", "json", "junit", "markdown", "gradescope"} {
		out, err := Render(Format(name), result, Options{})
		if err != nil || strings.Count(string(out), "writes too far") != 1 || !strings.Contains(string(out), "half done") {
			t.Errorf("%s: %v\n%s", name, err, out)
		}
	}
	if out := Annotations(result, Options{Sources: []string{"src/a.c"}}); !strings.Contains(string(out), "::warning file=src/a.c,line=7,title=Advice::writes too far") {
		t.Errorf("the annotations are %s", out)
	}
}
