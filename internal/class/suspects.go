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

// caseFacts are what one student's result for a case adds to its tally.
type caseFacts = byte

const (
	caseRan caseFacts = 1 << iota
	casePassed
	caseRefused
	caseSolved
)

// wrongOutput is the digest of what a student printed for the case at that place.
type wrongOutput struct {
	Case   int
	Digest string
}

func factsOf(result *runner.Result) (facts []caseFacts, wrong []wrongOutput) {
	facts = make([]caseFacts, len(result.Cases))
	for k := range facts {
		c := &result.Cases[k]
		if c.Verdict == runner.Skip { // where Solved says only that a solution compiles
			if result.Verdict == runner.CE && !c.Solved {
				facts[k] = caseRefused
			}
			continue
		}
		if c.Solved {
			facts[k] = caseSolved
		}
		switch {
		case c.Verdict == runner.AC:
			facts[k] |= caseRan | casePassed
		case c.Verdict != runner.JE && c.Hold == "":
			facts[k] |= caseRan
			if c.Verdict == runner.WA && c.OutputDigest != "" {
				wrong = append(wrong, wrongOutput{k, c.OutputDigest})
			}
		}
	}
	return facts, wrong
}

func (t *tally) add(facts caseFacts) {
	t.solved = t.solved || facts&caseSolved != 0
	if facts&caseRefused != 0 {
		t.refused++
	}
	if facts&caseRan != 0 {
		t.ran++
	}
	if facts&casePassed != 0 {
		t.passed++
	}
}

func (t *tally) addWrong(r *row, output string) {
	if t.wrong == nil {
		t.wrong = map[string]agreement{}
	}
	a := t.wrong[output]
	a.count++
	if a.first == nil || r.ID < a.first.ID {
		a.first = r
	}
	t.wrong[output] = a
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
