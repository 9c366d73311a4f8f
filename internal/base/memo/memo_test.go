package memo

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

func TestDamagedValueIsComputedAgain(t *testing.T) {
	disk, calls := Disk{Dir: t.TempDir(), Limit: 1 << 20}, 0
	get := func() {
		got, err := disk.Get("key", func() ([]byte, error) { calls++; return []byte("the answer"), nil })
		if string(got) != "the answer" || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	}
	get()
	get()
	if err := os.Truncate(filepath.Join(disk.Dir, "key"), 36); err != nil {
		t.Fatal(err)
	}
	get()
	if calls != 2 {
		t.Errorf("computed %d times, want 2", calls)
	}
}

func TestTrimRestoresTheLimit(t *testing.T) {
	disk := Disk{Dir: t.TempDir(), Limit: 5 * 4200}
	for i := range 20 {
		_, _ = disk.Get(strconv.Itoa(i), func() ([]byte, error) { return nil, nil })
	}
	disk.Trim()
	if entries, _ := os.ReadDir(disk.Dir); len(entries) != 6 {
		t.Errorf("%d files are left, want 5 and the marker", len(entries))
	}
}

func TestInterruptedAttemptIsNotKept(t *testing.T) {
	var once Once[int]
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = once.Get(ctx, func() (int, error) { return 0, ctx.Err() })
	for _, attempt := range []int{1, 2} {
		if got, err := once.Get(t.Context(), func() (int, error) { return attempt, nil }); got != 1 || err != nil {
			t.Errorf("got %d, %v; want the first whole attempt", got, err)
		}
	}
}

func TestAnErrorIsKeptUnlessRetryIsSet(t *testing.T) {
	for retry, want := range map[bool]int{false: 1, true: 2} {
		m, calls := Map[int]{Retry: retry}, 0
		for range 3 {
			_, _ = m.Get(t.Context(), "key", func() (int, error) {
				calls++
				if calls == 1 {
					return 0, os.ErrInvalid
				}
				return 1, nil
			})
		}
		if calls != want {
			t.Errorf("Retry %v: computed %d times, want %d", retry, calls, want)
		}
	}
}
