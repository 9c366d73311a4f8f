package author

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestNewCopiesOurOwnFormatAsItIs(t *testing.T) {
	from := echoProblem(t, "cases: [{input: 1}] # kept\r\n",
		testkit.Files{"notes/todo.txt": "x", ".git/HEAD": "x", "other.yaml": "cases: [{input: 1}]\nreference: solve # kept\n"})
	before, dir := from.Snapshot(), testkit.Folder(t, nil)
	testkit.Must(t, New(dir.Join("deep/q"), open(t, from.Path).Problem))
	testkit.Must(t, New(dir.Join("single"), open(t, from.Join("other.yaml")).Problem))
	want := testkit.Files{"single/problem.yaml": before["other.yaml"], "single/solve": before["solve"]}
	for name, content := range before {
		if name != ".git/HEAD" {
			want["deep/q/"+name] = content
		}
	}
	wantFiles(t, dir, want)
	wantFiles(t, from, before)
	wantVerified(t, dir.Join("deep/q"), OK, "is sound")
	wantVerified(t, dir.Join("single"), OK, "is sound")
}
