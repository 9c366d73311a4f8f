package jury

import (
	"bytes"
	"context"
	"slices"

	"grader/internal/sandbox"
)

const (
	pythonTraceback = "Traceback (most recent call last)"
	// With askEnding in its environment, Python's launcher prints endedItself unless an exception ended the program.
	askEnding   = "GRADER_TELL_ENDING=1"
	endedItself = "\ngrader: the program ended by itself\n"
)

// crashMark is what a runtime prints for an uncaught exception or a panic, when it exits as a program might by itself.
type crashMark struct {
	text   string
	status int // that the runtime then exits with
}

var crashMarks = []crashMark{{pythonTraceback, 1}, {"Exception in thread ", 1}, {"\ngoroutine ", 2}, {"\nNode.js v", 1},
	{"Error: Could not find or load", 1}, {" panicked at ", 101}, {"Terminating due to java.lang.", 3}}

func isCrashReport(stderr []byte) bool {
	return slices.ContainsFunc(crashMarks, func(mark crashMark) bool { return bytes.Contains(stderr, []byte(mark.text)) })
}

// showsCrash reports whether an end is a runtime's, and not that of a program that caught its failure and printed it.
func (o Outcome) showsCrash(status int, stderr []byte) bool {
	isShown := func(mark crashMark) bool { return status == mark.status && bytes.Contains(stderr, []byte(mark.text)) }
	return !o.caught && !bytes.Contains(stderr, []byte(endedItself)) && slices.ContainsFunc(crashMarks, isShown)
}

// caughtItself runs a program again to learn who printed its traceback, where that would change the verdict.
func (j batch) caughtItself(ctx context.Context, c sandbox.Command, t *Test, o Outcome) bool {
	mayPass := t.Call.Command != "" || t.Expect.wrongExit(o.ExitCode) == ""
	if !mayPass || !o.crashed() || o.Stop != sandbox.NotStopped || !bytes.Contains(o.Stderr.Text(), []byte(pythonTraceback)) {
		return false
	}
	c.Env, c.Server = append(slices.Clip(c.Env), askEnding), nil
	usage, err := j.host.Pool.Run(ctx, c)
	if err != nil {
		return false
	}
	again, err := outcomeOf(t, Outcome{Usage: usage})
	return err == nil && !again.crashed()
}
