package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func session(t *testing.T, path string, use func(*Store)) {
	t.Helper()
	s, err := Open(path, Options{Outcomes: 4})
	must(t, err)
	use(s)
	must(t, s.Close())
}

func hold(t *testing.T, s *Store, name string, use func(*Record)) {
	r, err := s.Hold(t.Context(), name)
	must(t, err)
	defer r.Release()
	use(r)
}

func TestARecordDropsWhatWasLongestUnused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store")
	for run := range 10 {
		session(t, path, func(s *Store) {
			hold(t, s, "program", func(r *Record) {
				if r.Get("constant") == nil {
					r.Put("constant", fmt.Append(nil, run))
				}
				r.Put(fmt.Sprint(run), []byte("x"))
			})
		})
	}
	session(t, path, func(s *Store) {
		hold(t, s, "program", func(r *Record) {
			if string(r.Get("constant")) != "0" || r.Get("7") == nil || r.Get("6") != nil {
				t.Errorf("it kept %v", r.outcomes)
			}
		})
	})
}

func TestTheFileStopsGrowing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store")
	var used [12]int
	for run := range used {
		session(t, path, func(s *Store) {
			for i := range spareRecords / 2 {
				hold(t, s, fmt.Sprint(run, "-", i), func(r *Record) { r.Put("case", []byte("outcome")) })
			}
			hold(t, s, "unchanged", func(r *Record) {
				if run == 0 {
					r.Put("case", []byte("outcome"))
				} else if r.Get("case") == nil {
					t.Fatal("a program that is still in the class was dropped")
				}
			})
			s.Prune()
			s.commit(0)
			s.use(s.db.View, func(b *bolt.Bucket) error { used[run] = b.Stats().KeyN; return nil })
		})
	}
	if want := spareRecords + spareRecords/2 + 1; used[len(used)-1] != want {
		t.Errorf("the records after each run are %v, want them to stop at %d", used, want)
	}
}

func TestHoldersTakeTurnsAndLoseNothing(t *testing.T) {
	session(t, filepath.Join(t.TempDir(), "store"), func(s *Store) {
		var all sync.WaitGroup
		for range 8 {
			all.Go(func() {
				for range 200 {
					hold(t, s, "shared", func(r *Record) { r.Put("count", append(bytes.Clone(r.Get("count")), '.')) })
				}
			})
		}
		all.Wait()
		hold(t, s, "shared", func(r *Record) {
			if got := len(r.Get("count")); got != 1600 {
				t.Errorf("counted %d turns, want 1600", got)
			}
		})
	})
}

func TestANewerStoreIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store")
	session(t, path, func(s *Store) {
		must(t, s.db.Update(func(tx *bolt.Tx) error { return tx.Bucket([]byte(metaBucket)).Put([]byte(formatKey), []byte("2")) }))
	})
	for range 2 {
		if _, err := Open(path, Options{}); !errors.As(err, new(*NewerError)) {
			t.Fatalf("got %v, want a NewerError", err)
		}
	}
	s, err := Open(path, Options{Fresh: true})
	must(t, err)
	must(t, s.Close())
}

func TestDamageNeverGivesAWrongOutcome(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store")
	want := func(i int) []byte {
		return fmt.Appendf(nil, "outcome %d %x", i, rand.New(rand.NewPCG(1, uint64(i))).Perm(60))
	}
	check := func(s *Store) {
		for i := range 100 {
			hold(t, s, fmt.Sprint(i), func(r *Record) {
				if got := r.Get("case"); got == nil {
					r.Put("case", want(i))
				} else if !bytes.Equal(got, want(i)) {
					t.Fatalf("record %d gave %q", i, got)
				}
			})
		}
		s.Prune()
	}
	session(t, path, check)
	sound, err := os.ReadFile(path)
	must(t, err)
	sound = sound[:len(bytes.TrimRight(sound, "\x00"))/4096*4096+4096]
	random, noticed := rand.New(rand.NewPCG(2, 2)), 0
	for trial := range 40 {
		data, at := bytes.Clone(sound), random.IntN(len(sound))
		switch page := data[at/4096*4096:][:4096]; trial % 4 {
		case 0:
			data = data[:at]
		case 1:
			clear(page)
		case 2:
			page[random.IntN(64)] ^= 1 << random.IntN(8)
		case 3:
			data[at] ^= 0xFF
		}
		must(t, os.RemoveAll(path))
		must(t, os.WriteFile(path, data, 0o600))
		session(t, path, func(s *Store) {
			if check(s); s.Damaged() {
				noticed++
			}
		})
	}
	if noticed == 0 {
		t.Error("no damage was noticed")
	}
}

func TestAFileSystemWithoutMappingsKeepsNothing(t *testing.T) {
	openBolt = func(string, os.FileMode, *bolt.Options) (*bolt.DB, error) { return nil, syscall.EINVAL }
	defer func() { openBolt = bolt.Open }()
	session(t, filepath.Join(t.TempDir(), "store"), func(s *Store) {
		hold(t, s, "program", func(r *Record) {
			r.Put("key", []byte("x"))
			if string(r.Get("key")) != "x" || !errors.Is(s.Unavailable, syscall.EINVAL) {
				t.Errorf("got %q and the cause %v", r.Get("key"), s.Unavailable)
			}
		})
		s.Prune()
	})
}
