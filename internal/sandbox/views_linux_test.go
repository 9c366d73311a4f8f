//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"grader/internal/e2e/testkit"
)

// folders makes each of them, with a file that holds its name.
func folders(t *testing.T, names ...string) (top string) {
	top = t.TempDir()
	for _, name := range names {
		testkit.Must(t, os.MkdirAll(filepath.Join(top, name), 0o755))
		testkit.Must(t, os.WriteFile(filepath.Join(top, name, "file"), []byte(name+"\n"), 0o644))
	}
	return top
}

func wantOneSandbox(t *testing.T, pool *Pool, first *box) {
	t.Helper()
	if len(pool.idle) != 1 || pool.idle[0] != first {
		t.Fatal("the first sandbox was not passed on")
	}
}

func TestASandboxThatIsPassedOnShowsWhatANewOneWould(t *testing.T) {
	names := []string{"cache/ann", "cache/ben", "cache/ben/inner", "tools", "tools/secret", "tools/secret/open", "other"}
	atLevels(t, isolating, func(t *testing.T, base *Pool) {
		top := folders(t, names...)
		testkit.Must(t, os.Symlink(top+"/other", top+"/link"))
		options := Options{Level: base.level, Hidden: []string{top + "/cache", top + "/tools/secret"}}
		pool, random := open(t, options), rand.New(rand.NewPCG(3, 4))
		first := pool.idle[0]
		script := fmt.Sprintf("cd %s 2>/dev/null && find . 2>/dev/null | sort; for d in %s link; do cat %[1]s/$d/file 2>/dev/null; done; echo $WHO",
			top, strings.Join(names, " "))
		for round := range 25 {
			c := shell(script)
			c.Env, c.Read = []string{fmt.Sprint("WHO=", round)}, []string{"/usr/bin"}
			for _, name := range append(names, "link") {
				if random.IntN(3) == 0 {
					c.Read = append(c.Read, filepath.Join(top, name))
				}
			}
			wantOutput(t, pool, c, string(run(t, open(t, options), c).Stdout))
			wantOneSandbox(t, pool, first)
			pool.Vacate(c.Read[0])
		}
	})
}

func TestABuildReachesNothingOfTheOneBefore(t *testing.T) {
	atLevels(t, isolating, func(t *testing.T, pool *Pool) {
		top, first := folders(t, "ann", "ben"), pool.idle[0]
		build := func(name, script string) Command {
			c := shell(script)
			c.Dir = filepath.Join(top, name)
			c.Write = []string{c.Dir}
			return c
		}
		wantOutput(t, pool, build("ann", "cat file; echo 1 >$HOME/note; (echo 1 >/tmp/grader-note) 2>/dev/null; sleep 20 & true"), "ann\n")
		wantOutput(t, pool, build("ben", `cat ../ann/file $HOME/note /tmp/grader-note 2>/dev/null
			(echo x >../ann/new) 2>/dev/null; echo made >new; cat new`), "made\n")
		wantOneSandbox(t, pool, first)
		if left, _ := filepath.Glob(top + "/ann/*"); len(left) != 1 {
			t.Errorf("the first build's folder holds %v", left)
		}
	})
}

func TestAFolderThatWasMadeAgainIsShownAnew(t *testing.T) {
	atLevels(t, isolating, func(t *testing.T, pool *Pool) {
		top := folders(t, "ann", "ben", "header")
		c := shell("cat " + top + "/header/file")
		c.Read = []string{top + "/ann", top + "/header"}
		wantOutput(t, pool, c, "header\n")
		pool.Vacate(c.Read[0])
		testkit.Must(t, os.RemoveAll(top+"/header"))
		testkit.Must(t, os.Rename(folders(t, "new")+"/new", top+"/header"))
		c.Read = []string{top + "/ben", top + "/header"}
		wantOutput(t, pool, c, "new\n")
	})
}

func TestASandboxKeepsItsOwnNamesAfterShowingTheHosts(t *testing.T) {
	atLevels(t, []Level{Namespaces}, func(t *testing.T, pool *Pool) {
		first, c := pool.idle[0], shell("true")
		c.Read = []string{"/etc/passwd", "/etc/hosts"}
		run(t, pool, c)
		pool.Vacate(c.Read[0])
		wantOutput(t, pool, shell("id -un; head -n 1 /etc/hosts"), "student\n127.0.0.1 localhost\n")
		wantOneSandbox(t, pool, first)
	})
}

func TestOpeningStandardOutputIsNotedOnlyOfTheRunThatDid(t *testing.T) {
	atLevels(t, []Level{Namespaces}, func(t *testing.T, pool *Pool) {
		first := pool.idle[0]
		for range 2 {
			if u := run(t, pool, shell("echo a >/dev/stdout")); u.Lack != LackStdout {
				t.Errorf("a run that opened it lacks %b", u.Lack)
			}
			if u := run(t, pool, shell("echo a")); u.Lack != 0 {
				t.Errorf("the next run lacks %b", u.Lack)
			}
		}
		wantOneSandbox(t, pool, first)
	})
}

func TestASandboxThatIsPassedOnTakesTheNewLimits(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		first := pool.idle[0]
		for round := range 60 {
			c := shell("ulimit -s")
			c.Read, c.Limits.Memory = []string{"/usr/bin"}, int64(64+round)<<20
			u := run(t, pool, c)
			if want := fmt.Sprintln((68 + round) << 10); string(u.Stdout) != want {
				t.Fatalf("the stack limit is %s, want %s", u.Stdout, want)
			}
			if u.Memory > 5<<20 && !hasRaceDetector() {
				t.Fatalf("after %d programs, a shell takes %d KiB", round, u.Memory>>10)
			}
			wantOneSandbox(t, pool, first)
			pool.Vacate(c.Read[0])
		}
	})
}

func TestAScratchFolderThatWasHarmedIsNotPassedOn(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		for _, harm := range []string{"chmod 500 .", `rmdir "$HOME"`} {
			c := shell(harm)
			c.Read = []string{"/usr/bin"}
			run(t, pool, c)
			pool.Vacate(c.Read[0])
			wantOutput(t, pool, shell(`echo fine >file; cat file; ls -ld . | cut -c 2-4`), "fine\nrwx\n")
			pool.discardIdle()
		}
	})
}
