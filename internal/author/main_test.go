package author

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"grader/cases"
	"grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/problems"
)

func TestMain(m *testing.M) { testkit.MainInProcess(m) }

const echoHead = "# Mine.\nreference: solve\nvalidator: validate\ngenerator: generate\n"

// echoProblem is a problem whose answer is its input. Inputs that hold "bad" are illegal.
func echoProblem(t *testing.T, cases string, files testkit.Files) testkit.Dir {
	t.Helper()
	dir := testkit.Folder(t, testkit.Files{
		"problem.yaml": echoHead + cases,
		"solve":        testkit.Script("cat"),
		"validate":     testkit.Script("if grep -qa bad; then echo 'a bad word' >&2; exit 1; fi"),
		"generate":     testkit.Script(`echo "$@"`),
	})
	dir.Write(files)
	return dir
}

// open loads a problem as it is on disk now.
func open(t *testing.T, path string) *cases.Suite {
	t.Helper()
	p, err := problems.Open(path)
	testkit.Must(t, err)
	host, err := program.Open(program.Options{Jobs: 1})
	testkit.Must(t, err)
	suite, err := cases.Open(host, p)
	testkit.Must(t, err)
	t.Cleanup(func() { _, _, _ = suite.Close(), host.Close(), p.Close() })
	return suite
}

func wantCases(t *testing.T, dir testkit.Dir, want string) {
	t.Helper()
	if got := dir.Read("problem.yaml"); got != echoHead+want {
		t.Errorf("the file is\n%s\nwant\n%s", got, echoHead+want)
	}
}

func wantFiles(t *testing.T, dir testkit.Dir, want testkit.Files) {
	t.Helper()
	if got := dir.Snapshot(); !maps.Equal(got, want) {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func wantError[E error](t *testing.T, err error, says string) {
	t.Helper()
	if kind, ok := errors.AsType[E](err); !ok || !strings.Contains(err.Error(), says) {
		t.Errorf("got the error %v, want a %T with %q", err, kind, says)
	}
}

func wantVerified(t *testing.T, path string, status Status, says string) {
	t.Helper()
	report, err := Verify(t.Context(), open(t, path), VerifyOptions{})
	testkit.Must(t, err)
	if got := report.Text(func(_ Status, word string) string { return word }); report.Status != status || !strings.Contains(got, says) {
		t.Errorf("want the status %s and %q, got\n%s", status, says, got)
	}
}
