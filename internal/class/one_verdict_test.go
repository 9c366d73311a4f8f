package class_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/runner"
)

var (
	seed       = flag.Uint64("seed", 1, "of TestOneVerdict")
	allChanges = flag.Bool("all-changes", false, "TestOneVerdict makes every change to every shape of problem")
)

// TestOneVerdict demands the same of run, grade, a regrade after a change, shards and --no-warm.
// The seed picks how each work is handed in, and which changes each shape of problem gets.
func TestOneVerdict(t *testing.T) {
	testkit.Slow(t)
	testkit.Need(t, "python3")
	for i, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(*seed, uint64(i)))
			c := newTrial(t, s, random)
			first := c.grade("out")
			c.wantAsRun(first, slices.Sorted(maps.Keys(c.paths))...)
			c.wantEqual("--no-warm", c.grade("cold", "--no-warm"), first)
			c.wantEqual("shards", c.gradeInShards(), first)
			for k, change := range changes { // each shape gets a third of them
				inTurn := (k+i+int(*seed))%3 == 0
				if *allChanges || inTurn || change.path == "sum/include/" {
					c.regradeAfter(change, first, random)
				}
			}
			c.wantEqual("a regrade with the changes undone", c.grade("out"), first)
		})
	}
}

// trial is a class with a shape's problem.
type trial struct {
	t       *testing.T
	dir     testkit.Dir
	problem string
	paths   map[string]string // of each student's submission
}

// grading is what each student got: the verdict of each case, and under "" the whole of grades.csv.
type grading map[string]string

func newTrial(t *testing.T, s shape, random *rand.Rand) *trial {
	dir := testkit.Folder(t, s.files)
	dir.Write(testkit.Files{"sum/problem.yaml": common + s.spec, "sum/sums.py": s.program("", "a + b"), "decisions.yaml": "students: {}"})
	c := &trial{t: t, dir: withLibrary(t, dir), problem: "sum", paths: map[string]string{}}
	if s.files["week.yaml"] != "" {
		c.problem = "week.yaml"
	}
	works := s.works(t)
	for _, id := range slices.Sorted(maps.Keys(works)) {
		packings := works[id].packings
		if packings == nil {
			packings = []packing{alone, inFolder, inZip, inZipInFolder}
		}
		path, files := packings[random.IntN(len(packings))](t, id, works[id].files)
		c.paths[id] = "class/" + path
		dir.Write(under("class", files))
	}
	return c
}

// withLibrary gives commands a Python that has a package called installed.
func withLibrary(t *testing.T, dir testkit.Dir) testkit.Dir {
	dir.Shell("python3 -m venv --without-pip venv").Want(0)
	found, _ := filepath.Glob(dir.Join("venv/lib/*/site-packages"))
	if len(found) != 1 {
		t.Fatalf("the packages are in %q", found)
	}
	dir.Write(testkit.Files{strings.TrimPrefix(found[0], dir.Path) + "/installed/__init__.py": "ZERO = 0\n"})
	return dir.Env("PATH=" + dir.Join("venv/bin") + ":" + os.Getenv("PATH"))
}

func verdictsOf(results ...*runner.Result) string {
	var all []string
	for _, result := range results {
		for _, c := range result.Cases {
			all = append(all, string(c.Verdict))
		}
	}
	return strings.Join(all, " ")
}

func (c *trial) grade(out string, flags ...string) grading {
	c.t.Helper()
	got := c.dir.Grader(append([]string{"grade", c.problem, "class", "--decisions", "decisions.yaml", "--no-explain", "--out", out}, flags...)...)
	if got.Status == 2 {
		c.t.Fatal(got)
	}
	return c.read(out)
}

func (c *trial) read(out string) grading {
	all := grading{"": c.dir.Read(out + "/grades.csv")}
	for id, s := range read(c.t, c.dir, out).students {
		all[id] = verdictsOf(s.Results...)
	}
	return all
}

func (c *trial) gradeInShards() grading {
	c.grade("part-1", "--shard", "1/2")
	c.grade("part-2", "--shard", "2/2")
	c.dir.Grader("merge", "part-1", "part-2", "--out", "merged")
	return c.read("merged")
}

func (c *trial) wantEqual(step string, got, want grading) {
	c.t.Helper()
	if !maps.Equal(got, want) {
		c.t.Errorf("%s gives\n%v\nwant\n%v", step, got, want)
	}
}

func (c *trial) wantAsRun(graded grading, ids ...string) {
	c.t.Helper()
	for _, id := range ids {
		var result runner.Result
		if got := c.dir.Grader("run", c.problem, c.paths[id], "--format", "json", "--reveal", "--no-explain"); got.Status != 2 {
			got.JSON(&result)
		}
		bothHold := result.IsHeld() && graded[id] == "" // grade lists no cases of work that needs a look
		if got := verdictsOf(&result); got != graded[id] && !bothHold {
			c.t.Errorf("%s: run gives %q, and grade %q", c.paths[id], got, graded[id])
		}
		if id == "right" && result.Verdict == "" {
			c.t.Errorf("%s was not judged", c.paths[id])
		}
	}
}

// regradeAfter makes a change, and undoes it. The fresh run has a cache of its own, so that a stale build or answer shows too.
func (c *trial) regradeAfter(change change, was grading, random *rand.Rand) {
	after, before := change.edits(c.dir.Snapshot())
	if len(after) == 0 {
		return
	}
	c.dir.Write(after)
	defer c.dir.Write(before)
	regraded := c.grade("out")
	if maps.Equal(regraded, was) {
		c.t.Errorf("%s, and nothing moves: %v", change.name, was)
	}
	fresh := *c
	fresh.dir = c.dir.Env("GRADER_CACHE=" + c.t.TempDir())
	c.wantEqual("a regrade after "+change.name, regraded, fresh.grade(fmt.Sprint("fresh-", random.Uint32())))
	ids := slices.Sorted(maps.Keys(c.paths))
	c.wantAsRun(regraded, ids[random.IntN(len(ids))])
}
