package results

import (
	"slices"
	"strconv"

	"grader/internal/base/rounding"
	"grader/runner"
)

// Round gives points to two places, half up.
func Round(points float64) float64 { return rounding.To(2, points) }

// Number writes points as every report of a class does: "7.5".
func Number(points float64) string {
	if points = Round(points); points == 0 { // never "-0"
		return "0"
	}
	return strconv.FormatFloat(points, 'f', -1, 64)
}

// Signed writes a change of points: "+2", "-0.5".
func Signed(points float64) string {
	if points > 0 {
		return "+" + Number(points)
	}
	return Number(points)
}

// Highest is the most that the problem can give in the assignment, with every bonus.
func (p *Problem) Highest() float64 {
	return Round(*p.Scale(&runner.Result{Score: new(p.MaxScore + p.Bonus)}))
}

// Highest is the most that a student can earn, with every bonus.
func (c *Class) Highest() (points float64) {
	for _, p := range c.Problems {
		points += p.Highest()
	}
	for _, mark := range c.Manual {
		points += mark.Max
	}
	return Round(points)
}

// Scale returns what a result is worth in the assignment, unrounded, or nil when it has no score.
// Work that lost any points is worth so little that rounding cannot give it full marks.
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
		if !group.Bonus {
			possible += group.MaxScore
		}
		if group.Score != nil {
			earned += *group.Score
		}
	}
	if possible == 0 {
		earned, possible = *result.Score, p.MaxScore
	}
	worth := earned / possible * p.Points
	if rounding.ReachesFull(worth, p.Points) {
		worth = rounding.Score(worth, p.Points)
	}
	return &worth
}

// Override returns the points that staff set for a problem, or for "" the whole score. It is nil if they set none.
func (s *Student) Override(problem string) *float64 {
	for _, a := range s.Adjustments {
		if a.Kind == Override && a.Problem == problem {
			return a.Points
		}
	}
	return nil
}

// Points returns what to show as a student's points for problem i, or nil for none. They are what the tests gave.
// Where no test ran, they are what staff set: so a grade that staff gave never stands beside a row of zeros.
func (s *Student) Points(class *Class, i int) *float64 {
	p, result := &class.Problems[i], s.Results[i]
	tested := func(r *runner.Result) bool { return r.Score != nil && r.Verdict != runner.Missing }
	switch set := s.Override(p.Name); {
	case set != nil && !tested(result):
		return set
	case s.Override("") != nil && !slices.ContainsFunc(s.Results, tested):
		return nil
	}
	return p.Scale(result)
}
