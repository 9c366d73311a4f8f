package class_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// shortCut grades into out/, and reports whether the run left everything as it was, its receipt included.
func shortCut(t *testing.T, dir testkit.Dir, flags ...string) (testkit.Outcome, bool) {
	t.Helper()
	receipt, long := dir.Join("out/.grader/receipt.json"), time.Unix(1e9, 0)
	_ = os.Chtimes(receipt, long, long) // there may be none
	got := grade(dir, flags...)
	info, err := os.Stat(receipt)
	return got, err == nil && info.ModTime().Equal(long)
}

func TestEveryChangeEndsTheShortCut(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	tool := func(version string) string { return testkit.Script("# " + version + "\nexec sh \"$@\"") }
	hinted := func(hint string) string {
		return sumProblem + "submissions: [{path: wrong.sh, expect: WA, hint: " + hint + "}]\n"
	}
	dir := classroom(t, testkit.Files{"sum/problem.yaml": hinted("Add them"), "sum/wrong.sh": multiplies, "class/ann.sh": adds, "class/ben.sh": multiplies,
		"class/cat.bash": "read a b; echo $((a + b))\n",
		"bin/tool":       tool("1"), "roster.csv": "student,name\nann,Ann\nben,Ben\ncat,Cat\n", "decisions.yaml": "", "marks.csv": "student,comment\nann,Good\n"})
	dir.Write(testkit.Files{"languages.yaml": fmt.Sprintf(`shell: {name: Shell, extensions: [.bash], tool: [%q], run: ["{tool}", "{main}"]}`, dir.Join("bin/tool"))})
	flags := []string{"--languages", "languages.yaml", "--roster", "roster.csv", "--decisions", "decisions.yaml", "--marks", "marks.csv"}
	for _, step := range []struct {
		files      testkit.Files
		shell      string
		flag       string
		file, want string // in a report, or else in the summary
	}{
		{want: "Ran 3 programs"},
		{files: testkit.Files{"class/ann.sh": crashes}, want: "ann (Ann): 100 -> 0"},
		{shell: "mkdir class/ann && mv class/ann.sh class/ann/mine.sh", file: "feedback/ann.txt", want: "mine.sh"},
		{files: testkit.Files{"bin/tool": tool("2.0")}, want: "Ran 1 program"},
		{files: testkit.Files{"sum/problem.yaml": hinted("Use a plus")}, file: "feedback/ben.txt", want: "Use a plus"},
		{files: testkit.Files{"sum/wrong.sh": crashes}, file: "feedback/ben.txt", want: "!Use a plus"},
		{shell: "sed s/Sum/Total/ sum/problem.yaml > new && mv new sum/problem.yaml", file: "report.html", want: "Total"},
		{files: testkit.Files{"roster.csv": "student,name\nann,Anna\nben,Ben\ncat,Cat\n"}, file: "grades.csv", want: "Anna"},
		{files: testkit.Files{"decisions.yaml": "students: {ben: {score: 55, reason: appeal}}\n"}, want: "20 -> 55"},
		{files: testkit.Files{"marks.csv": "student,comment\nann,Better\n"}, file: "feedback/ann.txt", want: "Better"},
		{flag: "--reveal", file: "feedback/ben.txt", want: "70001"},
		{flag: "--no-similar", file: "results.json", want: `"off": true`},
		{shell: "rm out/feedback/cat.txt", file: "feedback/cat.txt", want: "100"},
		{shell: "echo >> out/report.html", want: "Ran 0 programs"},
		{shell: "rm out/.grader/store.db", want: "Ran 3 programs"},
		{shell: `sed 's/"Mean":/"Mean":1/' out/.grader/receipt.json > new && mv new out/.grader/receipt.json`, want: "Mean 51.67"},
	} {
		dir.Write(step.files)
		dir.Shell(step.shell).Want(0)
		if step.flag != "" {
			flags = append(flags, step.flag)
		}
		got, short := shortCut(t, dir, flags...)
		if step.file == "" {
			got.Want(0, step.want)
		} else {
			got.Want(0)
			wantText(t, dir, "out/"+step.file, step.want)
		}
		if _, again := shortCut(t, dir, flags...); short || !again {
			t.Fatalf("%+v: the short cut was taken after the change: %v; and after none: %v", step, short, again)
		}
	}
	if _, short := shortCut(t, dir, append(flags, "--fresh")...); short {
		t.Error("--fresh took the short cut")
	}
}

func TestTheShortCutSaysWhatAWholeRegradeWould(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": multiplies, "class/eve.sh": adds, "class/cat/notes.pdf": "%PDF-1.4\x00",
		"roster.csv": "Student,ID,SIS Login ID,Section\nAnn,1,ann,A\nBen,2,ben,A\nCat,3,cat,A\nDan,4,dan,A\n"})
	grade(dir, "--roster", "roster.csv")
	quick, short := shortCut(t, dir, "--roster", "roster.csv")
	before := reports(dir, "out")
	testkit.Must(t, os.Remove(dir.Join("out/.grader/receipt.json")))
	whole := grade(dir, "--roster", "roster.csv")
	if !short || quick.Status != 1 || quick.Status != whole.Status || quick.Stdout != whole.Stdout || quick.Stderr != whole.Stderr {
		t.Errorf("short: %v; it gave %v, and a whole regrade %v", short, quick, whole)
	}
	wantSame(t, before, reports(dir, "out"))
}

func TestAnOutcomeThatIsNotStoredIsTriedAgain(t *testing.T) {
	t.Parallel()
	lacks := testkit.Script(`echo "ModuleNotFoundError: No module named 'numpy'" >&2; exit 1`)
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": lacks})
	grade(dir).Want(3, "Ran 2 programs")
	grade(dir).Want(3, "Ran 1 program")
}

func TestCarriedEntriesAreThoseOfAWholeRegrade(t *testing.T) {
	t.Parallel()
	lacks := testkit.Script(`echo "ModuleNotFoundError: No module named 'numpy'" >&2; exit 1`)
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": multiplies, "class/cat.sh": multiplies, "class/dan.sh": lacks})
	grade(dir).Want(3, "Ran 4 programs")
	dir.Write(testkit.Files{"class/ann.sh": multiplies}) // now all agree on another answer
	grade(dir).Want(3, "ben: 20 -> held")
	dir.Write(testkit.Files{"class/ann.sh": adds})
	grade(dir).Want(3, "ben: held -> 20")
	dir.Shell("mv class/cat.sh class/eve.sh").Want(0)
	grade(dir).Want(3, "cat: 20 -> absent", "eve: absent -> 20")
	dir.Shell(`sed '/"student":"ben"/s/"score":20/"score":99/' out/results.json > new && mv new out/results.json`).Want(0)
	grade(dir).Want(3, "ben: 99 -> 20")
	dir.Shell("rm class/dan.sh").Want(0)
	grade(dir).Want(0, "Ran 0 programs; 3 needed no run")

	carried := reports(dir, "out")
	testkit.Must(t, os.Remove(dir.Join("out/.grader/receipt.json")))
	grade(dir).Want(0, "Ran 0 programs; 3 needed no run")
	wantSame(t, carried, reports(dir, "out"))
}

func TestALargeClassKeepsOnlyThePartsThatHold(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	files := testkit.Files{}
	for i := range 600 {
		files[fmt.Sprintf("class/s%03d/main.sh", i)] = []string{adds, adds, multiplies, crashes}[i%4]
	}
	dir := classroom(t, files)
	grade(dir).Want(0)
	for _, change := range []string{
		"cp class/s002/main.sh class/s000/ && rm -r class/s001",
		"cp -r class/s003 class/s900 && for part in out/.grader/parts/*; do echo >> $part; done",
		"rm -r class/s002 && sed 's/\"score\":20/\"score\":21/' out/.grader/entries.json > new && mv new out/.grader/entries.json",
	} {
		dir.Shell(change).Want(0)
		grade(dir).Want(0, "Ran 0 programs")
		carried := reports(dir, "out")
		dir.Shell("test $(ls out/.grader/parts | wc -l) = 3 && rm -r out/.grader/parts out/.grader/receipt.json").Want(0)
		grade(dir).Want(0, "Ran 0 programs")
		wantSame(t, carried, reports(dir, "out"))
	}
}
