package spec

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"grader/internal/submission/junk"
	"grader/problems"
)

// Copy is Write for a problem in our own format, whose YAML is kept as it is. A folder with a problem.yaml is
// copied whole. Any other YAML file may share its folder with anything, so it brings only what it names.
func Copy(p *problems.Problem, dir string) error {
	files, err := filesOf(p)
	if err == nil && (p.Spec == specFile || p.Spec == "problem.yml") {
		err = addTheRest(p.FS, files)
	}
	if err != nil {
		return err
	}
	delete(files, p.Spec)
	return copyFiles(p, files, dir, func(made *journal) error {
		return made.copy(filepath.Join(dir, specFile), p.FS, p.Spec, 0)
	})
}

// addTheRest adds the files that the specification does not name. A link to one is copied as a file.
func addTheRest(fsys fs.FS, files map[string]fs.FileMode) error {
	return fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		if junk.Generated(path.Base(file)) {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if err != nil {
			return err
		}
		info, err := fs.Stat(fsys, file)
		if err == nil && file != "." && (info.Mode().IsRegular() || entry.IsDir()) {
			files[file] = info.Mode()
		}
		if entry.Type() == os.ModeSymlink { // one that leads nowhere in the folder is no part of the problem
			return nil
		}
		return err
	})
}
