package class

import (
	"fmt"
	"maps"
	"slices"

	"grader/internal/class/results"
	"grader/runner"
)

// fewestFailing is how many programs must fail, with none passing, before the problem is suspected.
const fewestFailing = 5

const noSolution = ", and no solution is known to"

// whyHold returns why to hold those who ran a case and failed it, and why those who did not compile. Either may be empty.
func (t *tally) whyHold() (ran, refused string) {
	if t.solved {
		return "", ""
	}
	if t.passed == 0 && t.refused >= fewestFailing && t.refused > t.ran {
		refused = fmt.Sprintf("%d programs do not compile, none passes it%s", t.refused, noSolution)
		ran = refused
	}
	if t.passed == 0 && t.ran >= fewestFailing {
		ran = fmt.Sprintf("none of %d programs passes it%s", t.ran, noSolution)
	}
	for _, a := range t.wrong {
		if t.suspect(a) {
			ran = fmt.Sprintf("%d of %d programs fail it with the same output%s pass it", a.count, t.ran, noSolution)
		}
	}
	return ran, refused
}

// languageTally is what a class did in one language.
type languageTally struct{ programs, unproven int }

func (t languageTally) with(p part) languageTally {
	t.programs++
	if p.Unproven {
		t.unproven++
	}
	return t
}

// suspicion is a reason to hold grades for a problem.
type suspicion struct {
	problem int
	hold    func(*runner.Result)
}

// suspicions lists what the class shows that no single result can: a case, or a language's driver, that may be broken.
func (s *sheet) suspicions() (all []suspicion) {
	for i, p := range s.class.Problems {
		for k, c := range p.Cases {
			ran, refused := s.tallies[i][k].whyHold()
			if ran == "" || c.Decision != "" {
				continue
			}
			all = append(all, suspicion{i, func(r *runner.Result) {
				switch verdict := r.Cases[k].Verdict; {
				case verdict == runner.Skip && refused != "" && r.Verdict == runner.CE: // once, as that makes it a JE
					r.HoldCase(k, refused)
				case verdict != runner.Skip && verdict != runner.AC && r.Cases[k].Hold == "":
					r.HoldCase(k, ran)
				}
			}})
		}
		languages := s.languages[i]
		isSuspect := func(language string) bool {
			t := languages[language]
			return t.unproven >= fewestFailing && t.unproven == t.programs
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(languages)), isSuspect) {
			all = append(all, suspicion{i, func(r *runner.Result) {
				if isSuspect(r.Language) && r.Held == nil {
					r.Hold("no program in " + r.Language + " passes a case with the files that the problem adds" + noSolution)
				}
			}})
		}
	}
	return all
}

// holdSuspect holds the grades that a suspicion touches, but for those that staff have settled.
func (s *sheet) holdSuspect() error {
	suspicions := s.suspicions()
	if s.class.Shard != nil || len(suspicions) == 0 {
		return nil
	}
	for _, r := range s.rows {
		accepted := slices.ContainsFunc(r.Adjustments, func(a results.Adjustment) bool { return a.Kind == results.Accepted })
		if accepted || r.Override("") != nil || r.Status == results.Excused {
			continue
		}
		student, err := s.student(r)
		if err != nil {
			return err
		}
		var reasons []string
		for i, result := range student.Results {
			if result.Score == nil || len(result.Cases) == 0 || student.Override(result.Problem) != nil {
				continue
			}
			for _, d := range suspicions {
				if d.problem == i {
					d.hold(result)
				}
			}
			if result.Held != nil {
				reasons = append(reasons, whyNoScore(s.class, result))
			}
		}
		if len(reasons) == 0 {
			continue
		}
		if !waitsOnlyForMarks(student) {
			reasons = append(reasons, student.Reason)
		}
		student.Status, student.Score, student.Earned, student.Reason = results.Held, nil, nil, joinReasons(reasons...)
		dropLatePenalty(student)
		s.dir.Unstage(student.Feedback)
		held, err := s.put(student)
		if err != nil {
			return err
		}
		held.Code, held.suspected = r.Code, true
		*r = *held
	}
	return nil
}
