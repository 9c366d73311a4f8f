package program

import (
	"grader/internal/lang/syntax"
	"grader/internal/submission"
)

// Written returns the student's own source files that the plan uses, as no driver has changed them, and their syntax or nil.
func (p *Plan) Written() (*syntax.Language, []submission.File) {
	return syntax.ByID(p.language.Syntax), p.written
}

// MayDropDrafts reports whether only a build can tell which files are the work.
func (p *Plan) MayDropDrafts() bool { return p.fallback != nil }

func writtenOf(units []*unit) (files []submission.File) {
	for _, u := range units {
		if !u.given && u.written != nil {
			files = append(files, submission.File{Path: u.original, Data: u.written})
		}
	}
	return files
}
