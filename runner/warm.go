package runner

import (
	"context"
	"reflect"
	"slices"
	"sync/atomic"

	"grader/internal/base/parallel"
	"grader/internal/judge/jury"
	"grader/internal/sandbox"
)

// warmRun marks the outcome of a case that ran in a warm runtime. It is stored, so that a regrade decides as a fresh run does.
type warmRun struct {
	Unsure  bool `json:"unsure,omitempty"`  // see sandbox.Server
	Agrees  bool `json:"agrees,omitempty"`  // a new process gave the same
	Differs bool `json:"differs,omitempty"` // a new process did not, and the outcome is that of the new process
}

// warmth is what new processes have shown of a submission's warm runs.
type warmth struct{ failureAgrees, passAgrees, differs atomic.Bool }

// compareWarm runs the first warm failure again in a new process, and the first warm pass if its runtime is unsure.
// If either turns out otherwise, no warm outcome from start on is trusted.
func (r *round) compareWarm(ctx context.Context, start int) {
	cold := sandbox.Cold(ctx)
	r.compareFirst(cold, start, &r.warmth.failureAgrees, func(c CaseResult) bool { return c.warm != nil && !c.earnsAll() })
	r.compareFirst(cold, start, &r.warmth.passAgrees, func(c CaseResult) bool { return c.warm != nil && c.warm.Unsure && c.earnsAll() })
	if !r.warmth.differs.Load() {
		return
	}
	parallel.Each(ctx, r.options.Jobs, len(r.list)-start, func(k int) {
		if i := start + k; r.results[i].warm != nil && !r.results[i].warm.Differs {
			outcome, closeCall := r.attempt(cold, r.list[i], jury.RunOptions{})
			r.keep(ctx, i, outcome, closeCall)
		}
	})
}

func (r *round) compareFirst(cold context.Context, start int, agrees *atomic.Bool, fits func(CaseResult) bool) {
	if slices.ContainsFunc(r.results[start:], func(c CaseResult) bool { return c.warm != nil && c.warm.Differs }) {
		r.warmth.differs.Store(true)
	}
	i := start + slices.IndexFunc(r.results[start:], fits)
	if i < start || agrees.Load() || r.warmth.differs.Load() || cold.Err() != nil {
		return
	}
	warm := r.results[i]
	if warm.warm.Agrees {
		agrees.Store(true)
		return
	}
	again, closeCall := r.attempt(cold, r.list[i], jury.RunOptions{})
	sameRuling := again.Verdict == warm.Verdict && again.Hold == warm.Hold
	if sameRuling && again.OutputDigest == warm.OutputDigest && reflect.DeepEqual(again.Credit, warm.Credit) {
		agrees.Store(true)
		warm.warm = &warmRun{Unsure: warm.warm.Unsure, Agrees: true}
		r.keep(cold, i, warm, false)
		return
	}
	r.warmth.differs.Store(true)
	again.warm = &warmRun{Differs: true}
	r.keep(cold, i, again, closeCall)
}

func (r CaseResult) earnsAll() bool { return r.Verdict == AC && (r.Credit == nil || *r.Credit == 1) }
