package author

import (
	"os"
	"strings"
	"testing"

	"grader/cases"
	"grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/problems"
)

func TestASaveFromAnEditorDuringAnEditIsKept(t *testing.T) {
	t.Setenv("GRADER_CACHE", t.TempDir())
	const before = "cases: [{input: 1, answer: 1}]\n"
	dir := testkit.Folder(t, testkit.Files{"problem.yaml": before})
	p, err := problems.Open(dir.Path)
	testkit.Must(t, err)
	host, err := program.Open(program.Options{Jobs: 1})
	testkit.Must(t, err)
	suite, err := cases.Open(host, p)
	testkit.Must(t, err)
	t.Cleanup(func() { _, _, _ = suite.Close(), host.Close(), p.Close() })

	err = edit(t.Context(), suite, func(e *editor) error {
		large := []byte(strings.Repeat("2\n", 100))
		_, err := e.add(t.Context(), Addition{Input: large, Answer: &large}, map[string]string{})
		dir.Write(testkit.Files{"problem.yaml": before + "# saved\n"})
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "another program changed") {
		t.Errorf("got the error %v", err)
	}
	if entries, _ := os.ReadDir(dir.Path); len(entries) != 1 || dir.Read("problem.yaml") != before+"# saved\n" {
		t.Errorf("the folder holds %v and %q", entries, dir.Snapshot())
	}
}
