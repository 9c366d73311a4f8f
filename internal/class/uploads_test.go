package class_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// wantZip checks a zip's names, in order, and returns its files.
func wantZip(t *testing.T, dir testkit.Dir, file string, names ...string) testkit.Files {
	t.Helper()
	archive, err := zip.OpenReader(dir.Join(file))
	testkit.Must(t, err)
	files := testkit.Files{}
	for _, f := range archive.File {
		data, err := fs.ReadFile(archive, f.Name)
		testkit.Must(t, err)
		files[f.Name] = string(data)
	}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, names) || len(archive.File) != len(names) {
		t.Errorf("%s holds %q, want %q", file, got, names)
	}
	testkit.Must(t, archive.Close())
	return files
}

func TestBackToCanvas(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/onea_LATE_11_901_a.sh": adds, "class/twob_12_text.html": "a", "class/fivee_15_902_a.sh": multiplies,
		"roster.csv": "Student,ID,Section,Quiz (4),Sum (5)\nPoints Possible,,,5,100\n" +
			"\"One, A\",11,,1,\n\"Two, B\",12,,2,\n\"Three, C\",13,,3,N/A\n\"Four, D\",14,,4,\n\"Five, E\",15,,5,\n",
		"misfiled.yaml": "students: {14: {submission: '15'}}"})
	grade(dir, "--roster", "roster.csv").Want(1, "4 students", "Re-Upload Submissions", "handed in nothing: 14 (Four, D)", "no file of theirs to answer: 12 (Two, B)", "are held: 12")
	wantGrades(t, dir, "out", "11=100 12=needs_a_look 14=missing 15=20")
	wantText(t, dir, "out/canvas-gradebook.csv", "Section,Sum (5)\n", "11,,100\n", "!12", "!13")
	files := wantZip(t, dir, "out/canvas-feedback.zip", "fivee_15_902_feedback.txt", "onea_11_901_feedback.txt")
	if files["fivee_15_902_feedback.txt"] != dir.Read("out/feedback/15.txt") {
		t.Errorf("got %q", files)
	}
	grade(dir, "--roster", "roster.csv", "--decisions", "misfiled.yaml").Want(1)
	wantZip(t, dir, "out/canvas-feedback.zip", "onea_11_901_feedback.txt")
}

const worksheetHeader = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments\n"

func TestBackToMoodle(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/a_1_A One_51_assignsubmission_file/a.sh": adds, "class/B Two_52_assignsubmission_file/a.sh": testkit.Script("echo '<img>'"),
		"class/C Three_53_assignsubmission_file/a.sh": adds, "late.yaml": "late: {penalty: 10%, per: day}",
		"roster.csv": worksheetHeader + "Participant 51,A One,Zur Bewertung abgegeben - 2 Tage 3 Stunden später,,,100,-,-,Well done.\n" +
			"Participant 52,B Two,Draft (not submitted),,,100,-,-,\nParticipant 53,C Three,Lähetetty - 2 päivää myöhässä,,,100,-,-,\n" +
			"Participant 54,=D_Four,No submission - Assignment is overdue by: 3 days,,,100,-,-,\nParticipant 55,E Five,No submission,,60,100,-,-,\n"})
	grade(dir, "--roster", "roster.csv", "--decisions", "late.yaml").Want(1, `("2 päivää myöhässä"), in a language that is not known`)
	dir.Write(testkit.Files{"late.yaml": "late: {penalty: 10%, per: day}\nstudents: {53: {late: 2d}}"})
	grade(dir, "--roster", "roster.csv", "--decisions", "late.yaml").
		Want(0, `tick "Allow updating records`, "grade of 0, so check afterwards: 52, 54.", "nothing: 55 (E Five)")
	wantGrades(t, dir, "out", "51=70 52=0 53=80 54=missing 55=missing")
	wantText(t, dir, "out/feedback/52.txt", "as a draft")
	wantText(t, dir, "out/moodle-worksheet.csv", "Well done.\n<pre>", "2 days 3 hours late", "&lt;img&gt;", "!<img>", "60,100,-,-,\n")
	wantZip(t, dir, "out/moodle-feedback.zip", "A One_51_assignsubmission_file/feedback.txt", "B Two_52_assignsubmission_file/feedback.txt",
		"C Three_53_assignsubmission_file/feedback.txt", "DFour_54_assignsubmission_file/feedback.txt")

	first := dir.Read("out/moodle-worksheet.csv")
	dir.Write(testkit.Files{"roster.csv": first})
	grade(dir, "--roster", "roster.csv", "--decisions", "late.yaml").Want(0)
	if second := dir.Read("out/moodle-worksheet.csv"); second != first {
		t.Errorf("a round trip made\n%s\nof\n%s", second, first)
	}
}

func TestMoodleTeamsGetOnlyGroupNumbers(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/Red_55_assignsubmission_file/a.sh": adds, "class/Blue_7_assignsubmission_file/a.sh": adds,
		"appeal.yaml": "students: {54: {score: 5, reason: absent}}",
		"roster.csv": worksheetHeader + "Participant 51,A One,,Red,,100\nParticipant 52,B Two,,Red,,100\n" +
			"Participant 53,C Three,,Blue,,100\nParticipant 54,D Four,,Blue,,100\nParticipant 55,E Five,,Green,,100\n"})
	grade(dir, "--roster", "roster.csv", "--decisions", "appeal.yaml").Want(0, "differs: 53 (C Three); 54 (D Four).", "nothing: 55 (E Five)")
	const name = "Red_55_assignsubmission_file/feedback.txt"
	if got := wantZip(t, dir, "out/moodle-feedback.zip", name)[name]; !strings.HasPrefix(got, "Sum: feedback for your team\nGrade: 100/100") {
		t.Errorf("got %q", got)
	}
}

func TestBackToBrightspaceAfterAMerge(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/21-9 - A One - Sep 20, 2026 905 AM/a.sh": crashes, "class/21-9 - A One - Sep 21, 2026 1205 AM/a.sh": adds,
		"class/22-9 - Two, B - Sep 20, 2026 1159 PM/a.sh": multiplies, "late.yaml": "due: 2026-09-20 America/Toronto\nlate: {penalty: 10%, per: day}",
		"roster.csv": "OrgDefinedId,Last Name,First Name,Sum Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#01,One,A,,#\n#02,Two,B,,#\n#03,Three,C,,#\n"})
	for _, part := range []string{"1", "2"} {
		dir.Grader("grade", "sum", "class", "--roster", "roster.csv", "--decisions", "late.yaml", "--out", part, "--shard", part+"/2").Want(0)
		if _, written := reports(dir, part)["brightspace-feedback.zip"]; written {
			t.Error("a shard wrote a zip to upload")
		}
	}
	dir.Grader("merge", "1", "2", "--out", "out").Want(0, "Add Feedback Files", "nothing: 03 (C Three)", "at once")
	wantText(t, dir, "out/brightspace-grades.csv", "OrgDefinedId,Sum Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#01,9,#\n#02,2,#\n#03,0,#\n")
	wantZip(t, dir, "out/brightspace-feedback.zip", "21-9 - A One - Sep 21, 2026 1205 AM/feedback.txt", "22-9 - Two, B - Sep 20, 2026 1159 PM/feedback.txt")
}

func TestAStudentWithoutALoginIsHeld(t *testing.T) {
	t.Parallel()
	files := testkit.Files{"roster.csv": "id,github username\n1,ann\n2,ben\n3,\n4,dee\n"}
	for _, login := range []string{"ann", "ben", "xx9"} {
		files["class/hw-"+login+"/a.sh"], files["class/hw-"+login+"/.git/HEAD"] = adds, ""
	}
	dir := classroom(t, files)
	grade(dir, "--roster", "roster.csv").Want(1, `3: the roster has no "github username" for this student, so the unmatched submission hw-xx9 may be theirs`)
	wantGrades(t, dir, "out", "1=100 2=100 3=needs_a_look 4=missing hw-xx9=needs_a_look")
}

func TestSourceThatNotepadSaved(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	testkit.Need(t, "python3")
	const program = "print(sum(map(int, input().split())))\n"
	dir := classroom(t, testkit.Files{"class/s1.py.txt": program, "class/s2/sum.py.txt": program, "week.yaml": "problems: [{problem: sum, match: '*.py'}]"})
	grade(dir).Want(0)
	wantGrades(t, dir, "out", "s1=100 s2=100")
	wantText(t, dir, "out/feedback/s1.txt", "s1.py.txt was taken as", "!submitted_file")
	dir.Grader("grade", "week.yaml", "class", "--out", "out").Want(0)
	wantGrades(t, dir, "out", "s1=100 s2=100")
}
