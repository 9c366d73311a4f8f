package bench

import (
	"fmt"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// BenchmarkResults sets 50 cases from a command's report against one plain run of the command. The submission is new in each round.
func BenchmarkResults(b *testing.B) {
	testkit.Need(b, "bats")
	var tests string
	for n := range 50 {
		tests += fmt.Sprintf("@test 'case %d' { [ \"$(sh work.sh %[1]d)\" = %[1]d ]; }\n", n)
	}
	dir := folder(b, testkit.Files{"p/problem.yaml": "reference: solution\ncases: [{command: bats --tap all.bats, results: tap}]",
		"p/all.bats": tests, "p/solution/work.sh": "echo $1", "work.sh": "echo $1 #"})
	changed := func(line string) []string { return []string{"bash", "-ec", "printf x >>work.sh; " + line} }
	t := race(b, dir, changed("bats --tap p/all.bats"), changed(strings.Join(run(b, "p", "work.sh"), " ")))
	b.ReportMetric(t[1]/t[0], "x-plain")
}
