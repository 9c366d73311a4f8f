package page

import (
	"testing"

	"grader/runner"
)

func TestAGroupThatLostLittleIsNotShownAsFull(t *testing.T) {
	result := &runner.Result{Groups: []runner.GroupResult{{Score: new(0.999), MaxScore: 1}, {MaxScore: 1}}}
	if got := roundedGroups(result); *got[0].Score != 0.99 || got[1].Score != nil || *result.Groups[0].Score != 0.999 {
		t.Errorf("got %v and %v, and the result has %v", *got[0].Score, got[1].Score, *result.Groups[0].Score)
	}
}
