package author

import (
	"os"
	"slices"
	"testing"

	"grader/internal/e2e/testkit"
)

func mustRemove(t *testing.T, path string, names ...string) Removal {
	t.Helper()
	removal, err := Remove(t.Context(), open(t, path), names)
	testkit.Must(t, err)
	return removal
}

func TestRemovingKeepsFilesThatALinkOrAnotherProblemReads(t *testing.T) {
	dir := echoProblem(t, "cases: [{name: a, input_file: a.in}, {name: b, input_file: link.in}, {name: c, input_file: c.in}]\n",
		testkit.Files{"a.in": "1", "c.in": "2", "other.yaml": "cases: [{input_file: c.in, answer: 2}]"})
	testkit.Must(t, os.Symlink("a.in", dir.Join("link.in")))
	if got := mustRemove(t, dir.Path, "a", "c"); !slices.Equal(got.Cases, []string{"a", "c"}) || len(got.Files) > 0 {
		t.Errorf("removed %+v", got)
	}
	wantVerified(t, dir.Path, OK, "1 case")
	wantVerified(t, dir.Join("other.yaml"), OK, "1 case")
}

func TestRemovingACaseKeepsWhatItsGroupGives(t *testing.T) {
	dir := testkit.Folder(t, testkit.Files{"d/a": "", "d/b": "", "own": "", "include/c": "",
		"problem.yaml": `languages: {c: {include: include}}
groups:
  - {given: [d], cases: [{name: gone, given: [own, include/c], exit: 1}]}
  - cases: [{exit: 1}]
`})
	if got := mustRemove(t, dir.Path, "gone"); !slices.Equal(got.Files, []string{"own"}) {
		t.Errorf("deleted %q", got.Files)
	}
}
