package class_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// commit adds files to a student's clone on a day of March, and returns the hash.
func commit(t *testing.T, dir testkit.Dir, student string, day int, files testkit.Files) (hash string) {
	t.Helper()
	folder := "class/" + student + "/"
	testkit.Must(t, os.MkdirAll(dir.Join(folder), 0o755))
	for name, content := range files {
		dir.Write(testkit.Files{folder + name: content})
	}
	for _, args := range []string{"init -q", "add -A", "-c user.name=s -c user.email=s@example.edu commit -q --allow-empty -m work", "rev-parse HEAD"} {
		git := exec.CommandContext(t.Context(), "git", strings.Fields(args)...)
		git.Dir = dir.Join(folder)
		git.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", fmt.Sprintf("GIT_COMMITTER_DATE=2027-03-%02dT09:00:00Z", day)}
		out, err := git.Output()
		testkit.Must(t, err)
		hash = strings.TrimSpace(string(out))
	}
	return hash
}

const bestCommit = "due: 2027-03-01 23:59 UTC\nlate: {penalty: 10%, per: day, most: 20%}\nattempt: best\n"

func TestBestJudgesTheLastCommitOfEachPenalty(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "git")
	dir := classroom(t, nil)
	var hashes []string
	for i, day := range []int{1, 1, 1, 2, 2, 3, 4, 5} {
		program := map[bool]string{true: adds, false: multiplies}[i == 4]
		hashes = append(hashes, commit(t, dir, "ann", day, testkit.Files{"sum.sh": program + fmt.Sprintln("#", i)}))
	}
	commit(t, dir, "ben", 1, testkit.Files{"sum.sh": adds})
	decide(dir, bestCommit).Want(0, "Ran 4 programs")
	wantGrades(t, dir, "out", "ann=90 ben=100")
	wantText(t, dir, "out/feedback/ann.txt", "commit "+hashes[4][:8]+", of 2027-03-02 09:00:00 UTC (its committer date), the best of 8 commits")
	wantText(t, dir, "out/results.json", `"commit":"`+hashes[4])

	decide(dir, bestCommit+"students: {ann: {attempt: "+hashes[2][:7]+"}}").Want(0, "Ran 0 programs")
	wantGrades(t, dir, "out", "ann=20 ben=100")
	wantText(t, dir, "out/grades.csv", "which staff chose; commit "+hashes[4][:8])
}

func TestAFirstCommitWithNoWorkHoldsNoGrade(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "git")
	dir := classroom(t, nil)
	commit(t, dir, "ann", 1, nil)
	commit(t, dir, "ben", 1, testkit.Files{"README.md": "# Sum\n", ".gitignore": "*.o\n"})
	for _, student := range []string{"ann", "ben"} {
		commit(t, dir, student, 2, testkit.Files{"sum.sh": adds})
	}
	decide(dir, bestCommit).Want(0)
	wantGrades(t, dir, "out", "ann=90 ben=90")
}
