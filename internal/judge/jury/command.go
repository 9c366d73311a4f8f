package jury

import (
	"bytes"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"grader/internal/base/text"
	"grader/internal/sandbox"
)

// CommandFor returns the command that makes a call, but for its input.
func (p *Player) CommandFor(call Call) (sandbox.Command, error) {
	c := *p.command()
	if len(call.Args)+len(call.Given)+len(call.Collect)+len(call.Command) == 0 {
		return c, nil
	}
	// A file that the student handed in must not pass for one that the program wrote.
	own, included := slices.Clone(c.Given[:p.OwnData()]), c.Given[p.OwnData():]
	c.Given = append(slices.DeleteFunc(own, func(g sandbox.Given) bool { return call.collects(g.Name) }), included...)
	for _, f := range p.withOtherNames(call) {
		given := sandbox.Given{Name: f.Name, Input: f.Data.Input}
		if f.Data.Open != nil {
			var err error
			if given.Key, err = f.Data.Digest(); err != nil {
				return c, fmt.Errorf("reading the given file %s: %w", f.Name, err)
			}
		}
		c.Given = append(c.Given, given)
	}
	c.Args, c.Collect = slices.Concat(c.Args, call.Args), call.Collect
	if call.Command != "" {
		starter := strings.Replace(starterScript, "@PROGRAM@", text.ShellQuote(c.Args...), 1)
		c.Given = append(c.Given, sandbox.Given{Name: commandFolder + "program", Input: sandbox.Input{Data: []byte(starter)}},
			sandbox.Given{Name: commandEnds})
		start := `export PROGRAM="$PWD/` + commandFolder + `program" SOURCE="$1"; shift; `
		if modules := p.Needs().NodeModules; modules != "" { // import ignores NODE_PATH
			start += "[ -e node_modules ] || ln -s " + text.ShellQuote(modules) + " node_modules; "
		}
		c.Args = []string{"/bin/sh", "-c", start + call.Command, secretShellName(), c.Read[0]}
		c.Collect = append(slices.Clip(c.Collect), commandEnds)
	}
	return c, nil
}

// A case's command may hide how the program ended, as a pipe does. So $PROGRAM is a script that keeps a record.
const (
	commandFolder = ".grader/"
	commandEnds   = commandFolder + "ends"
	shellName     = "case-command"
)

//go:embed starter.sh
var starterScript string

// crashSignals are those that a program brings on itself. A shell shows each as 128 more.
var crashSignals = []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGABRT,
	syscall.SIGFPE, syscall.SIGILL, syscall.SIGTRAP, syscall.SIGSYS}

// secretShellName starts the shell's own complaints, so that a program cannot pass its words for them. It is as long as shellName.
var secretShellName = sync.OnceValue(func() string { return fmt.Sprintf("case%08x", rand.Uint32()) })

var shellFault = text.Pattern(`(?m)\A: .*?(?:: [^/: ]+: (?:command )?not found|[sS]yntax error.*)$`)

// readCommandEnds makes a crash inside a command the outcome. A command that the shell cannot run is the problem's fault.
func (o *Outcome) readCommandEnds() error {
	secret := []byte(secretShellName())
	for _, printed := range []*[]byte{&o.Stderr.Head, &o.Stderr.Tail, &o.Stdout} { // 2>&1 moves the shell's own words too
		parts := bytes.Split(*printed, secret)
		for _, part := range parts[1:] {
			if fault := shellFault().Find(part); fault != nil {
				return &Error{Summary: "the case's command cannot be run on this machine", Log: message(append([]byte(shellName), fault...))}
			}
		}
		if len(parts) > 1 {
			*printed = bytes.Join(parts, []byte(shellName))
		}
	}
	for record := range bytes.SplitSeq(o.Collected[commandEnds], []byte{0}) {
		first, words, _ := bytes.Cut(record, []byte("\n"))
		status, _ := strconv.Atoi(string(first))
		switch {
		case o.Stop != sandbox.NotStopped || status == 0:
			continue
		case slices.Contains(crashSignals, syscall.Signal(status-128)):
			o.ExitCode, o.Signal = 0, status-128
		case o.showsCrash(status, words):
			o.ExitCode, o.Stderr = status, sandbox.Ends{Head: words}
		default:
			continue
		}
		break
	}
	return nil
}

// crashed reports an end that no expected exit status excuses.
func (o Outcome) crashed() bool {
	if o.Stop != sandbox.NotStopped || o.Signal != 0 {
		return true
	}
	return o.ExitCode != 0 && (o.OutOfMemory || o.showsCrash(o.ExitCode, o.Stderr.Text()))
}

// Line is the call as a user would type it, or "" for a program that is only started.
func (c Call) Line() string {
	if len(c.Args) > 0 {
		return "$PROGRAM " + text.ShellQuote(c.Args...)
	}
	return c.Command
}
