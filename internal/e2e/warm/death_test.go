//go:build linux && (amd64 || arm64) && !portable

package warm

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	grader "grader/internal/build/program"
	"grader/internal/e2e/testkit"
	"grader/internal/sandbox"
)

// withArgument finds the descendants of a process that were started with an argument.
func withArgument(pid int, argument string) (found []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // a thread may have ended
		for word := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(word)
			line, _ := os.ReadFile("/proc/" + word + "/cmdline")
			if slices.Contains(strings.Split(string(line), "\x00"), argument) {
				found = append(found, child)
			}
			found = append(found, withArgument(child, argument)...)
		}
	}
	return found
}

// One thread of a JVM can finish a case while another reports a crash on the same output.
func TestRuntimeThatDiesLeavesNoTrace(t *testing.T) {
	for _, runtime := range []struct {
		tool, argument string
		files          testkit.Files
	}{{"javac", "GraderWarm", java(`System.out.println("right");`, "")}, {"python3", "--serve", python("print('right')")}} {
		t.Run(runtime.tool, func(t *testing.T) {
			testkit.Need(t, runtime.tool)
			plans, err := warmHost.Plan(t.Context(), program{files: runtime.files}.source(t), grader.Settings{})
			testkit.Must(t, err)
			run := func(built *grader.Program) (warm bool) {
				u, err := warmHost.Pool.Run(t.Context(), built.Command(sandbox.Limits{CPU: 5 * time.Second, Wall: time.Minute, Memory: 256 << 20}))
				if err != nil || !u.OK() || string(u.Stdout) != "right\n" || len(u.Stderr.Head) > 0 {
					t.Fatalf("got %.200q, errors %.200q, status %d: %v", u.Stdout, u.Stderr.Head, u.ExitCode, err)
				}
				return u.Warm
			}
			crashes := slices.Repeat([]syscall.Signal{syscall.SIGSEGV}, 8) // the threads race
			for _, signal := range append(crashes, syscall.SIGTERM, syscall.SIGKILL) {
				built, err := warmHost.Build(t.Context(), plans[0]) // anew, as a runtime that keeps dying is given up
				testkit.Must(t, err)
				if !run(built) {
					t.Fatalf("no warm runtime before the signal %d", signal)
				}
				servers := withArgument(os.Getpid(), runtime.argument)
				if len(servers) == 0 {
					t.Skip("this kernel does not list a process's children")
				}
				for _, pid := range servers {
					_ = syscall.Kill(pid, signal)
				}
				run(built)
				built.Rest()
			}
		})
	}
}
