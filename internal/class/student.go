package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/internal/fspath"
	"grader/internal/results"
	"grader/internal/submission"
	"grader/internal/text"
	"grader/runner"
)

// read returns the member's files, and notes their digest.
func (m *member) read() ([]submission.File, error) {
	if m.submission == nil {
		return nil, nil
	}
	files, err := m.submission.Files()
	m.files = (&submission.Source{Files: files}).Digest()
	return files, err
}

// grade judges one member on every problem, and applies the staff's decisions.
func (r *run) grade(ctx context.Context, m *member, t *studentRun) *results.Student {
	s := &results.Student{ID: m.id, Name: m.name, Status: results.Missing, MaxScore: r.class.MaxScore, Feedback: m.feedback, RosterRow: m.rosterRow}
	if m.submission != nil {
		s.Status, s.Late, s.Submitted, s.Notes = results.Graded, m.submission.Late, m.submitted(), m.submission.Notes
	}
	s.Results = r.judgeParts(ctx, m, s, t)
	t.advance(t.progress.casesEach - t.counted)
	doubts := []string{m.doubt, r.decisions.Apply(s, r.class.Problems, m.decision)}
	if m.decision != nil && (m.decision.Score != nil || len(m.decision.Scores) == len(s.Results)) && s.Score != nil {
		s.Status = results.Graded
		return s
	}
	if s.Status == results.Missing && len(s.Adjustments) > 0 { // staff gave points for some problem
		s.Status = results.Graded
	}
	failed := false
	for _, result := range s.Results {
		if result.Score == nil && !m.overrides(result.Problem) && m.submission != nil {
			failed = failed || result.Verdict == runner.JE
			if doubt := r.whyNoScore(result); !slices.Contains(doubts, doubt) {
				doubts = append(doubts, doubt)
			}
		}
	}
	if s.Reason = joinReasons(doubts...); s.Reason != "" {
		s.Status, s.Score = results.NeedsLook, nil
		if failed {
			s.Status = results.Held
		}
	}
	return s
}

func (m *member) overrides(problem string) bool {
	if m.decision == nil {
		return false
	}
	_, found := m.decision.Scores[problem]
	return found
}

func (r *run) whyNoScore(result *runner.Result) string {
	why := result.Message
	if i := slices.IndexFunc(result.Cases, func(c runner.CaseResult) bool { return c.Verdict == runner.JE }); i >= 0 {
		why = "case " + result.Cases[i].Name + ": " + result.Cases[i].Message
	}
	why, _, _ = strings.Cut(strings.TrimSpace(why), "\n")
	if len(r.judges) > 1 && result.Submission != "" {
		return result.Problem + ": " + why
	}
	return cmp.Or(why, "it could not be judged")
}

// judgeParts returns a result for each problem.
func (r *run) judgeParts(ctx context.Context, m *member, s *results.Student, t *studentRun) []*runner.Result {
	all := make([]*runner.Result, len(r.judges))
	each := func(result func(*judge) *runner.Result) []*runner.Result {
		for i, j := range r.judges {
			all[i] = result(j)
		}
		return all
	}
	switch {
	case m.submission == nil && m.doubt != "":
		return each(func(j *judge) *runner.Result { return j.unjudged(runner.Skip, "") })
	case m.submission == nil:
		return each(func(j *judge) *runner.Result { return j.unjudged(runner.Missing, "") })
	}
	files, err := m.read()
	if err != nil {
		return each(func(j *judge) *runner.Result { return j.failed(err) })
	}
	shares, err := r.assignment.Split(files)
	if err == nil && !slices.ContainsFunc(shares.Parts, func(files []submission.File) bool { return len(files) > 0 }) {
		err = errors.New("no file belongs to any problem: " + pathsOf(files))
	}
	work := handedIn{student: s}
	if err != nil {
		if shares != nil {
			files = slices.Concat(shares.Unclaimed, shares.Documents)
		}
		s.OtherSources = work.keep(files)
		return each(func(j *judge) *runner.Result { return j.unjudged(runner.Skip, err.Error()) })
	}
	s.Sources, s.OtherSources = make([][]results.Source, len(r.judges)), work.keep(slices.Concat(shares.Unclaimed, shares.Documents))
	if len(shares.Unclaimed) > 0 {
		s.Notes = append(slices.Clip(s.Notes), "no problem matches "+pathsOf(shares.Unclaimed))
	}
	for i, j := range r.judges {
		var cleaned []submission.File
		switch own := shares.Parts[i]; {
		case len(own) > 0:
			all[i], cleaned = j.judge(ctx, m.submission.ID, own, t)
			if needed := neededBy(own, shares.Unclaimed); len(needed) > 0 && (all[i].Verdict == runner.CE || all[i].Verdict == runner.RE) {
				all[i] = j.unjudged(runner.Skip, fmt.Sprintf("%s fails, perhaps for lack of %s, which it does not match", j.problem.Name, pathsOf(needed)))
			}
		case len(shares.Unclaimed) > 0: // the work may be under a wrong name, so the grade is held
			all[i] = j.unjudged(runner.Skip, fmt.Sprintf("no file matches %s, but there is %s", j.problem.Name, pathsOf(shares.Unclaimed)))
		default:
			all[i] = j.unjudged(runner.Missing, "")
		}
		s.Sources[i] = work.keep(cleaned)
	}
	return all
}

// neededBy returns those of the other files that a program names.
func neededBy(own, others []submission.File) []submission.File {
	return slices.DeleteFunc(slices.Clone(others[:min(len(others), 100)]), func(other submission.File) bool {
		return !slices.ContainsFunc(own, func(f submission.File) bool { return mentions(string(f.Data), fspath.Stem(other.Path)) })
	})
}

func pathsOf(files []submission.File) string {
	var paths []string
	for _, f := range files {
		paths = append(paths, f.Path)
	}
	return text.List(paths)
}
