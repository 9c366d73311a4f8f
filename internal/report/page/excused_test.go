package page

import (
	"testing"

	"grader/internal/class/results"
)

func TestAnExcusedStudentIsNeitherHeldNorCounted(t *testing.T) {
	c := newClass(2)
	c.add("s1", "AA")
	excused := c.add("s2", "WW")
	excused.Status, excused.Score = results.Excused, nil
	excused.Adjustments = []results.Adjustment{{Kind: results.Excusal, Summary: "excused by staff"}}
	p := openFile(t, c.page())
	p.shows("#grid-body .points", "2", "EX")
	p.shows(".tile:nth-child(2), .tile:nth-child(5)", "Mean2 / 2of the 1 graded", "Excused1")
	p.open("s2")
	p.shows(".facts b", "Excused")
}
