package hint

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"grader/cases"
	"grader/internal/e2e/testkit"
	"grader/problems"
	"grader/runner"
)

var update = flag.Bool("update", false, "record the bundled problems' hints again")

func TestBundledRecordsAreFresh(t *testing.T) {
	for _, name := range problems.Bundled() {
		suite := open(t, filepath.Join(testkit.Root(t), "problems", name))
		if *update {
			_, err := Record(t.Context(), suite)
			testkit.Must(t, err)
		}
		if stale, err := Stale(t.Context(), suite); stale || err != nil {
			t.Errorf("%s: stale %v, error %v; run: go test ./internal/explain/hint -run Fresh -update", name, stale, err)
		}
	}
}

// student is a program in testdata, written unlike the listed ones, and the listed submission whose mistake it has, if any.
type student struct{ mistakes, order, like string }

func TestCartHints(t *testing.T) {
	checkStudents(t, "two-cart", "carts.c", []student{
		{mistakes: "0"},
		{mistakes: "TRADE", like: "trades-places.c"},
		{mistakes: "SHARE", like: "shares-a-cell.c"},
		{mistakes: "NO_FOLLOW", like: "never-follows.c"},
		{mistakes: "VANISH", like: "finished-cart-vanishes.c"},
		{mistakes: "TOGETHER", like: "finished-cart-moves-on.c"},
		{mistakes: "FREE_START", like: "start-not-visited.c"},
		{mistakes: "NO_WALLS", like: "walls-ignored.c"},
		{mistakes: "ONE_WAY", like: "same-direction.c"},
		{mistakes: "TRADE_IN_ROW"}, {mistakes: "RED_NO_FOLLOW"}, {mistakes: "RED_FREE_START"}, {mistakes: "GOAL_IS_WALL"},
		{mistakes: "NEVER_UP"}, {mistakes: "ONE_MORE"}, {mistakes: "MINUS_ONE"}, {mistakes: "ZERO"}, {mistakes: "ZERO|SILENT"},
		{mistakes: "TRADE|SHARE"}, {mistakes: "VANISH|FREE_START"}, {mistakes: "TOGETHER|MINUS_ONE"},
	})
}

func TestMazeHints(t *testing.T) {
	checkStudents(t, "maze-path", "maze.c", []student{
		{"0", "URDL", ""},
		{"0", "UDLR", "up-down-left-right.c"},
		{"0", "RDLU", "right-down-left-up.c"},
		{"0", "LDRU", "rows-and-columns-exchanged.c"},
		{"0", "RD", "only-right-and-down.c"},
		{"STAYS_ON_PATH", "URDL", "dead-ends-left-on-path.c"},
		{"REOPENED", "URDL", "dead-ends-reopened.c"},
		{"BARE_EXIT", "URDL", "exit-not-marked.c"},
		{"OPEN_START", "URDL", "start-wall-ignored.c"},
		{"EARLY_NO", "URDL", "walled-exit-not-searched.c"},
		{"EITHER_EDGE", "URDL", "exit-on-either-edge.c"},
		{"0", "URLD", ""}, {"0", "RDL", ""}, {"LAST_ROW", "URDL", ""}, {"BARE_START", "URDL", ""}, {"ALWAYS_YES", "URDL", ""},
		{"ECHO", "URDL", ""}, {"OPEN_START|EARLY_NO", "URDL", ""}, {"BARE_EXIT", "UDLR", ""},
	})
}

func checkStudents(t *testing.T, problem, file string, students []student) {
	testkit.Need(t, "cc")
	code, err := os.ReadFile(filepath.Join("testdata", file))
	testkit.Must(t, err)
	suite := open(t, problem)
	finder := New(suite)
	hints := map[string]string{}
	for _, listed := range suite.Problem.Submissions {
		hints[path.Base(listed.Path)] = listed.Hint
	}
	var groups []string
	for _, g := range suite.Problem.Groups {
		if g.Name != "efficiency" {
			groups = append(groups, g.Name)
		}
	}
	for _, s := range students {
		result := judge(t, suite, file, fmt.Sprintf("#define MISTAKES %s\n#define ORDER %q\n%s", s.mistakes, s.order, code), runner.Options{Groups: groups})
		if right := s.mistakes == "0" && strings.HasPrefix("URDL", s.order); right != (result.Verdict == runner.AC) {
			t.Errorf("%v: the verdict is %s", s, result.Verdict)
		}
		want := hints[s.like]
		if got := hintOf(t, finder, result); got != want || s.like != "" && got == "" {
			t.Errorf("%v: got the hint %q, want %q", s, got, want)
		}
		for _, part := range parts(result) {
			if got := hintOf(t, finder, &runner.Result{Cases: part}); got != "" && got != want {
				t.Errorf("%v: from %d cases, %s first, got the hint %q", s, len(part), part[0].Name, got)
			}
		}
	}
}

// parts are what --case and --group would give.
func parts(result *runner.Result) (all [][]runner.CaseResult) {
	groups := map[string][]runner.CaseResult{}
	for _, c := range result.Cases {
		all, groups[c.Group] = append(all, []runner.CaseResult{c}), append(groups[c.Group], c)
	}
	for _, group := range groups {
		all = append(all, group)
	}
	return all
}

// BenchmarkAnnotate sets a hint's cost, for the first result of a process and for each later one, beside that of judging.
func BenchmarkAnnotate(b *testing.B) {
	testkit.Need(b, "cc")
	code, err := os.ReadFile("testdata/maze.c")
	testkit.Must(b, err)
	suite := open(b, "maze-path")
	run := func(suite *cases.Suite) *runner.Result {
		return judge(b, suite, "maze.c", "#define MISTAKES BARE_EXIT\n#define ORDER \"URDL\"\n"+string(code), runner.Options{})
	}
	result := run(suite)
	fresh := func() *cases.Suite {
		fresh, err := cases.Open(suite.Host, suite.Problem)
		testkit.Must(b, err)
		return fresh
	}
	b.Run("judge", func(b *testing.B) {
		for b.Loop() {
			run(fresh())
		}
	})
	b.Run("judge and first hint", func(b *testing.B) {
		for b.Loop() {
			suite := fresh()
			hintOf(b, New(suite), run(suite))
		}
	})
	b.Run("later hint", func(b *testing.B) {
		for finder := New(suite); b.Loop(); {
			if hintOf(b, finder, result) == "" {
				b.Fatal("no hint")
			}
		}
	})
}
