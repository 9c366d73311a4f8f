package class

import (
	"context"
	"fmt"
	"slices"

	"grader/cases"
	"grader/internal/program"
	"grader/internal/results"
	"grader/runner"
)

// fewestAlike is how many different submissions must fail alike before the problem is doubted.
const fewestAlike = 3

// holdUnproven holds the grades in a language when every submission fails at one place in a file that the problem
// provides, and no solution shows that the file works. Each failure alone could be the student's.
func (r *run) holdUnproven(ctx context.Context, s *sheet) error {
	for i, j := range r.judges {
		for language, settings := range j.suite.Problem.Languages {
			if settings.Driver == "" && settings.Include == "" {
				continue
			}
			complaint, rows, err := s.failAlike(i, language)
			if err != nil {
				return err
			}
			if len(rows) == 0 || j.proves(ctx, language, settings.Driver != "") {
				continue
			}
			for _, row := range rows {
				reason := fmt.Sprintf("every submission in %s fails at %s:%s, a file of the problem's that no accepted submission proves", language, complaint.File, complaint.Line)
				if err := s.hold(row, i, reason, complaint.String()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (j *judge) proves(ctx context.Context, language string, driver bool) bool {
	all := j.suite.Cases()
	t, err := j.suite.Test(ctx, all[max(0, slices.IndexFunc(all, func(c *cases.Case) bool { return c.Runs() }))])
	if err != nil {
		return false
	}
	proven, _ := j.suite.Jury.Proves(ctx, t, language, driver) // verify says why not
	return proven
}

// failAlike returns the students who handed in a problem in a language, if all fail at one place outside their own files.
func (s *sheet) failAlike(problem int, language string) (shared program.Complaint, rows []*row, err error) {
	programs := map[string]bool{}
	ran := func(r *row) bool { return r.verdicts[problem] != runner.CE && r.verdicts[problem] != runner.RE }
	failed := slices.DeleteFunc(slices.Clone(s.rows), ran)
	others := slices.DeleteFunc(slices.Clone(s.rows), func(r *row) bool { return !ran(r) })
	for i, r := range slices.Concat(failed, others) {
		if i == len(failed) && len(programs) < fewestAlike { // as in most classes, so the others need not be read
			break
		}
		student, err := s.student(r)
		if err != nil {
			return shared, nil, err
		}
		result := student.Results[problem]
		if result.Language != language || result.Score == nil {
			continue
		}
		c := program.ComplaintIn(language, result.BuildLog)
		if result.Verdict != runner.CE {
			c = program.Complaint{}
			first := result.Cases[max(0, slices.IndexFunc(result.Cases, func(c runner.CaseResult) bool { return c.Verdict != runner.AC && !c.BreaksRule() }))]
			if *result.Score == 0 && first.Verdict == runner.RE && first.Detail != nil {
				c = program.ComplaintIn(language, first.Detail.Stderr)
			}
		}
		isOwn := func(f results.Source) bool { return f.Path == c.File }
		switch {
		case c.File != "" && problem < len(student.Sources) && slices.ContainsFunc(student.Sources[problem], isOwn):
			continue // it did not get as far
		case c.File == "" || len(rows) > 0 && c != shared:
			return shared, nil, nil
		}
		shared, rows, programs[result.SubmissionDigest] = c, append(rows, r), true
	}
	if len(programs) < fewestAlike {
		return shared, nil, nil
	}
	return shared, rows, nil
}

// hold turns a student's result for a problem into a judge error, unless staff have overridden a score.
func (s *sheet) hold(r *row, problem int, reason, detail string) error {
	student, err := s.student(r)
	if err != nil || slices.ContainsFunc(student.Adjustments, func(a results.Adjustment) bool { return a.Kind == results.Override }) {
		return err
	}
	result := student.Results[problem]
	result.Verdict, result.Score, result.Message, result.StaffMessage = runner.JE, nil, reason, detail
	for i := range result.Groups {
		result.Groups[i].Score = nil
	}
	for i, c := range result.Cases {
		result.Cases[i] = runner.CaseResult{Name: c.Name, Group: c.Group, Hidden: c.Hidden, Verdict: runner.Skip}
	}
	student.Status, student.Score, student.Earned, student.Adjustments, student.Reason = results.Held, nil, nil, nil, reason
	s.rows = slices.DeleteFunc(s.rows, func(other *row) bool { return other == r })
	s.dir.Unstage(student.Feedback)
	return s.add(student)
}
