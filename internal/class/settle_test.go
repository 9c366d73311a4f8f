package class_test

import (
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
)

// twoProblems has sum and again, each worth 10. Ann misnamed one file, and Bob both.
func twoProblems(t *testing.T) (dir testkit.Dir, decide func(students string) testkit.Outcome) {
	dir = classroom(t, testkit.Files{"again/problem.yaml": sumProblem, "a.yaml": "problems: [{problem: sum, points: 10}, {problem: again, points: 10}]",
		"class/ann/sum.sh": adds, "class/ann/new[1].sh": multiplies, "class/bob/one.sh": adds, "class/bob/two.sh": crashes, "roster.csv": "id\nann\nbob\ncy\n"})
	return dir, func(students string) testkit.Outcome {
		dir.Write(testkit.Files{"d.yaml": "students:\n  " + students})
		return dir.Grader("grade", "a.yaml", "class", "--out", "out", "--roster", "roster.csv", "--decisions", "d.yaml")
	}
}

func TestADecisionSaysWhichFileIsWhichProblem(t *testing.T) {
	t.Parallel()
	dir, decide := twoProblems(t)
	decide("bob: {files: {sum: one.sh}}").Want(1, "no file matches again, but there is two.sh")
	work := read(t, dir, "out").students["ann"].Work
	decide("ann: {files: {again: 'New[1].sh'}}\n  bob: {files: {sum: 'o*', again: []}}").Want(0)
	wantGrades(t, dir, "out", "ann=12 bob=10 cy=missing")
	wantText(t, dir, "out/feedback/ann.txt", "staff chose new[1].sh for again")
	if now := read(t, dir, "out").students["ann"].Work; now != work {
		t.Errorf("the decision changed the work from %s to %s", work, now)
	}
	decide("bob: {files: {sum: three.sh}}").WantError(2, `d.yaml:2: bob has no file "three.sh"`, "one.sh, two.sh")
	decide("bob: {files: {summ: one.sh}}").WantError(2, "d.yaml:2: ", `"sum"`)
	decide("bob: {files: {sum: }}").WantError(2, "d.yaml:2: ")
	decide("cy: {files: {sum: one.sh}}").WantError(2, "d.yaml:2: ", "handed in nothing")
}

func TestAScoreForHeldWorkTellsOneStory(t *testing.T) {
	t.Parallel()
	dir, decide := twoProblems(t)
	decide("ann: {scores: {again: 7}, reason: r}\n  bob: {score: 18, reason: r}\n  cy: {score: 20, reason: r}").Want(0)
	wantText(t, dir, "out/feedback/ann.txt", "Grade: 17/20", "again: staff gave 7/10", "!not judged")
	wantText(t, dir, "out/feedback/bob.txt", "Grade: 18/20", "score set to 18 by staff", "!not judged")
	wantText(t, dir, "out/feedback/cy.txt", "Grade: 20/20", "!earned 0", "!nothing was handed in")
	wantText(t, dir, "out/grades.csv", ",10,AC,7,SKIP\n", ",,SKIP,,SKIP\n", ",,MISSING,,MISSING\n")
}

func TestRoundingGivesNoFullMarksToFailingWork(t *testing.T) {
	t.Parallel()
	problem := func(rest, lost string) string {
		return "groups: [{name: a, points: " + rest + ", cases: [{input: 2 2, answer: 4}]}, {name: b, points: " + lost + ", cases: [{input: 1 2, answer: 3}]}]"
	}
	dir := classroom(t, testkit.Files{"sum/problem.yaml": problem("99.6", "0.4"), "tiny/problem.yaml": problem("0.999", "0.001"),
		"a.yaml": "problems: [{problem: sum, points: 1}]", "class/ann.sh": adds, "class/bob.sh": multiplies})
	for _, work := range []string{"a.yaml", "tiny"} {
		dir.Grader("grade", work, "class", "--out", "out").Want(0, "Mean 0.99,")
		wantGrades(t, dir, "out", "ann=1 bob=0.99")
		wantText(t, dir, "out/feedback/bob.txt", "Grade: 0.99/1", "!worth 1/1", "!score 1/1")
	}
}

func TestRevealReleasesHiddenCasesAndNoMessageForStaff(t *testing.T) {
	t.Parallel()
	problem := "compare: {checker: check, protocol: kattis}\n" + strings.Replace(sumProblem, "      - {name: twos", "      - {input: 3 4, answer: 7}\n      - {input: 4 5, answer: 9}\n      - {name: twos", 1)
	dir := classroom(t, testkit.Files{"sum/problem.yaml": problem, "class/bob.sh": multiplies,
		"sum/check": testkit.Script(`read got; [ "$got" = "$(cat "$2")" ] && exit 42; echo for-staff-only > "$3/judgemessage.txt"; exit 43`)})
	grade(dir, "--reveal").Want(0, "shows the hidden cases")
	wantText(t, dir, "out/results.json", "for-staff-only")
	wantText(t, dir, "out/feedback/bob.txt", "70001 70002", "!for-staff-only")
	grade(dir).Want(0)
	wantText(t, dir, "out/feedback/bob.txt", "!70001")
}

func TestSourcesAreKeptWithinLimits(t *testing.T) {
	t.Parallel()
	line := "# " + strings.Repeat("é", 40) + "\n"
	files := testkit.Files{"hw/run.sh": strings.ReplaceAll(adds, "\n", "\r\n"), "hw/a.txt": strings.Repeat(line, 1000), "hw/b.png": "\x89PNG\x00", "hw/.DS_Store": "x"}
	for _, name := range "cdefg" {
		files["hw/"+string(name)+".inc"] = strings.Repeat(line, 8000)
	}
	dir := classroom(t, testkit.Files{"class/ann.zip": zipped(t, files), "class/bob.zip": zipped(t, testkit.Files{"hw/run.sh": files["hw/run.sh"], "hw/a.txt": files["hw/a.txt"], "hw/b.png": files["hw/b.png"], "hw/.DS_Store": "x"})})
	grade(dir)
	students := read(t, dir, "out").students
	bob := students["bob"].Sources[0]
	if len(bob) != 3 || bob[0].Path != "run.sh" || bob[0].Text != adds || bob[0].LeftOut != "" {
		t.Fatalf("got %.500v, want run.sh first, whole and with plain line ends", bob)
	}
	if want := strings.Repeat(line, results.MostText/len(line)); bob[1].Text != want || !strings.Contains(bob[1].LeftOut, "16 KiB") {
		t.Errorf("a.txt has %d bytes, want %d, and says %q", len(bob[1].Text), len(want), bob[1].LeftOut)
	}
	if bob[2].Text != "" || bob[2].LeftOut != "it is not text" {
		t.Errorf("got %+v", bob[2])
	}
	total := 0
	for _, source := range students["ann"].Sources[0] {
		total += len(source.Text)
		if len(source.Text) > results.MostCode || len(source.Text) < source.Size/2 && source.LeftOut == "" || strings.Contains(source.Text, "Ã") {
			t.Errorf("%s has %d of %d bytes, and says %q", source.Path, len(source.Text), source.Size, source.LeftOut)
		}
	}
	if total > results.MostSources || total < results.MostSources-2*len(line) {
		t.Errorf("%d bytes were kept, want nearly %d", total, results.MostSources)
	}
}
