//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

//go:embed testdata/reach.c
var reachSource string

// reacher builds testdata/reach.c, and returns a maker of commands that run it.
func reacher(t *testing.T, flags ...string) func(args ...string) Command {
	t.Helper()
	if len(flags) > 0 && len(narrowCalls) == 0 {
		t.Skip("32-bit programs do not run here")
	}
	path := openFolder(t) + "/reach"
	gcc := exec.Command("gcc", append(flags, "-o", path, "-xc", "-")...)
	gcc.Stdin = strings.NewReader(reachSource)
	if out, err := gcc.CombinedOutput(); err != nil {
		skipOutsideCI(t, fmt.Sprintf("%v: %s", err, out))
	}
	must(t, os.Chmod(path, 0o755))
	return func(args ...string) Command {
		return Command{Args: append([]string{path}, args...), Read: []string{path}, Limits: roomy}
	}
}

// guards are the ways in which sockets are kept in.
var guards = map[string]setup{
	"namespaces":       {Level: Namespaces},
	"namespaces, 6.12": {Level: Namespaces, MaxABI: signalScopeABI},
	"namespaces, 5.13": {Level: Namespaces, MaxABI: 1},
	"landlock":         {Level: Landlock},
	"landlock, 5.13":   {Level: Landlock, MaxABI: 1},
}

// runUnder runs a command in a new sandbox of that set-up.
func runUnder(t *testing.T, s setup, c Command) Usage {
	t.Helper()
	pool := open(t, Options{Level: s.Level})
	pool.discardIdle()
	s.User = nextUser()
	b, err := startHelper(s)
	must(t, err)
	pool.keep(b)
	return run(t, pool, c)
}

func atEachWidth(t *testing.T, test func(t *testing.T, reach func(...string) Command)) {
	t.Run("64 bits", func(t *testing.T) { test(t, reacher(t)) })
	t.Run("32 bits", func(t *testing.T) { test(t, reacher(t, "-m32")) })
}

func TestOwnSocketsWorkOrAreLacked(t *testing.T) {
	atEachWidth(t, func(t *testing.T, reach func(...string) Command) {
		for name, s := range guards {
			for _, args := range []string{"stream 4000", "datagram 4000", "stream own", "stream /tmp/own", "stream @own", "queue own"} {
				if s.Level == Landlock && args == "queue own" {
					continue
				}
				want, lack := "done\n", Lack(0)
				if s.Level == Landlock {
					want, lack = "refused\n", LackSockets
				}
				if u := runUnder(t, s, reach(strings.Fields(args)...)); string(u.Stdout) != want || u.Lack != lack {
					t.Errorf("%s: %s printed %q, and lacked %q", name, args, u.Stdout, u.Lack.Explain(s.Level))
				}
			}
			if u := runUnder(t, s, reach("datagram", "own")); (string(u.Stdout) == "done\n") == (u.Lack&LackUnixDatagrams != 0) {
				t.Errorf("%s: a Unix datagram gave %q, and lacked %q", name, u.Stdout, u.Lack.Explain(s.Level))
			}
		}
	})
}

// listenOutside makes a socket of this test's own, and returns the address that reach takes.
func listenOutside(t *testing.T, kind int, name string) (fd int, address string) {
	t.Helper()
	family, at := unix.AF_UNIX, unix.Sockaddr(&unix.SockaddrUnix{Name: name})
	if name == "" {
		family, at = unix.AF_INET, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}
	}
	fd, err := unix.Socket(family, kind|unix.SOCK_CLOEXEC|unix.SOCK_NONBLOCK, 0)
	must(t, err)
	t.Cleanup(file{fd: fd}.close)
	must(t, unix.Bind(fd, at))
	if kind == unix.SOCK_STREAM {
		must(t, unix.Listen(fd, 64))
	}
	if strings.HasPrefix(name, "/") {
		must(t, os.Chmod(name, 0o777))
	}
	if name == "" {
		at, err = unix.Getsockname(fd)
		must(t, err)
		name = strconv.Itoa(at.(*unix.SockaddrInet4).Port)
	}
	return fd, name
}

func TestOutsideSocketsHearNothing(t *testing.T) {
	atEachWidth(t, func(t *testing.T, reach func(...string) Command) {
		for _, way := range []struct {
			action string
			kind   int
			places []string
		}{
			{"dial", unix.SOCK_STREAM, []string{"port", "file", "abstract"}},
			{"library-dial", unix.SOCK_STREAM, []string{"port", "file"}},
			{"dial-link", unix.SOCK_STREAM, []string{"file"}},
			{"fast-open", unix.SOCK_STREAM, []string{"port"}},
			{"post", unix.SOCK_DGRAM, []string{"port", "file", "abstract"}},
			{"post-pair", unix.SOCK_DGRAM, []string{"file", "abstract"}},
		} {
			for _, place := range way.places {
				dir := openFolder(t)
				fd, address := listenOutside(t, way.kind, map[string]string{"file": dir + "/socket", "abstract": "@" + dir}[place])
				c := reach(way.action, address)
				c.Read = append(c.Read, dir) // as if it lay in a toolchain's folder
				heard := func() bool { return file{fd: fd}.poll(0)&unix.POLLIN != 0 }
				for name, s := range guards {
					if runUnder(t, s, c); heard() {
						t.Fatalf("%s: %s reached the %s", name, way.action, place)
					}
				}
				// The control. A host may have turned fast open off.
				if runUnder(t, setup{Level: None}, c); !heard() && way.action != "fast-open" {
					t.Errorf("%s does not reach the %s even with no isolation", way.action, place)
				}
			}
		}
	})
}

func TestCasesShareNoSocketsOrObjects(t *testing.T) {
	reach, pool := reacher(t), open(t, Options{Level: Namespaces})
	for _, address := range []string{"4000", "@own", "/tmp/own"} {
		talk, err := pool.Converse(t.Context(), Dialogue{Program: reach("visit", address), Peer: reach("serve", address), Record: true,
			Final: func(Usage) bool { return false }})
		must(t, err)
		if got := string(talk.Transcript.Text()); !strings.HasPrefix(got, "< listening\n> refused\n") {
			t.Errorf("%s: the two said %q", address, got)
		}
	}
	for range 3 {
		wantOutput(t, pool, reach("stream", "4000"), "done\n")
		wantOutput(t, pool, reach("segment", "4096"), "done\n")
	}
}

func TestAConnectionThatBlocksIsStillWatched(t *testing.T) {
	c := reacher(t)("stuck", "own")
	c.Limits.Wall = 300 * time.Millisecond
	if u := runUnder(t, guards["namespaces, 6.12"], c); u.Stop != WallLimit && u.Stop != Starved {
		t.Errorf("it ended with %q, and printed %q", u.Failure(c.Limits), u.Stdout)
	}
}

func TestWhatStaysClosed(t *testing.T) {
	atEachWidth(t, func(t *testing.T, reach func(...string) Command) {
		atLevels(t, isolating, func(t *testing.T, pool *Pool) {
			for args, lack := range map[string]Lack{"memfd": LackMemoryFiles, "segment 1000000000": LackMessages, "unshare": 0,
				fmt.Sprint("family ", unix.AF_NETLINK): 0} {
				if u := run(t, pool, reach(strings.Fields(args)...)); string(u.Stdout) != "refused\n" || u.Lack != lack {
					t.Errorf("%s printed %q, and lacked %q", args, u.Stdout, u.Lack.Explain(pool.Level()))
				}
			}
		})
	})
}

func TestOnlyOwnFilesChangeModeAndTime(t *testing.T) {
	atEachWidth(t, func(t *testing.T, reach func(...string) Command) {
		atLevels(t, isolating, func(t *testing.T, pool *Pool) {
			dir := openFolder(t, "notes")
			with := func(script string) Command {
				c := shell(script)
				c.Read = append(reach().Read, dir)
				c.Env = []string{"R=" + c.Read[0], "OUT=" + dir + "/notes"}
				return c
			}
			wantOutput(t, pool, with(`mkdir d; : >a; : >d/b; $R chmod a; cd d; $R fchmod b; $R touch ../a; $R chmod absent
				stat -c %a ../a b; stat -c %X.%Y ../a`), "done\ndone\ndone\nrefused\n600\n600\n5.7\n")
			wantOutput(t, pool, with(`echo 'echo ran' >s; chmod 6755 s; ./s; stat -c %a s`), "ran\n755\n")
			run(t, pool, with(`ln -s $OUT link; ln $OUT hard; for f in $OUT link hard /proc/self/fd/5 /proc/self/root$OUT .; do
				$R chmod $f; $R fchmod $f; $R touch $f; done 5<$OUT`))
			if info, err := os.Stat(dir + "/notes"); err != nil || info.Mode() != 0o666 || info.ModTime().Unix() == 7 {
				t.Errorf("a file outside became %v, %v", info, err)
			}
			wantOutput(t, pool, with(": >a; ls"), "a\n")
		})
	})
}

func TestATracedRunNamesTheFilesThatItLacked(t *testing.T) {
	atLevels(t, isolating, func(t *testing.T, pool *Pool) {
		dir := openFolder(t, "main")
		for script, lack := range map[string]Lack{"cat $OWN/main; : >a; : >/dev/null; mkdir -p $HOME/b": 0, ": >$OWN/notes": LackOwnFolder,
			"cd $OWN; mkdir d": LackOwnFolder, ": >/tmp/grader-test-notes": LackTemp,
			"grep -q ^student: /etc/passwd && echo found": LackAccounts} {
			c := shell(script)
			c.Read, c.Env, c.Traced = []string{dir}, []string{"OWN=" + dir}, true
			u := run(t, pool, c)
			if lack == LackAccounts && string(u.Stdout) != "found\n" {
				t.Error("no list of users was lent")
			}
			if pool.Level() == Namespaces {
				lack &= LackOwnFolder
			}
			if u.Lack != lack {
				t.Errorf("%s lacked %q", script, u.Lack.Explain(pool.Level()))
			}
		}
	})
}

func TestAProgramSignalsOnlyItsOwnRun(t *testing.T) {
	outside := exec.Command("sleep", "60")
	must(t, outside.Start())
	defer func() { _, _ = outside.Process.Kill(), outside.Wait() }()
	for name, s := range guards {
		script := fmt.Sprintf("sleep 20 & kill $!; wait $!; echo $?; kill -0 %d || echo refused", outside.Process.Pid)
		if u := runUnder(t, s, shell(script)); string(u.Stdout) != "143\nrefused\n" {
			t.Errorf("%s: it printed %q and %q", name, u.Stdout, u.Stderr.Head)
		}
	}
}

func TestOnlyOwnFilesAreTruncated(t *testing.T) {
	dir := openFolder(t, "notes")
	for _, step := range []struct {
		abi        int
		file, want string
		lack       Lack
	}{{truncateABI, "own", "done\n", 0}, {truncateABI, dir + "/notes", "refused\n", 0},
		{truncateABI - 1, "own", "refused\n", LackTruncate}} {
		c := misbehave(t, "truncate", step.file)
		c.Read, c.Given = append(c.Read, dir), []Given{{Name: "own"}}
		if u := runUnder(t, setup{Level: Landlock, MaxABI: step.abi}, c); string(u.Stdout) != step.want || u.Lack != step.lack {
			t.Errorf("%+v: it printed %q, and lacked %q", step, u.Stdout, u.Lack.Explain(Landlock))
		}
	}
}

func TestA32BitProgramIsSeenToWait(t *testing.T) {
	c := reacher(t, "-m32")("ask")
	c.Stdin.Data, c.Step = []byte("x\n"), ByLine
	if u := run(t, open(t, Options{}), c); string(u.Stdout) != "?\ndone\n" || !slices.Equal(u.Waits, []Wait{{Printed: 2}}) {
		t.Errorf("it printed %q, and waited at %v", u.Stdout, u.Waits)
	}
}

func TestThe32BitNumbersAreTheKernels(t *testing.T) {
	if len(narrowCalls) == 0 {
		t.Skip("32-bit programs do not run here")
	}
	numbers := func(header string) map[string]uint32 {
		out, err := exec.Command("gcc", "-E", "-dM", "-include", header, "-xc", "/dev/null").Output()
		if err != nil {
			skipOutsideCI(t, err)
		}
		found := map[string]uint32{}
		for _, match := range regexp.MustCompile(`__NR_(\w+) (\d+)`).FindAllStringSubmatch(string(out), -1) {
			number, _ := strconv.Atoi(match[2])
			found[match[1]] = uint32(number)
		}
		return found
	}
	narrow := numbers("asm/unistd_32.h")
	want := map[uint32][]uint32{narrowSocketcall: {narrow["socketcall"]}, narrowIPC: {narrow["ipc"]}}
	others := map[string]string{"setpriority": "nice", "select": "_newselect"}
	for name, native := range numbers("asm/unistd_64.h") {
		for _, variant := range []string{name, name + "32", name + "64", name + "_time64", others[name]} {
			if number, exists := narrow[variant]; exists {
				want[native] = append(want[native], number)
			}
		}
	}
	for _, c := range narrowCalls {
		if got := narrowNumbers(c.native); !slices.Equal(got, want[c.native]) {
			t.Errorf("call %d is %v in 32 bits, not %v", c.native, want[c.native], got)
		}
	}
}
