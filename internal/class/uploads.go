package class

import (
	"context"
	"fmt"
	"io"

	"grader/internal/base/text"
	"grader/internal/class/results"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Upload is a file for a course platform, with what its uploader must know.
type Upload struct {
	File, Where string
	Notes       []string
}

// platform is what goes back to one course platform, and where its pages take it.
type platform struct {
	gradebook, gradesGo, feedbackGoes, feedbackNote string
}

func platformOf(name string) (p platform, ok bool) {
	switch name {
	case intake.Canvas:
		return platform{"canvas-gradebook.csv", "Canvas: Grades > Import", "Canvas: the assignment > Re-Upload Submissions",
			"Each upload adds a comment, in which the feedback bears the name of the student's own file."}, true
	case intake.Moodle:
		return platform{"moodle-worksheet.csv", "Moodle: the assignment's submissions > Upload grading worksheet",
			"Moodle: the assignment's submissions > Upload multiple feedback files in a zip",
			`First tick the feedback type "Feedback files" in the assignment's settings, and show all groups.`}, true
	case intake.Brightspace:
		return platform{"brightspace-grades.csv", "Brightspace: Grades > Enter Grades > Import", "Brightspace: the assignment's submissions > Add Feedback Files",
			"The files arrive as drafts, which you then publish."}, true
	}
	return platform{}, false
}

func gradebookColumn(class *results.Class, gradebook *results.Gradebook) roster.Assignment {
	return roster.Assignment{Title: class.Title, MaxScore: class.MaxScore, Column: gradebook.Column}
}

// stageUploads stages the gradebook, which may be nil, and the zip of feedback. A part of a class has neither.
func (s *sheet) stageUploads(ctx context.Context, gradebook *results.Gradebook, out Output, stage func(string, func(io.Writer) error) bool) (uploads []Upload, err error) {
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
		p, _ := platformOf(string(list.Kind))
		stage(p.gradebook, func(w io.Writer) error { _, err := w.Write(filled.Data); return err })
		uploads = append(uploads, Upload{s.dir.Path(p.gradebook), p.gradesGo, gradebookNotes(list.Kind, filled)})
	}
	p, ok := platformOf(s.class.Layout)
	if !ok || s.class.Shard != nil {
		return uploads, nil
	}
	name, plan := s.class.Layout+"-feedback.zip", s.planReturns(filled.Kept)
	stage(name, func(w io.Writer) error { return s.writeReturns(ctx, w, plan) })
	notes := append([]string{p.feedbackNote}, plan.leftOut()...)
	if held := s.class.Counts.NeedsLook + s.class.Counts.Held; held > 0 {
		notes = append(notes, fmt.Sprintf("The feedback of %s says that there is no grade yet, so you may want to upload it later.", text.Count(held, "student")))
	}
	if gradebook == nil {
		notes = append(notes, "It sets no grades. For a file that does, export the platform's grades and give them as --roster.")
	}
	return append(uploads, Upload{s.dir.Path(name), p.feedbackGoes, notes}), nil
}

func (s *sheet) fill(ctx context.Context, list *roster.Roster, gradebook *results.Gradebook) (*roster.Filled, error) {
	var grades []roster.Grade
	for _, r := range s.rows {
		if r.RosterRow < 1 || r.RosterRow > len(list.Students) {
			continue
		}
		grade := roster.Grade{Student: r.RosterRow - 1, Held: r.Score == nil, Missing: r.Status == results.Missing}
		if !grade.Held {
			grade.Score = *r.Score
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

func gradebookNotes(kind roster.Kind, filled *roster.Filled) []string {
	notes := []string{fmt.Sprintf("The grades to upload are in the column %q.", filled.Column)}
	if len(filled.Held) > 0 {
		notes = append(notes, "Left out, as their grades are held: "+text.List(filled.Held)+".")
	}
	switch kind {
	case roster.Brightspace:
		notes = append(notes, "If the item is tied to an assignment, students see the grades at once.")
	case roster.Moodle:
		if filled.Comments {
			notes = append(notes, "Each student's feedback is in the comments column, beside any words of a marker.")
		}
		notes = append(notes, `For a second upload, or in a language other than English, tick "Allow updating records that have been modified more recently in Moodle than in the spreadsheet".`,
			"Without that, Moodle silently skips students who have a grade. With it, edits made in Moodle since the worksheet's download are lost.")
		if len(filled.Zeros) > 0 {
			notes = append(notes, "Some versions of Moodle do not save a grade of 0, so check afterwards: "+text.List(filled.Zeros)+".")
		}
	}
	return notes
}
