package class

import (
	"context"
	"fmt"
	"io"

	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/platform"
	"grader/internal/platform/roster"
)

// Upload is a file for a course platform, with what its uploader must know.
type Upload struct {
	File, Where string
	Notes       []string
}

func gradebookColumn(class *results.Class, gradebook *results.Gradebook) roster.Assignment {
	return roster.Assignment{Title: class.Title, MaxScore: class.MaxScore, Column: gradebook.Column}
}

// stager writes a report under a name, and reports whether that worked.
type stager func(name string, write func(io.Writer) error) bool

// stageUploads stages the gradebook, which may be nil, and the zip of feedback. A part of a class has neither.
func (s *sheet) stageUploads(ctx context.Context, gradebook *results.Gradebook, out Output, stage stager) (uploads []Upload, err error) {
	filled := &roster.Filled{}
	if gradebook != nil {
		list, err := roster.Parse("the roster", gradebook.Data)
		if err == nil {
			filled, err = s.fill(ctx, list, gradebook)
		}
		if err != nil {
			return nil, err
		}
		out.warn(filled.Warnings...)
		g := list.Platform.Gradebook
		stage(g.File, func(w io.Writer) error { _, err := w.Write(filled.Data); return err })
		uploads = append(uploads, Upload{s.dir.Path(g.File), list.Platform.Name + ": " + g.Page, gradebookNotes(g, filled)})
	}
	p := platform.ByID(s.class.Layout)
	if p.Feedback == nil || s.class.Shard != nil {
		return uploads, nil
	}
	name, plan := s.class.Layout+"-feedback.zip", s.planReturns(filled.Kept)
	stage(name, func(w io.Writer) error { return s.writeReturns(ctx, w, plan) })
	notes := append([]string{p.Feedback.Note}, plan.leftOut()...)
	if held := s.class.Counts.NeedsLook + s.class.Counts.Held; held > 0 {
		notes = append(notes, fmt.Sprintf("The feedback of %s says that there is no grade yet, so you may want to upload it later.",
			text.Count(held, "student")))
	}
	if gradebook == nil {
		notes = append(notes, "It sets no grades. For a file that does, export the platform's grades and give them as --roster.")
	}
	return append(uploads, Upload{s.dir.Path(name), p.Name + ": " + p.Feedback.Page, notes}), nil
}

func (s *sheet) fill(ctx context.Context, list *roster.Roster, gradebook *results.Gradebook) (*roster.Filled, error) {
	var grades []roster.Grade
	for _, r := range s.rows {
		if r.RosterRow < 1 || r.RosterRow > len(list.Students) {
			continue
		}
		grade := roster.Grade{Student: r.RosterRow - 1, Missing: r.Status == results.Missing, Excused: r.Status == results.Excused}
		if r.Score != nil {
			grade.Score = *r.Score
		} else {
			grade.Held = !grade.Excused
		}
		if list.TakesComments() {
			feedback, err := s.sharedFeedback(ctx, []*row{r})
			if err != nil {
				return nil, err
			}
			grade.Feedback = string(feedback)
		}
		grades = append(grades, grade)
	}
	return list.Fill(gradebookColumn(s.class, gradebook), grades)
}

func gradebookNotes(g *roster.Gradebook, filled *roster.Filled) []string {
	notes := []string{fmt.Sprintf("The grades to upload are in the column %q.", filled.Column)}
	if len(filled.Held) > 0 {
		notes = append(notes, "Left out, as their grades are held: "+text.List(filled.Held)+".")
	}
	if g.Notes != nil {
		notes = append(notes, g.Notes(filled)...)
	}
	return notes
}
