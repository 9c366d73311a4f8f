package class

import (
	"context"
	"errors"
	"slices"

	"grader/internal/base/text"
	"grader/internal/class/assignment"
	"grader/internal/class/results"
	"grader/internal/submission"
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

// identify notes the digest of the work of a member who is not judged here. Their own shard reports a failure to read it.
func (m *member) identify() {
	if m.hasAttempts() {
		m.files = attemptsDigest(m.submission)
	} else {
		_, _ = m.read()
	}
}

// grade judges one member on every problem, and applies the staff's marks and decisions.
func (r *run) grade(ctx context.Context, m *member, t *studentRun) *results.Student {
	judge := r.judgeWork
	if m.hasAttempts() {
		judge = r.judgeAttempts
	}
	s := judge(ctx, m, t)
	t.advance(t.progress.casesEach)
	m.settle(r.class, r.book, r.decisions, s)
	return s
}

// judgeWork judges the member's submission as it stands.
func (r *run) judgeWork(ctx context.Context, m *member, t *studentRun) *results.Student {
	s := &results.Student{ID: m.id, Name: m.name, MaxScore: r.class.MaxScore, Feedback: m.feedback,
		RosterRow: m.rosterRow, Team: m.team, ReturnAs: m.returnAs}
	if m.submission != nil {
		s.Late, s.Submitted, s.Notes = m.submission.Late, m.submission.Time, m.submission.Notes
		s.LateSeconds = int(m.submission.LateBy.Seconds())
	}
	s.Results = r.judgeParts(ctx, m, s, t)
	if slices.ContainsFunc(s.Results, func(result *runner.Result) bool { return result.Verdict == runner.JE }) {
		t.unkept = true
	}
	return s
}

// chosenFiles returns, by problem, the files that staff have named for it.
func (m *member) chosenFiles() map[string][]string {
	if m.decision == nil {
		return nil
	}
	return m.decision.Files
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
	case m.submission == nil && m.whyUnsure != "":
		return each(func(j *judge) *runner.Result { return j.unjudged(runner.Skip, "") })
	case m.submission == nil:
		return each(func(j *judge) *runner.Result { return j.unjudged(runner.Missing, "") })
	}
	files, err := m.read()
	if err != nil {
		return each(func(j *judge) *runner.Result { return j.failed(err) })
	}
	shares, err := r.assignment.WithFiles(m.chosenFiles()).Split(files)
	if err == nil && len(m.chosenFiles()) == 0 && shares.None() {
		err = errors.New("no file belongs to any problem: " + assignment.Names(files))
	}
	work := handedIn{student: s}
	if err != nil {
		if shares != nil {
			files = slices.Concat(shares.Unclaimed, shares.Documents)
		}
		s.OtherSources = work.keep(files)
		return each(func(j *judge) *runner.Result { return j.unjudged(runner.Skip, err.Error()) })
	}
	unmatched := slices.Concat(shares.Unclaimed, shares.Documents)
	s.Sources, s.OtherSources = make([][]results.Source, len(r.judges)), work.keep(unmatched)
	if len(shares.Unclaimed) > 0 {
		s.Notes = append(slices.Clip(s.Notes), "no problem matches "+assignment.Names(shares.Unclaimed))
	}
	for i, j := range r.judges {
		var cleaned []submission.File
		_, chosen := m.chosenFiles()[j.problem.Name]
		if chosen && len(shares.Parts[i]) > 0 {
			s.Notes = append(slices.Clip(s.Notes), text.OneLine("staff chose "+assignment.Names(shares.Parts[i])+" for "+j.problem.Name))
		}
		if own := shares.Parts[i]; len(own) > 0 {
			all[i], cleaned = j.judge(ctx, m.submission.ID, own, t)
		} else {
			all[i] = j.unjudged(runner.Missing, "")
		}
		staffGaveNone := chosen && len(shares.Parts[i]) == 0
		if reason := shares.WhyHold(i, all[i]); reason != "" && !staffGaveNone {
			all[i] = j.unjudged(runner.Skip, reason)
		}
		s.Sources[i] = work.keep(cleaned)
	}
	return all
}
