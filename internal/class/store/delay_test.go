package store

import (
	"path/filepath"
	"testing"
	"time"
)

func TestAnInterruptionDropsTheLastOutcomes(t *testing.T) {
	for _, interrupt := range []bool{false, true} {
		path, signal := filepath.Join(t.TempDir(), "store.db"), make(chan struct{})
		use := func(options Options, work func(*Store, *Record)) {
			s, err := Open(path, options)
			if err != nil {
				t.Fatal(err)
			}
			r, _ := s.Hold(t.Context(), "program")
			work(s, r)
			r.Release()
			if err := s.Close(); err != nil {
				t.Fatal(err)
			}
		}
		use(Options{Outcomes: 9, Delay: time.Hour, Interrupted: signal}, func(s *Store, r *Record) {
			r.Put("early", []byte("1"))
			r.Put("late", []byte("2"))
			s.stop() // this test makes the commits
			s.stopped.Wait()
			r.outcomes["early"].put = time.Now().Add(-2 * time.Hour)
			s.commit(time.Hour)
			if interrupt {
				close(signal)
			}
		})
		use(Options{Outcomes: 9}, func(_ *Store, r *Record) {
			if r.Get("early") == nil || (r.Get("late") == nil) != interrupt {
				t.Errorf("interrupted: %v; the store has %q and %q", interrupt, r.Get("early"), r.Get("late"))
			}
		})
	}
}
