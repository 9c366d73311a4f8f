package runner

import (
	"slices"

	"grader/cases"
)

// withoutDropped returns the cases that count.
func withoutDropped(all []*cases.Case, drop []string) []*cases.Case {
	if len(drop) == 0 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(c *cases.Case) bool { return slices.Contains(drop, c.Name) })
}

// listDropped puts the dropped cases in their places, once the others have been scored.
func (r *Result) listDropped(all []*cases.Case, drop []string) {
	for i, c := range all {
		if slices.Contains(drop, c.Name) {
			r.Cases = slices.Insert(r.Cases, i, CaseResult{Verdict: Skip, Message: "dropped by staff"}.of(c))
		}
	}
}
