package giveup

import (
	"testing"

	"grader/problems"
)

func TestOnlyEarlierTimeoutsOfTheSameGroupCount(t *testing.T) {
	var timeouts Timeouts
	group, other, never := &problems.Group{GiveUpAfter: 2}, &problems.Group{GiveUpAfter: 1}, &problems.Group{}
	for _, place := range []int{5, 1, 3, 1} {
		timeouts.Set(group, place, true)
		timeouts.Set(never, place, true)
	}
	if timeouts.GivenUp(group, 3) || !timeouts.GivenUp(group, 4) || timeouts.GivenUp(other, 9) || timeouts.GivenUp(never, 9) {
		t.Errorf("got %v", timeouts.places)
	}
	timeouts.Set(group, 3, false) // it passed when it ran alone
	if timeouts.GivenUp(group, 4) || !timeouts.GivenUp(group, 6) {
		t.Errorf("after a second run, got %v", timeouts.places)
	}
}
