package class_test

import (
	"testing"

	"grader/internal/e2e/testkit"
)

func TestACommitFromBeforeTheWorkIsNotTheOneOnTime(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "git")
	dir := classroom(t, nil)
	for student, day := range map[string]int{"ann": 2, "ben": 9} {
		commit(t, dir, student, 1, testkit.Files{"README.md": "# Sum\n"})
		commit(t, dir, student, day, testkit.Files{"sum.sh": adds})
	}
	commit(t, dir, "cy", 1, testkit.Files{"sum.txt": "print(3)\n"}) // this may be work
	commit(t, dir, "cy", 9, testkit.Files{"sum.sh": adds})
	for _, rule := range []string{"latest", "on_time", "best"} {
		decide(dir, "due: 2027-03-01 23:59 UTC\nlate: {penalty: 10%, per: day, cutoff: 3d}\nattempt: "+rule).Want(1)
		wantGrades(t, dir, "out", "ann=90 ben=0 cy=needs_a_look")
	}
}
