package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Provided is the files that a problem adds to a submission, under the names that messages give them.
type Provided []submission.File

// Provided returns the included files and the driver that settings put into the plan.
func (p *Plan) Provided(settings Settings) Provided {
	files := slices.Clone(settings.Includes[p.Language])
	if driver := settings.Drivers[p.Language]; p.Driver {
		if p.Class == "" { // or else the driver is named for its class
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

func (l *Spec) hasCode(files []submission.File) bool {
	return slices.ContainsFunc(files, func(f submission.File) bool {
		return slices.Contains(l.Extensions, strings.ToLower(path.Ext(f.Path))) || l.traits().hasHeaders() && isHeader(f.Path)
	})
}

// Plan is the plan that the program was built from.
func (p *Program) Plan() *Plan { return p.plan }

// Written returns the student's own source files that the plan uses, as no driver has changed them, and their syntax or nil.
func (p *Plan) Written() (*syntax.Language, []submission.File) {
	return syntax.ByID(cmp.Or(p.Spec.Syntax, p.writtenIn)), p.written
}

// MayDropDrafts reports whether only a build can tell which files are the work.
func (p *Plan) MayDropDrafts() bool { return p.fallback != nil }

func writtenOf(units []*Unit) (files []submission.File) {
	for _, u := range units {
		if !u.Given && u.written != nil {
			files = append(files, submission.File{Path: u.Original, Data: u.written})
		}
	}
	return files
}

// Syntax is the built-in language that the plan's source is read as, or "".
func (p *Plan) Syntax() string { return p.Spec.Syntax }

// Sources returns the plan's source files under the names that messages give them: the student's, and those that the problem adds.
func (p *Plan) Sources(settings Settings) (own, provided []submission.File) {
	names, given := strings.NewReplacer(p.Renames...), p.Provided(settings)
	helper := builtinLanguages().byID(p.Spec.traits().CallsInto)
	for _, f := range p.Files {
		shown := submission.File{Path: names.Replace(f.Path), Data: f.Data}
		switch {
		case !p.Spec.hasCode([]submission.File{f}) && (helper == nil || !helper.hasCode([]submission.File{f})):
		case given.named(f.Path) != nil:
			provided = append(provided, shown)
		default:
			own = append(own, shown)
		}
	}
	return own, provided
}
