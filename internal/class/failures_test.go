package class_test

import (
	"fmt"
	"slices"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestSameFailuresAreFoundAcrossShards(t *testing.T) {
	t.Parallel()
	silent, prompts := testkit.Script("true"), testkit.Script("echo Numbers?; read a b; echo $((a + b))")
	dir := classroom(t, testkit.Files{
		"class/a1.sh": silent, "class/a2.sh": silent + "#\n", "class/b1.sh": multiplies, "class/b2.sh": multiplies + "#\n",
		"class/c1.sh": prompts, "class/d1.sh": adds, "class/d2.sh": adds,
	})
	for _, shard := range []string{"1", "2", "3"} {
		dir.Grader("grade", "sum", "class", "--shard", shard+"/3", "--out", shard).Want(0)
	}
	dir.Grader("merge", "1", "2", "3", "--out", "out").Want(0)
	var got []string
	for _, group := range read(t, dir, "out").SameFailures {
		got = append(got, fmt.Sprint(group.Students))
	}
	if want := []string{"[a1 a2]", "[b1 b2]"}; !slices.Equal(got, want) {
		t.Errorf("got the groups %q, want %q", got, want)
	}
}
