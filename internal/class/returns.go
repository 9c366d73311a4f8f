package class

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"grader/internal/class/results"
	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// addressFeedback gives each member the name under which the platform takes their feedback, where there is one.
func (r *run) addressFeedback() {
	feedback := platform.ByID(r.class.Layout).Feedback
	ownGradebook := r.roster != nil && r.roster.Platform.ID == r.class.Layout
	byParticipant := ownGradebook && feedback != nil && feedback.NameFor != nil
	holders := map[int]*intake.Submission{}
	for _, m := range r.members {
		holders[m.rosterRow-1] = m.submission
	}
	for _, m := range r.members {
		if m.submission == nil {
			continue
		}
		m.returnAs = m.submission.ReturnAs
		byParticipant = byParticipant && m.rosterRow > 0 && feedback.IsFor(m.returnAs, m.id)
		// Staff may have given one student what another uploaded, who must not get that feedback.
		if m.decision != nil && m.decision.Submission != "" {
			if uploader, err := r.roster.Match(m.submission); err == nil && holders[uploader] != m.submission {
				m.returnAs = ""
			}
		}
	}
	// A team's number may equal some participant's, so a zip never has both kinds.
	for _, m := range r.members {
		if byParticipant && m.submission == nil {
			m.returnAs = feedback.NameFor(m.name, m.id)
		}
	}
}

// returns is the plan of a feedback zip.
type returns struct {
	names []string
	rows  map[string][]*row // by name; the members of a team share one

	// Those who are left out, and the number of files for several students.
	noWork, noName, unlike []string
	shared                 int
}

// planReturns leaves out the students who keep an earlier grade, as their feedback would say 0.
func (s *sheet) planReturns(kept []string) *returns {
	plan := &returns{rows: map[string][]*row{}}
	for _, r := range s.rows {
		switch name := r.ReturnAs; {
		case fs.ValidPath(name) && !slices.Contains(kept, r.ID):
			if plan.rows[name] == nil {
				plan.names = append(plan.names, name)
			}
			plan.rows[name] = append(plan.rows[name], r)
		case r.Status == results.Missing:
			plan.noWork = append(plan.noWork, roster.Label(r.ID, r.Name))
		default:
			plan.noName = append(plan.noName, roster.Label(r.ID, r.Name))
		}
	}
	return plan
}

func (s *sheet) writeReturns(ctx context.Context, w io.Writer, plan *returns) error {
	archive := zip.NewWriter(w)
	for _, name := range plan.names {
		rows := plan.rows[name]
		feedback, err := s.sharedFeedback(ctx, rows)
		if err != nil {
			return err
		}
		if feedback == nil {
			for _, r := range rows {
				plan.unlike = append(plan.unlike, roster.Label(r.ID, r.Name))
			}
			continue
		}
		if len(rows) > 1 {
			plan.shared++
		}
		// A fixed time keeps the bytes the same when nothing has changed.
		fixed := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
		file, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: fixed})
		if err == nil {
			_, err = file.Write(feedback)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// sharedFeedback returns what all of these students may read, or nil if they are not all told the same.
func (s *sheet) sharedFeedback(ctx context.Context, rows []*row) (shared []byte, err error) {
	for _, r := range rows {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		student, err := s.student(r)
		if err != nil {
			return nil, err
		}
		if len(rows) > 1 {
			student.ID, student.Name = "your team", ""
		}
		feedback, err := feedbackFor(s.class, student)
		if err != nil || shared != nil && !bytes.Equal(shared, feedback) {
			return nil, err
		}
		shared = feedback
	}
	return shared, nil
}

// leftOut names every student whom the zip does not reach.
func (plan *returns) leftOut() (notes []string) {
	for _, group := range []struct {
		why      string
		students []string
	}{
		{"they handed in nothing", plan.noWork},
		{"the download has no file of theirs to answer", plan.noName},
		{"their team gets one file, and their feedback differs", plan.unlike},
	} {
		if len(group.students) > 0 {
			notes = append(notes, fmt.Sprintf("Left out, as %s: %s.", group.why, strings.Join(group.students, "; ")))
		}
	}
	if plan.shared > 0 {
		notes = append(notes, "Students who share a submission get one file, "+
			"which reaches them all only if the platform has them as a group.")
	}
	return notes
}
