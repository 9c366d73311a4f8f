// Package parallel spreads numbered pieces of work over a few goroutines.
package parallel

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// Each calls work for each number below count, side by side, until ctx ends.
func Each(ctx context.Context, jobs, count int, work func(i int)) {
	UntilFirst(ctx, jobs, count, func(i int) bool {
		work(i)
		return false
	})
}

// Try is Each for work that can fail. The first error ends the context that the other calls were given.
// It returns that error, or else the error of ctx.
func Try(ctx context.Context, jobs, count int, work func(ctx context.Context, i int) error) error {
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	var first error
	var once sync.Once
	Each(inner, jobs, count, func(i int) {
		if err := work(inner, i); err != nil {
			once.Do(func() { first = err })
			cancel()
		}
	})
	return cmp.Or(first, ctx.Err())
}

// UntilFirst calls work for 0, 1, 2 and so on, side by side, and starts no more once one returns true.
// It returns the lowest such number, which does not depend on timing, or else count.
func UntilFirst(ctx context.Context, jobs, count int, work func(i int) bool) int {
	var next, first atomic.Int64
	first.Store(int64(count))
	var workers sync.WaitGroup
	for range min(jobs, count) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < first.Load() && ctx.Err() == nil; i = next.Add(1) - 1 {
				if !work(int(i)) {
					continue
				}
				for seen := first.Load(); i < seen && !first.CompareAndSwap(seen, i); {
					seen = first.Load()
				}
			}
		})
	}
	workers.Wait()
	return int(first.Load())
}
