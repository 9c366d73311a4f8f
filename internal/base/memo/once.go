package memo

import (
	"context"
	"sync"
)

// Once holds a value that concurrent callers compute once. An interrupted attempt does not count.
type Once[T any] struct {
	Retry bool // an error is not kept either

	mu    sync.Mutex
	done  bool
	value T
	err   error
}

// Get returns the value, or the error, that compute gave.
func (o *Once[T]) Get(ctx context.Context, compute func() (T, error)) (T, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.done {
		o.value, o.err = compute()
		o.done = o.err == nil || !o.Retry && ctx.Err() == nil
	}
	return o.value, o.err
}

// Map is a Once for each key.
type Map[T any] struct {
	Retry   bool // as in Once
	entries sync.Map
}

// Get returns the value, or the error, that compute gave for key.
func (m *Map[T]) Get(ctx context.Context, key string, compute func() (T, error)) (T, error) {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, &Once[T]{Retry: m.Retry})
	}
	return entry.(*Once[T]).Get(ctx, compute)
}
