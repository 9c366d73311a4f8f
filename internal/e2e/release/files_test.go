package release

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"grader/internal/e2e/testkit"
	"grader/problems"
	"grader/runner"
)

func TestProblemsLoadWhole(t *testing.T) {
	for _, name := range []string{"problem", "talk"} {
		p, err := problems.Open("testdata/sum/" + name + ".yaml")
		testkit.Must(t, err)
		testkit.Must(t, p.Close())
		p.FS, p.Path = nil, ""
		now, err := json.Marshal(p)
		testkit.Must(t, err)
		recordAs(t, "api/"+name+".json", string(now))
		wantKept(t, read(t, "api/"+name+".json"), string(now))
	}
}

func TestResultsOpenWhole(t *testing.T) {
	for _, name := range []string{"wrong", "student", "crash", "partial", "talk", "file", "folder"} {
		was := read(t, "written/"+name+".json")
		var result runner.Result
		testkit.Must(t, json.Unmarshal([]byte(was), &result))
		now, err := json.Marshal(result)
		testkit.Must(t, err)
		wantKept(t, was, string(now))
	}
}

// The JSON holds the digests of the problem, the submission and each wrong output, so they are pinned too.
func TestCommandsPrintTheReleasedJSON(t *testing.T) {
	for _, row := range []struct {
		name, command string
		status        int
	}{
		{"wrong", "run sum class/bob.sh --reveal", 1},
		{"student", "run sum class/bob.sh", 1},
		{"crash", "run sum class/cy.sh --reveal", 1},
		{"partial", "run sum class/ada.sh --group checked", 0},
		{"talk", "run sum/talk.yaml class/bob.sh", 1},
		{"file", "run sum python/add.py --case small", 0},
		{"folder", "run sum python/project --case small", 0},
		{"verify", "verify sum", 0},
		{"stress", "stress sum class/bob.sh --seed 1 --args 900 --shrink-time 0", 1},
	} {
		t.Run(row.name, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(row.command, "python") {
				testkit.Need(t, "python3")
			}
			now := released(t).Grader(strings.Fields(row.command + " --format json")...).Want(row.status)
			wantKept(t, read(t, "written/"+row.name+".json"), now.Stdout, varying...)
		})
	}
}

func TestBundledProblemsKeepTheirDigests(t *testing.T) {
	t.Parallel()
	dir := released(t)
	for _, line := range lines(t, "written/bundled.txt") {
		name, was, _ := strings.Cut(line, " ")
		var result runner.Result
		dir.Grader("run", name, "class/ada.sh", "--case", "sample-1", "--format", "json").JSON(&result)
		if result.ProblemDigest != was {
			t.Errorf("the digest of %s was %s, and is now %s", name, was, result.ProblemDigest)
		}
	}
}

func TestRecordedHintsAreUsed(t *testing.T) {
	t.Parallel()
	dir := released(t)
	const hint = "Add; do not subtract."
	dir.Grader("run", "sum", "class/bob.sh").Want(1, hint)
	dir.Grader("case", "refresh", "sum").Want(0)
	wantKept(t, read(t, "sum/hints.json"), dir.Read("sum/hints.json"))

	// Running the listed submission would also give the hint. Only a record that is read can take it away.
	var file map[string]any
	testkit.Must(t, json.Unmarshal([]byte(read(t, "sum/hints.json")), &file))
	marks := file["cases"].(map[string]any)
	for key := range marks {
		marks[key] = "="
	}
	altered, err := json.Marshal(file)
	testkit.Must(t, err)
	dir.Write(testkit.Files{"sum/hints.json": string(altered)})
	if got := dir.Grader("run", "sum", "class/bob.sh").Want(1); strings.Contains(got.Stdout, hint) {
		t.Errorf("hints.json was passed over: %v", got)
	}
}

func TestShardsMergeWhole(t *testing.T) {
	t.Parallel()
	dir := released(t)
	dir.Grader("merge", "written/shard-1.json", "written/shard-2.json", "--out", "merged").Want(1, "6 students")
	merged := dir.Read("merged/results.json")
	wantKept(t, read(t, "written/graded/results.json"), merged, varying...)
	wantSameGrades(t, dir.Read("merged/grades.csv"))

	// Merging runs nothing, so even the timings and the messages are those of the shards.
	now := students(t, merged)
	for _, shard := range []string{"written/shard-1.json", "written/shard-2.json"} {
		for id, was := range students(t, read(t, shard)) {
			wantKept(t, was, now[id])
		}
	}
}

// students returns the JSON of each student of a results.json, by ID.
func students(t *testing.T, results string) map[string]string {
	t.Helper()
	var class struct{ Students []json.RawMessage }
	testkit.Must(t, json.Unmarshal([]byte(results), &class))
	byID := map[string]string{}
	for _, raw := range class.Students {
		var s struct{ Student string }
		testkit.Must(t, json.Unmarshal(raw, &s))
		byID[s.Student] = string(raw)
	}
	return byID
}

// wantSameGrades compares a grades.csv with the released one by column name, as a script would read it.
func wantSameGrades(t *testing.T, now string) {
	t.Helper()
	wantKept(t, rowsAsJSON(t, read(t, "written/graded/grades.csv")), rowsAsJSON(t, now), "notes")
}

func rowsAsJSON(t *testing.T, table string) string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	testkit.Must(t, err)
	objects := make([]map[string]string, len(rows)-1)
	for i, row := range rows[1:] {
		objects[i] = map[string]string{}
		for k, cell := range row {
			objects[i][rows[0][k]] = cell
		}
	}
	data, err := json.Marshal(objects)
	testkit.Must(t, err)
	return string(data)
}

func regrade(dir testkit.Dir) testkit.Outcome {
	return dir.Grader("grade", "sum", "class", "--roster", "roster.csv", "--decisions", "decisions.yaml", "--out", "written/graded")
}

// New rules may retire the stored outcomes, so this does not count the programs that run.
func TestRegradeInAReleasedFolder(t *testing.T) {
	t.Parallel()
	dir := released(t)
	const store = "written/graded/.grader/store.db"
	was := storedPrograms(t, dir.Join(store))
	got := regrade(dir).Want(1, "6 students")
	for _, word := range []string{"moved", "damaged", "edited"} {
		if strings.Contains(got.Stdout+got.Stderr, word) {
			t.Errorf("nothing was %s, but %v", word, got)
		}
	}
	wantKept(t, read(t, "written/graded/results.json"), dir.Read("written/graded/results.json"), varying...)
	wantSameGrades(t, dir.Read("written/graded/grades.csv"))
	now := storedPrograms(t, dir.Join(store))
	for name := range was {
		if !now[name] {
			t.Errorf("the store lost the record %s", name)
		}
	}
}

func storedPrograms(t *testing.T, path string) map[string]bool {
	t.Helper()
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true})
	testkit.Must(t, err)
	names := map[string]bool{}
	testkit.Must(t, db.View(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("records")).ForEach(func(name, _ []byte) error {
			names[string(name)] = true
			return nil
		})
	}))
	testkit.Must(t, db.Close())
	if len(names) == 0 {
		t.Fatalf("%s holds no record", path)
	}
	return names
}

func TestRegradeSaysWhatMovedSinceTheRelease(t *testing.T) {
	t.Parallel()
	dir := released(t)
	dir.Write(testkit.Files{"class/bob.sh": dir.Read("class/ada.sh"), "sum/data/big.ans": "0\n"})
	dir.Write(testkit.Files{"decisions.yaml": dir.Read("decisions.yaml") + "cases: {big: keep}\n"}) // which the solutions now fail
	regrade(dir).Want(1, "100 -> 87.5: case big went from AC to WA", "0 -> 87.5: the submission changed")
}

func TestRegradeRemembersTheReleasedDecisions(t *testing.T) {
	t.Parallel()
	released(t).Grader("grade", "sum", "class", "--roster", "roster.csv", "--out", "written/graded").WantError(2, "--decisions")
}
