package submission

import (
	"slices"
	"time"
)

// Harnessed is a submission with the code that drives it.
type Harnessed struct {
	Files []File   // added, or in place of the student's
	Given []File   // data for the working folder; any code among them is left out
	Entry string   // the file to start from
	Uses  []string // the student's files that the entry loads without naming them in an import
	Work  string   // the student's file that it is mostly about
	Found int      // how much of what the harness looks for is there

	// Prepares says that a Python entry runs none of the student's code until its main is called, which the launcher does.
	Prepares bool
	// AsIs says that the entry loads a project by the project's own settings, which the build must leave alone.
	AsIs bool
	// Runner holds the driver, where that is not the entry.
	Runner *Runner
	// Instead maps a line of Files that may not compile against the student's code to the line to try next.
	Instead map[string]string
	// Unedited maps a line of Files to the student's own, for a tool that quotes it.
	Unedited map[string]string
}

// FirstThatCompiles returns the first of the lines, and has each of the others tried when the one before is refused.
func (h *Harnessed) FirstThatCompiles(lines ...string) string {
	if h.Instead == nil {
		h.Instead = map[string]string{}
	}
	for i, line := range lines[:len(lines)-1] {
		if !slices.Contains(lines[i+1:], line) { // a repeat would go round for ever
			h.Instead[line] = lines[i+1]
		}
	}
	return lines[0]
}

// Library is a test framework as a build needs it.
type Library struct {
	Name     string
	Language string   // an id of the language table
	Needs    []string // patterns, of which one must match a file of this machine; {home} is the toolchain's
	Class    string   // a class by which a jar of the problem's is known to hold it
	Package  string   // Debian's name for it
	Training string   // a program that uses it as tests do, from which a language learns what to prepare for all runs

	Startup time.Duration // the CPU time allowed for starting it

	Classpath, Link []string
	Runtime
}

// Runtime is what a framework that loads the sources by itself asks of their language.
type Runtime struct {
	Extensions []string // of further sources, such as .ts
	RunFlags   []string
	Preload    []string // modules that a warm runtime may load before it has a program
	Install    string   // how to get it, if not as a Debian package
}
