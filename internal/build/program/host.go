// Package program turns a submission's files into something that runs:
//
//	submission.Source -> Host.Plan -> Plan -> Host.Build -> Program -> sandbox.Command
//
// A *CompileError or *submission.UnusableError is about the files. Any other error is ours.
// Whatever reads a submission's code, compilers included, runs in the sandbox.
package program

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"

	"grader/internal/base/memo"
	"grader/internal/sandbox"
)

// CompileError says that the compiler refused a program.
type CompileError struct {
	Log       string
	OverLimit bool // a faster machine might manage, or one with a library, so this must not be stored
}

func (e *CompileError) Error() string { return "does not compile:\n" + e.Log }

// LanguageFileError says that a course's language file is missing or wrong.
type LanguageFileError struct{ Err error }

func (e *LanguageFileError) Error() string { return e.Err.Error() }
func (e *LanguageFileError) Unwrap() error { return e.Err }

// Options configure a Host.
type Options struct {
	Isolation    sandbox.Level
	Jobs         int
	MemoryPerJob int64    // see sandbox.Options
	Hidden       []string // kept from programs, besides the cache, the home folder and this binary
	LanguageFile string   // a course's changes to the language table
	// Carried came with the problem, so it is not trusted. LanguageFile replaces it.
	Carried LanguageFile
	NoWarm  bool // start a new process for every case and every build
}

// Host builds and runs programs on this machine. It is safe for concurrent use.
type Host struct {
	Pool     *sandbox.Pool
	CacheDir string       // a temporary folder when the usual one cannot be written
	Course   LanguageFile // the one in force, if any

	languages table
	plain     table // see Plain
	isPlain   bool
	wants     *wanted // nil unless the problem needs packages
	*common
}

// common is what the hosts of all problems share.
type common struct {
	noWarm       bool
	cache        *cache
	toolchains   memo.Map[*Toolchain]
	checked      memo.Map[bool]            // languages whose sample works
	folderStamps memo.Map[string]          // see libraries
	building     sync.Map                  // see lockOf
	compilers    memo.Map[*sandbox.Server] // warm ones, by toolchain
	compiled     sync.Map                  // the toolchains that this run has built with
	compiling    chan struct{}             // a place for each warm compiler that may work at once
	many         atomic.Bool               // see ExpectMany

	mu     sync.Mutex
	wanted map[string]int // how many builds could have used each prebuilt
}

// Open prepares the cache and the sandbox. A bad language file gives a *LanguageFileError.
func Open(options Options) (*Host, error) {
	h := &Host{common: &common{wanted: map[string]int{}, noWarm: options.NoWarm}}
	h.toolchains.Retry, h.checked.Retry = true, true // a passing fault of the machine must not fail a whole class
	var err error
	if h.languages, h.Course, err = loadLanguages(options); err != nil {
		return nil, &LanguageFileError{err}
	}
	h.plain = h.languages
	if h.cache, err = openCache(); err != nil {
		return nil, err
	}
	h.CacheDir = h.cache.root
	hidden := append([]string{h.CacheDir}, options.Hidden...)
	if home, err := os.UserHomeDir(); err == nil && home != "/" {
		hidden = append(hidden, home)
	}
	if self, err := os.Executable(); err == nil {
		hidden = append(hidden, self)
	}
	h.Pool, err = sandbox.Open(sandbox.Options{Level: options.Isolation, Jobs: max(options.Jobs, 1),
		MemoryPerJob: options.MemoryPerJob, Hidden: hidden})
	if err != nil {
		return nil, errors.Join(err, h.cache.close())
	}
	// Each process of a compiler must warm up, and builds are the lesser part of the work.
	h.compiling = make(chan struct{}, (h.Pool.Jobs()+1)/2)
	return h, nil
}

// Close ends the sandbox and brings the cache back under its size.
func (h *Host) Close() error { return errors.Join(h.Pool.Close(), h.cache.close()) }

// LanguageInfo describes a language's toolchain on this machine.
type LanguageInfo struct {
	ID, Name, Version, Path string
	Err                     error // why it cannot be used, and what to install
}

// LanguageIDs lists the languages of the table, installed or not.
func (h *Host) LanguageIDs() []string { return h.languages.ids() }

// Languages looks for every language's toolchain.
func (h *Host) Languages(ctx context.Context) []LanguageInfo {
	infos := make([]LanguageInfo, len(h.languages))
	var all sync.WaitGroup
	for i, l := range h.languages {
		all.Go(func() {
			t, err := h.toolchain(ctx, l)
			if err == nil && l.Make {
				_, err = findMake()
			}
			infos[i] = LanguageInfo{ID: l.ID, Name: l.Name, Err: err}
			if err == nil {
				infos[i].Version, infos[i].Path = t.Version, t.Path
			}
		})
	}
	all.Wait()
	return infos
}

// Installed reports whether a language's toolchain is here.
func (h *Host) Installed(ctx context.Context, id string) bool {
	l := h.languages.byID(id)
	if l == nil {
		return id == Executable
	}
	_, err := h.toolchain(ctx, l)
	return err == nil
}

// lockOf returns the mutex that is held while an entry of the cache is made.
func (h *Host) lockOf(key string) *sync.Mutex {
	lock, _ := h.building.LoadOrStore(key, new(sync.Mutex))
	return lock.(*sync.Mutex)
}
