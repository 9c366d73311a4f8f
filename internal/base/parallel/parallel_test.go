package parallel

import (
	"context"
	"errors"
	"testing"
)

func TestTryReturnsTheErrorThatStoppedTheRest(t *testing.T) {
	failure := errors.New("failed")
	err := Try(t.Context(), 2, 100, func(ctx context.Context, i int) error {
		switch {
		case i == 1:
			return failure
		case i > 1:
			t.Errorf("%d started after the failure", i)
		}
		<-ctx.Done()
		return ctx.Err()
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestTryDoesNotCallUnfinishedWorkASuccess(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Try(ctx, 1, 3, func(context.Context, int) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
