// Package sandbox starts, limits, measures and ends processes. It reports what
// happened and leaves verdicts to its callers.
package sandbox

import (
	"io"
	"maps"
	"slices"
	"time"
)

// Level is a degree of isolation.
type Level string

// The levels, strongest first.
const (
	Namespaces Level = "namespaces"
	Landlock   Level = "landlock"
	None       Level = "none"
)

// Levels lists every level, strongest first.
var Levels = []Level{Namespaces, Landlock, None}

// Options configure a Pool.
type Options struct {
	Level Level // empty takes the best that works here
	Jobs  int   // commands at once; at least 1
	// MemoryPerJob is what DefaultJobs was told. Idle servers leave room for it.
	MemoryPerJob int64
	Hidden       []string // kept from programs even when they lie in a folder that is exposed
}

// Limits bound one command and all that it starts. CPU, Wall and Memory are required.
type Limits struct {
	CPU     time.Duration
	Wall    time.Duration
	Memory  int64 // resident bytes
	Output  int64 // bytes of standard output; default 8 MiB
	Scratch int64 // bytes of files in the scratch and temporary folders, and of any one file; default 64 MiB
	Tasks   int   // processes and threads; default 128
}

// Input is the content of a file that a command gets a private copy of.
type Input struct {
	Data []byte
	// Open, when set, replaces Data with a stream of Size bytes.
	Open func() (io.ReadCloser, error)
	Size int64
}

// Given is a file that a command finds in its scratch folder.
//
// The program may change it, unless it is over 1 MiB and not in Collect: then it is a
// link to a read-only copy, which the commands that are given it share.
type Given struct {
	Name string // a slash path; its folders are made
	Input
	// Key stands for the content, as its digest does. Without one, a large file is read for each command to find its copy.
	Key string
}

// Command is one run of a program.
//
// The program sees the system's programs and libraries, Read and Write, all at
// their usual paths, and a new scratch folder, which is its HOME and TMPDIR.
// Commands that agree in Env, Dir, Read, Write and Limits share a warm sandbox.
// Outside the scratch and temporary folders, changes of a file's mode or times succeed and do nothing.
type Command struct {
	Args  []string // Args[0] is an absolute path
	Env   []string // replaces or adds to PATH, LANG, HOME, TMPDIR, USER and LOGNAME
	Dir   string   // in Read or Write; default the scratch folder
	Read  []string // absolute paths to read and run; missing ones are skipped
	Write []string // absolute folders, private to this command, to write in

	Stdin   Input
	Step    Step     // how Stdin is handed over
	Files   []Input  // readable at FilePath(0), FilePath(1), ...
	Given   []Given  // a later one wins; they do not count against Limits.Scratch
	Collect []string // slash paths of regular files to bring back from the scratch folder; no link is followed

	// Reply gives the program a file to write, at the descriptor after those of Files.
	Reply bool

	// Traced also notes in Usage.Lack the files that the program could not have. Read[0] is then its own folder.
	// That slows it, and lets a signal interrupt open, so a failure proves nothing.
	Traced bool

	// Server, when set, is asked first.
	Server *Server

	Limits Limits
	Alone  bool // wait until no other command of the pool runs

	// letGo, when set, closes our hold on standard output, so that its reader sees the program close it.
	letGo func()
	// waitLog, when Step is set, is where the helper writes each Wait.
	waitLog file
}

// Stop names the limit that a command passed.
type Stop uint8

// The limits. A command that ends by itself is still measured against them.
const (
	NotStopped Stop = iota
	OutputLimit
	ScratchLimit
	MemoryLimit
	TaskLimit
	CPULimit
	WallLimit
	Starved // the machine was too busy to give the command its time
	Stopped // ended at our request
)

// Usage is what a command did.
type Usage struct {
	Stop     Stop
	Killed   bool // we ended it
	ExitCode int
	Signal   int // the signal that ended it, or 0
	Lack     Lack
	Traced   bool // its files were watched, so Lack includes those that it was refused

	CPU, Wall time.Duration
	Waited    time.Duration // runnable but given no core; measured at the wall limit only
	Memory    int64         // peak resident bytes
	Shared    bool          // other commands of the pool ran at the same time

	Warm          bool // a server made the run, so its times leave out the start of the runtime
	Unsure        bool // see Server
	FirstOfServer bool // the server's process had made no run before
	MemoryAtMost  bool // Memory is the peak of a server over all its runs

	Stdout    []byte // only its start, when it passed Limits.Output
	Waits     []Wait // of a command that got its input in steps
	Stderr    Ends
	Reply     []byte
	Collected map[string][]byte
	// Left is the start of a list of what the program made in its scratch folder. It is filled only when a name in Collect is missing.
	Left []Entry

	paused bool // it, or what watched it, stood still for a time

	startup     time.Duration // of the server, or 0 if it did not start
	weight      int64         // of the server
	endedServer bool
}

// Entry is something in a scratch folder.
type Entry struct {
	Name string // a slash path
	Kind EntryKind
}

// EntryKind is a word for what an Entry is.
type EntryKind string

// The kinds of Entry.
const (
	File    EntryKind = "file"
	Folder  EntryKind = "folder"
	Link    EntryKind = "link"
	Special EntryKind = "special file"
)

// OK reports whether the command exited with status 0 within its limits.
func (u Usage) OK() bool { return u.Stop == NotStopped && u.ExitCode == 0 && u.Signal == 0 }

// Written returns the parts of all that the command wrote and we kept.
func (u Usage) Written() [][]byte {
	return slices.AppendSeq([][]byte{u.Stdout, u.Stderr.Head, u.Stderr.Tail, u.Reply}, maps.Values(u.Collected))
}

// Ends are the first and last bytes of a stream. Tail is empty when Head is all of it.
type Ends struct {
	Head, Tail []byte
	Omitted    int64 // bytes between the two
}
