package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// fixtureVariable names the built test program to copies of this test binary.
const fixtureVariable = "SANDBOX_TEST_PROGRAM"

var fixtureDir string

func TestMain(m *testing.M) {
	status := m.Run()
	if fixtureDir != "" {
		_ = os.RemoveAll(fixtureDir)
	}
	os.Exit(status)
}

var buildFixture = sync.OnceValues(func() (path string, err error) {
	if path = os.Getenv(fixtureVariable); path != "" {
		return path, nil
	}
	if fixtureDir, err = os.MkdirTemp("", "sandbox-test"); err != nil {
		return "", err
	}
	path = filepath.Join(fixtureDir, "misbehave")
	if out, err := exec.Command("gcc", "-O1", "-pthread", "-o", path, "testdata/misbehave.c").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	if err := os.Chmod(path, 0o755); err != nil {
		return "", err
	}
	return path, os.Chmod(fixtureDir, 0o755)
})

var roomy = Limits{CPU: 10 * time.Second, Wall: 30 * time.Second, Memory: 256 << 20}

func skipOutsideCI(t testing.TB, reason any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

func misbehave(t testing.TB, args ...string) Command {
	t.Helper()
	path, err := buildFixture()
	if err != nil {
		skipOutsideCI(t, err)
	}
	return Command{Args: append([]string{path}, args...), Read: []string{path}, Limits: roomy}
}

func shell(script string) Command {
	return Command{Args: []string{"/bin/sh", "-c", script}, Limits: roomy}
}

func open(t testing.TB, options Options) *Pool {
	t.Helper()
	pool, err := Open(options)
	if err != nil && options.Level != None && options.Level != "" {
		t.Skip(err) // a host may refuse a level; TestLevelsThatTheHostAllows checks that it was the host
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := pool.Close(); err != nil {
			t.Error(err)
		}
	})
	return pool
}

// atLevels runs a test at each level, or under -short at the first that the host allows.
func atLevels(t *testing.T, levels []Level, test func(t *testing.T, pool *Pool)) {
	tested := false
	for _, level := range levels {
		t.Run(string(level), func(t *testing.T) {
			if tested {
				testkit.Slow(t)
			}
			pool := open(t, Options{Level: level})
			tested = true
			test(t, pool)
		})
	}
}

func run(t testing.TB, pool *Pool, c Command) Usage {
	t.Helper()
	usage, err := pool.Run(t.Context(), c)
	if err != nil {
		t.Fatalf("%v: %v", c.Args, err)
	}
	return usage
}

func wantOutput(t *testing.T, pool *Pool, c Command, want string) {
	t.Helper()
	if u := run(t, pool, c); string(u.Stdout) != want || !u.OK() {
		t.Errorf("%v printed %q, want %q; failure %q, standard error %q", c.Args[1:], u.Stdout, want, u.Failure(c.Limits), u.Stderr.Head)
	}
}
