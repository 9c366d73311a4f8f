package hostfault

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"grader/internal/e2e/testkit"
)

var rounds = flag.Int("rounds", 1, "how many moments to try for each signal")

// descendants holds each process by a handle, so that a signal cannot reach another that reuses its id.
func descendants(parent *os.Process) (found []*os.Process) {
	children := func() (pids []string) {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent.Pid))
		for _, list := range lists {
			data, _ := os.ReadFile(list)
			pids = append(pids, strings.Fields(string(data))...)
		}
		return pids
	}
	for _, text := range children() {
		pid, _ := strconv.Atoi(text)
		child, err := os.FindProcess(pid)
		if err == nil && slices.Contains(children(), text) && parent.Signal(syscall.Signal(0)) == nil {
			found = append(append(found, child), descendants(child)...)
		}
	}
	return found
}

// gradeAndStrike grades the class, and calls strike once: when it has seen a number of the processes that the grader starts.
// That spreads the moments over builds and cases, however fast the machine is.
func gradeAndStrike(t *testing.T, dir testkit.Dir, moment int, strike func(newest *os.Process, all []*os.Process)) testkit.Outcome {
	t.Helper()
	command := dir.Command("sh", "-c", "exec "+grade)
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	testkit.Must(t, command.Start())
	ended := make(chan struct{})
	go func() {
		_ = command.Wait() // the status is in ProcessState
		close(ended)
	}()
	for seen := map[int]bool{}; ; {
		select {
		case <-ended:
			if len(seen) < moment {
				t.Skip("the run ended first")
			}
			return testkit.Outcome{Status: command.ProcessState.ExitCode(), Stdout: output.String()}
		case <-time.After(2 * time.Millisecond):
		}
		if len(seen) >= moment {
			continue
		}
		all := descendants(command.Process)
		for _, p := range all {
			if seen[p.Pid] = true; len(seen) == moment {
				strike(p, append(all, command.Process))
				break
			}
		}
		for _, p := range all {
			_ = p.Release()
		}
	}
}

func pause(processes ...*os.Process) {
	for _, p := range processes {
		_ = p.Signal(syscall.SIGSTOP)
	}
	time.Sleep(1200 * time.Millisecond) // past the wall limit
	for _, p := range processes {
		_ = p.Signal(syscall.SIGCONT)
	}
}

func TestSignalsAtRandomMoments(t *testing.T) {
	strikes := map[string]func(*os.Process, []*os.Process){
		"pause one": func(newest *os.Process, _ []*os.Process) { pause(newest) },
		"pause all": func(_ *os.Process, all []*os.Process) { pause(all...) },
		"kill all": func(_ *os.Process, all []*os.Process) {
			for _, p := range all[:len(all)-1] {
				_ = p.Kill()
			}
		},
	}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP} {
		strikes[signal.String()] = func(newest *os.Process, _ []*os.Process) { _ = newest.Signal(signal) }
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range *rounds {
		for _, name := range slices.Sorted(maps.Keys(strikes)) {
			moment := 1 + random.IntN(26)
			t.Run(fmt.Sprint(name, " at ", moment), func(t *testing.T) {
				dir := classroom(t)
				wantNoWrongGrade(t, dir, gradeAndStrike(t, dir, moment, strikes[name]))
			})
		}
	}
}
