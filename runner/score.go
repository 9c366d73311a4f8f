package runner

import (
	"cmp"
	"slices"

	"grader/cases"
	"grader/internal/base/rounding"
	"grader/internal/base/text"
	"grader/problems"
)

func (r CaseResult) credit() float64 {
	switch {
	case r.Credit != nil:
		return *r.Credit
	case r.Verdict == AC:
		return 1
	}
	return 0
}

// score fills in the groups, the total and the overall verdict. Under a selection,
// each group is out of what its selected cases are worth. The points of dropped cases go to the rest of their group.
func (r *Result) score(selected []*cases.Case, drop ...string) {
	r.withholdRules(selected)
	for i, c := range selected {
		r.Cases[i].StudentMessage = text.Visible(c.Secrets().Message)
	}
	var total, most float64
	failed, held := map[string]bool{}, map[string]bool{}
	unjudged := r.Verdict == JE
	r.Groups = []GroupResult{}
	for start, end := 0, 0; start < len(selected); start = end {
		g := selected[start].Group
		for end < len(selected) && selected[end].Group == g {
			end++
		}
		earned, possible := earn(g, selected[start:end], r.Cases[start:end], drop)
		// Nine places only remove the noise of binary fractions.
		group := GroupResult{Name: g.Name, MaxScore: rounding.To(9, possible), Bonus: g.Bonus, Hidden: g.Hidden, Visibility: g.Visibility()}
		held[g.Name] = r.Verdict == JE
		for _, required := range g.Requires {
			if held[required] {
				held[g.Name] = true
			} else if failed[required] && group.Blocked == "" {
				earned, group.Blocked, failed[g.Name] = 0, required, true
			}
		}
		for _, c := range r.Cases[start:end] {
			held[g.Name] = held[g.Name] || c.Verdict == JE
			failed[g.Name] = failed[g.Name] || c.Verdict != AC
		}
		if !held[g.Name] {
			group.Score = new(rounding.To(9, earned))
		}
		r.Groups = append(r.Groups, group)
		total, unjudged = total+earned, unjudged || held[g.Name]
		if !g.Bonus {
			most += possible
		}
	}
	r.MaxScore = rounding.To(2, most)
	if unjudged {
		r.Verdict = JE
		return
	}
	r.Score = new(rounding.Score(total, most))
	for _, c := range r.Cases {
		if c.Verdict != AC {
			r.Verdict = cmp.Or(r.Verdict, c.Verdict)
		}
	}
	r.Verdict = cmp.Or(r.Verdict, AC)
}

func earn(g *problems.Group, selected []*cases.Case, outcomes []CaseResult, drop []string) (earned, possible float64) {
	if g.Scoring == problems.All {
		lowest := 1.0
		for _, c := range outcomes {
			lowest = min(lowest, c.credit())
		}
		return lowest * g.Points, g.Points
	}
	var sum, most float64
	counted := *g
	if len(drop) > 0 {
		counted.Cases = slices.DeleteFunc(slices.Clone(g.Cases), func(c problems.Case) bool { return slices.Contains(drop, c.Name) })
	}
	all, stopped := counted.Weight(), false
	for i, c := range outcomes {
		weight := *cmp.Or(selected[i].Weight, new(1.0))
		if all == 0 { // the group's points must go to something
			weight = 1
		}
		most += weight
		if !stopped {
			sum += weight * c.credit()
		}
		stopped = stopped || g.Scoring == problems.Prefix && c.Verdict != AC
	}
	all = cmp.Or(all, float64(len(counted.Cases)))
	return g.Points * sum / all, g.Points * most / all
}
