package hint

import (
	"strings"
	"testing"

	"grader/cases"
	"grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/submission"
	"grader/problems"
	"grader/runner"
)

func TestMain(m *testing.M) { testkit.MainInProcess(m) }

func open(t testing.TB, problem string) *cases.Suite {
	t.Helper()
	p, err := problems.Open(problem)
	testkit.Must(t, err)
	host, err := program.Open(program.Options{Jobs: 2})
	testkit.Must(t, err)
	suite, err := cases.Open(host, p)
	testkit.Must(t, err)
	t.Cleanup(func() {
		testkit.Must(t, suite.Close())
		testkit.Must(t, host.Close())
		testkit.Must(t, p.Close())
	})
	return suite
}

func judge(t testing.TB, suite *cases.Suite, name, code string, options runner.Options) *runner.Result {
	t.Helper()
	source, err := submission.FromFiles(name, []submission.File{{Path: name, Data: []byte(code), Executable: strings.HasPrefix(code, "#!")}})
	testkit.Must(t, err)
	result, err := runner.Judge(t.Context(), suite, source, options)
	testkit.Must(t, err)
	if result.Verdict == runner.CE || result.Verdict == runner.JE {
		t.Fatal(result.Verdict, result.Message, result.BuildLog)
	}
	return result
}

func hintOf(t testing.TB, finder *Finder, result *runner.Result) string {
	finder.Annotate(t.Context(), result)
	return strings.Join(result.Hints, "|")
}
