// Package cli is the command line. Each command has a file, and is listed in app.commands.
//
// Results go to standard output and all else to standard error. A command never
// exits: it returns an error, and exitStatus alone turns that into a status.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"grader/internal/base/text"
)

// app is one invocation.
type app struct {
	self           []string // the words that started it
	stdin          io.Reader
	stdout, stderr *stream
	warned         map[string]bool
}

// commands are in the order that help lists them.
func (a *app) commands() []*cli.Command {
	return []*cli.Command{
		a.runCommand(),
		a.listCommand(),
		a.showCommand(),
		a.solveCommand(),
		a.newCommand(),
		a.caseCommand(),
		a.setupCommand(),
		a.verifyCommand(),
		a.stressCommand(),
		a.collectCommand(),
		a.gradeCommand(),
		a.returnCommand(),
		a.mergeCommand(),
		a.similarCommand(),
		a.exportCommand(),
		a.autograderCommand(),
		a.doctorCommand(),
		a.completionCommand(),
		a.completeCommand(),
		a.manCommand(),
	}
}

// Main runs a command line, whose first word is the program's name, and returns the exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt need not wait for the clean-up

	a := &app{self: selfCommand(args[0]), stdin: stdin, stdout: &stream{Writer: stdout},
		stderr: &stream{Writer: stderr}, warned: map[string]bool{}}
	err := a.dispatch(ctx, args[1:])
	switch {
	case ctx.Err() != nil:
		err = statusError{statusInterrupted, errors.New("interrupted")}
	case a.stdout.err != nil:
		err = fmt.Errorf("cannot write to standard output: %w", a.stdout.err)
	}
	if err != nil && err.Error() != "" {
		a.say("%v", err)
	}
	return exitStatus(err)
}

// selfCommand is how to start this program again. What `go run` builds is in no lasting place.
func selfCommand(name string) []string {
	if dir := filepath.Dir(name); strings.Contains(dir, "go-build") && (filepath.Base(dir) == "exe" || strings.HasSuffix(dir, "-d")) {
		return []string{"go", "run", "."}
	}
	return []string{name}
}

// say writes a message to standard error.
func (a *app) say(format string, args ...any) {
	a.stderr.printf("grader: %s\n", strings.TrimRight(fmt.Sprintf(format, args...), "\n"))
}

// tell writes a line of the result to standard output.
func (a *app) tell(format string, args ...any) { a.stdout.printf(format+"\n", args...) }

// warn says each warning once.
func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		if !a.warned[warning] {
			a.warned[warning] = true
			a.say("warning: %s", warning)
		}
	}
}

// readStdin gives up at an interrupt, which a plain read would sit through.
func (a *app) readStdin(ctx context.Context) ([]byte, error) {
	if isTerminal(a.stdin) {
		a.say("type the input, then press Ctrl-D")
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(io.LimitReader(a.stdin, maxStdin+1))
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		switch {
		case err != nil:
			return nil, usagef("cannot read standard input: %w", err)
		case len(data) > maxStdin:
			return nil, usagef("standard input is longer than %s", text.Size(maxStdin))
		}
		return data, nil
	}
}

const maxStdin = 256 << 20
