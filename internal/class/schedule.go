package class

import (
	"context"
	"os"
	"slices"
	"sync/atomic"

	"grader/internal/base/parallel"
	"grader/internal/class/outdir"
	"grader/internal/class/store"
)

// Progress is how far judging has come. It is safe for concurrent use.
type Progress struct {
	Students        int
	casesEach       int
	finished, cases atomic.Int64
	ran, reused     atomic.Int64
	carried         atomic.Bool // someone's entry was carried over, so the store has not met their programs
	unkept          atomic.Bool // the store lacks a student's outcome, which the next run must try again
	storeFailed     bool        // it may lack anyone's
}

// Finished counts the students who are done.
func (p *Progress) Finished() int { return int(p.finished.Load()) }

// Share is the part of all cases that is done, from 0 to 1.
func (p *Progress) Share() float64 {
	return float64(p.cases.Load()) / float64(max(p.Students*p.casesEach, 1))
}

// casesAtOnce is how many of a student's cases are offered to the pool at a time. Each further one costs
// a sandbox, but uses the cores that others leave, as near the end or while they wait for an identical submission.
func casesAtOnce(jobs, studentsLeft int) int {
	const plentyForAJob, usually, nearTheEnd = 50, 2, 4
	switch {
	case studentsLeft >= plentyForAJob*jobs:
		return min(jobs, usually)
	case studentsLeft >= jobs:
		return min(jobs, nearTheEnd)
	}
	return jobs
}

// judgeAll judges the shard's students side by side, and only reads the others, for the digest of the class.
// It calls abort when a grade cannot be written down.
func (r *run) judgeAll(ctx context.Context, abort func(error), outcomes *store.Store, to *sheet) *Progress {
	var mine, others []*member
	for _, m := range r.members {
		if r.inShard(m) {
			mine = append(mine, m)
		} else {
			others = append(others, m)
		}
	}
	progress := &Progress{Students: len(mine), casesEach: r.caseCount()}
	defer r.Watch(progress)()
	queue, jobs := slices.Concat(mine, others), r.judges[0].suite.Jury.Jobs()
	if len(mine) > len(r.entries)+jobs {
		r.judges[0].suite.Jury.ExpectMany()
	}
	earlier, _ := os.Open(to.dir.Path(outdir.Results)) // without it no entry is carried over
	defer earlier.Close()                              //nolint:errcheck // only read
	// With more students than jobs, they would keep taking a shared runtime from each other.
	parallel.Each(ctx, jobs, len(queue), func(i int) {
		if i >= len(mine) {
			queue[i].identify()
			return
		}
		m, t := queue[i], &studentRun{outcomes: outcomes, jobs: casesAtOnce(jobs, len(mine)-i-1), progress: progress}
		row, err := r.carryOver(m, t, to, earlier)
		if row == nil {
			student := r.grade(ctx, m, t)
			if ctx.Err() != nil {
				return
			}
			row, err = to.add(student)
		}
		if err != nil {
			abort(err)
			return
		}
		if t.unkept {
			progress.unkept.Store(true)
		} else {
			m.entry = entry{Row: row, Programs: t.ran + t.reused}
		}
		progress.ran.Add(int64(t.ran))
		progress.reused.Add(int64(t.reused))
		progress.finished.Add(1)
	})
	return progress
}

func (r *run) inShard(m *member) bool {
	return r.Shard == nil || shardOf(m.id, r.Shard.Count) == r.Shard.Index
}

// studentRun is what judging one student needs.
type studentRun struct {
	onlyPlan bool // see workKeys
	outcomes *store.Store
	jobs     int
	progress *Progress
	counted  int // of the student's cases

	ran, reused int
	unkept      bool
}

// advance counts no further than one attempt's cases.
func (t *studentRun) advance(cases int) {
	cases = min(cases, t.progress.casesEach-t.counted)
	t.counted += cases
	t.progress.cases.Add(int64(cases))
}
