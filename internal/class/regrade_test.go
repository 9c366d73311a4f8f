package class_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// counted is a program that adds a line to a file each time it runs. That takes --isolation none.
func counted(dir testkit.Dir, student, before string) string {
	return testkit.Script(fmt.Sprintf("read a b; echo %s $a >> %q\n%s\necho $((a + b))", student, dir.Join("runs"), before))
}

// takeRuns returns the runs since it was last called.
func takeRuns(t *testing.T, dir testkit.Dir) string {
	runs, _ := os.ReadFile(dir.Join("runs"))
	testkit.Must(t, os.WriteFile(dir.Join("runs"), nil, 0o666))
	testkit.Must(t, os.Chmod(dir.Join("runs"), 0o666))
	return string(runs)
}

func TestOnlyWhatChangedIsRun(t *testing.T) {
	t.Parallel()
	dir := classroom(t, nil)
	dir.Write(testkit.Files{"class/ann.sh": counted(dir, "first", ""), "class/ben.sh": counted(dir, "second", "[ $a = 5 ] && exit 1")})
	regrade := func(wantRuns int, flags ...string) testkit.Outcome {
		t.Helper()
		takeRuns(t, dir)
		out := grade(dir, append(flags, "--isolation", "none")...)
		if runs := takeRuns(t, dir); strings.Count(runs, "\n") != wantRuns {
			t.Errorf("want %d runs, got:\n%s", wantRuns, runs)
		}
		return out
	}
	regrade(6).Want(0, "Ran 2 programs")
	first := reports(dir, "out")
	regrade(0).Want(0, "Ran 0 programs; 2 needed no run")
	wantSame(t, reports(dir, "out"), first)

	dir.Write(testkit.Files{"sum/problem.yaml": sumProblem + `      - {name: five, input: "5 5", answer: "10"}` + "\n"})
	regrade(2).Want(0, "1 grade moved:\n  ben: 100 -> 70: new case five is RE\n")
	dir.Write(testkit.Files{"sum/problem.yaml": strings.Replace(dir.Read("sum/problem.yaml"), "points: 60", "points: 10", 1)})
	regrade(0).Want(0, "ann: 100 -> 50: the points changed")
	dir.Write(testkit.Files{"sum/problem.yaml": sumProblem})
	regrade(0).Want(0, "ben: 45 -> 100: case five (RE) was removed")
	dir.Write(testkit.Files{"class/ann.sh": counted(dir, "first", "exit 1")})
	regrade(3).Want(0, "ann: 100 -> 0: the submission changed")
	dir.Write(testkit.Files{"sum/problem.yaml": "limits: {time: 3s}\n" + sumProblem})
	regrade(6).Want(0)
	regrade(6, "--fresh").Want(0)
}

func TestNothingIsBuiltWithNoChange(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "gcc")
	dir := classroom(t, testkit.Files{"class/ann.c": "#include <stdio.h>\nint main() { puts(\"3\"); }\n", "class/ben.c": "int main( {\n"})
	grade(dir).Want(0)
	first := reports(dir, "out")
	grade(dir.Env("GRADER_CACHE="+dir.Join("empty"))).Want(0, "Ran 0 programs")
	wantSame(t, reports(dir, "out"), first)
	for name := range dir.Snapshot() {
		if strings.HasPrefix(name, "empty/") && strings.HasSuffix(name, "/program") {
			t.Errorf("%s was built", name)
		}
	}
}

func waitFor(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// stalled starts a second run of a class, and returns once its new student is stuck on the last case, with the others saved.
func stalled(t *testing.T) (dir testkit.Dir, command *exec.Cmd, earlier testkit.Files) {
	dir = classroom(t, testkit.Files{"sum/problem.yaml": "limits: {time: 30s, wall: 100s}\n" + sumProblem, "class/ann.sh": multiplies, "gate": ""})
	grade(dir, "--isolation", "none").Want(0)
	takeRuns(t, dir)
	wait := fmt.Sprintf("n=0; while [ $a = 70001 ] && [ -e %q ] && [ $n -lt 900 ]; do n=$((n + 1)); sleep 0.1; done", dir.Join("gate"))
	dir.Write(testkit.Files{"class/ben.sh": counted(dir, "slow", wait)})
	earlier = reports(dir, "out")
	command = dir.Command(testkit.Binary(t), "grade", "sum", "class", "--out", "out", "--isolation", "none", "--jobs", "1")
	testkit.Must(t, command.Start())
	waitFor(t, "the last case", func() bool { return strings.Contains(dir.Read("runs"), "slow 70001") })
	takeRuns(t, dir)
	// The store is locked, so a copy shows what has reached the disk.
	waitFor(t, "a commit", func() bool {
		copied := classroom(t, testkit.Files{"sum/problem.yaml": strings.Split(dir.Read("sum/problem.yaml"), "  - name: secret")[0],
			"class/ben.sh": dir.Read("class/ben.sh"), "out/.grader/store.db": dir.Read("out/.grader/store.db")})
		return strings.Contains(grade(copied, "--isolation", "none").Stdout, "Ran 0 programs")
	})
	takeRuns(t, dir)
	return dir, command, earlier
}

func TestARunCarriesOnAfterASignal(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for signal, status := range map[syscall.Signal]int{syscall.SIGKILL: -1, syscall.SIGINT: 130} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir, command, earlier := stalled(t)
			testkit.Must(t, command.Process.Signal(signal))
			if _ = command.Wait(); command.ProcessState.ExitCode() != status {
				t.Errorf("got %v, want status %d", command.ProcessState, status)
			}
			wantSame(t, reports(dir, "out"), earlier)
			testkit.Must(t, os.Remove(dir.Join("gate")))
			grade(dir, "--isolation", "none").Want(0, "ben: absent -> 100")
			wantGrades(t, dir, "out", "ann=20 ben=100")
			if runs := takeRuns(t, dir); runs != "slow 70001\n" {
				t.Errorf("want only the unfinished case run again, got %q", runs)
			}
		})
	}
}

func TestASecondRunWaitsForTheFirst(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir, first, _ := stalled(t)
	var second testkit.Outcome
	var running sync.WaitGroup
	dir.Write(testkit.Files{"second.log": ""})
	running.Go(func() { second = dir.Shell("grader grade sum class --out out --isolation none 2> second.log") })
	waitFor(t, "the second run", func() bool { return strings.Contains(dir.Read("second.log"), "another run is using out") })
	testkit.Must(t, os.Remove(dir.Join("gate")))
	testkit.Must(t, first.Wait())
	running.Wait()
	second.Want(0, "Ran 0 programs")
	wantGrades(t, dir, "out", "ann=20 ben=100")
}

func TestADamagedStoreOnlyCostsTime(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds, "class/ben.sh": multiplies})
	grade(dir).Want(0)
	dir.Write(testkit.Files{"out/.grader/store.db": dir.Read("out/.grader/store.db")[:9000], "out/results.json": `{"format": 1, "stud`})
	if got := grade(dir).Want(0, "Ran 2 programs"); !strings.Contains(got.Stderr, "was damaged") {
		t.Errorf("want a warning, but %v", got)
	}
	wantGrades(t, dir, "out", "ann=100 ben=20")
}

// A limit on the size of files makes writes fail as a full disk does, and needs no root.
func TestFailedWritesLeaveTheEarlierReports(t *testing.T) {
	t.Parallel()
	dir := classroom(t, testkit.Files{"class/ann.sh": adds})
	if dir.Shell("ulimit -f 16; ulimit -f 32 && echo raised").Stdout != "" {
		t.Skip("this user can raise a hard limit, and so the grader does")
	}
	grade(dir).Want(0)
	earlier := reports(dir, "out")
	dir.Write(testkit.Files{"class/ann.sh": adds + "#\n"}) // under a low limit, only a pass is stored
	const limited = "ulimit -f 16; grader grade sum class --out out"
	dir.Shell(limited).WantError(3, "store.db", "The earlier reports stand")
	wantSame(t, reports(dir, "out"), earlier)

	dir.Write(testkit.Files{"class/ann.sh": adds, "class/ben/ann.sh": adds})
	dir.Shell(limited).WantError(3, "cannot write out/report.html")
	wantSame(t, reports(dir, "out"), earlier)
	dir.Write(testkit.Files{"class/ann.sh": multiplies})
	grade(dir).Want(0, "ann: 100 -> 20")
}
