// Package spec writes problems in our own format. Its package splice edits a problem.yaml in place.
package spec

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/internal/base/fspath"
	"grader/problems"
)

const specFile = "problem.yaml"

// Write makes dir a problem equivalent to p: a problem.yaml, and a copy of every file that it names at the
// same path. No file is overwritten. On an error, all that Write made is removed again.
func Write(p *problems.Problem, dir string) error {
	files, err := filesOf(p)
	if err != nil {
		return err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	specPath := filepath.Join(dir, specFile)
	if _, err := os.Lstat(specPath); err == nil {
		return existsError(specPath)
	}
	return copyFiles(p, files, dir, func(made *journal) error {
		if err := made.create(specPath, strings.NewReader(render(p, filepath.Base(absolute))), 0o666); err != nil {
			return err
		}
		written, err := problems.Open(specPath)
		if err != nil {
			return fmt.Errorf("the problem would not load once written: %w", err)
		}
		return written.Close()
	})
}

// copyFiles copies files of p into dir, and after an error removes all that was made. It calls
// writeSpec last, so that a folder left by a crash is not taken for a whole problem.
func copyFiles(p *problems.Problem, files map[string]fs.FileMode, dir string, writeSpec func(*journal) error) (err error) {
	var made journal
	defer func() {
		if err != nil {
			made.undo()
		}
	}()
	for _, file := range slices.Sorted(maps.Keys(files)) {
		if err := made.copy(filepath.Join(dir, filepath.FromSlash(file)), p.FS, file, files[file]); err != nil {
			return err
		}
	}
	return writeSpec(&made)
}

func existsError(file string) error {
	return fmt.Errorf("%s is not overwritten: %w", file, fs.ErrExist)
}

// journal lists the files and folders that were made, parents first.
type journal []string

func (j *journal) undo() {
	for _, file := range slices.Backward(*j) {
		_ = os.Remove(file) // the error that led here is the one to report
	}
}

func (j *journal) mkdir(dir string) error {
	if fspath.IsFolder(dir) {
		return nil
	}
	if parent := filepath.Dir(dir); parent != dir {
		if err := j.mkdir(parent); err != nil {
			return err
		}
	}
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	*j = append(*j, dir)
	return nil
}

func (j *journal) copy(target string, fsys fs.FS, file string, mode fs.FileMode) error {
	if mode.IsDir() {
		return j.mkdir(target)
	}
	source, err := fsys.Open(file)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // only read
	if mode&0o111 != 0 {
		return j.create(target, source, 0o777)
	}
	return j.create(target, source, 0o666)
}

func (j *journal) create(file string, content io.Reader, perm fs.FileMode) error {
	if err := j.mkdir(filepath.Dir(file)); err != nil {
		return err
	}
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if errors.Is(err, fs.ErrExist) {
		return existsError(file)
	} else if err != nil {
		return err
	}
	*j = append(*j, file)
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Close())
}
