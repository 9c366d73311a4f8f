package cli

import (
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

func TestAContainerFallsBackToLandlock(t *testing.T) {
	t.Parallel()
	dir := sumProblem(t)
	// As in Docker, part of /proc is masked, so every step but mounting a new one works.
	inContainer := func(line string) testkit.Outcome {
		return dir.Run(dir.Command("unshare", "-Urm", "sh", "-c", "mount -t tmpfs mask /proc/sys && "+line))
	}
	if sandbox.Probe(sandbox.Landlock) != nil || dir.Shell("unshare -Urm mount -t tmpfs mask /proc/sys").Status != 0 {
		t.Skip("this host has no Landlock, or refuses user namespaces")
	}
	inContainer("grader run sum right --format json").Want(0, `"landlock"`)
	inContainer("grader run sum right --isolation namespaces").WantError(3, "namespaces is not available here", "mounting proc")
}

func TestNoIsolationIsAnnounced(t *testing.T) {
	t.Parallel()
	if got := sumProblem(t).Grader("run", "sum", "right", "--isolation", "none").Want(0); !strings.Contains(got.Stderr, "no isolation") {
		t.Errorf("no warning: %v", got)
	}
}

func TestALowStackLimitIsToldBeforeGrading(t *testing.T) {
	t.Parallel()
	if got := sumProblem(t).Shell("ulimit -s 10240 && grader run sum right").Want(0); !strings.Contains(got.Stderr, "limits the stack to 10 MiB") {
		t.Errorf("no warning: %v", got)
	}
}

func TestNeitherCompilerNorProgramReachesTheProblemOrTheGrader(t *testing.T) {
	t.Parallel()
	testkit.Need(t, "gcc")
	dir := sumProblem(t)
	dir.Write(testkit.Files{
		"peek.c": "#include <stdio.h>\nint main(void) { printf(\"%d\\n\",\n#include \"" + dir.Join("sum/small.ans") + "\"\n); }\n",
		"borrow": testkit.Script("'" + testkit.Binary(t) + "' --version >&2 && echo 3"),
	})
	// The control comes first, so that a build which read the answer is in the cache.
	for _, control := range []string{"peek.c", "borrow"} {
		dir.Grader("run", "sum", control, "--case", "small", "--isolation", "none").Want(0)
	}
	for _, level := range []sandbox.Level{sandbox.Namespaces, sandbox.Landlock} {
		if sandbox.Probe(level) == nil {
			dir.Grader("run", "sum", "peek.c", "--case", "small", "--isolation", string(level)).Want(1, "(CE)")
			dir.Grader("run", "sum", "borrow", "--case", "small", "--isolation", string(level)).Want(1, "(RE)")
		}
	}
}
