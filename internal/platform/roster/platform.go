package roster

import (
	"slices"
	"time"

	"grader/internal/platform/intake"
)

// Platform is what rosters need to know of a course platform.
type Platform struct {
	ID, Name string
	Matching
	Gradebook *Gradebook // nil if it has none to fill
}

// Matching says whose the submissions of a platform's download are. With the zero value, their IDs are those of the roster.
type Matching struct {
	// Find returns the students whom the best evidence fits, as indexes in Students.
	Find func(*Roster, *intake.Submission) []int
	// Teams accounts for the members of teams, whom the download does not name. It leaves the given submissions as they are.
	Teams func(*Roster, []*intake.Submission) []*intake.Submission
	// Numbered says that IDs are the platform's own numbers. Only its gradebook has them, so other rosters go by name.
	Numbered bool
	// WrongNumber is the advice when its gradebook has a student's name under another number.
	WrongNumber string
}

var (
	matchings  = map[string]Matching{} // by the ID of the layout
	gradebooks []*Platform             // those that have one
)

// Register adds a platform.
func Register(p Platform) {
	matchings[p.ID] = p.Matching
	if p.Gradebook != nil {
		gradebooks = append(gradebooks, &p)
	}
}

// Status is what a gradebook says of a student's work, as in "Submitted for grading - 2 days 3 hours late".
type Status struct {
	Late   bool
	LateBy time.Duration // 0 when it does not say
	Draft  bool
	Unread string // a part that has the shape of a late mark, in words that are not known
}

// Complete adds what only the roster knows, and is called before Match: who is in a team, and the
// gradebook's late marks and drafts. The given submissions are of one download, and are not changed.
func (r *Roster) Complete(submissions []*intake.Submission) []*intake.Submission {
	submissions = r.withoutStaffWork(submissions)
	if len(submissions) > 0 && matchings[submissions[0].Layout].Teams != nil {
		submissions = matchings[submissions[0].Layout].Teams(r, submissions)
	}
	all := slices.Clone(submissions)
	for i, s := range submissions {
		found := r.Candidates(s)
		if len(found) != 1 {
			continue
		}
		status, own := r.Students[found[0]].Status, s.Copy()
		if status.Late {
			own.Late, own.LateBy = true, status.LateBy
		}
		if status.Draft {
			own.Note("%s has this as a draft, which was not submitted for grading", r.Platform.Name)
		}
		all[i] = own
	}
	return all
}
