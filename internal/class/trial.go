package class

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"

	"grader/internal/class/results"
	"grader/internal/platform/intake"
	"grader/internal/submission"
	"grader/runner"
)

// trial is one of a student's attempts, judged.
type trial struct {
	place   int
	student *results.Student
	// The points of its tests before and after the penalty. If it is held, they are the most that it might get.
	earned, score float64
	held          bool
}

func (r *run) try(ctx context.Context, m *member, place int, t *studentRun) *trial {
	then := *m
	then.submission = m.submission.At(place)
	tried := &trial{place: place, student: r.judgeWork(ctx, &then, t)}
	earned, score := r.decisions.Worth(tried.student, r.class.Problems, m.decision)
	if tried.held = score == nil; tried.held {
		if isEmptyCommit(then.submission, tried.student) {
			tried.earned, tried.score = -1, -1 // any work beats it
			return tried
		}
		earned, score = r.decisions.Worth(r.atBest(tried.student), r.class.Problems, m.decision)
	}
	tried.earned, tried.score = *earned, *score
	return tried
}

// isEmptyCommit recognises a commit with nothing that could be a program, as many repositories start with.
func isEmptyCommit(work *intake.Submission, judged *results.Student) bool {
	if !work.Attempts[0].Commit || slices.ContainsFunc(judged.Results, func(r *runner.Result) bool { return r.Verdict == runner.JE }) {
		return false
	}
	files, err := work.Files()
	mayBeWork := func(f submission.File) bool { return submission.MayBeSource(f) || !submission.IsText(f.Data) }
	return errors.Is(err, intake.ErrNoFiles) || err == nil && !slices.ContainsFunc(files, mayBeWork)
}

// notBegun reports whether a commit and all before it hold only Markdown, as a repository does when it is handed out.
func notBegun(work *intake.Submission, place int) bool {
	const mostBeforeWork = 20 // each costs a process
	if !work.Attempts[0].Commit || place >= mostBeforeWork {
		return false
	}
	mayBeWork := func(f submission.File) bool { return path.Ext(f.Path) != ".md" }
	for i := range place + 1 {
		files, err := work.At(i).Files()
		if err != nil && !errors.Is(err, intake.ErrNoFiles) || slices.ContainsFunc(files, mayBeWork) {
			return false
		}
	}
	return true
}

// atBest is an attempt with every point of each problem that has no score.
func (r *run) atBest(s *results.Student) *results.Student {
	best := *s
	best.Results = slices.Clone(s.Results)
	for i, result := range best.Results {
		if result != nil && result.Score != nil {
			continue
		}
		most, bonus := r.assignment.Parts[i].Problem.Points()
		best.Results[i] = &runner.Result{Score: new(most + bonus)}
	}
	return &best
}

// ceiling is what an attempt would give with full marks. One that is cut off gives nothing, so there it is what it would earn.
func (r *run) ceiling(m *member, place int, cutOff bool) float64 {
	unjudged := &results.Student{MaxScore: r.class.MaxScore, Submitted: m.submission.Attempts[place].Time,
		Results: make([]*runner.Result, len(r.judges))}
	earned, score := r.decisions.Worth(r.atBest(unjudged), r.class.Problems, m.decision)
	if cutOff {
		return *earned
	}
	return *score
}

// beats reports whether an attempt is better than a later one. A held one that might be so wins, which holds the grade.
func (c choice) beats(earlier, later *trial) bool {
	switch {
	case earlier.score != later.score:
		return earlier.score > later.score
	case earlier.held != later.held:
		return later.held
	}
	onlyOneOnTime := !c.standings[earlier.place].Late && c.standings[later.place].Late
	order := cmp.Compare(earlier.earned, later.earned)
	return order > 0 || order == 0 && onlyOneOnTime
}
