package hostfault

import (
	"bytes"
	"encoding/csv"
	"maps"
	"os"
	"slices"
	"testing"

	"grader/internal/e2e/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// demanding needs a little of everything that a host can limit, and fails in several ways without it.
const demanding = `#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
static void *rest(void *unused) { usleep(30000); return unused; }
static int deep(int n) { volatile char frame[1000]; frame[0] = 0; return n ? deep(n - 1) + frame[0] : 0; }
int main(void) {
	int a, b;
	if (scanf("%d %d", &a, &b) != 2) return 1;
	pthread_t threads[20];
	for (int i = 0; i < 20; i++) if (pthread_create(&threads[i], NULL, rest, NULL)) abort();
	for (int i = 0; i < 20; i++) pthread_join(threads[i], NULL);
	FILE *f = fopen("notes", "w");
	for (int i = 0; i < 100000; i++) fputs("words\n", f);
	if (fclose(f)) a = 0;
	for (int i = 0; i < 200; i++) if (dup(0) < 0) b = 0;
	printf("%d\n", a + b + deep(12000));
}
`

// cleanGrades are the scores on a sound host.
var cleanGrades = map[string]string{"ann": "2", "ben": "2", "cat": "1", "dan": "0"}

const grade = "grader grade sum.yaml class --out out --jobs 2"

// classroom has a cache and a temporary folder of its own.
func classroom(t *testing.T) testkit.Dir {
	t.Helper()
	testkit.Need(t, "gcc", "python3")
	dir := testkit.Folder(t, testkit.Files{
		"sum.yaml":     "limits: {time: 1s, wall: 1s}\ncases: [{input: 1 2, answer: 3}, {input: 2 2, answer: 4}]\n",
		"class/ann.c":  demanding,
		"class/ben.py": "import time\ntime.sleep(0.05)\nopen('notes', 'w').write('x' * 600000)\nprint(sum(map(int, input().split())))\n",
		"class/cat.py": "print(3)\n",
		"class/dan.c":  "int main(void) { return }\n",
	})
	testkit.Must(t, os.Mkdir(dir.Join("tmp"), 0o777))
	testkit.Must(t, os.Mkdir(dir.Join("cache"), 0o777))
	return dir.Env("GRADER_CACHE="+dir.Join("cache"), "TMPDIR="+dir.Join("tmp"))
}

// scores reads the grade sheet, in which a grade that is held is empty. A run that gave up leaves none.
func scores(t *testing.T, dir testkit.Dir) map[string]string {
	t.Helper()
	data, _ := os.ReadFile(dir.Join("out/grades.csv"))
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	testkit.Must(t, err)
	found := map[string]string{}
	for _, row := range rows[min(len(rows), 1):] {
		found[row[0]] = row[slices.Index(rows[0], "score")]
	}
	return found
}

// wantNoWrongGrade checks a run under a fault, and then that what it stored and cached does not spoil a clean one.
func wantNoWrongGrade(t *testing.T, dir testkit.Dir, faulty testkit.Outcome) {
	t.Helper()
	got := scores(t, dir)
	for student, want := range cleanGrades {
		if got[student] != want && (got[student] != "" || faulty.Status == 0) {
			t.Errorf("%s got %q, want %s or a held grade: %v", student, got[student], want, faulty)
		}
	}
	if clean := dir.Shell(grade); !maps.Equal(scores(t, dir), cleanGrades) {
		t.Errorf("with the fault gone the grades are %v: %v", scores(t, dir), clean)
	}
}
