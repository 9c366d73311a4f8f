// Package shrink makes a failing input small. It knows no input format: it guesses
// which numbers count which lines, words or characters, and a validator refuses the wrong guesses.
package shrink

import (
	"bytes"
	"context"
	"iter"
	"slices"
	"sync"

	"grader/internal/base/digest"
	"grader/internal/base/memo"
)

// Options say what makes an input worth keeping. The functions are called concurrently, and Fails only on legal input.
type Options struct {
	Legal, Fails func(ctx context.Context, input []byte) bool
	Jobs         int
	// Leaps takes only steps to a quarter of the size or less. Small steps would
	// bring a program that passes a limit to its very edge, where it fails only now and then.
	Leaps bool
}

// Shrinker holds the smallest failing input so far. Its steps do not depend on Jobs.
type Shrinker struct {
	Options
	best         []byte
	legal, fails memo.Map[bool]
}

// New starts from an input that is legal and fails.
func New(input []byte, options Options) *Shrinker { return &Shrinker{Options: options, best: input} }

// Best is the smallest failing input so far.
func (s *Shrinker) Best() []byte { return s.best }

// Edit removes lines, columns and words and lowers values, until nothing helps or ctx ends.
func (s *Shrinker) Edit(ctx context.Context) {
	for before := []byte(nil); !bytes.Equal(before, s.best) && ctx.Err() == nil; {
		before = s.best
		s.removeItems(ctx)
		if bytes.Equal(before, s.best) {
			s.lowerValues(ctx)
		}
	}
}

// Candidate makes an input, or returns false.
type Candidate func() ([]byte, bool)

// Offer adopts the first candidate that is smaller, legal and failing, and returns its place in the sequence.
func (s *Shrinker) Offer(ctx context.Context, candidates iter.Seq[Candidate]) (winner int, found bool) {
	next, stop := iter.Pull(candidates)
	defer stop()
	var (
		mu      sync.Mutex
		workers sync.WaitGroup
		taken   int
		adopted []byte
	)
	take := func() (Candidate, int) {
		mu.Lock()
		defer mu.Unlock()
		if found || ctx.Err() != nil {
			return nil, 0
		}
		candidate, _ := next()
		taken++
		return candidate, taken - 1
	}
	for range max(s.Jobs, 1) {
		workers.Go(func() {
			for candidate, place := take(); candidate != nil; candidate, place = take() {
				if input, ok := candidate(); ok && s.improves(ctx, input) {
					mu.Lock()
					if !found || place < winner {
						winner, adopted, found = place, input, true
					}
					mu.Unlock()
				}
			}
		})
	}
	workers.Wait()
	if found {
		s.best = adopted
	}
	return winner, found
}

// offerEach offers count inputs, made when they are needed.
func (s *Shrinker) offerEach(ctx context.Context, count int, input func(i int) []byte) (winner int, found bool) {
	return s.Offer(ctx, func(yield func(Candidate) bool) {
		for i := 0; i < count; i++ {
			if !yield(func() ([]byte, bool) { return input(i), true }) {
				return
			}
		}
	})
}

func (s *Shrinker) improves(ctx context.Context, input []byte) bool {
	return s.smaller(input) && ask(ctx, &s.legal, s.Legal, input) && ask(ctx, &s.fails, s.Fails, input)
}

// smaller orders inputs by length and then by their bytes, so shrinking always ends.
func (s *Shrinker) smaller(input []byte) bool {
	if s.Leaps {
		return 4*len(input) <= len(s.best) && len(s.best) > 0
	}
	return len(input) < len(s.best) || len(input) == len(s.best) && bytes.Compare(input, s.best) < 0
}

func ask(ctx context.Context, answers *memo.Map[bool], question func(context.Context, []byte) bool, input []byte) bool {
	yes, _ := answers.Get(ctx, digest.Bytes(input), func() (bool, error) { return question(ctx, input), ctx.Err() })
	return yes
}

// removeItems goes along each list that the input seems to hold. The lists are found anew after a change.
func (s *Shrinker) removeItems(ctx context.Context) {
	lists := Lists(s.best)
	for i := 0; i < len(lists) && ctx.Err() == nil; i++ {
		if s.plausible(ctx, lists[i]) && s.reduce(ctx, lists[i].Length, lists[i].without) {
			lists = Lists(s.best)
		}
	}
}

// plausible spares the validator most of a long list that was a wrong guess.
func (s *Shrinker) plausible(ctx context.Context, l List) bool {
	n := l.Length
	return n <= 6 || slices.ContainsFunc([][2]int{{n - 1, n}, {n / 2, n}, {n / 2, n/2 + 1}, {0, 1}}, func(span [2]int) bool {
		gone := make([]bool, n)
		for i := span[0]; i < span[1]; i++ {
			gone[i] = true
		}
		return ask(ctx, &s.legal, s.Legal, l.without(gone))
	})
}

// reduce makes a change to as many of count items as it can: to all, then by halves, quarters and so on, from the end.
func (s *Shrinker) reduce(ctx context.Context, count int, change func(chosen []bool) []byte) (changed bool) {
	chosen, left := make([]bool, count), make([]int, count)
	for i := range left {
		left[i] = i
	}
	for size := count; size >= 1 && ctx.Err() == nil; size = min(size-1, (size+1)/2) {
		for end := len(left); end > 0; {
			span := func(i int) (from, to int) { return max(0, end-(i+1)*size), end - i*size }
			won, found := s.offerEach(ctx, (end+size-1)/size, func(i int) []byte {
				more := slices.Clone(chosen)
				from, to := span(i)
				for _, item := range left[from:to] {
					more[item] = true
				}
				return change(more)
			})
			if !found {
				break
			}
			from, to := span(won)
			for _, item := range left[from:to] {
				chosen[item] = true
			}
			left, end, changed = slices.Delete(left, from, to), from, true
		}
	}
	return changed
}
