package giveup

import (
	"time"

	"grader/problems"
)

// Suggested is the number that verify and grade propose.
const Suggested = 2

// Saving is what give_up_after: Suggested would change, in the groups that have no such key.
type Saving struct {
	Total, Saved time.Duration
	// Losers counts the programs that earn points on a case that would not be run.
	Losers int
}

// Run is what a program did on a case.
type Run struct {
	Group            *problems.Group
	Took             time.Duration
	TimedOut, Earned bool
	Repeated         bool // it was run again alone, and Took covers both runs
}

// Add counts one program's runs, which are in the order of their cases.
func (s *Saving) Add(runs []Run) {
	timeouts, loses := map[*problems.Group]int{}, false
	for _, r := range runs {
		s.Total += r.Took
		g := r.Group
		switch {
		case g.GiveUpAfter > 0:
		case timeouts[g] == Suggested:
			s.Saved += r.Took
			loses = loses || r.Earned && g.Scoring == problems.Each && g.Points > 0
		case r.TimedOut:
			timeouts[g]++
			if !r.Repeated && len(g.Cases) > Suggested { // it would have to be confirmed
				s.Saved -= r.Took
			}
		}
	}
	if loses {
		s.Losers++
	}
}

// Pays reports whether the saving is worth a teacher's attention: half a minute, and a quarter of the time.
func (s Saving) Pays() bool { return s.Saved >= 30*time.Second && 4*s.Saved >= s.Total }

// OfLoop is the saving on a program that never ends. Two of its timeouts are run again in any event.
func OfLoop(groups []problems.Group, limit time.Duration) (s Saving) {
	var runs []Run
	for i := range groups {
		for _, c := range groups[i].Cases {
			if !c.Runs() {
				continue
			}
			run := Run{Group: &groups[i], Took: limit, TimedOut: true}
			if len(runs) < 2 {
				run.Took, run.Repeated = 2*limit, true
			}
			runs = append(runs, run)
		}
	}
	s.Add(runs)
	return s
}
