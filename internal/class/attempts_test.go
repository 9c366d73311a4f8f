package class_test

import (
	"fmt"
	"testing"

	"grader/internal/e2e/testkit"
)

const dueInMarch = "due: 2027-03-01\n"

// upload names a Blackboard attempt of a day in March, at an hour.
func upload(student string, day, hour int) string {
	return fmt.Sprintf("class/Sum_%s_attempt_2027-03-%02d-%02d-00-00_sum.sh", student, day, hour)
}

func classWithAttempts(t *testing.T) testkit.Dir {
	return classroom(t, testkit.Files{
		upload("ann", 1, 9): adds, upload("ann", 2, 9): multiplies, // worse, and late
		upload("ben", 1, 9): multiplies, upload("ben", 3, 9): adds, // better, and late
		upload("cy", 1, 9): multiplies, upload("cy", 6, 9): adds, // better, and very late
		upload("dee", 6, 9): adds,
		upload("eve", 1, 8): adds, upload("eve", 1, 9): crashes, // worse, and on time
	})
}

func decide(dir testkit.Dir, decisions string, flags ...string) testkit.Outcome {
	dir.Write(testkit.Files{"decisions.yaml": decisions})
	return grade(dir, append(flags, "--decisions", "decisions.yaml")...)
}

func TestDecisionsChooseTheAttempt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	const daily, cutoff = "late: {penalty: 10%, per: day}\n", "late: {penalty: 10%, per: day, cutoff: 3d}\n"
	dir := classWithAttempts(t)
	for _, row := range []struct{ decisions, grades, note string }{
		{"", "ann=20 ben=100 cy=100 dee=100 eve=0", "graded attempt 2, of 2027-03-02 09:00:00 (Blackboard's time), the latest of 2 attempts"},
		{daily, "ann=10 ben=80 cy=50 dee=50 eve=0", "attempt 1, of 2027-03-01 09:00:00, earned 100 but did not count"},
		{daily + "attempt: best", "ann=100 ben=80 cy=50 dee=50 eve=100", "the best of 2 attempts"},
		{daily + "attempt: on_time", "ann=100 ben=20 cy=20 dee=50 eve=0", "the last on time of 2 attempts; attempt 2, of 2027-03-03"},
		{"attempt: on_time", "ann=100 ben=20 cy=20 dee=0 eve=0", "too late to count"},
		{cutoff, "ann=10 ben=80 cy=20 dee=0 eve=0", "the last before the cutoff of 2 attempts; attempt 2, of 2027-03-06 09:00:00, earned 100"},
		{"late: {cutoff: 1d}", "ann=20 ben=20 cy=20 dee=0 eve=0", "too late to count"},
		{cutoff + "attempt: best\nstudents: {cy: {extension: 2d}}", "ann=100 ben=80 cy=70 dee=0 eve=100", "extension of 2 days"},
		{"attempt: on_time\nstudents: {ben: {extension: 2d}, dee: {late: 0}}", "ann=100 ben=100 cy=20 dee=100 eve=0", ""},
		{cutoff + "students: {ann: {attempt: best}, cy: {attempt: 2}, eve: {attempt: 1}}", "ann=100 ben=80 cy=50 dee=0 eve=100", "staff chose"},
	} {
		decide(dir, dueInMarch+row.decisions).Want(0)
		wantGrades(t, dir, "out", row.grades)
		wantText(t, dir, "out/grades.csv", row.note)
	}
	wantText(t, dir, "out/feedback/eve.txt", "Note: graded attempt 1, of 2027-03-01 08:00:00 (Blackboard's time), which staff chose")
	wantText(t, dir, "out/results.json", `"attempt":{"number":1,"evidence":"Blackboard's time"`)
}

func TestAnAttemptThatWasNotMadeIsRefused(t *testing.T) {
	t.Parallel()
	dir := classWithAttempts(t)
	decide(dir, "students: {ann: {attempt: 3}}").WantError(2, "ann has no attempt", "their latest is attempt 2")
	decide(dir, "students: {ann: {attempt: first}}").WantError(2, "attempt cannot be")
	decide(dir, "attempt: 2").WantError(2, "on_time")
}

func TestAHeldAttemptThatMayBeTheBestHoldsTheGrade(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{
		upload("ann", 1, 9) + ".zip": "no zip", upload("ann", 2, 9): adds,
		upload("ben", 1, 9): adds, upload("ben", 2, 9) + ".zip": "no zip",
	})
	const policy = dueInMarch + "late: {penalty: 10%}\nattempt: best\n"
	decide(dir, policy).Want(1)
	wantGrades(t, dir, "out", "ann=needs_a_look ben=100")
	wantText(t, dir, "out/grades.csv", "which may be the best of 2 attempts; attempt 2, of 2027-03-02 09:00:00, earned 100")
	decide(dir, policy+"students: {ann: {attempt: 2}}").Want(0)
	wantGrades(t, dir, "out", "ann=90 ben=100")
}

func TestAChangeToAnyAttemptIsRegraded(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/a@example.edu_1_sum.sh": crashes, "class/a@example.edu_2_sum.sh": multiplies})
	decide(dir, "attempt: best").Want(0, "Ran 2 programs")
	wantGrades(t, dir, "out", "a@example.edu=20")
	dir.Write(testkit.Files{"class/a@example.edu_1_sum.sh": adds})
	decide(dir, "attempt: best").Want(0, "20 -> 100: graded attempt 1, the best of 2 attempts", "Ran 1 program")
}

func TestShardsChooseAttemptsAsOneRunDoes(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := classWithAttempts(t)
	decide(dir, dueInMarch+"late: {penalty: 10%, per: day, cutoff: 3d}\nattempt: best").Want(0)
	for _, part := range []string{"1", "2"} {
		dir.Write(testkit.Files{part + "/.grader/store.db": dir.Read("out/.grader/store.db")})
		dir.Grader("grade", "sum", "class", "--decisions", "decisions.yaml", "--out", part, "--shard", part+"/2").Want(0)
	}
	dir.Grader("merge", "1", "2", "--out", "merged").Want(0)
	wantSame(t, reports(dir, "merged"), reports(dir, "out"))
}

func TestACutoffHoldsWorkThatIsLateByNobodyKnowsHowMuch(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann_LATE_11_501_sum.sh": adds, "class/ben_12_502_sum.sh": adds})
	decide(dir, "late: {cutoff: 3d}").Want(1)
	wantGrades(t, dir, "out", "11=needs_a_look 12=100")
	decide(dir, "late: {cutoff: 0}").Want(0)
	wantGrades(t, dir, "out", "11=0 12=100")
}
