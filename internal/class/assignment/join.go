package assignment

import (
	"cmp"

	"grader/internal/base/digest"
	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/internal/base/version"
	"grader/internal/class/results"
	"grader/runner"
)

// Worth returns a part's name, its own total, and the points that this is scaled to.
func (p Part) Worth() results.Problem {
	most, bonus := p.Problem.Points()
	worth := results.Problem{Name: p.Problem.Name, MaxScore: results.Round(most), Bonus: results.Round(bonus)}
	worth.Points = *cmp.Or(p.Points, &worth.MaxScore)
	return worth
}

// scaled turns the problem's own points into the assignment's.
func (p Part) scaled(points float64) float64 {
	if worth := p.Worth(); worth.MaxScore > 0 {
		return points * worth.Points / worth.MaxScore
	}
	return points
}

// unjudged is the result of a problem that did not run, and so earns nothing.
func (j *Judging) unjudged(i int, verdict runner.Verdict, message string) *runner.Result {
	part := j.work.Parts[i]
	return &runner.Result{Format: runner.ResultFormat, GraderVersion: version.Version, Problem: part.Problem.Name, Verdict: verdict,
		Score: new(0.0), MaxScore: part.Worth().MaxScore, Message: text.Visible(message),
		Withheld: part.Problem.Withheld, Hints: []string{}}
}

// waiting is the result of a problem whose turn has not come.
func (j *Judging) waiting(i int) *runner.Result {
	result := j.unjudged(i, runner.Skip, "")
	for _, c := range j.work.Suites[i].Cases() {
		result.Cases = append(result.Cases, runner.CaseResult{Name: c.Name, Group: c.Group.Name,
			Hidden: c.Group.Hidden, Verdict: runner.Skip})
	}
	return result
}

// join makes one result of the problems'. Points are scaled and rounded as they are for a class.
func (j *Judging) join(all []*runner.Result) *runner.Result {
	whole := &runner.Result{Format: runner.ResultFormat, GraderVersion: version.Version, Problem: j.work.Name,
		Submission: text.OneLine(j.source.Name), SubmissionDigest: j.source.Digest(), Isolation: string(j.work.Suites[0].Jury.Isolation()),
		Verdict: runner.AC, Partial: len(j.options.Cases)+len(j.options.Groups) > 0, Hints: []string{}}
	for _, note := range j.source.Notes {
		whole.Notes = append(whole.Notes, text.OneLine(note))
	}
	if len(j.shares.Unclaimed) > 0 {
		whole.Notes = append(whole.Notes, text.OneLine("no problem matches "+Names(j.shares.Unclaimed)))
	}
	var earned float64
	var digests []any
	for i, result := range all {
		if j.chosen[i] == nil {
			continue
		}
		if result == nil {
			result = j.waiting(i)
		}
		worth, scaled := j.work.Parts[i].Worth(), j.work.Parts[i].scaled
		points := worth.Scale(result)
		if result.Partial {
			worth.Points, worth.MaxScore = scaled(result.MaxScore), result.MaxScore
			if worth.MaxScore > 0 { // with only bonus cases chosen, the scale is the whole problem's
				points = worth.Scale(result)
			}
		}
		part := runner.Part{Result: result, Points: points, MaxPoints: worth.Points, Files: []string{}}
		for _, f := range j.shares.Parts[i] {
			part.Files = append(part.Files, text.OneLine(f.Path))
		}
		if part.Points != nil {
			earned += *part.Points
			part.Points = new(rounding.Score(*part.Points, worth.Points))
		}
		add(whole, part, scaled)
		digests = append(digests, result.Problem, result.ProblemDigest, worth.Points)
	}
	whole.ProblemDigest, whole.MaxScore = digest.Of(digests...), results.Round(whole.MaxScore)
	if whole.Verdict != runner.JE {
		whole.Score = new(rounding.Score(earned, whole.MaxScore))
	}
	return whole
}

// gravity orders verdicts. Of two that are equally grave, the first is the assignment's.
func gravity(v runner.Verdict) int {
	switch v {
	case runner.AC:
		return 0
	case runner.Missing, runner.Skip:
		return 1
	case runner.JE:
		return 3
	}
	return 2
}

// add appends a part, with its groups in the assignment's points, and its names qualified.
func add(whole *runner.Result, part runner.Part, scaled func(float64) float64) {
	whole.Parts, whole.MaxScore, whole.Withheld = append(whole.Parts, part), whole.MaxScore+part.MaxPoints, whole.Withheld+part.Withheld
	if gravity(part.Verdict) > gravity(whole.Verdict) {
		whole.Verdict = part.Verdict
	}
	if len(part.Groups) == 0 {
		whole.Groups = append(whole.Groups, runner.GroupResult{Name: part.Problem, Score: part.Points, MaxScore: part.MaxPoints})
	}
	for _, g := range part.Groups {
		g.Name, g.MaxScore = Qualified(part.Problem, g.Name), rounding.To(9, scaled(g.MaxScore))
		if g.Score != nil {
			g.Score = new(rounding.To(9, scaled(*g.Score)))
		}
		if g.Blocked != "" {
			g.Blocked = Qualified(part.Problem, g.Blocked)
		}
		whole.Groups = append(whole.Groups, g)
	}
	for _, c := range part.Cases {
		c.Name, c.Group = Qualified(part.Problem, c.Name), Qualified(part.Problem, c.Group)
		whole.Cases = append(whole.Cases, c)
	}
}
