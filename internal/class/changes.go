package class

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"grader/internal/base/text"
	"grader/internal/class/outdir"
	"grader/internal/class/results"
	"grader/runner"
)

// Change is a grade that differs from the last run's.
type Change struct {
	Student, Name string
	From, To      string // a score, or a word for having none
	Why           string
}

const absent = "absent"

func gradeText(s *results.Student) string {
	switch {
	case s.Status == results.Missing, s.Status == results.Excused:
		return string(s.Status)
	case s.Score == nil:
		return "held"
	}
	return results.Number(*s.Score)
}

// changes compares the sheet with the results.json that it is about to replace.
func (s *sheet) changes(ctx context.Context) ([]Change, error) {
	index, err := results.OpenIndex(ctx, s.dir.Path(outdir.Results))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer index.Close()
	earlier, replaced, unseen := index.Class, index.Lines, map[string]*row{}
	for _, r := range s.rows {
		if _, same := replaced[r.LineSum]; !same {
			unseen[r.ID] = r
		}
		delete(replaced, r.LineSum)
	}
	var changes []Change
	for _, line := range replaced {
		was, err := index.Student(line)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		r := unseen[was.ID]
		delete(unseen, was.ID)
		switch {
		case r == nil && covers(s.class, was.ID):
			changes = append(changes, Change{was.ID, was.Name, gradeText(was), absent, "no longer in the class"})
		case r != nil && gradeText(was) != gradeText(&r.Student):
			now, err := s.student(r)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{r.ID, r.Name, gradeText(was), gradeText(now), whyChanged(earlier, s.class, was, now)})
		}
	}
	for _, r := range unseen {
		if covers(earlier, r.ID) {
			changes = append(changes, Change{r.ID, r.Name, absent, gradeText(&r.Student), "new in the class"})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Student, b.Student) })
	return changes, nil
}

// covers reports whether a student would be in these results, if in the class.
func covers(class *results.Class, id string) bool {
	return class.Shard == nil || class.Shard.Count > 0 && shardOf(id, class.Shard.Count) == class.Shard.Index
}

func whyChanged(before, after *results.Class, was, now *results.Student) string {
	if now.Status == results.Excused { // the last of their adjustments says so
		return explained(now.Adjustments[len(now.Adjustments)-1])
	}
	if now.Score == nil {
		return now.Reason
	}
	var reasons []string
	if now.Attempt != nil && (was.Attempt == nil || was.Attempt.Commit != now.Attempt.Commit || was.Attempt.Number != now.Attempt.Number) {
		reasons = append(reasons, now.Attempt.Summary)
	}
	alone := len(before.Problems) == 1 && len(after.Problems) == 1
	for i := range after.Problems {
		p := &after.Problems[i]
		k := slices.IndexFunc(before.Problems, func(old results.Problem) bool { return alone || old.Name == p.Name })
		if k < 0 {
			reasons = append(reasons, p.Name+" was added")
		} else if reason := whyInProblem(&before.Problems[k], p, was.Results[k], now.Results[i]); alone {
			reasons = append(reasons, reason)
		} else if reason != "" {
			reasons = append(reasons, p.Name+": "+reason)
		}
	}
	for _, old := range before.Problems {
		if !alone && !slices.ContainsFunc(after.Problems, func(p results.Problem) bool { return p.Name == old.Name }) {
			reasons = append(reasons, old.Name+" was removed")
		}
	}
	reasons = append(reasons, marksMoved(before, after, was, now)...)
	lacks := func(s *results.Student, a results.Adjustment) bool {
		return !slices.ContainsFunc(s.Adjustments, func(b results.Adjustment) bool { return a.Summary == b.Summary })
	}
	for _, a := range now.Adjustments {
		if lacks(was, a) {
			reasons = append(reasons, explained(a))
		}
	}
	for _, a := range was.Adjustments {
		if lacks(now, a) {
			reasons = append(reasons, "no longer applies: "+a.Summary)
		}
	}
	if reason := joinReasons(reasons...); reason != "" {
		return reason
	}
	return "it no longer needs a look"
}

func whyInProblem(before, after *results.Problem, was, now *runner.Result) string {
	switch {
	case was.Verdict == runner.Missing && now.Verdict == runner.Missing:
		return ""
	case now.Verdict == runner.Missing:
		return "the submission is gone"
	case was.Verdict == runner.Missing:
		return "a submission arrived"
	case was.Score == nil && now.Score == nil:
		return ""
	case was.Score == nil && now.Score != nil:
		return "it could be judged this time"
	case was.SubmissionDigest != now.SubmissionDigest:
		return "the submission changed"
	case cell(before.Scale(was)) == cell(after.Scale(now)):
		return ""
	case was.Verdict == runner.CE:
		return "it now compiles"
	case now.Verdict == runner.CE:
		return "it no longer compiles"
	}
	old := map[string]runner.CaseResult{}
	for _, c := range was.Cases {
		old[c.Name] = c
	}
	var moved, added []string
	for _, c := range now.Cases {
		previous, found := old[c.Name]
		delete(old, c.Name)
		switch {
		case !found:
			added = append(added, fmt.Sprintf("new case %s is %s", c.Name, c.Verdict))
		case previous.Verdict != c.Verdict:
			moved = append(moved, fmt.Sprintf("case %s went from %s to %s", c.Name, previous.Verdict, c.Verdict))
		case (previous.Credit == nil) != (c.Credit == nil) || c.Credit != nil && *previous.Credit != *c.Credit:
			moved = append(moved, fmt.Sprintf("case %s earns a different share", c.Name))
		}
	}
	moved = append(moved, added...)
	for _, c := range was.Cases {
		if _, removed := old[c.Name]; removed {
			moved = append(moved, fmt.Sprintf("case %s (%s) was removed", c.Name, c.Verdict))
		}
	}
	if len(moved) == 0 {
		return "the points changed"
	}
	return text.List(moved)
}
