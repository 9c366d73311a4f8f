package giveup

import (
	"testing"
	"time"

	"grader/problems"
)

func TestWhatALoopWouldSave(t *testing.T) {
	group := func(cases, after int) problems.Group {
		return problems.Group{Cases: make([]problems.Case, cases), GiveUpAfter: after}
	}
	for _, test := range []struct {
		groups       []problems.Group
		total, saved time.Duration
		pays         bool
	}{
		{[]problems.Group{group(50, 0)}, 52, 48, true},
		{[]problems.Group{group(20, 0)}, 22, 18, false},
		{[]problems.Group{group(50, 0), group(3, 0)}, 55, 47, true},
		{[]problems.Group{group(50, 5)}, 52, 0, false},
	} {
		got := OfLoop(test.groups, time.Second)
		if got.Total != test.total*time.Second || got.Saved != test.saved*time.Second || got.Pays() != test.pays {
			t.Errorf("got %+v, want %d s of %d s", got, test.saved, test.total)
		}
	}
}

func TestLosersPassACaseThatWouldNotRun(t *testing.T) {
	for scoring, want := range map[problems.Scoring]int{problems.Each: 1, problems.All: 0, problems.Prefix: 0} {
		g := &problems.Group{Scoring: scoring, Points: 3, Cases: make([]problems.Case, 3)}
		late, passed := Run{Group: g, TimedOut: true}, Run{Group: g, Earned: true}
		var s Saving
		s.Add([]Run{late, passed, late})
		s.Add([]Run{late, late, passed})
		if s.Losers != want {
			t.Errorf("under %s: got %d, want %d", scoring, s.Losers, want)
		}
	}
}
