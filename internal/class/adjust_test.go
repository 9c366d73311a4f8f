package class_test

import (
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
)

func TestAdjustFollowsARegradeAndStopsAtZero(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"roster.csv": "id\nann\nbob\ncat\ndan\neve\n", "d.yaml": `late: {penalty: 50%, of: earned}
students:
  ann: {adjust: +2, late: 1d, reason: found a flaw}
  bob: {adjust: -2.5, reason: wrong name}
  cat: {adjust: -9, reason: copied}
  dan: {adjust: 1, reason: came to the lab}
  eve: {adjust: -1, reason: did not}
`})
	grade(dir, "--roster", "roster.csv", "--decisions", "d.yaml").Want(0)
	wantGrades(t, dir, "out", "ann=8 bob=7.5 cat=0 dan=1 eve=missing")
	wantText(t, dir, "out/grades.csv", "+2 from staff (found a flaw)")
	wantText(t, dir, "out/feedback/cat.txt", "Grade: 0/10", "earned 7", "-9 from staff, but no score goes below 0", "!copied")
	if a := read(t, dir, "out").students["cat"].Adjustments[0]; a.Kind != results.Adjusted || a.Change != -7 {
		t.Errorf("got %+v, want a change of -7", a)
	}
	dir.Write(testkit.Files{"class/bob.sh": adds, "class/cat.sh": adds})
	grade(dir, "--roster", "roster.csv", "--decisions", "d.yaml").Want(0)
	wantGrades(t, dir, "out", "ann=8 bob=9.5 cat=3 dan=1 eve=missing")
}

func TestExcusedIsLeftOutInOneRunAndInShards(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"sum/problem.yaml": bonusProblem + "manual: {style: 10}",
		"roster.csv": "id\nann\nbob\ncat\ndan\n", "marks.csv": "student,style\nann,10\nbob,2\n",
		"d.yaml": "students: {bob: {adjust: +2, reason: appeal}, cat: {excused: yes, reason: ill}, dan: {excused: yes}}"})
	flags := []string{"--roster", "roster.csv", "--decisions", "d.yaml"}
	grade(dir, append(flags, "--marks", "marks.csv")...).Want(0, "2 graded, 2 excused.", "Mean 18,")
	wantGrades(t, dir, "out", "ann=22 bob=14 cat=excused dan=excused")
	wantText(t, dir, "out/grades.csv", "cat,,,20,excused,7,,excused by staff (ill)")
	wantText(t, dir, "out/feedback/cat.txt", "Grade: excused.", "!ill", "!none yet", "!not marked")

	for _, shard := range []string{"1", "2"} {
		dir.Grader(append([]string{"grade", "sum", "class", "--shard", shard + "/2", "--out", "s" + shard}, flags...)...).Want(0)
	}
	dir.Grader("merge", "s1", "s2", "--marks", "marks.csv", "--out", "merged").Want(0)
	wantText(t, dir, "merged/grades.csv", dir.Read("out/grades.csv"))
	if got, want := read(t, dir, "merged").Counts, read(t, dir, "out").Counts; got != want {
		t.Errorf("the merged counts are %+v, want %+v", got, want)
	}
}

func TestExcusedIsNotHeldForADoubtedCase(t *testing.T) {
	t.Parallel()
	files := testkit.Files{"d.yaml": "students: {a: {excused: yes}}"}
	for _, id := range strings.Fields("a b c d e") {
		files["class/"+id+".sh"] = multiplies + "# " + id + "\n"
	}
	dir := classroom(t, files)
	grade(dir, "--decisions", "d.yaml")
	wantGrades(t, dir, "out", "a=excused b=judge_error c=judge_error d=judge_error e=judge_error")
}

func TestBonusAndExcusedInEachGradebook(t *testing.T) {
	t.Parallel()
	const cannot = "so any earlier grade stays; do that there by hand for 2, 3"
	for file, c := range map[string]struct {
		roster         string
		rows, warnings []string
	}{
		"canvas-gradebook.csv": {"Student,ID,Section,Sum (5)\nPoints Possible,,,20\nA,1,,\nB,2,,4\nC,3,,\n",
			[]string{"A,1,,24\n", "B,2,,EX\n", "C,3,,EX\n"}, []string{"an earlier grade was replaced for 2"}},
		"moodle-worksheet.csv": {worksheetHeader + "Participant 1,A,,,,10,-,-,\nParticipant 2,B,,,4,10,-,-,\nParticipant 3,C,,,,10,-,-,\n",
			[]string{"A,,,10,10", "B,,,4,10", "C,,,,10", "Grade: excused"}, []string{cannot, "cut to fit for 1"}},
		"brightspace-grades.csv": {"OrgDefinedId,Sum Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#1,,#\n#2,4,#\n#3,,#\n",
			[]string{"#1,12,#", "!#2", "!#3"}, []string{cannot, "will cut the grade for 1"}},
	} {
		dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": bonusProblem, "class/1.sh": adds, "class/2.sh": multiplies,
			"roster.csv": c.roster, "d.yaml": "students: {2: {excused: yes}, 3: {excused: yes}}"})
		out := grade(dir, "--roster", "roster.csv", "--decisions", "d.yaml").Want(0)
		wantText(t, dir, "out/"+file, c.rows...)
		for _, warning := range c.warnings {
			if !strings.Contains(out.Stderr, warning) || strings.Contains(out.Stdout, "held") {
				t.Errorf("%s: want %q and nobody held in %s", file, warning, out)
			}
		}
	}
}

func TestAdjustAndExcusedRefuseWhatIsUnclear(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, nil)
	for entry, want := range map[string]string{
		"{adjust: 2}":                          "adjusted with no reason",
		"{adjust: 10%, reason: r}":             "adjust must be a number",
		"{adjust: 2, score: 5, reason: r}":     "adjust would have no effect",
		"{adjust: 2, excused: yes, reason: r}": "no score to set or adjust",
		"{excused: ill}":                       "excused must be true or false",
	} {
		dir.Write(testkit.Files{"d.yaml": "students: {ann: " + entry + "}"})
		grade(dir, "--decisions", "d.yaml").WantError(2, want)
	}
}

func TestAScoreMayIncludeTheBonus(t *testing.T) {
	t.Parallel()
	dir := bonusClass(t, testkit.Files{"sum/problem.yaml": bonusProblem + "manual: {flair: {max: 5, bonus: true}}",
		"d.yaml": "students: {bob: {score: 17, reason: r}, cat: {scores: {sum: 12}, reason: r}}"})
	grade(dir, "--decisions", "d.yaml").Want(0)
	wantGrades(t, dir, "out", "ann=12 bob=17 cat=12")
	wantText(t, dir, "out/feedback/cat.txt", "earned 7", "!not marked")
}
