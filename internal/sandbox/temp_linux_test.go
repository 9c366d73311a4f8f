//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"os"
	"os/exec"
	"testing"
)

func TestPrivateTemporaryFolders(t *testing.T) {
	t.Setenv("TMPDIR", "/tmp")
	dir := openFolder(t, "tool/lib", "tool/secret/key", "other")
	must(t, os.Symlink(dir+"/tool", dir+"-link"))
	defer func() { must(t, os.Remove(dir+"-link")) }()
	pool := open(t, Options{Level: Namespaces, Hidden: []string{dir + "/tool/secret"}})
	with := func(script string) Command {
		c := shell(script)
		c.Read, c.Limits.Scratch = []string{dir + "-link"}, 1<<20
		return c
	}
	const look = "find /tmp /dev/shm . | sort"
	fresh := string(run(t, pool, with(look)).Stdout)
	wantOutput(t, pool, with("echo 1 > /tmp/a; mkdir /dev/shm/d; echo 2 > /dev/shm/d/b; cat /tmp/a /dev/shm/d/b "+dir+"-link/lib"), "1\n2\ntool/lib")
	wantOutput(t, pool, with(look), fresh)
	if len(pool.idle) != 1 {
		t.Errorf("%d warm sandboxes", len(pool.idle))
	}
	for _, mess := range []string{"touch " + dir + "/x " + dir + "/tool/x " + dir + "/tool/secret/x", "mv " + dir + " /tmp/moved",
		"rm " + dir + "-link", "umask 777; mkdir /tmp/closed", "cd /tmp; touch $(seq 4200)"} {
		run(t, pool, with(mess))
		wantOutput(t, pool, with(look), fresh)
	}
	wantOutput(t, pool, with("cat "+dir+"/other "+dir+"/tool/secret/key 2>/dev/null; true"), "")
	if u := run(t, pool, with("for f in a /tmp/b /dev/shm/c; do head -c 400000 /dev/zero > $f; done")); u.Stop != ScratchLimit {
		t.Errorf("the folders do not share the limit: %+v", u)
	}
	wantOutput(t, pool, misbehave(t, "tmpfile"), "done\n")
	wantOutput(t, pool, shell("id -un; id -gn; echo $USER; wc -l < /etc/passwd"), "student\nstudent\nstudent\n1\n")
}

func TestAddressesAreTheSameEachTime(t *testing.T) {
	if exec.Command("setarch", "-R", "true").Run() != nil {
		t.Skip("this host insists on random addresses")
	}
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		first := string(run(t, pool, misbehave(t, "addresses")).Stdout)
		for range 3 {
			pool.discardIdle()
			wantOutput(t, pool, misbehave(t, "addresses"), first)
		}
	})
}

func TestOlderKernels(t *testing.T) {
	for name, s := range map[string]setup{"no right to truncate": {MaxABI: 2}, "scopes rejected": {FalseScope: 1 << 62}} {
		t.Run(name, func(t *testing.T) {
			pool, dir := open(t, Options{Level: Landlock}), openFolder(t, "notes")
			s.Level, s.User = Landlock, nextUser()
			old, err := startHelper(s)
			must(t, err)
			pool.keep(old)
			for _, step := range [][]string{{"", "empty", dir + "/notes"}, {"notes", "read", dir + "/notes"}, {"done\n", "write", "own"}, {"refused\n", "signal"}} {
				c := misbehave(t, step[1:]...)
				c.Read = append(c.Read, dir)
				wantOutput(t, pool, c, step[0])
			}
			if old.view == nil {
				t.Error("the older rules were never used")
			}
		})
	}
}
