package cli

import (
	"errors"
	"io/fs"
	"path/filepath"

	"grader/internal/build/program"
	"grader/problems"
)

// carriedLanguages returns the language file that an export gave the problems, if any.
func carriedLanguages(all []*problems.Problem) (carried program.LanguageFile, err error) {
	for _, p := range all {
		file := program.LanguageFile{Name: filepath.Join(p.Path, program.CarriedFile)}
		file.Data, err = fs.ReadFile(p.FS, program.CarriedFile)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return carried, usage(err)
		case carried.Name != "" && carried.Digest() != file.Digest():
			return carried, usagef("%s and %s differ; choose one with --languages", carried.Name, file.Name)
		default:
			carried = file
		}
	}
	return carried, nil
}
