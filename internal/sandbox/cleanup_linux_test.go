//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// processesMarked counts the processes that have mark among their arguments.
func processesMarked(mark string) (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if args, _ := os.ReadFile(path); bytes.Contains(args, []byte(mark)) {
			count++
		}
	}
	return count
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(15 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never true:", what)
		}
	}
}

func isEmptyFolder(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}

func TestNoProcessOrFileOutlivesACase(t *testing.T) {
	orphan, crowd := misbehave(t, "orphan"), misbehave(t, "crowd", "60")
	crowd.Limits.Tasks = 16
	for _, level := range Levels {
		t.Run(string(level), func(t *testing.T) {
			temp, mark := openFolder(t), rand.Text()
			t.Setenv("TMPDIR", temp)
			pool := open(t, Options{Level: level})
			for _, c := range []Command{orphan, crowd} {
				c.Args = append(c.Args[:len(c.Args):len(c.Args)], mark)
				if u := run(t, pool, c); u.Stop == WallLimit || processesMarked(mark) != 0 {
					t.Errorf("%s: %q, and %d processes left", c.Args[1], u.Failure(c.Limits), processesMarked(mark))
				}
			}
			run(t, pool, shell("mkdir -p a/b; umask 777; mkdir a/closed"))
			must(t, pool.Close())
			if !isEmptyFolder(temp) {
				t.Error("temporary files were left")
			}
		})
	}
}

func TestNothingOutlivesAKilledGrader(t *testing.T) {
	if level := os.Getenv("SANDBOX_TEST_LEVEL"); level != "" { // the grader that is killed
		run(t, open(t, Options{Level: Level(level)}), misbehave(t, "linger", os.Getenv("SANDBOX_TEST_MARK")))
		return
	}
	program := misbehave(t).Args[0]
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		temp, mark := openFolder(t), rand.Text()
		grader := exec.Command(os.Args[0], "-test.run=^TestNothingOutlivesAKilledGrader$")
		grader.Env = append(os.Environ(), "SANDBOX_TEST_LEVEL="+string(pool.Level()), "SANDBOX_TEST_MARK="+mark,
			fixtureVariable+"="+program, "TMPDIR="+temp)
		must(t, grader.Start())
		eventually(t, "the program and its orphan run", func() bool { return processesMarked(mark) >= 2 })
		must(t, grader.Process.Kill())
		_ = grader.Wait()
		eventually(t, "all is gone", func() bool { return processesMarked(mark) == 0 && isEmptyFolder(temp) })
	})
}

// Root and other users take different ways to every level, so root runs these tests a second time.
func TestAsAnOrdinaryUser(t *testing.T) {
	testkit.Slow(t)
	if nextUser() == 0 {
		t.Skip("these tests already run as an ordinary user")
	}
	dir := openFolder(t)
	binary, err := os.ReadFile("/proc/self/exe")
	must(t, err)
	copied := filepath.Join(dir, "sandbox.test")
	syscall.ForkLock.Lock() // a child forked meanwhile would hold the file open, and it could not be run
	err = os.WriteFile(copied, binary, 0o755)
	syscall.ForkLock.Unlock()
	must(t, err)
	must(t, os.Chmod(copied, 0o755))
	tests := exec.Command(copied)
	tests.Dir, tests.Env = dir, []string{"PATH=/usr/bin:/bin", "TMPDIR=" + dir, fixtureVariable + "=" + misbehave(t).Args[0]}
	id := uint32(nextUser())
	tests.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: id, Gid: id}}
	if out, err := tests.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
