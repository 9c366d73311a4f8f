package class_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// moodleClass has every kind of student, a stray file and a suspect case.
func moodleClass(t *testing.T) testkit.Dir {
	files := testkit.Files{"sum/problem.yaml": strings.Replace(sumProblem, `"4"`, `"5"`, 1), "class/stray.txt": "",
		"class/No Body_999_assignsubmission_file/a.sh": adds,
		"decisions.yaml": "students:\n  Student N3: {score: 55, reason: appeal}\n",
		"worksheet.csv":  "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"}
	for i, program := range []string{adds, adds, multiplies, crashes, "", "not a program", adds + "#\n", adds + "##\n", adds} {
		files["worksheet.csv"] += fmt.Sprintf("Participant %d,Student N%d,,10,-\n", 100+i, i)
		if program != "" {
			files[fmt.Sprintf("class/Student N%d_%d_assignsubmission_file/a.sh", i, 100+i)] = program
		}
	}
	return classroom(t, files)
}

func gradeInto(dir testkit.Dir, out string, flags ...string) testkit.Outcome {
	return dir.Grader(append([]string{"grade", "sum", "class", "--out", out, "--roster", "worksheet.csv", "--decisions", "decisions.yaml"}, flags...)...)
}

func TestMergeGivesTheResultOfOneRun(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := moodleClass(t)
	gradeInto(dir, "whole").Want(3, "Suspect", "moodle-worksheet.csv")
	for _, count := range []int{1, 3, 12} { // some of 12 are empty
		// The other machine has only each results.json.
		elsewhere, merge := testkit.Folder(t, nil), []string{"merge", "--out", "merged"}
		for i := count; i > 0; i-- {
			part := fmt.Sprintf("part-%d-of-%d", i, count)
			// With the same store even the timings agree.
			dir.Write(testkit.Files{part + "/.grader/store.db": dir.Read("whole/.grader/store.db")})
			if got := gradeInto(dir, part, "--shard", fmt.Sprint(i, "/", count)); got.Status != 0 || strings.Contains(got.Stdout, "moodle-worksheet") {
				t.Fatal(got)
			}
			elsewhere.Write(testkit.Files{part + "/results.json": dir.Read(part + "/results.json")})
			merge = append(merge, part)
		}
		elsewhere.Grader(merge...).Want(3, "10 students", "Suspect")
		wantSame(t, reports(elsewhere, "merged"), reports(dir, "whole"))
	}
}

func TestShardsNeverMove(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": multiplies, "class/cy.sh": crashes, "class/dee.sh": adds + "#\n"})
	grade(dir, "--shard", "1/2").Want(0, "shard 1/2", "Ran 3")
	wantGrades(t, dir, "out", "ann=100 ben=20 cy=0")
}

func TestMergeRefusesWhatIsNotOneClass(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := moodleClass(t)
	gradeInto(dir, "one", "--shard", "1/2")
	gradeInto(dir, "two", "--shard", "2/2")
	gradeInto(dir, "third", "--shard", "2/3")
	gradeInto(dir, "whole")
	for out, file := range map[string][2]string{
		"problem": {"sum/problem.yaml", sumProblem}, "roster": {"worksheet.csv", dir.Read("worksheet.csv") + "Participant 1,New One,,10,-\n"},
		"decided": {"decisions.yaml", ""}, "resubmitted": {"class/Student N0_100_assignsubmission_file/a.sh", crashes},
	} {
		before := dir.Read(file[0])
		dir.Write(testkit.Files{file[0]: file[1]})
		gradeInto(dir, out, "--shard", "2/2")
		dir.Write(testkit.Files{file[0]: before})
	}
	two := dir.Read("two/results.json")
	dir.Write(testkit.Files{"cut/results.json": two[:len(two)-100], "newer/results.json": strings.Replace(two, `"format": 1`, `"format": 2`, 1),
		"astray/results.json": strings.Replace(two, `"feedback/`, `"../`, 1)})
	for parts, want := range map[string]string{
		"one": "1 shard missing: 2/2", "one two one": "shard 1/2 is given twice", "one third": "of 2 shards", "one whole": "holds a whole class",
		"one problem": "different versions of the problem sum", "one roster": "different rosters", "one decided": "different decisions",
		"one resubmitted": "different submissions", "one class": "class has no results.json", "one nowhere": "does not exist",
		"one cut": "cut short", "one newer": "newer grader", "one astray": "does not belong",
	} {
		dir.Grader(append([]string{"merge", "--out", "merged"}, strings.Fields(parts)...)...).WantError(2, want)
		if _, err := os.Stat(dir.Join("merged/results.json")); err == nil {
			t.Fatalf("merging %s wrote results", parts)
		}
	}
	dir.Grader("merge", "one", "two", "--out", "one").WantError(2, "a folder of its own")
}
