package class

import (
	"grader/internal/class/results"
	"grader/runner"
)

// tally is what a class did on one case.
type tally struct {
	ran, passed int
	refused     int                  // programs that did not compile, where no solution is known to
	solved      bool                 // a solution passes it
	wrong       map[string]agreement // by the digest of the output
}

type agreement struct {
	count int
	first *row // in order of ID
}

func (t *tally) add(r *row, result *runner.Result, c *runner.CaseResult) {
	if c.Verdict == runner.Skip { // where Solved says only that a solution compiles
		if result.Verdict == runner.CE && !c.Solved {
			t.refused++
		}
		return
	}
	t.solved = t.solved || c.Solved
	if c.Verdict == runner.JE || c.Verdict != runner.AC && c.Hold != "" {
		return
	}
	t.ran++
	if c.Verdict == runner.AC {
		t.passed++
	}
	if c.Verdict != runner.WA || c.OutputDigest == "" {
		return
	}
	if t.wrong == nil {
		t.wrong = map[string]agreement{}
	}
	a := t.wrong[c.OutputDigest]
	a.count++
	if a.first == nil || r.ID < a.first.ID {
		a.first = r
	}
	t.wrong[c.OutputDigest] = a
}

// suspect reports whether an output is likelier to be right than the answer: nine in ten fail, and most
// give this one. A majority is enough, since programs that are really wrong give outputs of their own.
func (t *tally) suspect(a agreement) bool {
	const fewest = 3
	return a.count >= fewest && 2*a.count > t.ran && 10*t.passed <= t.ran
}

func (s *sheet) suspects() ([]results.Suspect, error) {
	suspects := []results.Suspect{}
	for i, p := range s.class.Problems {
		for k, t := range s.tallies[i] {
			for output, a := range t.wrong {
				if !t.suspect(a) {
					continue
				}
				student, err := s.student(a.first)
				if err != nil {
					return nil, err
				}
				suspects = append(suspects, results.Suspect{Problem: p.Name, Case: p.Cases[k].Name, Same: a.count, Ran: t.ran,
					OutputDigest: output, Message: student.Results[i].Cases[k].Message})
			}
		}
	}
	return suspects, nil
}
