// Package outdir looks after the folder that a class's reports go to. One run has it at a time,
// reports are replaced only when all are ready, and no file that a person wrote or edited is lost.
package outdir

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/gofrs/flock"

	"grader/internal/base/atomicfile"
	"grader/internal/base/folderlock"
	"grader/internal/class/results"
)

// The names within the folder.
const (
	Results  = "results.json"
	Grades   = "grades.csv"
	Page     = "report.html"
	Feedback = "feedback"

	private  = ".grader"
	edited   = "edited"
	manifest = private + "/files.json"
	staging  = private + "/staging"
)

// Dir is an output folder, locked.
type Dir struct {
	path   string
	unlock func() error
	// written maps each file that we wrote to its digest: to two, if a run was killed while replacing it.
	written map[string][]string

	mu      sync.Mutex
	files   []staged
	next    int
	parts   map[string]bool // the keys that Remember was given
	entries string          // the digest of those that came with the receipt
}

// IsOutput reports whether a folder is the output of some run.
func IsOutput(path string) bool {
	if _, err := os.Stat(filepath.Join(path, private, "lock")); err == nil {
		return true
	}
	// Copying a folder, as CI does, often drops what is hidden.
	info, err := os.Stat(filepath.Join(path, Results))
	if err == nil && info.Mode().IsRegular() {
		_, _, err = results.Read(filepath.Join(path, Results))
		return err == nil
	}
	return false
}

// Open creates and locks the folder. If another run has it, Open calls waiting and waits.
func Open(ctx context.Context, path string, waiting func()) (*Dir, error) {
	if err := checkFree(path); err != nil {
		return nil, err
	}
	d := &Dir{path: path, written: map[string][]string{}, parts: map[string]bool{}}
	err := os.MkdirAll(path, 0o777)
	if err == nil {
		err = os.MkdirAll(d.Path(private), 0o700)
	}
	if err != nil {
		return nil, atomicfile.CannotWrite(path, err)
	}
	lock := flock.New(d.Path(private+"/lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR)) // NFS locks only what is open for writing
	if d.unlock, err = folderlock.Take(ctx, lock, d.Path(private+"/in-use"), waiting); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", path, err)
	}
	if err := d.prepare(); err != nil {
		return nil, errors.Join(err, d.unlock())
	}
	return d, nil
}

func checkFree(path string) error {
	if path == "" {
		return errors.New("the name of the output folder is empty")
	}
	// Look for a report before asking IsOutput: a run that starts meanwhile makes its lock file before any report.
	for _, name := range []string{Results, Grades, Page, Feedback} {
		if _, err := os.Lstat(filepath.Join(path, name)); err == nil && !IsOutput(path) {
			return fmt.Errorf("%s is in the way, and the grader did not write it; move it, or choose another --out",
				filepath.Join(path, name))
		}
	}
	return nil
}

func (d *Dir) prepare() error {
	// Without the list, every file counts as edited, and is kept.
	if data, err := os.ReadFile(d.Path(manifest)); err == nil && (json.Unmarshal(data, &d.written) != nil || d.written == nil) {
		d.written = map[string][]string{}
	}
	if err := errors.Join(os.RemoveAll(d.Path(staging)), os.Mkdir(d.Path(staging), 0o700)); err != nil {
		return atomicfile.CannotWrite(d.path, err)
	}
	if err := os.MkdirAll(d.Path(Feedback), 0o777); err != nil {
		return atomicfile.CannotWrite(d.Path(Feedback), err)
	}
	return errors.Join(atomicfile.Check(d.Path("probe")), atomicfile.Check(d.Path(Feedback+"/probe")))
}

// Path returns the path of a file in the folder.
func (d *Dir) Path(name string) string { return filepath.Join(d.path, filepath.FromSlash(name)) }

// StorePath is where outcomes are kept.
func (d *Dir) StorePath() string { return d.Path(private + "/store.db") }

// Scratch creates a file that lasts until Close.
func (d *Dir) Scratch() (*os.File, error) {
	file, err := os.CreateTemp(d.Path(staging), "scratch-")
	return file, atomicfile.CannotWrite(d.path, err)
}

// Close drops what was not committed, and unlocks the folder.
func (d *Dir) Close() error {
	_ = syscall.Rmdir(d.Path(Feedback)) // if nothing was ever put in it
	return errors.Join(os.RemoveAll(d.Path(staging)), d.unlock())
}
