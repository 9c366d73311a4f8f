// Package canvas reads Canvas's downloads, and fills in its gradebook.
package canvas

import (
	"slices"
	"strings"

	"grader/internal/platform"
	"grader/internal/platform/intake"
	"grader/internal/platform/roster"
)

// Platform is Canvas.
var Platform = platform.Platform{
	ID: "canvas", Name: "Canvas",
	Download:  intake.Layout{Fits: fits, Confirm: isLikely, Read: read},
	Matching:  roster.Matching{Find: find, Teams: holdGroups, Numbered: true},
	Gradebook: gradebook,
	Feedback: &platform.Feedback{
		Page: "the assignment > Re-Upload Submissions",
		Note: "Each upload adds a comment, in which the feedback bears the name of the student's own file.",
	},
}

func fits(n *intake.Entry) bool {
	name, ok := parseName(n.Name)
	return ok && !n.IsFolder() && !strings.Contains(name.name, "@")
}

func find(r *roster.Roster, s *intake.Submission) []int {
	if r.Platform.ID == s.Layout {
		return r.Index.Primary.Find(s.ID)
	}
	return r.ByName(s, func(i int) bool { return r.MayBeCalled(i, s.Name) })
}

// holdGroups is for work that is filed by group. A student whom no file names gets a submission that needs a look, not a zero.
func holdGroups(r *roster.Roster, submissions []*intake.Submission) []*intake.Submission {
	all, named, byGroup := slices.Clone(submissions), map[int]bool{}, 0
	for i, s := range submissions {
		found := find(r, s)
		if len(found) != 1 {
			continue
		}
		named[found[0]] = true
		if !r.MayBeCalled(found[0], s.Name) {
			all[i] = s.Copy()
			all[i].Note("filed under %s, which may be a group; the download does not name its other members", s.Name)
			byGroup++
		}
	}
	if 2*byGroup <= len(submissions) { // a few names that differ are more likely students who have changed theirs
		return all
	}
	for i, student := range r.Students {
		if !named[i] && !student.Unassigned {
			all = append(all, &intake.Submission{ID: student.ID, Name: student.Name, Layout: submissions[0].Layout,
				Problem: "the work is filed by group, and the download does not say which group this student is in"})
		}
	}
	return all
}
