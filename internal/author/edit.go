// Package author is the teacher's side of a problem: starting one, editing its cases and verifying it.
package author

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"grader/cases"
	"grader/internal/author/splice"
	"grader/internal/base/atomicfile"
	"grader/internal/base/folderlock"
	"grader/internal/base/fspath"
	"grader/internal/base/yamlfile"
	"grader/internal/explain/hint"
	"grader/problems"
)

// UsageError says that what was asked cannot be done to this problem (exit status 2).
type UsageError struct{ error }

func (e *UsageError) Unwrap() error { return e.error }

func misuse(format string, args ...any) error { return &UsageError{fmt.Errorf(format, args...)} }

// RefusedError says that a case is not fit for the problem (exit status 1).
type RefusedError struct{ error }

func (e *RefusedError) Unwrap() error { return e.error }

func refuse(format string, args ...any) error { return &RefusedError{fmt.Errorf(format, args...)} }

// Editable returns a *UsageError unless the problem's cases can be changed where it is.
func Editable(p *problems.Problem) error {
	switch {
	case p.Path == "":
		return misuse("%[1]s is built into grader and cannot be edited; make your own copy with: grader new DIR --from %[1]s", p.Name)
	case p.Spec == "" && !isPlainFolder(p):
		return misuse("%s is a package, which grader reads but does not edit; convert it with: grader new DIR --from %s", p.Name, p.Path)
	case !fspath.IsFolder(p.Path):
		return misuse("%s is inside an archive and cannot be edited; unpack it with: grader new DIR --from %s", p.Name, p.Path)
	}
	return nil
}

// isPlainFolder tells loose NAME.in files from a package, whose cases are all under data/.
func isPlainFolder(p *problems.Problem) bool {
	return p.Spec == "" && len(p.Groups) == 1 && len(p.Groups[0].Cases) > 0 &&
		slices.Contains([]string{".", "test", "tests"}, path.Dir(p.Groups[0].Cases[0].Input.File))
}

// Reload opens a suite's problem again as it is now on disk. Call done when finished with it.
func Reload(suite *cases.Suite) (fresh *cases.Suite, done func(), err error) {
	p, err := problems.Open(filepath.Join(suite.Problem.Path, suite.Problem.Spec))
	if err != nil {
		return nil, nil, &UsageError{err}
	}
	if fresh, err = cases.Open(suite.Host, p); err != nil {
		return nil, nil, &UsageError{errors.Join(err, p.Close())}
	}
	return fresh, func() { _, _ = fresh.Close(), p.Close() }, nil // only read from
}

// editor is one change to a problem, made whole or not at all.
type editor struct {
	*cases.Suite // the problem as it was once the lock was held
	folder       *os.Root
	notes        []string

	original  []byte                   // of the specification
	doc       *splice.Document         // nil for a plain folder
	top       yamlfile.Map             // of the original
	want      []problems.Group         // what the edited problem must hold
	inherited map[string]problems.Case // by group
	queued    map[int][]splice.Value   // new entries by group, since each edit of doc parses all of it
	patterns  []string                 // see filePatterns

	created  []string // files and folders to take back on failure
	replaced []dataFile
	deleted  []string
}

type dataFile struct {
	name string
	data []byte
}

// edit runs change under the problem's lock and saves the outcome. Its notes join the suite's warnings.
func edit(ctx context.Context, suite *cases.Suite, change func(*editor) error) (err error) {
	if err := Editable(suite.Problem); err != nil {
		return err
	}
	// Locking the folder itself leaves no file behind, and outlasts the renaming of the specification.
	lock := flock.New(suite.Problem.Path, flock.SetFlag(os.O_RDONLY))
	unlock, err := folderlock.Take(ctx, lock, filepath.Join(suite.Problem.Path, ".grader-in-use"), func() {})
	if err != nil {
		return fmt.Errorf("locking %s: %w", suite.Problem.Path, err)
	}
	defer func() { err = errors.Join(err, unlock()) }()

	e := &editor{inherited: map[string]problems.Case{}, queued: map[int][]splice.Value{}}
	if e.folder, err = os.OpenRoot(suite.Problem.Path); err != nil {
		return err
	}
	defer e.folder.Close() //nolint:errcheck // a folder has nothing to flush
	if err := e.readSpec(suite.Problem.Spec); err != nil {
		return err
	}
	var done func()
	if e.Suite, done, err = Reload(suite); err != nil {
		return err
	}
	defer done()
	e.want = slices.Clone(e.Problem.Groups)
	for i := range e.want {
		e.want[i].Cases = slices.Clone(e.want[i].Cases)
	}
	if err = change(e); err == nil {
		err = e.save(ctx)
	}
	if err != nil {
		e.takeBack(0)
		return err
	}
	for _, name := range e.deleted {
		if err := e.folder.Remove(name); err != nil {
			return err
		}
		for dir := path.Dir(name); dir != "." && e.removeIfEmpty(dir); {
			dir = path.Dir(dir)
		}
	}
	if err := recordHints(ctx, suite); err != nil && ctx.Err() == nil {
		e.note("the edit is saved, but the record for hints is not up to date: %v", err)
	}
	suite.Warnings = append(suite.Warnings, e.notes...)
	return nil
}

// removeIfEmpty reports whether it removed a folder. A link to one stays.
func (e *editor) removeIfEmpty(dir string) bool {
	info, err := e.folder.Lstat(dir)
	return err == nil && info.IsDir() && e.folder.Remove(dir) == nil
}

// takeBack removes what was created, but for the first few.
func (e *editor) takeBack(kept int) {
	for _, name := range slices.Backward(e.created[kept:]) {
		_ = e.folder.Remove(name) // the error that led here is the one to report
	}
	e.created = e.created[:kept]
}

func recordHints(ctx context.Context, suite *cases.Suite) error {
	fresh, done, err := Reload(suite)
	if err != nil {
		return err
	}
	defer done()
	_, err = hint.Record(ctx, fresh)
	return err
}

func (e *editor) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(e.notes, note) {
		e.notes = append(e.notes, note)
	}
}

func (e *editor) readSpec(name string) (err error) {
	if name == "" {
		return nil
	}
	if e.original, err = e.folder.ReadFile(name); err != nil {
		return &UsageError{err}
	}
	var faults yamlfile.Errors
	root, _ := yamlfile.Parse(e.original, name, &faults) // loading reports them
	e.top = root.Entries()
	if e.doc, err = splice.Open(e.original); err != nil {
		return misuse("cannot edit %s: %w", name, err)
	}
	return nil
}

// spliced explains an edit of the YAML that could not be made.
func (e *editor) spliced(err error) error {
	if err == nil {
		return nil
	}
	return misuse("cannot edit %s safely: %w\nnothing was changed; make this edit in a text editor", e.Problem.Spec, err)
}

func (e *editor) onDisk(name string) string {
	return filepath.Join(e.Problem.Path, filepath.FromSlash(name))
}

func (e *editor) exists(name string) bool {
	_, err := e.folder.Lstat(name)
	return !errors.Is(err, fs.ErrNotExist)
}

// create writes a new data file, ahead of the specification that will name it.
func (e *editor) create(name string, data []byte) error {
	if err := e.mkdir(path.Dir(name)); err != nil {
		return &UsageError{err}
	}
	if err := atomicfile.Write(e.onDisk(name), data, 0o666); err != nil {
		return &UsageError{err}
	}
	e.created = append(e.created, name)
	return nil
}

func (e *editor) mkdir(dir string) error {
	if e.exists(dir) {
		return nil
	}
	if err := e.mkdir(path.Dir(dir)); err != nil {
		return err
	}
	e.created = append(e.created, dir)
	return e.folder.Mkdir(dir, 0o777)
}

func (e *editor) save(ctx context.Context) error {
	files := e.replaced
	if e.doc != nil {
		if err := e.writeQueued(); err != nil {
			return err
		}
		if err := e.preview(); err != nil {
			return err
		}
		if now, err := e.folder.ReadFile(e.Problem.Spec); err != nil || !bytes.Equal(now, e.original) {
			return misuse("another program changed %s meanwhile, so nothing was saved; run the command again", e.Problem.Spec)
		}
		if edited := e.doc.Bytes(); !bytes.Equal(edited, e.original) {
			files = append(files, dataFile{e.Problem.Spec, edited})
		}
	}
	for _, f := range files {
		if _, err := e.folder.Stat(f.name); fspath.Escapes(err) {
			return misuse("%s is a link to a file that other problems may share, so nothing was saved; put a copy in its place", f.name)
		}
		if err := atomicfile.Check(e.onDisk(f.name)); err != nil {
			return &UsageError{err}
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	for _, f := range files {
		if err := atomicfile.Write(e.onDisk(f.name), f.data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
