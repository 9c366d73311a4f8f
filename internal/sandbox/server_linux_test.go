//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// served returns a maker of commands that share one server.
func served(t *testing.T, start string) (*Server, func(args ...string) Command) {
	program := misbehave(t).Args
	s := &Server{Args: append(slices.Clip(program), start), Replaces: program, Within: Limits{CPU: 50 * time.Millisecond, Wall: time.Second, Memory: 32 << 20}}
	return s, func(args ...string) Command {
		c := misbehave(t, args...)
		c.Server = s
		return c
	}
}

func TestServerGetsEachRunsOwnFiles(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		_, command := served(t, "serve")
		for _, text := range []string{strings.Repeat("long ", 50000), "short", ""} {
			c := command("pass")
			c.Stdin, c.Files, c.Reply = Input{Data: []byte(text)}, []Input{{Data: []byte(text + "3")}}, true
			if u := run(t, pool, c); !u.Warm || !u.MemoryAtMost || u.Memory == 0 || string(u.Stdout) != text || string(u.Reply) != text+"3" {
				t.Errorf("sent %.20q, and got %.20q and %.20q; warm: %t", text, u.Stdout, u.Reply, u.Warm)
			}
		}
		write := command("write", "made")
		write.Collect = []string{"made"}
		if u := run(t, pool, write); !u.Warm || string(u.Collected["made"]) != "x" {
			t.Errorf("collected %q; warm: %t", u.Collected, u.Warm)
		}
		if u := run(t, pool, command("read", "made")); strings.Contains(string(u.Stdout), "x") {
			t.Errorf("read an earlier run's file: %q", u.Stdout)
		}
	})
}

func TestWhatAServerCannotSettleTakesANewProcess(t *testing.T) {
	atLevels(t, Levels, func(t *testing.T, pool *Pool) {
		for _, args := range [][]string{{"exit", "3"}, {"crash"}, {"burn", "80"}, {"hold", "48"}, {"wait"}} {
			_, command := served(t, "serve")
			if !run(t, pool, command("pid")).Warm {
				t.Fatal("the server did not start")
			}
			got, want := run(t, pool, command(args...)), run(t, pool, misbehave(t, args...))
			if got.Warm || got.MemoryAtMost || got.Stop != want.Stop || got.ExitCode != want.ExitCode || got.Signal != want.Signal {
				t.Errorf("%v: got %+v, want %+v", args, got, want)
			}
		}
	})
}

func TestServerThatDoesNotPayIsGivenUp(t *testing.T) {
	pool := open(t, Options{})
	_, command := served(t, "serve")
	for range 10 {
		run(t, pool, command("exit", "1"))
	}
	_, broken := served(t, "crash")
	_, noisy := served(t, "uid")
	differing, doubtful := served(t, "serve")
	differing.MayDiffer = func(Usage) bool { return true }
	_, sound := served(t, "serve")
	alone := sound("pid")
	alone.Alone = true
	for i, c := range []Command{command("pid"), broken("pid"), noisy("pid"), doubtful("pid"), alone} {
		if u := run(t, pool, c); u.Warm || !u.OK() || strings.Count(string(u.Stdout), "\n") != 1 {
			t.Errorf("command %d: got %+v, want the output of a new process", i, u)
		}
	}
	if u, err := pool.Run(Cold(t.Context()), sound("pid")); err != nil || u.Warm {
		t.Errorf("under a cold context: got %+v, %v", u, err)
	}
}

func TestIdleServersKeepWithinSpareMemory(t *testing.T) {
	for availableMiB, wantMiB := range map[int]int64{64 + 640: 128, 64 + 800: 288, 9000: 512} {
		read := func(string) []byte {
			return fmt.Appendf(nil, "MemTotal: 0 kB\nMemFree: 0 kB\nMemAvailable: %d kB", availableMiB<<10)
		}
		if got := spareMemory(read, 2, 256<<20) >> 20; got != wantMiB {
			t.Errorf("with %d MiB for two jobs: %d MiB, want %d", availableMiB, got, wantMiB)
		}
	}
	pool := open(t, Options{})
	_, command := served(t, "serve")
	for _, spare := range []int64{1, 1 << 30} {
		pool.serverMemory = func() int64 { return spare }
		run(t, pool, command("pid"))
		if u := run(t, pool, command("pid")); !u.Warm || u.FirstOfServer != (spare == 1) {
			t.Errorf("with %d bytes to spare: got %+v", spare, u)
		}
	}
}

func TestServerLivesUntilItIsRetiredOrKilled(t *testing.T) {
	pool := open(t, Options{Level: None}) // where process ids differ between sandboxes
	s, command := served(t, "serve")
	_, other := served(t, "serve")
	pid := func(c Command) string { return string(run(t, pool, c).Stdout) }
	first := pid(command("pid"))
	if pid(other("pid")) == first || pid(command("pid")) != first {
		t.Error("a server must serve all of its own commands, and no others")
	}
	pool.Retire(s)
	if pid(command("pid")) == first {
		t.Error("a retired server lives on")
	}

	var server int
	if _, err := fmt.Sscan(pid(command("pid")), &server); err != nil || syscall.Kill(server, syscall.SIGKILL) != nil {
		t.Fatalf("cannot end the server %d: %v", server, err)
	}
	for _, warm := range []bool{false, true} {
		if u := run(t, pool, command("pid")); !u.OK() || u.Warm != warm {
			t.Errorf("after its server was killed: got %+v, want success with Warm %t", u, warm)
		}
	}
}
