package export

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/atomicfile"
	"grader/internal/base/fspath"
)

// ledger maps each file that exports wrote in a folder to the digest of what they wrote.
type ledger struct {
	Files map[string]string `json:"exported_by_grader"`
}

// place copies the draft into the folder out. It replaces only files that an earlier export
// wrote and nobody has changed since, as ledgerFile records, and it checks them all before it writes any.
// An earlier export's files that start with scope are removed when the draft lacks them: a case may have become hidden.
func (d draft) place(out, ledgerFile, scope string) error {
	wanted, err := d.digests()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return refuse("cannot make the folder %s: %w", out, fspath.Cause(err))
	}
	root, err := os.OpenRoot(out) // neither a link nor a line of the ledger can lead out of it
	if err != nil {
		return refuse("cannot open %s: %w", out, fspath.Cause(err))
	}
	defer root.Close() //nolint:errcheck // holds nothing to flush
	var earlier ledger
	data, err := root.ReadFile(ledgerFile)
	if !errors.Is(err, fs.ErrNotExist) && (json.Unmarshal(data, &earlier) != nil || earlier.Files == nil) {
		return refuse("%s is not as an export left it; move it away, or export to another folder", filepath.Join(out, ledgerFile))
	}
	next := ledger{maps.Clone(wanted)}
	var stale []string
	for name, written := range earlier.Files {
		if wanted[name] == "" && strings.HasPrefix(name, scope) {
			stale = append(stale, name)
		} else if wanted[name] == "" {
			next.Files[name] = written
		}
	}
	names := slices.Sorted(maps.Keys(wanted))
	for _, name := range slices.Concat(names, stale) {
		if err := checkOurs(root, name, earlier.Files[name], wanted[name]); err != nil {
			return err
		}
	}

	for _, name := range stale {
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		for dir := path.Dir(name); dir != "." && root.Remove(dir) == nil; { // only an empty folder goes
			dir = path.Dir(dir)
		}
	}
	record, _ := json.MarshalIndent(next, "", "  ") // strings only
	if err := d.add(map[string][]byte{ledgerFile: append(record, '\n')}); err != nil {
		return err
	}
	for _, name := range append(names, ledgerFile) {
		if err := d.copyTo(root, name); err != nil {
			return err
		}
	}
	return nil
}

func (d draft) digests() (map[string]string, error) {
	files, all := os.DirFS(string(d)), map[string]string{}
	return all, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name], err = digestOf(files, name)
		}
		return err
	})
}

// checkOurs accepts a file that is absent, or that holds what was or will be written.
func checkOurs(root *os.Root, name, written, wanted string) error {
	shown := filepath.Join(root.Name(), name)
	info, err := root.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	found := "not a regular file"
	if err == nil && info.Mode().IsRegular() {
		found, err = digestOf(root.FS(), name)
	}
	switch {
	case err != nil:
		return refuse("cannot write %s: %w", shown, fspath.Cause(err))
	case found == written, found == wanted:
		return nil
	case written != "":
		return refuse("%s was changed after it was exported, so nothing is written; move it away, or export to another folder", shown)
	}
	return notOurs(shown)
}

func notOurs(file string) error {
	return refuse("%s exists and is not an earlier export, so nothing is written; move it away, or choose another --out", file)
}

func (d draft) read(name string) (fs.FileInfo, []byte, error) {
	info, err := os.Stat(d.path(name))
	if err != nil {
		return nil, nil, err
	}
	data, err := os.ReadFile(d.path(name))
	return info, data, err
}

func (d draft) copyTo(root *os.Root, name string) error {
	info, data, err := d.read(name)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(root.Name(), name), data, info.Mode().Perm())
}
