package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"grader/internal/e2e/testkit"
)

// onTerminal runs the command with both its streams on a pseudo-terminal, and returns what it drew.
func onTerminal(t *testing.T, dir testkit.Dir, args ...string) string {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	testkit.Must(t, err)
	testkit.Must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	testkit.Must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	testkit.Must(t, err)

	command := dir.Command(testkit.Binary(t), args...)
	command.Stdout, command.Stderr = terminal, terminal
	testkit.Must(t, command.Start())
	testkit.Must(t, terminal.Close())
	drawn, _ := io.ReadAll(screen) // a terminal ends with EIO
	testkit.Must(t, command.Wait())
	testkit.Must(t, screen.Close())
	return string(drawn)
}

func TestATerminalGetsProgressAndColourUnlessNoColorIsSet(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	dir := testkit.Folder(t, testkit.Files{
		"p/problem.yaml": "limits: {wall: 60s}\ncases: [{input: '0', answer: ''}, {input: '1.5', answer: ''}]\n",
		"nap":            testkit.Script("read -r seconds; sleep $seconds"),
	}).Env("TERM=xterm")
	drawn := onTerminal(t, dir, "run", "p", "nap", "--jobs", "1")
	if !strings.Contains(drawn, "1/2 cases") || !strings.Contains(drawn, eraseLine+"\x1b[1mp: nap") {
		t.Errorf("want progress that is erased before a coloured report, got %q", drawn)
	}
	if drawn := onTerminal(t, dir.Env("NO_COLOR=1"), "run", "p", "nap"); strings.Contains(drawn, "\x1b") || !strings.Contains(drawn, "Accepted") {
		t.Errorf("want plain text, got %q", drawn)
	}
}
