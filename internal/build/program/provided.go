package program

import (
	"path"
	"slices"
	"strings"

	"grader/internal/submission"
)

// Provided is the files that a problem adds to a submission, under the names that messages give them.
type Provided []submission.File

// Provided returns the included files and the driver that settings put into the plan.
func (p *Plan) Provided(settings Settings) Provided {
	files := slices.Clone(settings.Includes[p.Language])
	if driver := settings.Drivers[p.Language]; p.Driver {
		if p.language.Syntax != "java" {
			driver.Path = p.Main
		}
		files = append(files, driver)
	}
	return files
}

func (files Provided) named(path string) *submission.File {
	for i, f := range files {
		if f.Path == path {
			return &files[i]
		}
	}
	return nil
}

// IsCode reports whether any of the files is source code in a language, and not only data.
func (h *Host) IsCode(id string, files []submission.File) bool {
	l := h.languages.byID(id)
	return l != nil && l.hasCode(files)
}

func (l *language) hasCode(files []submission.File) bool {
	return slices.ContainsFunc(files, func(f submission.File) bool {
		return slices.Contains(l.Extensions, strings.ToLower(path.Ext(f.Path))) || l.traits().headers && isHeader(f.Path)
	})
}

// Plan is the plan that the program was built from.
func (p *Program) Plan() *Plan { return p.plan }
