package class_test

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"grader/internal/class/results"
	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const sumProblem = `title: Sum
groups:
  - name: shown
    points: 40
    cases:
      - {name: small, input: "1 2", answer: "3"}
      - {name: twos, input: "2 2", answer: "4"}
  - name: secret
    points: 60
    hidden: true
    cases:
      - {name: large, input: "70001 70002", answer: "140003"}
`

// Programs that score 100, 20 and 0 on sumProblem.
var (
	adds       = testkit.Script("read a b; echo $((a + b))")
	multiplies = testkit.Script("read a b; echo $((a * b))")
	crashes    = testkit.Script("exit 1")
)

// classroom is a folder with the problem in sum/ and the given files.
func classroom(t *testing.T, files testkit.Files) testkit.Dir {
	dir := testkit.Folder(t, testkit.Files{"sum/problem.yaml": sumProblem})
	dir.Write(files)
	return dir
}

func grade(dir testkit.Dir, flags ...string) testkit.Outcome {
	return dir.Grader(append([]string{"grade", "sum", "class", "--out", "out"}, flags...)...)
}

type graded struct {
	*results.Class
	students map[string]*results.Student
}

func read(t testing.TB, dir testkit.Dir, out string) graded {
	t.Helper()
	class, students, err := results.Read(dir.Join(out + "/results.json"))
	testkit.Must(t, err)
	all := graded{class, map[string]*results.Student{}}
	for s, err := range students {
		testkit.Must(t, err)
		all.students[s.ID] = s
	}
	return all
}

// wantGrades checks everyone in out/: "alice=100 bob=missing carol=needs_a_look".
func wantGrades(t *testing.T, dir testkit.Dir, out, want string) {
	t.Helper()
	students := read(t, dir, out).students
	var got []string
	for _, id := range slices.Sorted(maps.Keys(students)) {
		s := students[id]
		grade := string(s.Status)
		if s.Status == results.Graded {
			grade = results.Number(*s.Score)
		}
		if scored := s.Status == results.Graded || s.Status == results.Missing; scored != (s.Score != nil) {
			t.Errorf("%s is %s with the score %v", id, s.Status, s.Score)
		}
		got = append(got, id+"="+grade)
	}
	if strings.Join(got, " ") != want {
		t.Errorf("the grades are\n%s\nwant\n%s", strings.Join(got, " "), want)
	}
}

func wantText(t *testing.T, dir testkit.Dir, file string, texts ...string) {
	t.Helper()
	content := dir.Read(file)
	for _, text := range texts {
		if absent, negated := strings.CutPrefix(text, "!"); strings.Contains(content, absent) == negated {
			t.Errorf("want %q in %s:\n%.3000s", text, file, content)
		}
	}
}

// reports is the files of an output folder that are for people.
func reports(dir testkit.Dir, out string) testkit.Files {
	files := testkit.Files{}
	for name, content := range dir.Snapshot() {
		if name, ok := strings.CutPrefix(name, out+"/"); ok && !strings.HasPrefix(name, ".grader/") {
			files[name] = content
		}
	}
	return files
}

func wantSame(t *testing.T, got, want testkit.Files) {
	t.Helper()
	if a, b := slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)); !slices.Equal(a, b) {
		t.Fatalf("the files are %q, want %q", a, b)
	}
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s is\n%.3000s\nwant\n%.3000s", name, got[name], want[name])
		}
	}
}

func zipped(t *testing.T, files testkit.Files) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.Create(name)
		testkit.Must(t, err)
		_, err = w.Write([]byte(files[name]))
		testkit.Must(t, err)
	}
	testkit.Must(t, archive.Close())
	return out.String()
}
