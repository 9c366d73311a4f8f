//go:build linux && (amd64 || arm64) && !portable

package sandbox

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

// onceRunning calls act when the pool's one sandbox has started the command.
func onceRunning(t *testing.T, pool *Pool, c Command, act func(helper, program *os.Process)) (Usage, error) {
	t.Helper()
	helper := pool.idle[0].process
	var usage Usage
	ended := make(chan error)
	go func() {
		var err error
		usage, err = pool.Run(t.Context(), c)
		ended <- err
	}()
	var pid int
	eventually(t, "the program runs", func() bool {
		children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", helper.Pid))
		_, _ = fmt.Sscan(string(children), &pid)
		name, _ := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid))
		return string(name) == "misbehave\n"
	})
	program, err := os.FindProcess(pid)
	must(t, err)
	act(helper, program)
	err = <-ended
	return usage, err
}

func TestADisturbedRunIsMadeAgain(t *testing.T) {
	pause := func(processes ...*os.Process) {
		for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGCONT} {
			for _, p := range processes {
				_ = p.Signal(signal)
			}
			if signal == syscall.SIGSTOP {
				time.Sleep(1200 * time.Millisecond)
			}
		}
	}
	for name, act := range map[string]func(helper, program *os.Process){
		"program killed":  func(_, program *os.Process) { _ = program.Kill() },
		"helper killed":   func(helper, _ *os.Process) { _ = helper.Kill() },
		"program stopped": func(_, program *os.Process) { pause(program) },
		"both stopped":    func(helper, program *os.Process) { pause(helper, program) },
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Slow(t)
			t.Parallel()
			c := misbehave(t, "sleep", "700")
			c.Limits.Wall = time.Second
			if u, err := onceRunning(t, open(t, Options{}), c, act); err != nil || !u.OK() {
				t.Errorf("got %q, %v", u.Failure(c.Limits), err)
			}
		})
	}
}

func TestAProgramCannotExcuseItself(t *testing.T) {
	pool := open(t, Options{})
	if u := run(t, pool, shell("kill -TERM $$ || kill -TERM 0")); u.SignalName() != "SIGTERM" {
		t.Errorf("got %+v", u)
	}
	c := shell("kill -STOP $$ || kill -STOP 0")
	c.Limits.Wall = 100 * time.Millisecond
	if u := run(t, pool, c); u.Stop != WallLimit {
		t.Errorf("got %+v", u)
	}
}

func TestASignalledBuildIsNotCarriedOn(t *testing.T) {
	c := shell("exit 143")
	c.Write = []string{t.TempDir()}
	if _, err := open(t, Options{}).Run(t.Context(), c); !errors.Is(err, ErrDisturbed) {
		t.Errorf("got %v", err)
	}
}
