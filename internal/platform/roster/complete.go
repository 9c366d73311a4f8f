package roster

import (
	"slices"

	"grader/internal/platform/intake"
)

// Complete adds what only the roster knows, and is called before Match. A Moodle
// team's submission becomes one for each member, and Moodle's late marks and drafts are noted.
// When Canvas has filed the work by group, a student whom no file names gets a
// submission that needs a look, not a zero. The given submissions are not changed.
func (r *Roster) Complete(submissions []*intake.Submission) []*intake.Submission {
	var all []*intake.Submission
	named, byGroup := map[int]bool{}, 0
	for _, s := range submissions {
		found := r.candidates(s)
		if members := r.index.groups[squash(s.Name)]; s.Layout == intake.Moodle && len(found) == 0 && len(members) > 0 {
			for _, i := range members {
				all = append(all, r.shareOf(s, r.Students[i]))
			}
			continue
		}
		if len(found) == 1 {
			named[found[0]] = true
			if s.Layout == intake.Canvas && !r.mayBeCalled(found[0], s.Name) {
				s = noted(s, "filed under "+s.Name+", which may be a group; the download does not name its other members")
				byGroup++
			} else {
				s = r.Students[found[0]].applyTo(s)
			}
		}
		all = append(all, s)
	}
	// A few names that differ are more likely students who have changed theirs.
	if 2*byGroup > len(submissions) {
		for i, student := range r.Students {
			if !named[i] && !student.Unassigned {
				all = append(all, &intake.Submission{ID: student.ID, Name: student.Name, Layout: intake.Canvas,
					Problem: "the work is filed by group, and the download does not say which group this student is in"})
			}
		}
	}
	return all
}

func (r *Roster) shareOf(team *intake.Submission, member Student) *intake.Submission {
	own := member.applyTo(noted(team, "handed in by the team "+team.Name))
	own.ID, own.Name, own.Aliases = member.ID, member.Name, nil
	if r.Kind != Moodle {
		own.Layout = intake.Plain // its ID is now the roster's
	}
	return own
}

func noted(s *intake.Submission, note string) *intake.Submission {
	own := *s
	own.Notes = append(slices.Clip(s.Notes), note)
	return &own
}
