// Package giveup is the rule of give_up_after.
package giveup

import (
	"slices"
	"sync"

	"grader/problems"
)

// Timeouts holds the places in a list of cases at which one program timed out. Only the order of
// the list decides what is given up, and never the order in which cases ended.
// The zero value is ready, and it is safe for concurrent use.
type Timeouts struct {
	mu     sync.Mutex
	places map[*problems.Group][]int // sorted
}

// Set notes whether the case at a place, in the given group, timed out.
func (t *Timeouts) Set(g *problems.Group, place int, timedOut bool) {
	if g.GiveUpAfter == 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.places == nil {
		t.places = map[*problems.Group][]int{}
	}
	switch at, found := slices.BinarySearch(t.places[g], place); {
	case timedOut && !found:
		t.places[g] = slices.Insert(t.places[g], at, place)
	case found && !timedOut:
		t.places[g] = slices.Delete(t.places[g], at, at+1)
	}
}

// Before counts the group's timeouts ahead of a place.
func (t *Timeouts) Before(g *problems.Group, place int) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	count, _ := slices.BinarySearch(t.places[g], place)
	return count
}

// GivenUp reports whether the group has had all its timeouts ahead of a place.
func (t *Timeouts) GivenUp(g *problems.Group, place int) bool {
	return g.GiveUpAfter > 0 && t.Before(g, place) >= g.GiveUpAfter
}
