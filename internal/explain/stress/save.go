package stress

import (
	"context"

	"grader/cases"
	"grader/internal/author"
)

// Save adds the findings that the suite needs to the problem, all or none, and notes their names.
func (r *Report) Save(ctx context.Context, suite *cases.Suite, group string) error {
	var wanted []*Finding
	var additions []author.Addition
	for _, finding := range r.Findings {
		if !finding.Wanted {
			continue
		}
		addition := author.Addition{Input: finding.Data, Stem: "stress", Origin: "the input found",
			Placement: author.Placement{Group: group}, Raw: finding.raw, Call: finding.call}
		if isBorrowed(suite) && finding.trial != nil { // the problem on disk cannot answer it
			answer, err := suite.Answer(ctx, finding.trial)
			if err != nil {
				return err
			}
			data, err := answer.Bytes()
			if err != nil {
				return err
			}
			addition.Answer = &data
		}
		wanted, additions = append(wanted, finding), append(additions, addition)
	}
	if len(additions) == 0 {
		return nil
	}
	added, err := author.Add(ctx, suite, additions)
	for i, a := range added {
		wanted[i].Saved = &Saved{Case: a.Name, Group: a.Group, Duplicate: a.Duplicate}
	}
	return err
}
