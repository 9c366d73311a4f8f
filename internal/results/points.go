package results

import (
	"math"
	"strconv"

	"grader/runner"
)

// Round gives points to two places, half up. The nudge removes the noise of binary fractions.
func Round(points float64) float64 { return math.Round(points*100*(1+1e-14)) / 100 }

// Number writes points as every report of a class does: "7.5".
func Number(points float64) string {
	if points = Round(points); points == 0 { // never "-0"
		return "0"
	}
	return strconv.FormatFloat(points, 'f', -1, 64)
}

// Scale returns what a result is worth in the assignment, unrounded, or nil when it has no score.
func (p *Problem) Scale(result *runner.Result) *float64 {
	switch {
	case result.Score == nil || p.Points == p.MaxScore:
		return result.Score
	case p.MaxScore == 0:
		return new(0.0)
	}
	// A result's own score is already rounded, and scaling would magnify that.
	var earned, possible float64
	for _, group := range result.Groups {
		possible += group.MaxScore
		if group.Score != nil {
			earned += *group.Score
		}
	}
	if possible == 0 {
		earned, possible = *result.Score, p.MaxScore
	}
	return new(earned / possible * p.Points)
}
